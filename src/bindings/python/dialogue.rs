//! The protocol for `yote_engine.serve`. The engine's own interpreter keeps the position and answers
//! everything but the handshake, `isready` and `go`.

use std::sync::mpsc::{self, Receiver};

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::game::Game;
use super::played::each_game;
use super::values::{limit_keywords, refusal};
use crate::engine::{Interpreter, Limits, Options, Signals};
use crate::game::{Game as _, RULE_OPTIONS, Turn};
use crate::protocol::{Command, Dialect};

/// Tells the runner to send a `.py` bot whole games, so that it can see a repetition coming.
const KNOWS_RULES: &str = "KnowsRules";

/// The command on a line, in the one spelling that `serve` looks for; empty for the rest.
#[pyfunction]
pub(super) fn command_word(line: &str) -> &'static str {
    match Command::parse(line) {
        Some(Command::IsReady) => "isready",
        Some(Command::Go { .. }) => "go",
        Some(Command::Stop) => "stop",
        Some(Command::PonderHit) => "ponderhit",
        Some(Command::Quit) => "quit",
        Some(Command::NewGame) => "uginewgame",
        Some(Command::Position { .. } | Command::Moves(_) | Command::SetOption { .. }) => "change",
        _ => "",
    }
}

/// The game, the keywords of its `Limits`, the seed, and whether the move waits for `stop` or `ponderhit`.
type Question<'py> = (Game, Bound<'py, PyDict>, u64, bool);

#[pyclass(unsendable, module = "yote_engine._native")]
pub(super) struct Dialogue {
    name: String,
    /// The name of each of the bot's own options, and the rest of its `option` line.
    declarations: Vec<(String, String)>,
    /// Takes such a name and a value, or raises why it cannot.
    set_option: Py<PyAny>,
    interpreter: Interpreter,
    replies: Receiver<String>,
}

impl Dialogue {
    fn handshake(&self, dialect: Dialect) -> Vec<String> {
        let names = || RULE_OPTIONS.iter().map(|option| option.name).chain(["Seed"]);
        let is_ours = |line: &String| names().any(|name| line.split(' ').nth(2) == Some(name));
        let mut lines = vec![format!("id name {}", self.name.replace(char::is_control, " "))];
        lines.extend(Options::declarations().filter(is_ours));
        let own = self.declarations.iter().map(|(name, rest)| format!("option name {name} {rest}"));
        lines.extend(own.map(|line| line.replace(char::is_control, " ")));
        lines.push(format!("option name {KNOWS_RULES} type check default true"));
        lines.push(if dialect == Dialect::Uci { "uciok" } else { "ugiok" }.into());
        lines
    }

    /// `None` when there is no move to choose, which the interpreter can say best.
    fn question<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        moves: &str,
    ) -> PyResult<Option<Question<'py>>> {
        let Some((options, history)) = self.interpreter.accepted_game() else { return Ok(None) };
        let Some(game) = Game::of(options.rules, history) else { return Ok(None) };
        let (turn, seats, moves) = each_game!(&game.played, history => {
            let position = history.position();
            let moves = moves.split_whitespace().map(|word| position.parse_move(word).map(|mv| mv.to_string()));
            (position.turn(), position.seats(), moves.collect::<Result<Vec<_>, _>>())
        });
        let (Turn::Decide(mover), Ok(moves)) = (turn, moves) else { return Ok(None) };
        let keywords = limit_keywords(py, limits, seats)?;
        keywords.set_item("searchmoves", moves)?;
        keywords.set_item("infinite", limits.is_endless(mover))?;
        Ok(Some((game, keywords, options.seed, limits.ponder || limits.is_endless(mover))))
    }
}

#[pymethods]
impl Dialogue {
    #[new]
    fn new(name: String, declarations: Vec<(String, String)>, set_option: Py<PyAny>) -> PyResult<Self> {
        let is_taken = |name: &str| {
            Options::is_rule(name) || ["Seed", KNOWS_RULES].iter().any(|own| own.eq_ignore_ascii_case(name))
        };
        if let Some((name, _)) = declarations.iter().find(|(name, _)| is_taken(name)) {
            return Err(refusal(format!("an option cannot be named {name}, which serve declares itself")));
        }
        let (sender, replies) = mpsc::channel();
        let interpreter = Interpreter::new(move |line| drop(sender.send(line.to_owned())));
        Ok(Self { name, declarations, set_option, interpreter, replies })
    }

    /// The replies to a line, or the question that it puts to the bot.
    fn send<'py>(&mut self, py: Python<'py>, line: &str) -> PyResult<(Vec<String>, Option<Question<'py>>)> {
        match Command::parse(line) {
            Some(Command::Handshake(dialect)) => return Ok((self.handshake(dialect), None)),
            Some(Command::SetOption { name, .. }) if name.eq_ignore_ascii_case(KNOWS_RULES) => {
                return Ok((Vec::new(), None));
            }
            Some(Command::SetOption { name, value })
                if self.declarations.iter().any(|own| own.0.eq_ignore_ascii_case(&name)) =>
            {
                let error = self.set_option.call1(py, (name, value)).err();
                let reply = error.map(|error| format!("info string error: {}", error.value(py)));
                return Ok((Vec::from_iter(reply), None));
            }
            Some(Command::Go { limits, search_moves, oddities }) => {
                // The word that could not be read may have been the only limit.
                let is_clear =
                    |question: &Question<'_>| oddities.is_empty() || !question.3 || limits.infinite;
                if let Some(question) = self.question(py, &limits, &search_moves)?.filter(is_clear) {
                    return Ok((Vec::new(), Some(question)));
                }
            }
            _ => {}
        }
        self.interpreter.send(line, &Signals::default());
        Ok((self.replies.try_iter().collect(), None))
    }
}
