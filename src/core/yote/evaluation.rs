//! Yote's value and policy, as MCTS sees a leaf: the captures on the board are played out first.

use std::collections::BTreeMap;

use super::eval::{MAX_EVAL, RATING_ONE};
use super::mcts::CaptureSearch;
use super::{Move, Position};
use crate::cpu::Portable;
use crate::game::{Game, Outcome};
use crate::protocol::Score;
use crate::search::evaluation::{Evaluate, Evaluation, softmax};
use crate::search::mcts::LeafEvaluator;
use crate::seed::Quick;

/// The net compares quiet moves with each other, and removals with each other. Between the jumps and the
/// quiet moves it is their values that decide: so many centipieces make a unit of log-odds.
const TEMPERATURE: f32 = 25.0;

pub(super) fn with(mut leaves: CaptureSearch) -> Evaluate<Position> {
    Box::new(move |position, is_open| {
        let mut moves =
            Vec::from_iter(position.moves().into_iter().filter(|&mv| is_open(mv)).map(|mv| (mv, 0)));
        leaves.rate(position, &mut moves, false);
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (mv, gap) in moves {
            let jump = mv.is_jump().then(|| (mv.origin(), mv.destination()));
            groups.entry(jump).or_default().push((mv, -f32::from(gap) / RATING_ONE as f32));
        }
        let (mut shares, mut best) = (Vec::new(), -MAX_EVAL);
        for (jump, mut group) in groups {
            let value = match jump {
                None => leaves.stand_pat(position),
                Some(_) => {
                    group.iter().map(|own| after(&mut leaves, position, own.0)).fold(-MAX_EVAL, i32::max)
                }
            };
            softmax(&mut group);
            shares.push((group, value as f32 / TEMPERATURE));
            best = best.max(value);
        }
        softmax(&mut shares);
        let scaled = |(group, share): (Vec<(Move, f32)>, f32)| {
            group.into_iter().map(move |(mv, chance)| (mv, share * chance))
        };
        Evaluation { score: Score::Centipieces(best), policy: shares.into_iter().flat_map(scaled).collect() }
    })
}

/// What `mv` is worth to the side that plays it.
fn after(leaves: &mut CaptureSearch, position: &Position, mv: Move) -> i32 {
    let next = position.play(mv);
    match next.ending().map(|ending| ending.outcome) {
        None => leaves.value(Portable, &next, &mut Quick::new(0)).lead(position.mover()),
        Some(Outcome::Draw) => 0,
        Some(Outcome::Win(seat)) if seat == position.mover() => MAX_EVAL,
        Some(Outcome::Win(_)) => -MAX_EVAL,
    }
}
