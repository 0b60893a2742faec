//! `rate`: fits ratings to games that were played before.

use std::path::Path;

use arrayvec::ArrayVec;

use super::records::{Entry, ResultFiles};
use crate::arena::tally::{Played, Setup, Tally};
use crate::arena::{Result, refuse};
use crate::game::MAX_SEATS;
use crate::report::{Anchors, Standings};
use crate::stats::Sprt;
use crate::store::NewFile;
use crate::suggest::excerpt;

/// The tally of all the games in `files`, and warnings about what was left out or assumed. `sources`
/// are the names of what was read.
pub(crate) fn tally(
    mut files: ResultFiles,
    sources: &[String],
    anchors: Option<Anchors>,
    sprt: Option<Sprt>,
) -> Result<(Tally, Vec<String>)> {
    if files.entries.is_empty() {
        let causes: String = files.remarks().map(|remark| format!("\n{remark}")).collect();
        refuse!("there are no finished games to rate in {}{causes}", sources.join(", "));
    }
    // Stable, so that a sequential test sees the groups in the order of the files.
    files.entries.sort_by_key(|entry| (entry.group, lineup(entry)));
    if sprt.is_some() {
        check_fit_for_sprt(&files)?;
    }
    let mut warnings: Vec<String> = files.remarks().collect();
    let rules = files.rules.iter().map(|rules| excerpt(rules)).collect::<Vec<_>>().join(", ");
    if files.rules.len() > 1 {
        warnings.push(format!("games under different rules are rated together: {rules}"));
    }
    let mut tally = Tally::new(Setup {
        anchors: anchors.map_or(Ok(Vec::new()), |anchors| anchors.among(files.names()))?,
        names: files.names().into(),
        sprt,
        title: if rules.is_empty() { "Ratings".into() } else { rules },
        notes: [format!("From {}.", sources.join(", "))].into_iter().chain(warnings.clone()).collect(),
        lacks_seats: files.lacks_seats,
        ..Setup::default()
    });
    for group in groups(&files) {
        group.iter().for_each(|entry| count(&mut tally, entry, &files.reasons, sources.len() == 1));
        if group[0].alone { tally.end_lone_game() } else { tally.end_group() }
    }
    Ok((tally, warnings))
}

/// Writes the tables, the report and the plot, unless `folder` already holds any of them.
pub(crate) fn save(standings: &Standings, folder: &Path) -> Result<()> {
    NewFile::check_all(folder, &Standings::FILES)?;
    standings.write(folder)
}

fn lineup(entry: &Entry) -> ArrayVec<u16, MAX_SEATS> {
    let mut bots = entry.bots.clone();
    bots.sort_unstable();
    bots
}

fn groups(files: &ResultFiles) -> impl Iterator<Item = &[Entry]> {
    files.entries.chunk_by(|a, b| a.group == b.group)
}

/// A game's number serves only where it is `numbered` in a single file.
fn count(tally: &mut Tally, entry: &Entry, reasons: &[String], numbered: bool) {
    let bots: ArrayVec<usize, MAX_SEATS> = entry.bots.iter().map(|&bot| bot.into()).collect();
    let reason = entry.reason.map(|at| reasons[usize::from(at)].as_str());
    tally.count(&Played {
        number: numbered.then_some(entry.number.into()),
        bots: &bots,
        outcome: entry.outcome,
        reason,
        plies: entry.plies,
        forfeits: entry.forfeits,
        key: entry.key,
        opening: entry.opening,
    });
}

fn check_fit_for_sprt(files: &ResultFiles) -> Result<()> {
    if files.names().len() != 2 {
        refuse!("--sprt needs two bots, and these games have {}", files.names().len());
    }
    if let Some(group) = groups(files).find(|group| group.len() > 2) {
        refuse!("--sprt needs groups of two games, and one group has {}", group.len());
    }
    if files.entries.iter().any(|entry| entry.alone != files.entries[0].alone) {
        refuse!("--sprt needs a group for every game or for none");
    }
    if !files.entries[0].alone && groups(files).all(|group| group.len() == 1) && files.entries.len() > 1 {
        refuse!("--sprt needs groups of two games, and every group has one; remove the group column");
    }
    Ok(())
}
