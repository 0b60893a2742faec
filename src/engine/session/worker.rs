//! Carries out commands in order.

use std::fmt::Display;
use std::fs::File;

use super::go::Endless;
use super::inbox::Letter;
use super::{Inbox, Output};
use crate::engine::{Options, Playable, Thinker};
use crate::game::History;
use crate::games::with_game;
use crate::protocol::{Command, Dialect, Refusal};

const HELP: &str = "\
ugi                                   name and options (uci works too)
isready                               answers readyok, even during a search
setoption name N value V              sets an option, such as Game, Threads or Level
uginewgame                            forgets all earlier search
position startpos|fen F [moves M...]  sets the position and its history
moves M...                            plays on from the current position
go [depth N] [nodes N] [movetime MS]  searches, and answers bestmove
   [p1time MS] [p1inc MS] ... [movestogo N] [searchmoves M...] [ponder] [infinite]
stop                                  ends the search
ponderhit                             the expected move was played: the clock starts
query p1turn|turn|gameover|result|reason|moves|odds|repetitions|fen
query move M                          what a move would do
query perft D                         counts the move sequences of length D
d                                     draws the position
help                                  this list; protocol.md has the whole reference
quit                                  exits";

/// What outlasts a change of game.
#[derive(Default)]
pub(super) struct Settings {
    pub(super) options: Options,
    pub(super) dialect: Dialect,
}

/// Why a worker stops serving.
#[derive(PartialEq, Eq)]
enum Exit {
    NewRules,
    Done,
}

/// Answers commands until `quit` or the end of input.
pub(super) fn serve(inbox: &Inbox, output: &Output) {
    /// Frees a sender that waits for room, even after a panic.
    struct Farewell<'a>(&'a Inbox);
    impl Drop for Farewell<'_> {
        fn drop(&mut self) {
            self.0.abandon();
        }
    }
    let _farewell = Farewell(inbox);
    let mut settings = Settings::default();
    while with_game!(settings.options.rules, G => Worker::<G>::new(inbox, output, &mut settings).run())
        == Exit::NewRules
    {}
}

/// The engine under one set of rules.
pub(super) struct Worker<'a, G: Playable> {
    pub(super) inbox: &'a Inbox,
    pub(super) output: &'a Output,
    pub(super) settings: &'a mut Settings,
    pub(super) history: History<G>,
    /// Whether the host's last position was refused, so that ours is the wrong board.
    pub(super) position_refused: bool,
    /// Built when first needed, and lent to an endless search while that runs.
    pub(super) thinker: Option<Thinker<G>>,
    /// Whether the thinker must forget. It waits, because hosts send `Seed` and `uginewgame` together.
    pub(super) reset_due: bool,
    pub(super) endless: Option<Endless<G>>,
}

impl<'a, G: Playable> Worker<'a, G> {
    fn new(inbox: &'a Inbox, output: &'a Output, settings: &'a mut Settings) -> Self {
        let history = History::new(G::start(&settings.options.rules));
        Self {
            inbox,
            output,
            settings,
            history,
            position_refused: false,
            thinker: None,
            reset_due: false,
            endless: None,
        }
    }

    fn run(mut self) -> Exit {
        let exit = loop {
            if let Some(exit) = self.inbox.take().map_or(Some(Exit::Done), |letter| self.obey(letter)) {
                break exit;
            }
        };
        self.stop_endless();
        exit
    }

    fn obey(&mut self, letter: Letter) -> Option<Exit> {
        match letter.command {
            Command::Handshake(dialect) => self.shake_hands(dialect),
            Command::IsReady => self.get_ready(),
            Command::SetOption { name, value } => return self.set_option(&name, &value),
            Command::NewGame => {
                self.accept(History::new(self.start()));
                self.reset_due = true;
            }
            Command::Position { fen, moves } => {
                match fen.map_or(Ok(self.start()), |fen| G::parse(&fen, &self.settings.options.rules)) {
                    Ok(start) => self.play_on(History::new(start), &moves),
                    Err(error) => self.refuse(Refusal::Position, error),
                }
            }
            Command::Moves(moves) if moves.is_empty() => {}
            Command::Moves(moves) => self.play_on(self.history.clone(), &moves),
            Command::Go { limits, search_moves } => self.go(*limits, &search_moves, letter.signals),
            Command::Stop => self.stop_endless(),
            Command::PonderHit => self.hit_ponder(),
            Command::Quit => return Some(Exit::Done),
            Command::Query(query) => self.query(query),
            Command::Diagram => {
                let position = self.history.position();
                self.output.write(&format!("{}\nFen: {position}", position.diagram()));
            }
            Command::Help => self.output.write(HELP),
            Command::Refused(refusal, error) => self.refuse(refusal, error),
        }
        None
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

    fn shake_hands(&mut self, dialect: Dialect) {
        self.settings.dialect = dialect;
        let options: String = Options::declarations().map(|line| line + "\n").collect();
        let done = if dialect == Dialect::Uci { "uciok" } else { "ugiok" };
        let version = env!("CARGO_PKG_VERSION");
        self.output.write(&format!(
            "id name yote-engine {version}\nid author the yote-engine project\n{options}{done}"
        ));
    }

    /// Loads files and allocates now, off the clock.
    fn get_ready(&mut self) {
        if self.endless.is_none() {
            // Options may clash until the host has sent them all, so only `go` reports that.
            self.thinker = self.take_thinker().ok();
        }
        self.output.write("readyok");
    }

    fn set_option(&mut self, name: &str, value: &str) -> Option<Exit> {
        let options = match self.options_with(name, value) {
            Ok(options) => options,
            Err(error) => {
                self.refuse(Refusal::Other, error);
                return None;
            }
        };
        self.stop_endless();
        if !self.settings.options.builds_the_same_search(&options) || names_a_file(name) {
            self.thinker = None;
        }
        self.reset_due |= name.eq_ignore_ascii_case("Seed");
        self.settings.options = options;
        Options::is_rule(name).then_some(Exit::NewRules)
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

    fn play_on(&mut self, mut history: History<G>, moves: &str) {
        match moves.split_whitespace().try_for_each(|word| history.play_text(word).map(drop)) {
            Ok(()) => self.accept(history),
            Err(error) => self.refuse(Refusal::Position, error),
        }
    }

    fn accept(&mut self, history: History<G>) {
        self.stop_endless();
        (self.history, self.position_refused) = (history, false);
    }
}

/// Setting such an option again reads the files again, for they may have changed.
fn names_a_file(option: &str) -> bool {
    ["EvalFile", "TablebasePath"].iter().any(|name| name.eq_ignore_ascii_case(option))
}
