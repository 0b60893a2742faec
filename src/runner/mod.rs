//! Tournaments: bots, schedule, referee and records.

pub(crate) mod results;
pub(crate) mod tools;
