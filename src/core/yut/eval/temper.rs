//! What a style is fond of, beyond winning.

use super::landing::{CERTAIN, Landings};
use crate::game::Seat;
use crate::yut::Position;
use crate::yut::rules::board::{WAITING, is_station};

/// What a player gives, in throws, for each of these on its own side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Temper {
    /// A rival's stack that its next turn is sure to reach.
    pub(crate) pursuit: f32,
    /// A rival's piece that has to enter again.
    pub(crate) spite: f32,
    /// Not having a stack that a rival's next turn is sure to reach.
    pub(crate) caution: f32,
    /// A piece that rides on another.
    pub(crate) stacking: f32,
    /// A stack of its own that its next turn is sure to reach.
    pub(crate) gathering: f32,
}

impl Temper {
    /// What `position` is worth to `seat` for its temper alone, in throws.
    pub(super) fn liking(&self, position: &Position, seat: Seat) -> f32 {
        let stacks = |seat| position.team(seat).stacks().filter(|&(place, _)| is_station(place));
        let reach = |mover, target| {
            let landings = Landings::of(position, mover);
            stacks(target).map(|(place, _)| f32::from(landings.odds(place)) / f32::from(CERTAIN)).sum::<f32>()
        };
        let towards = |rival| {
            self.pursuit * reach(seat, rival) + self.spite * position.team(rival).count(WAITING) as f32
                - self.caution * reach(rival, seat)
        };
        let riders: usize = stacks(seat).map(|(_, size)| size - 1).sum();
        let rivals = position.players().filter(|&rival| rival != seat);
        self.stacking * riders as f32 + self.gathering * reach(seat, seat) + rivals.map(towards).sum::<f32>()
    }
}
