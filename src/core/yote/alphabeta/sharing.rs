//! How a team's threads divide a node's moves, with no word between them: each move has an owner by its key.

use super::node::Window;
use super::searcher::Searcher;
use crate::cpu::Cpu;
use crate::game::Internals;
use crate::yote::Position;

impl<C: Cpu> Searcher<'_, C> {
    /// Whether the threads share out this node's later moves.
    #[inline(always)]
    pub(super) fn splits(&self, window: Window) -> bool {
        self.team.size > 1 && window.depth >= self.params.split_depth
    }

    /// Whether this thread goes first at a move. It puts off the others' moves until it has done its
    /// own, and by then their results are mostly in the table.
    #[inline(always)]
    pub(super) fn owns(&self, child: &Position) -> bool {
        (u64::from(child.key() as u32) * self.team.size as u64) >> 32 == self.team.member as u64
    }

    /// Which of the moves that were put off comes in this `turn`. Each thread starts from the far end
    /// of the owners' work, and from a place of its own.
    #[inline(always)]
    pub(super) fn resumed(&self, turn: usize, moves: usize) -> usize {
        moves - 1 - (turn + self.team.member / 2) % moves
    }
}
