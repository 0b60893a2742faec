//! Builds the copy of an entry: confined, and under one deadline.

mod cargo;
mod options;
mod python;
mod steps;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use options::BuildOptions;
pub(super) use options::Place;
use steps::Steps;

use super::kind::{Kind, is_cpp};
use super::left_out::{Failure, Problem};
use super::listing::Listing;
use super::recipe::{Build, Recipe, main_file};
use crate::arena::Error;
use crate::system::has_extension;

/// What a compiled entry is called. No file that is handed in has such a name by accident.
const PROGRAM: &str = if cfg!(windows) { "./bot.built.exe" } else { "./bot.built" };

/// Gives the program to run from the folder, or nothing where the bots have a command.
pub(super) fn build(recipe: &Recipe, place: Place, options: &BuildOptions) -> Result<String, Failure> {
    fs::create_dir_all(&place.scratch).map_err(Error::writing(&place.scratch))?;
    let mut steps = Steps::new(&place, options);
    if recipe.installs {
        python::make_environment(&mut steps)?;
    }
    if recipe.build.is_some() && place.folder.join("Cargo.toml").is_file() {
        cargo::fetch(&mut steps)?;
    }
    let name = &recipe.bots[0].name;
    let program = match &recipe.build {
        None => String::new(),
        Some(Build::Command(words)) => steps.run(words).map(|()| String::new())?,
        Some(Build::Compile(files)) => {
            let compiler = if files.iter().any(|file| is_cpp(file.as_ref())) { "c++" } else { "cc" };
            let files = files.iter().map(String::as_str);
            steps.run(&Vec::from_iter(
                [compiler, "-O2", "-pthread", "-o", PROGRAM].into_iter().chain(files).chain(["-lm"]),
            ))?;
            PROGRAM.into()
        }
        // A program that came with the entry may be for another system, so all is made anew.
        Some(Build::Make) => made_by(&["make", "-B"], name, &mut steps)?,
        Some(Build::Cargo) => {
            let program =
                made_by(&["cargo", "build", "--release", "--target-dir", "target"], name, &mut steps)?;
            // Only the program is kept, since the rest is large. A copy could follow a link that the build left.
            let _ = fs::remove_file(place.folder.join(PROGRAM));
            let moved = fs::rename(place.folder.join(program), place.folder.join(PROGRAM));
            moved.map_err(|error| Problem::Build.because(format!("its program cannot be moved: {error}")))?;
            let _ = fs::remove_dir_all(place.folder.join("target"));
            PROGRAM.into()
        }
    };
    let _ = fs::remove_dir_all(&place.scratch);
    Ok(program)
}

/// Runs a build that chooses its program's name, and finds that program.
fn made_by(words: &[&str], name: &str, steps: &mut Steps) -> Result<String, Failure> {
    let folder = &steps.place.folder;
    let list = || Listing::new(folder, std::slice::from_ref(folder), false);
    let before = list()?;
    steps.run(words)?;
    let mut programs = list()?.programs_since(&before);
    programs.retain(|path| Kind::of_file(path) == Kind::Executable && !has_extension(path, "dylib"));
    // Tests and the build's own tools lie deeper than the program.
    let depth = |path: &PathBuf| path.components().count();
    let least = programs.iter().map(depth).min();
    programs.retain(|path| Some(depth(path)) == least);
    let relative = |path: &Path| Path::new(".").join(path.strip_prefix(folder).unwrap_or(path));
    match main_file(&programs, name) {
        Some(program) => Ok(relative(program).to_string_lossy().into()),
        None if programs.is_empty() => Err(steps.failure(&format!("'{}' made no program", words[0]))),
        None => Err(steps.failure(&format!("'{}' made several programs; name one 'bot'", words[0]))),
    }
}
