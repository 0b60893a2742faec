//! A run's own `games.csv`, written and read back exactly. `studies::records` reads files that people have saved.

use std::collections::HashMap;
use std::io::{self, Write};

use thiserror::Error;

use super::cell;
use super::rows::Rows;
use crate::arena::record::{Cause, GameRecord, parse_forfeits, parse_outcome};
use crate::game::{MAX_SEATS, Outcome, Rules};
use crate::suggest::excerpt;
use crate::system::WholeLines;

pub(crate) const GAMES_HEADER: &str =
    "game,group,rules,p1,p2,p3,p4,result,reason,plies,start,moves,forfeits\n";

/// Turns the records of one run into rows. Threads can share it.
#[derive(Clone, Debug)]
pub(crate) struct RowFormat {
    rules: String,
    names: Vec<String>,
}

impl RowFormat {
    /// No name may hold a line break: a row is a line.
    pub(crate) fn new(rules: &Rules, names: &[String]) -> Self {
        Self { rules: rules.to_string(), names: names.iter().map(|name| cell::guarded(name)).collect() }
    }

    pub(crate) fn write(&self, record: &GameRecord, out: &mut csv::Writer<impl Write>) -> io::Result<()> {
        let GameRecord { game, group, outcome, cause, plies, start, moves, .. } = record;
        let [p1, p2, p3, p4] = std::array::from_fn::<_, MAX_SEATS, _>(|seat| {
            record.bots.get(seat).map_or("", |&bot| &self.names[bot])
        });
        let forfeits =
            (1..).zip(record.forfeits).filter_map(|(seat, kind)| Some(format!("p{seat}:{}", kind?)));
        let (result, forfeits) = (outcome.to_string(), Vec::from_iter(forfeits).join(" "));
        Ok(out.serialize((
            game,
            group,
            &self.rules,
            p1,
            p2,
            p3,
            p4,
            result,
            cause.word(),
            plies,
            start,
            moves,
            forfeits,
        ))?)
    }
}

#[derive(Debug, Error)]
#[error("line {line}: {cause}")]
pub(crate) struct ReadError {
    line: u64,
    cause: String,
}

/// Yields the records of a run in constant memory. A last line with no line end is torn, and is left out.
pub(crate) struct GamesReader {
    rows: Rows,
    rules: String,
    bots: HashMap<String, usize>,
    seats: usize,
}

impl GamesReader {
    pub(crate) fn new(input: WholeLines, rules: &Rules, names: &[String], seats: usize) -> Self {
        let bots = names.iter().cloned().zip(0..).collect();
        Self { rows: Rows::new(input, GAMES_HEADER), rules: rules.to_string(), bots, seats }
    }

    /// The length of the header and the rows yielded so far.
    pub(crate) fn good_bytes(&self) -> u64 {
        self.rows.bytes()
    }

    fn parse(&self) -> Result<GameRecord, String> {
        let cells = &self.rows.cells;
        let bad = |at: usize| {
            let column = GAMES_HEADER.trim_end().split(',').nth(at).unwrap_or_default();
            format!("'{}' does not belong in column {column} of this run", excerpt(&cells[at]))
        };
        if cells[2] != self.rules {
            return Err(bad(2));
        }
        let mut bots = arrayvec::ArrayVec::new();
        for at in 3..3 + self.seats {
            let bot = self.bots.get(cell::to_name(&cells[at])).filter(|bot| !bots.contains(*bot));
            bots.push(*bot.ok_or_else(|| bad(at))?);
        }
        let seated = |outcome: &Outcome| !matches!(outcome, Outcome::Win(seat) if seat.index() >= self.seats);
        Ok(GameRecord {
            game: cells[0].parse().map_err(|_| bad(0))?,
            group: cells[1].parse().map_err(|_| bad(1))?,
            bots,
            outcome: parse_outcome(&cells[7]).filter(seated).ok_or_else(|| bad(7))?,
            cause: Cause::from_word(&cells[8]).ok_or_else(|| bad(8))?,
            plies: cells[9].parse().map_err(|_| bad(9))?,
            start: cells[10].into(),
            moves: cells[11].into(),
            forfeits: parse_forfeits(&cells[12]).ok_or_else(|| bad(12))?,
        })
    }
}

impl Iterator for GamesReader {
    type Item = Result<GameRecord, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.rows.advance().and_then(|is_there| is_there.then(|| self.parse()).transpose());
        record.map_err(|cause| ReadError { line: self.rows.line, cause }).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Forfeit;
    use crate::game::Seat;

    #[test]
    fn any_cut_of_a_file_reads_back_as_its_whole_rows() {
        let names = ["=cmd|' /C calc'!A0", "'=x", "a,\"b\";c", "'윷"].map(String::from);
        let record = GameRecord {
            game: 1,
            group: 1,
            bots: [2, 0, 3, 1].into(),
            outcome: Outcome::Win(Seat::P3),
            cause: Cause::Forfeit(Forfeit::Hang),
            forfeits: [Some(Forfeit::Hang), None, None, Some(Forfeit::Time)],
            plies: 2,
            start: "0,0/0,0 1 - throw".into(),
            moves: "do do@0".into(),
        };
        let (rules, mut file, mut ends) =
            (Rules::default(), Vec::from(GAMES_HEADER), vec![0, GAMES_HEADER.len()]);
        for _ in 0..2 {
            RowFormat::new(&rules, &names).write(&record, &mut cell::writer(&mut file)).unwrap();
            ends.push(file.len());
        }
        assert!(String::from_utf8_lossy(&file).contains(",'=cmd|' /C calc'!A0,'윷,''=x,"));
        for cut in 0..=file.len() {
            let whole = ends.iter().rposition(|&end| end <= cut).unwrap();
            let mut reader =
                GamesReader::new(WholeLines::new(io::Cursor::new(file[..cut].to_vec())), &rules, &names, 4);
            let records: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
            assert_eq!(records, vec![record.clone(); whole.saturating_sub(1)]);
            assert_eq!(reader.good_bytes(), ends[whole] as u64);
        }
    }
}
