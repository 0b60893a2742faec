//! The position to move in, its candidate moves, and what carries over from the last search.

use super::expand::Expander;
use super::node::Node;
use super::tree::Tree;
use super::{LeafEvaluator, Proof, Value, path};
use crate::cpu::with_cpu;
use crate::game::{Game, History, Seat, Turn};
use crate::search::Job;

/// Visits are halved from here on, so that an endless search never runs out of numbers.
const MOST_VISITS: u32 = 1 << 30;

pub(super) struct Root<G: Game, V: Value> {
    pub(super) position: G,
    pub(super) mover: Seat,
    /// They lie outside the tree's halves, so they are never forgotten.
    pub(super) children: Vec<Node<G::Move, V>>,
    plays_on: bool,
    start: G,
    moves: Vec<G::Move>,
}

impl<G: Game, V: Value> Root<G, V> {
    /// The root for `job`, with whatever the search at `previous` learnt about it.
    pub(super) fn new<E: LeafEvaluator<G, Value = V>>(
        job: &Job<'_, G>,
        previous: Option<&Self>,
        tree: &Tree<G::Move, V>,
        expander: &mut Expander<G, E>,
    ) -> Self {
        let position = *job.history.position();
        let (Turn::Decide(mover) | Turn::Chance(mover)) = position.turn() else {
            unreachable!("a job has a legal move")
        };
        let wanted = |mv| job.root_moves.is_empty() || job.root_moves.contains(&mv);
        let plays_on = path::plays_on(job.history);
        let previous = previous.filter(|previous| previous.plays_on == plays_on);
        let known = previous.map_or(&[][..], |previous| previous.children_after(job.history, tree));
        // A draw may rest on a loop that is no longer below the root, so it is judged afresh.
        let kept = known.iter().filter(|node| wanted(node.mv) && node.proof() != Some(Proof::DRAW));
        let mut children: Vec<_> = kept.map(|node| tree.copy(node)).collect();
        with_cpu!(cpu => expander.expand(cpu, &position, &children, usize::MAX));
        children.extend(expander.leaves.iter().filter(|leaf| wanted(leaf.mv)).map(Node::new));
        let promise = |node: &Node<G::Move, V>| (node.visits() > 0, node.value().share(mover));
        children.sort_by(|a, b| promise(b).0.cmp(&promise(a).0).then(promise(b).1.total_cmp(&promise(a).1)));
        Self {
            position,
            mover,
            children,
            plays_on,
            start: *job.history.start(),
            moves: job.history.moves().to_vec(),
        }
    }

    /// The children of the position that `history` has reached, if it goes on from this root.
    fn children_after<'a>(
        &'a self,
        history: &History<G>,
        tree: &'a Tree<G::Move, V>,
    ) -> &'a [Node<G::Move, V>] {
        let since = history.moves().strip_prefix(&self.moves[..]).filter(|_| *history.start() == self.start);
        let step = |children: &'a [Node<G::Move, V>], mv: &G::Move| {
            children.iter().find(|node| node.mv == *mv).map(|node| tree.children(node.link()))
        };
        since.and_then(|moves| moves.iter().try_fold(&self.children[..], step)).unwrap_or_default()
    }

    pub(super) fn visits(&self) -> u32 {
        self.children.iter().fold(0, |sum, node| sum.saturating_add(node.visits()))
    }

    /// Keeps the counts in range, in the same proportions.
    pub(super) fn age(&self) {
        if self.visits() >= MOST_VISITS {
            self.children.iter().for_each(|node| node.set_visits(node.visits().div_ceil(2)));
        }
    }

    /// Whether more search could not change the best `lines` moves.
    pub(super) fn is_solved(&self, lines: usize) -> bool {
        let wins = self.children.iter().filter(|node| Proof::rank(node.proof(), self.mover) > 0).count();
        wins >= lines || self.children.iter().all(|node| node.proof().is_some())
    }
}
