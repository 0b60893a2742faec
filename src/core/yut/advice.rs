//! When a Yut Nori player resigns. It plays the rest of the game out against its equals, which holds for any
//! level, style and rules. No game is ever drawn.

use super::Position;
use super::eval::{Evaluator, Net};
use super::expectimax::Planner;
use super::levels::{self, LADDER};
use crate::cpu::Portable;
use crate::game::{Game, Internals, Seat};
use crate::search::abort::is_aborted;
use crate::search::{Advice, Options};
use crate::seed::Quick;

/// With a better chance than this by the net, nothing is played out.
const HOPE: f32 = 0.015;
/// It resigns unless it wins two of these. A player that wins one game in 50 does so 98 times in 100.
const PLAYOUTS: u64 = 300;
/// Planning a larger hand takes long, and whoever holds one has just been lucky.
const MOST_HELD: u32 = 4;

pub(super) fn advice(net: &Net, options: &Options, position: &Position) -> Advice {
    let seat = position.mover();
    if position.hand().len() > MOST_HELD || Planner::default().best_end(position, net).1[seat.index()] > HOPE
    {
        return Advice::Play;
    }
    let can_win = match LADDER.dial(options, &mut Vec::new()) {
        Some(dial) => has_a_chance(position, &levels::evaluator(net.clone(), dial, options)),
        None => has_a_chance(position, net),
    };
    if can_win { Advice::Play } else { Advice::Resign }
}

/// Whether the mover wins two of the playouts, when every seat judges as `evaluator` does.
fn has_a_chance(start: &Position, evaluator: &(impl Evaluator + Clone)) -> bool {
    let (mut evaluator, mut planner, mut rng) =
        (evaluator.clone(), Planner::default(), Quick::new(start.key()));
    let mut winner = || -> Seat {
        let mut position = *start;
        evaluator.reseed(rng.next());
        planner.forget();
        loop {
            position = match position.winner() {
                Some(seat) => return seat,
                None if position.must_throw() => position.play(position.random_move(Portable, rng.next())),
                None => {
                    if evaluator.take_side(position.mover()) {
                        planner.forget();
                    }
                    planner.best_end(&position, &evaluator).0
                }
            };
        }
    };
    (0..PLAYOUTS).take_while(|_| !is_aborted()).filter(|_| winner() == start.mover()).nth(1).is_some()
}
