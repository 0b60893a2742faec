//! One thread's walk of the tree.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::planner::{Meter, Plan, Planner, Stopped, best_plan};
use super::table::Table;
use crate::eval::yut::{Chances, Evaluator, add_share};
use crate::game::{Internals, MAX_SEATS};
use crate::search::Clock;
use crate::seed::{mix, scale};
use crate::yut::{Position, Throw};

/// A search spends its budget on throws, each by how unlikely it is, and evaluates where none is
/// left. `gae` costs this, and each depth adds as much.
pub(super) const LIKELY_THROW_COST: u8 = 3;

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

/// What the threads of one search have in common.
pub(super) struct Shared<'a, E> {
    pub(super) evaluator: &'a E,
    pub(super) table: &'a Table,
    pub(super) clock: &'a Clock<'a>,
    pub(super) nodes: AtomicU64,
    /// Set when the main thread has finished a depth.
    pub(super) dismissed: AtomicBool,
}

/// Takes nodes from the common limit in batches, and looks at the clock between them.
pub(super) struct Allowance<'a, E> {
    shared: &'a Shared<'a, E>,
    left: u64,
}

impl<E> Allowance<'_, E> {
    const BATCH: u64 = 256;

    #[cold]
    fn renew(&mut self) -> Result<(), Stopped> {
        let Shared { clock, nodes, dismissed, .. } = self.shared;
        if clock.must_stop() || dismissed.load(Relaxed) {
            return Err(Stopped);
        }
        let batch = |taken: u64| (clock.max_nodes() - taken).min(Self::BATCH);
        let taken =
            nodes.fetch_update(Relaxed, Relaxed, |taken| (batch(taken) > 0).then(|| taken + batch(taken)));
        self.left = batch(taken.map_err(|_| Stopped)?);
        Ok(())
    }

    /// Hands back what is unused, and returns the nodes of all threads.
    pub(super) fn settle(&mut self) -> u64 {
        let unused = std::mem::take(&mut self.left);
        self.shared.nodes.fetch_sub(unused, Relaxed) - unused
    }
}

impl<E> Meter for Allowance<'_, E> {
    #[inline(always)]
    fn count(&mut self) -> Result<(), Stopped> {
        if self.left == 0 {
            self.renew()?;
        }
        self.left -= 1;
        Ok(())
    }
}

pub(super) struct Worker<'a, E> {
    pub(super) shared: &'a Shared<'a, E>,
    pub(super) allowance: Allowance<'a, E>,
    pub(super) planner: &'a mut Planner,
    /// 0 for the main thread. The others take the throws in other orders, and meet it in the table.
    number: u64,
    /// The plans of every decision on the path from the root.
    plans: Vec<Plan>,
}

impl<'a, E: Evaluator> Worker<'a, E> {
    pub(super) fn new(shared: &'a Shared<'a, E>, planner: &'a mut Planner, number: u64) -> Self {
        Self { shared, allowance: Allowance { shared, left: 0 }, planner, number, plans: Vec::new() }
    }

    /// Judges the end of a plan.
    pub(super) fn before_throw(&mut self, position: &Position, budget: u8) -> Result<Chances, Stopped> {
        if budget == 0 || position.winner().is_some() {
            return Ok(self.shared.evaluator.chances(position));
        }
        let key = position.key();
        if let Some(chances) = self.shared.table.probe(key, budget) {
            return Ok(chances);
        }
        let throws = position.variant().throws();
        let first =
            if self.number == 0 { 0 } else { scale(mix(key ^ self.number) as u32, throws.len() as u32) };
        let (later, sooner) = throws.split_at(first as usize);
        let mut mean = [0.0; MAX_SEATS];
        for &throw in sooner.iter().chain(later) {
            self.allowance.count()?;
            let (after, left) = (position.after_throw(throw), budget.saturating_sub(cost(position, throw)));
            let chances = if after.must_throw() {
                self.before_throw(&after, left)?
            } else {
                self.decide(&after, left)?
            };
            add_share(&mut mean, position.variant().probability(throw), chances);
        }
        Ok(self.shared.table.store(key, budget, mean))
    }

    /// The chances after the plan that is best for the mover.
    fn decide(&mut self, position: &Position, budget: u8) -> Result<Chances, Stopped> {
        let (start, mover) = (self.plans.len(), position.mover());
        self.planner.list(position, self.shared.evaluator, &mut self.allowance, &mut self.plans)?;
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
        plans.sort_by(|a, b| b.chances[seat].total_cmp(&a.chances[seat]));
        let floor = plans[0].chances[seat] - E::TRUST.margin;
        let most = if plans[0].end.winner().is_some() { 1 } else { E::TRUST.plans };
        let kept = plans.iter().take(most).take_while(|plan| plan.chances[seat] >= floor).count();
        self.plans.truncate(start + kept);
    }
}
