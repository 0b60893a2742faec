//! `go`, `stop` and `ponderhit`.

use std::sync::Arc;

use super::handler::CommandHandler;
use super::inbox::{Caller, Task};
use super::request::{Answer, Endless, Request, State};
use super::threads::spawn;
use crate::engine::Playable;
use crate::game::{Seat, Turn};
use crate::protocol::{Limits, Refusal, SyntaxError};
use crate::search::{Host, Signals};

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

    /// Answers a `stop` that is waiting behind a long query.
    pub(super) fn notice_stop(&mut self) {
        if matches!(&self.endless, Some(Endless { state: State::Running(_, signals), .. }) if signals.is_stopped())
        {
            self.stop_endless();
        }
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
}
