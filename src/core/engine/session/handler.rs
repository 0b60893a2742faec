//! Carries out commands under one set of rules.

use std::fmt::Display;
use std::fs::File;

use super::output::Output;
use super::request::{Answer, Endless};
use crate::engine::{Engine, EngineError, Options, Playable};
use crate::game::History;
use crate::protocol::{Dialect, Refusal};
use crate::search::Signals;

/// What outlasts a change of game.
#[derive(Default)]
pub(super) struct Settings {
    pub(super) options: Options,
    pub(super) dialect: Dialect,
}

/// What a handler is ready for after a command.
pub(super) enum Next {
    Command,
    NewRules(Box<Settings>),
    Quit,
}

/// The engine and the position under one set of rules.
pub(super) struct CommandHandler<G: Playable> {
    pub(super) output: Output,
    pub(super) settings: Settings,
    pub(super) history: History<G>,
    /// The start and the moves of the `position` command that gave the history, if one did.
    wording: Option<(Option<String>, String)>,
    /// Whether the host's last position was refused, so that ours is the wrong board.
    pub(super) position_refused: bool,
    /// Whether a `go` has been refused for that, which is the end of the game for a host with no rules.
    pub(super) gave_up: bool,
    /// Built when first needed, and lent to an endless search while that runs.
    pub(super) engine: Option<Engine<G>>,
    /// Whether the engine must forget. It waits, because hosts send `Seed` and `uginewgame` together.
    pub(super) reset_due: bool,
    pub(super) endless: Option<Endless<G>>,
}

impl<G: Playable> CommandHandler<G> {
    pub(super) fn new(settings: Settings, output: Output) -> Self {
        let history = History::new(G::start(&settings.options.rules));
        Self {
            output,
            settings,
            history,
            wording: None,
            position_refused: false,
            gave_up: false,
            engine: None,
            reset_due: false,
            endless: None,
        }
    }

    /// Reports a bad line, and gives its host whatever it is waiting for.
    pub(super) fn refuse(&mut self, refusal: Refusal, error: impl Display) {
        if refusal == Refusal::Go {
            // Each `go` gets its `bestmove` in order.
            self.stop_endless();
        }
        self.output.error(error);
        match refusal {
            Refusal::Position => self.position_refused = true,
            Refusal::Go => self.output.write("bestmove none"),
            Refusal::Query => self.output.write("response error"),
            Refusal::Other => {}
        }
    }

    pub(super) fn start(&self) -> G {
        G::start(&self.settings.options.rules)
    }

    /// Ends the endless search, if there is one, with its `bestmove`.
    pub(super) fn stop_endless(&mut self) {
        if let Some(search) = self.endless.take() {
            self.deliver(search.state.answer(Signals::stop));
        }
    }

    /// The engine that the options describe, in the state that the commands so far call for.
    pub(super) fn take_engine(&mut self) -> Result<Engine<G>, EngineError> {
        let options = &self.settings.options;
        let reset_due = std::mem::take(&mut self.reset_due);
        let Some(mut engine) = self.engine.take() else {
            let engine = Engine::new(options)?;
            engine.notes().iter().for_each(|note| self.output.note(note));
            return Ok(engine);
        };
        if reset_due {
            engine.new_game(options.seed);
        }
        engine.adjust(options);
        Ok(engine)
    }

    pub(super) fn deliver(&mut self, (engine, line): Answer<G>) {
        self.output.write(&line);
        self.engine = Some(engine);
    }

    pub(super) fn handshake(&mut self, dialect: Dialect) {
        self.settings.dialect = dialect;
        let options: String = Options::declarations().map(|line| line + "\n").collect();
        let done = if dialect == Dialect::Uci { "uciok" } else { "ugiok" };
        let version = env!("CARGO_PKG_VERSION");
        self.output.write(&format!(
            "id name yote-engine {version}\nid author the yote-engine project\n{options}{done}"
        ));
    }

    /// Loads files and allocates now, off the clock.
    pub(super) fn get_ready(&mut self) {
        if self.endless.is_none() {
            // Options may clash until the host has sent them all, so only `go` reports that.
            self.engine = self.take_engine().ok();
        }
        self.output.write("readyok");
    }

    pub(super) fn set_option(&mut self, name: &str, value: &str) -> Next {
        let options = match self.options_with(name, value) {
            Ok(options) => options,
            Err(error) => {
                self.refuse(Refusal::Other, error);
                return Next::Command;
            }
        };
        self.stop_endless();
        if !self.settings.options.builds_the_same_search(&options) || names_a_file(name) {
            self.engine = None;
        }
        self.reset_due |= name.eq_ignore_ascii_case("Seed");
        self.settings.options = options;
        if Options::is_rule(name) {
            Next::NewRules(Box::new(std::mem::take(&mut self.settings)))
        } else {
            Next::Command
        }
    }

    fn options_with(&self, name: &str, value: &str) -> Result<Options, String> {
        let mut options = self.settings.options.clone();
        options.set(name, value).map_err(|error| error.to_string())?;
        // Whether the weights suit the game is known only at `go`, but a wrong path is known now.
        if let Some(path) = options.eval_file.as_ref().filter(|_| name.eq_ignore_ascii_case("EvalFile")) {
            let refusal = |cause: &dyn Display| format!("cannot read EvalFile '{}': {cause}", path.display());
            if !path.metadata().map_err(|error| refusal(&error))?.is_file() {
                return Err(refusal(&"it is not a file"));
            }
            File::open(path).map_err(|error| refusal(&error))?;
        }
        Ok(options)
    }

    /// Hosts send the whole game before each move, and only its end is new.
    pub(super) fn set_position(&mut self, fen: Option<String>, moves: String) {
        let known = self.wording.as_ref().filter(|(start, _)| *start == fen);
        let news = known.and_then(|(_, played)| moves.strip_prefix(played.as_str())?.strip_prefix(' '));
        let (history, news) = match (news, &fen) {
            (Some(news), _) => (self.history.clone(), news),
            (None, None) => (History::new(self.start()), &*moves),
            (None, Some(fen)) => match G::parse(fen, &self.settings.options.rules) {
                Ok(start) => (History::new(start), &*moves),
                Err(error) => return self.refuse(Refusal::Position, error),
            },
        };
        if self.play_on(history, news) {
            self.wording = Some((fen, moves));
        }
    }

    /// Says whether the moves were accepted.
    pub(super) fn play_on(&mut self, mut history: History<G>, moves: &str) -> bool {
        match moves.split_whitespace().try_for_each(|word| history.play_text(word).map(drop)) {
            Ok(()) => self.accept(history),
            Err(error) => self.refuse(Refusal::Position, error),
        }
        !self.position_refused
    }

    pub(super) fn undo(&mut self, count: usize) {
        let played = self.history.moves().len();
        if count > played {
            return self.refuse(Refusal::Other, format!("cannot 'undo' {count}: the move list has {played}"));
        }
        let mut history = self.history.clone();
        (0..count).for_each(|_| _ = history.undo());
        self.accept(history);
    }

    pub(super) fn accept(&mut self, history: History<G>) {
        self.stop_endless();
        (self.history, self.wording, self.position_refused, self.gave_up) = (history, None, false, false);
    }
}

/// Setting such an option again reads the files again, for they may have changed.
fn names_a_file(option: &str) -> bool {
    ["EvalFile", "TablebasePath"].iter().any(|name| name.eq_ignore_ascii_case(option))
}
