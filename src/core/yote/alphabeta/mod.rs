//! Alpha-beta for Yote. Threads work in teams along the principal line, share out the moves of deep nodes,
//! and learn each other's results through the table.

mod correction;
mod history;
mod lockstep;
mod node;
mod ordering;
mod pace;
mod params;
mod pvs;
mod quiescence;
mod quiets;
mod reductions;
mod root;
mod score;
mod searcher;
mod selectivity;
mod shared;
mod sharing;
mod table;
mod teams;
#[cfg(test)]
mod tests;
mod thread_data;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use lockstep::{Counts, Lockstep};
pub use params::{Params, TUNABLES};
use reductions::Reductions;
pub(super) use score::SOLVED_WIN;
use searcher::Searcher;
use shared::Shared;
use table::Table;
use thread_data::{RootMove, ThreadData};

use super::eval::AnyEvaluator;
use super::tablebase::Tablebases;
use crate::cpu::with_cpu;
use crate::game::{Game, History, Internals, Seat};
use crate::search::rounds::Rounds;
use crate::search::{Choice, EngineError, Job, OutOfMemory, Report, Search, Searched, threads};
use crate::yote::{Move, Position};

pub struct AlphaBeta {
    table: Table,
    params: Params,
    reductions: Reductions,
    tablebases: Option<Arc<Tablebases>>,
    /// One for each thread that has searched; the first is the main thread's.
    thread_data: Vec<ThreadData>,
    /// The side that searched first since the table was cleared.
    first_side: Option<Seat>,
}

impl AlphaBeta {
    pub fn new(
        evaluator: impl Into<AnyEvaluator>,
        hash_mebibytes: usize,
        params: Params,
    ) -> Result<Self, OutOfMemory> {
        let (table, reductions) =
            (Table::new(hash_mebibytes.max(1).saturating_mul(1 << 20))?, Reductions::new(&params));
        Ok(Self {
            table,
            params,
            reductions,
            tablebases: None,
            first_side: None,
            thread_data: vec![ThreadData::new(evaluator.into())?],
        })
    }

    pub(crate) fn with_tablebases(self, tablebases: Option<Arc<Tablebases>>) -> Self {
        Self { tablebases, ..self }
    }

    /// Changes the evaluation and keeps what has been learnt, so the new one should be much like the old.
    pub(crate) fn set_evaluator(&mut self, evaluator: impl Into<AnyEvaluator>) {
        self.thread_data.truncate(1);
        self.thread_data[0].evaluator = evaluator.into();
    }

    fn prepare_threads(&mut self, job: &Job<'_, Position>) -> Result<(), EngineError> {
        threads::check_memory(job.threads)?;
        while self.thread_data.len() < job.threads {
            self.thread_data.push(ThreadData::new(self.thread_data[0].evaluator.clone())?);
        }
        self.thread_data.truncate(job.threads.max(1));
        for ThreadData { root_moves, depth, deepest_ply, near, writes, .. } in &mut self.thread_data {
            (*depth, *deepest_ply) = (0, 0);
            writes.clear();
            near.begin_search();
            root_moves.clear();
            job.history.position().for_each_move(|mv| {
                if job.root_moves.is_empty() || job.root_moves.contains(&mv) {
                    root_moves.push(RootMove::new(mv));
                }
            });
        }
        Ok(())
    }
}

impl Search<Position> for AlphaBeta {
    fn reset(&mut self, seed: u64) {
        self.table.clear();
        self.first_side = None;
        for data in &mut self.thread_data {
            data.near.clear();
            data.history.forget();
            bytemuck::write_zeroes(&mut *data.corrections);
            data.evaluator.reseed(seed);
        }
    }

    fn search(&mut self, job: &Job<'_, Position>, report: Report<'_, Move>) -> Searched<Move> {
        self.prepare_threads(job)?;
        self.table.begin_search();
        // A host that plays on past one of the two draws has other draw rules: start afresh.
        let position = job.history.position();
        let plays_on = position.quiet_limit_reached() || job.history.repetitions() >= 3;
        let threads = self.thread_data.len();
        let is_first_side = *self.first_side.get_or_insert(position.mover()) == position.mover();
        let near_depth = if threads > 1 { self.params.threaded_near_depth } else { self.params.near_depth };
        let shared = &Shared {
            table: &self.table,
            reductions: &self.reductions,
            params: Params { near_depth, ..self.params },
            // Where the tables have already chosen the root moves, the search is for telling them apart.
            tablebases: self
                .tablebases
                .as_deref()
                .filter(|tables| job.multipv > 1 || tables.probe(position).is_none()),
            clock: job.clock,
            root: if plays_on { position.with_quiet(0) } else { *position },
            seen_twice: if plays_on { Vec::new() } else { seen_twice(job.history) },
            key_salt: if is_first_side || self.params.contempt == 0 { 0 } else { 0x2545_f491_4f6c_dd1d },
            multipv: job.multipv,
            has_tablebases: self.tablebases.is_some(),
            threads,
            lockstep: (threads > 1 && job.clock.counts_work()).then(|| Lockstep::new(threads)),
            finished: false.into(),
            counts: Counts::default(),
        };
        let (main, helpers) = self.thread_data.split_at_mut(1);
        let rounds = shared.lockstep.as_ref().map(|lockstep| &lockstep.rounds);
        thread::scope(|scope| {
            let _closer = rounds.map(Rounds::closer);
            for (data, thread) in helpers.iter_mut().zip(1..) {
                let help = move || {
                    let _closer = rounds.map(Rounds::closer);
                    deepen(shared, data, thread, None);
                };
                threads::spawn(scope, help).inspect_err(|_| shared.finished.store(true, Relaxed))?;
            }
            deepen(shared, &mut main[0], 0, Some(&mut *report));
            Ok::<_, EngineError>(())
        })?;

        // Of equally deep threads, the first.
        let deepest =
            self.thread_data.iter().rev().max_by_key(|data| data.depth).unwrap_or(&self.thread_data[0]);
        let (best, counts) = (&deepest.root_moves[0], shared.counts.get());
        deepest.report(shared, counts, report);
        Ok(Choice {
            best: best.line[0],
            ponder: best.line.get(1).copied(),
            visits: Vec::new(),
            score: best.score.map(|score| score::reported(score, self.params.contempt)),
            nodes: counts[0],
        })
    }
}

fn deepen(shared: &Shared<'_>, data: &mut ThreadData, thread: usize, report: Option<Report<'_, Move>>) {
    with_cpu!(cpu => Searcher::new(cpu, shared, data, thread).deepen(report));
}

fn seen_twice(history: &History<Position>) -> Vec<u64> {
    let mut keys = [history.repeatable_keys(), &[history.position().key()]].concat();
    keys.sort_unstable();
    keys.chunk_by(u64::eq).filter(|same| same.len() > 1).map(|same| same[0]).collect()
}
