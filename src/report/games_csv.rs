//! A run's own `games.csv`, written and read back exactly. `studies::records` reads files that people have saved.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use csv::StringRecord;

use super::cell;
use crate::arena::Result;
use crate::arena::record::{Cause, GameRecord, parse_forfeits, parse_outcome};
use crate::game::{MAX_SEATS, Outcome, Rules};
use crate::store::ResumeLog;
use crate::suggest::excerpt;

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

/// Reads the records of a run in constant memory.
pub(crate) struct GamesReader {
    pub(crate) log: ResumeLog,
    columns: Columns,
}

/// What the cells of this run's rows may hold.
struct Columns {
    rules: String,
    bots: HashMap<String, usize>,
    seats: usize,
}

impl GamesReader {
    pub(crate) fn open(path: &Path, rules: &Rules, names: &[String], seats: usize) -> Result<Self> {
        let columns =
            Columns { rules: rules.to_string(), bots: names.iter().cloned().zip(0..).collect(), seats };
        Ok(Self { log: ResumeLog::open(path, GAMES_HEADER, "mend the file, or restore it")?, columns })
    }

    pub(crate) fn next(&mut self) -> Result<Option<GameRecord>> {
        self.log.parse(|cells| self.columns.parse(cells))
    }
}

impl Columns {
    fn parse(&self, cells: &StringRecord) -> Result<GameRecord, String> {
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
        let record = GameRecord {
            game: cells[0].parse().map_err(|_| bad(0))?,
            group: cells[1].parse().map_err(|_| bad(1))?,
            bots,
            outcome: parse_outcome(&cells[7]).filter(seated).ok_or_else(|| bad(7))?,
            cause: Cause::from_word(&cells[8]).ok_or_else(|| bad(8))?,
            plies: cells[9].parse().map_err(|_| bad(9))?,
            start: cells[10].into(),
            moves: cells[11].into(),
            forfeits: parse_forfeits(&cells[12]).ok_or_else(|| bad(12))?,
        };
        let moves =
            record.moves.bytes().filter(|&byte| byte == b' ').count() + usize::from(!cells[11].is_empty());
        match record.cause {
            _ if moves != record.plies as usize => Err(format!("{} plies, but {moves} moves", record.plies)),
            Cause::Forfeit(kind) if !record.forfeits.contains(&Some(kind)) => Err(bad(12)),
            _ => Ok(record),
        }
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
            forfeits: [Some(Forfeit::Time), None, None, Some(Forfeit::Hang)],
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
        let saved = tempfile::NamedTempFile::new().unwrap();
        for cut in 0..=file.len() {
            // A row that lacks only its line end is whole.
            let whole = ends[2..].iter().filter(|&&end| end - 1 <= cut).count();
            std::fs::write(&saved, &file[..cut]).unwrap();
            let mut reader = GamesReader::open(saved.path(), &rules, &names, 4).unwrap();
            assert_eq!(
                Vec::from_iter(std::iter::from_fn(|| reader.next().unwrap())),
                vec![record.clone(); whole]
            );
            assert_eq!(reader.log.bytes() as usize, if cut < ends[1] { 0 } else { ends[whole + 1].min(cut) });
        }
    }
}
