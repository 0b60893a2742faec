//! A game in the coding, as NumPy arrays.

use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray, PyArrayDyn};
use pyo3::prelude::*;

use super::coding::{self, Action, Coded, Effect};
use super::played::{Played, each_game};
use super::values::refusal;
use crate::game::{History, Seat};

pub(super) type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
/// Observations, and their masks.
pub(super) type Observed<'py> = (Array<'py, f32>, Array<'py, i8>);

/// NumPy takes `values` over, with no copy.
pub(super) fn array<'py, T: Element>(py: Python<'py>, shape: &[usize], values: Vec<T>) -> Array<'py, T> {
    ArrayD::from_shape_vec(shape, values).expect("the values fill the shape").into_pyarray(py)
}

/// The observations and masks of games under the same rules, a row for each.
pub(super) struct Views {
    shape: Vec<usize>,
    actions: usize,
    observations: Vec<f32>,
    masks: Vec<i8>,
}

impl Views {
    pub(super) fn with_capacity(game: &Played, rows: usize) -> Self {
        let (shape, actions) = (game.shape(), game.action_count());
        let observations = Vec::with_capacity(rows * shape.iter().product::<usize>());
        Self { shape, actions, observations, masks: Vec::with_capacity(rows * actions) }
    }

    /// Adds what the seat to act sees, with its mask.
    pub(super) fn push(&mut self, game: &Played, begun: Option<Action>, mask: &[i8]) {
        let end = self.observations.len();
        self.observations.resize(end + self.shape.iter().product::<usize>(), 0.0);
        let row = &mut self.observations[end..];
        each_game!(game, history => Coded::observe(history, history.position().mover(), begun, row));
        self.masks.extend_from_slice(mask);
    }

    pub(super) fn into_arrays(self, py: Python<'_>) -> Observed<'_> {
        let rows = self.masks.len() / self.actions;
        let observations = array(py, &[&[rows], &self.shape[..]].concat(), self.observations);
        (observations, array(py, &[rows, self.actions], self.masks))
    }
}

pub(super) fn spelling<G: Coded>(_: &History<G>, mv: G::Move) -> Vec<usize> {
    let (first, second) = G::spell(mv);
    [first].into_iter().chain(second).map(usize::from).collect()
}

impl Played {
    fn shape(&self) -> Vec<usize> {
        each_game!(self, history => history.position().shape())
    }

    pub(super) fn action_count(&self) -> usize {
        fn of<G: Coded>(_: &History<G>) -> usize {
            G::ACTIONS
        }
        each_game!(self, history => of(history))
    }

    pub(super) fn legal(&self, begun: Option<Action>) -> Vec<i8> {
        let mut mask = vec![0; self.action_count()];
        each_game!(self, history => coding::mask(history, begun, &mut mask));
        mask
    }

    pub(super) fn illegal(&self, begun: Option<Action>, action: i64) -> String {
        let allowed = Vec::from_iter((0..).zip(self.legal(begun)).filter(|own| own.1 == 1).map(|own| own.0));
        format!("action {action} is not legal here: the action mask allows {allowed:?}")
    }

    /// The text of the move that `action` ends, or `None` if it only begins one.
    pub(super) fn move_of(&self, begun: Option<Action>, action: i64) -> PyResult<Option<String>> {
        each_game!(self, history => {
            match action.try_into().ok().and_then(|action| coding::effect(history, begun, action)) {
                Some(Effect::Plays(mv)) => Ok(Some(mv.to_string())),
                Some(Effect::Begins) => Ok(None),
                None => Err(refusal(self.illegal(begun, action))),
            }
        })
    }

    /// Refuses an action that does not begin a legal move of two.
    pub(super) fn begun(&self, action: Option<i64>) -> PyResult<Option<Action>> {
        let checked = |action| match self.move_of(None, action)? {
            None => Ok(action as Action),
            Some(whole) => {
                Err(refusal(format!("action {action} is the whole of {whole}, so none follows it")))
            }
        };
        action.map(checked).transpose()
    }

    pub(super) fn seen_by<'py>(&self, py: Python<'py>, seat: Seat, begun: Option<Action>) -> Array<'py, f32> {
        let shape = self.shape();
        let mut observation = vec![0.0; shape.iter().product()];
        each_game!(self, history => Coded::observe(history, seat, begun, &mut observation));
        array(py, &shape, observation)
    }

    pub(super) fn mask<'py>(&self, py: Python<'py>, begun: Option<Action>) -> Array<'py, i8> {
        array(py, &[self.action_count()], self.legal(begun))
    }
}
