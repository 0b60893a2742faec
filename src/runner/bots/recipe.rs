//! What an entry is: its bots, and what must be done before they can play.

use std::env;
use std::path::{Path, PathBuf};

use super::class::Entry;
use super::kind::{Kind, children, file_name, stem};
use super::left_out::{Failure, Problem};
use super::{PATH_OPTIONS, absolute, file, folder_of};
use crate::arena::bot::check_name;
use crate::arena::{Assist, Bot};
use crate::system::{PYTHON, file_in};

pub(super) const ENVIRONMENT: &str = ".venv";
pub(super) const REQUIREMENTS: &str = "requirements.txt";
pub(crate) const ENVIRONMENT_PYTHON: &str =
    if cfg!(windows) { ".venv\\Scripts\\python.exe" } else { ".venv/bin/python" };

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Build {
    /// A bot file's `build`.
    Command(Vec<String>),
    Make,
    Cargo,
    /// C or C++ files, by their names.
    Compile(Vec<String>),
}

pub(super) struct Recipe {
    /// Their command is empty if the build is to make their program.
    pub(super) bots: Vec<Bot>,
    /// Where they are built, and run.
    pub(super) folder: PathBuf,
    pub(super) build: Option<Build>,
    /// Whether an environment is to be made from `requirements.txt`.
    pub(super) installs: bool,
}

/// A bare Python file is assisted, and unbuffered in case it forgets to flush.
pub(super) fn python(name: &str, arguments: &[&str]) -> Bot {
    let command = [PYTHON, "-u"].iter().chain(arguments).map(|&word| word.into()).collect();
    Bot { name: name.into(), command, assist: Assist::On, ..Bot::default() }
}

impl Recipe {
    pub(super) fn of(entry: &Entry, warnings: &mut Vec<String>) -> Result<Self, Failure> {
        let mut recipe = match entry.path.is_dir() {
            true => Self::of_folder(&entry.path, &entry.name, true)?,
            false => Self::of_file(&entry.path, &entry.name, &entry.own)?,
        };
        if entry.path.is_dir() && recipe.folder.starts_with(absolute(&entry.path)) {
            recipe.choose_python();
        }
        let names = recipe.bots.iter().try_for_each(|bot| check_name(&bot.name));
        names.map_err(|cause| Problem::BadFile.because(format!("{}: {cause}", entry.path.display())))?;
        if recipe.folder.to_str().and(entry.path.to_str()).is_none() {
            return Err(
                Problem::BadFile.because(format!("{}: the name is not Unicode", recipe.folder.display()))
            );
        } else if entry.is_entrant {
            recipe.restrict(entry, warnings)?;
        }
        Ok(recipe)
    }

    /// An entrant cannot grant itself anything.
    fn restrict(&mut self, entry: &Entry, warnings: &mut Vec<String>) -> Result<(), Failure> {
        if !self.bots[0].read.is_empty() {
            warnings.push(format!(
                "{}: 'read' is ignored, since an entrant cannot grant itself any paths",
                entry.name
            ));
        }
        warnings.extend(entry.rivals.iter().map(|rival| {
            let (file, rival) = (entry.file_name(), file_name(rival));
            format!("{file} names {rival}, which is another entry; if it is a helper, start its name with _")
        }));
        let own = Vec::from_iter(entry.own.iter().map(|path| absolute(path)));
        for bot in self.bots.iter_mut().filter(|bot| bot.folder.is_some()) {
            (bot.read, bot.class, bot.own) = (Vec::new(), Some(entry.parent().into()), own.clone());
        }
        // The built-in engine is not confined, so it must not be sent to a rival's net or tables.
        let built_in = self.bots.iter().filter(|bot| bot.folder.is_none());
        let paths = built_in.flat_map(|bot| PATH_OPTIONS.into_iter().filter_map(|name| bot.option(name)));
        let is_anothers = |path: &PathBuf| {
            path.exists()
                && path.parent().is_some_and(|above| above.starts_with(entry.parent()))
                && !own.iter().any(|own| path.starts_with(own))
        };
        match paths.flat_map(env::split_paths).map(|path| absolute(&path)).find(is_anothers) {
            Some(path) => {
                Err(Problem::BadFile.because(format!("{} is not part of its entry", path.display())))
            }
            None => Ok(()),
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.build.is_none() && !self.installs
    }

    fn program(name: &str, folder: PathBuf, command: Vec<String>, build: Option<Build>) -> Self {
        let bot = Bot { name: name.into(), command, assist: Assist::Auto, ..Bot::default() };
        Self::single(bot, folder, build)
    }

    fn single(bot: Bot, folder: PathBuf, build: Option<Build>) -> Self {
        Self { bots: vec![Bot { folder: Some(folder.clone()), ..bot }], folder, build, installs: false }
    }

    /// C and C++ files without a `main` among `beside` are compiled with one that has it.
    fn of_file(path: &Path, name: &str, beside: &[PathBuf]) -> Result<Self, Failure> {
        let (folder, shown) = (folder_of(path), path.display());
        let Some(file) = path.file_name().and_then(|name| name.to_str()).map(|file| format!("./{file}"))
        else {
            return Err(Problem::BadFile.because(format!("{shown}: the file's name is not Unicode")));
        };
        match Kind::of_file(path) {
            Kind::BotFile => {
                let file::BotFile { bots, build } =
                    file::read(path, name).map_err(|error| Problem::BadFile.because(error))?;
                let folder = bots[0].folder.as_deref().map_or(folder, absolute);
                Ok(Self { bots, folder, build: (!build.is_empty()).then_some(Build::Command(build)), installs: false })
            }
            Kind::Python => Ok(Self::single(python(name, &[&file]), folder, None)),
            Kind::Executable => Ok(Self::program(name, folder, vec![file], None)),
            Kind::Source | Kind::Module => {
                let modules = beside.iter().filter(|other| *other != path && Kind::of(other) == Kind::Module);
                let files = [file].into_iter().chain(modules.map(|path| format!("./{}", file_name(path))));
                Ok(Self::program(name, folder, Vec::new(), Some(Build::Compile(files.collect()))))
            }
            Kind::Archive => Err(Problem::NoBot.because(format!("{shown} is an archive; unpack it"))),
            _ => Err(Problem::NoBot.because(format!(
                "{shown} is not a .toml file, a .py file, C, C++ or an executable; a bot file can say how to build \
                 and start it"
            ))),
        }
    }

    /// The bot is the folder's only one, or the one named for the part. An unpacked archive may have it
    /// one folder further down.
    fn of_folder(folder: &Path, name: &str, may_descend: bool) -> Result<Self, Failure> {
        let no_bot = |cause: &str| Problem::NoBot.because(format!("{} {cause}", folder.display()));
        let paths = children(folder).map_err(|error| no_bot(&format!("cannot be read: {error}")))?;
        let kinds = Vec::from_iter(paths.iter().map(|path| Kind::of(path)));
        let of_kind = |wanted: &[Kind]| {
            Vec::from_iter(
                paths
                    .iter()
                    .zip(&kinds)
                    .filter(|(_, kind)| wanted.contains(kind))
                    .map(|(path, _)| path.clone()),
            )
        };
        let mut files = of_kind(&[Kind::BotFile]);
        files.retain(|file| is_own_file(file));
        if files.is_empty() {
            let (scripts, has) = (of_kind(&[Kind::Python]), |file: &str| folder.join(file).exists());
            let has_other_code = has("src") || !of_kind(&[Kind::Source, Kind::Module]).is_empty();
            let is_python = named(&scripts, name).is_some() || !scripts.is_empty() && !has_other_code;
            let project = (has("Makefile") || has("makefile")).then_some(Build::Make);
            if let Some(build) = project.or(has("Cargo.toml").then_some(Build::Cargo)).filter(|_| !is_python)
            {
                return Ok(Self::program(name, absolute(folder), Vec::new(), Some(build)));
            }
            files = of_kind(&[Kind::Python, Kind::Source]);
            // A program beside its source was built from it.
            if of_kind(&[Kind::Source]).is_empty() {
                files.extend(of_kind(&[Kind::Executable]));
            }
        }
        match (main_file(&files, name), &of_kind(&[Kind::Folder])[..]) {
            (Some(file), _) => Self::of_file(file, name, &paths),
            _ if !files.is_empty() => {
                Err(no_bot("holds several files that could be its bot; name one 'bot'"))
            }
            (None, [inner]) if may_descend => Self::of_folder(inner, name, false),
            (None, _) => match of_kind(&[Kind::Module, Kind::Archive, Kind::OtherCode]).first() {
                Some(file) => Self::of_file(file, name, &paths),
                None => Err(no_bot("holds no bot file, .py file, C or C++ file, Makefile or executable")),
            },
        }
    }

    /// An environment that was made on another machine has no interpreter here.
    fn choose_python(&mut self) {
        let has_environment = file_in(&self.folder, ENVIRONMENT_PYTHON).is_some();
        let is_python = |bot: &Bot| bot.command.first().is_some_and(|program| program == PYTHON);
        self.installs =
            !has_environment && is_own_file(&self.folder.join(REQUIREMENTS)) && is_python(&self.bots[0]);
        for bot in self.bots.iter_mut().filter(|bot| (has_environment || self.installs) && is_python(bot)) {
            bot.command[0] = ENVIRONMENT_PYTHON.into();
        }
    }
}

/// The runner reads some files itself, unconfined. Those must not be links out of their folder.
fn is_own_file(file: &Path) -> bool {
    file.is_file() && absolute(file).starts_with(folder_of(file))
}

/// The only one of `files`, or the one named `bot`, `main` or like the entrant.
pub(super) fn main_file<'a>(files: &'a [PathBuf], name: &str) -> Option<&'a PathBuf> {
    if files.len() == 1 { files.first() } else { named(files, name) }
}

fn named<'a>(files: &'a [PathBuf], name: &str) -> Option<&'a PathBuf> {
    let titled = |title: &str| files.iter().find(|path| stem(path).eq_ignore_ascii_case(title));
    ["bot", "main", name].into_iter().find_map(titled)
}
