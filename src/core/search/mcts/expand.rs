//! Judging the moves of a position, to give its node children.

use super::node::{Leaf, Node};
use super::path::Path;
use super::policy::handicap;
use super::{LeafEvaluator, Proof, Value};
use crate::cpu::Cpu;
use crate::game::{Game, Seat, Turn};
use crate::seed::{Quick, shuffle};

/// More than any position has, so that the lists never grow.
const MOST_MOVES: usize = 1024;

pub(super) struct Expander<G: Game, E: LeafEvaluator<G>> {
    evaluator: E,
    rng: Quick,
    pub(super) path: Path,
    /// Each with its policy gap.
    moves: Vec<(G::Move, u16)>,
    /// The result of the last `expand`, best first.
    pub(super) leaves: Vec<Leaf<G::Move, E::Value>>,
}

impl<G: Game, E: LeafEvaluator<G>> Expander<G, E> {
    pub(super) fn new(evaluator: E, deepest: usize) -> Self {
        let (moves, leaves) = (Vec::with_capacity(MOST_MOVES), Vec::with_capacity(MOST_MOVES));
        Self { evaluator, rng: Quick::new(0), path: Path::new(deepest), moves, leaves }
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.rng = Quick::new(seed);
    }

    #[inline(always)]
    pub(super) fn sample(&mut self, cpu: impl Cpu, position: &G) -> E::Value {
        self.evaluator.value(cpu, position, &mut self.rng)
    }

    /// Evaluates the moves of `position`, the last of the path, that are not among `known`, and keeps
    /// the best `width` of a decision. Says whether it left any out.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        known: &[Node<G::Move, E::Value>],
        width: usize,
    ) -> bool {
        self.moves.clear();
        self.leaves.clear();
        position.for_each_move(
            #[inline(always)]
            |mv| self.moves.push((mv, 0)),
        );
        if !known.is_empty() {
            self.moves.retain(|&(mv, _)| known.iter().all(|node| node.mv != mv));
        }
        if E::SAMPLES {
            shuffle(&mut self.rng, &mut self.moves);
        }
        let count = self.moves.len();
        self.evaluator.rate(position, &mut self.moves, count > width);
        let chooser = match position.turn() {
            Turn::Decide(seat) if !E::SAMPLES => Some(seat),
            _ => None,
        };
        for at in 0..self.moves.len() {
            let floor = chooser.zip(self.leaves.get(width - 1).map(|last| last.value));
            match (self.evaluator_move(cpu, position, self.moves[at], floor), chooser) {
                (Some(leaf), Some(seat)) => self.insert(leaf, seat, width),
                (Some(leaf), None) => self.leaves.push(leaf),
                (None, _) => {}
            }
        }
        self.leaves.len() < count
    }

    #[inline(always)]
    fn evaluator_move(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        (mv, policy_gap): (G::Move, u16),
        floor: Option<(Seat, E::Value)>,
    ) -> Option<Leaf<G::Move, E::Value>> {
        let next = position.play(mv);
        let proof = match Proof::of_ending(&next) {
            None if self.path.draws(&next) => Some(Proof::DRAW),
            None => self.evaluator.proof(cpu, &next),
            ending => ending,
        };
        let value = match (proof, floor) {
            (Some(proof), _) => E::Value::exact(proof.outcome),
            _ if E::SAMPLES => E::Value::ZERO,
            (None, Some((seat, floor))) => {
                self.evaluator.value_above(cpu, &next, &mut self.rng, seat, floor)?
            }
            (None, None) => self.evaluator.value(cpu, &next, &mut self.rng),
        };
        let is_throw = G::HAS_CHANCE && matches!(position.turn(), Turn::Chance(_));
        Some(Leaf {
            mv,
            value,
            proof,
            weight: if is_throw { position.weight(mv) as u16 } else { policy_gap },
        })
    }

    #[inline(always)]
    fn insert(&mut self, leaf: Leaf<G::Move, E::Value>, seat: Seat, width: usize) {
        let promise = |leaf: &Leaf<G::Move, E::Value>| leaf.value.share(seat) - handicap(leaf.weight);
        let mut at = self.leaves.len();
        self.leaves.push(leaf);
        while at > 0 && promise(&self.leaves[at - 1]) < promise(&leaf) {
            self.leaves[at] = self.leaves[at - 1];
            at -= 1;
        }
        self.leaves[at] = leaf;
        self.leaves.truncate(width);
    }
}
