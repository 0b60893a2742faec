//! `go`, `stop` and `ponderhit`.

use std::sync::Arc;
use std::thread::JoinHandle;

use super::handler::CommandHandler;
use super::inbox::Task;
use super::interpreter::Caller;
use super::{Output, join, spawn};
use crate::engine::{Engine, EngineError, Playable};
use crate::game::{History, Seat, Turn};
use crate::protocol::{Dialect, Limits, Progress, Refusal, SyntaxError, unscored_line};
use crate::search::{Host, Signals};

/// Everything that one search needs, so that it can run on any thread.
struct Request<G: Playable> {
    engine: Engine<G>,
    history: History<G>,
    root_moves: Vec<G::Move>,
    limits: Limits,
    output: Output,
    dialect: Dialect,
    names_reply: bool,
    shows_wdl: bool,
}

/// A finished search: the engine that it borrowed, and its last lines.
type Answer<G> = (Engine<G>, String);

impl<G: Playable> Request<G> {
    /// With `is_awaited`, the answer is about to be written, so a last `info` line goes with it.
    fn run(mut self, host: &dyn Host, is_awaited: bool) -> Answer<G> {
        let line = |progress: &Progress<'_, G::Move>| {
            Progress { wdl: progress.wdl.filter(|_| self.shows_wdl), ..*progress }.line(self.dialect)
        };
        let (started, mut reported) = (host.now(), false);
        let found =
            self.engine.search_with(&self.history, &self.root_moves, &self.limits, host, &mut |progress| {
                reported = true;
                self.output.write(&line(progress));
            });
        let found = match found {
            Ok(found) => found,
            Err(error) => {
                if error != EngineError::NoDecision {
                    self.output.error(error);
                }
                return (self.engine, "bestmove none".into());
            }
        };
        let (best, time) = (found.lines.first(), host.now().saturating_sub(started));
        let mut answer = String::new();
        if !reported {
            let info = best.map_or_else(
                || unscored_line(found.best, found.nodes, time),
                |best| {
                    line(&Progress {
                        wdl: best.wdl,
                        ..Progress::new(0, found.nodes, time, 1, best.score, &best.moves)
                    })
                },
            );
            if is_awaited { answer = info + "\n" } else { self.output.write(&info) }
        }
        let is_rivals_turn =
            self.history.position().play(found.best).turn() != self.history.position().turn();
        let reply = best.and_then(|best| best.moves.get(1)).filter(|_| self.names_reply && is_rivals_turn);
        let reply = reply.map(|reply| format!(" ponder {reply}")).unwrap_or_default();
        (self.engine, format!("{answer}bestmove {}{reply}", found.best))
    }
}

/// A search whose `bestmove` is held back.
pub(super) struct Endless<G: Playable> {
    state: State<G>,
    /// Whether `ponderhit` turns it into a finite search.
    has_limit: bool,
}

enum State<G: Playable> {
    Running(JoinHandle<Answer<G>>, Arc<Signals>),
    Done(Answer<G>),
}

impl<G: Playable> State<G> {
    /// Gives a running search this `signal`, and waits for its answer.
    fn answer(self, signal: fn(&Signals)) -> Answer<G> {
        match self {
            Self::Running(thread, signals) => {
                signal(&signals);
                join(thread)
            }
            Self::Done(answer) => answer,
        }
    }
}

impl<G: Playable> CommandHandler<G> {
    pub(super) fn go(
        &mut self,
        limits: Limits,
        search_moves: &str,
        oddities: &[SyntaxError],
        caller: Caller<'_>,
    ) {
        self.stop_endless();
        let has_limit = match self.history.position().turn() {
            Turn::Decide(mover) | Turn::Chance(mover) => !limits.is_endless(mover),
            Turn::Over(_) => (0..limits.time.len()).any(|seat| !limits.is_endless(Seat::at(seat))),
        };
        // The word that could not be read may have been the only limit, and the host would wait for ever.
        if let Some(oddity) = oddities.first().filter(|_| !has_limit && !limits.infinite) {
            return self.refuse(Refusal::Go, oddity);
        }
        oddities.iter().for_each(|oddity| self.output.note(&format!("warning: {oddity}")));
        let request = match self.request(limits, search_moves) {
            Ok(request) => request,
            Err(error) => return self.refuse(Refusal::Go, error),
        };
        let state = match caller {
            _ if has_limit && !limits.ponder => {
                return self.await_answer(caller, |host| request.run(host, true));
            }
            Caller::Blocked(host) => State::Done(request.run(host, false)),
            Caller::Threaded { signals, .. } => {
                let host = Arc::clone(signals);
                match spawn("search", move || request.run(&*host, false)) {
                    Ok(thread) => State::Running(thread, Arc::clone(signals)),
                    Err(error) => {
                        return self.refuse(Refusal::Go, format!("cannot start a search thread: {error}"));
                    }
                }
            }
        };
        self.endless = Some(Endless { state, has_limit });
    }

    pub(super) fn hit_ponder(&mut self, caller: Caller<'_>) {
        if let Some(search) = self.endless.take_if(|search| search.has_limit) {
            self.await_answer(caller, |_| search.state.answer(Signals::hit_ponder));
        }
    }

    /// Ends the endless search, if there is one, with its `bestmove`.
    pub(super) fn stop_endless(&mut self) {
        if let Some(search) = self.endless.take() {
            self.deliver(search.state.answer(Signals::stop));
        }
    }

    /// Answers a `stop` that is waiting behind a long query.
    pub(super) fn notice_stop(&mut self) {
        if matches!(&self.endless, Some(Endless { state: State::Running(_, signals), .. }) if signals.is_stopped())
        {
            self.stop_endless();
        }
    }

    /// The engine that the options describe, in the state that the commands so far call for.
    pub(super) fn take_engine(&mut self) -> Result<Engine<G>, EngineError> {
        let options = &self.settings.options;
        let reset_due = std::mem::take(&mut self.reset_due);
        let Some(mut engine) = self.engine.take() else {
            let engine = Engine::new(options)?;
            engine.notes().iter().for_each(|note| self.output.note(note));
            return Ok(engine);
        };
        if reset_due {
            engine.new_game(options.seed);
        }
        engine.adjust(options);
        Ok(engine)
    }

    fn request(&mut self, limits: Limits, search_moves: &str) -> Result<Request<G>, String> {
        if self.position_refused {
            self.gave_up = true;
            return Err("cannot 'go': the last position or moves command was refused".into());
        }
        let root_moves = search_moves.split_whitespace().map(|word| self.history.position().parse_move(word));
        Ok(Request {
            root_moves: root_moves.collect::<Result<_, _>>().map_err(|error| error.to_string())?,
            engine: self.take_engine().map_err(|error| error.to_string())?,
            history: self.history.clone(),
            limits,
            output: self.output.clone(),
            dialect: self.settings.dialect,
            names_reply: self.settings.options.ponder,
            shows_wdl: self.settings.options.show_wdl,
        })
    }

    fn await_answer(&mut self, caller: Caller<'_>, search: impl FnOnce(&dyn Host) -> Answer<G>) {
        let answer = match caller {
            Caller::Blocked(host) => search(host),
            Caller::Threaded { inbox, signals } => {
                inbox.begin(Task::Search);
                let answer = search(&**signals);
                inbox.end();
                answer
            }
        };
        self.deliver(answer);
    }

    fn deliver(&mut self, (engine, line): Answer<G>) {
        self.output.write(&line);
        self.engine = Some(engine);
    }
}
