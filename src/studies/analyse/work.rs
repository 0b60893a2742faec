//! Takes games or openings through the engines a batch at a time, and keeps `moves.csv` in their order.

use super::verdict::{Judge, Verdict};
use crate::arena::{Error, Result};
use crate::engine::{Limits, Playable};
use crate::store::ResumeLog;
use crate::studies::engine_pool::EnginePool;

/// A batch is all that is in memory, and all that a kill can lose.
const ROWS_FOR_EACH_THREAD: usize = 128;

/// Something that has rows in `moves.csv`, each with a verdict.
pub(super) trait Subject<G: Playable>: Sync {
    fn rows(&self) -> usize;

    fn judge(&self, row: usize, judge: &mut Judge<G>) -> Result<Verdict>;

    /// The text of the row that the last of these verdicts belongs to.
    fn text(&self, verdicts: &[Verdict]) -> String;

    /// The verdict in the text of a row.
    fn read(&self, text: &str) -> Option<Verdict>;
}

pub(super) struct Work<'a, G: Playable> {
    pub(super) engines: EnginePool<G>,
    pub(super) threads: usize,
    pub(super) limits: Limits,
    pub(super) log: ResumeLog,
    /// Hears of the rows that are done, and whether they were stored already.
    pub(super) report: &'a mut dyn FnMut(u64, bool),
}

impl<G: Playable> Work<'_, G> {
    /// Gives `judged` every subject with all its verdicts, whether they are stored or new.
    pub(super) fn run<S: Subject<G>>(
        mut self,
        mut subjects: impl Iterator<Item = Result<S>>,
        mut judged: impl FnMut(&S, &[Verdict]) -> Result<()>,
    ) -> Result<()> {
        let (size, mut done) = (ROWS_FOR_EACH_THREAD * self.threads, 0);
        loop {
            Error::if_interrupted()?;
            let (mut batch, mut rows) = (Vec::new(), 0);
            while rows.max(batch.len()) < size
                && let Some(subject) = subjects.next().transpose()?
            {
                rows += subject.rows();
                batch.push((self.recall(&subject)?, subject));
            }
            if batch.is_empty() {
                return self.log.append("");
            }
            let was_stored = batch.iter().all(|(verdicts, subject)| verdicts.len() == subject.rows());
            if !was_stored {
                self.complete(&mut batch)?;
            }
            batch.iter().try_for_each(|(verdicts, subject)| judged(subject, verdicts))?;
            done += rows as u64;
            (self.report)(done, was_stored);
        }
    }

    /// As many of the subject's verdicts as are stored. Each row must be the one that it would write.
    fn recall(&mut self, subject: &impl Subject<G>) -> Result<Vec<Verdict>> {
        let mut verdicts = Vec::new();
        while verdicts.len() < subject.rows()
            && let Some(text) = self.log.recall()?
        {
            verdicts.push(subject.read(&text).ok_or_else(|| self.log.misfit())?);
            if subject.text(&verdicts) != text {
                return Err(self.log.misfit());
            }
        }
        Ok(verdicts)
    }

    fn complete<S: Subject<G>>(&mut self, batch: &mut [(Vec<Verdict>, S)]) -> Result<()> {
        let missing = |(at, (verdicts, subject)): (usize, &(Vec<Verdict>, S))| {
            (verdicts.len()..subject.rows()).map(move |row| (at, row))
        };
        let (wanted, limits) = (Vec::from_iter(batch.iter().enumerate().flat_map(missing)), &self.limits);
        let found = self
            .engines
            .each(&wanted, |engine, &(at, row)| batch[at].1.judge(row, &mut Judge { engine, limits }))?;
        let mut text = String::new();
        for ((at, _), verdict) in wanted.into_iter().zip(found) {
            let (verdicts, subject) = &mut batch[at];
            verdicts.push(verdict);
            text += &subject.text(verdicts);
        }
        self.log.append(&text)
    }
}
