//! The rules and the moves in a row of a games file.

use std::path::Path;

use super::{Columns, Sheet};
use crate::arena::Result;
use crate::game::{Game, History, Rules};

impl Sheet {
    /// Opens a file, or a folder's `games.csv`, whose games can be played through.
    pub(crate) fn of_moves(path: &Path) -> Result<Self> {
        let path = super::games_file(path);
        let sheet = Self::new(&path, super::open(&path)?, &Columns::default())?;
        match ["result", "moves"].into_iter().find(|role| !sheet.has(role)) {
            Some(role) => {
                Err(sheet
                    .error(format!("the header needs the columns p1, p2, result, moves; missing: {role}")))
            }
            None => Ok(sheet),
        }
    }

    /// The rules of the present row, if it names any.
    pub(crate) fn rules(&self) -> Result<Option<Rules>> {
        let text = Some(self.cell("rules")).filter(|text| !text.is_empty());
        text.map(|text| text.parse().map_err(|error| self.error(error))).transpose()
    }

    /// The game of the present row, played to its last move.
    pub(crate) fn history<G: Game>(&self, rules: &Rules) -> Result<History<G>> {
        let start = self.cell("start");
        let mut game = History::new(match start.is_empty() || start.eq_ignore_ascii_case("startpos") {
            true => G::start(rules),
            false => G::parse(start, rules).map_err(|error| self.error(error))?,
        });
        for (ply, word) in (1..).zip(self.cell("moves").split_whitespace()) {
            game.play_text(word).map_err(|error| self.error(format!("ply {ply}: {error}")))?;
        }
        Ok(game)
    }
}
