//! What a thread has learned in this game: which moves cut off.

use bytemuck::Zeroable;

use crate::yote::rules::move_set::{BySlot, slot};
use crate::yote::{Move, Position};

const LIMIT: i32 = 4096;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Side {
    /// By whether the mover is threatened.
    quiet: [BySlot; 2],
    /// By the destination one ply ago, and two.
    follow_up: [[BySlot; 32]; 2],
    /// By the jump's destination and the removal.
    removal: [[i16; 32]; 32],
}

#[derive(Clone, Copy, Zeroable)]
pub(super) struct HistoryTables([Side; 2]);

/// What the statistics of a quiet move depend on, beyond the position.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) threatened: bool,
    /// The last move and the one before it.
    pub(super) recent: [Move; 2],
}

/// Moves a statistic towards `LIMIT` or its negative, more slowly as it nears it.
#[inline(always)]
pub(super) fn nudge(statistic: &mut i16, bonus: i32) {
    let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
    *statistic += (bonus - i32::from(*statistic) * bonus.abs() / LIMIT) as i16;
}

impl HistoryTables {
    pub(super) fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub(super) fn forget(&mut self) {
        bytemuck::write_zeroes(self);
    }

    #[inline(always)]
    fn side(&self, position: &Position) -> &Side {
        &self.0[position.mover().index() % 2]
    }

    #[inline(always)]
    fn side_mut(&mut self, position: &Position) -> &mut Side {
        &mut self.0[position.mover().index() % 2]
    }

    #[inline(always)]
    pub(super) fn quiets(&self, position: &Position, context: Context) -> [&BySlot; 3] {
        let (side, [last, before]) = (self.side(position), context.recent);
        let by_threat = &side.quiet[usize::from(context.threatened)];
        [by_threat, &side.follow_up[0][last.destination()], &side.follow_up[1][before.destination()]]
    }

    #[inline(always)]
    pub(super) fn quiet(&self, position: &Position, context: Context, mv: Move) -> i32 {
        let ([a, b, c], slot) = (self.quiets(position, context), slot(mv));
        i32::from(a[slot] + b[slot] + c[slot])
    }

    #[inline(always)]
    pub(super) fn removal(&self, position: &Position, mv: Move) -> i32 {
        self.side(position).removal[mv.destination()][mv.removed()].into()
    }

    #[inline(always)]
    pub(super) fn reward(&mut self, position: &Position, context: Context, mv: Move, bonus: i32) {
        let side = self.side_mut(position);
        if mv.is_jump() {
            return nudge(&mut side.removal[mv.destination()][mv.removed()], bonus);
        }
        let (slot, [last, before]) = (slot(mv), context.recent);
        nudge(&mut side.quiet[usize::from(context.threatened)][slot], bonus);
        nudge(&mut side.follow_up[0][last.destination()][slot], bonus);
        nudge(&mut side.follow_up[1][before.destination()][slot], bonus);
    }
}
