//! The threads of one search, when they run free.
//!
//! Each holds a read lock for as long as the present half of the tree has room, so simulations
//! never wait. The first thread takes the write lock only to turn the tree over.

use std::sync::{PoisonError, RwLock};
use std::thread;

use super::LeafEvaluator;
use super::budget::Budget;
use super::monitor::Monitor;
use super::simulator::{Shared, Simulator};
use crate::cpu::with_cpu;
use crate::game::Game;
use crate::search::threads::spawn;
use crate::search::{EngineError, Job};

/// A thread looks at the clock when it has run this many simulations since it last did.
const CLOCK_EVERY: u32 = 4;

/// Searches until the budget is over, with the first simulator on the caller's thread.
pub(super) fn search<G: Game, E: LeafEvaluator<G>>(
    simulators: &mut [Simulator<G, E>],
    shared: Shared<'_, G, E::Value>,
    job: &Job<'_, G>,
    budget: &Budget,
    monitor: &mut Monitor<'_, G>,
) -> Result<(), EngineError> {
    let lock = &RwLock::new(shared);
    let read = || lock.read().unwrap_or_else(PoisonError::into_inner);
    let Some((first, helpers)) = simulators.split_first_mut() else { return Ok(()) };
    thread::scope(|scope| {
        for helper in helpers {
            let help = move || {
                while !budget.is_over() && !job.clock.must_stop() {
                    fill(helper, &read(), job, budget, || {});
                    thread::yield_now();
                }
            };
            spawn(scope, help).inspect_err(|_| budget.end(0))?;
        }
        while !budget.is_over() {
            let shared = read();
            fill(first, &shared, job, budget, || {
                shared.root.age();
                monitor.check::<E>(shared.tree, shared.root, budget);
            });
            if shared.tree.is_full() {
                drop(shared);
                let Shared { tree, root, .. } = &mut *lock.write().unwrap_or_else(PoisonError::into_inner);
                tree.turn_over(&mut root.children);
            }
        }
        Ok(())
    })
}

/// Runs batches of simulations until the budget is over or the present half of the tree is full.
fn fill<G: Game, E: LeafEvaluator<G>>(
    simulator: &mut Simulator<G, E>,
    shared: &Shared<'_, G, E::Value>,
    job: &Job<'_, G>,
    budget: &Budget,
    mut after_batch: impl FnMut(),
) {
    while !shared.tree.is_full() && run_batch(simulator, shared, job, budget) {
        after_batch();
    }
}

/// Says whether the search may go on.
fn run_batch<G: Game, E: LeafEvaluator<G>>(
    simulator: &mut Simulator<G, E>,
    shared: &Shared<'_, G, E::Value>,
    job: &Job<'_, G>,
    budget: &Budget,
) -> bool {
    let (claimed, visits) = (budget.claim(), shared.root.visits());
    let (mut done, mut clock_seen) = (0, 0);
    with_cpu!(cpu => {
        while done < claimed {
            let (ran, proved) = simulator.burst(cpu, shared, visits.saturating_add(done + 1), claimed - done);
            done += ran;
            let mut ends = proved && shared.root.is_solved(job.multipv);
            if done >= clock_seen + CLOCK_EVERY {
                clock_seen = done;
                ends |= job.clock.must_stop();
            }
            if ends {
                budget.end(claimed - done);
                return false;
            }
        }
        claimed > 0
    })
}
