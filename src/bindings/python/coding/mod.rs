//! Moves as actions and positions as arrays: the one coding of the environments, `Batch`, `Game` and
//! `read_moves`. `docs/python-learning.md` describes it.

mod yote;
pub(super) mod yut;

use crate::game::{Game, History, Seat, Turn};

pub(super) type Action = u8;

pub(super) trait Coded: Game {
    const ACTIONS: usize;

    /// Of an observation.
    fn shape(&self) -> Vec<usize>;

    /// The action that makes a decision, and the second if it takes two.
    fn spell(mv: Self::Move) -> (Action, Option<Action>);

    /// Writes what `seat` sees over the zeros in `out`. `begun` is the first action of a move of two.
    fn observe(history: &History<Self>, seat: Seat, begun: Option<Action>, out: &mut [f32]);
}

/// What a legal action does.
pub(super) enum Effect<M> {
    Plays(M),
    /// The same seat has a second action to take.
    Begins,
}

/// The action of `mv` that comes next, unless `mv` did not begin with `begun`.
#[inline(always)]
pub(super) fn next_action<G: Coded>(mv: G::Move, begun: Option<Action>) -> Option<Action> {
    let (first, second) = G::spell(mv);
    begun.map_or(Some(first), |begun| second.filter(|_| first == begun))
}

/// Visits each move that is still open, with its next action. There is none while a throw is due.
#[inline(always)]
fn for_each_choice<G: Coded>(
    history: &History<G>,
    begun: Option<Action>,
    mut visit: impl FnMut(Action, G::Move),
) {
    if matches!(history.position().turn(), Turn::Decide(_)) && history.ending().is_none() {
        history.position().for_each_move(
            #[inline(always)]
            |mv| {
                if let Some(action) = next_action::<G>(mv, begun) {
                    visit(action, mv);
                }
            },
        );
    }
}

/// Writes 1 for each legal action over the zeros in `out`.
pub(super) fn mask<G: Coded>(history: &History<G>, begun: Option<Action>, out: &mut [i8]) {
    for_each_choice(history, begun, |action, _| out[usize::from(action)] = 1);
}

/// `None` for an illegal action.
pub(super) fn effect<G: Coded>(
    history: &History<G>,
    begun: Option<Action>,
    action: Action,
) -> Option<Effect<G::Move>> {
    let mut found = None;
    for_each_choice(history, begun, |each, mv| found = if each == action { Some(mv) } else { found });
    found.map(
        |mv| if begun.is_none() && G::spell(mv).1.is_some() { Effect::Begins } else { Effect::Plays(mv) },
    )
}

/// The reward of a seat with this expected score: 1 for a win, and the others share -1.
pub(super) fn reward(chance: f32, seats: usize) -> f32 {
    (chance * seats as f32 - 1.0) / (seats - 1) as f32
}
