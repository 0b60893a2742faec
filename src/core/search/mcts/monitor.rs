//! The first thread's extra duties: `info` lines and time management.

use std::time::Duration;

use super::budget::{self, Budget};
use super::node::Node;
use super::root::Root;
use super::tree::Tree;
use super::{LeafEvaluator, Value, lines};
use crate::game::Game;
use crate::protocol::{Progress, Score};
use crate::search::{Choice, Job, Report};

/// A long search reports at least this often.
const REPORT_EVERY: Duration = Duration::from_secs(1);
/// The shares of a game clock to spend when the best move has all the visits, and when it has none.
const SHARES_WHEN_SURE: f64 = 0.5;
const SHARES_IN_DOUBT: f64 = 1.8;

pub(super) struct Monitor<'a, G: Game> {
    job: &'a Job<'a, G>,
    report: Report<'a, G::Move>,
    reported_nodes: u64,
    reported_at: Duration,
    /// Scratch space: the root's children by rank.
    order: Vec<usize>,
}

impl<'a, G: Game> Monitor<'a, G> {
    pub(super) fn new(job: &'a Job<'a, G>, report: Report<'a, G::Move>, moves: usize) -> Self {
        Self { job, report, reported_nodes: 0, reported_at: Duration::ZERO, order: (0..moves).collect() }
    }

    /// Reports if that is due, and ends the search if the move has had its share of the clock.
    pub(super) fn check<E: LeafEvaluator<G>>(
        &mut self,
        tree: &Tree<G::Move, E::Value>,
        root: &Root<G, E::Value>,
        budget: &Budget,
    ) {
        let (clock, nodes) = (self.job.clock, budget.spent());
        if clock.saves_time() && (root.children.len() == 1 || self.has_had_its_share::<E>(root)) {
            budget.end(0);
        }
        let deeper = budget::depth(2 * nodes) > budget::depth(2 * self.reported_nodes);
        if !budget.is_over() && (deeper || clock.elapsed() >= self.reported_at + REPORT_EVERY) {
            self.report::<E>(tree, root, nodes);
        }
    }

    fn has_had_its_share<E: LeafEvaluator<G>>(&self, root: &Root<G, E::Value>) -> bool {
        self.job.clock.has_spent(SHARES_WHEN_SURE) && {
            let best = root.children.iter().min_by(|a, b| lines::compare::<G, E>(a, b, root.mover));
            let trust = f64::from(best.map_or(0, Node::visits)) / f64::from(root.visits().max(1));
            self.job.clock.has_spent(SHARES_IN_DOUBT + (SHARES_WHEN_SURE - SHARES_IN_DOUBT) * trust)
        }
    }

    /// Reports the best lines, and gives the answer as it stands.
    pub(super) fn report<E: LeafEvaluator<G>>(
        &mut self,
        tree: &Tree<G::Move, E::Value>,
        root: &Root<G, E::Value>,
        nodes: u64,
    ) -> Choice<G::Move> {
        (self.reported_nodes, self.reported_at) = (nodes, self.job.clock.elapsed());
        let mut choice =
            Choice { best: root.children[0].mv, ponder: None, visits: Vec::new(), score: None, nodes };
        let mut ceiling: Option<(f32, Score)> = None;
        // A selection sort: other threads change the values meanwhile, which `sort` does not allow.
        for rank in 0..self.job.multipv.clamp(1, self.order.len()) {
            let node = |at: usize| &root.children[self.order[at]];
            let by_merit = |&a: &usize, &b: &usize| {
                lines::compare::<G, E>(node(a), node(b), root.mover).then(self.order[a].cmp(&self.order[b]))
            };
            let best = (rank..self.order.len()).min_by(by_merit).unwrap_or(rank);
            let lines::Line { score, moves } = lines::line::<G, E>(tree, root, node(best));
            // A move that ranks lower for its few visits is not shown as worth more than the one above.
            let share = node(best).value().share(root.mover);
            let (_, score) =
                *ceiling.insert(ceiling.filter(|above| above.0 < share).unwrap_or((share, score)));
            self.order.swap(rank, best);
            if rank == 0 {
                choice =
                    Choice { best: moves[0], ponder: moves.get(1).copied(), score: Some(score), ..choice };
            }
            let (depth, time) = (budget::depth(nodes), self.reported_at);
            let line = Progress::new(depth, nodes, time, rank + 1, score, &moves);
            (self.report)(&Progress { hashfull: Some(tree.fullness()), ..line });
        }
        choice
    }
}
