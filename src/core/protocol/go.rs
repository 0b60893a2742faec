//! The `go` command.

use std::fmt::{self, Display};

use super::Limits;
use super::words::{SyntaxError, Vocabulary, Words};

/// A `go` line. `Display` writes it without the line end.
#[derive(Clone, Copy, Debug)]
pub struct Go<'a, M> {
    pub limits: &'a Limits,
    /// Empty for every legal move.
    pub search_moves: &'a [M],
}

impl<M: Display> Display for Go<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = self.limits;
        f.write_str(if limits.ponder { "go ponder" } else { "go" })?;
        let clocks = || (1..).zip(limits.time).zip(limits.increment);
        for ((seat, time), _) in clocks() {
            time.map_or(Ok(()), |time| write!(f, " p{seat}time {time}"))?;
        }
        for ((seat, time), increment) in clocks() {
            time.map_or(Ok(()), |_| write!(f, " p{seat}inc {increment}"))?;
        }
        let counts = [
            ("movestogo", limits.moves_to_go.map(u64::from)),
            ("depth", limits.depth.map(u64::from)),
            ("nodes", limits.nodes),
            ("movetime", limits.movetime),
        ];
        for (word, count) in counts {
            count.map_or(Ok(()), |count| write!(f, " {word} {count}"))?;
        }
        if limits.infinite {
            f.write_str(" infinite")?;
        }
        if limits.full {
            f.write_str(" full")?;
        }
        if !self.search_moves.is_empty() {
            f.write_str(" searchmoves")?;
        }
        self.search_moves.iter().try_for_each(|mv| write!(f, " {mv}"))
    }
}

#[derive(Clone, Copy)]
enum Keyword {
    Depth,
    Nodes,
    MoveTime,
    Time(usize),
    Increment(usize),
    MovesToGo,
    SearchMoves,
    Ponder,
    Infinite,
    Full,
}

const KEYWORDS: Vocabulary<Keyword> = Vocabulary {
    kind: "limit",
    entries: &[
        ("depth", Keyword::Depth),
        ("nodes", Keyword::Nodes),
        ("movetime", Keyword::MoveTime),
        ("p1time", Keyword::Time(0)),
        ("p2time", Keyword::Time(1)),
        ("p3time", Keyword::Time(2)),
        ("p4time", Keyword::Time(3)),
        ("wtime", Keyword::Time(0)),
        ("btime", Keyword::Time(1)),
        ("p1inc", Keyword::Increment(0)),
        ("p2inc", Keyword::Increment(1)),
        ("p3inc", Keyword::Increment(2)),
        ("p4inc", Keyword::Increment(3)),
        ("winc", Keyword::Increment(0)),
        ("binc", Keyword::Increment(1)),
        ("movestogo", Keyword::MovesToGo),
        ("searchmoves", Keyword::SearchMoves),
        ("ponder", Keyword::Ponder),
        ("infinite", Keyword::Infinite),
        ("full", Keyword::Full),
    ],
};

/// No more are kept, so that a line of nonsense gets a short answer.
const MOST_ODDITIES: usize = 4;

/// Reads the words after `go` into the limits, the `searchmoves` and what could not be read. A missing move
/// loses the game, so whatever can be made out is kept.
pub(super) fn read(words: &mut Words<'_>) -> (Limits, String, Vec<SyntaxError>) {
    let (mut limits, mut search_moves, mut oddities) = (Limits::default(), "", Vec::new());
    while let Some(word) = words.next() {
        let mut ahead = words.clone();
        let read = KEYWORDS.look_up(word).and_then(|&keyword| {
            match keyword {
                Keyword::Depth => limits.depth = Some(small_count(&mut ahead)?),
                Keyword::Nodes => limits.nodes = Some(count(&mut ahead)?),
                Keyword::MoveTime => limits.movetime = Some(count(&mut ahead)?),
                Keyword::Time(seat) => limits.time[seat] = Some(time_left(&mut ahead)?),
                Keyword::Increment(seat) => limits.increment[seat] = count(&mut ahead)?,
                // Some hosts write 0 for a clock that must last the whole game.
                Keyword::MovesToGo => {
                    limits.moves_to_go = Some(small_count(&mut ahead)?).filter(|&moves| moves > 0)
                }
                Keyword::SearchMoves => {
                    ahead.clone().expect("a move", |word| (!is_keyword(word)).then_some(()))?;
                    search_moves = ahead.text_until(is_keyword);
                }
                Keyword::Ponder => limits.ponder = true,
                Keyword::Infinite => limits.infinite = true,
                Keyword::Full => limits.full = true,
            }
            Ok(())
        });
        match read {
            Ok(()) => *words = ahead,
            Err(oddity) => {
                words.text_until(is_keyword);
                oddities.push(oddity);
                oddities.truncate(MOST_ODDITIES);
            }
        }
    }
    (limits, search_moves.into(), oddities)
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.get(word).is_some()
}

/// A script that divides its time writes fractions, and one that multiplies it writes `1e6`.
fn number(word: &str) -> Option<i128> {
    word.parse()
        .ok()
        .or_else(|| word.parse().ok().filter(|real: &f64| real.is_finite()).map(|real| real as i128))
}

fn count(words: &mut Words<'_>) -> Result<u64, SyntaxError> {
    words.expect("a whole number from 0 up", |word| number(word)?.min(u64::MAX.into()).try_into().ok())
}

fn small_count(words: &mut Words<'_>) -> Result<u32, SyntaxError> {
    Ok(count(words)?.try_into().unwrap_or(u32::MAX))
}

/// A host that tolerates a small overrun sends a negative time, which counts as none left.
fn time_left(words: &mut Words<'_>) -> Result<u64, SyntaxError> {
    words
        .expect("a whole number of milliseconds", |word| Some(number(word)?.clamp(0, u64::MAX.into()) as u64))
}
