//! Games of the net against itself, and the targets that they give.
//!
//! A position's target is the mean, over every throw, of the best plan's estimate. To that is added a share
//! of the error found in the next position of the game. This is TD(λ) with the luck of the sticks taken out.

use std::sync::Arc;

use rand::RngCore;

use crate::cpu::Portable;
use crate::game::{Game, Internals, MAX_SEATS};
use crate::seed::below;
use crate::yut::eval::{Chances, Evaluator, Net, add_share};
use crate::yut::expectimax::Planner;
use crate::yut::rules::Finish;
use crate::yut::solution::Solution;
use crate::yut::{Customs, Position, TOTAL_WEIGHT, Variant};

/// The share of the next position's error that is passed back.
const LAMBDA: f32 = 0.6;
/// One hand in this many is played at random, because a search also judges positions that good play avoids.
pub(super) const HANDS_PER_BLUNDER: u32 = 8;
/// A game's number of pieces is drawn from these.
const PIECES: [u8; 16] = [1, 2, 2, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4];

/// A position where a throw is due, and what the net should say of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) position: Position,
    pub(super) target: Chances,
}

/// Plays whole games, under rules that no solution covers, until there are at least `wanted` samples.
pub(super) fn play(
    net: &Net,
    players: usize,
    solutions: &[Arc<Solution>],
    wanted: usize,
    rng: &mut impl RngCore,
) -> Vec<Sample> {
    let (mut samples, mut planner) = (Vec::new(), Planner::default());
    while samples.len() < wanted {
        let variant = draw_variant(players, rng);
        if !solutions.iter().any(|solution| solution.covers(variant)) {
            play_game(net, Position::opening(variant), &mut planner, rng, &mut samples);
        }
    }
    samples
}

pub(super) fn draw_pieces(rng: &mut impl RngCore) -> u8 {
    PIECES[below(rng, PIECES.len() as u32) as usize]
}

fn draw_variant(players: usize, rng: &mut impl RngCore) -> Variant {
    let back_do = below(rng, 2) == 0;
    Variant {
        players: players as u8,
        pieces: draw_pieces(rng),
        back_do,
        finish: if below(rng, 4) == 0 { Finish::Pass } else { Finish::Reach },
        customs: Customs::new(below(rng, 5) != 0, below(rng, 4) == 0, back_do && below(rng, 2) == 0),
    }
}

fn play_game(
    net: &Net,
    mut position: Position,
    planner: &mut Planner,
    rng: &mut impl RngCore,
    samples: &mut Vec<Sample>,
) {
    // For each sample, the estimate of the position that came next, unless a blunder led there.
    let mut followed: Vec<Option<Chances>> = Vec::new();
    while position.winner().is_none() {
        let variant = position.variant();
        let thrown = variant.throw_at(below(rng, TOTAL_WEIGHT));
        let (mut target, mut next) = ([0.0; MAX_SEATS], (position, None));
        for &throw in variant.throws() {
            let (end, chances) = planner.best_end(&position.after_throw(throw), net);
            add_share(&mut target, variant.probability(throw), chances);
            if throw == thrown {
                next = (end, Some(chances));
            }
        }
        if below(rng, HANDS_PER_BLUNDER) == 0 {
            let end = random_end(position.after_throw(thrown), rng);
            next = if end == next.0 { next } else { (end, None) };
        }
        samples.push(Sample { position, target });
        followed.push(next.1);
        position = next.0;
    }
    let mut later_target = net.chances(&position);
    for (sample, estimate) in samples.iter_mut().rev().zip(followed.into_iter().rev()) {
        if let Some(estimate) = estimate {
            add_share(&mut sample.target, LAMBDA, later_target);
            add_share(&mut sample.target, -LAMBDA, estimate);
        }
        later_target = sample.target;
    }
}

fn random_end(mut position: Position, rng: &mut impl RngCore) -> Position {
    while !position.must_throw() {
        position = position.play(position.random_move(Portable, rng.next_u64()));
    }
    position
}
