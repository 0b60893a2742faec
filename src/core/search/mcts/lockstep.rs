//! Threads whose search repeats exactly.
//!
//! In each round the first thread walks the trunk and deals out small subtrees that do not overlap.
//! All work in their own, and then the first backs up the results in the order of the deal.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::LeafEvaluator;
use super::budget::Budget;
use super::monitor::Monitor;
use super::simulator::{self, Burst, Path, Shared, Simulator};
use crate::cpu::with_cpu;
use crate::game::Game;
use crate::search::Job;
use crate::search::rounds::Rounds;

/// A round adds this fraction to the root's visits, or less. More would be planned on stale values.
const ROUND_FRACTION: u32 = 12;
const MOST_PER_THREAD: u32 = 128;

/// A subtree, and the simulations to run in it.
struct Task<'a, G: Game, E: LeafEvaluator<G>> {
    path: Path<'a, G, E::Value>,
    wanted: u32,
    burst: Option<Burst<E::Value>>,
}

/// One thread's part of a round.
struct Lane<'a, G: Game, E: LeafEvaluator<G>> {
    simulator: &'a mut Simulator<G, E>,
    tasks: Vec<Task<'a, G, E>>,
    load: u32,
}

/// Searches until the budget is over, with the first simulator on the caller's thread.
pub(super) fn search<G: Game, E: LeafEvaluator<G>>(
    simulators: &mut [Simulator<G, E>],
    shared: Shared<'_, G, E::Value>,
    job: &Job<'_, G>,
    budget: &Budget,
    monitor: &mut Monitor<'_, G>,
) {
    while !budget.is_over() {
        fill(simulators, &shared, job, budget, monitor);
        if simulators.iter().any(|simulator| simulator.reserve.has_run_out) {
            shared.tree.turn_over(&mut shared.root.children);
        }
        for Simulator { reserve, .. } in &mut *simulators {
            (reserve.ration, reserve.has_run_out) = (None, false);
        }
    }
}

/// Runs rounds until the budget is over or a thread has used up its part of the tree's present half.
fn fill<'a, G: Game, E: LeafEvaluator<G>>(
    simulators: &'a mut [Simulator<G, E>],
    shared: &'a Shared<'_, G, E::Value>,
    job: &Job<'_, G>,
    budget: &Budget,
    monitor: &mut Monitor<'_, G>,
) {
    let lanes = simulators.iter_mut().map(|simulator| Lane { simulator, tasks: Vec::new(), load: 0 });
    let lanes: &Vec<_> = &lanes.map(Mutex::new).collect();
    let rounds = &Rounds::new(lanes.len());
    thread::scope(|scope| {
        let _closer = rounds.closer();
        let mut own_lanes = vec![&lanes[0]];
        for lane in &lanes[1..] {
            let help = move || {
                while rounds.meet(|| true) {
                    locked(lane).work(shared);
                    rounds.meet(|| true);
                }
            };
            if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                rounds.excuse();
                own_lanes.push(lane);
            }
        }
        let mut all: Vec<_> = lanes.iter().map(locked).collect();
        while !budget.is_over() && all.iter().all(|lane| !lane.simulator.reserve.has_run_out) {
            deal(&mut all, shared, budget.left());
            all.clear();
            rounds.meet(|| true);
            own_lanes.iter().for_each(|lane| locked(lane).work(shared));
            rounds.meet(|| true);
            all.extend(lanes.iter().map(locked));
            let proved = all.iter_mut().fold(false, |proved, lane| lane.back_up(shared, budget) | proved);
            if proved && shared.root.is_solved(job.multipv) || job.clock.must_stop() {
                budget.end(0);
            }
            shared.root.age();
            monitor.check::<E>(shared.tree, shared.root, budget);
        }
    });
}

fn locked<T>(lane: &Mutex<T>) -> MutexGuard<'_, T> {
    lane.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives the lanes even loads, of at most `left` simulations in all.
fn deal<'a, G: Game, E: LeafEvaluator<G>>(
    lanes: &mut [MutexGuard<'_, Lane<'a, G, E>>],
    shared: &'a Shared<'_, G, E::Value>,
    left: u64,
) {
    let (threads, visits, ration) =
        (lanes.len() as u32, shared.root.visits(), shared.tree.room() / lanes.len());
    let (share, small) =
        ((visits / ROUND_FRACTION / threads).clamp(1, MOST_PER_THREAD), simulator::small(visits));
    lanes.iter_mut().for_each(|lane| lane.simulator.reserve.ration = Some(ration));
    let (total, mut dealt) = (left.min((share * threads).into()) as u32, 0);
    while dealt < total && !lanes[0].simulator.reserve.has_run_out {
        let walker = &mut *lanes[0].simulator;
        let path = with_cpu!(cpu => walker.trunk(cpu, shared, visits.saturating_add(dealt + 1), small));
        let has_it = |lane: &MutexGuard<'_, Lane<'a, G, E>>| {
            lane.tasks.iter().any(|task| std::ptr::eq(task.path.end(), path.end()))
        };
        let holder = if path.end().busy() > 1 { lanes.iter().position(has_it) } else { None };
        let idlest = || (0..lanes.len()).min_by_key(|&at| lanes[at].load).unwrap_or(0);
        let lane = &mut *lanes[holder.unwrap_or_else(idlest)];
        let wanted = path.burst_size().min(total - dealt).min(share.saturating_sub(lane.load)).max(1);
        // A walk that was cut short on the trunk must not go on there: other tasks may lie below.
        let is_done = path.end().proof().is_some() || simulator::is_trunk(path.end(), small);
        let burst = is_done.then(|| Simulator::<G, E>::glance(shared, &path));
        dealt += if is_done { 1 } else { wanted };
        lane.load += if is_done { 0 } else { wanted };
        lane.tasks.push(Task { path, wanted, burst });
    }
}

impl<'a, G: Game, E: LeafEvaluator<G>> Lane<'a, G, E> {
    fn work(&mut self, shared: &'a Shared<'_, G, E::Value>) {
        for Task { path, wanted, burst } in self.tasks.iter_mut().filter(|task| task.burst.is_none()) {
            self.simulator.retrace(path);
            *burst = Some(with_cpu!(cpu => self.simulator.work(cpu, shared, path, *wanted)));
        }
    }

    /// Says whether one of the root's moves was proven.
    fn back_up(&mut self, shared: &Shared<'_, G, E::Value>, budget: &Budget) -> bool {
        let mut proved = false;
        for Task { path, burst, .. } in &self.tasks {
            if let Some(burst) = *burst {
                budget.spend(burst.done);
                proved |= Simulator::<G, E>::back_up(shared, path, burst);
            }
        }
        self.tasks.clear();
        self.load = 0;
        proved
    }
}
