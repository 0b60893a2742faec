//! The engine binary as a child process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// Only a hang comes near this, however loaded the machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub const BINARY: &str = env!("CARGO_BIN_EXE_yote-engine");
/// A finite search that outlasts any test.
pub const LONG_SEARCH: &str = "go movetime 3600000";

pub struct Engine {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

impl Engine {
    /// `ENGINE_UNDER_TEST` names another command to speak with: one that relays to the C library or the npm package.
    pub fn start() -> Self {
        let Ok(command) = std::env::var("ENGINE_UNDER_TEST") else {
            return Self::spawn(&mut Command::new(BINARY));
        };
        let words = shlex::split(&command).unwrap();
        Self::spawn(Command::new(&words[0]).args(&words[1..]))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, output) = channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { input: child.stdin.take(), child, output }
    }

    /// Sends one or more lines in a single write.
    pub fn send(&mut self, lines: &str) {
        self.send_bytes(format!("{lines}\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// The next line, or `None` when the engine has exited.
    pub fn line(&self) -> Option<String> {
        let line = self.output.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
        line.ok().inspect(|line| assert_eq!(line, line.trim_end(), "a line ends with a space"))
    }

    /// The next line that is not analysis.
    pub fn reply(&self) -> String {
        std::iter::from_fn(|| self.line()).find(|line| !is_analysis(line)).expect("the engine has exited")
    }

    /// Sends `lines`, and gives all output up to and including the `bestmove`.
    pub fn search(&mut self, lines: &str) -> Vec<String> {
        self.send(lines);
        let mut output: Vec<String> = Vec::new();
        while !output.last().is_some_and(|line| line.starts_with("bestmove")) {
            output.push(self.line().expect("the engine has exited"));
        }
        output
    }

    /// Checks that nothing but analysis is on its way.
    pub fn assert_no_reply(&mut self) {
        self.send("isready");
        assert_eq!(self.reply(), "readyok");
    }

    /// Gives the remaining lines that are not analysis, once the engine has exited with 0.
    pub fn exit(mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.line()).filter(|line| !is_analysis(line)).collect();
        assert!(self.child.wait().unwrap().success());
        lines
    }

    /// `exit`, after ending the input.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        self.exit()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn is_analysis(line: &str) -> bool {
    line.starts_with("info depth")
}

/// What a piped script prints, analysis aside.
pub fn script(lines: &str) -> Vec<String> {
    let mut engine = Engine::start();
    engine.send(lines);
    engine.finish()
}

/// Whether `line` reads as `pattern`, in which `…` stands for any number of words.
pub fn fits(line: &str, pattern: &str) -> bool {
    fn words_fit(line: &[&str], pattern: &[&str]) -> bool {
        match pattern {
            [] => line.is_empty(),
            ["…", rest @ ..] => (0..=line.len()).any(|skipped| words_fit(&line[skipped..], rest)),
            [word, rest @ ..] => line.first() == Some(word) && words_fit(&line[1..], rest),
        }
    }
    words_fit(&line.split(' ').collect::<Vec<_>>(), &pattern.split(' ').collect::<Vec<_>>())
}

#[track_caller]
pub fn assert_fit(lines: &[String], patterns: &[&str]) {
    let all_fit = lines.iter().zip(patterns).all(|(line, pattern)| fits(line, pattern));
    assert!(all_fit && lines.len() == patterns.len(), "{lines:#?} should read as {patterns:#?}");
}

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != key).nth(1).unwrap_or_else(|| panic!("no {key} in '{line}'"))
}
