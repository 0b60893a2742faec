//! The games behind `yote_engine.Batch`.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use rand::RngCore;

use super::arrays::{Array, Views, array};
use super::coding::{self, Action, Coded, Effect};
use super::game::Game;
use super::played::each_game;
use super::values::refusal;
use crate::cpu::Portable;
use crate::game::{History, Outcome, Turn};
use crate::seed::{self, Quick};

struct Slot {
    game: Game,
    begun: Option<Action>,
    /// Kept, since both an observation and the check of the next action need it.
    mask: Vec<i8>,
    /// The bits of its last throw, from which the next are made.
    throws: u64,
}

fn throw_until_a_decision<G: Coded>(history: &mut History<G>, throws: &mut u64) {
    while G::HAS_CHANCE && matches!(history.position().turn(), Turn::Chance(_)) {
        *throws = Quick::new(*throws).next();
        history.play(history.position().random_move(Portable, *throws));
    }
}

impl Slot {
    fn restart(&mut self) {
        self.begun = None;
        each_game!(&mut self.game.played, history => {
            history.restart(*history.start());
            throw_until_a_decision(history, &mut self.throws);
        });
        self.update_mask();
    }

    fn update_mask(&mut self) {
        self.mask.fill(0);
        each_game!(&self.game.played, history => coding::mask(history, self.begun, &mut self.mask));
    }

    /// Says whether the game ended, and then writes each seat's reward over the zeros in `rewards`.
    fn step(&mut self, action: Action, rewards: &mut [f32]) -> bool {
        let (begun, seats) = (self.begun.take(), rewards.len());
        each_game!(&mut self.game.played, history => match coding::effect(history, begun, action) {
            None => {
                rewards[history.position().mover().index()] = -1.0;
                true
            }
            Some(Effect::Begins) => {
                self.begun = Some(action);
                false
            }
            Some(Effect::Plays(mv)) => {
                history.play(mv);
                throw_until_a_decision(history, &mut self.throws);
                let outcome = history.ending().map(|ending| ending.outcome);
                if let Some(Outcome::Win(winner)) = outcome {
                    rewards.fill(coding::reward(0.0, seats));
                    rewards[winner.index()] = 1.0;
                }
                outcome.is_some()
            }
        })
    }
}

#[pyclass(module = "yote_engine._native")]
pub(super) struct Slots(Vec<Slot>);

#[pymethods]
impl Slots {
    /// From what `state` gives. There is at least one game, and all have the same rules.
    #[new]
    fn new(state: Vec<(PyRef<'_, Game>, Option<i64>, u64)>) -> PyResult<Self> {
        let slot = |(game, begun, throws): (PyRef<'_, Game>, _, _)| {
            let begun = game.played.begun(begun)?;
            Ok(Slot { begun, mask: game.played.legal(begun), game: game.copy(), throws })
        };
        state.into_iter().map(slot).collect::<PyResult<_>>().map(Self)
    }

    fn state(&self) -> Vec<(Game, Option<Action>, u64)> {
        self.0.iter().map(|slot| (slot.game.copy(), slot.begun, slot.throws)).collect()
    }

    fn reseed(&mut self, seed: u64) {
        (0..)
            .zip(&mut self.0)
            .for_each(|(at, slot)| slot.throws = seed::stream(seed, "batch", at).next_u64());
    }

    fn restart(&mut self) {
        self.0.iter_mut().for_each(Slot::restart);
    }

    fn turns<'py>(&self, py: Python<'py>) -> Array<'py, i64> {
        array(py, &[self.0.len()], self.0.iter().map(|slot| slot.game.turn() as i64).collect())
    }

    fn observe<'py>(&self, py: Python<'py>) -> (Array<'py, f32>, Array<'py, i8>) {
        let mut views = Views::with_capacity(&self.0[0].game.played, self.0.len());
        py.detach(|| self.0.iter().for_each(|slot| views.push(&slot.game.played, slot.begun, &slot.mask)));
        views.into_arrays(py)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        illegal_loses: bool,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>)> {
        // A copy, since other threads may write to the array once the GIL is released.
        let (actions, slots) = (actions.as_array().to_vec(), &mut self.0);
        let (size, seats, known) =
            (slots.len(), slots[0].game.players(), slots[0].game.played.action_count() as i64);
        let (mut rewards, mut over) = (vec![0.0; size * seats], vec![false; size]);
        py.detach(|| {
            for (at, (slot, &action)) in slots.iter().zip(&actions).enumerate() {
                if !(0..known).contains(&action) || !illegal_loses && slot.mask[action as usize] == 0 {
                    return Err(refusal(format!(
                        "game {at}: {}",
                        slot.game.played.illegal(slot.begun, action)
                    )));
                }
            }
            for (at, (slot, &action)) in slots.iter_mut().zip(&actions).enumerate() {
                over[at] = slot.step(action as Action, &mut rewards[at * seats..][..seats]);
                if over[at] { slot.restart() } else { slot.update_mask() }
            }
            Ok(())
        })?;
        Ok((array(py, &[size, seats], rewards), array(py, &[size], over)))
    }
}
