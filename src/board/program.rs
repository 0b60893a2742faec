//! An engine's command line, and the process that it starts.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use tokio::process::{Child, ChildStdin, ChildStdout};

/// With this environment variable set, `yote-board` is `yote-engine`. So the board needs no second binary
/// beside it, and never meets one of another version.
pub(crate) const AS_ENGINE: &str = "YOTE_BOARD_AS_ENGINE";

#[derive(Clone, Debug)]
pub(crate) struct Program {
    executable: OsString,
    arguments: Vec<OsString>,
    is_builtin: bool,
}

impl Program {
    fn new(executable: impl Into<OsString>, arguments: &[String]) -> Self {
        let arguments = arguments.iter().map(OsString::from).collect();
        Self { executable: executable.into(), arguments, is_builtin: false }
    }

    pub(crate) fn builtin() -> io::Result<Self> {
        Ok(Self { is_builtin: true, ..Self::new(std::env::current_exe()?, &[]) })
    }

    /// Reads a file's path, or else words quoted as in a shell, and makes sure that the program starts.
    pub(crate) fn from_command(command: &str) -> Result<Self> {
        let path = Path::new(command);
        let program = if !path.is_file() {
            let words = shlex::split(command).context("a quotation mark is not closed")?;
            let (executable, arguments) = words.split_first().context("the command is empty")?;
            Self::new(executable, arguments)
        } else if path.extension().is_some_and(|extension| extension == "py") {
            Self::new("python3", &[command.to_owned()])
        } else {
            // A bare name would be looked for on PATH instead.
            Self::new(std::path::absolute(path)?, &[])
        };
        program.try_out().with_context(|| format!("cannot start {}", program.executable.display()))?;
        Ok(program)
    }

    /// A name to show until the engine gives its own.
    pub(super) fn name(&self) -> String {
        let script = self.arguments.iter().find(|argument| Path::new(argument).is_file());
        let path = Path::new(script.unwrap_or(&self.executable));
        path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn start(&self) -> io::Result<(Running, ChildStdin, ChildStdout)> {
        let mut child = tokio::process::Command::from(self.command()).kill_on_drop(true).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((Running(child), stdin, stdout))
    }

    fn try_out(&self) -> io::Result<()> {
        let mut child = self.command().stderr(Stdio::null()).spawn()?;
        kill_group(child.id());
        child.kill()?;
        child.wait().map(drop)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        if self.is_builtin {
            command.env(AS_ENGINE, "1");
        }
        // A group of its own lets a wrapper script and the engine behind it be ended together.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    }
}

/// An engine process, which ends when this is dropped.
pub(super) struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(leader) = self.0.id() {
            kill_group(leader);
        }
    }
}

/// `leader` must be a child that has not been waited for, so that its number is still its own.
#[cfg(unix)]
fn kill_group(leader: u32) {
    // SAFETY: `killpg` takes two integers and touches no memory.
    unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
}

#[cfg(not(unix))]
fn kill_group(_leader: u32) {}
