//! One thread's simulations: down the tree, a new leaf, and the values back up.
//!
//! Every simulation writes to the nodes near the root, and passing those between cores would cost
//! as much as the search. So a thread that shares the tree walks this trunk once, to a small
//! subtree, and runs a burst of simulations there before it reports back.

use arrayvec::ArrayVec;

use super::expand::Expander;
use super::node::Node;
use super::root::Root;
use super::tree::{Reserve, Tree};
use super::{LeafEvaluator, Value, policy};
use crate::cpu::Cpu;
use crate::game::{Game, Seat, Turn};

/// No simulation goes deeper.
pub(super) const DEEPEST: usize = 128;
/// A mean of samples weighs each new one at least this much, or a float would round it away.
const LEAST_WEIGHT: f32 = 1.0 / (1 << 20) as f32;
/// A subtree is small enough for a burst when it has at most one in this many of the root's visits,
const BURST_RARITY: u32 = 16;
/// and at most this many.
const BURST_VISITS: u32 = 128;

/// What the threads of one search share.
pub(super) struct Shared<'a, G: Game, V: Value> {
    pub(super) tree: &'a mut Tree<G::Move, V>,
    pub(super) root: &'a mut Root<G, V>,
    pub(super) exploration: f32,
    pub(super) parallel: bool,
}

/// A node that a simulation passed through.
struct Step<'a, M, V: Value> {
    node: &'a Node<M, V>,
    /// `None` where a throw is due.
    mover: Option<Seat>,
    key: u64,
}

/// The way from the root to the present node, and that node's position.
pub(super) struct Path<'a, G: Game, V: Value> {
    steps: ArrayVec<Step<'a, G::Move, V>, DEEPEST>,
    position: G,
}

impl<'a, G: Game, V: Value> Path<'a, G, V> {
    #[inline(always)]
    fn last(&self) -> &Step<'a, G::Move, V> {
        &self.steps[self.steps.len() - 1]
    }

    #[inline(always)]
    pub(super) fn end(&self) -> &'a Node<G::Move, V> {
        self.last().node
    }

    /// The simulations that the subtree at its end can take without a new look at the trunk.
    #[inline(always)]
    pub(super) fn burst_size(&self) -> u32 {
        1 + self.end().visits() / 2
    }
}

/// What a burst of simulations found.
#[derive(Clone, Copy)]
pub(super) struct Burst<V> {
    pub(super) done: u32,
    sum: V,
    proved: bool,
}

/// The most visits of a subtree that is given a burst, below a root that has had `visits`.
#[inline(always)]
pub(super) fn small(visits: u32) -> u32 {
    (visits / BURST_RARITY).clamp(1, BURST_VISITS)
}

/// Whether a node that has been entered is above the small subtrees. Visits under way do not count,
/// so all who come in one round agree.
#[inline(always)]
pub(super) fn is_trunk<M: Copy, V: Value>(node: &Node<M, V>, small: u32) -> bool {
    node.visits().saturating_sub(node.busy().into()) >= small
}

// Aligned so that two threads' simulators share no cache line.
#[repr(align(128))]
pub(super) struct Simulator<G: Game, E: LeafEvaluator<G>> {
    pub(super) expander: Expander<G, E>,
    pub(super) reserve: Reserve,
}

impl<G: Game, E: LeafEvaluator<G>> Simulator<G, E> {
    pub(super) fn new(evaluator: E) -> Self {
        Self { expander: Expander::new(evaluator, DEEPEST), reserve: Reserve::default() }
    }

    /// Runs from 1 to `most` simulations below a root that has had `visits`. Says how many, and
    /// whether they proved one of its moves.
    #[inline(always)]
    pub(super) fn burst(
        &mut self,
        cpu: impl Cpu,
        shared: &Shared<'_, G, E::Value>,
        visits: u32,
        most: u32,
    ) -> (u32, bool) {
        let mut path = self.trunk(cpu, shared, visits, small(visits));
        let wanted = if shared.parallel { most.min(path.burst_size()) } else { 1 };
        let burst = self.work(cpu, shared, &mut path, wanted);
        (burst.done, Self::back_up(shared, &path, burst))
    }

    /// Walks to one of the root's moves, and in a shared tree on to a `small` subtree.
    #[inline(always)]
    pub(super) fn trunk<'a>(
        &mut self,
        cpu: impl Cpu,
        shared: &'a Shared<'_, G, E::Value>,
        visits: u32,
        small: u32,
    ) -> Path<'a, G, E::Value> {
        let Shared { ref root, exploration, parallel, .. } = *shared;
        let mut path = Path { steps: ArrayVec::new(), position: root.position };
        let first = policy::select(&root.children, root.mover, visits, exploration, E::SAMPLES);
        self.expander.path.rewind(0);
        self.enter(&mut path, &root.children[first], parallel);
        if parallel {
            self.descend(cpu, shared, &mut path, Some(small));
        }
        path
    }

    /// Takes up a path that another simulator walked.
    #[inline(always)]
    pub(super) fn retrace(&mut self, path: &Path<'_, G, E::Value>) {
        self.expander.path.rewind(0);
        path.steps.iter().for_each(|step| self.expander.path.push(step.key));
    }

    /// Runs `wanted` simulations at the end of `path`, or fewer if they prove it. It touches no node above.
    #[inline(always)]
    pub(super) fn work<'a>(
        &mut self,
        cpu: impl Cpu,
        shared: &'a Shared<'_, G, E::Value>,
        path: &mut Path<'a, G, E::Value>,
        wanted: u32,
    ) -> Burst<E::Value> {
        let mut burst = Burst { done: 0, sum: E::Value::ZERO, proved: false };
        while burst.done < wanted && !burst.proved {
            if burst.done > 0 {
                path.end().add_visits(1);
            }
            burst.sum = burst.sum.plus(self.simulate(cpu, shared, path), 1.0);
            burst.proved = path.end().proof().is_some();
            burst.done += 1;
        }
        burst
    }

    /// One visit that goes no further than the end of `path`.
    pub(super) fn glance(shared: &Shared<'_, G, E::Value>, path: &Path<'_, G, E::Value>) -> Burst<E::Value> {
        let sum = path.end().value();
        Burst { done: 1, sum, proved: Self::update(shared.tree, path.last(), sum, 1, true) }
    }

    /// Brings the nodes above a burst up to date, and says whether that proved one of the root's moves.
    #[inline(always)]
    pub(super) fn back_up(
        shared: &Shared<'_, G, E::Value>,
        path: &Path<'_, G, E::Value>,
        Burst { done, sum, mut proved }: Burst<E::Value>,
    ) -> bool {
        path.end().leave(shared.parallel);
        let mean = E::Value::ZERO.plus(sum, 1.0 / done as f32);
        for step in path.steps.iter().rev().skip(1) {
            step.node.add_visits(done - 1);
            proved = Self::update(shared.tree, step, mean, done, proved);
            step.node.leave(shared.parallel);
        }
        proved
    }

    /// One simulation from the end of `path`, backed up that far. Gives the value that it met.
    #[inline(always)]
    fn simulate<'a>(
        &mut self,
        cpu: impl Cpu,
        shared: &'a Shared<'_, G, E::Value>,
        path: &mut Path<'a, G, E::Value>,
    ) -> E::Value {
        let (trunk, position) = (path.steps.len(), path.position);
        self.descend(cpu, shared, path, None);
        let sample = match path.last().node {
            leaf if E::SAMPLES && leaf.proof().is_none() => self.expander.sample(cpu, &path.position),
            leaf => leaf.value(),
        };
        let mut may_prove = true;
        for step in path.steps[trunk - 1..].iter().rev() {
            may_prove = Self::update(shared.tree, step, sample, 1, may_prove);
        }
        path.steps.truncate(trunk);
        path.position = position;
        self.expander.path.rewind(trunk);
        sample
    }

    /// Extends `path` as far as it can go, or with virtual losses to a `small` subtree.
    // A real call, so that the evaluation is compiled once and not for each caller.
    #[inline(never)]
    fn descend<'a>(
        &mut self,
        cpu: impl Cpu,
        shared: &'a Shared<'_, G, E::Value>,
        path: &mut Path<'a, G, E::Value>,
        small: Option<u32>,
    ) {
        cpu.run(
            #[inline(always)]
            || {
                while let &Step { node, mover, .. } = path.last()
                    && node.proof().is_none()
                    && small.map_or(node.visits() > u32::from(E::SAMPLES), |small| is_trunk(node, small))
                    && !path.steps.is_full()
                    && let Some(child) =
                        self.follow(cpu, shared, node, &path.position, mover, small.is_some())
                {
                    self.enter(path, child, small.is_some());
                }
            },
        );
    }

    #[inline(always)]
    fn enter<'a>(
        &mut self,
        path: &mut Path<'a, G, E::Value>,
        node: &'a Node<G::Move, E::Value>,
        virtual_loss: bool,
    ) {
        node.enter(virtual_loss);
        path.position = path.position.play(node.mv);
        let mover = match path.position.turn() {
            Turn::Decide(seat) => Some(seat),
            Turn::Chance(_) if G::HAS_CHANCE => None,
            // The game is over and the node proven, so nobody asks.
            _ => Some(Seat::P1),
        };
        let key = path.position.key();
        path.steps.push(Step { node, mover, key });
        self.expander.path.push(key);
    }

    /// Brings a node up to date with the simulations below it, and says whether it is proven.
    #[inline(always)]
    fn update(
        tree: &Tree<G::Move, E::Value>,
        &Step { node, mover, .. }: &Step<'_, G::Move, E::Value>,
        mean: E::Value,
        samples: u32,
        may_prove: bool,
    ) -> bool {
        if node.proof().is_some() {
            return true;
        }
        let link = node.link();
        let children = tree.children(link);
        if E::SAMPLES {
            let weight = (1.0 / node.visits().max(samples) as f32).max(LEAST_WEIGHT);
            node.set_value(node.value().towards(mean, weight * samples as f32));
        } else if !children.is_empty() {
            node.set_value(match mover {
                Some(seat) => policy::decision_value(children, seat, E::MINIMAX),
                None => policy::chance_value(children),
            });
        }
        if may_prove
            && children.iter().any(|child| child.proof().is_some())
            && let Some(proof) = policy::proof(children, mover, link.is_narrow())
        {
            node.prove(proof);
            return true;
        }
        false
    }
}
