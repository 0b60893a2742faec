//! What a file or a folder among the entries is, by its name and a look inside.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::system::{RUN_MARKS, has_extension, is_executable, is_run, is_script};

/// Files that belong to other tools.
const TOOLS: [&str; 9] = [
    "Cargo.toml",
    "pyproject.toml",
    "ruff.toml",
    "rustfmt.toml",
    "rust-toolchain.toml",
    "setup.py",
    "conftest.py",
    "Makefile",
    "makefile",
];
/// Copies from a USB stick or Windows mark every file executable, so these go by their names.
const DOCUMENTS: &str = "txt md csv json log pdf html docx xlsx png so dll pyc h hpp o lock part crdownload";
const ARCHIVES: &str = "zip gz tgz xz bz2 tar 7z rar";
/// Besides scripts.
const OTHER_CODE: &str = "java class rs go cs kt swift jl r m hs ml exe ipynb";
const CPP: &str = "cc cpp cxx c++";
const LONGEST_TEXT: u64 = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    BotFile,
    Python,
    Executable,
    /// C or C++ with a `main`.
    Source,
    /// C or C++ without one.
    Module,
    Archive,
    /// Meant as a program, but nothing here can start it.
    OtherCode,
    Folder,
    /// Helpers and data, which bots may use.
    Shared,
    /// Nobody's entry, and nobody's to read.
    Results,
}

impl Kind {
    pub(super) fn of(path: &Path) -> Self {
        let name = file_name(path);
        match path.is_dir() {
            true if holds_results(path) => Self::Results,
            false if RUN_MARKS.contains(&&*name) => Self::Results,
            _ if name.starts_with('_') || name.ends_with('~') || TOOLS.contains(&&*name) => Self::Shared,
            true if path.join("bot.py").exists() => Self::Folder,
            true if is_package(path) || is_environment(path) => Self::Shared,
            true => Self::Folder,
            false if path.is_file() => Self::of_file(path),
            false => Self::Shared,
        }
    }

    pub(super) fn of_file(path: &Path) -> Self {
        let is = |extensions| has_extension(path, extensions);
        match () {
            () if is("toml") => Self::BotFile,
            () if is("py") => Self::Python,
            () if is("c") || is(CPP) => match text(path).is_some_and(|text| has_main(&text)) {
                true => Self::Source,
                false => Self::Module,
            },
            () if is(ARCHIVES) => Self::Archive,
            // Notepad saves `ada.py` as `ada.py.txt`.
            () if is("txt") && has_extension(Path::new(&*stem(path)), "py toml c cpp") => Self::OtherCode,
            () if is(DOCUMENTS) => Self::Shared,
            () if is_executable(path) => Self::Executable,
            () if is_script(path) || is(OTHER_CODE) || has_program_header(path) => Self::OtherCode,
            () => Self::Shared,
        }
    }
}

pub(super) fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub(super) fn stem(path: &Path) -> Cow<'_, str> {
    path.file_stem().unwrap_or_default().to_string_lossy()
}

pub(super) fn is_cpp(path: &Path) -> bool {
    has_extension(path, CPP)
}

pub(super) fn is_package(folder: &Path) -> bool {
    folder.join("__init__.py").exists()
}

pub(super) fn is_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists()
}

/// Whether it is a run's folder, or only holds such folders, as `results/` does.
fn holds_results(folder: &Path) -> bool {
    is_run(folder) || children(folder).is_ok_and(|all| !all.is_empty() && all.iter().all(|one| is_run(one)))
}

/// What a folder holds, by name, less what is hidden.
pub(super) fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

fn head(path: &Path, length: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    // Opening a named pipe would wait for ever.
    File::open(path.is_file().then_some(path)?).ok()?.take(length).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// The start of any file, a program too, as text to search.
pub(super) fn text(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&head(path, LONGEST_TEXT)?).into_owned())
}

fn has_program_header(path: &Path) -> bool {
    head(path, 4).is_some_and(|head| head.starts_with(b"#!") || head == b"\x7fELF")
}

/// What follows each place at which `word` stands by itself in `text`.
pub(super) fn after_word<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    let joins = |letter: char| letter.is_alphanumeric() || letter == '_';
    let places = text.match_indices(word).map(|(at, _)| (&text[..at], &text[at + word.len()..]));
    places
        .filter(move |(before, after)| !before.ends_with(joins) && !after.starts_with(joins))
        .map(|(_, after)| after)
}

fn has_main(source: &str) -> bool {
    after_word(source, "main").any(|rest| rest.trim_start().starts_with('('))
}
