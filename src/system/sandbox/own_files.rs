//! Sorts what lies in a bot's own folders: what is copied for it, what is linked and what is withheld.

use std::collections::VecDeque;
use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Access, PathSet, installation};
use crate::system::{entries, is_run};

/// Every process gets its own copies, so there must be few.
const MOST_ENTRIES: usize = 400;
const MOST_BYTES: u64 = 16 << 20;
/// What tells of the seed or the throws, for a run that was written into a bot's own folder.
const RUN_FILES: [&str; 8] =
    ["run.toml", "tune.toml", ".started.toml", "games.csv", "ahead.csv", "moves.csv", "logs", "forfeits"];
/// A folder with one of these is an environment or a build's output.
const TOOL_MARKS: [&str; 3] = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"];
/// They hold other bots' code too.
const LEFT_OUT: [&str; 2] = [".git", "__pycache__"];

#[derive(Default)]
pub(super) struct OwnFiles {
    pub(super) folders: Vec<PathBuf>,
    /// The bot may change its copy.
    pub(super) copies: Vec<PathBuf>,
    /// A link to what is withheld gives "permission denied", which says more than "not found".
    pub(super) links: Vec<PathBuf>,
    pub(super) withheld: PathSet,
    /// What its links and its virtual environments lead to.
    pub(super) targets: Vec<PathBuf>,
    entries: usize,
    bytes: u64,
}

impl OwnFiles {
    /// What lies nearest the top is copied first.
    pub(super) fn sort(access: &Access) -> Self {
        let mut own = Self { withheld: access.withheld.clone(), ..Self::default() };
        let mut unread = VecDeque::new();
        for path in access.own.iter() {
            if path.is_dir() { unread.push_back(path.clone()) } else { own.take(path.clone(), access) }
        }
        while let Some(folder) = unread.pop_front() {
            let paths = Vec::from_iter(entries(&folder));
            let is_folder = |path: &Path| path.symlink_metadata().is_ok_and(|own| own.is_dir());
            if own.entries + paths.len() > MOST_ENTRIES && !access.own.contains(&folder) {
                let runs = paths.into_iter().filter(|path| is_folder(path) && is_run(path));
                runs.for_each(|run| own.withheld.insert(run));
                own.links.push(folder);
                continue;
            }
            let (is_personal, holds_run) = (is_personal(&folder), is_run(&folder));
            for path in paths {
                let is_folder = is_folder(&path);
                own.entries += 1;
                if access.own.contains(&path) {
                    continue;
                }
                let is_among = |names: &[&str]| names.iter().any(|name| path.ends_with(name));
                if is_among(&LEFT_OUT)
                    || holds_run && is_among(&RUN_FILES)
                    || is_personal && is_private(&path)
                {
                    own.withheld.insert(path);
                } else if access.withheld.contains(&path) || is_folder && is_run(&path) {
                    own.withheld.insert(path.clone());
                    own.links.push(path);
                } else if is_folder && !is_tools(&path) {
                    unread.push_back(path);
                } else {
                    own.take(path, access);
                }
            }
            if holds_run {
                // Some are yet to be written.
                RUN_FILES.iter().for_each(|name| own.withheld.insert(folder.join(name)));
            }
            own.folders.push(folder);
        }
        own
    }

    /// Copies what is small, and links the rest.
    fn take(&mut self, path: PathBuf, access: &Access) {
        let Ok(figures) = path.symlink_metadata() else { return };
        let has_room = self.entries <= MOST_ENTRIES && figures.len() <= (MOST_BYTES - self.bytes) / 2;
        if figures.is_file() && has_room && !is_binary(&path) {
            self.bytes += figures.len();
            return self.copies.push(path);
        }
        if path.join("pyvenv.cfg").exists() {
            self.targets.extend(access.program_files(&path.join("bin/python")));
        }
        if figures.is_symlink() && access.may_lead_out {
            self.targets.push(path.clone());
        }
        self.links.push(path);
    }
}

impl Access {
    /// What it takes to run `program`, as far as this bot may have it.
    pub(super) fn program_files(&self, program: &Path) -> Vec<PathBuf> {
        match program.canonicalize() {
            _ if self.may_lead_out => installation::of_program(program),
            // An environment that the bot brought could name any folder as a part of itself.
            Ok(real)
                if real.is_file() && crate::system::is_executable(&real) && !self.withheld.covers(&real) =>
            {
                let folder = program.parent().and_then(|folder| folder.canonicalize().ok());
                let is_brought = |path: &Path| self.own.covers(path) || self.withheld.covers(path);
                match folder.is_none_or(|folder| is_brought(&folder)) {
                    _ if is_brought(&real) => Vec::new(),
                    true => installation::of_program(&real),
                    false => installation::of_program(program),
                }
            }
            _ => Vec::new(),
        }
    }
}

fn is_tools(folder: &Path) -> bool {
    folder.ends_with("node_modules") || TOOL_MARKS.iter().any(|mark| folder.join(mark).exists())
}

/// Whether a folder is a home, or another in which a bot lies among much that is not its own.
pub(crate) fn is_personal(folder: &Path) -> bool {
    PathSet::of(env::home_dir().into_iter().chain([env::temp_dir()])).reaches_into(folder)
}

/// Of such a folder, a bot gets the plain files, the Python packages and the environments.
fn is_private(path: &Path) -> bool {
    match path.is_dir() {
        true => !is_tools(path) && !path.join("__init__.py").exists() || path.ends_with(".cache"),
        false => path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")),
    }
}

/// A compiled program or library, which is run where it lies.
fn is_binary(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"\x7fELF"
}
