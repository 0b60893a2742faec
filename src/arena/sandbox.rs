//! Decides what each outside bot may read and hold, and starts it under those rules.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, io};

use super::{Bot, MatchConfig, SandboxOptions};
use crate::engine;
use crate::system::{self, Access, Launch, PathSet, entries, has_extension, is_script};

/// Our nets, tablebases and solutions. An entrant's options may name these wherever they lie.
const ENGINE_DATA: &str = "net ytb yts";
/// A share of memory is never smaller, since few bots hold all of theirs.
const LEAST_SHARE_MIB: u64 = 512;
const LEAST_SECRET_SEED: u64 = 1 << 40;

const UNCONFINED: &str =
    "this system cannot confine outside bots, so they run with your rights; --trust accepts that";
const GUESSABLE: &str =
    "an entrant can find so small a --seed by trying, and then knows every throw; leave it fresh";

#[derive(Clone, Debug, Default)]
pub(crate) struct Sandbox {
    options: SandboxOptions,
    /// How many bots share the machine's memory.
    players: usize,
    /// The folders of runs and of classes.
    hidden: PathSet,
    /// The files and folders of all bots that were admitted.
    claimed: PathSet,
    /// Their scripts and names without an extension: `bob.py` claims `bob.json` too.
    stems: BTreeSet<PathBuf>,
    /// Whether a bot could work out the throws by trying seeds.
    is_guessable: bool,
    warnings: BTreeSet<&'static str>,
    told: BTreeSet<&'static str>,
}

impl Sandbox {
    /// For so many `players` at once.
    pub(crate) fn new(options: SandboxOptions, players: usize) -> Self {
        // The runner prints the seed, perhaps into a file beside the bots.
        let mut hidden = PathSet::of(["/proc/self/fd/1", "/proc/self/fd/2"]);
        hidden.retain(Path::is_file);
        Self { options, players, hidden, ..Self::default() }
    }

    /// For a match that plays `threads` games at once.
    pub(crate) fn of(config: &MatchConfig, threads: usize) -> Self {
        let is_guessable = config.has_chance() && config.seed < LEAST_SECRET_SEED;
        Self { is_guessable, ..Self::new(config.sandbox(), threads.saturating_mul(config.seats())) }
    }

    /// Each is given once.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        self.warnings
            .iter()
            .filter(|warning| self.told.insert(warning))
            .map(|&warning| warning.into())
            .collect()
    }

    pub(crate) fn confines(&self) -> bool {
        !self.options.trust && system::can_confine()
    }

    /// The most that one bot may hold. By default the bots in play share three quarters of the memory.
    pub(crate) fn memory_mib(&self) -> Option<u64> {
        self.options.memory_mib.or_else(|| {
            let all = engine::system_limit().filter(|_| self.confines())? >> 20;
            Some((all * 3 / 4 / self.players.max(1) as u64).max(LEAST_SHARE_MIB.min(all / 2)))
        })
    }

    /// Keeps a folder, such as that of the run, from every bot that starts from now on.
    pub(crate) fn hide(&mut self, folder: &Path) {
        self.hidden.extend([folder]);
    }

    /// Keeps a bot's files from all others. Refuses an entrant that cannot be confined.
    pub(crate) fn admit(&mut self, bot: &Bot) -> Result<(), String> {
        if !bot.is_program() || self.options.trust {
            return Ok(());
        }
        match (system::can_confine(), bot.class.is_some()) {
            (false, true) => {
                return Err(format!(
                    "{} comes from a folder of entrants, and only Linux with Landlock and seccomp can confine \
                     them; --trust runs them with your rights",
                    bot.name
                ));
            }
            (false, false) => self.warnings.extend([UNCONFINED]),
            (true, true) if self.is_guessable => self.warnings.extend([GUESSABLE]),
            (true, _) => {}
        }
        self.hidden.extend(&bot.class);
        self.claimed.extend(&bot.own);
        if bot.class.is_none() {
            self.claimed.extend(code(bot));
            self.claimed.extend(bot.folder.iter().filter(|folder| !folder.ends_with("bin")));
            self.stems.extend(stems(bot));
        }
        Ok(())
    }

    /// Fails only through the host's fault, or for too long a path. Other faults of the bot show when it is started.
    pub(crate) fn launch(&self, bot: &Bot) -> io::Result<Launch> {
        if !self.confines() {
            return Ok(bot.launcher().into());
        }
        let folder = folder(bot);
        let access = if bot.class.is_some() { self.for_entrant(bot) } else { self.for_own_bot(bot) };
        Launch::confined(&bot.command, &folder, &access)
    }

    /// An entrant wrote its own command and options, so they grant it little.
    fn for_entrant(&self, bot: &Bot) -> Access {
        let mut named = code(bot);
        for path in PathSet::of(bot.options.values().flat_map(|value| paths_in(value, bot))).iter() {
            named.extend(entries(path).chain([path.clone()]));
        }
        let mut named = PathSet::of(named);
        named.retain(|path| {
            path.is_file()
                && (has_extension(path, ENGINE_DATA) || is_script_of(bot, path))
                && !self.hidden.covers(path)
        });
        let is_secret = |path: &Path| match path.canonicalize() {
            Ok(real) if path.is_symlink() => self.hidden.covers(&real) || self.hidden.reaches_into(&real),
            real => real.is_ok_and(|real| self.hidden.contains(&real)),
        };
        Access {
            own: PathSet::of(bot.own.iter().filter(|path| !is_secret(path))),
            named,
            read: Vec::new(),
            withheld: self.hidden.clone(),
            hidden: self.hidden.clone(),
            may_lead_out: false,
        }
    }

    fn for_own_bot(&self, bot: &Bot) -> Access {
        let words = bot.command.iter().chain(bot.options.values());
        let mut named = PathSet::of(words.flat_map(|word| paths_in(word, bot)));
        let mut own = PathSet::of(&bot.folder);
        for file in code(bot) {
            // Helpers lie beside a script, and libraries and data beside a program.
            let beside = file.parent().filter(|folder| !folder.ends_with("bin"));
            if is_script(&file) {
                own.extend(beside)
            } else {
                named.extend(beside.filter(|folder| !system::is_personal(folder)))
            }
        }
        let (mut withheld, own_stems) = (self.claimed.clone(), stems(bot));
        let neighbours = own.iter().flat_map(|folder| entries(folder));
        withheld.extend(neighbours.filter(|path| self.stems.contains(&path.with_extension(""))));
        withheld.retain(|path| !named.reaches_into(path) && !own_stems.contains(&path.with_extension("")));
        withheld.extend(self.hidden.iter());
        withheld.retain(|path| !own.reaches_into(path));
        Access {
            own,
            named,
            read: bot.read.clone(),
            withheld,
            hidden: self.hidden.clone(),
            may_lead_out: true,
        }
    }
}

fn folder(bot: &Bot) -> PathBuf {
    let folder = bot.folder.clone().unwrap_or_else(|| env::current_dir().unwrap_or_default());
    folder.canonicalize().unwrap_or(folder)
}

/// The program and the scripts that a bot's command names by path, where they really lie.
fn code(bot: &Bot) -> Vec<PathBuf> {
    let files = bot.code_words().map(|word| folder(bot).join(word));
    files.filter(|file| file.is_file()).flat_map(|file| file.canonicalize()).collect()
}

/// Whether `path` is the first file of the command, which an interpreter runs.
fn is_script_of(bot: &Bot, path: &Path) -> bool {
    code(bot).iter().find(|file| is_script(file)).is_some_and(|first| first == path)
}

fn stems(bot: &Bot) -> BTreeSet<PathBuf> {
    let named = bot.folder.as_ref().map(|_| folder(bot).join(&bot.name));
    code(bot).iter().map(|file| file.with_extension("")).chain(named).collect()
}

/// What a word may name: as a whole, as `--net=FILE`, as a list of folders or as a line for a shell.
fn paths_in(word: &str, bot: &Bot) -> Vec<PathBuf> {
    let parts = word.split([' ', '=', ':', ',', ';', '"', '\'']).filter(|_| !word.contains('\n'));
    let names = parts.filter(|part| part.contains(char::is_alphanumeric)).chain([word]);
    let folder = folder(bot);
    names.filter(|name| !["", "/"].contains(name)).map(|name| folder.join(name)).collect()
}
