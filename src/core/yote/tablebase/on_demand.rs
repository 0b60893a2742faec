//! Small endings, solved in memory when they first come up. That needs no files, and fits any rules.

use std::collections::TryReserveError;
use std::sync::{Mutex, TryLockError};
use std::thread;
use std::time::Duration;

use super::material::Material;
use super::solve::{Goal, Solver};
use super::{MIN_PIECES, Tablebases};
use crate::yote::{HouseRules, Position};

/// All these tables take 1.7 MB and under a second. Six pieces would take ten times as much.
pub(crate) const ON_DEMAND_PIECES: u32 = 5;

/// Shared by the whole process, since an analysis has an engine for each thread.
static SOLVED: Mutex<Vec<(HouseRules, Tablebases)>> = Mutex::new(Vec::new());

/// Gives `read` the tables that are solved so far for the rules of `position`. If it `may_solve`, and
/// the position is small enough, they hold all that can follow from it, unless `must_stop` came first.
pub(crate) fn with_solved<T>(
    position: &Position,
    may_solve: bool,
    must_stop: &(dyn Fn() -> bool + Sync),
    read: impl FnOnce(&Tablebases) -> Option<T>,
) -> Result<Option<T>, TryReserveError> {
    let (rules, pieces) = (position.rules(), position.our_pieces() + position.their_pieces());
    if pieces > ON_DEMAND_PIECES {
        return Ok(None);
    }
    let mut solved = loop {
        match SOLVED.try_lock() {
            Ok(solved) => break solved,
            Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
            // Another engine may be solving.
            Err(TryLockError::WouldBlock) if must_stop() => return Ok(None),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_micros(100)),
        }
    };
    let at = solved.iter().position(|(own, _)| *own == rules).unwrap_or_else(|| {
        solved.push((rules, Tablebases { max_pieces: ON_DEMAND_PIECES, ..Tablebases::default() }));
        solved.len() - 1
    });
    let (tablebases, root) = (&mut solved[at].1, Material::of(position));
    if may_solve && tablebases.tables.get(root).is_none() {
        let all = (MIN_PIECES..=pieces).flat_map(|pieces| Material::all(pieces, rules));
        let needed: Vec<_> = all.filter(|&later| root.may_lead_to(later)).collect();
        // While it waited for rayon, this thread could be handed a task that needs the lock.
        let solver = Solver { rules, goal: Goal::Progress, is_parallel: false };
        solver.solve(&needed, &mut tablebases.tables, must_stop, |_| {})?;
    }
    Ok(read(tablebases))
}
