//! Verdicts that only the whole table can settle: numbers, and names that are also codes.

use super::Entry;
use super::verdict::{Code, Verdict};
use crate::game::{Outcome, Seat};

/// A line of the table, and what is to be said about it.
pub(super) type Finding = (u64, &'static str);

#[derive(Default)]
pub(super) struct Coding {
    /// Each with the index of its entry and its line.
    open: Vec<(Verdict, usize, u64)>,
    /// Whether some winner could only be a name, and whether some could only be a side or a seat.
    has_names: bool,
    has_codes: bool,
}

impl Coding {
    /// The outcome of an entry, or a draw that stands in for it until `settle`.
    pub(super) fn enter(&mut self, verdict: Verdict, entry: usize, line: u64) -> Outcome {
        let may_be_draw =
            matches!(verdict.code, Some(Code::Plain(Outcome::Draw) | Code::Number(0) | Code::Halves(1)));
        self.has_names |= verdict.code.is_none();
        self.has_codes |= verdict.named.is_none() && !may_be_draw;
        verdict.certain().unwrap_or_else(|| {
            self.open.push((verdict, entry, line));
            Outcome::Draw
        })
    }

    /// Gives the open entries their outcomes. Returns what was assumed, or why the table is refused.
    pub(super) fn settle(
        self,
        entries: &mut [Entry],
        is_headed_from_zero: bool,
    ) -> Result<Option<Finding>, Finding> {
        let by_name = |verdict: &Verdict| verdict.named.filter(|_| self.has_names && !self.has_codes);
        let coded = || self.open.iter().filter(|(verdict, ..)| by_name(verdict).is_none());
        let line_of = |code| coded().find(|(verdict, ..)| verdict.code == Some(code)).map(|&(.., line)| line);
        let from_zero = is_headed_from_zero || line_of(Code::Seat(0)).is_some();
        // A winner 0 is a draw only if something else stands for the last seat.
        let names_last_seat = coded().any(|&(verdict, entry, _)| {
            matches!(verdict.code, Some(Code::Number(n) | Code::Seat(n)) if usize::from(n) == entries[entry].bots.len())
        });
        let has_numbers = coded().any(|(verdict, ..)| matches!(verdict.code, Some(Code::Number(1..))));
        let is_zero_clear =
            from_zero || names_last_seat || !has_numbers && (self.has_names || self.has_codes);
        if let Some(line) = line_of(Code::Number(0)).filter(|_| !is_zero_clear) {
            return Err((line, ZERO_WINNER));
        }
        let [negative, zero, half, two] = [-2, 0, 1, 4].map(|halves| line_of(Code::Halves(halves)));
        let (zero_is, assumed) = match (negative, zero, half, two) {
            (_, Some(line), None, None) if is_headed_from_zero => return Err((line, ZERO_RESULT)),
            (None, Some(line), None, None) => (Outcome::Win(Seat::P2), Some((line, ZERO_IS_LOSS))),
            (Some(_), Some(line), None, None) => (Outcome::Draw, Some((line, ZERO_IS_DRAW))),
            (None, _, _, None) | (_, None, None, None) | (None, None, None, _) => {
                (Outcome::Win(Seat::P2), None)
            }
            _ => return Err((two.or(negative).unwrap_or_default(), MIXED_NUMBERS)),
        };
        for &(verdict, entry, line) in &self.open {
            let seat = |number: u8| match usize::from(number).checked_sub(usize::from(!from_zero)) {
                None => Ok(Outcome::Draw),
                Some(seat) if seat < entries[entry].bots.len() => Ok(Outcome::Win(Seat::at(seat))),
                Some(_) => Err((line, NO_SEAT)),
            };
            let coded = match verdict.code {
                Some(Code::Plain(outcome)) => Ok(outcome),
                Some(Code::Number(number) | Code::Seat(number)) => seat(number),
                Some(Code::Halves(0)) => Ok(zero_is),
                Some(Code::Halves(2)) => Ok(Outcome::Win(Seat::P1)),
                Some(Code::Halves(-2 | 4)) => Ok(Outcome::Win(Seat::P2)),
                Some(Code::Halves(_)) | None => Ok(Outcome::Draw),
            };
            entries[entry].outcome = match (verdict.named, coded) {
                (Some(named), _) if by_name(&verdict).is_some() => named,
                (Some(named), Err(_)) => named,
                (Some(named), Ok(coded)) if named != coded && self.has_names == self.has_codes => {
                    return Err((line, NAME_OR_SEAT));
                }
                (_, coded) => coded?,
            };
            if verdict.other.is_some_and(|other| other != entries[entry].outcome) {
                return Err((line, CONTRADICTED));
            }
        }
        Ok(assumed)
    }
}

const ZERO_WINNER: &str = "the winner 0 could be the first player, a draw, or a loss of the first player; write \
    names or p1, p2 and draw, or player_0 and player_1, or give the column as result in --columns if 1 is a win and 0 a loss";
const ZERO_RESULT: &str = "the result 0 could be the seat that won, or the first player's score; give the \
    column as winner in --columns if it holds seats, or else write 1-0, 0-1 and draw";
const ZERO_IS_LOSS: &str = "took the result 1 for a win of the first player, and 0 for a loss";
const ZERO_IS_DRAW: &str = "took the result 1 for a win of the first player, 0 for a draw and -1 for a loss";
const MIXED_NUMBERS: &str = "the results could be points or seats; write 1, 0.5 and 0, or give the column as \
    winner in --columns if 1 and 2 are seats and 0 is a draw";
const CONTRADICTED: &str = "the winner's number and another column give different winners; mend the row, or \
    name the column that counts with --columns";
const NO_SEAT: &str = "the winner is none of the players: nobody has that seat if they count from 0";
const NAME_OR_SEAT: &str =
    "the winner is one player's name and the other's seat; use a column result, with p1win, p2win or draw";
