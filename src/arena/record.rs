//! One finished game.

use std::fmt;
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;

use super::adjudication::Forecasts;
use crate::engine::Score;
use crate::game::{MAX_SEATS, Outcome, Reason, Seat};

/// What a bot did to lose its seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// It overran its time by more than the margin.
    Time,
    /// It did not answer.
    Hang,
    /// It exited, panicked or gave an error.
    Crash,
    /// Its move was not legal.
    Illegal,
    /// It held more memory than it may.
    Memory,
}

impl Forfeit {
    pub(crate) const ALL: [Self; 5] = [Self::Time, Self::Hang, Self::Crash, Self::Illegal, Self::Memory];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Hang => "hang",
            Self::Crash => "crash",
            Self::Illegal => "illegal",
            Self::Memory => "memory",
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|forfeit| word.eq_ignore_ascii_case(forfeit.word()))
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// The `reason` column: the rule, the forfeit or the agreement that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Rule(Reason),
    Forfeit(Forfeit),
    Adjudicated,
}

impl Cause {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Rule(reason) => reason.word(),
            Self::Forfeit(forfeit) => forfeit.word(),
            Self::Adjudicated => "adjudicated",
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        use Reason::*;
        let rules = [Captured, Home, Repetition, Quiet, ThreePieces, Blocked];
        let causes = rules.map(Self::Rule).into_iter().chain(Forfeit::ALL.map(Self::Forfeit));
        causes.chain([Self::Adjudicated]).find(|cause| word.eq_ignore_ascii_case(cause.word()))
    }
}

/// Each seat's forfeit, if any. With more than two seats a game outlasts one, so `Cause` cannot hold them.
pub(crate) type Forfeits = [Option<Forfeit>; MAX_SEATS];

/// A row of `games.csv`, less the rules, which are the same for a whole run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameRecord {
    pub(crate) game: u64,
    pub(crate) group: u64,
    /// The bot in each seat, as an index into the run's names. No bot sits twice.
    pub(crate) bots: ArrayVec<usize, MAX_SEATS>,
    pub(crate) outcome: Outcome,
    pub(crate) cause: Cause,
    /// Every forfeit, the one that ended the game included.
    pub(crate) forfeits: Forfeits,
    pub(crate) plies: u32,
    /// `startpos` or position text.
    pub(crate) start: String,
    /// With single spaces between.
    pub(crate) moves: String,
}

/// A game with what is known of it besides its record. One that an earlier command played has only that.
#[derive(Clone, Debug)]
pub(crate) struct Finished {
    pub(crate) record: GameRecord,
    /// By seat.
    pub(crate) efforts: ArrayVec<Effort, MAX_SEATS>,
    pub(crate) faults: Vec<Fault>,
    /// Empty unless they were asked for.
    pub(crate) decisions: Vec<Decision>,
    pub(crate) forecasts: Forecasts,
    pub(crate) is_timed: bool,
    /// Until then, an interruption of the run makes the game void.
    pub(crate) stands_from: Option<Instant>,
}

impl From<GameRecord> for Finished {
    fn from(record: GameRecord) -> Self {
        let (efforts, faults, decisions, forecasts) = Default::default();
        Self { record, efforts, faults, decisions, forecasts, is_timed: false, stands_from: None }
    }
}

/// What one seat spent on a game, or one bot on many.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub(crate) moves: u64,
    pub(crate) time: Duration,
    pub(crate) longest: Duration,
    pub(crate) nodes: u64,
    /// Summed over the moves.
    pub(crate) depth: u64,
    /// The moves that overran their time within the margin, and by how much in all.
    pub(crate) late_moves: u64,
    pub(crate) lateness: Duration,
    /// Of an outside bot, where the system tells.
    pub(crate) resources: Option<Resources>,
}

/// What a bot's processes used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Resources {
    pub(crate) cpu: Duration,
    pub(crate) peak_mib: u64,
}

impl Effort {
    #[inline]
    pub(crate) fn add(&mut self, more: &Self) {
        self.moves += more.moves;
        self.time += more.time;
        self.longest = self.longest.max(more.longest);
        self.nodes = self.nodes.saturating_add(more.nodes);
        self.depth += more.depth;
        self.late_moves += more.late_moves;
        self.lateness += more.lateness;
        if let Some(more) = more.resources {
            let own = self.resources.get_or_insert_default();
            (own.cpu, own.peak_mib) = (own.cpu.saturating_add(more.cpu), own.peak_mib.max(more.peak_mib));
        }
    }

    /// A clause that says so, if most of many moves came late. The margin is there for accidents.
    pub(crate) fn habit_of_overrunning(&self) -> Option<String> {
        let Self { moves, late_moves, lateness, .. } = *self;
        (late_moves >= 5 && 2 * late_moves > moves).then(|| {
            let mean = lateness.div_f64(late_moves as f64);
            format!("overruns its time within the margin, on {late_moves} of {moves} moves, by {mean:.0?} on average")
        })
    }
}

/// Why a seat was forfeit.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) seat: Seat,
    pub(crate) kind: Forfeit,
    pub(crate) cause: String,
    /// The last dialogue, unless the bot has forfeited very often.
    pub(crate) transcript: Option<String>,
}

/// A move that a bot chose, with what it said of its search.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    /// The move's place among all of the game, from 1.
    pub(crate) ply: u32,
    pub(crate) seat: Seat,
    /// Before the move.
    pub(crate) position: String,
    pub(crate) chosen: String,
    pub(crate) score: Option<Score>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

/// Reads `p1win` to `p4win` or `draw`.
pub(crate) fn parse_outcome(word: &str) -> Option<Outcome> {
    let winner = ["p1win", "p2win", "p3win", "p4win"].iter().position(|win| word.eq_ignore_ascii_case(win));
    let win = winner.map(|seat| Outcome::Win(Seat::at(seat)));
    win.or_else(|| word.eq_ignore_ascii_case("draw").then_some(Outcome::Draw))
}

/// Reads the `forfeits` column, such as `p2:crash p4:time`.
pub(crate) fn parse_forfeits(text: &str) -> Option<Forfeits> {
    let mut forfeits = Forfeits::default();
    for entry in text.split_whitespace() {
        let (seat, word) = entry.split_once(':')?;
        let seat = ["p1", "p2", "p3", "p4"].iter().position(|name| seat.eq_ignore_ascii_case(name))?;
        forfeits[seat] = Some(Forfeit::from_word(word)?);
    }
    Some(forfeits)
}
