//! Threads whose result does not depend on their timing.
//!
//! The small subtrees of a search are listed in advance and taken in waves. During a wave the table is only read,
//! and each subtree starts with an empty table of its own, so it comes out the same whoever searches it. The stores
//! are then made in the order of the list, and the main walk finds the subtrees in the table.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::allowance::{Allowance, Stopped};
use super::planner::Planner;
use super::table::{Entry, Table};
use crate::yut::Position;

/// More would share less through the table, and fewer would wait longer for the last.
const TASKS_PER_THREAD: usize = 32;
const OWN_SLOTS: usize = 1 << 10;

/// A position where a throw is due, and its budget.
pub(super) type Task = (Position, u8);

/// The nodes that a task took, and what it has for the table.
type Outcome = (u64, Result<Vec<Entry>, Stopped>);

/// Searches `tasks` on `threads` threads, and leaves what they found in `table`.
///
/// `search` does one task, given `table` to read, and its thread's own table, planner and allowance.
pub(super) fn run<'a>(
    tasks: &[Task],
    threads: usize,
    table: &mut Table,
    allowance: &mut Allowance<'a>,
    search: impl Fn(&Task, &Table, &mut Table, &mut Planner, Allowance<'a>) -> Outcome + Sync,
) -> Result<(), Stopped> {
    for wave in tasks.chunks(TASKS_PER_THREAD * threads) {
        let (next, nodes, frozen, rest) = (AtomicUsize::new(0), AtomicU64::new(0), &*table, allowance.rest());
        let work = || {
            let (mut own, mut planner) = (Table::with_slots(OWN_SLOTS), Planner::default());
            let mut done: Vec<(usize, Vec<Entry>)> = Vec::new();
            while let at = next.fetch_add(1, Relaxed)
                && let Some(task) = wave.get(at)
            {
                own.clear();
                let (used, stores) = search(task, frozen, &mut own, &mut planner, rest);
                // Whether the whole wave is over the limit does not depend on who finds that out.
                let is_over = nodes.fetch_add(used, Relaxed) + used > rest.left();
                done.push((at, if is_over { Err(Stopped) } else { stores }?));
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
