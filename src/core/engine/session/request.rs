//! One `go`: its search, and the lines that answer it.

use std::sync::Arc;
use std::thread::JoinHandle;

use super::output::Output;
use super::threads::join;
use crate::engine::{Engine, EngineError, Playable};
use crate::game::History;
use crate::protocol::{Dialect, Limits, Progress, unscored_line};
use crate::search::{Host, Signals};

/// Everything that one search needs, so that it can run on any thread.
pub(super) struct Request<G: Playable> {
    pub(super) engine: Engine<G>,
    pub(super) history: History<G>,
    pub(super) root_moves: Vec<G::Move>,
    pub(super) limits: Limits,
    pub(super) output: Output,
    pub(super) dialect: Dialect,
    pub(super) names_reply: bool,
    pub(super) shows_wdl: bool,
}

/// A finished search: the engine that it borrowed, and its last lines.
pub(super) type Answer<G> = (Engine<G>, String);

impl<G: Playable> Request<G> {
    /// With `is_awaited`, the answer is about to be written, so a last `info` line goes with it.
    pub(super) fn run(mut self, host: &dyn Host, is_awaited: bool) -> Answer<G> {
        let line = |progress: &Progress<'_, G::Move>| {
            Progress { wdl: progress.wdl.filter(|_| self.shows_wdl), ..*progress }.line(self.dialect)
        };
        let (started, mut reported, told) = (host.now(), false, self.engine.notes().len());
        let found =
            self.engine.search_with(&self.history, &self.root_moves, &self.limits, host, &mut |progress| {
                reported = true;
                self.output.write(&line(progress));
            });
        // The first `go full` of a level opens the tablebases.
        self.engine.notes()[told..].iter().for_each(|note| self.output.note(note));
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
    pub(super) state: State<G>,
    /// Whether `ponderhit` turns it into a finite search.
    pub(super) has_limit: bool,
}

pub(super) enum State<G: Playable> {
    Running(JoinHandle<Answer<G>>, Arc<Signals>),
    Done(Answer<G>),
}

impl<G: Playable> State<G> {
    /// Gives a running search this `signal`, and waits for its answer.
    pub(super) fn answer(self, signal: fn(&Signals)) -> Answer<G> {
        match self {
            Self::Running(thread, signals) => {
                signal(&signals);
                join(thread)
            }
            Self::Done(answer) => answer,
        }
    }
}
