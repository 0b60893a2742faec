//! `go`, `stop` and `ponderhit`.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Instant;

use super::inbox::Task;
use super::worker::Worker;
use super::{Output, join, spawn};
use crate::engine::{EngineError, Playable, Thinker};
use crate::game::{History, Seat, Turn};
use crate::protocol::{Dialect, Info, Limits, Refusal, unscored_line};
use crate::search::Signals;

/// Everything that one search needs, so that it can run on any thread.
struct Request<G: Playable> {
    thinker: Thinker<G>,
    history: History<G>,
    root_moves: Vec<G::Move>,
    limits: Limits,
    signals: Arc<Signals>,
    output: Output,
    dialect: Dialect,
    names_reply: bool,
}

/// A finished search: the thinker that it borrowed, and its `bestmove` line.
type Answer<G> = (Thinker<G>, String);

impl<G: Playable> Request<G> {
    fn run(mut self) -> Answer<G> {
        if !matches!(self.history.position().turn(), Turn::Decide(_)) {
            return (self.thinker, "bestmove none".into());
        }
        let (started, mut reported) = (Instant::now(), false);
        let mut report = |info: &Info<'_, G::Move>| {
            reported = true;
            self.output.write(&info.line(self.dialect));
        };
        let choice =
            self.thinker.think(&self.history, &self.root_moves, &self.limits, &self.signals, &mut report);
        if !reported {
            let (nodes, time) = (choice.nodes, started.elapsed());
            self.output.write(&match choice.score {
                Some(score) => {
                    Info { depth: 0, nodes, time, multipv: 1, score, pv: &[choice.best] }.line(self.dialect)
                }
                None => unscored_line(choice.best, nodes, time),
            });
        }
        let reply = choice.ponder.filter(|_| self.names_reply).map(|reply| format!(" ponder {reply}"));
        (self.thinker, format!("bestmove {}{}", choice.best, reply.unwrap_or_default()))
    }
}

/// A search whose `bestmove` is held back, whether or not it is still running.
pub(super) struct Endless<G: Playable> {
    thread: JoinHandle<Answer<G>>,
    signals: Arc<Signals>,
    /// Whether `ponderhit` turns it into a finite search.
    has_limit: bool,
}

impl<G: Playable> Worker<'_, G> {
    pub(super) fn go(&mut self, limits: Limits, search_moves: &str, signals: Arc<Signals>) {
        self.stop_endless();
        let request = match self.request(limits, search_moves, Arc::clone(&signals)) {
            Ok(request) => request,
            Err(error) => return self.refuse(Refusal::Go, error),
        };
        let has_limit = match self.history.position().turn() {
            Turn::Decide(mover) | Turn::Chance(mover) => !limits.is_endless(mover),
            Turn::Over(_) => (0..limits.time.len()).any(|seat| !limits.is_endless(Seat::at(seat))),
        };
        if has_limit && !limits.ponder {
            return self.await_answer(|| request.run());
        }
        match spawn("search", || request.run()) {
            Ok(thread) => self.endless = Some(Endless { thread, signals, has_limit }),
            Err(error) => self.refuse(Refusal::Go, format!("cannot start a search thread: {error}")),
        }
    }

    pub(super) fn hit_ponder(&mut self) {
        if let Some(search) = self.endless.take_if(|search| search.has_limit) {
            search.signals.hit_ponder();
            self.await_answer(|| join(search.thread));
        }
    }

    /// Ends the endless search, if there is one, with its `bestmove`.
    pub(super) fn stop_endless(&mut self) {
        if let Some(search) = self.endless.take() {
            search.signals.stop();
            self.deliver(join(search.thread));
        }
    }

    /// Answers a `stop` that is waiting behind a long query.
    pub(super) fn notice_stop(&mut self) {
        if self.endless.as_ref().is_some_and(|search| search.signals.is_stopped()) {
            self.stop_endless();
        }
    }

    /// The thinker that the options describe, in the state that the commands so far call for.
    pub(super) fn take_thinker(&mut self) -> Result<Thinker<G>, EngineError> {
        let options = &self.settings.options;
        let reset_due = std::mem::take(&mut self.reset_due);
        let Some(mut thinker) = self.thinker.take() else {
            let thinker = Thinker::new(options)?;
            thinker.notes().iter().for_each(|note| self.output.note(note));
            return Ok(thinker);
        };
        if reset_due {
            thinker.new_game(options.seed);
        }
        thinker.adjust(options);
        Ok(thinker)
    }

    fn request(
        &mut self,
        limits: Limits,
        search_moves: &str,
        signals: Arc<Signals>,
    ) -> Result<Request<G>, String> {
        if self.position_refused {
            return Err("cannot 'go': the last position or moves command was refused".into());
        }
        let mut root_moves = Vec::new();
        for word in search_moves.split_whitespace() {
            let mv = self.history.position().parse_move(word).map_err(|error| error.to_string())?;
            if !root_moves.contains(&mv) {
                root_moves.push(mv);
            }
        }
        Ok(Request {
            thinker: self.take_thinker().map_err(|error| error.to_string())?,
            history: self.history.clone(),
            root_moves,
            limits,
            signals,
            output: self.output.clone(),
            dialect: self.settings.dialect,
            names_reply: self.settings.options.ponder,
        })
    }

    fn await_answer(&mut self, search: impl FnOnce() -> Answer<G>) {
        self.inbox.begin(Task::Search);
        let answer = search();
        self.inbox.end();
        self.deliver(answer);
    }

    fn deliver(&mut self, (thinker, line): Answer<G>) {
        self.output.write(&line);
        self.thinker = Some(thinker);
    }
}
