//! The range of search scores: evaluations, then tablebase wins, then wins counted in plies.

use crate::game::{Ending, Outcome};
use crate::protocol::Score;
use crate::yote::Position;
use crate::yote::eval::MAX_EVAL;
use crate::yote::tablebase::Verdict;

pub(super) const MAX_PLY: usize = 120;
pub(super) const MAX_DEPTH: i32 = 63;

pub(super) const INFINITE: i32 = 31_000;
/// A win on the spot; a win `n` plies from the root scores `n` less.
pub(super) const WIN: i32 = 30_000;
/// A win that a tablebase promises, less the plies to its next capture or placement.
pub(crate) const SOLVED_WIN: i32 = 20_000;

#[inline(always)]
pub(super) fn is_proven(score: i32) -> bool {
    score.abs() > MAX_EVAL
}

/// The plies to the end of the game, when `score` has counted them.
pub(super) fn plies_to_end(score: i32) -> Option<i32> {
    (score.abs() > SOLVED_WIN).then(|| WIN - score.abs())
}

/// The mover's score in a finished game, or `None` for a draw.
#[inline(always)]
pub(super) fn of_ending(ending: Ending, position: &Position, ply: usize) -> Option<i32> {
    match ending.outcome {
        Outcome::Win(seat) if seat == position.mover() => Some(WIN - ply as i32),
        Outcome::Win(_) => Some(ply as i32 - WIN),
        Outcome::Draw => None,
    }
}

/// The mover's score in a position that a tablebase has decided, or `None` for a draw.
#[inline(always)]
pub(super) fn of_verdict(verdict: Verdict, position: &Position, ply: usize) -> Option<i32> {
    // A capture or placement that keeps the win is progress, however long the next one takes.
    let win_in = |plies: u16| SOLVED_WIN - ply as i32 - if position.quiet() == 0 { 0 } else { plies.into() };
    match verdict {
        Verdict::Win(plies) => Some(win_in(plies)),
        Verdict::Loss(plies) => Some(-win_in(plies)),
        Verdict::Draw => None,
    }
}

/// Recounts a proven score from `plies` further down the line: the table counts from its own node.
#[inline(always)]
pub(super) fn rebased(score: i32, plies: i32) -> i32 {
    if is_proven(score) { score + score.signum() * plies } else { score }
}

/// A draw is reported as 0, whatever the `contempt` with which it was searched.
pub(super) fn reported(score: i32, contempt: i32) -> Score {
    let score = if score == -contempt { 0 } else { score };
    plies_to_end(score).map_or(Score::Centipieces(score), |plies| Score::Mate(score.signum() * plies))
}
