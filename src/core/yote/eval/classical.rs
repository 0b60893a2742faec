//! The hand-written evaluation: material, safety and room, and a push to finish when ahead.

use super::Evaluator;
use crate::cpu::Cpu;
use crate::yote::Position;
use crate::yote::rules::board::{ALL, Direction, FILE_A, FILE_F, FILES, RANK_1, RANKS, neighbours};

const EDGE_FILES: u32 = FILE_A | FILE_F;
const EDGE_RANKS: u32 = RANK_1 | RANK_1 << (FILES * (RANKS - 1));

const PIECE: i32 = 100;
/// A piece in hand cannot be jumped, and is a spare move.
const IN_HAND: i32 = 14;
/// For each axis along which a piece can never be jumped.
const ON_EDGE: i32 = 2;
const BESIDE_FRIEND: i32 = 2;
/// For each empty square that a side can step to and the enemy does not touch.
const ROOM: i32 = 3;
const STEP: i32 = 1;
/// A lead is worth this much more for each piece that the side behind has lost: trade when ahead.
const TRADE: i32 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Classical;

#[inline(always)]
fn count(set: u32) -> i32 {
    set.count_ones() as i32
}

/// The pieces on an edge, those in a corner counting twice.
#[inline(always)]
pub(super) fn edges(pieces: u32) -> i32 {
    count(pieces & EDGE_FILES) + count(pieces & EDGE_RANKS)
}

#[inline(always)]
pub(super) fn corners(pieces: u32) -> i32 {
    count(pieces & EDGE_FILES & EDGE_RANKS)
}

#[inline(always)]
fn side(own: u32, enemy: u32, hand: u8) -> i32 {
    let steps = neighbours(own) & (ALL ^ own ^ enemy);
    let pairs = count(Direction::East.shift(own) & own) + count(Direction::North.shift(own) & own);
    IN_HAND * i32::from(hand)
        + ON_EDGE * edges(own)
        + BESIDE_FRIEND * pairs
        + STEP * count(steps)
        + ROOM * count(steps & !neighbours(enemy))
}

impl Evaluator for Classical {
    const LOGISTIC_SCALE: i32 = 150;

    #[inline(always)]
    fn evaluate(&mut self, _: impl Cpu, position: &Position) -> i32 {
        let (us, them) = (position.us(), position.them());
        let (ours, theirs) = (position.our_pieces() as i32, position.their_pieces() as i32);
        let material = (ours - theirs) * (PIECE + TRADE * (12 - ours.min(theirs)));
        let score = material + side(us, them, position.our_hand()) - side(them, us, position.their_hand());
        // Fading towards the quiet limit makes the side ahead look for a capture.
        let limit = i32::from(position.rules().quiet_limit);
        score * (2 * limit - i32::from(position.quiet()).min(limit)) / (2 * limit)
    }
}
