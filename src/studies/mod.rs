//! What is done with many matches or games.

pub(crate) mod analyse;
pub(crate) mod book;
pub(crate) mod calibrate;
mod duplicates;
mod effect;
mod engine_pool;
mod range;
pub(crate) mod rate;
pub(crate) mod records;
pub(crate) mod show;
pub(crate) mod tune;

pub(crate) use range::Range;

const NO_ADJUDICATION: &str =
    "every game was played out: --adjudicate checks the scores of fixed bots, and these change all the time";
