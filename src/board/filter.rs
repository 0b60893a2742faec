//! Which lines the page may send to an engine.
//!
//! Only what is listed passes, so no option of any engine can name a file or a program.

use crate::game::RULE_OPTIONS;
use crate::suggest::excerpt;
use crate::system;

/// In MiB, for each engine.
pub(super) const MAX_HASH: u64 = 128;
const MAX_THREADS: usize = 8;
const MAX_LINES_OF_ANALYSIS: u64 = 16;

const COMMANDS: &[&str] = &["ugi", "isready", "uginewgame", "position", "moves", "go", "stop"];
/// All but `perft`, which can run for years.
const QUERIES: &[&str] = &[
    "p1turn",
    "gameover",
    "result",
    "reason",
    "turn",
    "moves",
    "move",
    "odds",
    "repetitions",
    "fen",
    "advice",
];
const UNCAPPED_OPTIONS: &[&str] = &["Seed", "Level", "Elo", "Style", "ShowWDL", "SolveEndings"];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("'{0}' is not a word of the protocol")]
    Word(String),
    #[error("the board does not pass on '{0}'")]
    Command(String),
    #[error("the board does not pass on the option '{0}'")]
    Option(String),
    #[error("the board allows {name} from 1 to {max}")]
    Range { name: &'static str, max: u64 },
}

pub(super) fn max_threads() -> u64 {
    system::cores().min(MAX_THREADS) as u64
}

/// The line as the engine gets it: rebuilt from the checked words, so that it can be read only one way.
pub(super) fn vet(line: &str) -> Result<String, Refusal> {
    let words: Vec<&str> = line.split_whitespace().collect();
    if let Some(word) = words.iter().find(|word| !is_plain(word)) {
        return Err(Refusal::Word(excerpt(word)));
    }
    let line = words.join(" ");
    match words[..] {
        [] => {}
        [command, ..] if COMMANDS.contains(&command) => {}
        ["query", subject, ..] if QUERIES.contains(&subject) => {}
        ["setoption", "name", name, "value", value] => vet_option(name, value)?,
        _ => return Err(Refusal::Command(excerpt(&line))),
    }
    Ok(line)
}

fn is_plain(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"@,/-".contains(&byte))
}

fn vet_option(name: &str, value: &str) -> Result<(), Refusal> {
    let is_named = |known: &str| known.eq_ignore_ascii_case(name);
    if RULE_OPTIONS.iter().map(|option| option.name).chain(UNCAPPED_OPTIONS.iter().copied()).any(is_named) {
        return Ok(());
    }
    let (name, max) = [("Hash", MAX_HASH), ("Threads", max_threads()), ("MultiPV", MAX_LINES_OF_ANALYSIS)]
        .into_iter()
        .find(|(known, _)| is_named(known))
        .ok_or_else(|| Refusal::Option(excerpt(name)))?;
    match value.parse() {
        Ok(number) if (1..=max).contains(&number) => Ok(()),
        _ => Err(Refusal::Range { name, max }),
    }
}
