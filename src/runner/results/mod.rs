//! What a tournament leaves behind: game records, their tally, and the files and text made from it.

pub(crate) mod cell;
pub(crate) mod chart;
mod games_csv;
mod pgn;
mod plots;
mod ranking;
pub(crate) mod record;
mod report;
mod sequential;
mod standings;
mod tables;
mod tally;

pub(crate) use games_csv::{GAMES_HEADER, GamesReader, RowFormat};
pub(crate) use pgn::write_pgn;
pub(crate) use ranking::printable;
pub(crate) use record::{Cause, Forfeit, GameRecord};
pub(crate) use standings::{Standings, replace_file};
pub(crate) use tally::{MAX_BOTS, Played, Setup, Tally};
