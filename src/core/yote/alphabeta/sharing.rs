//! How threads divide a node's moves, with no word between them: each move has an owner by its key.

use super::node::Window;
use super::searcher::Searcher;
use crate::cpu::Cpu;
use crate::game::Internals;
use crate::yote::Position;

impl<C: Cpu> Searcher<'_, C> {
    /// Whether the threads share out this node's later moves.
    #[inline(always)]
    pub(super) fn splits(&self, window: Window) -> bool {
        self.shared.threads > 1 && window.depth >= self.params.split_depth
    }

    /// Whether this thread goes first at a move. It puts off the others' moves until it has done its
    /// own, and by then their results are mostly in the table.
    #[inline(always)]
    pub(super) fn owns(&self, child: &Position) -> bool {
        (u64::from(child.key() as u32) * self.shared.threads as u64) >> 32 == self.thread as u64
    }

    /// The plies to take from the `depth` of another thread's move. The table mostly has the owner's result
    /// for that depth already, so this thread neither waits for it nor repeats its work.
    #[inline(always)]
    pub(super) fn shared_reduction(&self, window: Window, child: &Position, depth: i32) -> i32 {
        let reduces = self.splits(window) && self.params.reduction_growth != 0 && !self.owns(child);
        if reduces { self.params.shared_reduction.min(depth - 1).max(0) } else { 0 }
    }
}
