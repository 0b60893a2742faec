//! `games.pgn`, for rating programs such as Ordo and BayesElo.

use std::io::{self, Write};
use std::path::Path;

use super::cell::printable;
use super::games_csv::GamesReader;
use crate::arena::record::GameRecord;
use crate::arena::record::{Cause, Forfeit};
use crate::game::{Outcome, Rules, Seat};
use crate::system::remake_file;

/// PGN lines stay under 80 characters, and a brace may be added at each end.
const LINE: usize = 77;

/// The `Event` tag, by which `rate` knows how our games are paired and where their moves are.
pub(crate) const PGN_EVENT: &str = "yote-runner";

/// Makes `games.pgn` from the `games.csv` of a two-seat run in `folder`.
pub(crate) fn write_pgn(folder: &Path, rules: &Rules, names: &[String]) -> io::Result<()> {
    let mut games =
        GamesReader::open(&folder.join("games.csv"), rules, names, 2).map_err(io::Error::other)?;
    let (variant, tags) = (rules.to_string(), names.iter().map(|name| tag_text(name)).collect::<Vec<_>>());
    remake_file(&folder.join("games.pgn"), |out| {
        let mut text = Vec::new();
        while let Some(record) = games.next().map_err(io::Error::other)? {
            text.clear();
            write_game(&record, &variant, &tags, &mut text)?;
            out.write_all(&text)?;
        }
        Ok(())
    })
}

fn tag_text(name: &str) -> String {
    printable(name).replace('\\', "\\\\").replace('"', "\\\"")
}

/// One of the values that the PGN standard lists. The tag `Reason` has our own, finer word.
fn termination(cause: Cause) -> &'static str {
    match cause {
        Cause::Rule(_) => "normal",
        Cause::Adjudicated => "adjudication",
        Cause::Forfeit(Forfeit::Time) => "time forfeit",
        Cause::Forfeit(Forfeit::Illegal | Forfeit::Memory) => "rules infraction",
        Cause::Forfeit(Forfeit::Hang | Forfeit::Crash) => "abandoned",
    }
}

fn write_game(record: &GameRecord, variant: &str, names: &[String], out: &mut Vec<u8>) -> io::Result<()> {
    let result = match record.outcome {
        Outcome::Win(Seat::P1) => "1-0",
        Outcome::Win(_) => "0-1",
        Outcome::Draw => "1/2-1/2",
    };
    writeln!(
        out,
        "[Event \"{PGN_EVENT}\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"{}\"]",
        record.game
    )?;
    writeln!(out, "[White \"{}\"]\n[Black \"{}\"]", names[record.bots[0]], names[record.bots[1]])?;
    writeln!(out, "[Result \"{result}\"]\n[Variant \"{variant}\"]")?;
    if record.start != "startpos" {
        writeln!(out, "[SetUp \"1\"]\n[FEN \"{}\"]", record.start)?;
    }
    writeln!(out, "[PlyCount \"{}\"]\n[Termination \"{}\"]", record.plies, termination(record.cause))?;
    writeln!(out, "[Reason \"{}\"]", record.cause.word())?;
    // The moves are a comment, because chess programs refuse a game with moves that they cannot play.
    out.extend(b"\n{");
    let mut rest = record.moves.as_bytes();
    while let Some(gap) = rest.get(..=LINE).and_then(|line| line.iter().rposition(|&byte| byte == b' ')) {
        out.extend(&rest[..gap]);
        out.push(b'\n');
        rest = &rest[gap + 1..];
    }
    out.extend(rest);
    writeln!(out, "}}\n{result}\n")
}
