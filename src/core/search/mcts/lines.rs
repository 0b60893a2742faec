//! Reading the best moves and their lines out of the tree.

use std::cmp::Ordering;

use arrayvec::ArrayVec;

use super::node::Node;
use super::root::Root;
use super::simulator::DEEPEST;
use super::tree::Tree;
use super::{LeafEvaluator, Proof, Value};
use crate::game::{Game, Seat, Turn};
use crate::protocol::Score;

/// How much of its value a move with no visit forfeits when the answer is chosen.
const CAUTION: f32 = 0.1;

/// A move of the root, and the play expected to follow.
pub(super) struct Line<M> {
    pub(super) score: Score,
    pub(super) moves: ArrayVec<M, DEEPEST>,
}

/// Orders the moves of `mover`, the best first: by proof, and then by a lower confidence bound, or
/// by visits where values are means of samples.
pub(super) fn compare<G: Game, E: LeafEvaluator<G>>(
    a: &Node<G::Move, E::Value>,
    b: &Node<G::Move, E::Value>,
    mover: Seat,
) -> Ordering {
    let merit = |node: &Node<G::Move, E::Value>| {
        let (share, visits) = (f64::from(node.value().share(mover)), f64::from(node.visits()));
        match node.proof() {
            _ if E::SAMPLES => visits + share,
            Some(_) => share,
            None => share - f64::from(CAUTION) / (visits + 1.0).sqrt(),
        }
    };
    Proof::rank(b.proof(), mover).cmp(&Proof::rank(a.proof(), mover)).then(merit(b).total_cmp(&merit(a)))
}

/// The line that begins with `first`. It ends where a throw is due.
pub(super) fn line<G: Game, E: LeafEvaluator<G>>(
    tree: &Tree<G::Move, E::Value>,
    root: &Root<G, E::Value>,
    first: &Node<G::Move, E::Value>,
) -> Line<G::Move> {
    let seats = root.position.seats();
    let score = match first.proof() {
        Some(proof) => E::Value::proven_score(proof.earlier(), root.mover, seats),
        None => first.value().score(root.mover, seats),
    };
    let (mut moves, mut position, mut next) = (ArrayVec::new(), root.position, Some(first));
    while let Some(node) = next
        && moves.try_push(node.mv).is_ok()
    {
        position = position.play(node.mv);
        let Turn::Decide(mover) = position.turn() else { break };
        next = tree.children(node.link()).iter().min_by(|a, b| compare::<G, E>(a, b, mover));
    }
    Line { score, moves }
}
