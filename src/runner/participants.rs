//! The bots of a run, started and compared with those that it had before.

use std::collections::BTreeMap;
use std::path::Path;

use super::folder::{GAMES, SETTINGS};
use super::upgrades::Change;
use super::{Settings, bots, locations};
use crate::arena::fingerprints::{BotFile, FileWatch, bot_files};
use crate::arena::players::CONFINED;
use crate::arena::{Arena, Bot, Result, SandboxOptions, refuse};
use crate::system::cores;

pub(crate) const NOT_REPEATABLE: &str = "games on a movetime or a clock cannot be repeated exactly";

/// How one command plays its games. Only a limit of memory can change a result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunOptions {
    pub(crate) threads: Option<usize>,
    /// How many the run may fill, if not all.
    pub(crate) cores: Option<usize>,
    pub(crate) log: bool,
    pub(crate) sandbox: SandboxOptions,
}

/// What becomes of bots that do not start.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Broken {
    Stop,
    AreLeftOut,
    /// An entrant that has played before forfeits its games. Where the host could be at fault, that takes `force`.
    Forfeit {
        force: bool,
    },
}

/// Settings whose bots have been started, with nothing yet written.
pub(super) struct Participants {
    pub(super) settings: Settings,
    pub(super) arena: Arena,
    pub(super) watch: FileWatch,
    pub(super) warnings: Vec<String>,
}

impl Participants {
    /// Starts every bot and takes its hashes.
    pub(super) fn start(mut settings: Settings, run_options: RunOptions, policy: Broken) -> Result<Self> {
        settings.fixtures()?;
        let (threads, mut warnings) = plan_threads(&settings, run_options);
        let mut arena = Arena::new(&run_options.sandbox.apply(&settings.play), threads)?;
        let (mut broken, mut files) = (BTreeMap::new(), Vec::new());
        let known = std::mem::take(&mut settings.hashes);
        for (bot, fingerprints) in settings.bots.iter().zip(arena.vet(&settings.bots)?) {
            match fingerprints {
                Ok(fingerprints) => {
                    warnings.extend(fingerprints.notes.iter().map(|note| format!("{}: {note}", bot.name)));
                    files.extend(fingerprints.files.into_iter().map(|file| (bot.name.clone(), file)));
                    settings.hashes.insert(bot.name.clone(), fingerprints.hashes);
                }
                Err(cause) => drop(broken.insert(bot.name.clone(), cause)),
            }
        }
        let mut hint = "; in a new run, --skip-broken leaves it out";
        if let Broken::Forfeit { force } = policy {
            let has_started = |bot: &Bot| bot.is_program() && settings.hashes.contains_key(&bot.name);
            let is_host_sound = settings.bots.iter().any(has_started);
            for bot in settings.bots.iter().filter(|bot| bot.class.is_some() && known.contains_key(&bot.name))
            {
                match broken.get(&bot.name) {
                    None => {}
                    Some(cause) if force || is_host_sound && !cause.contains(CONFINED) => {
                        warnings
                            .push(format!("{} does not start, and forfeits its games: {cause}", bot.name));
                        settings
                            .hashes
                            .insert(bot.name.clone(), bot_files(bot).iter().map(BotFile::entry).collect());
                        broken.remove(&bot.name);
                    }
                    Some(_) => hint = "; --force goes on, and such an entrant forfeits its games",
                }
            }
        }
        let reports: Vec<_> =
            broken.iter().map(|(name, cause)| format!("{name} cannot play: {cause}")).collect();
        let is_hopeless = settings.bots.len() - broken.len() < settings.play.seats()
            || settings.schedule.gauntlet && broken.contains_key(&settings.bots[0].name);
        if !broken.is_empty() && (is_hopeless || policy != Broken::AreLeftOut) {
            let hint = if is_hopeless && known.is_empty() { "" } else { hint };
            refuse!("{}\n'yote-runner check BOT' says what to mend{hint}", reports.join("\n"));
        }
        warnings.extend(reports);
        settings.bots.retain(|bot| !broken.contains_key(&bot.name));
        settings.skipped.extend(broken);
        arena.enlist(&settings.bots)?;
        Ok(Self { settings, arena, watch: FileWatch(files), warnings })
    }

    /// Starts the bots of the run that is stored in `folder`, and says how they have changed.
    pub(super) fn recall(
        stored: &mut Settings,
        folder: &Path,
        run_options: RunOptions,
        force: bool,
    ) -> Result<(Self, Option<Change>)> {
        let moved = locations::find_moved(stored, folder, force)?;
        stored.bots.iter().for_each(bots::mark_used);
        let mut participants = Self::start(stored.as_of_now(), run_options, Broken::Forfeit { force })?;
        // The folder of a `--config` may be any, with the bots in it.
        participants.arena.hide(&if folder.join(GAMES).exists() {
            folder.into()
        } else {
            folder.join(SETTINGS)
        });
        participants.warnings.extend(moved);
        let change = stored.change_to(&participants.settings);
        Ok((participants, change))
    }
}

/// How many games to play at once, and what to say of their being repeatable.
pub(super) fn plan_threads(settings: &Settings, run_options: RunOptions) -> (usize, Vec<String>) {
    let is_timed = settings.is_timed();
    let widest = settings.bots.iter().map(Bot::threads).max().unwrap_or(1);
    let cores = run_options.cores.unwrap_or_else(cores);
    let threads = run_options.threads.unwrap_or((cores / widest).max(1));
    let mut warnings = Vec::new();
    if is_timed {
        warnings.push(NOT_REPEATABLE.into());
    }
    // The built-in engine's threads keep step under a limit of nodes or depth.
    if let Some(bot) = settings.bots.iter().find(|bot| bot.threads() > 1 && !bot.is_built_in()) {
        warnings
            .push(format!("{} searches on several threads, so its games may not repeat exactly", bot.name));
    }
    let busy = threads.saturating_mul(widest);
    if is_timed && busy > cores {
        warnings.push(format!("{busy} threads oversubscribe the {cores} cores, which distorts timed games"));
    }
    (threads, warnings)
}
