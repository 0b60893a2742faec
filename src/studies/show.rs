//! `show`: a recorded game, move by move.

use std::path::Path;

use super::records::{Sheet, read_outcome, seated_names};
use crate::arena::{Result, refuse};
use crate::game::{Game, History, MAX_SEATS, Outcome, Seat, Turn};
use crate::games::with_game;
use crate::report::printable;

/// A game as text for the terminal.
pub(crate) struct Replay {
    pub(crate) heading: String,
    /// The start, and then each move with the position that it led to.
    pub(crate) frames: Vec<String>,
    pub(crate) ending: String,
}

/// The game with this number in the `game` column, or without that column in this place; by default the first.
pub(crate) fn replay(path: &Path, number: Option<u64>) -> Result<Replay> {
    let mut sheet = Sheet::of_moves(path)?;
    let number = seek(&mut sheet, number, path)?;
    let players: Vec<String> = seated_names(&sheet).into_iter().map(printable).collect();
    let rules = sheet.rules()?.unwrap_or_default();
    let frames = with_game!(rules, G => frames(&sheet.history::<G>(&rules)?, &players));
    let mut ending =
        match read_outcome(sheet.cell("result"), players.len()).map_err(|cause| sheet.error(cause))? {
            Outcome::Win(seat) => format!("{} wins", player(&players, seat)),
            Outcome::Draw => "Drawn".into(),
        };
    if !sheet.cell("reason").is_empty() {
        ending += &format!(": {}", printable(sheet.cell("reason")));
    }
    let seated: Vec<String> =
        (0..players.len().min(MAX_SEATS)).map(|at| player(&players, Seat::at(at))).collect();
    Ok(Replay { heading: format!("Game {number}, {rules}: {}", seated.join(" against ")), frames, ending })
}

/// Moves to the wanted game's row and returns its number.
fn seek(sheet: &mut Sheet, wanted: Option<u64>, path: &Path) -> Result<u64> {
    let mut rows = 0;
    while sheet.next_row()? {
        rows += 1;
        let number = sheet.cell("game").parse().unwrap_or(rows);
        if wanted.is_none_or(|wanted| wanted == number) {
            return Ok(number);
        }
    }
    refuse!("there is no game {} among the {rows} in {}", wanted.unwrap_or(1), path.display())
}

fn player(players: &[String], seat: Seat) -> String {
    players.get(seat.index()).map_or_else(|| seat.to_string(), |name| format!("{name} ({seat})"))
}

fn frames<G: Game>(game: &History<G>, players: &[String]) -> Vec<String> {
    let (mut position, mut throws) = (*game.start(), String::new());
    let mut frames = vec![format!("Start\n{}", position.diagram())];
    for (ply, &mv) in (1..).zip(game.moves()) {
        let before = position;
        position = before.play(mv);
        match before.turn() {
            // A throw moves nothing, so it is told with the move that follows.
            Turn::Chance(seat) => throws += &format!("{ply}. {} throws {mv}\n", player(players, seat)),
            Turn::Decide(seat) => {
                let (mover, diagram) = (player(players, seat), position.diagram());
                frames.push(format!("{}{ply}. {mover} plays {mv}\n{diagram}", std::mem::take(&mut throws)));
            }
            Turn::Over(_) => unreachable!("a finished game has no legal move"),
        }
    }
    if !throws.is_empty() {
        frames.push(format!("{throws}{}", position.diagram()));
    }
    frames
}
