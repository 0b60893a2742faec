//! The games so far of a group that is not yet counted as a sample.

use arrayvec::ArrayVec;

use super::repeats::{Repeats, with_bots};
use crate::game::{MAX_SEATS, Outcome};
use crate::stats::Overlap;

#[derive(Clone, Debug, Default)]
pub(super) struct OpenGroup {
    /// In rising order, which is also that of `wins`.
    pub(super) bots: ArrayVec<usize, MAX_SEATS>,
    pub(super) wins: [u16; MAX_SEATS],
    pub(super) draws: u16,
    pub(super) games: u16,
    pub(super) seat_wins: [u16; MAX_SEATS],
    /// The seating of the first game.
    seating: ArrayVec<usize, MAX_SEATS>,
    /// Of each game whose moves are known, with its seating.
    hashes: Vec<u64>,
    /// The hashes of the first game's moves and opening, while every other game has had the same.
    moves: Option<u64>,
    opening: Option<u64>,
}

fn sorted(bots: &[usize]) -> ArrayVec<usize, MAX_SEATS> {
    let mut lineup: ArrayVec<usize, MAX_SEATS> = bots.iter().copied().collect();
    lineup.sort_unstable();
    lineup
}

impl OpenGroup {
    /// Whether a game among these bots can be added.
    pub(super) fn takes(&self, bots: &[usize]) -> bool {
        self.games == 0 || sorted(bots) == self.bots && self.games < u16::MAX
    }

    pub(super) fn add(&mut self, bots: &[usize], outcome: Outcome, moves: Option<u64>, opening: Option<u64>) {
        if self.games == 0 {
            (self.bots, self.seating) = (sorted(bots), bots.iter().copied().collect());
            (self.moves, self.opening) = (moves, opening);
        }
        self.games += 1;
        self.hashes.extend(moves.map(|moves| with_bots(moves, bots)));
        self.moves = self.moves.filter(|_| self.moves == moves);
        self.opening = self.opening.filter(|_| self.opening == opening);
        match outcome {
            Outcome::Win(seat) => {
                self.seat_wins[seat.index()] += 1;
                self.wins[self.bots.partition_point(|&bot| bot < bots[seat.index()])] += 1;
            }
            Outcome::Draw => self.draws += 1,
        }
    }

    /// Whether it has several games, all with the same moves.
    pub(super) fn is_mirrored(&self) -> bool {
        self.games > 1 && self.moves.is_some()
    }

    /// Enters the group among the earlier ones, and gives what it shares with them.
    pub(super) fn compare(&mut self, repeats: &mut Repeats) -> Overlap {
        let points = f64::from(self.wins[0]) + f64::from(self.draws) / self.bots.len() as f64;
        // The first moves of a lone game may be the players' own choice, and so no opening.
        let opening = match self.games {
            1 => {
                self.opening.filter(|_| self.moves.is_none()).map(|opening| with_bots(opening, &self.seating))
            }
            _ => self.opening.map(|opening| with_bots(opening, &self.bots)),
        };
        repeats.add(points / f64::from(self.games), opening, &mut self.hashes)
    }
}
