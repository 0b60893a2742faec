//! One thread's simulations: down the tree, a new leaf, and the values back up.

use arrayvec::ArrayVec;

use super::expand::Expander;
use super::node::Node;
use super::root::Root;
use super::tree::{Link, Reserve, Tree};
use super::{Judge, Value, policy};
use crate::cpu::Cpu;
use crate::game::{Game, Seat, Turn};

/// No simulation goes deeper.
pub(super) const DEEPEST: usize = 128;
/// How many moves get nodes at first. Most leaves never need more, and the tree holds several
/// times as many of them.
const NARROW: usize = 6;
/// A mean of samples weighs each new one at least this much, or a float would round it away.
const LEAST_WEIGHT: f32 = 1.0 / (1 << 20) as f32;

/// What the threads of one search share.
pub(super) struct Shared<'a, G: Game, V: Value> {
    pub(super) tree: &'a Tree<G::Move, V>,
    pub(super) root: &'a Root<G, V>,
    pub(super) exploration: f32,
    pub(super) parallel: bool,
}

/// A node that a simulation passed through.
struct Step<'a, M, V: Value> {
    node: &'a Node<M, V>,
    /// `None` where a throw is due.
    mover: Option<Seat>,
}

type Path<'a, M, V> = ArrayVec<Step<'a, M, V>, DEEPEST>;

// Aligned so that two threads' workers share no cache line.
#[repr(align(128))]
pub(super) struct Worker<G: Game, J: Judge<G>> {
    pub(super) expander: Expander<G, J>,
    pub(super) reserve: Reserve,
}

impl<G: Game, J: Judge<G>> Worker<G, J> {
    pub(super) fn new(judge: J) -> Self {
        Self { expander: Expander::new(judge, DEEPEST), reserve: Reserve::default() }
    }

    /// Runs one simulation, and says whether it proved a move of the root.
    #[inline(always)]
    pub(super) fn simulate(&mut self, cpu: impl Cpu, shared: &Shared<'_, G, J::Value>, visits: u32) -> bool {
        let mut path = Path::new();
        let position = self.descend(cpu, shared, visits, &mut path);
        self.expander.trail.rewind();
        let leaf = path[path.len() - 1].node;
        let sample = match leaf.proof() {
            None if J::SAMPLES => self.expander.sample(cpu, &position),
            _ => leaf.value(),
        };
        let mut may_prove = true;
        for step in path.iter().rev() {
            may_prove = Self::update(shared.tree, step, sample, may_prove);
            step.node.leave(shared.parallel);
        }
        may_prove
    }

    /// Walks to a leaf, gives it children where the judge calls for that, and returns its position.
    #[inline(always)]
    fn descend<'a>(
        &mut self,
        cpu: impl Cpu,
        shared: &Shared<'a, G, J::Value>,
        visits: u32,
        path: &mut Path<'a, G::Move, J::Value>,
    ) -> G {
        let Shared { root, exploration, parallel, .. } = *shared;
        let mut position = root.position;
        let mut node =
            &root.children[policy::select(&root.children, root.mover, visits, exploration, J::SAMPLES)];
        loop {
            node.enter(parallel);
            position = position.play(node.mv);
            let mover = match position.turn() {
                Turn::Chance(_) if G::HAS_CHANCE => None,
                Turn::Decide(seat) | Turn::Chance(seat) => Some(seat),
                Turn::Over(_) => Some(Seat::P1),
            };
            path.push(Step { node, mover });
            if node.proof().is_some() || path.is_full() || (J::SAMPLES && node.visits() == 1) {
                return position;
            }
            self.expander.trail.push(position.key());
            match self.follow(cpu, shared, node, &position, mover) {
                Some(child) => node = child,
                None => return position,
            }
        }
    }

    /// The child to visit next; `None` when `node` has just been expanded or the tree is full.
    #[inline(always)]
    fn follow<'a>(
        &mut self,
        cpu: impl Cpu,
        shared: &Shared<'a, G, J::Value>,
        node: &Node<G::Move, J::Value>,
        position: &G,
        mover: Option<Seat>,
    ) -> Option<&'a Node<G::Move, J::Value>> {
        let tree = shared.tree;
        let mut link = node.link();
        loop {
            let children = tree.children(link);
            if tree.is_present(link) {
                let pick = match mover {
                    Some(seat) => {
                        policy::select(children, seat, node.visits(), shared.exploration, J::SAMPLES)
                    }
                    None => policy::select_throw(children),
                };
                // The last child of a narrow node stands for all the moves that were left out.
                if !link.is_narrow() || pick + 1 < children.len() {
                    return Some(&children[pick]);
                }
            } else if !children.is_empty() {
                link = node.relink(link, tree.store(&mut self.reserve, children, &[], link.is_narrow())?);
                continue;
            }
            link = node.relink(link, self.grow(cpu, tree, position, children)?);
            if children.is_empty() && !J::SAMPLES {
                return None;
            }
            if let Some(proof) = policy::proof(tree.children(link), mover, link.is_narrow()) {
                node.prove(proof);
                return None;
            }
        }
    }

    /// Stores a position's first few children or, given those as `known`, all of them.
    #[inline(always)]
    fn grow(
        &mut self,
        cpu: impl Cpu,
        tree: &Tree<G::Move, J::Value>,
        position: &G,
        known: &[Node<G::Move, J::Value>],
    ) -> Option<Link> {
        let width = if known.is_empty() { NARROW } else { usize::MAX };
        let narrow = self.expander.expand(cpu, position, known, width);
        tree.store(&mut self.reserve, known, &self.expander.leaves, narrow)
    }

    /// Brings a node up to date with the simulation below it, and says whether it is proven.
    #[inline(always)]
    fn update(
        tree: &Tree<G::Move, J::Value>,
        &Step { node, mover }: &Step<'_, G::Move, J::Value>,
        sample: J::Value,
        may_prove: bool,
    ) -> bool {
        if node.proof().is_some() {
            return true;
        }
        let link = node.link();
        let children = tree.children(link);
        if J::SAMPLES {
            node.set_value(node.value().towards(sample, (1.0 / node.visits() as f32).max(LEAST_WEIGHT)));
        } else if !children.is_empty() {
            node.set_value(match mover {
                Some(seat) => policy::decision_value(children, seat, J::MINIMAX),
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
