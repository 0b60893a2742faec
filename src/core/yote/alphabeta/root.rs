//! Iterative deepening at the root: aspiration windows, several lines, and when to stop.

use std::cmp::Reverse;

use super::history::Context;
use super::node::{Node, Window};
use super::score::{self, INFINITE, MAX_DEPTH};
use super::searcher::Searcher;
use super::shared::Shared;
use super::thread_data::{RootMove, ThreadData};
use crate::cpu::Cpu;
use crate::game::Game;
use crate::protocol::Progress;
use crate::search::Report;
use crate::yote::Move;

/// Shallower iterations swing too much for a narrow window.
const ASPIRATION_DEPTH: i32 = 4;
/// Fewer nodes than this leave the smallest table all but empty.
const FILLING_NODES: u64 = 4096;

impl<C: Cpu> Searcher<'_, C> {
    /// Deepens until a limit is reached, and leaves the root moves with the best first. Only the
    /// main thread has a `report`, and only it judges whether to go on.
    pub(super) fn deepen(&mut self, mut report: Option<Report<'_, Move>>) {
        let lines = self.shared.multipv.clamp(1, self.data.root_moves.len());
        let last_depth = self.shared.clock.max_depth().min(MAX_DEPTH as u32) as i32;
        self.data.depth = 0;
        self.frames[0].eval = self.evaluate(&self.shared.root);
        self.sort_by_first_impression();
        if self.has_policy {
            let root = self.shared.root;
            self.find_policy_gaps(&root, 0);
        }
        let is_first_team = self.team.first_ply == 0;
        if !is_first_team {
            self.search_ahead(last_depth);
        }
        let mut steady_iterations = 0;
        for depth in 1..=last_depth {
            let previous_best = self.data.root_moves[0].line[0];
            let whole = (lines > 1 && depth > 1).then(|| self.data.root_moves.clone());
            for rank in 0..lines {
                self.aspire(rank, depth);
            }
            if !self.stopped {
                self.data.depth = depth;
            } else if let Some(whole) = whole {
                // Scores of different depths cannot be ranked.
                self.data.root_moves = whole;
            }
            sort_by_score(&mut self.data.root_moves[..lines]);
            if is_first_team && !self.stopped {
                self.publish_root(depth);
            }
            steady_iterations =
                if self.data.root_moves[0].line[0] == previous_best { steady_iterations + 1 } else { 0 };
            let is_enough = || report.is_some() && self.has_seen_enough(lines, steady_iterations);
            // The last lines are reported once every thread has ended.
            if self.stopped || depth == last_depth || is_enough() {
                break;
            }
            if let Some(report) = &mut report {
                self.data.report(self.shared, self.pace.totals(self.nodes), *report);
            }
        }
        self.pace.retire(self.nodes, &mut self.data.writes);
    }

    /// Gives a sensible move even to a search that is stopped at once.
    fn sort_by_first_impression(&mut self) {
        let root = self.shared.root;
        let mut moves = std::mem::take(&mut self.data.root_moves);
        for candidate in &mut moves {
            let child = root.play(candidate.line[0]);
            candidate.score = Some(match child.ending() {
                Some(ending) => -score::of_ending(ending, &child, 1).unwrap_or(0),
                None => -self.evaluate(&child),
            });
        }
        sort_by_score_and_move(&mut moves);
        moves.iter_mut().skip(1).for_each(|root| root.score = None);
        self.data.root_moves = moves;
    }

    /// Finds the line of this `rank`, in a narrow window that widens until the score lies inside.
    pub(super) fn aspire(&mut self, rank: usize, depth: i32) {
        let mut width = self.params.aspiration;
        let (mut alpha, mut beta) = match self.data.root_moves[rank].score {
            Some(score) if depth >= ASPIRATION_DEPTH && !score::is_proven(score) => {
                (score - width, score + width)
            }
            _ => (-INFINITE, INFINITE),
        };
        while !self.stopped {
            let window =
                Window { alpha, beta, depth, ply: 0, expect_cut: false, reduction: 0, excluded: None };
            let score = self.cpu.run(
                #[inline(always)]
                || self.search_root(rank, window),
            );
            width *= 2;
            if score <= alpha {
                alpha = (score - width).max(-INFINITE);
            } else if score >= beta {
                beta = (score + width).min(INFINITE);
            } else {
                break;
            }
        }
    }

    /// Searches the root moves from `rank` on, moving each new best to that place.
    #[inline(always)]
    fn search_root(&mut self, rank: usize, window: Window) -> i32 {
        let position = self.shared.root;
        let mut node = Node {
            position: &position,
            window,
            context: Context { threatened: position.threatened() != 0, recent: [Move::PASS; 2] },
            entry: None,
            eval: self.frames[0].eval,
            improving: true,
            best_score: -INFINITE,
            captures_tried: 0,
            quiets_tried: 0,
        };
        let moves = rank..if self.team.first_ply > 0 { 1 } else { self.data.root_moves.len() };
        for index in moves.clone() {
            let child = position.play(self.data.root_moves[index].line[0]);
            self.data.root_moves[index].is_put_off =
                self.splits(window) && index > rank && !self.owns(&child);
        }
        for (index, is_put_off) in
            [false, true].into_iter().flat_map(|pass| moves.clone().map(move |index| (index, pass)))
        {
            if self.data.root_moves[index].is_put_off != is_put_off {
                continue;
            }
            let (mv, nodes_before) = (self.data.root_moves[index].line[0], self.nodes);
            let number = (index - rank + 1) as i32;
            let score = self.search_move::<true>(&node, mv, number, &position.play(mv), window.depth - 1);
            self.data.root_moves[index].nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            node.best_score = node.best_score.max(score);
            if score > node.window.alpha {
                self.extend_line(0, mv);
                let root = &mut self.data.root_moves[index];
                root.line.clone_from(&self.data.lines[0]);
                root.score = Some(score);
                self.data.root_moves[rank..=index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
                node.window.alpha = score;
            }
        }
        node.best_score
    }

    fn has_seen_enough(&self, lines: usize, steady_iterations: u32) -> bool {
        let (clock, moves, depth) = (self.shared.clock, &self.data.root_moves, self.data.depth);
        // Reductions can hide a shorter win, so a proven result is searched well past its length.
        let is_settled = |root: &RootMove| {
            root.score.and_then(score::plies_to_end).is_some_and(|plies| depth >= 2 * plies + 2)
        };
        if moves[..lines].iter().all(is_settled)
            || moves.len() == 1 && clock.saves_time() && depth >= ASPIRATION_DEPTH
        {
            return true;
        }
        // The next iteration costs about as much as all before it, and is worth more when the best
        // move is new or its rivals were hard to refute.
        let effort_on_best = moves[0].nodes as f64 / self.nodes.max(1) as f64;
        let instability = 1.3 - 0.08 * f64::from(steady_iterations.min(6));
        clock.has_spent(instability * (1.2 - 0.8 * effort_on_best))
    }
}

// Outside generic code, a sort is compiled only once.
fn sort_by_score(moves: &mut [RootMove]) {
    moves.sort_by_key(|root| Reverse(root.score));
}

fn sort_by_score_and_move(moves: &mut [RootMove]) {
    moves.sort_unstable_by_key(|root| (Reverse(root.score), root.line[0].bits()));
}

impl ThreadData {
    /// Reports this thread's lines, with the nodes and tablebase hits of all threads.
    pub(super) fn report(&self, shared: &Shared<'_>, [nodes, hits]: [u64; 2], report: Report<'_, Move>) {
        let (depth, time) = (self.depth.max(1) as u32, shared.clock.elapsed());
        for (root, multipv) in self.root_moves.iter().zip(1..=shared.multipv.max(1)) {
            if let Some(score) = root.score.map(|score| score::reported(score, shared.params.contempt)) {
                report(&Progress {
                    seldepth: Some(self.deepest_ply.max(1) as u32),
                    // Looking costs as much as a short search, which fills nothing.
                    hashfull: Some(if nodes < FILLING_NODES { 0 } else { shared.table.fullness() }),
                    tbhits: shared.has_tablebases.then_some(hits),
                    ..Progress::new(depth, nodes, time, multipv, score, &root.line)
                });
            }
        }
    }
}
