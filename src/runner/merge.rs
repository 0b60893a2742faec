//! Joins the shards of a run into the folder that the unsharded run would have written.

use std::path::{Path, PathBuf};

use super::Settings;
use super::folder::{Folder, Records, Stored, read_settings};
use crate::arena::schedule::{Schedule, Shard};
use crate::arena::{Error, Result, refuse};

const MOST_NAMED: usize = 20;

/// Gives the summary, and whether the ratings could be written. Nothing is written unless every shard is there and complete.
pub(crate) fn merge(folders: &[PathBuf], out: &Path) -> Result<(String, Result<()>)> {
    Folder::check_unused(out)?;
    let (settings, shards) = sort_shards(folders)?;
    let mut schedule = settings.fixtures()?;
    check_complete(&shards, &settings, &mut schedule)?;
    settings.setup()?;

    let mut records = Records::open(Folder::create(Some(out), &settings)?, &settings)?;
    let mut sources =
        shards.iter().map(|folder| Stored::open(folder, &settings)).collect::<Result<Vec<_>>>()?;
    let (count, seats) = (shards.len() as u64, settings.play.seats() as u64);
    while records.tally.games() < records.schedule.games() && !records.tally.is_settled() {
        let owner = Shard::owner(count, records.tally.games() / seats);
        let Some(game) = sources[owner].next(schedule.narrow(Shard { number: owner as u64 + 1, count }))?
        else {
            refuse!("{} changed while it was being merged", shards[owner].display());
        };
        records.copy(&game, &sources[owner])?;
    }
    records.sync()?;
    Ok(records.publish(&settings))
}

/// The settings of the whole run, and the folders in the order of their shards.
fn sort_shards(folders: &[PathBuf]) -> Result<(Settings, Vec<&Path>)> {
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
    let mut faults = Vec::new();
    for folder in folders {
        let ((mut settings, shard), name) = (read(folder)?, folder.display());
        if shard.count != count {
            refuse!("{first} is one of {count} shards, and {name} one of {}", shard.count);
        }
        settings.version.clone_from(&whole.version);
        if let Some(changes) = settings.changes_from(&whole) {
            refuse!("the shards have other settings ({first} against {name}):{changes}");
        }
        for upgrade in settings.upgrades {
            match whole.upgrades.iter_mut().find(|known| known.is_to_the_program_of(&upgrade)) {
                Some(known) => known.first_game = known.first_game.min(upgrade.first_game),
                None => whole.upgrades.push(upgrade),
            }
        }
        if let Some(twin) = shards[shard.number as usize - 1].replace(folder) {
            faults.push(format!("shard {shard} is repeated: {} and {name}", twin.display()));
        }
    }
    let missing = (1..).zip(&shards).filter(|(_, folder)| folder.is_none());
    faults.extend(missing.map(|(number, _)| format!("shard {number}/{count} is missing")));
    report(faults).map(|()| (whole, shards.into_iter().flatten().collect()))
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
