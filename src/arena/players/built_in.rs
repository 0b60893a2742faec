//! The built-in engine, in process.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Answer, Contestant, Mishap, Question};
use crate::arena::client::Log;
use crate::engine::{Engine, Options, Playable, Progress, SearchName, Signals};
use crate::protocol::{Dialect, Go};

pub(crate) struct BuiltIn<G: Playable> {
    engine: Engine<G>,
    mebibytes: usize,
    /// It holds the lines that the same engine in a process would have heard and said.
    log: Option<Log>,
}

impl<G: Playable> BuiltIn<G> {
    pub(crate) fn new(options: &Options, log: Option<Log>) -> Result<Self, Mishap> {
        let mebibytes = if options.search == SearchName::Random { 0 } else { options.hash };
        Ok(Self { engine: Engine::new(options)?, mebibytes, log })
    }

    pub(super) fn log_for(name: &str, file: File) -> Log {
        let mut log = Log::new(file);
        log.write("# ", format_args!("{name}, the built-in engine"));
        log
    }
}

impl<G: Playable> Contestant<G> for BuiltIn<G> {
    fn new_game(&mut self, game: u64, seed: u32, _: &Signals) -> Result<(), Mishap> {
        if let Some(log) = &mut self.log {
            log.write("# ", format_args!("game {game}"));
            log.write("> ", format_args!("setoption name Seed value {seed}"));
            log.write("> ", "uginewgame");
        }
        self.engine.new_game(seed.into());
        Ok(())
    }

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, Mishap> {
        let Question { history, limits, halt, .. } = *question;
        if let Some(log) = &mut self.log {
            log.write("> ", question.position_command());
            log.write("> ", Go::<G::Move> { limits, search_moves: &[] });
        }
        let report = &mut |line: &Progress<'_, G::Move>| {
            self.log.iter_mut().for_each(|log| log.write("< ", line.line(Dialect::Ugi)));
        };
        // The player is dropped after a panic, so nothing sees its state.
        let think = AssertUnwindSafe(|| self.engine.search_with(history, &[], limits, halt, report));
        let found = catch_unwind(think).map_err(|_| Mishap::broken("it panicked"))??;
        if let Some(log) = &mut self.log {
            log.write("< ", format_args!("bestmove {}", found.best));
            log.flush();
        }
        Answer { best: found.best, score: found.score, nodes: found.nodes, depth: found.depth }
            .if_legal(history)
    }

    fn is_built_in(&self) -> bool {
        true
    }

    fn mebibytes(&self) -> usize {
        self.mebibytes
    }
}
