//! Turns scores into chances in integers, because `exp` differs between platforms.

use super::Chances;
use crate::game::MAX_SEATS;
use crate::yut::Position;

/// A score is in units of 2^-16 of a doubling of the odds.
pub(super) const SCORE_BITS: u32 = 16;

/// No live seat falls further behind than this, so that only a finished game is certain.
const MOST_DOUBLINGS: u32 = 20;

/// `scores` begin with the mover's and follow the order of play.
#[inline(always)]
pub(super) fn softmax(position: &Position, scores: [i32; MAX_SEATS]) -> Chances {
    let scores = &scores[..position.variant().players.into()];
    let best = scores.iter().copied().max().unwrap_or_default();
    let (mut weights, mut total) = ([0; MAX_SEATS], 0);
    for (turns, &score) in scores.iter().enumerate() {
        let weight = halved(best.abs_diff(score).min(MOST_DOUBLINGS << SCORE_BITS));
        weights[position.seat_after(turns).index()] = weight;
        total += weight;
    }
    weights.map(|weight| weight as f32 / total as f32)
}

/// 2^28 halved `times` times, where `times` has `SCORE_BITS` of fraction.
#[inline(always)]
fn halved(times: u32) -> i32 {
    // A cubic for 2^-x on [0, 1] that is exact at both ends, so that the pieces join.
    const CUBIC: [i64; 4] = [-10_607_000, 61_980_272, -185_591_000, 1 << 28];
    let fraction = i64::from(times % (1 << SCORE_BITS));
    let value = CUBIC.into_iter().fold(0, |value, term| ((value * fraction) >> SCORE_BITS) + term);
    (value >> (times >> SCORE_BITS)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_integer_exponential_is_close_and_never_rises() {
        let mut previous = i32::MAX;
        for times in (0..10 << SCORE_BITS).step_by(7) {
            let exact = libm::exp2(28.0 - f64::from(times) / f64::from(1 << SCORE_BITS));
            assert!((f64::from(halved(times)) / exact - 1.0).abs() < 2e-4, "{times}");
            assert!(halved(times) <= previous);
            previous = halved(times);
        }
    }
}
