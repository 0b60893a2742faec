//! The protocol on the caller's thread.

use super::dispatch::Dispatch;
use super::handler::{CommandHandler, Next, Settings};
use super::inbox::{Caller, Inbox};
use super::output::Output;
use crate::games::with_game;
use crate::protocol::Command;
use crate::search::{Host, Signals};

/// The protocol of `protocol.md` with no thread and no clock of its own, as WebAssembly needs.
///
/// A search runs inside [`send`](Self::send), until its limits or the host end it. An endless one
/// holds its `bestmove` back until `stop`, or another command that ends it, is sent. So a host that
/// learns of such a command during a search answers [`Host::should_stop`] with true, and then sends it.
///
/// ```
/// # use yote_core as yote_engine;
/// use std::sync::mpsc;
/// use yote_engine::engine::{Interpreter, Signals};
///
/// let (sender, replies) = mpsc::channel();
/// let mut engine = Interpreter::new(move |line| drop(sender.send(line.to_owned())));
/// engine.send("position fen 6/6/2wb2/6/6 w 0 0\ngo infinite", &Signals::default());
/// assert!(replies.try_iter().all(|line| line.starts_with("info")));
/// engine.send("stop", &Signals::default());
/// assert_eq!(replies.try_recv().as_deref(), Ok("bestmove c3e3"));
/// ```
pub struct Interpreter {
    output: Output,
    /// `None` after `quit`.
    handler: Option<Box<dyn Dispatch>>,
}

impl Interpreter {
    /// `output` gets each line of reply as it arises, without a line end.
    pub fn new(output: impl FnMut(&str) + Send + 'static) -> Self {
        Self::writing_to(Output::new(output))
    }

    pub(super) fn writing_to(output: Output) -> Self {
        Self { handler: Some(handler(Settings::default(), &output)), output }
    }

    /// Carries out one or more whole lines. Gives `false` once `quit` has been sent, after which lines
    /// are ignored.
    pub fn send(&mut self, lines: &str, host: &dyn Host) -> bool {
        for command in lines.lines().filter_map(Command::parse) {
            self.dispatch(command, Caller::Blocked(host));
        }
        self.handler.is_some()
    }

    /// The options and the `History`, for a bot that answers `go` itself; `None` after a refused position.
    #[doc(hidden)]
    pub fn accepted_game(&self) -> Option<(&crate::engine::Options, &dyn std::any::Any)> {
        self.handler.as_ref()?.accepted_game()
    }

    pub(super) fn dispatch(&mut self, command: Command, caller: Caller<'_>) {
        match self.handler.as_mut().map(|handler| handler.dispatch(command, caller)) {
            Some(Next::NewRules(settings)) => self.handler = Some(handler(*settings, &self.output)),
            Some(Next::Quit) => self.handler = None,
            Some(Next::Command) | None => {}
        }
    }
}

fn handler(settings: Settings, output: &Output) -> Box<dyn Dispatch> {
    with_game!(settings.options.rules, G => Box::new(CommandHandler::<G>::new(settings, output.clone())))
}

/// Answers commands until `quit` or the end of input, calling `fetch` before it waits for each.
pub(super) fn work(inbox: &Inbox, output: Output, mut fetch: impl FnMut()) {
    /// Frees a sender that waits for room, even after a panic.
    struct AbandonOnDrop<'a>(&'a Inbox);
    impl Drop for AbandonOnDrop<'_> {
        fn drop(&mut self) {
            self.0.abandon();
        }
    }
    let (_guard, mut interpreter) = (AbandonOnDrop(inbox), Interpreter::writing_to(output));
    loop {
        fetch();
        let Some(queued) = inbox.take() else { break };
        interpreter.dispatch(queued.command, Caller::Threaded { inbox, signals: &queued.signals });
    }
    interpreter.dispatch(Command::Quit, Caller::Blocked(&Signals::default()));
}

impl std::fmt::Debug for Interpreter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Interpreter").finish_non_exhaustive()
    }
}
