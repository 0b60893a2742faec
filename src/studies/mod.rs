//! What is done with many matches or games.

pub(crate) mod analyse;
pub(crate) mod book;
pub(crate) mod calibrate;
mod duplicates;
mod engine_pool;
mod new_file;
mod range;
pub(crate) mod rate;
pub(crate) mod records;
mod resume_log;
pub(crate) mod show;
mod stored;
pub(crate) mod tune;

pub(crate) use new_file::NewFile;
pub(crate) use range::Range;
