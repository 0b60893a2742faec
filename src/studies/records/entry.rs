//! One game of a result file, and the keys by which it is told from others.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use arrayvec::ArrayVec;

use super::words;
use crate::arena::openings::STARTPOS;
use crate::arena::record::{Forfeit, Forfeits};
use crate::arena::repeats::{game_hash, opening_hash};
use crate::game::{Internals, MAX_SEATS, Outcome, Rules};
use crate::games::with_game;

/// Fewer plies than this stand for a walkover or for moves that nobody took down.
pub(super) const SHORTEST_GAME: u32 = 10;

pub(super) type Seats = ArrayVec<u16, MAX_SEATS>;

/// A game in few bytes. All are held, since the games of a group may lie anywhere in a file.
pub(crate) struct Entry {
    /// A group goes by the index of its first entry, and so does a game that is `alone`, in no group.
    pub(crate) group: u32,
    pub(crate) alone: bool,
    /// As its file counts.
    pub(crate) number: u32,
    pub(crate) bots: Seats,
    pub(crate) outcome: Outcome,
    /// An index into `ResultFiles::reasons`.
    pub(crate) reason: Option<u8>,
    pub(crate) plies: Option<u32>,
    pub(crate) forfeits: Forfeits,
    /// Equal for games that repeat each other, where the file gives their moves.
    pub(crate) key: Option<u64>,
    /// Equal for games with the same opening, where the file names it or gives the moves.
    pub(crate) opening: Option<u64>,
    /// Stands for the rules, the start and the moves, where they are known.
    pub(super) fingerprint: Option<u64>,
}

/// What tells a game from its repeats, if its moves are given. Fresh throws can bring the same moves
/// again, so a game of chance repeats only under the same `number`, as in a copy of its run.
pub(super) fn game_key(number: &str, rules: &str, start: &str, moves: &str) -> Option<u64> {
    let number = has_chance(rules).then_some(number);
    (!moves.is_empty() && number != Some("")).then(|| hash((fingerprint(rules, start, moves), number)))
}

/// The same for games that began alike, by the opening's `name` or else by the start and the moves.
/// Fresh throws make a game independent of its opening's other games.
pub(super) fn opening_key(name: &str, rules: &str, start: &str, moves: &str) -> Option<u64> {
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
pub(super) fn own_rules(rules: &str) -> Option<Rules> {
    rules.split(' ').next().filter(|game| !game.is_empty())?.parse().ok()
}

/// The same for a game in a table and in PGN.
pub(super) fn fingerprint(rules: &str, start: &str, moves: &str) -> u64 {
    hash((rules, game_hash(start.trim_start_matches(STARTPOS), moves.trim())))
}

/// The loser's forfeit in a game of two, by our own word for the ending, the PGN standard's, or that of
/// cutechess, fastchess, lichess or chess.com.
pub(super) fn forfeit(reason: &str, outcome: Outcome, seats: usize) -> Forfeits {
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

pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
