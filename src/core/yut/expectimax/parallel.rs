//! Threads whose result does not depend on their timing.
//!
//! The small subtrees of a search are listed in advance and taken in waves. During a wave the table is only read,
//! and each subtree starts with an empty table of its own, so it comes out the same whoever searches it. The stores
//! are then made in the order of the list, and the main walk finds the subtrees in the table.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::planner::{Planner, Stopped};
use super::table::{Entry, Table};
use super::walk::{Allowance, LIKELY_THROW_COST, Walk};
use crate::yut::Position;
use crate::yut::eval::Evaluator;

/// A subtree with at most this budget is one thread's task: about a thousand nodes.
pub(super) const ERRAND_BUDGET: u8 = 3 * LIKELY_THROW_COST;
/// The tasks below a position with at most this budget are listed together: a few thousand of them.
pub(super) const LISTED_BUDGET: u8 = ERRAND_BUDGET + 4 * LIKELY_THROW_COST;
/// More would share less through the table, and fewer would wait longer for the last.
const ERRANDS_PER_THREAD: usize = 32;
const OWN_SLOTS: usize = 1 << 10;

/// A position where a throw is due, and its budget.
pub(super) type Task = (Position, u8);

/// Searches `tasks` on `threads` threads, and leaves what they found in `table`.
pub(super) fn run<E: Evaluator>(
    tasks: &[Task],
    threads: usize,
    evaluator: &E,
    table: &mut Table,
    allowance: &mut Allowance<'_>,
) -> Result<(), Stopped> {
    for wave in tasks.chunks(ERRANDS_PER_THREAD * threads) {
        let (next, nodes, frozen, rest) = (AtomicUsize::new(0), AtomicU64::new(0), &*table, allowance.rest());
        let work = || {
            let (mut own, mut planner) = (Table::with_slots(OWN_SLOTS), Planner::default());
            let mut done: Vec<(usize, Vec<Entry>)> = Vec::new();
            while let at = next.fetch_add(1, Relaxed)
                && let Some((position, budget)) = wave.get(at)
            {
                own.clear();
                let mut walk = Walk::task(evaluator, &mut own, frozen, &mut planner, rest);
                let result = walk.before_throw(position, *budget);
                let used = walk.allowance.used();
                // Whether the whole wave is over the limit does not depend on who finds that out.
                let is_over = nodes.fetch_add(used, Relaxed) + used > rest.left();
                result.and(if is_over { Err(Stopped) } else { Ok(()) })?;
                done.push((at, walk.into_stores()));
            }
            Ok(done)
        };
        let shares: Result<Vec<_>, Stopped> = thread::scope(|scope| {
            // With no time or no thread to be had, the wave goes on with those that it has.
            let wanted = (1..threads.min(wave.len())).take_while(|_| !rest.must_stop());
            let helpers: Vec<_> =
                wanted.map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let joined =
                helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            std::iter::once(work()).chain(joined).collect()
        });
        allowance.spend(nodes.into_inner());
        let mut done = shares?.concat();
        done.sort_unstable_by_key(|&(at, _)| at);
        done.into_iter().flat_map(|(_, stores)| stores).for_each(|entry| _ = table.store(entry));
    }
    Ok(())
}
