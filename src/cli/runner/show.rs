//! `yote-runner show`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use crate::arena::Result;
use crate::cli::output::{say, tell};
use crate::studies::show;

#[derive(clap::Args)]
pub(in crate::cli) struct Show {
    /// A run's folder or its games.csv
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The number in the file's 'game' column [default: the first game]
    #[arg(value_name = "GAME")]
    number: Option<u64>,
    /// Wait for Enter after each move; 'b' goes back and 'q' quits
    #[arg(long, conflicts_with = "delay")]
    step: bool,
    /// Pause this long after each move
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
}

impl Show {
    pub(super) fn run(self) -> Result<()> {
        let replay = show::replay(&self.file, self.number)?;
        say(&replay.heading);
        if self.step && io::stdin().is_terminal() {
            tell("Enter: next move; b: back; q: quit");
        }
        let mut at = 0;
        while let Some(frame) = replay.frames.get(at) {
            say(format_args!("\n{frame}"));
            thread::sleep(Duration::from_millis(self.delay.unwrap_or(0).into()));
            let mut answer = String::new();
            if self.step && at + 1 < replay.frames.len() {
                let _ = io::stdin().read_line(&mut answer);
            }
            match answer.trim() {
                "q" | "Q" => return Ok(()),
                "b" | "B" => at = at.saturating_sub(1),
                _ => at += 1,
            }
        }
        say(format_args!("\n{}", replay.ending));
        Ok(())
    }
}
