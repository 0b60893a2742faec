//! What a tournament leaves behind: game records, their tally, and the files and text made from it.

mod bracket;
pub(crate) mod cell;
pub(crate) mod chart;
mod files;
mod games_csv;
mod html;
mod interval;
mod names;
mod page;
mod paths;
mod pgn;
mod plots;
mod profile;
mod ranking;
mod replays;
mod site;
mod standings;
mod tables;

pub(crate) use cell::printable;
pub(crate) use games_csv::{GAMES_HEADER, GamesReader, RowFormat};
pub(crate) use names::{Anchors, name_key};
pub(crate) use paths::without_folders;
pub(crate) use pgn::{PGN_EVENT, write_pgn};
pub(crate) use ranking::{aligned, filled};
pub(crate) use replays::{LOCAL_BOARD, Replays};
pub(crate) use site::{Site, VersionRating, WrittenPages};
pub(crate) use standings::Standings;
