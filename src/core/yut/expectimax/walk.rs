//! One thread's walk of the tree.

use std::collections::HashSet;

use super::allowance::{Allowance, Meter, Stopped};
use super::parallel::{self, Task};
use super::planner::{Plan, Planner, best_plan, sort_plans};
use super::table::{Entry, Table};
use crate::game::{Internals, MAX_SEATS};
use crate::yut::eval::{Chances, Evaluator, add_share};
use crate::yut::{Position, Throw};

/// A search spends its budget on throws, each by how unlikely it is, and evaluates where none is
/// left. `gae` costs this, and each depth adds as much.
pub(super) const LIKELY_THROW_COST: u8 = 3;

/// A subtree with at most this budget is one thread's task: about a thousand nodes.
const TASK_BUDGET: u8 = 3 * LIKELY_THROW_COST;
/// The tasks below a position with at most this budget are listed together: a few thousand of them.
const LISTED_BUDGET: u8 = TASK_BUDGET + 4 * LIKELY_THROW_COST;

/// `LIKELY_THROW_COST` × log(probability) / log(probability of `gae`), rounded.
pub(super) fn cost(position: &Position, throw: Throw) -> u8 {
    match throw {
        Throw::Gae | Throw::Geol => LIKELY_THROW_COST,
        Throw::Do => 5 + u8::from(position.variant().back_do),
        Throw::Yut => 6,
        Throw::BackDo => 9,
        Throw::Mo => 10,
    }
}

pub(super) struct Walk<'a, E> {
    pub(super) evaluator: &'a E,
    pub(super) allowance: Allowance<'a>,
    pub(super) planner: &'a mut Planner,
    table: &'a mut Table,
    /// In a task: the search's table, and what is to be stored in it afterwards.
    deferred: Option<(&'a Table, Vec<Entry>)>,
    /// The threads that it may give tasks to.
    threads: usize,
    /// The plans of every decision on the path from the root.
    plans: Vec<Plan>,
}

impl<'a, E: Evaluator> Walk<'a, E> {
    pub(super) fn new(
        evaluator: &'a E,
        table: &'a mut Table,
        planner: &'a mut Planner,
        allowance: Allowance<'a>,
        threads: usize,
    ) -> Self {
        Self { evaluator, allowance, planner, table, deferred: None, threads, plans: Vec::new() }
    }

    /// Judges the ends of plans, on all threads.
    pub(super) fn judge_all(&mut self, ends: &[Position], budget: u8) -> Result<Vec<Chances>, Stopped> {
        let threads = self.threads;
        if self.shares_out(budget) {
            let (mut seen, mut tasks) = (HashSet::new(), Vec::new());
            ends.iter().try_for_each(|end| self.list_tasks(end, budget, &mut seen, &mut tasks))?;
            let evaluator = self.evaluator;
            parallel::run(
                &tasks,
                threads,
                self.table,
                &mut self.allowance,
                |task, frozen, own, planner, rest| {
                    let mut walk = Walk {
                        deferred: Some((frozen, Vec::new())),
                        ..Walk::new(evaluator, own, planner, rest, 1)
                    };
                    let result = walk.before_throw(&task.0, task.1);
                    (
                        walk.allowance.used(),
                        result.map(|_| walk.deferred.map_or(Vec::new(), |(_, stores)| stores)),
                    )
                },
            )?;
            self.threads = 1;
        }
        let chances = ends.iter().map(|end| self.before_throw(end, budget)).collect();
        self.threads = threads;
        chances
    }

    #[inline]
    fn shares_out(&self, budget: u8) -> bool {
        self.threads > 1 && (TASK_BUDGET + 1..=LISTED_BUDGET).contains(&budget)
    }

    /// Lists the small subtrees that `before_throw` would search. What it follows depends on no deeper result.
    fn list_tasks(
        &mut self,
        position: &Position,
        budget: u8,
        seen: &mut HashSet<(u64, u8)>,
        tasks: &mut Vec<Task>,
    ) -> Result<(), Stopped> {
        let key = position.key();
        if budget == 0
            || position.winner().is_some()
            || self.probe(key, budget).is_some()
            || !seen.insert((key, budget))
        {
            return Ok(());
        }
        if budget <= TASK_BUDGET {
            tasks.push((*position, budget));
            return Ok(());
        }
        for &throw in position.variant().throws() {
            self.allowance.count()?;
            let (after, left) = (position.after_throw(throw), budget.saturating_sub(cost(position, throw)));
            if after.must_throw() {
                self.list_tasks(&after, left, seen, tasks)?;
                continue;
            }
            let start = self.plans.len();
            self.planner.list(&after, self.evaluator, &mut self.allowance, &mut self.plans)?;
            self.keep_promising(start, after.mover().index());
            for plan in self.plans.split_off(start) {
                self.list_tasks(&plan.end, left, seen, tasks)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn probe(&self, key: u64, budget: u8) -> Option<Chances> {
        self.table.probe(key, budget).or_else(|| self.deferred.as_ref()?.0.probe(key, budget))
    }

    /// Judges the end of a plan.
    pub(super) fn before_throw(&mut self, position: &Position, budget: u8) -> Result<Chances, Stopped> {
        if budget == 0 || position.winner().is_some() {
            return Ok(self.planner.evaluate(position, self.evaluator));
        }
        let key = position.key();
        if let Some(chances) = self.probe(key, budget) {
            return Ok(chances);
        }
        if self.shares_out(budget) {
            return Ok(self.judge_all(&[*position], budget)?[0]);
        }
        let mut mean = [0.0; MAX_SEATS];
        for &throw in position.variant().throws() {
            self.allowance.count()?;
            let (after, left) = (position.after_throw(throw), budget.saturating_sub(cost(position, throw)));
            let chances = if after.must_throw() {
                self.before_throw(&after, left)?
            } else {
                self.decide(&after, left)?
            };
            add_share(&mut mean, position.variant().probability(throw), chances);
        }
        let entry = Entry { key, budget, chances: mean };
        if let Some((_, stores)) = &mut self.deferred {
            stores.push(entry);
        }
        Ok(self.table.store(entry))
    }

    /// The chances after the plan that is best for the mover.
    fn decide(&mut self, position: &Position, budget: u8) -> Result<Chances, Stopped> {
        let (start, mover) = (self.plans.len(), position.mover());
        self.planner.list(position, self.evaluator, &mut self.allowance, &mut self.plans)?;
        if budget > 0 {
            self.keep_promising(start, mover.index());
            for at in start..self.plans.len() {
                let end = self.plans[at].end;
                self.plans[at].chances = self.before_throw(&end, budget)?;
            }
        }
        let chances = best_plan(&self.plans[start..], mover).chances;
        self.plans.truncate(start);
        Ok(chances)
    }

    fn keep_promising(&mut self, start: usize, seat: usize) {
        let plans = &mut self.plans[start..];
        sort_plans(plans, seat);
        let floor = plans[0].chances[seat] - E::TRUST.margin;
        let most = if plans[0].end.winner().is_some() { 1 } else { E::TRUST.plans };
        let kept = plans.iter().take(most).take_while(|plan| plan.chances[seat] >= floor).count();
        self.plans.truncate(start + kept);
    }
}
