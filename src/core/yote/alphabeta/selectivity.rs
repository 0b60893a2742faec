//! The lossy part of the search: which nodes and moves to skip, reduce or extend.

use super::node::{Node, Window};
use super::reductions::PLY;
use super::score::{self, MAX_PLY};
use super::searcher::Searcher;
use super::table::Bound;
use crate::cpu::Cpu;
use crate::yote::eval::{MAX_EVAL, RATING_ONE};
use crate::yote::rules::move_set::slot;
use crate::yote::{Move, Position};

impl Node<'_> {
    /// Until one move is known not to lose, skipping the rest would prove a false loss.
    #[inline(always)]
    fn may_prune(&self) -> bool {
        self.best_score >= -MAX_EVAL
    }

    /// How far the evaluation is short of alpha. Beyond this much, more says little.
    #[inline(always)]
    fn deficit(&self) -> i32 {
        (self.window.alpha - self.eval).clamp(0, 100)
    }
}

impl<C: Cpu> Searcher<'_, C> {
    /// A score of at least beta, when the mover stands so well that its moves need no search.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, node: &Node<'_>) -> Option<i32> {
        let (Window { depth, beta, .. }, params) = (node.window, &self.params);
        let margin = params.reverse_futility_base
            + params.reverse_futility_margin
                * (depth - i32::from(node.improving) + i32::from(node.context.threatened));
        let may_stand =
            depth <= params.reverse_futility_depth && !score::is_proven(beta) && !node.position.must_jump();
        (may_stand && node.eval - margin >= beta).then_some((node.eval + beta) / 2)
    }

    #[inline(always)]
    pub(super) fn has_tried_enough_captures(&self, node: &Node<'_>) -> bool {
        let (depth, params) = (node.window.depth, &self.params);
        node.may_prune()
            && depth <= params.removal_depth
            && node.captures_tried >= params.removal_base + depth
    }

    #[inline(always)]
    pub(super) fn has_tried_enough_quiets(&self, node: &Node<'_>) -> bool {
        let (depth, params) = (node.window.depth, &self.params);
        let quota = params.late_base + params.late_growth * depth * depth / 16;
        node.may_prune() && depth <= params.late_depth && node.quiets_tried >= quota
    }

    /// It is 0 for a jump, and without a policy.
    #[inline(always)]
    fn policy_gap(&self, node: &Node<'_>, mv: Move) -> i32 {
        let policy_gap = self.data.policy_gaps[node.window.ply][slot(mv)];
        if self.has_policy && !mv.is_jump() { policy_gap.into() } else { 0 }
    }

    #[inline(always)]
    pub(super) fn is_too_unlikely(&self, node: &Node<'_>, mv: Move) -> bool {
        let (Window { alpha, beta, depth, .. }, params) = (node.window, &self.params);
        let most = params.policy_gap_base + params.policy_gap_growth * depth
            - params.policy_gap_deficit * node.deficit() / 16;
        self.policy_gap(node, mv) > most.max(0) && node.may_prune() && beta == alpha + 1
    }

    /// The plies to take from the `depth` of a move that is not the first.
    #[inline(always)]
    pub(super) fn reduction<const PV: bool>(
        &self,
        node: &Node<'_>,
        mv: Move,
        number: i32,
        child: &Position,
        depth: i32,
    ) -> i32 {
        let params = &self.params;
        if depth < 2 || params.reduction_growth == 0 {
            return 0;
        }
        let mut reduction = self.shared.reductions.get(depth + 1, number)
            + params.reduction_cut * i32::from(node.window.expect_cut)
            + params.reduction_hanging * i32::from(child.targets() != 0)
            - params.reduction_pv * i32::from(PV)
            + params.reduction_threat * i32::from(child.threatened() != 0)
            - params.reduction_forced * i32::from(node.context.threatened)
            + params.reduction_deficit * node.deficit() / 16
            + params.reduction_policy_gap * self.policy_gap(node, mv) / RATING_ONE;
        if !mv.is_jump() {
            let history = self.data.history.quiet(node.position, node.context, mv);
            reduction -= history * params.reduction_history / 1024;
        }
        (reduction / PLY).clamp(0, depth - 1)
    }

    /// Whether every move but the table's falls well short of it in a shallower search.
    #[inline(always)]
    pub(super) fn is_singular(&mut self, node: &Node<'_>, mv: Move) -> bool {
        let window = node.window;
        let Some(entry) = node.entry.filter(|_| window.depth >= self.params.singular_depth) else {
            return false;
        };
        let trusted =
            entry.is(Bound::Lower) && entry.depth() >= window.depth - 3 && !score::is_proven(entry.score());
        // Extensions stop at twice the iteration's depth, so that a forcing line cannot run away.
        if !trusted || window.ply as i32 > (2 * self.data.depth).min(MAX_PLY as i32 / 2) {
            return false;
        }
        let beta = entry.score() - self.params.singular_margin * window.depth;
        let others =
            Window { alpha: beta - 1, beta, depth: (window.depth - 1) / 2, excluded: Some(mv), ..window };
        self.search::<false>(node.position, others) < beta
    }
}
