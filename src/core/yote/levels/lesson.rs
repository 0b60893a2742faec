//! What a level learns from being captured. It is read from the game, so a seed repeats and `undo` unlearns it.

use crate::game::{Game, History};
use crate::seed::{Quick, unit};
use crate::yote::{Move, PIECES, Position};

/// For so many of its turns after a capture, the player puts no piece where it can be jumped. On the first it is
/// watchful: it looks to its other pieces as well.
const WARY_TURNS: usize = 6;
/// It is watchful too until it has placed this many pieces, since it begins outside the safety of the corners.
const OPENING: u8 = 5;

/// Those of `moves` that the mover's recent losses allow, or all if they allow none. It takes each loss to heart
/// with the chance `wariness`.
pub(super) fn careful_moves(
    history: &History<Position>,
    moves: Vec<Move>,
    wariness: f64,
    seed: u64,
) -> Vec<Move> {
    let position = history.position();
    let is_heeded = |ply: usize| unit(&mut Quick::new(seed.wrapping_add(ply as u64))) < wariness;
    let mut rivals_moves =
        history.moves().iter().zip(1..history.moves().len() + 1).rev().step_by(2).take(WARY_TURNS);
    let turns_ago = rivals_moves.position(|(mv, ply)| mv.is_jump() && is_heeded(ply));
    let is_opening = PIECES - position.our_hand() < OPENING && is_heeded(0);
    let is_watchful = is_opening || turns_ago == Some(0);
    if !is_watchful && turns_ago.is_none() {
        return moves;
    }
    let is_careful = |mv: &Move| {
        let watched = if is_watchful { u32::MAX } else { 1 << mv.destination() };
        mv.is_jump() || position.play(*mv).targets() & watched == 0
    };
    if moves.iter().any(is_careful) { moves.into_iter().filter(is_careful).collect() } else { moves }
}
