//! The arrays of `Engine.evaluate`.

use pyo3::prelude::*;

use super::coding::{self, Action, Coded};
use super::values::refusal;
use crate::engine::{self, Options, Playable};
use crate::game::{History, Outcome, Seat};

/// For each game, the expected reward of the seat to act, and a row with the chance of each action.
pub(super) fn evaluate<G: Coded + Playable>(
    options: &Options,
    games: &[(&History<G>, Seat, Option<Action>)],
) -> PyResult<(Vec<f32>, Vec<f32>)> {
    let mut evaluate = G::evaluator(options).map_err(refusal)?;
    let (mut values, mut policies) = (Vec::new(), vec![0.0; games.len() * G::ACTIONS]);
    for (&(history, seat, begun), row) in games.iter().zip(policies.chunks_mut(G::ACTIONS)) {
        let (position, seats) = (history.position(), history.position().seats());
        values.push(match history.ending().map(|ending| ending.outcome) {
            Some(Outcome::Draw) => 0.0,
            Some(Outcome::Win(winner)) => coding::reward(f32::from(winner == seat), seats),
            None => {
                let found = evaluate(position, &|mv| coding::next_action::<G>(mv, begun).is_some());
                for (mv, share) in found.policy {
                    coding::next_action::<G>(mv, begun)
                        .into_iter()
                        .for_each(|at| row[usize::from(at)] += share);
                }
                coding::reward(engine::chances(position, seat, found.score)[seat.index()], seats)
            }
        });
    }
    Ok((values, policies))
}
