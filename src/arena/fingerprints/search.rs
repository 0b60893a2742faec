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

/// Why a file counts.
#[derive(PartialEq)]
pub(super) enum Reason {
    Named,
    /// It only lies in the bot's folder.
    LooksLikeWeights,
}

/// The other files, by their canonical paths.
pub(super) fn others(bot: &Bot) -> BTreeMap<PathBuf, Reason> {
    let Some(folder) = bot.folder.as_ref().and_then(|folder| folder.canonicalize().ok()) else {
        return BTreeMap::new();
    };
    let own: Vec<_> = programs(bot).filter_map(|path| path.canonicalize().ok()).collect();
    let mut search = Search {
        folder: folder.clone(),
        found: own.iter().cloned().collect(),
        unread: own.clone(),
        weights: Vec::new(),
        folders: 0,
    };
    if own.is_empty() && !is_interpreter(Path::new(&bot.command[0])) {
        let path = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&path)
            .find_map(|place| file_in(&place, &bot.command[0]))
            .inspect(|own| search.add(own));
    }
    for word in bot.command.iter().chain(bot.options.values()) {
        search.add(&folder.join(word));
        word.split_once('=').inspect(|(_, value)| search.add(&folder.join(value)));
    }
    bot.read.iter().for_each(|path| search.add(path));
    // Any word of the command may be a module, as after `python3 -m`.
    search.follow(format!("import {}", bot.command[1..].join(" ")).as_bytes(), &folder);
    while let Some(file) = search.unread.pop() {
        let mut bytes = Vec::new();
        let _ = File::open(&file).and_then(|file| file.take(MOST_BYTES_SEARCHED).read_to_end(&mut bytes));
        search.follow(&bytes, file.parent().unwrap_or(&folder));
    }
    let named = search.found.clone();
    std::mem::take(&mut search.weights).iter().for_each(|path| search.add(path));
    let reason = |path: &PathBuf| if named.contains(path) { Reason::Named } else { Reason::LooksLikeWeights };
    search.found.iter().filter(|path| !own.contains(path)).map(|path| (path.clone(), reason(path))).collect()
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
    found: BTreeSet<PathBuf>,
    /// Those found that may mention others.
    unread: Vec<PathBuf>,
    /// Those beside the bot that nothing has mentioned so far.
    weights: Vec<PathBuf>,
    folders: usize,
}

impl Search {
    /// Adds a file, or all that a folder holds.
    fn add(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        if self.found.len() >= MOST_FILES || is_scratch(&path) {
            return;
        }
        if path.is_file() {
            if self.found.insert(path.clone()) && (is_code(&path) || has_extension(&path, SETTINGS)) {
                self.unread.push(path);
            }
        } else if self.folders < MOST_FOLDERS
            && !self.folder.starts_with(&path)
            && !is_run(&path)
            && !NOT_A_BOTS.iter().any(|mark| path.join(mark).exists())
        {
            self.folders += 1;
            entries(&path).iter().for_each(|entry| self.add(entry));
        }
    }

    /// Adds what is mentioned in the `bytes` of a file that lies in `place`.
    fn follow(&mut self, bytes: &[u8], place: &Path) {
        let text = if bytes.contains(&0) { "".into() } else { String::from_utf8_lossy(bytes) };
        let imports = text.lines().filter(|line| line.contains("import") || line.contains("require"));
        let modules: HashSet<_> = imports.flat_map(|line| line.split(|c: char| !is_in_name(c))).collect();
        let words: HashSet<_> = text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase).collect();
        let is_mentioned = |entry: &PathBuf| {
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
            is_hinted
                || whole_name.contains(['.', '/']) && memmem::find(bytes, whole_name.as_bytes()).is_some()
        };
        for place in BTreeSet::from([place, &self.folder.clone()]) {
            let is_own = place.starts_with(&self.folder);
            for entry in if is_own || !text.is_empty() && !is_in_system(place) {
                entries(place)
            } else {
                BTreeSet::new()
            } {
                if !self.found.contains(&entry) && is_mentioned(&entry) {
                    self.add(&entry);
                } else if is_own && is_weights(&entry) {
                    self.weights.push(entry);
                }
            }
            for path in
                text.split(|c: char| !is_in_name(c) && !"./".contains(c)).filter(|own| own.contains('/'))
            {
                // What follows a variable, as in `"$HERE"/../engine`, looks like an absolute path.
                let paths = [path, path.trim_start_matches('/')].map(|path| place.join(path));
                paths
                    .iter()
                    .filter(|path| path.is_file() && !is_in_system(path))
                    .for_each(|path| self.add(path));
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
    has_extension(path, SCRATCH) || SCRATCH.split(' ').any(|own| own == word) && !is_script(path)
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
        Vec::from_iter(found.keys().map(name)).join(" ")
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
