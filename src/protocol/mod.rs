//! Commands and replies as values, read and written in one place.

mod info;
mod limits;

pub(crate) use info::{Info, Score};
pub(crate) use limits::Limits;
