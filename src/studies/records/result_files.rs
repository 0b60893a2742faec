//! The games that have been read so far, with their bots and what was passed over.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{Entry, Seats};
use super::roster::Roster;
use crate::arena::{Error, Result};
use crate::stats::ordered_pairs;
use crate::suggest::excerpt;

const MOST_GAMES: usize = 100_000_000;
/// More than this, and the column holds free text that is of no use in a table.
const MOST_LABELS: usize = 32;
#[derive(Default)]
pub(crate) struct ResultFiles {
    pub(crate) entries: Vec<Entry>,
    pub(crate) reasons: Vec<String>,
    pub(crate) rules: BTreeSet<String>,
    /// Whether some table does not say who moved first.
    pub(crate) lacks_seats: bool,
    roster: Roster,
    /// What was passed over or assumed: where first, and how often.
    remarks: BTreeMap<String, (String, u64)>,
}

impl ResultFiles {
    /// In the order of their first games.
    pub(crate) fn names(&self) -> &[String] {
        self.roster.names()
    }

    pub(crate) fn remarks(&self) -> impl Iterator<Item = String> {
        self.remarks.iter().map(|(what, (place, count))| match count {
            1 => format!("{place}: {what}"),
            _ => format!("{place} and {} more: {what}", count - 1),
        })
    }

    pub(super) fn remark(&mut self, place: String, what: &str) {
        self.remarks.entry(what.into()).or_insert((place, 0)).1 += 1;
    }

    /// The bots of these names, or `None` for a game that cannot be rated.
    pub(super) fn seat(&mut self, names: &[&str], place: &dyn Fn() -> String) -> Result<Option<Seats>> {
        let refusal = |cause: String| Error::BadInput(format!("{}: {cause}", place()));
        if self.entries.len() == MOST_GAMES {
            return Err(refusal(format!("there are more games than the limit of {MOST_GAMES}")));
        }
        let mut bots = Seats::new();
        for name in names {
            let (bot, doubt) = self.roster.enter(name).map_err(refusal)?;
            doubt.into_iter().for_each(|doubt| self.remark(place(), &doubt));
            bots.push(bot);
        }
        match ordered_pairs(bots.len()).find(|&(a, b)| bots[a] == bots[b]) {
            None => Ok(Some(bots)),
            Some((a, b)) if names[a] == names[b] => {
                let name = excerpt(names[a]);
                self.remark(
                    place(),
                    &format!("left out a game in which both sides have the same name, '{name}'"),
                );
                Ok(None)
            }
            Some((a, b)) => {
                let (a, b) = (excerpt(names[a]), excerpt(names[b]));
                Err(refusal(format!("'{a}' and '{b}' meet, but count as one name; rename one of them")))
            }
        }
    }

    pub(super) fn note_rules(&mut self, rules: &str) {
        if !rules.is_empty() && self.rules.len() < MOST_LABELS && !self.rules.contains(rules) {
            self.rules.insert(rules.into());
        }
    }

    pub(super) fn reason(&mut self, word: &str) -> Option<u8> {
        let known = self.reasons.iter().position(|reason| reason.eq_ignore_ascii_case(word));
        if known.is_none() && !word.is_empty() && self.reasons.len() < MOST_LABELS {
            self.reasons.push(word.to_ascii_lowercase());
            return Some(self.reasons.len() as u8 - 1);
        }
        known.map(|at| at as u8)
    }
}
