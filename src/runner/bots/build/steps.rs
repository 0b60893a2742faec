//! Runs the commands of one build, and keeps what they print.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::{BuildOptions, Place};
use crate::arena::{Error, refuse};
use crate::runner::bots::left_out::{Failure, Problem};
use crate::system::{self, Confinement, Process, can_confine, interrupt, launcher, lock};

/// A compiler's first error matters most, and the last words of `make` or `pip`. So much is kept of each end.
const KEPT_BYTES: usize = 1000;

const MEMORY_CHECK_EVERY: Duration = Duration::from_millis(200);

#[derive(Default)]
struct Output {
    start: Vec<u8>,
    end: Vec<u8>,
    is_cut: bool,
}

impl Output {
    fn add(&mut self, bytes: &[u8]) {
        let (start, rest) = bytes.split_at(bytes.len().min(KEPT_BYTES - self.start.len()));
        self.start.extend(start);
        self.end.extend(rest);
        self.is_cut |= self.end.drain(..self.end.len().saturating_sub(KEPT_BYTES)).count() > 0;
    }

    fn text(&self) -> String {
        let gap: &[u8] = if self.is_cut { b"\n[...]\n" } else { b"" };
        String::from_utf8_lossy(&[&self.start, gap, &self.end].concat())
            .replace('\t', "    ")
            .trim_end()
            .into()
    }
}

pub(super) struct Steps<'a> {
    pub(super) place: &'a Place,
    options: &'a BuildOptions,
    deadline: Instant,
    /// The standard output and the standard error of the last command.
    output: [Arc<Mutex<Output>>; 2],
}

impl<'a> Steps<'a> {
    pub(super) fn new(place: &'a Place, options: &'a BuildOptions) -> Self {
        Self { place, options, deadline: Instant::now() + options.timeout, output: Default::default() }
    }

    /// Runs a command that may run the entrant's code, in the entry's folder and with no network.
    pub(super) fn run(&mut self, words: &[impl AsRef<str>]) -> Result<(), Failure> {
        let words = Vec::from_iter(words.iter().map(|word| word.as_ref().to_owned()));
        let mut command = launcher(&words, Some(&self.place.folder));
        command.env("HOME", &self.place.scratch).env("CARGO_NET_OFFLINE", "true");
        if !self.options.trust {
            system::remove_private_variables(&mut command);
        }
        self.finish(&words[0], command, None)
    }

    /// Runs a package manager, which runs none of the entrant's code. It has the network, and may read
    /// the user's `settings` for it. It starts outside the entry, where it could find other settings.
    pub(super) fn download(&mut self, words: &[&str], settings: Vec<PathBuf>) -> Result<(), Failure> {
        let words = Vec::from_iter(words.iter().map(|&word| word.to_owned()));
        self.finish(&words[0], launcher(&words, Some(&self.place.scratch)), Some(settings))
    }

    /// The build has failed for `cause`, to which the last command's output is added.
    pub(super) fn failure(&self, cause: &str) -> Failure {
        let output = self.output.each_ref().map(|output| lock(output).text()).join("\n");
        let output = output.trim_start_matches('\n').replace(&*self.place.root.to_string_lossy(), ".");
        Problem::Build.because(format!("{cause}\n{output}").trim_end())
    }

    fn finish(
        &mut self,
        program: &str,
        mut command: Command,
        settings: Option<Vec<PathBuf>>,
    ) -> Result<(), Failure> {
        let program = Path::new(program).file_name().unwrap_or_default().to_string_lossy();
        let scratch = &self.place.scratch;
        let toolchains = tool_home("RUSTUP_HOME", ".rustup");
        command
            .env("TMPDIR", scratch)
            .env("CARGO_HOME", scratch.join("cargo"))
            .env("RUSTUP_HOME", &toolchains);
        command.env_remove("CARGO_TARGET_DIR").env_remove("MAKEFLAGS");
        self.confine(&mut command, toolchains, settings)?;
        self.output = Default::default();
        let (process, input, output, errors) = Process::spawn(command).map_err(|error| match () {
            () if system::is_shortage(&error) => {
                Error::Failed(format!("cannot start a build: {error}")).into()
            }
            () => Error::if_interrupted()
                .map_or_else(Into::into, |()| self.failure(&format!("'{program}' does not start: {error}"))),
        })?;
        drop(input);
        let (open, closed) = mpsc::channel::<()>();
        for (mut pipe, kept) in
            [Box::new(output) as Box<dyn Read + Send>, Box::new(errors)].into_iter().zip(&self.output)
        {
            let (kept, open) = (Arc::clone(kept), open.clone());
            thread::spawn(move || {
                let (mut chunk, _open) = ([0; 1 << 14], open);
                while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                    lock(&kept).add(&chunk[..length]);
                }
            });
        }
        let (mut status, mut is_too_large) = (None, false);
        while status.is_none() && !is_too_large && Instant::now() < self.deadline && !interrupt::requested() {
            status = process.status_by(self.deadline.min(Instant::now() + MEMORY_CHECK_EVERY));
            is_too_large = process.unshared_bytes() >> 20 > self.options.memory_mib;
        }
        drop((process, open));
        // A process that has left the group may hold the pipes for ever.
        let _ = closed.recv_timeout(Duration::from_secs(1));
        Error::if_interrupted()?;
        match status {
            Some(status) if status.success() => Ok(()),
            Some(status) => Err(self.failure(&format!("'{program}' ended with {status}"))),
            None if is_too_large => Err(self.failure(&format!(
                "'{program}' held more than {} MiB; --memory allows more",
                self.options.memory_mib
            ))),
            None => Err(self.failure(&format!(
                "'{program}' did not finish within {} s; --build-timeout allows more",
                self.options.timeout.as_secs_f64()
            ))),
        }
    }

    fn confine(
        &self,
        command: &mut Command,
        toolchains: PathBuf,
        settings: Option<Vec<PathBuf>>,
    ) -> Result<(), Error> {
        let Place { root, scratch, read, hidden, is_entrants, .. } = self.place;
        if self.options.trust || !can_confine() && !is_entrants {
            return Ok(());
        } else if !can_confine() {
            refuse!("this system cannot confine the build of an entry; --trust runs it with your rights");
        }
        let confinement = Confinement {
            network: settings.is_some(),
            read: read.iter().cloned().chain([toolchains]).chain(settings.into_iter().flatten()).collect(),
            write: vec![scratch.clone(), root.clone()],
            hidden: hidden.clone(),
            makes_programs: true,
        };
        confinement.apply(command).map_err(|error| Error::Failed(format!("cannot confine a build: {error}")))
    }
}

/// Where a tool keeps its files: where `variable` says, or else in the user's home.
pub(super) fn tool_home(variable: &str, usual: &str) -> PathBuf {
    env::var_os(variable).map_or_else(|| env::home_dir().unwrap_or_default().join(usual), PathBuf::from)
}

/// The files that variables such as `PIP_CERT` name.
pub(super) fn named_by_variables(prefix: &str) -> Vec<PathBuf> {
    let is_wanted =
        |name: &str| name.starts_with(prefix) || name.starts_with("SSL_CERT") || name.ends_with("CA_BUNDLE");
    let values =
        env::vars_os().filter(|(name, _)| is_wanted(&name.to_string_lossy())).map(|(_, value)| value);
    let paths = |value: &str| {
        Vec::from_iter(value.split(' ').map(|path| PathBuf::from(path.trim_start_matches("file://"))))
    };
    values.flat_map(|value| paths(&value.to_string_lossy())).filter(|path| path.is_absolute()).collect()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_build_that_holds_too_much_is_ended_and_both_ends_of_its_output_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let [root, folder, scratch] = [(); 3].map(|()| folder.path().to_owned());
        let place = Place { root, folder, scratch, read: Vec::new(), hidden: Vec::new(), is_entrants: false };
        let options = BuildOptions { memory_mib: 4, ..BuildOptions::default() };
        let script = "seq 5000; held=$(seq 1500000); sleep 600; echo $held";
        let Err(Failure::Entry(cause)) = Steps::new(&place, &options).run(&["sh", "-c", script]) else {
            panic!()
        };
        assert!(
            cause.detail.starts_with("'sh' held more than 4 MiB; --memory allows more\n1\n2\n"),
            "{cause}"
        );
        assert!(
            cause.detail.contains("\n[...]\n")
                && cause.detail.ends_with("\n5000")
                && cause.detail.len() < 2100
        );
    }
}
