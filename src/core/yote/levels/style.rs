//! The moves that each style is fond of.

use crate::game::Game;
use crate::search::Style;
use crate::yote::rules::board::neighbours;
use crate::yote::{Move, Position};

/// Whether `mv` is in `style`.
pub(super) fn suits(style: Style, position: &Position, mv: Move) -> bool {
    let after = &position.play(mv);
    match style {
        Style::Balanced => true,
        Style::Aggressive => mv.is_jump() || after.threatened() & !position.targets() != 0,
        Style::Defensive => {
            after.targets() == 0 && (mv.is_jump() || neighbours(after.us()) & 1 << mv.destination() == 0)
        }
        Style::Tricky => mv.is_jump() || after.targets() | after.threatened() == 0 && is_trap(after),
    }
}

/// Whether a quarter of the moves leave a capture.
fn is_trap(position: &Position) -> bool {
    let (mut moves, mut blunders) = (0, 0);
    position.for_each_move(|mv| {
        moves += 1;
        blunders += i32::from(position.play(mv).targets() != 0);
    });
    4 * blunders >= moves
}
