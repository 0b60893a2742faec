//! The sequential test that a new net must pass, at equal nodes and over both variants.

use rand::RngCore;

use super::selfplay::engine;
use super::{Recipe, Watcher};
use crate::arena::{Limit, Match, Player, PlayerError};
use crate::engine::{Engine, Limits};
use crate::game::{History, Rules};
use crate::search::OutOfMemory;
use crate::seed;
use crate::stats::{Difference, Pentanomial, Sprt, Verdict};
use crate::yote::alphabeta::Params;
use crate::yote::eval::Evaluator;
use crate::yote::{Move, Position};

/// In normalized Elo: no gain against a small one.
const BOUNDS: (f64, f64) = (0.0, 10.0);
/// The pairs of each variant between two looks at the test.
const ROUND_PAIRS: u64 = 50;

/// The result of a gate match.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Gate {
    /// How many pairs of games gave the new net 0, ½, 1, 1½ and 2 points.
    pairs: [u64; 5],
    /// Where a stored gate does not say, a score above half passed it.
    accepted: Option<bool>,
}

impl Gate {
    pub(crate) fn games(&self) -> u64 {
        2 * Pentanomial::from(self.pairs).pairs()
    }

    pub(crate) fn gain(&self) -> Difference {
        Pentanomial::from(self.pairs).difference()
    }

    pub(crate) fn passed(&self) -> bool {
        self.accepted.unwrap_or_else(|| self.gain().elo > 0.0)
    }
}

pub(super) fn play(
    new: &impl Evaluator,
    old: &impl Evaluator,
    recipe: &Recipe,
    seed: u64,
    watcher: &dyn Watcher,
) -> anyhow::Result<Gate> {
    let (sprt, mut gate) = (Sprt::new(BOUNDS.0, BOUNDS.1)?, Gate::default());
    let (mut seeds, mut verdict) = (seed::stream(seed, "gate", 0), None);
    while verdict.is_none() && gate.games() < recipe.gate_games {
        let pairs = (recipe.gate_games - gate.games()).div_ceil(2).min(2 * ROUND_PAIRS);
        let variants = [("yote", pairs.div_ceil(2)), ("yote-phased", pairs / 2)];
        for (game, pairs) in variants.into_iter().filter(|&(_, pairs)| pairs > 0) {
            let rules = game.parse()?;
            let results = Match::new(&rules)
                .player("new", candidate(new, rules))
                .player("old", candidate(old, rules))
                .games(2 * pairs)
                .limit(Limit::nodes(recipe.nodes))
                .seed(seeds.next_u64())
                .threads(rayon::current_num_threads())
                .play()?;
            if let Some(forfeit) = results.games.iter().find_map(|game| game.forfeits.first()) {
                anyhow::bail!("the gate match failed: {}", forfeit.cause);
            }
            gate.pairs.iter_mut().zip(results.pairs().counts()).for_each(|(sum, count)| *sum += count);
            watcher.advance(2 * pairs);
        }
        verdict = sprt.verdict(sprt.llr(&Pentanomial::from(gate.pairs)));
    }
    Ok(Gate { accepted: Some(verdict == Some(Verdict::H1)), ..gate })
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
