//! `yote_engine.Game`. Its doc comments are the Python docstrings.

use std::any::Any;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};

use super::arrays::{self, Array};
use super::callbacks::attend;
use super::coding::yut::{HOME, place};
use super::played::{Played, each_game};
use super::values::{refusal, settings, typed};
use crate::engine::Signals;
use crate::game::{self, Game as _, History, Internals, Outcome, RULE_OPTIONS, Rules, Seat, Turn};
use crate::protocol::MAX_PERFT_DEPTH;
use crate::yote;
use crate::yut::Location;

/// A game of Yote or Yut Nori: its rules, its position and the moves that led there.
///
/// `game` is "yote", "yote-phased" or "yut", and each keyword is a rule option, as in
/// `Game("yut", BackDo=True)`. `fen` is position text to start from, and `moves` are played from
/// there. Seats count from 0, and moves are the protocol's text.
///
/// Two games are equal, and hash alike, when they have the same rules and position text.
#[pyclass(module = "yote_engine")]
pub(super) struct Game {
    pub(super) rules: Rules,
    pub(super) played: Played,
}

impl Game {
    /// A copy of `history`, which is the `History` of either game.
    pub(super) fn of(rules: Rules, history: &dyn Any) -> Option<Self> {
        let yote = history.downcast_ref().cloned().map(Played::Yote);
        let played = yote.or_else(|| history.downcast_ref().cloned().map(Played::Yut))?;
        Some(Self { rules, played })
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.players()).map(Seat::at)
    }

    fn ending(&self) -> Option<game::Ending> {
        each_game!(&self.played, history => history.ending())
    }

    pub(super) fn spelling(&self, word: &str) -> PyResult<Vec<usize>> {
        if self.must_throw() {
            return Err(refusal("throws are not actions: the environment makes them"));
        }
        each_game!(&self.played, history => {
            history.position().parse_move(word).map(|mv| arrays::spelling(history, mv)).map_err(refusal)
        })
    }

    fn play_all(&mut self, moves: &Bound<'_, PyAny>) -> PyResult<()> {
        if let Ok(text) = moves.cast::<PyString>() {
            return text.to_str()?.split_whitespace().try_for_each(|word| self.play(word));
        }
        moves.try_iter()?.try_for_each(|word| self.play(word?.cast::<PyString>()?.to_str()?))
    }
}

fn begin<G: game::Game>(rules: &Rules, fen: Option<&str>) -> PyResult<History<G>> {
    fen.map_or(Ok(G::start(rules)), |fen| G::parse(fen, rules)).map(History::new).map_err(refusal)
}

/// Making a string costs more than finding the move did, so each is made once.
fn yote_move_text(py: Python<'_>, mv: yote::Move) -> &Py<PyString> {
    static TEXTS: PyOnceLock<Vec<PyOnceLock<Py<PyString>>>> = PyOnceLock::new();
    let texts = TEXTS.get_or_init(py, || (0..=u16::MAX).map(|_| PyOnceLock::new()).collect());
    texts[usize::from(mv.bits())].get_or_init(py, || PyString::intern(py, &mv.to_string()).unbind())
}

fn station_number(location: Location) -> u32 {
    place(location).into()
}

fn perft<G: game::Game>(position: &G, depth: u32, halt: &Signals) -> u64 {
    /// A count this deep is over in milliseconds.
    const UNINTERRUPTED: u32 = 4;
    match depth {
        _ if halt.is_stopped() => 0,
        ..=UNINTERRUPTED => position.perft(depth),
        _ => position.moves().into_iter().map(|mv| perft(&position.play(mv), depth - 1, halt)).sum(),
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (game = "yote", fen = None, moves = None, **rules))]
    fn new(
        game: &str,
        fen: Option<&str>,
        moves: Option<&Bound<'_, PyAny>>,
        rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let (options, mut rules) = (settings(rules)?, game.parse::<Rules>().map_err(refusal)?);
        options.iter().try_for_each(|(name, value)| rules.set(name, value)).map_err(refusal)?;
        // Reading the text back drops another game's options, which must not make equal games differ.
        let rules: Rules = rules.to_string().parse().map_err(refusal)?;
        let played = match rules.game() {
            game::GameName::Yut => Played::Yut(begin(&rules, fen)?),
            game::GameName::Yote | game::GameName::YotePhased => Played::Yote(begin(&rules, fen)?),
            other => return Err(refusal(format!("{other} has no coding in Python"))),
        };
        let mut game = Self { rules, played };
        moves.map_or(Ok(()), |moves| game.play_all(moves))?;
        Ok(game)
    }

    /// "yote", "yote-phased" or "yut".
    #[getter]
    fn name(&self) -> String {
        self.rules.game().to_string()
    }

    /// Every rule option of this game, with its value.
    #[getter(rules)]
    fn rule_options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let options = PyDict::new(py);
        for option in RULE_OPTIONS[1..].iter().filter(|option| option.applies_to(self.rules.game())) {
            options.set_item(option.name, typed(py, &self.rules.get(option.name).unwrap_or_default())?)?;
        }
        Ok(options)
    }

    /// How many seats there are.
    #[getter]
    pub(super) fn players(&self) -> usize {
        each_game!(&self.played, history => history.position().seats())
    }

    /// The seat that moves or throws next, from 0, also when the game is over.
    #[getter]
    pub(super) fn turn(&self) -> usize {
        each_game!(&self.played, history => history.position().mover().index())
    }

    /// Whether a throw is due, so that `moves()` are the results that the sticks can show.
    #[getter]
    fn must_throw(&self) -> bool {
        matches!(each_game!(&self.played, history => history.position().turn()), Turn::Chance(_))
    }

    /// The legal moves, or the possible throws when one is due.
    ///
    /// The draws by repetition and the quiet limit take no move away: ask `result()`.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        match &self.played {
            Played::Yote(history) => {
                let mut texts = Vec::with_capacity(64);
                history.position().for_each_move(|mv| texts.push(yote_move_text(py, mv)));
                PyList::new(py, texts)
            }
            Played::Yut(history) => {
                PyList::new(py, history.position().moves().iter().map(ToString::to_string))
            }
        }
    }

    /// Each result of a throw with its weight in 625, whether or not one is due. Yote has none.
    fn odds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let odds = PyDict::new(py);
        each_game!(&self.played, history => {
            for (throw, weight) in history.position().odds() {
                odds.set_item(throw.to_string(), weight)?;
            }
        });
        Ok(odds)
    }

    /// Plays a move or a throw. An illegal one raises ValueError, and changes nothing.
    #[pyo3(signature = (r#move))]
    pub(super) fn play(&mut self, r#move: &str) -> PyResult<()> {
        each_game!(&mut self.played, history => history.play_text(r#move).map(drop)).map_err(refusal)
    }

    /// Throws the sticks, plays the result and returns it.
    ///
    /// `rng` is a `random.Random` or a NumPy generator, and the `random` module by default.
    #[pyo3(signature = (rng = None))]
    fn throw(&mut self, py: Python<'_>, rng: Option<Bound<'_, PyAny>>) -> PyResult<String> {
        let (true, Played::Yut(history)) = (self.must_throw(), &mut self.played) else {
            return Err(refusal("no throw is due"));
        };
        let rng = rng.map_or_else(|| py.import("random").map(Bound::into_any), Ok)?;
        let draw = rng.getattr("random").map_err(|_| {
            pyo3::exceptions::PyTypeError::new_err("rng must have a method random(), as random.Random has")
        })?;
        let bits = (draw.call0()?.extract::<f64>()? * u64::MAX as f64) as u64;
        let throw = history.position().random_move(crate::cpu::Portable, bits);
        history.play(throw);
        Ok(throw.to_string())
    }

    /// Takes back the last move or throw, and returns it. At the start it raises ValueError.
    fn undo(&mut self) -> PyResult<String> {
        each_game!(&mut self.played, history => history.undo().map(|mv| mv.to_string()))
            .ok_or_else(|| refusal("there is no move to take back"))
    }

    /// An independent game with the same history.
    pub(super) fn copy(&self) -> Self {
        Self { rules: self.rules, played: self.played.clone() }
    }

    /// A copy in which the move has been played.
    #[pyo3(signature = (r#move))]
    fn after(&self, r#move: &str) -> PyResult<Self> {
        let mut game = self.copy();
        game.play(r#move).map(|()| game)
    }

    /// What a legal move would do, in the words of the protocol's `query move`.
    #[pyo3(signature = (r#move))]
    fn describe(&self, r#move: &str) -> PyResult<String> {
        each_game!(&self.played, history => {
            let position = history.position();
            position.parse_move(r#move).map(|mv| position.describe(mv)).map_err(refusal)
        })
    }

    /// "p1win" to "p4win" or "draw", and None while the game goes on.
    fn result(&self) -> Option<String> {
        self.ending().map(|ending| ending.outcome.to_string())
    }

    /// Why the game ended: "captured", "home", "repetition", "quiet", "threepieces" or "blocked".
    fn reason(&self) -> Option<&'static str> {
        self.ending().map(|ending| ending.reason.word())
    }

    /// The seat that won, from 0. None after a draw, and while the game goes on.
    fn winner(&self) -> Option<usize> {
        match self.ending()?.outcome {
            Outcome::Win(seat) => Some(seat.index()),
            Outcome::Draw => None,
        }
    }

    /// How often this position has stood, this time included. In Yote the third time is a draw.
    fn repetitions(&self) -> usize {
        each_game!(&self.played, history => history.repetitions())
    }

    /// The position text.
    fn fen(&self) -> String {
        each_game!(&self.played, history => history.position().to_string())
    }

    /// The position text that the game began with.
    fn start_fen(&self) -> String {
        each_game!(&self.played, history => history.start().to_string())
    }

    /// Every move and throw so far.
    pub(super) fn history(&self) -> Vec<String> {
        each_game!(&self.played, history => history.moves().iter().map(ToString::to_string).collect())
    }

    /// A 64-bit hash of all that counts for repetition, for a transposition table.
    fn key(&self) -> u64 {
        each_game!(&self.played, history => history.position().key())
    }

    /// The seat on each occupied square, such as {"c3": 0}, or on each occupied station, such as {5: 0}.
    fn squares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let owners = PyDict::new(py);
        for seat in self.seats() {
            match &self.played {
                Played::Yote(history) => (history.position().squares(seat))
                    .try_for_each(|square| owners.set_item(square.to_string(), seat.index()))?,
                Played::Yut(history) => (history.position().pieces(seat).map(station_number))
                    .filter(|station| (1..HOME.into()).contains(station))
                    .try_for_each(|station| owners.set_item(station, seat.index()))?,
            }
        }
        Ok(owners)
    }

    /// How many pieces each seat has yet to bring on: its hand in Yote, those waiting in Yut Nori.
    fn hands(&self) -> Vec<usize> {
        let hand = |seat| match &self.played {
            Played::Yote(history) => history.position().in_hand(seat) as usize,
            Played::Yut(history) => {
                history.position().pieces(seat).filter(|&at| at == Location::Waiting).count()
            }
        };
        self.seats().map(hand).collect()
    }

    /// How many pieces each seat has in play: those not captured in Yote, those not home in Yut Nori.
    fn pieces(&self) -> Vec<usize> {
        let in_play = |seat| match &self.played {
            Played::Yote(history) => history.position().pieces(seat) as usize,
            Played::Yut(history) => {
                history.position().pieces(seat).filter(|&at| at != Location::Home).count()
            }
        };
        self.seats().map(in_play).collect()
    }

    /// Yote: the plies since the last placement or capture.
    fn quiet_plies(&self) -> u32 {
        let Played::Yote(history) = &self.played else { return 0 };
        history.position().quiet_plies()
    }

    /// Yut Nori: where each seat's pieces are, in ascending order. 0 is waiting, and 30 is home.
    fn stations(&self) -> Vec<Vec<u32>> {
        let Played::Yut(history) = &self.played else { return Vec::new() };
        self.seats().map(|seat| history.position().pieces(seat).map(station_number).collect()).collect()
    }

    /// Yut Nori: the results that the mover has thrown and not yet used.
    fn held(&self) -> Vec<String> {
        let Played::Yut(history) = &self.played else { return Vec::new() };
        history.position().held().map(|throw| throw.to_string()).collect()
    }

    /// Yut Nori: the stations whose pieces `Retrace` has marked, to go back the way they came.
    fn marked(&self) -> Vec<u32> {
        let Played::Yut(history) = &self.played else { return Vec::new() };
        let is_marked = |&at: &Location| self.seats().any(|seat| history.position().is_marked(seat, at));
        (1..HOME).map(Location::Station).filter(is_marked).map(station_number).collect()
    }

    /// Yut Nori: the fewest steps that would bring each seat's pieces home, one piece at a time.
    fn steps_left(&self) -> Vec<u32> {
        let Played::Yut(history) = &self.played else { return Vec::new() };
        self.seats().map(|seat| history.position().distance_to_win(seat)).collect()
    }

    /// What `seat` sees, by default the one to act: a float32 array in the environments' coding.
    ///
    /// `begun` is the first action of a Yote jump whose removal is still to be chosen.
    #[pyo3(signature = (seat = None, begun = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i64>,
        begun: Option<i64>,
    ) -> PyResult<Array<'py, f32>> {
        let seat = seat.unwrap_or(self.turn() as i64);
        let known = self.seats().find(|own| own.index() as i64 == seat);
        let seat = known
            .ok_or_else(|| refusal(format!("seat cannot be {seat}: it takes 0 to {}", self.players() - 1)))?;
        Ok(self.played.seen_by(py, seat, self.played.begun(begun)?))
    }

    /// An int8 array with 1 for each legal action. None is legal at the end, or while a throw is due.
    #[pyo3(signature = (begun = None))]
    fn action_mask<'py>(&self, py: Python<'py>, begun: Option<i64>) -> PyResult<Array<'py, i8>> {
        Ok(self.played.mask(py, self.played.begun(begun)?))
    }

    /// The actions that make up a legal move: two for a Yote jump with a removal, else one.
    #[pyo3(signature = (r#move))]
    fn actions<'py>(&self, py: Python<'py>, r#move: &str) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.spelling(r#move)?)
    }

    /// The move that a legal action makes, or None if it only begins one. Then give it as `begun`.
    #[pyo3(signature = (action, begun = None))]
    fn move_for(&self, action: i64, begun: Option<i64>) -> PyResult<Option<String>> {
        self.played.move_of(self.played.begun(begun)?, action)
    }

    /// The number of move sequences of exactly `depth` plies. Each possible throw is one branch.
    fn perft(&self, py: Python<'_>, depth: &Bound<'_, PyAny>) -> PyResult<u64> {
        let depth = py.import("operator")?.call_method1("index", (depth,))?;
        let depth = (depth.extract().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH))
            .ok_or_else(|| refusal(format!("depth cannot be {depth}: it takes 0 to {MAX_PERFT_DEPTH}")))?;
        let halt = Signals::default();
        attend(
            py,
            &halt,
            || Ok(()),
            |_| each_game!(&self.played, history => perft(history.position(), depth, &halt)),
        )
    }

    /// A picture of the position as an SVG document. A notebook shows it by itself.
    fn svg<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("yote_engine._picture")?.call_method1("svg", (this,))
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::svg(this)
    }

    fn __str__(&self) -> String {
        each_game!(&self.played, history => history.position().diagram())
    }

    fn __repr__(&self) -> String {
        format!("Game('{}', fen='{}')", self.rules, self.fen())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.rules == other.rules
            && match (&self.played, &other.played) {
                (Played::Yote(ours), Played::Yote(theirs)) => ours.position() == theirs.position(),
                (Played::Yut(ours), Played::Yut(theirs)) => ours.position() == theirs.position(),
                _ => false,
            }
    }

    fn __hash__(&self) -> u64 {
        self.key()
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    /// A pickle holds only the protocol's text, so that every later version can read it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let arguments = (self.rules.to_string(), self.start_fen(), self.history().join(" "));
        Ok((py.get_type::<Self>(), arguments.into_pyobject(py)?))
    }
}
