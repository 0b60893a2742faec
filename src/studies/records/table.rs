//! Games as the rows of a table, from a file or from memory.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::coding::Coding;
use super::entry::{Entry, SHORTEST_GAME, fingerprint, forfeit, game_key, hash, opening_key, own_rules};
use super::layout::{Layout, SEATS};
use super::verdict::Row;
use super::words::{self, is_in, key};
use super::{Columns, ResultFiles};
use crate::arena::record::parse_forfeits;
use crate::arena::{Error, Result};
use crate::game::{MAX_SEATS, Outcome};
use crate::report::cell;

/// A source of cells, a row at a time.
pub(crate) trait Rows {
    fn headers(&self) -> &[String];

    /// Moves to the next row. Returns false at the end.
    fn next_row(&mut self) -> Result<bool>;

    /// A cell of the present row, without padding; empty if there is none.
    fn get(&self, column: usize) -> &str;

    /// The number by which the user finds the present row, or before the first the headers.
    fn line(&self) -> u64;

    /// That number as a message gives it, such as `games.csv, line 3`.
    fn place_of(&self, line: u64) -> String;

    /// Counts the tables that were joined end to end. A group lies within one.
    fn part(&self) -> u64 {
        0
    }
}

struct Reading<'a> {
    layout: Layout,
    files: &'a mut ResultFiles,
    /// The groups, by a hash of their labels.
    groups: HashMap<u64, u32>,
    coding: Coding,
}

pub(super) fn read(rows: &mut impl Rows, columns: &Columns, files: &mut ResultFiles) -> Result<()> {
    let refusal = |place: String, cause: &str| Error::BadInput(format!("{place}: {cause}"));
    let (top, first) = (rows.place_of(rows.line()), files.entries.len());
    let layout = Layout::new(rows.headers(), columns).map_err(|why| refusal(top.clone(), &why.cause))?;
    files.lacks_seats |= layout.lacks_seats();
    let (mut reading, mut count) =
        (Reading { layout, files, groups: HashMap::new(), coding: Coding::default() }, 0);
    while rows.next_row()? {
        count += 1;
        reading.row(rows, count)?;
    }
    let Reading { layout, files, coding, .. } = reading;
    match coding.settle(&mut files.entries, layout.begins_with("0")) {
        Ok(assumed) => assumed.into_iter().for_each(|(line, what)| files.remark(rows.place_of(line), what)),
        Err((line, cause)) => return Err(refusal(rows.place_of(line), cause)),
    }
    let entries = &mut files.entries[first..];
    if !layout.has("forfeits") {
        for entry in entries.iter_mut() {
            let reason = entry.reason.map_or("", |at| &files.reasons[usize::from(at)]);
            entry.forfeits = forfeit(reason, entry.outcome, entry.bots.len());
        }
    }
    if layout.begins_with("player") && !layout.is_ordered && is_mirrored(entries) {
        let (player, opponent) = (layout.header("p1"), layout.header("p2"));
        let cause = format!(
            "every game seems to have a row for each side, and would count twice; keep one row of each, or give \
             --columns p1={player},p2={opponent} if they are different games"
        );
        return Err(refusal(top, &cause));
    }
    Ok(())
}

impl Reading<'_> {
    fn row(&mut self, rows: &impl Rows, count: u32) -> Result<()> {
        let (layout, files) = (&self.layout, &mut *self.files);
        let cell = |role: &str| layout.column(role).map_or("", |at| rows.get(at));
        let place = || rows.place_of(rows.line());
        let refusal = |cause: String| Error::BadInput(format!("{}: {cause}", place()));
        let (names, rules) = (seated_names(&cell), cell("rules"));
        if rules.is_empty() && names.iter().any(|name| is_in(words::BYE, &key(name))) {
            files.remark(place(), "left out a bye");
            return Ok(());
        }
        let row = Row { layout, cell: &cell, names: &names };
        let Some(verdict) = row.verdict().map_err(refusal)? else {
            let by_winner = layout.has("winner") && !layout.has("result") && !layout.has("score1");
            let what = if by_winner { "no winner; if it was drawn, write draw" } else { "no result" };
            files.remark(place(), &format!("left out a row with {what}"));
            return Ok(());
        };
        if let Some(seat) = names.iter().position(|name| name.is_empty()) {
            return Err(refusal(format!("the name in column {} is missing", layout.header(SEATS[seat]))));
        }
        let Some(bots) = files.seat(&names, &place)? else { return Ok(()) };
        if row.is_dash_draw() {
            files.remark(place(), "took a dash in place of the winner for a draw");
        }
        let (index, label) = (files.entries.len() as u32, cell("group"));
        let outcome = self.coding.enter(verdict, index as usize, rows.line());
        // In other people's tables `moves` is as often a count, and `start` a time of day.
        let has_moves = layout.has("moves")
            && (own_rules(rules).is_some() && cell("moves").parse::<f64>().is_err()
                || cell("moves").split_whitespace().nth(SHORTEST_GAME as usize - 1).is_some());
        let (start, moves) = if has_moves { (cell("start"), cell("moves")) } else { ("", "") };
        files.note_rules(rules);
        let entry = Entry {
            group: match label {
                "" => index,
                _ => *self.groups.entry(hash((rows.part(), label))).or_insert(index),
            },
            alone: label.is_empty(),
            number: cell("game").parse().unwrap_or(count),
            outcome,
            reason: files.reason(cell("reason")),
            plies: cell("plies").parse().ok(),
            forfeits: parse_forfeits(cell("forfeits")).unwrap_or_default(),
            key: game_key(cell("game"), rules, start, moves),
            opening: opening_key(cell("opening"), rules, start, moves),
            fingerprint: has_moves.then(|| fingerprint(rules, start, moves)),
            bots,
        };
        files.entries.push(entry);
        Ok(())
    }
}

/// The name in each seat of a row.
pub(super) fn seated_names<'a>(cell: &dyn Fn(&str) -> &'a str) -> ArrayVec<&'a str, MAX_SEATS> {
    let cells = SEATS.map(cell);
    // Data tools write a word where a cell was empty, but a seat that the rules fill holds a name.
    let rules = cell("rules");
    let filled = if rules.contains("Players=4") { 4 } else { 2 + usize::from(rules.contains("Players=3")) };
    let vacant =
        |seat: usize| ["", "NA", "N/A", "NaN", "nan", "NULL", "null", "None", "-"].contains(&cells[seat]);
    let seats = (filled..MAX_SEATS).rfind(|&seat| !vacant(seat)).map_or(filled, |last| last + 1);
    cells.into_iter().take(seats).map(cell::to_name).collect()
}

/// Whether every game has a twin with the sides exchanged and the same winner.
fn is_mirrored(entries: &[Entry]) -> bool {
    let mut balance = HashMap::<_, i64>::new();
    for Entry { bots, outcome, .. } in entries {
        let winner = if let Outcome::Win(seat) = outcome { Some(bots[seat.index()]) } else { None };
        let (low, high) = (bots[0].min(bots[1]), bots[0].max(bots[1]));
        *balance.entry((low, high, winner)).or_default() += if bots[0] == low { 1 } else { -1 };
    }
    !entries.is_empty() && balance.values().all(|&surplus| surplus == 0)
}
