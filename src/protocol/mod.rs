//! Commands and replies as values, read and written in one place.

pub(crate) mod client;
mod go;
mod info;
mod limits;
mod reply;

pub(crate) use go::Go;
pub(crate) use info::{Info, Score};
pub(crate) use limits::Limits;
pub(crate) use reply::Reply;
