//! Which child a simulation follows, and what a node is worth given its children.
//!
//! Children are stored best first and tried in that order, so a scan ends at the first open child
//! that has no visit.

use super::node::Node;
use super::{Proof, Value};
use crate::game::{Outcome, Seat};
use crate::search::RATING_ONE;

/// What each thread below a node takes off its value, to send the others elsewhere.
const VIRTUAL_LOSS: f32 = 0.03;
/// For each unit of log-odds by which the policy rates a move below the best.
const HANDICAP: f32 = 0.015;

/// The natural logarithm, at most 0.06 too low, from the bits of a float: the same on every machine.
#[inline(always)]
fn ln(number: u32) -> f32 {
    const PER_BIT: f32 = std::f32::consts::LN_2 / (1 << 23) as f32;
    ((number.max(1) as f32).to_bits() - 1f32.to_bits()) as f32 * PER_BIT
}

/// What a move's prior takes off its value, until visits outweigh it.
#[inline(always)]
pub(super) fn handicap(policy_gap: u16) -> f32 {
    f32::from(policy_gap) * (HANDICAP / RATING_ONE as f32)
}

/// The child with the highest upper confidence bound, or the last if all are lost. An evaluation
/// counts as a child's first visit; with `samples`, every child is tried once before any twice.
#[inline(always)]
pub(super) fn select<M: Copy, V: Value>(
    children: &[Node<M, V>],
    mover: Seat,
    visits: u32,
    exploration: f32,
    samples: bool,
) -> usize {
    let reach = exploration * ln(visits.saturating_add(1)).sqrt();
    let (mut best, mut highest) = (children.len() - 1, f32::MIN);
    for (index, child) in children.iter().enumerate() {
        let proof = child.proof();
        if proof.is_some_and(|proof| proof.outcome != Outcome::Draw) {
            continue;
        }
        let (tries, busy) = (child.visits(), f32::from(child.busy()));
        if samples && tries == 0 {
            return index;
        }
        let share = child.value().share(mover);
        let bound = if samples {
            share - share * busy / (tries as f32 + busy) + reach / (tries as f32).sqrt()
        } else {
            share - VIRTUAL_LOSS * busy + (reach - handicap(child.weight)) / (tries as f32 + 1.0).sqrt()
        };
        if bound > highest {
            (best, highest) = (index, bound);
        }
        if tries == 0 && proof.is_none() {
            break;
        }
    }
    best
}

/// The throw that lags furthest behind its odds: this has the right frequencies without the noise.
#[inline(always)]
pub(super) fn select_throw<M: Copy, V: Value>(children: &[Node<M, V>]) -> usize {
    let (mut best, mut highest) = (0, f32::MIN);
    for (index, child) in children.iter().enumerate() {
        let claim = f32::from(child.weight) / (child.visits() as f32 + 0.5);
        if claim > highest {
            (best, highest) = (index, claim);
        }
    }
    best
}

/// The mean of the children by their visits, moved the fraction `minimax` towards the best of them.
#[inline(always)]
pub(super) fn decision_value<M: Copy, V: Value>(children: &[Node<M, V>], mover: Seat, minimax: f32) -> V {
    let (mut sum, mut total) = (V::ZERO, 0.0);
    let mut best = children[0].value();
    for child in children {
        let (value, proof, visits) = (child.value(), child.proof(), child.visits());
        if value.share(mover) > best.share(mover) {
            best = value;
        }
        if Proof::rank(proof, mover) == 0 {
            (sum, total) = (sum.plus(value, visits as f32), total + visits as f32);
        }
        if visits == 0 && proof.is_none() {
            break;
        }
    }
    V::ZERO.plus(sum.plus(best, 1.0), 1.0 / (total + 1.0)).towards(best, minimax)
}

/// The expectation over the throws.
#[inline(always)]
pub(super) fn chance_value<M: Copy, V: Value>(children: &[Node<M, V>]) -> V {
    let (mut sum, mut total) = (V::ZERO, 0.0);
    for child in children {
        (sum, total) = (sum.plus(child.value(), child.weight.into()), total + f32::from(child.weight));
    }
    V::ZERO.plus(sum, 1.0 / total)
}

/// What the children prove of their parent. `mover` is `None` where a throw is due, and `narrow`
/// says that some moves have no node.
pub(super) fn proof<M: Copy, V: Value>(
    children: &[Node<M, V>],
    mover: Option<Seat>,
    narrow: bool,
) -> Option<Proof> {
    let proofs = || children.iter().map(Node::proof);
    let best = mover.and_then(|seat| proofs().flatten().max_by_key(|&proof| Proof::rank(Some(proof), seat)));
    let wins = |proof: &Proof| Some(proof.outcome) == mover.map(Outcome::Win);
    if let Some(win) = best.filter(wins) {
        return Some(win.earlier());
    }
    if narrow || proofs().any(|proof| proof.is_none()) {
        return None;
    }
    if best == Some(Proof::DRAW) {
        return best;
    }
    // Nothing is proven while the throw, or a beaten seat's whim, picks the winner.
    let slowest = proofs().flatten().max_by_key(|proof| proof.plies)?;
    proofs().flatten().all(|proof| proof.outcome == slowest.outcome).then(|| slowest.earlier())
}
