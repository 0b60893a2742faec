//! Commands and replies as values, read and written in one place.

mod command;
mod go;
mod info;
mod limits;
mod lines;
mod reply;
mod score;
mod words;

pub use command::{Command, MAX_PERFT_DEPTH, Query, Refusal};
pub use go::Go;
pub use info::Progress;
pub use info::{Dialect, listing, per_second, unscored_line};
pub use limits::Limits;
pub(crate) use lines::{MAX_LINE, read_line};
pub use reply::Reply;
pub use score::per_mille;
pub use score::{Chances, Score};
pub(crate) use words::SyntaxError;
