//! The games in any number of result files, ours or anyone's.

mod cells;
mod coding;
mod columns;
mod copies;
mod layout;
mod moves;
mod pairs;
mod pgn;
mod roster;
mod score;
mod sheet;
pub(crate) mod table;
mod verdict;
mod words;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{BufRead, Cursor, Read};
use std::path::{Path, PathBuf};

use arrayvec::ArrayVec;
pub(crate) use columns::Columns;
use copies::Copies;
use roster::Roster;
pub(super) use sheet::{Sheet, seated_names};
use table::Rows;
pub(super) use verdict::read_outcome;

use crate::arena::openings::STARTPOS;
use crate::arena::record::{Forfeit, Forfeits};
use crate::arena::repeats::{game_hash, opening_hash};
use crate::arena::{Error, Result, refuse};
use crate::game::{Internals, MAX_SEATS, Outcome, Rules};
use crate::games::with_game;
use crate::stats::ordered_pairs;
use crate::suggest::excerpt;
use crate::text_file;

/// Enough to tell PGN from a table.
const HEAD_BYTES: u64 = 1 << 16;
const MOST_GAMES: usize = 100_000_000;
/// More than this, and the column holds free text that is of no use in a table.
const MOST_LABELS: usize = 32;
/// Fewer plies than this stand for a walkover or for moves that nobody took down.
const SHORTEST_GAME: u32 = 10;

type Seats = ArrayVec<u16, MAX_SEATS>;

/// A game in few bytes. All are held, since the games of a group may lie anywhere in a file.
pub(super) struct Entry {
    /// A group goes by the index of its first entry, and so does a game that is `alone`, in no group.
    pub(super) group: u32,
    pub(super) alone: bool,
    /// As its file counts.
    pub(super) number: u32,
    pub(super) bots: Seats,
    pub(super) outcome: Outcome,
    /// An index into `ResultFiles::reasons`.
    pub(super) reason: Option<u8>,
    pub(super) plies: Option<u32>,
    pub(super) forfeits: Forfeits,
    /// Equal for games that repeat each other, where the file gives their moves.
    pub(super) key: Option<u64>,
    /// Equal for games with the same opening, where the file names it or gives the moves.
    pub(super) opening: Option<u64>,
    /// Stands for the rules, the start and the moves, where they are known.
    fingerprint: Option<u64>,
}

#[derive(Default)]
pub(crate) struct ResultFiles {
    pub(super) entries: Vec<Entry>,
    pub(super) reasons: Vec<String>,
    pub(super) rules: BTreeSet<String>,
    /// Whether some table does not say who moved first.
    pub(super) lacks_seats: bool,
    roster: Roster,
    /// What was passed over or assumed: where first, and how often.
    remarks: BTreeMap<String, (String, u64)>,
}

/// The file itself, or the `games.csv` of a run's folder.
pub(super) fn games_file(path: &Path) -> PathBuf {
    if path.is_dir() { path.join("games.csv") } else { path.into() }
}

fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    text_file::open(path).map_err(Error::bad_input)
}

impl ResultFiles {
    /// Reads each file or run folder, and keeps a game that several of them hold once.
    pub(crate) fn of_paths(paths: &[PathBuf], columns: &Columns) -> Result<Self> {
        let (mut files, mut seen, mut copies) = (Self::default(), HashSet::new(), Copies::default());
        let mut is_copy = Vec::new();
        for path in paths {
            let (file, first) = (games_file(path), files.entries.len());
            if !seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                refuse!("{} is given twice, which would count its games twice", file.display());
            }
            files.read_file(&file, columns)?;
            if paths.len() > 1 {
                is_copy.extend(copies.mark(&files.entries[first..]));
                let count = is_copy[first..].iter().filter(|&&is_copy| is_copy).count();
                if count > 0 {
                    let what = format!("{count} of its games are in an earlier file too, and count once");
                    files.remark(file.display().to_string(), &what);
                }
            }
        }
        let mut is_copy = is_copy.into_iter();
        files.entries.retain(|_| is_copy.next() != Some(true));
        Ok(files)
    }

    /// Adds the games of a table, wherever its cells come from.
    pub(crate) fn read_rows(&mut self, rows: &mut impl Rows, columns: &Columns) -> Result<()> {
        table::read(rows, columns, self)
    }

    fn read_file(&mut self, path: &Path, columns: &Columns) -> Result<()> {
        let (mut input, mut head) = (open(path)?, Vec::new());
        // An error here comes again at the next read, which knows its place.
        let _ = input.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
        let is_pgn = pgn::is_pgn(path, &head);
        if is_pgn && head.contains(&0) {
            refuse!("{}: {}", path.display(), text_file::BINARY);
        }
        let input = Box::new(Cursor::new(head).chain(input));
        if is_pgn {
            return pgn::read(path, input, self);
        }
        let mut sheet = Sheet::new(path, input, columns)?;
        self.read_rows(&mut sheet, columns)?;
        sheet.torn.into_iter().for_each(|place| self.remark(place, "left out a last row that was cut short"));
        Ok(())
    }

    /// In the order of their first games.
    pub(super) fn names(&self) -> &[String] {
        self.roster.names()
    }

    pub(super) fn remarks(&self) -> impl Iterator<Item = String> {
        self.remarks.iter().map(|(what, (place, count))| match count {
            1 => format!("{place}: {what}"),
            _ => format!("{place} and {} more: {what}", count - 1),
        })
    }

    fn remark(&mut self, place: String, what: &str) {
        self.remarks.entry(what.into()).or_insert((place, 0)).1 += 1;
    }

    /// The bots of these names, or `None` for a game that cannot be rated.
    fn seat(&mut self, names: &[&str], place: &dyn Fn() -> String) -> Result<Option<Seats>> {
        let refusal = |cause: String| Error::BadInput(format!("{}: {cause}", place()));
        if self.entries.len() == MOST_GAMES {
            return Err(refusal(format!("there are more games than the limit of {MOST_GAMES}")));
        }
        let mut bots = Seats::new();
        for name in names {
            let (bot, doubt) = self.roster.enter(name).map_err(refusal)?;
            doubt.into_iter().for_each(|doubt| self.remark(place(), &doubt));
            bots.push(bot);
        }
        match ordered_pairs(bots.len()).find(|&(a, b)| bots[a] == bots[b]) {
            None => Ok(Some(bots)),
            Some((a, b)) if names[a] == names[b] => {
                let name = excerpt(names[a]);
                self.remark(
                    place(),
                    &format!("left out a game in which both sides have the same name, '{name}'"),
                );
                Ok(None)
            }
            Some((a, b)) => {
                let (a, b) = (excerpt(names[a]), excerpt(names[b]));
                Err(refusal(format!("'{a}' and '{b}' meet, but count as one name; rename one of them")))
            }
        }
    }

    fn note_rules(&mut self, rules: &str) {
        if !rules.is_empty() && self.rules.len() < MOST_LABELS && !self.rules.contains(rules) {
            self.rules.insert(rules.into());
        }
    }

    fn reason(&mut self, word: &str) -> Option<u8> {
        let known = self.reasons.iter().position(|reason| reason.eq_ignore_ascii_case(word));
        if known.is_none() && !word.is_empty() && self.reasons.len() < MOST_LABELS {
            self.reasons.push(word.to_ascii_lowercase());
            return Some(self.reasons.len() as u8 - 1);
        }
        known.map(|at| at as u8)
    }
}

/// What tells a game from its repeats, if its moves are given. Fresh throws can bring the same moves
/// again, so a game of chance repeats only under the same `number`, as in a copy of its run.
fn game_key(number: &str, rules: &str, start: &str, moves: &str) -> Option<u64> {
    let number = has_chance(rules).then_some(number);
    (!moves.is_empty() && number != Some("")).then(|| hash((fingerprint(rules, start, moves), number)))
}

/// The same for games that began alike, by the opening's `name` or else by the start and the moves.
/// Fresh throws make a game independent of its opening's other games.
fn opening_key(name: &str, rules: &str, start: &str, moves: &str) -> Option<u64> {
    let key = match (name, start, moves) {
        ("" | "?", "", "") => None,
        ("" | "?", "", _) => Some(opening_hash(STARTPOS, moves)),
        ("" | "?", ..) => Some(opening_hash(start, moves)),
        _ => Some(hash((name, start))),
    };
    key.filter(|_| !has_chance(rules))
}

fn has_chance(rules: &str) -> bool {
    own_rules(rules).is_some_and(|rules| with_game!(rules, G => G::HAS_CHANCE))
}

/// The game, if it is one of ours.
fn own_rules(rules: &str) -> Option<Rules> {
    rules.split(' ').next().filter(|game| !game.is_empty())?.parse().ok()
}

/// The same for a game in a table and in PGN.
fn fingerprint(rules: &str, start: &str, moves: &str) -> u64 {
    hash((rules, game_hash(start.trim_start_matches(STARTPOS), moves.trim())))
}

/// The loser's forfeit in a game of two, by our own word for the ending, the PGN standard's, or that of
/// cutechess, fastchess, lichess or chess.com.
fn forfeit(reason: &str, outcome: Outcome, seats: usize) -> Forfeits {
    let mut forfeits = Forfeits::default();
    if let (2, Outcome::Win(winner)) = (seats, outcome) {
        forfeits[1 - winner.index()] = match words::key(reason).as_str() {
            "timeforfeit" | "outoftime" | "ontime" => Some(Forfeit::Time),
            "rulesinfraction" | "illegalmove" => Some(Forfeit::Illegal),
            "stalledconnection" => Some(Forfeit::Hang),
            "abandoned" | "gameabandoned" | "disconnect" => Some(Forfeit::Crash),
            word => Forfeit::from_word(word),
        };
    }
    forfeits
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
