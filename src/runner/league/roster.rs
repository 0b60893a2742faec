//! From the entries as they stand to the league's versions: who joins, who is replaced and who has left.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::intake::{Intake, Seen};
use crate::arena::fingerprints::{BotFile, Fingerprints};
use crate::arena::{Arena, Bot, MAX_BOTS, MatchConfig, Result, refuse};
use crate::report::name_key;
use crate::runner::Settings;
use crate::runner::bots::{Cause, Problem, check_share};
use crate::runner::versions::{LONGEST_ENTRANT, Version};

/// A line-up holds its bots as 16-bit numbers.
const MOST_VERSIONS: usize = u16::MAX as usize;
/// The built-in engine plays in this process, where a lack of memory would stop the whole league.
const LARGEST_HASH_MIB: u64 = 256;

/// A bot of an entry, under the name of its entrant.
struct Candidate<'a> {
    seen: &'a Seen,
    hash: &'a str,
    bot: Bot,
}

#[derive(Default)]
pub(super) struct Roster {
    /// How each copy's bots started, by the copy's hash and the entrant. They are tried once in a command.
    vetted: HashMap<(String, String), Result<Fingerprints, String>>,
    /// What the present versions need besides their copies, each with its version's name.
    pub(super) outside_files: Vec<(String, BotFile)>,
    pub(super) warnings: Vec<String>,
}

impl Roster {
    /// Makes `settings` agree with the class, and gives a line for each change. An entry that is still
    /// being copied in stays as it was.
    pub(super) fn update(
        &mut self,
        intake: &Intake,
        settings: &mut Settings,
        arena: &mut Arena,
    ) -> Result<Vec<String>> {
        let before = settings.league().versions.clone();
        let copies = &intake.store.folder.canonicalize().unwrap_or_default();
        let is_waiting = |version: &Version| intake.waiting().any(|entry| entry.file_name() == version.entry);
        let mut failed = Vec::new();
        let mut candidates = candidates(intake, &before, &mut failed);
        self.vet(&mut candidates, &settings.play, arena)?;

        settings.league_mut().versions.iter_mut().for_each(|version| version.present &= is_waiting(version));
        let mut holders = HashMap::new();
        self.outside_files.clear();
        for Candidate { seen, hash, bot } in candidates {
            let cause = |problem, detail: String| (seen, bot.name.clone(), Cause { problem, detail });
            match (&self.vetted[&(hash.into(), bot.name.clone())], holders.get(&name_key(&bot.name))) {
                (Err(detail), _) => failed.push(cause(Problem::Start, detail.clone())),
                (_, Some(other)) => {
                    failed.push(cause(Problem::NameTaken, format!("{other} plays as {}", bot.name)))
                }
                (Ok(fingerprints), None) => {
                    holders.insert(name_key(&bot.name), seen.entry.file_name());
                    let name = enrol(Candidate { seen, hash, bot }, fingerprints, settings, copies)?;
                    let outside = fingerprints.files.iter().filter(|file| !file.path.starts_with(copies));
                    self.outside_files.extend(outside.map(|file| (name.clone(), file.clone())));
                }
            }
        }
        let was_skipped = std::mem::take(&mut settings.skipped);
        let is_kept =
            |name: &String| intake.waiting().any(|entry| *name == entry.name || *name == entry.file_name());
        let mut skipped =
            BTreeMap::from_iter(was_skipped.clone().into_iter().filter(|(name, _)| is_kept(name)));
        for (seen, name, cause) in failed {
            let is_taken = holders.contains_key(&name_key(&name)) || skipped.contains_key(&name);
            skipped.insert(if is_taken { seen.entry.file_name() } else { name }, cause.to_string());
        }
        let mut lines = changes(&before, &settings.league().versions, &skipped);
        let newly = skipped.iter().filter(|&(name, cause)| was_skipped.get(name) != Some(cause));
        lines.extend(
            newly.map(|(name, cause)| format!("{name} does not play: {}", Problem::of(cause).words())),
        );
        settings.skipped = skipped;
        Ok(lines)
    }

    /// Gives each candidate the league's limit, and starts those that have not been tried.
    fn vet(&mut self, candidates: &mut [Candidate], config: &MatchConfig, arena: &mut Arena) -> Result<()> {
        let mut new = Vec::new();
        for Candidate { hash, bot, .. } in candidates {
            let (own, key) = (bot.limit, (hash.to_string(), bot.name.clone()));
            bot.limit = config.entrant_limit(own);
            let narrowed = config.limit_threads(bot);
            if !self.vetted.contains_key(&key) {
                let is_cut = own.parts().any(|part| !bot.limit.parts().any(|kept| kept == part));
                self.warnings.extend(
                    is_cut.then(|| format!("{}: its own limit cannot exceed the league's", bot.name)),
                );
                self.warnings.extend(narrowed);
                new.push((key, bot.clone()));
            }
        }
        let (keys, bots): (Vec<_>, Vec<_>) = new.into_iter().unzip();
        self.vetted.extend(keys.into_iter().zip(arena.vet(&bots)?));
        Ok(())
    }
}

/// The bots of the entries that were built, the latest entry first. The rest are added to `failed`.
fn candidates<'a>(
    intake: &'a Intake,
    versions: &[Version],
    failed: &mut Vec<(&'a Seen, String, Cause)>,
) -> Vec<Candidate<'a>> {
    // A bot file cannot take the name of another entry, or of an entrant whose entry is still there.
    let mut owners = HashMap::new();
    for version in versions {
        let owner = intake.seen.iter().find(|seen| seen.entry.file_name() == version.entry);
        owners.extend(owner.map(|seen| (name_key(&version.entrant), name_key(&seen.entry.name))));
    }
    owners.extend(intake.seen.iter().map(|seen| (name_key(&seen.entry.name), name_key(&seen.entry.name))));
    let mut candidates = Vec::new();
    // Where places run out, an entry with lists of values gives way to those with fewer bots.
    let mut entries = Vec::from_iter(&intake.seen);
    entries.sort_by_key(|seen| seen.outcome.iter().flatten().map(|copied| copied.bots.len()).sum::<usize>());
    for seen in entries {
        let (entry, own_key) = (&seen.entry, name_key(&seen.entry.name));
        match &seen.outcome {
            None => {}
            Some(Err(cause)) => failed.push((seen, entry.name.clone(), cause.clone())),
            Some(Ok(copied)) => {
                if let Err(cause) = check_share(&copied.bots) {
                    failed.push((seen, entry.name.clone(), cause));
                    continue;
                }
                for mut bot in copied.bots.iter().cloned() {
                    if *owners.entry(name_key(&bot.name)).or_insert_with(|| own_key.clone()) != own_key {
                        bot.name.clone_from(&entry.name);
                    }
                    if let Some(detail) = excess(&bot, candidates.len()) {
                        failed.push((seen, entry.name.clone(), Cause { problem: Problem::BadFile, detail }));
                        break;
                    }
                    candidates.push(Candidate { seen, hash: &copied.hash, bot });
                }
            }
        }
    }
    // Of two entries with one name, such as `dan.py` and `dan/`, the later is the resubmission.
    let changed = |seen: &Seen| seen.listing.as_ref().map(|listing| listing.changed());
    candidates.sort_by_cached_key(|one| (name_key(&one.bot.name), std::cmp::Reverse(changed(one.seen))));
    candidates
}

/// Which of a league's limits one more bot would pass, after `others`.
fn excess(bot: &Bot, others: usize) -> Option<String> {
    let hash = bot.option("Hash").filter(|_| bot.is_built_in()).and_then(|mib| mib.parse().ok());
    let limit = match () {
        () if others == MAX_BOTS => format!("{MAX_BOTS} entrants"),
        () if bot.name.chars().count() > LONGEST_ENTRANT => format!("{LONGEST_ENTRANT} characters in a name"),
        () if hash.is_some_and(|mib: u64| mib > LARGEST_HASH_MIB) => {
            format!("{LARGEST_HASH_MIB} MiB of Hash")
        }
        () => return None,
    };
    Some(format!("a league takes at most {limit}"))
}

/// Makes the candidate its entrant's present version, and gives its name. One that has been here before gets its games back.
fn enrol(
    candidate: Candidate,
    fingerprints: &Fingerprints,
    settings: &mut Settings,
    copies: &Path,
) -> Result<String> {
    let Candidate { seen, hash, bot } = candidate;
    // The entry's hash covers neither the built-in engine nor a program that lies outside the entry.
    let outside = fingerprints.files.iter().filter(|file| !file.path.starts_with(copies)).map(BotFile::entry);
    let mut deciding = if bot.is_built_in() { fingerprints.hashes.clone() } else { outside.collect() };
    let (key, entry) = (name_key(&bot.name), seen.entry.file_name());
    let versions = &settings.league().versions;
    let own = Vec::from_iter((0..versions.len()).filter(|&at| name_key(&versions[at].entrant) == key));
    let is_same = |&&at: &&usize| {
        let stored = |file: &String| settings.hashes.get(&settings.bots[at].name)?.get(file);
        versions[at].hash == hash
            && deciding.iter().all(|(file, hash)| stored(file).is_none_or(|own| own == hash))
    };
    let known = own.iter().rfind(is_same).copied();
    let at = known.unwrap_or(versions.len());
    if at == MOST_VERSIONS {
        refuse!("a league keeps at most {MOST_VERSIONS} versions; begin another with a new --out");
    }
    let versions = &mut settings.league_mut().versions;
    own.iter().for_each(|&other| versions[other].present = false);
    if known.is_none() {
        let number = own.len() as u32 + 1;
        versions.push(Version {
            entrant: bot.name.clone(),
            number,
            entry,
            hash: hash.into(),
            present: false,
        });
    }
    versions[at].present = true;
    let name = versions[at].bot_name();
    deciding.extend(fingerprints.hashes.clone());
    settings.hashes.entry(name.clone()).or_insert(deciding);
    // The league's folder may have moved since the version was first here.
    settings.bots.splice(at..known.map_or(at, |at| at + 1), [Bot { name: name.clone(), ..bot }]);
    Ok(name)
}

fn changes(before: &[Version], after: &[Version], skipped: &BTreeMap<String, String>) -> Vec<String> {
    let present = |versions: &[Version]| -> BTreeMap<String, (String, u32)> {
        let present = versions.iter().filter(|version| version.present);
        present
            .map(|version| (name_key(&version.entrant), (version.entrant.clone(), version.number)))
            .collect()
    };
    let (before, after) = (present(before), present(after));
    let arrival = |(key, (name, number)): (&String, &(String, u32))| match before.get(key) {
        None if *number == 1 => Some(format!("{name} joins")),
        None => Some(format!("{name} joins with version {number}")),
        Some((_, old)) => (old != number).then(|| format!("{name}: version {number} replaces version {old}")),
    };
    let gone =
        before.iter().filter(|(key, (name, _))| !after.contains_key(*key) && !skipped.contains_key(name));
    after
        .iter()
        .filter_map(arrival)
        .chain(gone.map(|(_, (name, _))| format!("{name} is withdrawn")))
        .collect()
}
