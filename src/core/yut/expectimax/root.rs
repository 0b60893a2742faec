//! The candidate moves, each with the plans that begin with it.

use std::cmp::Ordering;

use super::allowance::{Meter, Stopped};
use super::planner::best_plan;
use super::planner::sort_plans;
use super::walk::Walk;
use crate::game::{Game, Seat};
use crate::yut::eval::{Chances, Evaluator};
use crate::yut::{Move, Position};

/// How many times more doubtful of the evaluation the root is than the rest of the tree.
const CAUTION: u8 = 4;
/// The most plans that one move keeps.
const PLANS_PER_MOVE: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) moves: Vec<Move>,
    pub(super) end: Position,
    pub(super) chances: Chances,
    /// The depth that `chances` come from.
    pub(super) depth: u32,
}

/// Moves and their lines are both kept best first.
pub(super) struct Root {
    mover: Seat,
    moves: Vec<Vec<Line>>,
}

impl Root {
    pub(super) fn new(mover: Seat) -> Self {
        Self { mover, moves: Vec::new() }
    }

    /// The best line of each move, best first.
    pub(super) fn best_lines(&self) -> impl Iterator<Item = &Line> {
        self.moves.iter().map(|lines| &lines[0])
    }

    /// Finds one good plan that begins with one of `moves`, to stand if the nodes run out within depth 1.
    pub(super) fn sketch<E: Evaluator>(
        &mut self,
        position: &Position,
        moves: &[Move],
        walk: &mut Walk<'_, E>,
    ) -> Result<(), Stopped> {
        let mut plans = Vec::new();
        let result = walk.planner.sketch(position, moves, walk.evaluator, &mut walk.allowance, &mut plans);
        if !plans.is_empty() {
            let plan = best_plan(&plans, self.mover);
            self.moves.push(vec![Line {
                moves: walk.planner.moves(plan),
                end: plan.end,
                chances: plan.chances,
                depth: 1,
            }]);
        }
        result
    }

    /// Searches `mv` to depth 1: every plan that begins with it, judged as it stands.
    pub(super) fn add<E: Evaluator>(
        &mut self,
        position: &Position,
        mv: Move,
        walk: &mut Walk<'_, E>,
    ) -> Result<(), Stopped> {
        walk.allowance.count()?;
        let (after, evaluator, seat) = (position.play(mv), walk.evaluator, self.mover.index());
        let lines = if after.must_throw() {
            vec![Line { moves: vec![mv], end: after, chances: evaluator.chances(&after), depth: 1 }]
        } else {
            let mut plans = Vec::new();
            walk.planner.list(&after, evaluator, &mut walk.allowance, &mut plans)?;
            sort_plans(&mut plans, seat);
            let lines = plans.iter().take(PLANS_PER_MOVE).map(|plan| {
                let moves = [vec![mv], walk.planner.moves(plan)].concat();
                Line { moves, end: plan.end, chances: plan.chances, depth: 1 }
            });
            lines.collect()
        };
        self.moves.retain(|sketched| sketched[0].moves[0] != mv);
        self.moves.push(lines);
        self.sort();
        Ok(())
    }

    /// The ends of the lines worth searching deeper, each once. Every move to be shown has one.
    pub(super) fn promising<E: Evaluator>(&self, shown: usize) -> Vec<Position> {
        let chance = |line: &Line| line.chances[self.mover.index()];
        let (margin, most) =
            (E::TRUST.margin * f32::from(CAUTION), E::TRUST.plans.saturating_mul(CAUTION.into()));
        let last_shown = self.best_lines().take(shown).last().map_or(0.0, chance);
        let mut ends = Vec::new();
        for lines in &self.moves {
            let floor = chance(&lines[0]).max(last_shown) - margin;
            for line in lines.iter().filter(|line| chance(line) >= floor).take(most) {
                if !ends.contains(&line.end) {
                    ends.push(line.end);
                }
            }
        }
        ends
    }

    /// Takes the results of a finished depth.
    pub(super) fn update(&mut self, depth: u32, ends: &[Position], results: &[Chances]) {
        for line in self.moves.iter_mut().flatten() {
            if let Some(at) = ends.iter().position(|end| *end == line.end) {
                (line.chances, line.depth) = (results[at], depth);
            }
        }
        self.sort();
    }

    fn sort(&mut self) {
        let seat = self.mover.index();
        // A line that was left behind is not preferred on the strength of an older search.
        let order = |a: &Line, b: &Line| -> Ordering {
            (b.end.winner().is_some().cmp(&a.end.winner().is_some()))
                .then(b.depth.cmp(&a.depth))
                .then(b.chances[seat].total_cmp(&a.chances[seat]))
                .then(a.moves.len().cmp(&b.moves.len()))
        };
        self.moves.iter_mut().for_each(|lines| lines.sort_by(order));
        self.moves.sort_by(|a, b| order(&a[0], &b[0]));
    }
}
