//! What a match gives back.

use super::record::Finished;
use super::tally::Tally;
use super::{Forfeit, Record, openings};
use crate::game::{Game, History, Outcome, Rules, Seat};
use crate::stats::{Difference, Pentanomial, Rating};

/// The games of a [`Match`](super::Match), and their ratings. Players go by the order in which they
/// were entered, from 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results<G: Game> {
    /// Each player's name.
    pub names: Vec<String>,
    /// Every game, in an order that does not depend on the threads.
    pub games: Vec<PlayedGame<G>>,
    /// Each player's rating. Their mean is 0.
    pub ratings: Vec<Rating>,
    /// How many groups only repeated earlier games. They count in the ratings, but make no interval
    /// narrower.
    pub repeated_groups: u64,
    tally: Tally,
}

/// One game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame<G: Game> {
    /// From 1.
    pub number: u64,
    /// From 1. A group's games share an opening and throws, and rotate the seats.
    pub group: u64,
    /// The player in each seat.
    pub players: Vec<usize>,
    /// Which seat won, if any.
    pub outcome: Outcome,
    /// The word of the runner's `reason` column, such as `captured`, `adjudicated` or `crash`.
    pub reason: &'static str,
    /// The start and every move, the opening and the throws included.
    pub history: History<G>,
    /// With more than two seats a game can outlast a forfeit, and have several.
    pub forfeits: Vec<Forfeited>,
}

/// A seat that its player lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeited {
    /// Which seat.
    pub seat: Seat,
    /// For what.
    pub kind: Forfeit,
    /// What happened, such as the message of the player's error.
    pub cause: String,
}

impl<G: Game> Results<G> {
    pub(super) fn new(tally: Tally, games: Vec<PlayedGame<G>>) -> Self {
        let (names, ratings) = (tally.setup.names.clone(), tally.samples().ratings(None));
        Self { names, games, ratings, repeated_groups: tally.repeats.repeated_groups, tally }
    }

    /// A player's wins, draws and losses.
    ///
    /// # Panics
    /// If there is no such player.
    pub fn record(&self, player: usize) -> Record {
        self.tally.records[player]
    }

    /// The lead of `player` over `opponent`, from their own games alone.
    pub fn difference(&self, player: usize, opponent: usize) -> Difference {
        self.tally.samples().duels().get(&(player, opponent)).copied().unwrap_or_default().difference()
    }

    /// In a match of two players, the pairs of games by the first one's points, for an
    /// [`Sprt`](crate::stats::Sprt). Otherwise it is empty.
    pub fn pairs(&self) -> Pentanomial {
        self.tally.pairs()
    }
}

impl<G: Game> PlayedGame<G> {
    pub(super) fn new(Finished { record, faults, .. }: Finished, rules: &Rules) -> Self {
        let forfeits = faults.into_iter().map(|fault| Forfeited {
            seat: fault.seat,
            kind: fault.kind,
            cause: fault.cause,
        });
        let mut history =
            History::new(openings::start(&record.start, rules).expect("a game was played from it"));
        for word in record.moves.split_whitespace() {
            history.play_text(word).expect("the referee has checked every move");
        }
        Self {
            number: record.game,
            group: record.group,
            players: record.bots.to_vec(),
            outcome: record.outcome,
            reason: record.cause.word(),
            history,
            forfeits: forfeits.collect(),
        }
    }

    /// The player that won, if any.
    pub fn winner(&self) -> Option<usize> {
        match self.outcome {
            Outcome::Win(seat) => Some(self.players[seat.index()]),
            Outcome::Draw => None,
        }
    }
}
