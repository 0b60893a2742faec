//! Judging the moves of a position, to give its node children.

use super::node::{Leaf, Node};
use super::policy::handicap;
use super::trail::Trail;
use super::{Judge, Proof, Value};
use crate::cpu::Cpu;
use crate::game::{Game, Seat, Turn};
use crate::seed::{Quick, shuffle};

/// More than any position has, so that the lists never grow.
const MOST_MOVES: usize = 1024;

pub(super) struct Expander<G: Game, J: Judge<G>> {
    judge: J,
    rng: Quick,
    pub(super) trail: Trail,
    /// Each with the judge's doubt of it.
    moves: Vec<(G::Move, u16)>,
    /// The result of the last `expand`, best first.
    pub(super) leaves: Vec<Leaf<G::Move, J::Value>>,
}

impl<G: Game, J: Judge<G>> Expander<G, J> {
    pub(super) fn new(judge: J, deepest: usize) -> Self {
        let (moves, leaves) = (Vec::with_capacity(MOST_MOVES), Vec::with_capacity(MOST_MOVES));
        Self { judge, rng: Quick::new(0), trail: Trail::new(deepest), moves, leaves }
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.rng = Quick::new(seed);
    }

    #[inline(always)]
    pub(super) fn sample(&mut self, cpu: impl Cpu, position: &G) -> J::Value {
        self.judge.value(cpu, position, &mut self.rng)
    }

    /// Judges the moves of `position`, the last of the trail, that are not among `known`, and keeps
    /// the best `width` of a decision. Says whether it left any out.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        known: &[Node<G::Move, J::Value>],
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
        if J::SAMPLES {
            shuffle(&mut self.rng, &mut self.moves);
        }
        let count = self.moves.len();
        self.judge.rate(position, &mut self.moves, count > width);
        let chooser = match position.turn() {
            Turn::Decide(seat) if !J::SAMPLES => Some(seat),
            _ => None,
        };
        for at in 0..self.moves.len() {
            let floor = chooser.zip(self.leaves.get(width - 1).map(|last| last.value));
            match (self.judge_move(cpu, position, self.moves[at], floor), chooser) {
                (Some(leaf), Some(seat)) => self.insert(leaf, seat, width),
                (Some(leaf), None) => self.leaves.push(leaf),
                (None, _) => {}
            }
        }
        self.leaves.len() < count
    }

    #[inline(always)]
    fn judge_move(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        (mv, doubt): (G::Move, u16),
        floor: Option<(Seat, J::Value)>,
    ) -> Option<Leaf<G::Move, J::Value>> {
        let next = position.play(mv);
        let proof = match Proof::of_ending(&next) {
            None if self.trail.draws(&next) => Some(Proof::DRAW),
            None => self.judge.proof(cpu, &next),
            ending => ending,
        };
        let value = match (proof, floor) {
            (Some(proof), _) => J::Value::exact(proof.outcome),
            _ if J::SAMPLES => J::Value::ZERO,
            (None, Some((seat, floor))) => self.judge.value_above(cpu, &next, &mut self.rng, seat, floor)?,
            (None, None) => self.judge.value(cpu, &next, &mut self.rng),
        };
        let is_throw = G::HAS_CHANCE && matches!(position.turn(), Turn::Chance(_));
        Some(Leaf { mv, value, proof, weight: if is_throw { position.weight(mv) as u16 } else { doubt } })
    }

    #[inline(always)]
    fn insert(&mut self, leaf: Leaf<G::Move, J::Value>, seat: Seat, width: usize) {
        let promise = |leaf: &Leaf<G::Move, J::Value>| leaf.value.share(seat) - handicap(leaf.weight);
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
