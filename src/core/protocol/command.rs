//! The commands that the engine reads. Positions and moves stay text: only a game can judge them.

use super::words::{SyntaxError, Vocabulary, Words};
use super::{Dialect, Limits, MAX_LINE, go};
use crate::suggest::excerpt;

/// Deeper counts would not end in any game, and the limit bounds the recursion.
pub const MAX_PERFT_DEPTH: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Handshake(Dialect),
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// `fen` is `None` for the start position.
    Position {
        fen: Option<String>,
        moves: String,
    },
    Moves(String),
    /// Takes back so many entries of the move list.
    Undo(usize),
    Go {
        limits: Box<Limits>,
        search_moves: String,
        /// What could not be read, and was left out.
        oddities: Vec<SyntaxError>,
    },
    Stop,
    PonderHit,
    Quit,
    Query(Query),
    Diagram,
    Help,
    Refused(Refusal, SyntaxError),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    P1Turn,
    GameOver,
    Result,
    Reason,
    Turn,
    Moves,
    Move(String),
    Origin(String),
    Board,
    Advice,
    Odds,
    Repetitions,
    Fen,
    Perft(u32),
}

/// What a bad line was meant to be, which decides what its host is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Position,
    Go,
    Query,
    Other,
}

type Reader<T> = fn(&mut Words<'_>) -> Result<T, SyntaxError>;

const COMMANDS: Vocabulary<(Refusal, Reader<Command>)> = Vocabulary {
    kind: "command",
    entries: &[
        ("ugi", (Refusal::Other, |_| Ok(Command::Handshake(Dialect::Ugi)))),
        ("uci", (Refusal::Other, |_| Ok(Command::Handshake(Dialect::Uci)))),
        ("isready", (Refusal::Other, |_| Ok(Command::IsReady))),
        ("setoption", (Refusal::Other, read_option)),
        ("uginewgame", (Refusal::Other, |_| Ok(Command::NewGame))),
        ("ucinewgame", (Refusal::Other, |_| Ok(Command::NewGame))),
        ("position", (Refusal::Position, read_position)),
        ("moves", (Refusal::Position, |words| Ok(Command::Moves(words.remainder().into())))),
        ("undo", (Refusal::Other, read_undo)),
        ("go", (Refusal::Go, read_go)),
        ("stop", (Refusal::Other, |_| Ok(Command::Stop))),
        ("ponderhit", (Refusal::Other, |_| Ok(Command::PonderHit))),
        ("quit", (Refusal::Other, |_| Ok(Command::Quit))),
        ("query", (Refusal::Query, read_query)),
        ("help", (Refusal::Other, |_| Ok(Command::Help))),
        ("d", (Refusal::Other, |_| Ok(Command::Diagram))),
    ],
};

const QUERIES: Vocabulary<Reader<Query>> = Vocabulary {
    kind: "query",
    entries: &[
        ("p1turn", |_| Ok(Query::P1Turn)),
        ("gameover", |_| Ok(Query::GameOver)),
        ("result", |_| Ok(Query::Result)),
        ("reason", |_| Ok(Query::Reason)),
        ("turn", |_| Ok(Query::Turn)),
        ("moves", |_| Ok(Query::Moves)),
        ("move", |words| words.expect("a move", |word| Some(Query::Move(word.into())))),
        ("origin", |words| words.expect("a move", |word| Some(Query::Origin(word.into())))),
        ("board", |_| Ok(Query::Board)),
        ("advice", |_| Ok(Query::Advice)),
        ("odds", |_| Ok(Query::Odds)),
        ("repetitions", |_| Ok(Query::Repetitions)),
        ("fen", |_| Ok(Query::Fen)),
        ("perft", |words| {
            let depth = |word: &str| word.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH);
            words.expect("a depth from 0 to 64", depth).map(Query::Perft)
        }),
    ],
};

impl Command {
    /// Reads a line without its line end; `None` when it is blank.
    #[doc(hidden)]
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = Words::new(line.trim_start_matches('\u{feff}'));
        let first = words.next();
        if line.len() > MAX_LINE {
            let first = first.unwrap_or_default();
            let refusal = COMMANDS.get(first).map_or(Refusal::Other, |&(refusal, _)| refusal);
            return Some(Self::Refused(refusal, SyntaxError::TooLong(excerpt(first))));
        }
        Some(match COMMANDS.look_up(first?) {
            Err(error) => Self::Refused(Refusal::Other, error),
            Ok(&(refusal, read)) => read(&mut words)
                .and_then(|command| words.expect_end().map(|()| command))
                .unwrap_or_else(|error| Self::Refused(refusal, error)),
        })
    }
}

fn read_option(words: &mut Words<'_>) -> Result<Command, SyntaxError> {
    words.expect("'name'", |word| word.eq_ignore_ascii_case("name").then_some(()))?;
    words.clone().expect("an option's name", |word| (!word.eq_ignore_ascii_case("value")).then_some(()))?;
    let name = words.text_until(|word| word.eq_ignore_ascii_case("value")).into();
    words.accept("value");
    Ok(Command::SetOption { name, value: words.remainder().into() })
}

fn read_position(words: &mut Words<'_>) -> Result<Command, SyntaxError> {
    let is_fen = words.expect("'startpos' or 'fen'", |word| match word.to_ascii_lowercase().as_str() {
        "startpos" => Some(false),
        "fen" => Some(true),
        _ => None,
    })?;
    let fen = is_fen.then(|| words.text_until(|word| word.eq_ignore_ascii_case("moves")).into());
    let moves = if words.accept("moves") { words.remainder() } else { "" };
    Ok(Command::Position { fen, moves: moves.into() })
}

fn read_undo(words: &mut Words<'_>) -> Result<Command, SyntaxError> {
    match words.clone().next() {
        Some(_) => words.expect("a whole number from 0 up", |word| word.parse().ok()).map(Command::Undo),
        None => Ok(Command::Undo(1)),
    }
}

fn read_go(words: &mut Words<'_>) -> Result<Command, SyntaxError> {
    let (limits, search_moves, oddities) = go::read(words);
    Ok(Command::Go { limits: Box::new(limits), search_moves, oddities })
}

fn read_query(words: &mut Words<'_>) -> Result<Command, SyntaxError> {
    let read = QUERIES.look_up(words.expect("a question, such as 'moves'", Some)?)?;
    read(words).map(Command::Query)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Go;

    #[test]
    fn a_written_go_reads_back_the_same() {
        let limits = Limits {
            depth: Some(3),
            nodes: Some(u64::MAX),
            movetime: Some(0),
            time: [Some(1), Some(2), Some(3), Some(4)],
            increment: [5, 6, 7, 8],
            moves_to_go: Some(9),
            infinite: true,
            ponder: true,
            full: true,
        };
        let line = Go { limits: &limits, search_moves: &["c3", "a1"] }.to_string();
        let read =
            Command::Go { limits: Box::new(limits), search_moves: "c3 a1".into(), oddities: Vec::new() };
        assert_eq!(Command::parse(&line), Some(read));
    }

    #[test]
    fn a_value_keeps_its_case_and_inner_spaces() {
        let read = Command::SetOption { name: "evalfile".into(), value: "My  value.net".into() };
        assert_eq!(Command::parse("\u{feff} SETOPTION\tname evalfile Value  My  value.net "), Some(read));
    }
}
