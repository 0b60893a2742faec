//! Listing, counting and checking legal moves. A "live" position is one whose game is not over.

use super::board::{ALL, Direction, by_direction, neighbours, squares};
use super::moves::{HAND, NONE};
use super::{Move, Position, Square};
use crate::cpu::Cpu;

impl Position {
    /// Where our jumps land, for each direction.
    #[inline(always)]
    pub(crate) fn landings(&self) -> [u32; 4] {
        let jumpers = if self.must_place() { 0 } else { self.us() };
        by_direction(
            #[inline(always)]
            |direction| direction.landings(jumpers, self.them(), self.empty()),
        )
    }

    /// Whether `MandatoryCapture` rules out every placement and step.
    #[inline(always)]
    pub(crate) fn must_jump(&self) -> bool {
        self.rules().mandatory_capture() && self.targets() != 0
    }

    /// The squares that a placement may fill, and those that a step may reach in each direction.
    #[inline(always)]
    pub(crate) fn quiet_destinations(&self) -> (u32, [u32; 4]) {
        let open = if self.must_jump() { 0 } else { self.empty() };
        let walkers = if self.must_place() { 0 } else { self.us() };
        let steps = by_direction(
            #[inline(always)]
            |direction| direction.shift(walkers) & open,
        );
        (if self.our_hand() > 0 { open } else { 0 }, steps)
    }

    /// What a jump over the bit `jumped` may remove: squares, bit 30 for the hand, or bit 31 alone
    /// for nothing.
    #[inline(always)]
    pub(crate) fn removals(&self, jumped: u32) -> u32 {
        let hand = self.rules().remove_from_hand() && self.their_hand() > 0;
        let choices = self.them() & !jumped | u32::from(hand) << HAND;
        if choices == 0 { 1 << NONE } else { choices }
    }

    /// How many moves each jump stands for.
    #[inline(always)]
    pub(super) fn removals_per_jump(&self) -> u32 {
        let hand = self.rules().remove_from_hand() && self.their_hand() > 0;
        (self.them().count_ones() + u32::from(hand)).max(2) - 1
    }

    /// Visits each jump once, before its removal is chosen: see `removals` and `Move::removing`.
    #[inline(always)]
    pub(crate) fn for_each_jump(&self, mut visit: impl FnMut(Move)) {
        let landings = self.landings();
        for direction in Direction::ALL {
            for to in squares(landings[direction as usize]) {
                visit(Move::jump(to.offset(-2 * direction.offset()), to, super::Removal::Nothing));
            }
        }
    }

    /// Visits every jump with every removal.
    #[inline(always)]
    pub(crate) fn for_each_capture(&self, mut visit: impl FnMut(Move)) {
        self.for_each_jump(
            #[inline(always)]
            |jump| {
                for removal in squares(self.removals(jump.jumped().bit())) {
                    visit(jump.removing(removal.index()));
                }
            },
        );
    }

    /// Visits every legal placement and step.
    #[inline(always)]
    pub(crate) fn for_each_quiet_move(&self, mut visit: impl FnMut(Move)) {
        let (placements, steps) = self.quiet_destinations();
        for to in squares(placements) {
            visit(Move::place(to));
        }
        for direction in Direction::ALL {
            for to in squares(steps[direction as usize]) {
                visit(Move::step(to.offset(-direction.offset()), to));
            }
        }
    }

    #[inline(always)]
    pub(crate) fn for_each_live_move(&self, mut visit: impl FnMut(Move)) {
        if self.is_blocked() {
            return visit(Move::PASS);
        }
        self.for_each_capture(&mut visit);
        self.for_each_quiet_move(visit);
    }

    /// The number of legal moves, without listing them.
    #[inline(always)]
    fn count_moves(&self) -> u32 {
        #[inline(always)]
        fn total([east, west, north, south]: [u32; 4]) -> u32 {
            east.count_ones() + west.count_ones() + north.count_ones() + south.count_ones()
        }
        let (placements, steps) = self.quiet_destinations();
        let moves =
            placements.count_ones() + total(steps) + total(self.landings()) * self.removals_per_jump();
        if self.ending().is_some() { 0 } else { moves.max(1) }
    }

    /// Whether any 16 bits are a legal move of this live position.
    #[inline(always)]
    pub(crate) fn allows(&self, mv: Move) -> bool {
        let (from, to) = (1 << mv.origin(), 1 << mv.destination() & self.empty());
        if mv.is_jump() {
            let reached = by_direction(
                #[inline(always)]
                |direction| direction.landings(from & self.us(), self.them(), to),
            );
            let removal_fits = self.removals(mv.jumped().bit()) >> mv.removed() & 1 != 0;
            return reached != [0; 4] && removal_fits && !self.must_place();
        }
        if mv == Move::PASS {
            return self.is_blocked();
        }
        let reach = match mv.is_placement() {
            true if self.our_hand() > 0 => ALL,
            false if !self.must_place() => neighbours(from & self.us()),
            _ => 0,
        };
        reach & to != 0 && mv.removed() == NONE as usize && !self.must_jump()
    }
}

impl Move {
    /// This jump with the removal numbered as in `Position::removals`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn removing(self, removal: usize) -> Self {
        Self::pack(self.origin() as u32, self.destination() as u32, removal as u32, true)
    }
}

pub(super) fn perft(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        || match depth {
            0 => 1,
            1 => position.count_moves().into(),
            _ if position.ending().is_some() => 0,
            2 if position.rules().is_plain() => count_replies(&position.known_plain()),
            2 => count_replies(position),
            _ => {
                let mut leaves = 0;
                position.for_each_live_move(|mv| leaves += perft(cpu, &position.after(mv), depth - 1));
                leaves
            }
        },
    )
}

/// Perft 2 of a live position.
#[inline(always)]
fn count_replies(position: &Position) -> u64 {
    if position.is_blocked() {
        return position.after(Move::PASS).count_moves().into();
    }
    let mut leaves = 0;
    position.for_each_capture(
        #[inline(always)]
        |mv| leaves += position.after(mv).count_moves(),
    );
    let (placements, steps) = position.quiet_destinations();
    for to in squares(placements) {
        leaves += position.after_change(1 << HAND | to.bit(), 0).count_moves();
    }
    for direction in Direction::ALL {
        for to in squares(steps[direction as usize]) {
            let from: Square = to.offset(-direction.offset());
            leaves += position.after_change(from.bit() | to.bit(), 0).count_moves();
        }
    }
    leaves.into()
}
