//! What the engine thinks of a position or of a move. The board's review judges and grades in the same way.

use arrayvec::ArrayVec;

use crate::arena::{Error, Result, refuse};
use crate::engine::{Engine, Limits, Playable, Signals};
use crate::game::{History, MAX_SEATS, Outcome, Seat, Turn};
use crate::report::cell::decimal;

/// A whole win. Chances are whole numbers, so that they read back exactly and add up in any order.
pub(super) const WIN: i64 = 10_000;
/// Runs of throws less likely than this are left out of an average.
const NEGLIGIBLE: f64 = 1e-5;

/// Each seat's expected score.
pub(super) type Shares = ArrayVec<i64, MAX_SEATS>;

#[derive(Clone, Debug)]
pub(super) struct Verdict {
    /// Empty where a throw is due.
    pub(super) best: String,
    /// Had `best` been played.
    pub(super) before: Shares,
    /// After the move that was played.
    pub(super) after: Shares,
}

impl Verdict {
    pub(super) fn loss(&self, mover: Seat) -> i64 {
        self.before[mover.index()] - self.after[mover.index()]
    }
}

/// The least loss that earns each grade.
#[derive(Clone, Copy)]
pub(super) struct Grades {
    pub(super) mistake: i64,
    pub(super) blunder: i64,
}

impl Grades {
    pub(super) fn of<G: Playable>() -> Self {
        let [mistake, blunder] = G::GRADES;
        Self { mistake, blunder }
    }

    /// The grade of a move that was not the best.
    pub(super) fn word(self, loss: i64) -> &'static str {
        match loss {
            _ if loss >= self.blunder => "blunder",
            _ if loss >= self.mistake => "mistake",
            _ => "good",
        }
    }
}

pub(super) fn text(share: i64) -> String {
    decimal(share as f64 / WIN as f64, 4)
}

pub(super) fn shares_text(shares: &Shares) -> String {
    shares.iter().map(|&share| text(share)).collect::<Vec<_>>().join(" ")
}

pub(super) fn read_shares(cell: &str, seats: usize) -> Option<Shares> {
    let share = |word: &str| word.parse().ok().filter(|share| (0.0..=1.0).contains(share)).map(rounded);
    let shares: Shares = cell.split_whitespace().take(MAX_SEATS).map(share).collect::<Option<_>>()?;
    (shares.len() == seats).then_some(shares)
}

fn rounded(share: f64) -> i64 {
    (share.clamp(0.0, 1.0) * WIN as f64).round() as i64
}

pub(super) fn shares_of(outcome: Outcome, seats: usize) -> Shares {
    let share = |seat| match outcome {
        Outcome::Win(winner) => WIN * i64::from(winner.index() == seat),
        Outcome::Draw => WIN / seats as i64,
    };
    (0..seats).map(share).collect()
}

pub(super) struct Judge<'a, G: Playable> {
    pub(super) engine: &'a mut Engine<G>,
    pub(super) limits: &'a Limits,
}

impl<G: Playable> Judge<'_, G> {
    /// Judges the move `played` by `mover` at the end of `game`.
    pub(super) fn of_move(&mut self, mut game: History<G>, mover: Seat, played: G::Move) -> Result<Verdict> {
        let (best, before) = self.search(&game, &[])?;
        game.play(played);
        let ending = game.ending();
        game.undo();
        let after = match ending {
            Some(ending) => shares_of(ending.outcome, before.len()),
            None if best == played => before.clone(),
            None => self.search(&game, &[played])?.1,
        };
        // Searched alone, the move played can turn out the better one.
        Ok(match best == played || after[mover.index()] > before[mover.index()] {
            true => Verdict { best: played.to_string(), before: after.clone(), after },
            false => Verdict { best: best.to_string(), before, after },
        })
    }

    /// Judges the position at the end of `game`, which is not over.
    pub(super) fn of_position(&mut self, game: &History<G>) -> Result<Verdict> {
        let (best, before) = match game.position().turn() {
            Turn::Decide(_) => self.search(game, &[]).map(|(best, shares)| (best.to_string(), shares))?,
            _ => (String::new(), self.mean_of_throws(game)?),
        };
        Ok(Verdict { best, after: before.clone(), before })
    }

    fn mean_of_throws(&mut self, game: &History<G>) -> Result<Shares> {
        let seats = game.position().seats();
        let (mut sums, mut total, mut pending) = ([0.0; MAX_SEATS], 0.0, vec![(game.clone(), 1.0)]);
        while let Some((game, chance)) = pending.pop() {
            let shares = match game.position().turn() {
                Turn::Over(ending) => shares_of(ending.outcome, seats),
                Turn::Decide(_) => self.search(&game, &[])?.1,
                Turn::Chance(_) if chance < NEGLIGIBLE => continue,
                Turn::Chance(_) => {
                    let throws = game.position().moves();
                    let weight = |throw| f64::from(game.position().weight(throw));
                    let all: f64 = throws.iter().map(|&throw| weight(throw)).sum();
                    for throw in throws {
                        let mut next = game.clone();
                        next.play(throw);
                        pending.push((next, chance * weight(throw) / all));
                    }
                    continue;
                }
            };
            total += chance;
            sums.iter_mut().zip(shares).for_each(|(sum, share)| *sum += chance * share as f64);
        }
        Ok(sums[..seats].iter().map(|sum| (sum / total).round() as i64).collect())
    }

    /// From an empty table, so that a verdict depends on nothing but its game.
    fn search(&mut self, game: &History<G>, only: &[G::Move]) -> Result<(G::Move, Shares)> {
        let mut limits = *self.limits;
        loop {
            self.engine.new_game(0);
            let found = self.engine.search_with(game, only, &limits, &Signals::default(), &mut |_| {});
            let found = found.map_err(|error| Error::Failed(format!("{}: {error}", game.position())))?;
            if let Some(chances) = found.chances {
                return Ok((found.best, chances.iter().map(|&share| rounded(share.into())).collect()));
            }
            // Too few nodes for a first judgement, as when many throws are held.
            match limits.nodes.and_then(|nodes| nodes.checked_mul(4)) {
                Some(more) => limits.nodes = Some(more),
                None => refuse!("the judge gave no chances for {}", game.position()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grades_are_those_of_the_board() {
        for row in include_str!("../../../tests/data/grades.csv").lines().skip(1) {
            let [game, loss, grade] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
            let grades =
                crate::games::with_game!(game.parse::<crate::game::Rules>().unwrap(), G => Grades::of::<G>());
            assert_eq!(grades.word(rounded(loss.parse().unwrap())), grade, "{row}");
        }
    }
}
