//! Which files decide how an outside bot plays.
//!
//! A bot's folder may hold much else: other bots, notes and results. So a file counts if the command or
//! an option names it, if a program or script that counts mentions it, or if it looks like weights.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::arena::Bot;
use crate::system::{self, file_in, has_extension, is_executable, is_run, is_script};

const MOST_FILES: usize = 1000;
const MOST_FOLDERS: usize = 1000;
/// Of a program or script, so much is searched for the names of other files.
const MOST_BYTES_SEARCHED: u64 = 64 << 20;

const SETTINGS: &str = "toml json yaml yml ini cfg conf";
const WEIGHTS: &str = "bin ckpt class dll h5 net nnue npy npz onnx pkl pt pth safetensors so weights";
/// These count only where their whole name stands.
const DOCUMENTS: &str = "toml md pdf html svg png pgn";
/// A compiled program holds the names of its sources, which it does not read.
const SOURCES: &str = "rs c cc cpp h hpp go";
/// Extensions and names of what programs write for themselves.
const SCRATCH: &str = "log logs cache pycache pyc lock pid tmp";
/// Names of `.txt` files that only hold output.
const OUTPUT: &str = "debug error errors out output stderr stdout trace";
/// These appear beside a bot when its folder is the run's.
const OF_A_RUN: &[&str] = &["run.toml", "games.csv", "games.pgn", "moves.csv", "elo.csv"];
/// Like a run's, a folder with one of these is no bot's: it holds other results, an environment or a build.
const NOT_A_BOTS: &[&str] = &["analyse.toml", "elo.csv", "pyvenv.cfg", "CACHEDIR.TAG"];
/// These differ between machines on which a bot plays the same.
const INTERPRETERS: &[&str] =
    &["python", "pypy", "uv", "node", "deno", "bun", "java", "ruby", "perl", "lua", "sh", "bash", "env"];
const SYSTEM_FOLDERS: &[&str] = &["/bin", "/dev", "/etc", "/lib", "/lib64", "/proc", "/sys", "/usr"];

/// The program and the scripts that the command names by their paths.
pub(super) fn programs(bot: &Bot) -> impl Iterator<Item = PathBuf> {
    bot.code_words().filter_map(|word| bot.file(word))
}

/// How sure it is that a file decides a bot's play, from least to most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// It looks like weights, or the bot has a word of its name.
    #[default]
    Guessed,
    /// A script holds its whole name, or it is both of the above.
    Named,
    /// The bot file names it, or a folder that it lies in.
    Declared,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) files: BTreeMap<PathBuf, Reason>,
    /// Where a further file could appear.
    pub(super) folders: BTreeSet<PathBuf>,
}

/// The other files, by their canonical paths.
pub(super) fn others(bot: &Bot) -> Found {
    let Some(folder) = bot.folder.as_ref().and_then(|folder| folder.canonicalize().ok()) else {
        return Found::default();
    };
    let own: Vec<_> = programs(bot).filter_map(|path| path.canonicalize().ok()).collect();
    let files = own.iter().map(|path| (path.clone(), Reason::Declared)).collect();
    let (found, entered) = (Found { files, ..Found::default() }, BTreeSet::new());
    let mut search = Search { folder: folder.clone(), found, entered, unread: own.clone() };
    if own.is_empty() && !is_interpreter(Path::new(&bot.command[0])) {
        let path = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&path)
            .find_map(|place| file_in(&place, &bot.command[0]))
            .inspect(|own| search.add(own, Reason::Declared));
    }
    for word in bot.command.iter().chain(bot.options.values()) {
        search.add(&folder.join(word), Reason::Named);
        word.split_once('=').inspect(|(_, value)| search.add(&folder.join(value), Reason::Named));
    }
    bot.read.iter().for_each(|path| search.add(path, Reason::Declared));
    // Any word of the command may be a module, as after `python3 -m`.
    search.follow(format!("import {}", bot.command[1..].join(" ")).as_bytes(), &folder);
    while let Some(file) = search.unread.pop() {
        let mut bytes = Vec::new();
        let _ = File::open(&file).and_then(|file| file.take(MOST_BYTES_SEARCHED).read_to_end(&mut bytes));
        search.follow(&bytes, file.parent().unwrap_or(&folder));
    }
    // Even one with the name of a log.
    let declared = bot.read.iter().filter_map(|path| path.canonicalize().ok()).filter(|path| path.is_file());
    search.found.files.extend(declared.map(|path| (path, Reason::Declared)));
    search.found.files.retain(|path, _| !own.contains(path));
    search.found.folders.extend(bot.read.iter().filter_map(|path| Some(path.parent()?.into())));
    search.found
}

pub(crate) fn is_interpreter(program: &Path) -> bool {
    INTERPRETERS.contains(&&*first_word(program))
}

/// No bot rewrites such a file for itself.
pub(super) fn is_code(path: &Path) -> bool {
    is_script(path) || path.extension().is_none_or(|own| own == "exe") && is_executable(path)
}

pub(super) fn is_weights(path: &Path) -> bool {
    has_extension(path, WEIGHTS)
}

struct Search {
    /// Where the bot runs.
    folder: PathBuf,
    found: Found,
    /// The folders whose files were added, and whether the bot file names them.
    entered: BTreeSet<(PathBuf, bool)>,
    /// Those found that may mention others.
    unread: Vec<PathBuf>,
}

impl Search {
    /// Adds a file, or all that a folder holds.
    fn add(&mut self, path: &Path, reason: Reason) {
        let Ok(path) = path.canonicalize() else { return };
        let Found { files, folders } = &mut self.found;
        let is_declared = reason == Reason::Declared;
        if files.len() >= MOST_FILES {
            return;
        }
        if path.is_file() && !is_scratch(&path) {
            if !files.contains_key(&path) && (is_code(&path) || has_extension(&path, SETTINGS)) {
                self.unread.push(path.clone());
            }
            let known = files.entry(path).or_default();
            *known = reason.max(*known);
        } else if path.is_dir()
            && (!is_scratch(&path) || is_declared || first_word(&path).starts_with("log"))
            && self.entered.len() < MOST_FOLDERS
            && !self.folder.starts_with(&path)
            && !is_run(&path)
            && !NOT_A_BOTS.iter().any(|mark| path.join(mark).exists())
            && self.entered.insert((path.clone(), is_declared))
        {
            folders.insert(path.clone());
            // Training libraries keep their checkpoints among the logs.
            let takes_all = !is_scratch(&path) || is_declared;
            for entry in entries(&path) {
                if is_weights(&entry) {
                    self.add(&entry, reason.max(Reason::Named));
                } else if takes_all {
                    self.add(&entry, if is_declared { reason } else { Reason::Guessed });
                }
            }
        }
    }

    /// Adds what is mentioned in the `bytes` of a file that lies in `place`.
    fn follow(&mut self, bytes: &[u8], place: &Path) {
        let text = if bytes.contains(&0) { "".into() } else { String::from_utf8_lossy(bytes) };
        let imports = text.lines().filter(|line| line.contains("import") || line.contains("require"));
        let modules: HashSet<_> = imports.flat_map(|line| line.split(|c: char| !is_in_name(c))).collect();
        let words: HashSet<_> = text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase).collect();
        let mention = |entry: &PathBuf| {
            let [name, stem] = [entry.file_name(), entry.file_stem()].map(|part| part?.to_str());
            let (name, stem) = (name.unwrap_or("\0"), stem.unwrap_or("\0"));
            let whole_name = if entry.is_dir() { format!("{name}/") } else { name.into() };
            // A name may be put together, as in `"weights-%d.txt"`, so its first word is enough for data.
            let is_hinted = match is_script(entry) {
                true => modules.contains(stem),
                false => {
                    !has_extension(entry, DOCUMENTS) && !stem.is_empty() && words.contains(&first_word(entry))
                }
            };
            let is_named =
                whole_name.contains(['.', '/']) && memmem::find(bytes, whole_name.as_bytes()).is_some();
            let is_sure = is_weights(entry) || is_named && !text.is_empty() && !OF_A_RUN.contains(&name);
            (is_hinted || is_named).then_some(if is_sure { Reason::Named } else { Reason::Guessed })
        };
        for place in BTreeSet::from([place, &self.folder.clone()]) {
            let is_own = place.starts_with(&self.folder);
            if is_own || !text.is_empty() && !is_in_system(place) {
                self.found.folders.insert(place.into());
                for entry in entries(place) {
                    let reason =
                        mention(&entry).or((is_own && is_weights(&entry)).then_some(Reason::Guessed));
                    reason.inspect(|&reason| self.add(&entry, reason));
                }
            }
            for path in
                text.split(|c: char| !is_in_name(c) && !"./".contains(c)).filter(|own| own.contains('/'))
            {
                // What follows a variable, as in `"$HERE"/../engine`, looks like an absolute path.
                let paths = [path, path.trim_start_matches('/')].map(|path| place.join(path));
                paths
                    .iter()
                    .filter(|path| {
                        path.is_file() && !is_in_system(path) && !path.parent().is_some_and(is_run)
                    })
                    .for_each(|path| self.add(path, Reason::Named));
            }
        }
    }
}

/// What a bot could read in a folder, by name.
fn entries(folder: &Path) -> BTreeSet<PathBuf> {
    let is_plain = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default();
        !name.as_encoded_bytes().starts_with(b".") && name != "node_modules" && !has_extension(path, SOURCES)
    };
    system::entries(folder).filter(is_plain).collect()
}

/// `cache.json` and `log-3.txt` are, but not the weights `log_reg.pkl` or the module `cache.py`.
fn is_scratch(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let word = stem.trim_matches(|c: char| !c.is_alphabetic());
    let is_among = |names: &str| names.split(' ').any(|own| own == word);
    let is_output = is_among(OUTPUT) && has_extension(path, "txt");
    has_extension(path, SCRATCH) || is_among(SCRATCH) && !is_script(path) || is_output
}

fn is_in_system(path: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|system| path.starts_with(system))
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_-".contains(c)
}

/// The first letters of a file's name, in lower case.
fn first_word(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or(&name).into()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Those of `files` that count for the bot, besides its programs.
    fn counted(command: &str, files: &[(&str, &str)]) -> String {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().canonicalize().unwrap();
        for (name, text) in files {
            fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            fs::write(root.join(name), text).unwrap();
        }
        let command = command.split(' ').map(String::from).collect();
        let found = others(&Bot { command, folder: Some(root.join("in")), ..Bot::default() });
        let name = |path: &PathBuf| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        Vec::from_iter(found.files.keys().map(name)).join(" ")
    }

    #[test]
    fn what_a_script_names_or_imports_counts_and_its_neighbours_do_not() {
        let script =
            "import helper\n# Like rival, and see the results.\nopen(f'table-{n}.txt'), open('moves.log')";
        let files = [
            ("in/bot.py", script),
            ("in/helper.py", "load('../shared/deep.dat'), join('model', name), open('cache.json')"),
            ("in/table-3.txt", ""),
            ("in/model/a/b.txt", ""),
            ("in/unnamed.npz", ""),
            ("in/given.txt", ""),
            ("shared/deep.dat", ""),
            ("shared/other.dat", ""),
            ("in/rival.py", ""),
            ("in/notes.txt", ""),
            ("in/moves.log", ""),
            ("in/cache.json", ""),
            ("in/results/one/run.toml", ""),
        ];
        assert_eq!(
            counted("python3 bot.py --book=given.txt .", &files),
            "in/given.txt in/helper.py in/model/a/b.txt in/table-3.txt in/unnamed.npz shared/deep.dat"
        );
    }

    #[test]
    fn weights_and_modules_count_although_their_names_begin_like_a_log() {
        let script = ("in/bot.py", "import cache\nopen('pid_gains.json'), open('log-3.txt')");
        let names = ["in/cache.py", "in/log_reg.pkl", "in/pid_gains.json", "in/log-3.txt", "in/cache.pkl"];
        let files = Vec::from_iter(names.map(|name| (name, "")).into_iter().chain([script]));
        assert_eq!(counted("python3 bot.py", &files), names[..3].join(" "));
    }

    #[test]
    fn a_compiled_program_counts_the_whole_names_that_it_holds() {
        let program = ("in/engine", "\0no notesweights.txtsrc/main.rs");
        let files = [program, ("in/weights.txt", ""), ("in/notes.txt", ""), ("in/src/main.rs", "")];
        assert_eq!(counted("./engine", &files), "in/weights.txt");
    }
}
