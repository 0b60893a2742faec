//! Joins the shards of a run into the folder that the unsharded run would have written.

use std::path::{Path, PathBuf};

use super::folder::{Folder, Records, Stored, read_settings};
use super::{Settings, locations};
use crate::arena::schedule::{Schedule, Shard};
use crate::arena::{Error, Result, refuse};

const MOST_NAMED: usize = 20;

/// Gives the summary, and whether the ratings could be written. Nothing is written unless every shard is there and complete.
pub(crate) fn merge(folders: &[PathBuf], out: &Path, force: bool) -> Result<(String, Result<()>)> {
    Folder::check_free_for_copy(out)?;
    let (settings, shards) = sort_shards(folders, force)?;
    let mut schedule = settings.fixtures()?;
    check_complete(&shards, &settings, &mut schedule)?;
    settings.setup()?;

    let mut records = Records::read(Folder::begin_copy(out, &settings)?, &settings)?;
    let mut sources =
        shards.iter().map(|folder| Stored::open(folder, &settings)).collect::<Result<Vec<_>>>()?;
    let (count, seats) = (shards.len() as u64, settings.play.seats() as u64);
    while records.tally.games() < records.schedule.games() && !records.tally.is_settled() {
        let owner = Shard::owner(count, records.tally.games() / seats);
        records.copy_next(&mut sources[owner], schedule.narrow(Shard { number: owner as u64 + 1, count }))?;
    }
    records.finish_copy()?;
    Ok(records.publish(&settings))
}

/// The settings of the whole run, and the folders in the order of their shards.
fn sort_shards(folders: &[PathBuf], force: bool) -> Result<(Settings, Vec<&Path>)> {
    let read = |folder: &Path| {
        let mut settings = read_settings(folder)?;
        match settings.schedule.shard.take() {
            Some(shard) => Ok((settings, shard)),
            None => refuse!(
                "{} is a whole run, not a shard; 'yote-runner rate' rates runs together",
                folder.display()
            ),
        }
    };
    let ((mut whole, Shard { count, .. }), first) = (read(&folders[0])?, folders[0].display());
    let mut shards: Vec<Option<&Path>> = vec![None; count as usize];
    let (mut faults, mut upgrades) = (Vec::new(), Vec::new());
    // The shards are compared as they began.
    whole.upgrades.clear();
    for folder in folders {
        let ((mut settings, shard), name) = (read(folder)?, folder.display());
        if shard.count != count {
            refuse!("{first} is one of {count} shards, and {name} one of {}", shard.count);
        }
        if let Some(changes) = settings.with_engines_of(&whole).changes_from(&whole) {
            refuse!("the shards have other settings ({first} against {name}):{changes}");
        }
        pool_files(&mut whole, &settings);
        if let Some(change) = whole.change_to(&settings) {
            if !force {
                refuse!("{}", change.refusal(&format!("{first} against {name}")));
            }
            upgrades.push(change.into_upgrade(whole.fixtures()?.narrow(shard).fixture(0).game));
        }
        upgrades.append(&mut settings.upgrades);
        if let Some(twin) = shards[shard.number as usize - 1].replace(folder) {
            faults.push(format!("shard {shard} is repeated: {} and {name}", twin.display()));
        }
    }
    upgrades.into_iter().for_each(|upgrade| whole.add_upgrade(upgrade));
    let missing = (1..).zip(&shards).filter(|(_, folder)| folder.is_none());
    faults.extend(missing.map(|(number, _)| format!("shard {number}/{count} is missing")));
    report(faults).map(|()| (whole, shards.into_iter().flatten().collect()))
}

/// Adds what one more shard knows of the bots' files.
fn pool_files(whole: &mut Settings, shard: &Settings) {
    for (bot, own) in whole.bots.iter_mut().zip(&shard.bots) {
        if locations::is_elsewhere(bot) {
            bot.clone_from(own);
        }
        // A file that only some shards saw beside an outside bot may be a cache that it has made.
        if let Some((hashes, own)) = whole.hashes.get_mut(&bot.name).zip(shard.hashes.get(&bot.name)) {
            hashes.retain(|key, _| bot.is_built_in() || own.contains_key(key));
        }
    }
}

fn check_complete(shards: &[&Path], settings: &Settings, schedule: &mut Schedule) -> Result<()> {
    let mut faults = Vec::new();
    for (number, folder) in (1..).zip(shards) {
        let shard = Shard { number, count: shards.len() as u64 };
        let share = schedule.narrow(shard);
        let played = Stored::open(folder, settings)?.count(share)?;
        if played < share.games() {
            let (planned, folder) = (share.games(), folder.display());
            faults.push(format!(
                "shard {shard} has {played} of its {planned} games: 'yote-runner resume {folder}'"
            ));
        }
    }
    report(faults)
}

fn report(mut faults: Vec<String>) -> Result<()> {
    if faults.len() > MOST_NAMED {
        faults[MOST_NAMED] = format!("and {} more", faults.len() - MOST_NAMED);
        faults.truncate(MOST_NAMED + 1);
    }
    if faults.is_empty() { Ok(()) } else { Err(Error::BadInput(faults.join("\n"))) }
}
