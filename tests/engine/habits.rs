//! What a player notices of an opponent's style, counted over whole games with the public rules alone.

use std::fmt;

use yote_engine::engine::Playable;
use yote_engine::game::{Game, GameName, History, Rules, Seat, Turn};
use yote_engine::yote::{self, Parts, Square};
use yote_engine::yut::{self, Location};

pub const STYLES: [&str; 4] = ["balanced", "aggressive", "defensive", "tricky"];

pub trait Habits: Playable {
    /// What `aggressive` does more, `defensive` less and `tricky` more.
    #[allow(dead_code, reason = "the benchmark of the styles uses it")]
    const NAMES: [&str; 3];

    /// Adds the play of `seat` to the rate of each.
    fn watch(game: &History<Self>, seat: Seat, rules: &Rules, rates: &mut [Rate; 3]);
}

/// How often something happened, and how often it could have.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rate(pub u32, pub u32);

impl Rate {
    pub fn add(&mut self, happened: bool) {
        *self = Self(self.0 + u32::from(happened), self.1 + 1);
    }

    pub fn percent(self) -> f64 {
        100.0 * f64::from(self.0) / f64::from(self.1)
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.percent())
    }
}

/// Each position of `game`, with the move that was played in it.
pub fn steps<G: Game>(game: &History<G>) -> impl Iterator<Item = (G, G::Move)> {
    game.moves()
        .iter()
        .scan(*game.start(), |position, &mv| Some((std::mem::replace(position, position.play(mv)), mv)))
}

/// The same position with `seat`, as position text names it, to act.
fn with_turn<G: Game>(position: &G, seat: &str, rules: &Rules) -> G {
    let text = position.to_string();
    let mut fields: Vec<_> = text.split(' ').collect();
    fields[1] = seat;
    G::parse(&fields.join(" "), rules).unwrap()
}

fn jumped(mv: yote::Move) -> Option<Square> {
    if let Parts::Jump { over, .. } = mv.parts() { Some(over) } else { None }
}

fn targets(position: &yote::Position) -> Vec<Square> {
    position.moves().into_iter().filter_map(jumped).collect()
}

/// The share of the moves that leave a capture.
fn pitfalls(position: &yote::Position) -> f64 {
    let moves = position.moves();
    moves.iter().filter(|&&mv| !targets(&position.play(mv)).is_empty()).count() as f64 / moves.len() as f64
}

/// Of the moves that capture nothing, the placements of `yote-phased` aside, when nothing can be jumped.
impl Habits for yote::Position {
    const NAMES: [&str; 3] = ["threats", "left open", "traps"];

    fn watch(game: &History<Self>, seat: Seat, rules: &Rules, [threats, left_open, traps]: &mut [Rate; 3]) {
        let [us, them] = if seat == Seat::P1 { ["w", "b"] } else { ["b", "w"] };
        let is_phased = rules.game() == GameName::YotePhased;
        for (before, mv) in steps(game) {
            if before.mover() != seat || jumped(mv).is_some() || is_phased && before.in_hand(seat) > 0 {
                continue;
            }
            let (after, known) = (before.play(mv), targets(&before));
            let threatens =
                targets(&with_turn(&after, us, rules)).iter().any(|square| !known.contains(square));
            let captures = Vec::from_iter(after.moves().into_iter().filter(|&reply| jumped(reply).is_some()));
            threats.add(threatens);
            if captures.is_empty() || pitfalls(&before) < 1.0 {
                left_open.add(!captures.is_empty());
            }
            traps.add(if captures.is_empty() {
                let passed = with_turn(&before, them, rules);
                let earlier = if targets(&passed).is_empty() { pitfalls(&passed) } else { 0.0 };
                !threatens && pitfalls(&after) >= earlier + 0.1
            } else {
                captures.iter().all(|&reply| !targets(&after.play(reply)).is_empty())
            });
        }
    }
}

fn waiting(position: &yut::Position, seat: Seat) -> usize {
    position.pieces(seat).filter(|&piece| piece == Location::Waiting).count()
}

/// The pieces that ride on another.
fn riders(position: &yut::Position, seat: Seat) -> usize {
    let pieces = Vec::from_iter(position.pieces(seat));
    pieces.windows(2).filter(|pair| pair[0] == pair[1] && matches!(pair[0], Location::Station(_))).count()
}

/// Whether a `do`, `gae` or `geol` would let the thrower capture a piece of `victim`.
fn is_in_reach(position: &yut::Position, victim: Seat) -> bool {
    let mut thrown = position.moves().into_iter().take(3).map(|throw| position.play(throw));
    thrown.any(|held| {
        held.moves().into_iter().any(|mv| waiting(&held.play(mv), victim) > waiting(position, victim))
    })
}

/// For two players. The throws decide much, so the first two count the turns whose last move could go either way.
impl Habits for yut::Position {
    const NAMES: [&str; 3] = ["chases", "left open", "stacks"];

    fn watch(game: &History<Self>, seat: Seat, rules: &Rules, [chases, left_open, stacks]: &mut [Rate; 3]) {
        let (us, mut has_stacked) = ((seat.index() + 1).to_string(), false);
        for (before, mv) in steps(game).filter(|(before, _)| before.turn() == Turn::Decide(seat)) {
            let after = before.play(mv);
            has_stacked |= riders(&after, seat) > riders(&before, seat);
            if let Turn::Chance(rival) = after.turn()
                && rival != seat
            {
                let ends = before.moves().into_iter().map(|mv| before.play(mv));
                let ends = Vec::from_iter(ends.filter(|end| end.turn() == after.turn()));
                let count = |rate: &mut Rate, holds: &dyn Fn(&Self) -> bool| {
                    if ends.iter().any(|end| holds(end) != holds(&after)) {
                        rate.add(holds(&after));
                    }
                };
                count(chases, &|end| is_in_reach(&with_turn(end, &us, rules), rival));
                count(left_open, &|end| is_in_reach(end, seat));
                stacks.add(std::mem::take(&mut has_stacked));
            }
        }
    }
}
