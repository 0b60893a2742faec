//! The bots of a run, started and compared with those that it had before.

use std::collections::BTreeMap;

use super::Settings;
use crate::arena::{Arena, Bot, Result, refuse};
use crate::engine::SearchName;
use crate::engine::bench;
use crate::system::cores;

/// How one sitting goes about its games. Nothing here changes a result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunOptions {
    pub(crate) threads: Option<usize>,
    /// How many the run may fill, if not all.
    pub(crate) cores: Option<usize>,
    pub(crate) log: bool,
}

/// Settings whose bots have been started, with nothing yet written.
pub(super) struct Participants {
    pub(super) settings: Settings,
    pub(super) arena: Arena,
    pub(super) warnings: Vec<String>,
}

impl Participants {
    /// Starts every bot and takes its hashes. Broken ones stop the run, or are left out.
    pub(super) fn muster(mut settings: Settings, run_options: RunOptions, skip_broken: bool) -> Result<Self> {
        settings.fixtures()?;
        let (threads, mut warnings) = plan_threads(&settings, run_options);
        let mut arena = Arena::new(&settings.play, threads)?;
        let mut broken = BTreeMap::new();
        settings.hashes.clear();
        for (bot, fingerprints) in settings.bots.iter().zip(arena.vet(&settings.bots)?) {
            match fingerprints {
                Ok(fingerprints) => {
                    warnings.extend(fingerprints.notes.iter().map(|note| format!("{}: {note}", bot.name)));
                    settings.hashes.insert(bot.name.clone(), fingerprints.hashes);
                }
                Err(cause) => drop(broken.insert(bot.name.clone(), cause)),
            }
        }
        let reports: Vec<_> =
            broken.iter().map(|(name, cause)| format!("{name} cannot play: {cause}")).collect();
        let is_hopeless = settings.bots.len() - broken.len() < settings.play.seats()
            || settings.schedule.gauntlet && broken.contains_key(&settings.bots[0].name);
        if !broken.is_empty() && (is_hopeless || !skip_broken) {
            let hint = if is_hopeless { "" } else { "; in a new run, --skip-broken leaves it out" };
            refuse!("{}\n'yote-runner check BOT' says what to mend{hint}", reports.join("\n"));
        }
        warnings.extend(reports);
        settings.bots.retain(|bot| !broken.contains_key(&bot.name));
        settings.skipped.extend(broken);
        arena.enlist(&settings.bots)?;
        Ok(Self { settings, arena, warnings })
    }

    /// Starts the bots of a stored run, and gives those that a new version of this program plays
    /// differently. Any other change is refused, though `force` pardons outside engines.
    pub(super) fn recall(
        mut stored: Settings,
        run_options: RunOptions,
        force: bool,
    ) -> Result<(Self, Vec<String>)> {
        let mut participants = Self::muster(stored.as_of_now(), run_options, false)?;
        let (now, mut upgraded) = (&participants.settings, Vec::new());
        let is_upgrade = (now.bench, &now.version) != (stored.bench, &stored.version);
        for bot in &stored.bots {
            let hashes = &now.hashes[&bot.name];
            let before = stored.hashes.entry(bot.name.clone()).or_insert_with(|| hashes.clone());
            let differs = |key| before.get(key) != hashes.get(key);
            let has_other_files = differs("tablebases") || differs("net") && bot.option("EvalFile").is_some();
            if bot.is_built_in() && is_upgrade && (force || !has_other_files) {
                let is_changed = before != hashes || now.bench != stored.bench && is_benched(bot, now);
                upgraded.extend(is_changed.then(|| bot.name.clone()));
            } else if before != hashes && (bot.is_built_in() || !force) {
                let changes =
                    Settings::changes(&format!("hashes.{}", bot.name), &*before, hashes).unwrap_or_default();
                match bot.is_built_in() {
                    true => refuse!("the built-in engine now plays differently (then against now):{changes}"),
                    false => refuse!(
                        "an outside engine has changed (then against now):{changes}\n--force goes on all the same"
                    ),
                }
            }
        }
        participants.settings = stored;
        Ok((participants, upgraded))
    }
}

/// Whether the bench count, which is of searches in Yote, says anything about this bot.
fn is_benched(bot: &Bot, settings: &Settings) -> bool {
    let searches = bot.engine_options(&settings.play.rules).is_ok_and(|own| own.search != SearchName::Random);
    searches && bench::covers(settings.play.rules.game())
}

fn search_threads(bot: &Bot) -> usize {
    bot.option("Threads").and_then(|threads| threads.parse().ok()).unwrap_or(1).max(1)
}

/// How many games to play at once, and what to say of their being repeatable.
fn plan_threads(settings: &Settings, run_options: RunOptions) -> (usize, Vec<String>) {
    let is_timed = settings.bots.iter().any(|bot| bot.limit_or(settings.play.limit).is_timed());
    let widest = settings.bots.iter().map(search_threads).max().unwrap_or(1);
    let cores = run_options.cores.unwrap_or_else(cores);
    let threads = run_options.threads.unwrap_or((cores / widest).max(1));
    let mut warnings = Vec::new();
    if is_timed {
        warnings.push("games on a movetime or a clock cannot be repeated exactly".into());
    }
    // The built-in engine's threads keep step under a limit of nodes or depth.
    if let Some(bot) = settings.bots.iter().find(|bot| search_threads(bot) > 1 && !bot.is_built_in()) {
        warnings
            .push(format!("{} searches on several threads, so its games may not repeat exactly", bot.name));
    }
    let busy = threads.saturating_mul(widest);
    if is_timed && busy > cores {
        warnings.push(format!("{busy} threads oversubscribe the {cores} cores, which distorts timed games"));
    }
    (threads, warnings)
}
