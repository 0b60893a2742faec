//! A node of the search, and what is asked of it.

use super::history::Context;
use super::table::Entry;
use crate::yote::{Move, Position};

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    pub(super) ply: usize,
    pub(super) expect_cut: bool,
    /// The plies that the move to this node lost.
    pub(super) reduction: u8,
    /// A move to leave out, to learn whether it is the only good one.
    pub(super) excluded: Option<Move>,
}

impl Window {
    /// The full window one ply down.
    #[inline(always)]
    pub(super) fn child(self, depth: i32) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            ply: self.ply + 1,
            expect_cut: false,
            reduction: 0,
            excluded: None,
        }
    }

    /// One ply down, asking only whether the move beats alpha.
    #[inline(always)]
    pub(super) fn probe(self, depth: i32, reduction: i32) -> Self {
        let expect_cut = reduction > 0 || !self.expect_cut;
        Self {
            alpha: -self.alpha - 1,
            expect_cut,
            reduction: reduction as u8,
            ..self.child(depth - reduction)
        }
    }
}

/// A node whose moves are being searched.
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) window: Window,
    pub(super) context: Context,
    pub(super) entry: Option<Entry>,
    pub(super) eval: i32,
    /// Whether the evaluation has risen since the mover's last turn.
    pub(super) improving: bool,
    pub(super) best_score: i32,
    pub(super) captures_tried: i32,
    pub(super) quiets_tried: i32,
}

impl Node<'_> {
    /// Counts a move as tried, and gives its number, from 1.
    #[inline(always)]
    pub(super) fn count(&mut self, mv: Move) -> i32 {
        *(if mv.is_jump() { &mut self.captures_tried } else { &mut self.quiets_tried }) += 1;
        self.captures_tried + self.quiets_tried
    }
}
