//! The result of a search.

use crate::protocol::{Chances, Score};

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found<M> {
    /// The move to play.
    pub best: M,
    /// The best lines, best first: `MultiPV` of them, and none from `Search=random`.
    pub lines: Vec<Line<M>>,
    /// What `best` is worth; `None` when it was chosen without a judgement.
    pub score: Option<Score>,
    /// Each seat's expected score after `best`; `None` when `score` is.
    pub chances: Option<Chances>,
    /// How deep the search got.
    pub depth: u32,
    /// The work done, over all threads.
    pub nodes: u64,
    /// From `Search=mcts`: the simulations through each move, those remembered from earlier searches included.
    pub visits: Vec<(M, u32)>,
}

/// A move, and the play expected to follow it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<M> {
    /// The move and the replies. There is at least one.
    pub moves: Vec<M>,
    /// What the line is worth.
    pub score: Score,
    /// Each seat's expected score, a draw counting half.
    pub chances: Chances,
    /// Yote: the mover's chances of a win, a draw and a loss.
    pub wdl: Option<[f32; 3]>,
    /// How deep this line was searched.
    pub depth: u32,
}
