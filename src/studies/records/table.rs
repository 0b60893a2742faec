//! Games as the rows of a table.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::{Entry, ResultFiles, Sheet, game_key, hash};
use crate::arena::record::{Forfeits, parse_forfeits, parse_outcome};
use crate::arena::{Forfeit, Result, refuse};
use crate::game::{MAX_SEATS, Outcome, Seat};
use crate::report::{cell, name_key};
use crate::suggest::excerpt;

pub(super) const REQUIRED: [&[&str]; 3] = [&["p1"], &["p2"], &["result", "winner"]];

#[derive(Default)]
struct Reading {
    /// The groups, by a hash of their labels.
    groups: HashMap<u64, u32>,
    /// Whether some winner could only be a name, and whether some could only be a seat.
    winners_named: bool,
    winners_numbered: bool,
    /// The entries whose winner was taken as a name and could be a seat: index, outcome by seat, line.
    doubtful: Vec<(usize, Outcome, u64)>,
    /// The line of a first `0`, which is a draw only in a file that counts its seats from 1.
    first_zero: Option<u64>,
    second_seat_won: bool,
}

pub(super) fn read(mut sheet: Sheet, files: &mut ResultFiles) -> Result<()> {
    sheet.expect_once(&["p3", "p4", "group", "rules", "reason", "plies", "forfeits"])?;
    let (mut reading, mut rows) = (Reading::default(), 0);
    while sheet.next_row()? {
        rows += 1;
        reading.row(&sheet, rows, files)?;
    }
    if let Some(place) = sheet.torn.take() {
        files.remark(place, "left out a last row that was cut short");
    }
    if let Some(line) = reading.first_zero.filter(|_| reading.winners_numbered && !reading.second_seat_won) {
        files.remark(sheet.place_of(line), "took the winner 0 for a draw and 1 for the first player");
    }
    match (reading.doubtful.first(), reading.winners_named, reading.winners_numbered) {
        (None, ..) | (_, true, false) => {}
        (_, false, true) => reading.doubtful.iter().for_each(|&(at, won, _)| files.entries[at].outcome = won),
        (Some(&(.., line)), ..) => refuse!(
            "{}: the winner is one player's name and the other's seat; use a column result, with p1win, p2win or draw",
            sheet.place_of(line)
        ),
    }
    Ok(())
}

impl Reading {
    fn row(&mut self, sheet: &Sheet, row: u32, files: &mut ResultFiles) -> Result<()> {
        let by_winner = !sheet.has("result");
        let verdict = sheet.cell(if by_winner { "winner" } else { "result" });
        let names = seated_names(sheet);
        let unfinished = ["", "*", "none"].iter().any(|word| verdict.eq_ignore_ascii_case(word));
        if unfinished && (verdict.is_empty() || !by_winner || !names.contains(&verdict)) {
            let what = if by_winner { "no winner; if it was drawn, write draw" } else { "no result" };
            files.remark(sheet.place(), &format!("left out a row with {what}"));
            return Ok(());
        }
        if let Some(seat) = names.iter().position(|name| name.is_empty()) {
            return Err(sheet.error(format!("the name in column {} is missing", Seat::at(seat))));
        }
        let Some(bots) = files.seat(&names, &|| sheet.place())? else { return Ok(()) };
        let index = files.entries.len();
        let outcome = match by_winner {
            true => self.winner(verdict, &names, index, sheet.line()),
            false => read_outcome(verdict, bots.len()),
        };
        let outcome = outcome.map_err(|cause| sheet.error(cause))?;
        let label = sheet.cell("group");
        let hash = hash((sheet.part, label));
        let alone = label.is_empty();
        files.note_rules(sheet.cell("rules"));
        let entry = Entry {
            group: if alone { index as u32 } else { *self.groups.entry(hash).or_insert(index as u32) },
            alone,
            number: sheet.cell("game").parse().unwrap_or(row),
            outcome,
            reason: files.reason(sheet.cell("reason")),
            plies: sheet.cell("plies").parse().ok(),
            forfeits: read_forfeits(sheet, bots.len(), outcome),
            key: game_key(
                sheet.cell("game"),
                sheet.cell("rules"),
                sheet.cell("start"),
                sheet.cell("moves"),
                outcome,
            ),
            bots,
        };
        files.entries.push(entry);
        Ok(())
    }

    /// Players may be named by numbers too. Then the rest of the file shows which is meant.
    fn winner(&mut self, text: &str, names: &[&str], entry: usize, line: u64) -> Result<Outcome, String> {
        let name = cell::to_name(text);
        let seat = names.iter().position(|&known| known == name);
        let seat = seat.or_else(|| names.iter().position(|known| name_key(known) == name_key(name)));
        let numbered = read_winning_seat(text, names.len());
        match (seat.map(|seat| Outcome::Win(Seat::at(seat))), numbered) {
            (Some(named), Some(numbered)) => {
                self.doubtful.extend((named != numbered).then_some((entry, numbered, line)));
                Ok(named)
            }
            (Some(named), None) => {
                self.winners_named = true;
                Ok(named)
            }
            (None, Some(numbered)) => {
                self.winners_numbered |= numbered != Outcome::Draw;
                self.second_seat_won |= numbered == Outcome::Win(Seat::P2);
                self.first_zero = self.first_zero.or(text.starts_with('0').then_some(line));
                Ok(numbered)
            }
            (None, None) => Err(format!(
                "the winner '{}' is none of the players: write a name, 1 to {}, or draw",
                excerpt(text),
                names.len()
            )),
        }
    }
}

/// The name in each seat of the present row.
pub(crate) fn seated_names(sheet: &Sheet) -> ArrayVec<&str, MAX_SEATS> {
    let cells = ["p1", "p2", "p3", "p4"].map(|seat| sheet.cell(seat));
    // Data tools write a word where a cell was empty, but a seat that the rules fill holds a name.
    let rules = sheet.cell("rules");
    let filled = if rules.contains("Players=4") { 4 } else { 2 + usize::from(rules.contains("Players=3")) };
    let vacant =
        |seat: usize| ["", "NA", "N/A", "NaN", "nan", "NULL", "null", "None", "-"].contains(&cells[seat]);
    let seats = (filled..MAX_SEATS).rfind(|&seat| !vacant(seat)).map_or(filled, |last| last + 1);
    cells.into_iter().take(seats).map(cell::to_name).collect()
}

pub(crate) fn read_outcome(cell: &str, seats: usize) -> Result<Outcome, String> {
    let outcome = parse_outcome(cell).or_else(|| parse_score(cell).filter(|_| seats == 2));
    match outcome {
        Some(Outcome::Win(seat)) if seat.index() >= seats => {
            Err(format!("{seat} won, but nobody sits there"))
        }
        Some(outcome) => Ok(outcome),
        None if seats > 2 => Err(format!("'{}' is not a result: write p1win to p{seats}win", excerpt(cell))),
        None => Err(format!(
            "'{}' is not a result: write p1win, p2win or draw, or 1-0, 0-1 or 1/2-1/2 in a column of text",
            excerpt(cell)
        )),
    }
}

/// Reads a `winner` that is no name. A column of numbers with gaps comes out of data tools as `1.0`.
fn read_winning_seat(cell: &str, seats: usize) -> Option<Outcome> {
    let word = cell.to_ascii_lowercase().replace([' ', '_'], "");
    let number = word.trim_start_matches("player").trim_start_matches('p');
    let seat = match number.split_once(['.', ',']).filter(|(_, rest)| rest.bytes().all(|byte| byte == b'0')) {
        Some((whole, _)) => whole,
        None => number,
    };
    let seat = match seat {
        "0" | "tie" | "drawn" => return Some(Outcome::Draw),
        "1" | "white" => 0,
        "2" | "black" => 1,
        "3" => 2,
        "4" => 3,
        _ => return read_outcome(cell, seats).ok(),
    };
    (seat < seats).then(|| Outcome::Win(Seat::at(seat)))
}

/// Reads a score as chess players write it, with any dash and spacing.
fn parse_score(cell: &str) -> Option<Outcome> {
    let (first, second) = cell.trim_start_matches('\'').split_once(['-', '–', '—', '−', ':'])?;
    let half = |points| matches!(points, "1/2" | "½" | "0.5" | "0,5" | ".5");
    match (first.trim(), second.trim()) {
        ("1", "0") => Some(Outcome::Win(Seat::P1)),
        ("0", "1") => Some(Outcome::Win(Seat::P2)),
        (first, second) => (half(first) && half(second)).then_some(Outcome::Draw),
    }
}

/// Without a column of forfeits, the reason shows the loser's in a game of two.
fn read_forfeits(sheet: &Sheet, seats: usize, outcome: Outcome) -> Forfeits {
    let mut forfeits = parse_forfeits(sheet.cell("forfeits")).unwrap_or_default();
    if let (2, Outcome::Win(winner), false) = (seats, outcome, sheet.has("forfeits")) {
        forfeits[1 - winner.index()] = Forfeit::from_word(sheet.cell("reason"));
    }
    forfeits
}
