//! An engine that the page may ask for, and the process that it starts.

use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, thread};

use anyhow::{Context, Result};
use tokio::process::{ChildStdin, ChildStdout};

use crate::arena::{Assist, Bot, Limit, Sandbox, SandboxOptions};
use crate::runner::bots;
use crate::system::{Launch, Process};

/// With this environment variable set, `yote-board` is `yote-engine`. So the board needs no second binary
/// beside it, and never meets one of another version.
pub(crate) const AS_ENGINE: &str = "YOTE_BOARD_AS_ENGINE";

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub(super) bot: Bot,
    /// Whether the bot's name stands, whatever the engine calls itself.
    is_named: bool,
    pub(super) sandbox: Sandbox,
}

impl Program {
    /// Reads any bot that the runner takes, or else a command line, and makes sure that it starts.
    pub(crate) fn guest(text: &str, options: SandboxOptions, warnings: &mut Vec<String>) -> Result<Self> {
        let bot = bots::guest(text, options.trust)?;
        let is_bot_file = Path::new(text).extension().is_some_and(|kind| kind.eq_ignore_ascii_case("toml"));
        let mut sandbox = Sandbox::new(options, 1);
        sandbox.admit(&bot).map_err(anyhow::Error::msg)?;
        warnings.extend(sandbox.take_warnings());
        let program = Self { is_named: is_bot_file || bot.is_built_in(), bot, sandbox };
        if let Some(executable) = program.bot.command.first() {
            Process::spawn(program.command()?).with_context(|| format!("cannot start {executable}"))?;
        }
        Ok(program)
    }

    /// The built-in engine with the tables in `folders`.
    pub(crate) fn expert(folders: &[PathBuf]) -> Result<Self> {
        let mut program = Self::default();
        for folder in folders {
            folder.read_dir().with_context(|| format!("cannot read the folder {}", folder.display()))?;
        }
        if !folders.is_empty() {
            let folders = folders.iter().map(path::absolute).collect::<io::Result<Vec<_>>>()?;
            let joined = env::join_paths(folders)?;
            let joined = joined.to_str().context("a folder's name is not Unicode")?;
            program.bot.set_option("TablebasePath", joined).map_err(anyhow::Error::msg)?;
        }
        Ok(program)
    }

    /// What the page must know to speak to it as the runner would.
    pub(super) fn settings(&self) -> Vec<(&'static str, String)> {
        let Limit { nodes, depth, movetime, clock } = self.bot.limit;
        let limits = [("depth", depth.map(u64::from)), ("nodes", nodes), ("movetime", movetime)];
        let words: Vec<_> =
            limits.iter().filter_map(|&(word, most)| Some(format!("{word} {}", most?))).collect();
        let assist = match self.bot.assist {
            Assist::Off => None,
            Assist::On => Some("true"),
            Assist::Auto => Some("auto"),
        };
        let settings = [
            ("guestNamed", self.is_named.then(|| "true".into())),
            ("guestAssist", assist.map(Into::into)),
            ("guestLimit", (!words.is_empty()).then(|| words.join(" "))),
            ("guestClock", clock.map(|clock| format!("{} {}", clock.start_ms, clock.increment_ms))),
        ];
        settings.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// Its standard error is handed to `on_stderr`. Dropping the process ends it, and all that it started.
    pub(super) fn start(&self, on_stderr: fn(&[u8])) -> io::Result<(Process, ChildStdin, ChildStdout)> {
        let (process, input, output, mut errors) = Process::spawn(self.command()?)?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = errors.read(&mut chunk) {
                on_stderr(&chunk[..length]);
            }
        })?;
        Ok((process, ChildStdin::from_std(input)?, ChildStdout::from_std(output)?))
    }

    fn command(&self) -> io::Result<Launch> {
        if !self.bot.is_built_in() {
            return self.sandbox.launch(&self.bot);
        }
        let mut command = Command::new(crate::system::own_executable()?);
        command.env(AS_ENGINE, "1");
        Ok(command.into())
    }
}
