//! The runner's CSV files as rows of text, and their moves as arrays.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::arrays::{Observed, Views};
use super::coding::Action;
use super::game::Game;
use super::played::each_game;
use super::values::refusal;
use crate::report::cell;
use crate::text_file;

/// The header, and then every row. A last row that is being written is left out.
#[pyfunction]
pub(super) fn read_table(path: PathBuf) -> PyResult<Vec<Vec<String>>> {
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.has_headers(false).flexible(true).from_reader(text_file::open(&path).map_err(refusal)?);
    let rows =
        reader.into_records().map(|row| Ok(row?.iter().map(|text| cell::to_name(text).into()).collect()));
    let rows: Result<Vec<Vec<String>>, csv::Error> = rows.collect();
    let mut rows = rows.map_err(|cause| refusal(format!("{}: {cause}", path.display())))?;
    let width = rows.first().map_or(0, Vec::len);
    rows.pop_if(|last| last.len() < width);
    match rows.iter().position(|row| row.len() != width) {
        Some(at) => {
            Err(refusal(format!("{}, row {}: it does not have {width} cells", path.display(), at + 1)))
        }
        None => Ok(rows),
    }
}

/// The observations and masks before each action of the moves at `plies`, from 1 and rising. Then the
/// actions, and for each the index of its ply.
#[pyfunction]
pub(super) fn encode_moves<'py>(
    py: Python<'py>,
    game: &Game,
    plies: Vec<usize>,
) -> PyResult<(Observed<'py>, Vec<usize>, Vec<usize>)> {
    let (mut replay, mut views) = (game.copy(), Views::with_capacity(&game.played, plies.len()));
    each_game!(&mut replay.played, history => history.restart(*history.start()));
    let (mut actions, mut owners, mut wanted) = (Vec::new(), Vec::new(), plies.iter().enumerate().peekable());
    for (ply, word) in (1..).zip(game.history()) {
        if let Some((index, _)) = wanted.next_if(|&(_, &next)| next == ply) {
            let mut begun = None;
            for action in replay.spelling(&word)? {
                views.push(&replay.played, begun, &replay.played.legal(begun));
                begun = Some(action as Action);
                actions.push(action);
                owners.push(index);
            }
        }
        replay.play(&word)?;
    }
    match wanted.next() {
        Some((_, ply)) => Err(refusal(format!("ply {ply} is out of order, or past the end of the game"))),
        None => Ok((views.into_arrays(py), actions, owners)),
    }
}
