//! One step down the tree, making a node's children, or fetching or widening them, as needed.

use super::node::Link;
use super::node::Node;
use super::simulator::{Shared, Simulator};
use super::tree::Tree;
use super::{LeafEvaluator, policy};
use crate::cpu::Cpu;
use crate::game::{Game, Seat};

/// How many moves get nodes at first. Most leaves never need more, and the tree holds several
/// times as many of them.
const NARROW: usize = 4;

impl<G: Game, E: LeafEvaluator<G>> Simulator<G, E> {
    /// The child to visit next; `None` when `node` has just been expanded or proven, or the tree is full.
    #[inline(always)]
    pub(super) fn follow<'a>(
        &mut self,
        cpu: impl Cpu,
        shared: &'a Shared<'_, G, E::Value>,
        node: &Node<G::Move, E::Value>,
        position: &G,
        mover: Option<Seat>,
        is_trunk: bool,
    ) -> Option<&'a Node<G::Move, E::Value>> {
        let tree = &*shared.tree;
        let mut link = node.link();
        loop {
            let children = tree.children(link);
            if tree.is_present(link) {
                let pick = match mover {
                    Some(seat) => {
                        policy::select(children, seat, node.visits(), shared.exploration, E::SAMPLES)
                    }
                    None => policy::select_throw(children),
                };
                // The last child of a narrow node stands for all the moves that were left out.
                // Widening moves the children, so it waits while another thread is among them.
                if !link.is_narrow() || pick + 1 < children.len() || is_trunk && node.busy() > 1 {
                    return Some(&children[pick]);
                }
            } else if !children.is_empty() {
                link = node.relink(link, tree.store(&mut self.reserve, children, &[], link.is_narrow())?);
                continue;
            }
            link = node.relink(link, self.grow(cpu, tree, position, children)?);
            if children.is_empty() && !E::SAMPLES {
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
        tree: &Tree<G::Move, E::Value>,
        position: &G,
        known: &[Node<G::Move, E::Value>],
    ) -> Option<Link> {
        let width = if known.is_empty() { NARROW } else { usize::MAX };
        let narrow = self.expander.expand(cpu, position, known, width);
        tree.store(&mut self.reserve, known, &self.expander.leaves, narrow)
    }
}
