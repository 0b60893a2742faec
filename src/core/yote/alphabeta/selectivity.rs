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
    pub(super) fn reverse_futility(
        &self,
        position: &Position,
        Window { depth, beta, excluded, .. }: Window,
        eval: i32,
        [improving, threatened]: [bool; 2],
    ) -> Option<i32> {
        let params = &self.params;
        let by_depth = params.reverse_futility_base
            + params.reverse_futility_margin * (depth - i32::from(improving) + i32::from(threatened));
        let margin = by_depth
            + by_depth * params.reverse_futility_level * (100 - eval.abs().min(200)) / 1600
            + params.reverse_futility_curve * depth * (depth - 4) / 16
            + params.reverse_futility_threat * i32::from(threatened);
        let may_stand = depth <= params.reverse_futility_depth
            && excluded.is_none()
            && !score::is_proven(beta)
            && !position.must_jump();
        // Tuned numbers could make the margin negative, and the score less than beta.
        (may_stand && eval - margin.max(0) >= beta).then_some((eval + beta) / 2)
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
        let policy_gap = self.data.policy_gaps[node.window.ply].0[slot(mv)];
        if self.has_policy && !mv.is_jump() { policy_gap.into() } else { 0 }
    }

    /// The policy gap beyond which moves are skipped from now on, if `mv` is among them.
    #[inline(always)]
    pub(super) fn exceeded_policy_gap(&self, node: &Node<'_>, mv: Move) -> Option<i16> {
        let (Window { alpha, beta, depth, .. }, params) = (node.window, &self.params);
        let most = params.policy_gap_base + params.policy_gap_growth * depth
            - params.policy_gap_deficit * node.deficit() / 16;
        let most = most.max(0);
        (self.policy_gap(node, mv) > most && node.may_prune() && beta == alpha + 1).then_some(most as i16)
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
            + params.reduction_worsening * i32::from(!node.improving)
            + params.reduction_deficit * node.deficit() / 16
            + params.reduction_policy_gap * self.policy_gap(node, mv) / RATING_ONE;
        if !mv.is_jump() {
            let history = self.data.history.quiet(node.position, node.context, mv);
            reduction -= history * params.reduction_history / 1024;
        }
        (reduction / PLY).clamp(0, depth - 1)
    }

    /// The ply that a node gets back when the move to it was much reduced, and yet raised its mover's evaluation.
    #[inline(always)]
    pub(super) fn hindsight(&self, reduction: u8, eval: i32, ply: usize) -> i32 {
        let least = self.params.reduction_hindsight;
        i32::from(least != 0 && i32::from(reduction) >= least && -eval > self.frames[ply - 1].eval)
    }

    /// The plies to take from a node's remaining moves, once one has raised alpha to `score`.
    #[inline(always)]
    pub(super) fn reduction_after_gain(&self, depth: i32, score: i32) -> i32 {
        let reduces = self.params.reduction_growth != 0 && !score::is_proven(score);
        if reduces { self.params.reduction_after_gain.min(depth - 3).max(0) } else { 0 }
    }

    /// The plies that the table's move gains when every other falls well short of it in a shallower search.
    /// It loses some when another may give the cutoff too.
    #[inline(always)]
    pub(super) fn extension(&mut self, node: &Node<'_>, mv: Move) -> i32 {
        let window = node.window;
        let Some(entry) = node.entry.filter(|_| window.depth >= self.params.singular_depth) else {
            return 0;
        };
        let trusted =
            entry.is(Bound::Lower) && entry.depth() >= window.depth - 3 && !score::is_proven(entry.score());
        // Extensions stop at twice the iteration's depth, so that a forcing line cannot run away.
        if !trusted || window.ply as i32 > (2 * self.data.depth).min(MAX_PLY as i32 / 2) {
            return 0;
        }
        let beta = entry.score() - self.params.singular_margin * window.depth;
        let others =
            Window { alpha: beta - 1, beta, depth: (window.depth - 1) / 2, excluded: Some(mv), ..window };
        let shortfall = beta - self.search::<false>(node.position, others);
        if shortfall > 0 {
            1 + i32::from(shortfall > self.params.singular_double && window.beta == window.alpha + 1)
        } else if entry.score() >= window.beta || window.expect_cut {
            -self.params.singular_reduction
        } else {
            0
        }
    }
}
