//! A power cut can take the end of `moves.csv` and leave its games. They are played again for their
//! moves alone, for as long as they come out as they are recorded.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::stored::{self, MovesEnd};
use super::{GAMES, Records};
use crate::arena::queue::Sink;
use crate::arena::record::Finished;
use crate::arena::{Arena, Result};
use crate::report::GamesReader;
use crate::runner::Settings;
use crate::system::interrupt;

struct Restorer<'a> {
    records: &'a mut Records,
    recorded: GamesReader,
    /// The plies of the next game that have their rows.
    stored_plies: u32,
}

impl Records {
    pub(crate) fn restore_moves(&mut self, arena: &Arena, settings: &Settings) -> Result<()> {
        let Some(MovesEnd { index, ply }) = self.moves_end.take().filter(|_| !settings.is_timed()) else {
            return Ok(());
        };
        let mut recorded = stored::games(&self.folder.path.join(GAMES), settings)?;
        (0..index).try_for_each(|_| recorded.next().map(drop))?;
        let (schedule, games) = (self.schedule.clone(), index..self.tally.games());
        let restorer = &mut Restorer { records: self, recorded, stored_plies: ply };
        arena.stream(games, &schedule, &BTreeMap::new(), restorer)
    }
}

impl Sink for Restorer<'_> {
    fn accept(&mut self, mut game: Finished) -> Result<ControlFlow<()>> {
        if self.recorded.next()?.as_ref() != Some(&game.record) {
            return Ok(ControlFlow::Break(()));
        }
        let stored_plies = std::mem::take(&mut self.stored_plies);
        game.decisions.retain(|decision| decision.ply > stored_plies);
        self.records.add_moves(&game)?;
        self.records.without_moves = self.records.without_moves.saturating_sub(1);
        Ok(ControlFlow::Continue(()))
    }

    fn is_interrupted(&mut self) -> bool {
        interrupt::requested()
    }
}
