//! A line of an openings file, judged where it ends.

use super::verdict::{self, Judge, Verdict};
use super::work::Subject;
use crate::arena::openings::set_up;
use crate::arena::{Error, Result};
use crate::engine::Playable;
use crate::game::{History, Rules, Seat, Turn};
use crate::report::cell;

pub(super) const HEADER: &str = "position,best,chance,seat,opening,chances\n";

pub(super) struct Opening<'a, G: Playable> {
    line: &'a str,
    game: History<G>,
}

impl<'a, G: Playable> Opening<'a, G> {
    pub(super) fn new(line: &'a str, rules: &Rules) -> Result<Self> {
        let mut game = History::new(G::start(rules));
        set_up(&mut game, line, rules).map_err(Error::BadInput)?;
        Ok(Self { line, game })
    }
}

impl<G: Playable> Subject<G> for Opening<'_, G> {
    fn rows(&self) -> usize {
        1
    }

    fn judge(&self, _: usize, judge: &mut Judge<G>) -> Result<Verdict> {
        judge.of_position(&self.game)
    }

    fn text(&self, verdicts: &[Verdict]) -> String {
        let (position, Verdict { best, before, .. }) = (self.game.position(), &verdicts[0]);
        let seat = match position.turn() {
            Turn::Decide(seat) | Turn::Chance(seat) => seat,
            Turn::Over(_) => Seat::P1,
        };
        let (chance, chances) = (verdict::text(before[seat.index()]), verdict::shares_text(before));
        cell::line([&position.to_string(), best, &chance, &seat.to_string(), self.line, &chances])
    }

    fn read(&self, text: &str) -> Option<Verdict> {
        let cells = cell::split(text)?;
        let before = verdict::read_shares(cells.get(5)?, self.game.position().seats())?;
        Some(Verdict { best: cells.get(1)?.into(), after: before.clone(), before })
    }
}
