//! The private folder of one confined process. It repeats the paths of the real files below its root, so
//! that `cache.json`, `../data` and `~/.cache` all lead where a bot expects, and none is shared.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::own_files::OwnFiles;
use super::{Access, Confinement, PathSet, installation, kernel};
use crate::system::{entries, launcher};

/// Interpreters look for these in the folders above a program.
const INHERITED: [&str; 4] = [".python-version", ".tool-versions", "package.json", "node_modules"];
/// A variable with one of these in its name is not passed on.
const SECRETS: [&str; 5] = ["TOKEN", "SECRET", "PASSW", "KEY", "CREDENTIAL"];

/// Keeps from a stranger's code the variables that may hold a secret, or lead into the user's home.
pub(crate) fn remove_private_variables(command: &mut Command) {
    for (name, _) in env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if upper.starts_with("XDG_") || SECRETS.iter().any(|secret| upper.contains(secret)) {
            command.env_remove(name);
        }
    }
}

/// Dropping it deletes the folder.
pub(crate) struct Workspace {
    root: TempDir,
    readable: PathSet,
    bytes_at_first: u64,
}

impl Workspace {
    /// A new folder in `scratch`, and the command that runs `words` in it, confined.
    pub(crate) fn prepare(
        scratch: PathBuf,
        words: &[String],
        folder: &Path,
        access: &Access,
    ) -> io::Result<(Self, Command)> {
        let mut workspace =
            Self { root: TempDir::new_in(&scratch)?, readable: PathSet::default(), bytes_at_first: 0 };
        let (mut own, home) = (OwnFiles::sort(access), env::home_dir().unwrap_or_else(|| "/home".into()));
        let (mut command, programs) = workspace.command(words, folder, access);

        let mut read = Vec::from_iter(programs.iter().flat_map(|program| access.program_files(program)));
        read.extend(access.read.iter().cloned());
        read.append(&mut own.targets);
        let above = folder
            .ancestors()
            .skip(1)
            .chain([&*home])
            .flat_map(|above| INHERITED.map(|name| above.join(name)));
        read.extend(above.filter(|path| path.symlink_metadata().is_ok_and(|file| !file.is_symlink())));

        // Links come last, so that nothing is ever written through one.
        let temporary = workspace.root.path().join(".tmp");
        fs::create_dir(&temporary)?;
        for made in own
            .folders
            .iter()
            .map(AsRef::as_ref)
            .chain(own.copies.iter().flat_map(|file| file.parent()))
            .chain([folder, &home])
        {
            fs::create_dir_all(workspace.place(made))?;
        }
        for file in &own.copies {
            match fs::copy(file, workspace.place(file)) {
                Err(error)
                    if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied) => {}
                copied => drop(copied?),
            }
        }
        let installed = installation::system().paths.iter().filter(|path| path.starts_with(&home));
        own.links
            .iter()
            .chain(&read)
            .chain(access.named.iter())
            .chain(installed)
            .for_each(|path| workspace.link(path));
        workspace.bytes_at_first = workspace.bytes();

        command.current_dir(workspace.place(folder)).env("PWD", workspace.place(folder));
        command.env("HOME", workspace.place(&home)).env("TMPDIR", temporary);
        remove_private_variables(&mut command);

        let hidden = access.hidden.iter().cloned().chain([scratch.clone()]).collect();
        let confinement =
            Confinement { read, write: vec![workspace.root.path().into()], hidden, ..Confinement::default() };
        let mut grants = confinement.grants();
        own.withheld.insert(scratch);
        access.own.iter().chain(access.named.iter()).for_each(|path| grants.add(path, &own.withheld, false));
        // The engine finds its tables by their names.
        let tables = access
            .named
            .iter()
            .filter(|file| file.extension().is_some_and(|kind| kind == "ytb" || kind == "yts"));
        grants.listable.extend(tables.flat_map(|file| file.parent()).map(Path::to_owned));
        kernel::confine(&mut command, &confinement, &grants)?;
        workspace.readable = grants.readable;
        Ok((workspace, command))
    }

    /// Whether the process could read `path`, which may be newer than it.
    pub(crate) fn can_read(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.readable.covers(&path))
    }

    /// A text of the process's with its paths as the user knows them.
    pub(crate) fn with_real_paths(&self, text: &str) -> String {
        text.replace(&*self.root.path().to_string_lossy(), "")
    }

    /// How much the folder has grown. It may well lie in memory.
    pub(crate) fn bytes_written(&self) -> u64 {
        self.bytes().saturating_sub(self.bytes_at_first)
    }

    fn bytes(&self) -> u64 {
        const BLOCK: u64 = 4096;
        let (mut bytes, mut unread) = (0, vec![self.root.path().to_owned()]);
        while let Some(folder) = unread.pop() {
            for entry in entries(&folder) {
                let Ok(figures) = entry.symlink_metadata() else { continue };
                bytes = figures.len().max(BLOCK).saturating_add(bytes);
                unread.extend(figures.is_dir().then_some(entry));
            }
        }
        bytes
    }

    /// Where a real path is repeated.
    fn place(&self, path: &Path) -> PathBuf {
        self.root.path().join(tidy(path).strip_prefix("/").unwrap_or(Path::new("")))
    }

    /// Makes `path` appear in its place. A folder that is there already gets links to its entries.
    fn link(&self, path: &Path) {
        let (path, place) = (tidy(path), self.place(path));
        let mut above = place.ancestors().take_while(|above| *above != self.root.path());
        if above.any(Path::is_symlink) || path.symlink_metadata().is_err() || place.is_file() {
            return;
        }
        if place.is_dir() {
            entries(&path).for_each(|entry| self.link(&entry));
        } else if place.parent().is_some_and(|parent| fs::create_dir_all(parent).is_ok()) {
            #[cfg(unix)]
            let _ = std::os::unix::fs::symlink(&path, &place);
        }
    }

    /// The command with its own files' paths led into the folder, and the programs that it runs.
    fn command(&self, words: &[String], folder: &Path, access: &Access) -> (Command, Vec<PathBuf>) {
        let plain = launcher(words, Some(folder));
        let program = installation::find(plain.get_program().as_ref());
        let is_own = |path: &Path| path.is_absolute() && access.own.covers(&tidy(path));
        let placed = |path: &Path| if is_own(path) { self.place(path).into() } else { OsString::from(path) };
        let interpreter = program.as_deref().map(interpreter).unwrap_or_default();
        let mut command = match (&program, interpreter.split_first()) {
            // A script finds its neighbours by its own path. Run thus, the copy need not be executable.
            (Some(script), Some((interpreter, argument))) if is_own(script) => {
                let mut command = Command::new(interpreter);
                command.args(argument).arg(placed(script));
                command
            }
            _ => Command::new(plain.get_program()),
        };
        command.args(plain.get_args().map(|word| placed(word.as_ref())));
        let interpreters = interpreter.iter().filter_map(|word| installation::find(word.as_ref()));
        (command, program.into_iter().chain(interpreters).collect())
    }
}

/// The words after the `#!` of a script.
fn interpreter(program: &Path) -> Vec<String> {
    let mut start = Vec::new();
    if program.is_file() {
        let _ = File::open(program).and_then(|file| file.take(256).read_to_end(&mut start));
    }
    let start = String::from_utf8_lossy(&start);
    let line = start.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default().trim();
    line.splitn(2, [' ', '\t']).map(|word| word.trim().to_owned()).filter(|word| !word.is_empty()).collect()
}

/// An absolute path without `.` and `..`, so that its place lies below the root.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::from("/");
    for part in path.components() {
        match part {
            std::path::Component::Normal(name) => tidy.push(name),
            std::path::Component::ParentDir => drop(tidy.pop()),
            _ => {}
        }
    }
    tidy
}
