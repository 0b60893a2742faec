//! Watches the class, and takes a copy of each entry once its files have stopped changing.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::arena::Result;
use crate::runner::bots::{self, Cause, Copied, Entry, Failure, Listing, Snapshot, Store};
use crate::system;

/// An entry is taken when none of its files has changed for this long.
const QUIET: Duration = Duration::from_secs(1);
/// A file that a program holds open is waited for, but not for ever: it may be a log.
const LONGEST_STALL: Duration = Duration::from_secs(60);
const LEAST_PAUSE: Duration = Duration::from_millis(250);

/// An entry as it was last seen.
pub(super) struct Seen {
    pub(super) entry: Entry,
    /// `None` if its files cannot be listed.
    pub(super) listing: Option<Listing>,
    since: Instant,
    /// `None` while it is still being copied in.
    pub(super) outcome: Option<Result<Copied, Cause>>,
}

pub(super) struct Intake {
    class: PathBuf,
    pub(super) store: Store,
    pub(super) seen: Vec<Seen>,
    /// Whether an entry has been taken, or has gone, since this was last cleared.
    pub(super) has_news: bool,
    pub(super) next_look: Instant,
    is_unreadable: bool,
}

impl Intake {
    pub(super) fn new(class: PathBuf, store: Store) -> Self {
        Self {
            class,
            store,
            seen: Vec::new(),
            has_news: true,
            next_look: Instant::now(),
            is_unreadable: false,
        }
    }

    /// The entries that are still being copied in.
    pub(super) fn waiting(&self) -> impl Iterator<Item = &Entry> {
        self.seen.iter().filter(|seen| seen.outcome.is_none()).map(|seen| &seen.entry)
    }

    /// Lists the class, and builds what is new. Gives warnings.
    pub(super) fn look(&mut self) -> Result<Vec<String>> {
        let (begun, being_written) = (Instant::now(), OnceCell::new());
        self.next_look = begun + LEAST_PAUSE;
        let entries = bots::entries(&self.class);
        // A shared folder may be out of reach for a while. That withdraws nobody.
        let was_unreadable = std::mem::replace(&mut self.is_unreadable, entries.is_err());
        let (entries, mut warnings) = match entries {
            Ok(entries) => (entries, Vec::new()),
            Err(_) if was_unreadable => return Ok(Vec::new()),
            Err(error) => return Ok(vec![format!("{error}; the league stays as it is")]),
        };
        let (mut before, mut ready) = (std::mem::take(&mut self.seen), Vec::new());
        for entry in entries {
            let mut notes = Vec::new();
            let snapshot = Snapshot::take(&entry, &mut notes);
            let listing = snapshot.as_ref().map_or_else(|_| entry.listing(), |own| Some(own.listing.clone()));
            let old =
                before.iter().position(|old| old.entry.path == entry.path).map(|at| before.swap_remove(at));
            let is_same = |old: &Seen| {
                let is_mended = listing.is_none() && snapshot.is_ok();
                old.entry == entry && old.listing == listing && !is_mended
            };
            let seen =
                old.filter(is_same).unwrap_or(Seen { entry, listing, since: Instant::now(), outcome: None });
            if seen.outcome.is_none() && seen.is_whole(&being_written) {
                warnings.append(&mut notes);
                ready.push((self.seen.len(), snapshot));
            }
            self.seen.push(seen);
        }
        self.has_news |= !before.is_empty();
        // A large class is listed less often, so that the games keep the machine.
        self.next_look = Instant::now() + (10 * begun.elapsed()).max(LEAST_PAUSE);
        let take = |(at, snapshot): (usize, Result<Snapshot, Failure>)| {
            (at, snapshot.and_then(|own| self.store.add(&own)))
        };
        for (at, taken) in ready.into_par_iter().with_max_len(1).map(take).collect::<Vec<_>>() {
            self.seen[at].outcome = match taken {
                Ok(copied) => Some(Ok(copied)),
                Err(Failure::Entry(cause)) => Some(Err(cause)),
                Err(Failure::Changing) => continue,
                Err(Failure::Runner(error)) => return Err(error),
            };
            self.has_news = true;
        }
        Ok(warnings)
    }
}

impl Seen {
    /// Whether the entry has stopped changing. A file server's clock may be ahead of ours, so the time
    /// for which it has been watched counts too.
    fn is_whole(&self, being_written: &OnceCell<HashSet<PathBuf>>) -> bool {
        let Some(listing) = &self.listing else { return true };
        let quiet = listing.changed().elapsed().unwrap_or_default().max(self.since.elapsed());
        let is_open = |file: PathBuf| {
            file.canonicalize()
                .is_ok_and(|file| being_written.get_or_init(system::files_being_written).contains(&file))
        };
        quiet >= LONGEST_STALL || quiet >= QUIET && !listing.files().any(is_open)
    }
}
