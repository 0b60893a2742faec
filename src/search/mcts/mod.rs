//! Monte Carlo tree search for any game, on one tree that all threads share.

mod budget;
mod expand;
mod judge;
mod lines;
mod monitor;
mod node;
mod policy;
mod rollout;
mod root;
mod trail;
mod tree;
mod value;
mod worker;
mod yote;

pub(crate) use judge::Judge;
pub(crate) use rollout::Rollout;
pub(crate) use value::{Duel, Proof, Shares, Value};
pub(crate) use yote::YoteJudge;

use std::thread;

use budget::Budget;
use monitor::Monitor;
use root::Root;
use tree::{Reserve, Tree};
use worker::{Shared, Worker};

use super::{Choice, Job, OutOfMemory, Report, Search};
use crate::cpu::with_cpu;
use crate::game::Game;
use crate::seed::Quick;

/// A thread looks at the clock once in this many simulations.
const CLOCK_EVERY: u64 = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    /// The size of the tree, in MiB.
    pub(crate) hash: usize,
    /// `None` for the judge's own default.
    pub(crate) exploration: Option<f32>,
    pub(crate) seed: u64,
}

pub(crate) struct Mcts<G: Game, J: Judge<G>> {
    judge: J,
    exploration: f32,
    seeds: Quick,
    tree: Tree<G::Move, J::Value>,
    /// The root of the last search.
    root: Option<Root<G, J::Value>>,
    workers: Vec<Worker<G, J>>,
}

impl<G: Game, J: Judge<G>> Mcts<G, J> {
    pub(crate) fn new(judge: J, settings: Settings) -> Result<Self, OutOfMemory> {
        Ok(Self {
            judge,
            exploration: settings.exploration.unwrap_or(J::EXPLORATION),
            seeds: Quick::new(settings.seed),
            tree: Tree::new(settings.hash)?,
            root: None,
            workers: Vec::new(),
        })
    }

    fn prepare_workers(&mut self, job: &Job<'_, G>) {
        let threads = job.threads.clamp(1, self.tree.most_threads());
        self.workers.resize_with(threads, || Worker::new(self.judge.clone()));
        for worker in &mut self.workers {
            worker.expander.reseed(self.seeds.next());
            worker.expander.trail.begin(job.history.repeatable_keys(), job.history.position().key());
        }
    }

    /// Searches on all threads until the budget is spent or the present half of the tree is full.
    fn fill(
        &mut self,
        root: &Root<G, J::Value>,
        job: &Job<'_, G>,
        budget: &Budget,
        monitor: &mut Monitor<'_, G>,
    ) {
        let parallel = self.workers.len() > 1;
        let shared = &Shared { tree: &self.tree, root, exploration: self.exploration, parallel };
        let Some((first, helpers)) = self.workers.split_first_mut() else { return };
        thread::scope(|scope| {
            for helper in helpers {
                // If the system has no more threads to give, the others do the work.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, move || while run_batch(helper, shared, job, budget) {});
            }
            while run_batch(first, shared, job, budget) {
                monitor.check::<J>(shared.tree, root, budget);
            }
        });
    }
}

/// Runs a few simulations, and says whether there is room and budget for more.
fn run_batch<G: Game, J: Judge<G>>(
    worker: &mut Worker<G, J>,
    shared: &Shared<'_, G, J::Value>,
    job: &Job<'_, G>,
    budget: &Budget,
) -> bool {
    let claimed = budget.claim();
    let visits = shared.root.visits();
    with_cpu!(cpu => {
        for done in 1..=claimed {
            let proved = worker.simulate(cpu, shared, visits.saturating_add(done as u32));
            if proved && shared.root.is_solved(job.multipv) || done % CLOCK_EVERY == 0 && job.clock.must_stop() {
                budget.end(claimed - done);
                return false;
            }
        }
        claimed > 0 && !shared.tree.is_full()
    })
}

impl<G: Game, J: Judge<G>> Search<G> for Mcts<G, J> {
    fn reset(&mut self, seed: u64) {
        self.seeds = Quick::new(seed);
        self.root = None;
        self.tree.clear();
        self.workers.iter_mut().for_each(|worker| worker.reserve = Reserve::default());
    }

    fn search(&mut self, job: &Job<'_, G>, report: Report<'_, G::Move>) -> Choice<G::Move> {
        self.prepare_workers(job);
        let mut root = Root::new(job, self.root.as_ref(), &self.tree, &mut self.workers[0].expander);
        let budget = Budget::new(job.clock);
        let mut monitor = Monitor::new(job, report, root.children.len());
        while !budget.is_over() && !root.is_solved(job.multipv) {
            if self.tree.is_full() {
                self.tree.turn_over(&mut root.children);
                root.age();
            }
            self.fill(&root, job, &budget, &mut monitor);
        }
        // Judging the root's moves is the one simulation of a search that needs no other.
        let choice = monitor.report::<J>(&self.tree, &root, budget.spent().max(1));
        self.root = Some(root);
        choice
    }
}
