//! From a score to the chances of a win, a draw and a loss.
//!
//! The numbers are a logistic fit to the self-play in `tests/engine/self_play.rs`, held to chances that rise with
//! the score. `docs/yote-net.md` says on which games.

use crate::yote::{PIECES, Position};

/// A score in hundreds, and the log-odds of a win against a draw there. Straight lines join the
/// points, and go on beyond the first and the last.
const CURVE: [(f32, f32); 14] = [
    (-2.0, -12.95),
    (-1.0, -8.26),
    (0.0, -6.2),
    (0.25, -3.75),
    (0.5, -2.92),
    (0.75, -1.91),
    (1.0, -1.47),
    (1.25, -0.29),
    (1.5, 0.76),
    (1.75, 1.57),
    (2.0, 2.46),
    (2.5, 4.1),
    (3.0, 6.49),
    (4.0, 9.95),
];

/// A loss is this much likelier than a win at the opposite score.
const HIDDEN_DANGER: f32 = 1.06;

/// The mover's chances, given the engine's `centipieces` for `position`.
pub(crate) fn wdl(position: &Position, centipieces: i32) -> [f32; 3] {
    let score = (centipieces as f32 / 100.0).clamp(-12.0, 12.0);
    let lead = (position.our_pieces() as f32 - position.their_pieces() as f32).clamp(-3.0, 3.0);
    let (win, loss) = (odds(position, score, lead), HIDDEN_DANGER * odds(position, -score, -lead));
    // In single precision, the rounding of the sum would let a near-certain chance fall as the score rises.
    let odds = [win, 1.0, loss].map(f64::from);
    odds.map(|one| (one / odds.iter().sum::<f64>()) as f32)
}

/// The odds of a win against a draw, for the side with this `score` and `lead` in pieces.
fn odds(position: &Position, score: f32, lead: f32) -> f32 {
    let next = CURVE.partition_point(|point| point.0 < score).clamp(1, CURVE.len() - 1);
    let ((from, low), (to, high)) = (CURVE[next - 1], CURVE[next]);
    let by_score = low + (high - low) * (score - from) / (to - from);

    let all = f32::from(2 * PIECES);
    let alive = (position.our_pieces() + position.their_pieces()) as f32 / all;
    let in_hand = f32::from(position.our_hand() + position.their_hand()) / all;
    let plies_left = position.rules().quiet_limit.saturating_sub(position.quiet());
    let staleness = 1.0 - f32::from(plies_left.min(100)) / 100.0;
    // With many pieces alive, an even game is likelier to be decided and a lead less sure to last.
    let liveliness = 1.26 * alive + 1.56 * in_hand - 0.54 * staleness;
    let sureness = -5.28 * alive + 1.13 * in_hand + 4.42 * staleness;
    // Part of a score is a bonus for the lead, which wins no game by itself.
    libm::expf(by_score + liveliness + sureness * libm::tanhf(score / 3.0) - 0.22 * lead)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    #[test]
    fn a_higher_score_never_has_worse_chances() {
        let crowded = "wwwwww/wwwwww/6/bbbbbb/bbbbbb w 0 0 0";
        for text in ["6/6/6/6/6 w 12 12 0", crowded, "ww4/6/6/6/5b b 0 0 99"] {
            let position = Position::parse(text, &"yote".parse().unwrap()).unwrap();
            let chances: Vec<_> = (-200..=200).map(|step| wdl(&position, 3 * step)).collect();
            assert!(chances.is_sorted_by(|low, high| low[0] <= high[0] && low[2] >= high[2]), "{text}");
            assert!(wdl(&position, 20_000)[0] > 0.9995 && wdl(&position, 0)[1] > 0.8, "{text}");
        }
    }
}
