//! The match that a new net must win, at equal nodes and over both variants.

use std::ops::ControlFlow;

use super::selfplay::engine;
use super::{Recipe, Watcher};
use crate::arena::{Limit, Match, Player, PlayerError};
use crate::engine::{Engine, Limits};
use crate::game::{History, Rules};
use crate::search::OutOfMemory;
use crate::stats::{Difference, Pentanomial};
use crate::yote::alphabeta::Params;
use crate::yote::eval::Evaluator;
use crate::yote::{Move, Position};

/// The result of a gate match.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Gate {
    /// How many pairs of games gave the new net 0, ½, 1, 1½ and 2 points.
    pairs: [u64; 5],
}

impl Gate {
    pub(crate) fn games(&self) -> u64 {
        2 * Pentanomial::from(self.pairs).pairs()
    }

    pub(crate) fn gain(&self) -> Difference {
        Pentanomial::from(self.pairs).difference()
    }

    pub(crate) fn passed(&self) -> bool {
        self.gain().elo > 0.0
    }
}

pub(super) fn play(
    new: &impl Evaluator,
    old: &impl Evaluator,
    recipe: &Recipe,
    seed: u64,
    watcher: &dyn Watcher,
) -> anyhow::Result<Gate> {
    let (mut gate, pairs) = (Gate::default(), recipe.gate_games.div_ceil(2));
    for (game, pairs) in [("yote", pairs.div_ceil(2)), ("yote-phased", pairs / 2)] {
        if pairs == 0 {
            continue;
        }
        let (rules, mut shown) = (game.parse()?, 0);
        let results = Match::new(&rules)
            .player("new", candidate(new, rules))
            .player("old", candidate(old, rules))
            .games(2 * pairs)
            .limit(Limit::nodes(recipe.nodes))
            .seed(seed)
            .threads(rayon::current_num_threads())
            .play_with(|games| {
                watcher.advance((games.len() - std::mem::replace(&mut shown, games.len())) as u64);
                ControlFlow::Continue(())
            })?;
        if let Some(forfeit) = results.games.iter().find_map(|game| game.forfeits.first()) {
            anyhow::bail!("the gate match failed: {}", forfeit.cause);
        }
        gate.pairs.iter_mut().zip(results.pairs().counts()).for_each(|(sum, count)| *sum += count);
    }
    Ok(gate)
}

struct Candidate(Result<Engine<Position>, OutOfMemory>);

fn candidate<E: Evaluator>(evaluator: &E, rules: Rules) -> impl Fn() -> Candidate + use<E> {
    let evaluator = evaluator.clone();
    move || Candidate(engine(&evaluator, &rules, Params::defaults(evaluator.has_policy())))
}

impl Candidate {
    fn engine(&mut self) -> Result<&mut Engine<Position>, OutOfMemory> {
        self.0.as_mut().map_err(|error| *error)
    }
}

impl Player<Position> for Candidate {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.engine()?.new_game(seed);
        Ok(())
    }

    fn choose(&mut self, game: &History<Position>, limits: &Limits) -> Result<Move, PlayerError> {
        Ok(self.engine()?.search(game, limits)?.best)
    }
}
