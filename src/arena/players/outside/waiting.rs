//! Waits for an outside engine's answer, within its time and its memory.

use std::time::{Duration, Instant};

use super::Outside;
use crate::arena::client::{SAMPLE_EVERY, Silence, Wait};
use crate::arena::players::Mishap;
use crate::arena::players::causes::{self, mentions, quote};
use crate::arena::record::Forfeit;
use crate::arena::timer::{Load, Timer};
use crate::search::Signals;
use crate::suggest::excerpt;

/// How long the end of a line may lag behind its start, when a deadline falls between two writes.
const LINE_END_LAG: Duration = Duration::from_secs(1);

impl Outside {
    /// Waits for the line that `answer` accepts, which messages call `awaited`.
    pub(crate) fn expect<T>(
        &mut self,
        awaited: &str,
        patience: Duration,
        halt: &Signals,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Mishap> {
        let mut stray = None;
        let heard = self.receive(patience, halt, |line| {
            let reply = answer(line);
            if reply.is_none() && !line.starts_with("info ") && mentions(line, awaited) {
                stray = Some(excerpt(line));
            }
            reply
        })?;
        heard.map_err(|silence| self.explain(silence, (awaited, patience), stray, halt))
    }

    /// Reads lines until `answer` accepts one, or the engine has had `patience` of its own time.
    fn receive<T>(
        &mut self,
        patience: Duration,
        halt: &Signals,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<Result<T, Silence>, Mishap> {
        let (timer, mut left) = (Timer::start(self.last_load(), &self.suspends), patience);
        loop {
            let wait =
                Wait { until: Instant::now() + left.min(SAMPLE_EVERY), cancelled: &|| halt.is_stopped() };
            match self.client.receive(wait, &mut answer) {
                Err(Silence::Late) if !left.is_zero() => self.check_memory()?,
                heard => return Ok(heard),
            }
            left = patience.saturating_sub(timer.read(|| self.last_load(), &self.suspends).1);
        }
    }

    pub(super) fn check_memory(&mut self) -> Result<(), Mishap> {
        self.meter.sample(&self.client.process);
        self.meter.excess().map_or(Ok(()), |cause| Err(Mishap::Fault(Forfeit::Memory, cause)))
    }

    pub(super) fn last_load(&self) -> Load {
        Load { computed: self.meter.usage.cpu.div_f64(self.threads as f64), waited: self.meter.usage.waited }
    }

    fn explain(
        &mut self,
        silence: Silence,
        (awaited, patience): (&str, Duration),
        stray: Option<String>,
        halt: &Signals,
    ) -> Mishap {
        let errors = self.client.errors();
        match silence {
            Silence::Cancelled => Mishap::Halted,
            // It kept to its share, so the memory went elsewhere.
            Silence::Ended(Some(_))
                if self.meter.has_limit() && self.client.process.was_killed_for_memory() =>
            {
                Mishap::lack_of("memory, and has killed a bot")
            }
            Silence::Ended(status) => {
                let how = status.map_or("closed its output".into(), |status| format!("ended ({status})"));
                let last_words = errors.lines().rev().map(str::trim).find(|line| !line.is_empty());
                let last_words = last_words.map(|line| format!(": {}", quote(line))).unwrap_or_default();
                let is_unexplained = last_words.is_empty() && status.is_some_and(|status| !status.success());
                let denial = match self.remedy.filter(|_| is_unexplained) {
                    Some(remedy) => format!(
                        ". If it runs well by itself, the sandbox may have denied it a file: {remedy}"
                    ),
                    None => self.denial(&errors),
                };
                Mishap::broken(format!("it {how} before '{awaited}'{last_words}{denial}"))
            }
            Silence::Late => {
                let unended = Some(self.client.unfinished_line()).filter(|begun| {
                    causes::is_answer(begun, awaited)
                        && matches!(self.receive(LINE_END_LAG, halt, |_| Some(())), Ok(Err(Silence::Late)))
                });
                let cause = causes::unheard(awaited, stray, unended, &errors).unwrap_or_else(|| {
                    let seconds = patience.as_millis() as f64 / 1000.0;
                    format!("it sent no '{awaited}' within {seconds} s{}", self.denial(&errors))
                });
                Mishap::Fault(Forfeit::Hang, cause)
            }
        }
    }

    pub(super) fn denial(&self, errors: &str) -> String {
        self.remedy.and_then(|remedy| causes::denial(errors, remedy)).unwrap_or_default()
    }
}
