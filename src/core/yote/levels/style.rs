//! The moves that each style is fond of, and how much it will give to play one.

use crate::game::Game;
use crate::search::Style;
use crate::search::levels::interpolate;
use crate::yote::eval::share_of_blunders;
use crate::yote::rules::board::neighbours;
use crate::yote::{Move, Position};

// The indulgence of each style at some settings of the dial.
const AGGRESSIVE: &[(i32, f64)] =
    &[(0, 0.1), (100, 0.25), (200, 0.7), (420, 1.05), (520, 1.85), (665, 2.07), (790, 2.85), (830, 1.0)];
/// The crowded board of `yote-phased` has fewer safe threats.
const AGGRESSIVE_PHASED: &[(i32, f64)] =
    &[(0, 0.1), (100, 0.25), (200, 0.7), (420, 1.05), (570, 3.2), (665, 2.07), (830, 5.0)];
const DEFENSIVE: &[(i32, f64)] =
    &[(-100, 0.2), (0, 0.5), (60, 0.6), (200, 0.6), (450, 0.7), (490, 1.0), (700, 1.5)];
const TRICKY: &[(i32, f64)] = &[(0, 0.2), (100, 0.35), (200, 0.9), (420, 1.1), (500, 1.1), (700, 0.7)];

/// A move sets a trap when it adds this share of the replies to those that lose a piece.
const TRAP: f32 = 0.1;

/// What each step of [`liking`] is worth to a player in `style`, as a multiple of its noise.
pub(super) fn indulgence(style: Style, dial: i32, position: &Position) -> f64 {
    let curve = match style {
        Style::Balanced => return 0.0,
        Style::Aggressive if position.rules().phased() => AGGRESSIVE_PHASED,
        Style::Aggressive => AGGRESSIVE,
        Style::Defensive => DEFENSIVE,
        Style::Tricky => TRICKY,
    };
    interpolate(curve, dial)
}

/// The highest [`liking`].
pub(super) const FAVOURITE: i32 = 2;

/// How fond `style` is of `mv`, from 0 up.
pub(super) fn liking(style: Style, position: &Position, mv: Move) -> i32 {
    let after = &position.play(mv);
    let threatens = after.threatened() & !position.targets() != 0;
    let touches = neighbours(after.us()) & 1 << mv.destination() != 0;
    let new_pitfalls = || share_of_blunders(after) - share_of_blunders(&position.play(Move::PASS));
    match style {
        Style::Balanced => FAVOURITE,
        Style::Defensive if after.targets() != 0 => 0,
        _ if mv.is_jump() => FAVOURITE,
        Style::Aggressive if threatens => FAVOURITE,
        Style::Aggressive => (touches && after.targets() == 0).into(),
        Style::Defensive => FAVOURITE - i32::from(touches),
        Style::Tricky if is_bait(after) => FAVOURITE,
        Style::Tricky => (!threatens && new_pitfalls() >= TRAP).into(),
    }
}

/// Whether the mover can capture, but only to be captured in turn.
fn is_bait(position: &Position) -> bool {
    let mut is_poisoned = position.targets() != 0;
    position.for_each_capture(|mv| is_poisoned &= position.play(mv).targets() != 0);
    is_poisoned
}
