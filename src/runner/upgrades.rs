//! One name is one player: which bots have changed since a run began, and the note that says so for good.

use std::collections::BTreeMap;

use super::settings::{Settings, Upgrade};
use crate::arena::Bot;
use crate::arena::fingerprints::Hashes;
use crate::engine::{SearchName, bench};
use crate::store::settings;

/// Bots that do not play as they did.
pub(super) struct Change {
    upgrade: Upgrade,
    /// A line for each hash that differs.
    pub(super) details: String,
    pub(super) is_of_built_in_bots: bool,
}

impl Change {
    /// `sides` says what is compared, as in "then against now".
    pub(super) fn refusal(&self, sides: &str) -> String {
        format!(
            "one name would stand for two players: {} ({sides}):{}\n\
             --force goes on all the same, and the results then say that they mix two engines",
            self.upgrade.bots.join(", "),
            self.details
        )
    }

    pub(super) fn into_upgrade(self, first_game: u64) -> Upgrade {
        Upgrade { first_game, ..self.upgrade }
    }
}

impl Settings {
    /// The hashes with which the bot last played.
    pub(super) fn latest_hashes(&self, bot: &str) -> Option<&Hashes> {
        self.upgrades.iter().rev().find_map(|upgrade| upgrade.hashes.get(bot)).or(self.hashes.get(bot))
    }

    /// How the bots of `now` differ from these as they last played.
    pub(super) fn change_to(&self, now: &Self) -> Option<Change> {
        let bench = self.upgrades.last().map_or(self.bench, |upgrade| upgrade.bench);
        let (mut before, mut after, mut changed) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for bot @ Bot { name, .. } in &self.bots {
            let Some((known, found)) = self.latest_hashes(name).zip(now.hashes.get(name)) else { continue };
            // An outside bot's list of files shows the new and the missing ones that matter.
            let is_there = |key: &String| bot.folder.as_ref().is_some_and(|folder| folder.join(key).exists());
            let counts = |key: &String| {
                bot.is_built_in() || known.contains_key(key) && (found.contains_key(key) || !is_there(key))
            };
            let [old, new] = [(known, bench), (found, now.bench)].map(|(hashes, bench)| {
                let bench = self.is_benched(bot).then(|| ("bench".into(), bench.to_string()));
                Hashes::from_iter(hashes.clone().into_iter().filter(|(key, _)| counts(key)).chain(bench))
            });
            if old != new {
                changed.push(bot);
                before.insert(name, old);
                after.insert(name, new);
            }
        }
        Some(Change {
            details: settings::changes("hashes", &before, &after)?,
            is_of_built_in_bots: changed.iter().all(|bot| bot.is_built_in()),
            upgrade: Upgrade {
                version: now.version.clone(),
                bench: now.bench,
                first_game: 0,
                bots: changed.iter().map(|bot| bot.name.clone()).collect(),
                hashes: changed.iter().map(|bot| (bot.name.clone(), now.hashes[&bot.name].clone())).collect(),
            },
        })
    }

    /// These settings with the version and the hashes of `other`, to compare all else.
    pub(super) fn with_engines_of(&self, other: &Self) -> Self {
        Self {
            version: other.version.clone(),
            bench: other.bench,
            hashes: other.hashes.clone(),
            ..self.clone()
        }
    }

    /// Notes the upgrade of a shard. The same one in several shards counts from its earliest game.
    pub(super) fn add_upgrade(&mut self, upgrade: Upgrade) {
        let is_same = |own: &&mut Upgrade| {
            (own.bench, &own.bots, &own.hashes) == (upgrade.bench, &upgrade.bots, &upgrade.hashes)
        };
        match self.upgrades.iter_mut().find(is_same) {
            Some(own) => own.first_game = own.first_game.min(upgrade.first_game),
            None => self.upgrades.push(upgrade),
        }
    }

    /// Whether the bench count, which is of searches in Yote, says anything about this bot.
    fn is_benched(&self, bot: &Bot) -> bool {
        let searches = bot.engine_options(&self.play.rules).is_ok_and(|own| own.search != SearchName::Random);
        bot.is_built_in() && searches && bench::covers(self.play.rules.game())
    }
}
