//! Refuses the cells that could stand for either side.

use super::entry::own_rules;
use super::score;
use super::verdict::Row;
use super::words::key;
use crate::suggest::excerpt;

impl Row<'_, '_> {
    /// Refuses a result such as `3-1` where it could follow the columns, or be from the first side's view.
    pub(super) fn check_point_of_view(&self, text: &str) -> Result<(), String> {
        if !self.layout.is_reversed() || self.is_for_p1_by_custom(text) {
            return Ok(());
        }
        let (right, left) = (self.layout.header("p1"), self.layout.header("p2"));
        Err(format!(
            "'{}' could be from the side of '{left}' or of '{right}'; give that side as p1, as in --columns \
             p1={left},p2={right}",
            excerpt(text)
        ))
    }

    /// Refuses a seat's number where it could count the columns, or the sides in their usual order.
    pub(super) fn check_seat_numbers(&self, text: &str) -> Result<(), String> {
        if !self.layout.is_reversed() || self.layout.numbers_seats() || self.named(text).is_some() {
            return Ok(());
        }
        let (usual, other) = (self.layout.header("p1"), self.layout.header("p2"));
        Err(format!(
            "'{}' could count the players' columns from the left, or count '{usual}' first as is usual; give the \
             sides in the order of their numbers, as in --columns p1={other},p2={usual}",
            excerpt(text)
        ))
    }

    /// Whether a result is from the first side's view wherever its column stands, as `1-0` is White's in chess.
    /// Othello's `40-24` is not: it follows the columns, and Black comes first.
    fn is_for_p1_by_custom(&self, result: &str) -> bool {
        let sides: &[&str] = match score::pair(result) {
            Some([first, second]) if first + second == 1.0 => &["white", "p0", "p1"],
            Some(_) => &[],
            None if key(result) == "w" => &["white", "player", "p0", "p1"],
            None => &["player", "p0", "p1"],
        };
        sides.iter().any(|side| self.layout.begins_with(side))
    }

    /// For a table whose headers name no colours. White begins in Yote and chess, but Black in Go and Othello.
    pub(super) fn seat_of_colour(&self, side: &str, text: &str) -> Result<Option<usize>, String> {
        match ["white", "black"].iter().position(|&colour| colour == side) {
            seat if self.layout.is_ordered || own_rules((self.cell)("rules")).is_some() => Ok(seat),
            Some(_) if self.named(text).is_none() => Err(format!(
                "'{}' could be either player, since the headers name no colours; give White as p1, as in \
                 --columns p1={},p2={}",
                excerpt(text),
                self.layout.header("p1"),
                self.layout.header("p2")
            )),
            _ => Ok(None),
        }
    }
}
