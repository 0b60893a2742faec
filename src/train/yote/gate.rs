//! The match that a new net must win, at equal nodes and over both variants.

use rayon::prelude::*;

use super::selfplay::{careless_move, think};
use super::{Recipe, Watcher};
use crate::eval::yote::Evaluator;
use crate::game::{Game, History, Outcome, Rules, Seat};
use crate::search::Search;
use crate::search::alphabeta::{AlphaBeta, Params};
use crate::seed::Quick;
use crate::stats::{Difference, Pentanomial};
use crate::yote::Position;

const OPENING_PLIES: usize = 6;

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
    let play_pair = |pair: u64| {
        let mut rules = Rules::default();
        rules.set("Game", if pair.is_multiple_of(2) { "yote" } else { "yote-phased" })?;
        let mut rng = Quick::new(seed ^ pair);
        let start =
            (0..OPENING_PLIES).fold(Position::start(&rules), |at, _| at.play(careless_move(&at, &mut rng)));
        let mut new = AlphaBeta::new(new.clone(), 1, Params::default())?;
        let mut old = AlphaBeta::new(old.clone(), 1, Params::default())?;
        let as_white = white_half_points(start, [&mut new, &mut old], recipe.nodes);
        let as_black = 2 - white_half_points(start, [&mut old, &mut new], recipe.nodes);
        watcher.advance(2);
        anyhow::Ok(as_white + as_black)
    };
    let results: Vec<usize> =
        (0..recipe.gate_games.div_ceil(2)).into_par_iter().map(play_pair).collect::<Result<_, _>>()?;
    let mut gate = Gate::default();
    results.into_iter().for_each(|half_points| gate.pairs[half_points] += 1);
    Ok(gate)
}

fn white_half_points(start: Position, mut players: [&mut dyn Search<Position>; 2], nodes: u64) -> usize {
    players.iter_mut().for_each(|player| player.reset(0));
    let mut game = History::new(start);
    loop {
        match game.ending().map(|ending| ending.outcome) {
            None => game.play(think(players[game.position().mover().index()], &game, nodes).best),
            Some(Outcome::Draw) => return 1,
            Some(Outcome::Win(seat)) => return if seat == Seat::P1 { 2 } else { 0 },
        }
    }
}
