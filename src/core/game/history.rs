//! A game in progress: its moves, and the draws that depend on them.

use super::{Ending, Game, MoveError, Outcome, Reason, Turn};

/// A start position and the moves played from it.
#[derive(Clone, Debug)]
pub struct History<G: Game> {
    position: G,
    moves: Vec<G::Move>,
    /// The position before each move.
    earlier: Vec<G>,
    /// The key of each of those, side by side for the searches.
    keys: Vec<u64>,
}

impl<G: Game> History<G> {
    /// A game that begins at `start`.
    pub fn new(start: G) -> Self {
        Self { position: start, moves: Vec::new(), earlier: Vec::new(), keys: Vec::new() }
    }

    /// The position where the game began.
    pub fn start(&self) -> &G {
        self.earlier.first().unwrap_or(&self.position)
    }

    /// The position now.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// Every move and throw so far.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Plays `mv`, which must be legal.
    #[inline]
    pub fn play(&mut self, mv: G::Move) {
        self.keys.push(self.position.key());
        self.earlier.push(self.position);
        self.moves.push(mv);
        self.position = self.position.play(mv);
    }

    /// Reads and plays one move. On an error nothing changes.
    pub fn play_text(&mut self, text: &str) -> Result<G::Move, MoveError> {
        let mv = self.position.parse_move(text)?;
        self.play(mv);
        Ok(mv)
    }

    /// Takes back the last move or throw and returns it, or `None` at the start.
    ///
    /// ```
    /// # use yote_core as yote_engine;
    /// use yote_engine::game::{Game, History, Rules};
    /// use yote_engine::yote::Position;
    ///
    /// let mut game = History::new(Position::start(&Rules::default()));
    /// let placed = game.play_text("c3")?;
    /// assert_eq!(game.undo(), Some(placed));
    /// assert_eq!((game.position(), game.moves()), (game.start(), &[][..]));
    /// assert_eq!(game.undo(), None);
    /// # Ok::<(), yote_engine::game::MoveError>(())
    /// ```
    pub fn undo(&mut self) -> Option<G::Move> {
        self.position = self.earlier.pop()?;
        self.keys.pop();
        self.moves.pop()
    }

    /// How often the present position has stood, this time included.
    #[inline]
    pub fn repetitions(&self) -> usize {
        let key = self.position.key();
        1 + self.repeatable_keys().iter().filter(|&&earlier| earlier == key).count()
    }

    /// How a referee would end the game here, the draws by repetition and quiet limit included.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        let draw = |reason| Some(Ending { outcome: Outcome::Draw, reason });
        match self.position.turn() {
            Turn::Over(ending) => Some(ending),
            _ if self.repetitions() >= 3 => draw(Reason::Repetition),
            _ if self.position.quiet_limit_reached() => draw(Reason::Quiet),
            _ => None,
        }
    }

    /// Makes room for so many more moves.
    #[doc(hidden)]
    pub fn reserve(&mut self, moves: usize) {
        self.earlier.reserve(moves);
        self.moves.reserve(moves);
        self.keys.reserve(moves);
    }

    /// Begins again at `start`, keeping the memory.
    #[doc(hidden)]
    pub fn restart(&mut self, start: G) {
        self.position = start;
        self.earlier.clear();
        self.moves.clear();
        self.keys.clear();
    }

    /// The keys of the earlier positions that could still recur, oldest first.
    #[inline]
    pub(crate) fn repeatable_keys(&self) -> &[u64] {
        &self.keys[self.keys.len().saturating_sub(self.position.reversible_plies())..]
    }
}
