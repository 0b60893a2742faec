//! Expectimax for Yut Nori: each seat picks the plan that is best for itself, and throws are averaged.
//!
//! Depth 1 tries every way to use the held results. Depth `d` goes on through each throw, whoever makes it,
//! while the line so far is more likely than `d - 1` throws of `gae`. A less likely line is evaluated, never dropped.

mod allowance;
mod leaf;
mod parallel;
mod planner;
mod root;
mod table;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use leaf::PlanSearch;
pub use planner::Planner;

use self::allowance::Allowance;
use self::planner::distance;
use self::root::Root;
use self::table::Table;
use self::walk::{LIKELY_THROW_COST, Walk};
use super::eval::{Chances, Evaluator};
use crate::game::Game;
use crate::protocol::{self, Progress, Score};
use crate::search::{Choice, Job, OutOfMemory, Report, Search, Searched, threads};
use crate::yut::{Move, Position};

const MAX_DEPTH: u32 = 64;
/// No depth starts after this share of a move's time, since it takes longer than all before it.
const LAST_START: f64 = 0.5;

pub(crate) struct Expectimax<E> {
    evaluator: E,
    table: Table,
    planner: Planner,
}

impl<E: Evaluator> Expectimax<E> {
    /// `hash` is in MiB.
    pub(crate) fn new(evaluator: E, hash: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { evaluator, table: Table::new(hash)?, planner: Planner::default() })
    }

    fn analyse(&mut self, job: &Job<'_, Position>, report: Report<'_, Move>) -> (Root, u64) {
        let (Self { evaluator, table, planner }, clock) = (self, job.clock);
        let mut walk = Walk::new(evaluator, table, planner, Allowance::new(clock), job.threads);
        let position = job.history.position();
        let mut root = Root::new(position.mover());
        let moves = by_progress(job);
        let mut result = if may_run_out(position, clock.max_nodes()) {
            root.sketch(position, &moves, &mut walk)
        } else {
            Ok(())
        }
        .and_then(|()| moves.iter().try_for_each(|&mv| root.add(position, mv, &mut walk)));
        let mut depth = 1;
        loop {
            let nodes = walk.allowance.used();
            for (rank, line) in root.best_lines().take(job.multipv).enumerate() {
                let (score, time) = (score(position, line.chances), clock.elapsed());
                report(&Progress::new(line.depth, nodes, time, rank + 1, score, &line.moves));
            }
            let ends = root.promising::<E>(job.multipv);
            if result.is_err() || depth >= clock.max_depth().min(MAX_DEPTH) || is_settled(job, &root, &ends) {
                return (root, nodes);
            }
            depth += 1;
            let budget = (depth - 1) as u8 * LIKELY_THROW_COST;
            result = walk.judge_all(&ends, budget).map(|results| root.update(depth, &ends, &results));
        }
    }
}

impl<E: Evaluator> Search<Position> for Expectimax<E> {
    fn reset(&mut self, seed: u64) {
        self.evaluator.reseed(seed);
        self.table.clear();
        self.planner.forget();
    }

    fn search(&mut self, job: &Job<'_, Position>, report: Report<'_, Move>) -> Searched<Move> {
        threads::check_memory(job.threads)?;
        if self.evaluator.take_side(job.history.position().mover()) {
            self.table.clear();
            self.planner.forget();
        }
        let (root, nodes) = self.analyse(job, report);
        let line = root.best_lines().next();
        // There is nothing to ponder on: a throw comes before any rival's move.
        Ok(Choice {
            best: line.map_or_else(|| by_progress(job)[0], |line| line.moves[0]),
            ponder: None,
            visits: Vec::new(),
            score: line.map(|line| score(job.history.position(), line.chances)),
            nodes,
        })
    }
}

/// The candidates, with those that gain most first, for a search that is stopped before it has seen them all.
fn by_progress(job: &Job<'_, Position>) -> Vec<Move> {
    let position = job.history.position();
    let mut moves = job.candidates();
    moves.sort_by_key(|&mv| distance(&position.play(mv), position.mover()));
    moves
}

/// Whether depth 1 may take more than `nodes`. Each further result makes it about six times as large.
fn may_run_out(position: &Position, nodes: u64) -> bool {
    nodes < 8 * 6u64.pow(position.hand().len().min(5)) && position.hand().len() > 1
}

/// Whether another depth could not change the answer, or is not worth its time.
fn is_settled(job: &Job<'_, Position>, root: &Root, ends: &[Position]) -> bool {
    root.best_lines().take(job.multipv).all(|line| line.end.winner().is_some())
        || job.clock.has_spent(LAST_START)
        || job.clock.saves_time() && (ends.len() == 1 || root.best_lines().count() == 1)
}

fn score(position: &Position, chances: Chances) -> Score {
    Score::Chances(protocol::Chances::new(&chances[..position.seats()]))
}
