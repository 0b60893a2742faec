//! Monte Carlo tree search for any game, on one tree that all threads share.

mod budget;
mod expand;
mod follow;
mod leaf;
mod lines;
mod lockstep;
mod monitor;
mod node;
mod path;
mod policy;
mod rollout;
mod root;
mod simulator;
#[cfg(test)]
mod tests;
mod threads;
mod tree;
mod value;

pub(crate) use leaf::LeafEvaluator;
pub(crate) use rollout::Rollout;
pub(crate) use value::{Duel, Proof, Shares, Value};

use budget::Budget;
use monitor::Monitor;
use root::Root;
use simulator::{Shared, Simulator};
use tree::{Reserve, Tree};

use super::{Choice, Job, Options, OutOfMemory, Report, Search, Searched};
use crate::game::Game;
use crate::seed::Quick;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    /// The size of the tree, in MiB.
    pub(crate) hash: usize,
    /// `None` for the evaluator's own default.
    pub(crate) exploration: Option<f32>,
    pub(crate) seed: u64,
}

impl Settings {
    pub(crate) fn of(options: &Options) -> Self {
        Self { hash: options.hash, exploration: options.exploration, seed: options.seed }
    }
}

pub(crate) struct Mcts<G: Game, E: LeafEvaluator<G>> {
    evaluator: E,
    exploration: f32,
    seeds: Quick,
    tree: Tree<G::Move, E::Value>,
    /// The root of the last search.
    root: Option<Root<G, E::Value>>,
    simulators: Vec<Simulator<G, E>>,
}

impl<G: Game, E: LeafEvaluator<G>> Mcts<G, E> {
    pub(crate) fn new(evaluator: E, settings: Settings) -> Result<Self, OutOfMemory> {
        Ok(Self {
            exploration: settings.exploration.unwrap_or(evaluator.exploration()),
            evaluator,
            seeds: Quick::new(settings.seed),
            tree: Tree::new(settings.hash)?,
            root: None,
            simulators: Vec::new(),
        })
    }

    fn prepare_simulators(&mut self, job: &Job<'_, G>) {
        let threads = job.threads.clamp(1, self.tree.most_threads());
        self.simulators.resize_with(threads, || Simulator::new(self.evaluator.clone()));
        for simulator in &mut self.simulators {
            simulator.expander.reseed(self.seeds.next());
            simulator.expander.path.begin(job.history);
        }
    }
}

impl<G: Game, E: LeafEvaluator<G>> Search<G> for Mcts<G, E> {
    fn reset(&mut self, seed: u64) {
        self.seeds = Quick::new(seed);
        self.root = None;
        self.tree.clear();
        self.simulators.iter_mut().for_each(|simulator| simulator.reserve = Reserve::default());
    }

    fn search(&mut self, job: &Job<'_, G>, report: Report<'_, G::Move>) -> Searched<G::Move> {
        super::threads::check_memory(job.threads)?;
        self.prepare_simulators(job);
        let root = Root::new(job, self.root.as_ref(), &self.tree, &mut self.simulators[0].expander);
        let root = self.root.insert(root);
        let budget = Budget::new(job.clock);
        let mut monitor = Monitor::new(job, report, root.children.len());
        if !root.is_solved(job.multipv) {
            let (exploration, parallel) = (self.exploration, self.simulators.len() > 1);
            let shared = Shared { tree: &mut self.tree, root, exploration, parallel };
            if parallel && job.clock.counts_work() {
                lockstep::search(&mut self.simulators, shared, job, &budget, &mut monitor);
            } else {
                threads::search(&mut self.simulators, shared, job, &budget, &mut monitor)?;
            }
        }
        // Judging the root's moves is the one simulation of a search that needs no other.
        let choice = monitor.report::<E>(&self.tree, root, budget.spent().max(1));
        let visits =
            root.children.iter().map(|node| (node.mv, node.visits().max((node.mv == choice.best).into())));
        Ok(Choice { visits: visits.collect(), ..choice })
    }
}
