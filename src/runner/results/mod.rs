//! What a tournament leaves behind: game records, their tally, and the files and text made from it.

mod cell;
mod games_csv;
mod ranking;
mod record;
mod sequential;
mod standings;
mod tables;
mod tally;

pub(crate) use games_csv::{GAMES_HEADER, GamesReader, ReadError, RowFormat};
pub(crate) use record::{Cause, Forfeit, GameRecord};
pub(crate) use standings::Standings;
pub(crate) use tally::{MAX_BOTS, Setup, Tally};
