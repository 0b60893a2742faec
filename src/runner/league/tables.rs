//! What a league makes of its games: the table of the present versions, the ratings of the earlier ones,
//! and the files and pages that show them.

use std::path::Path;

use crate::arena::record::Finished;
use crate::arena::tally::{Setup, Tally};
use crate::arena::{MAX_BOTS, Result};
use crate::report::{Anchors, LOCAL_BOARD, Replays, Site, VersionRating, WrittenPages, name_key};
use crate::runner::Settings;
use crate::runner::bots::Problem;
use crate::stats::Rating;

pub(super) const SITE: &str = "site";

/// The tally of the games among some of a run's bots.
pub(super) struct Subset {
    /// Its bots' places among the run's, in ascending order.
    pub(super) bots: Vec<usize>,
    pub(super) tally: Tally,
}

impl Subset {
    /// Counts a game if all its bots are of the subset, and gives it with their places there.
    fn add(&mut self, game: &Finished) -> Option<Finished> {
        let bots =
            game.record.bots.iter().map(|bot| self.bots.binary_search(bot).ok()).collect::<Option<_>>()?;
        let mut game = game.clone();
        game.record.bots = bots;
        self.tally.add_in_full(&game);
        Some(game)
    }
}

pub(super) struct Tables {
    /// Games against a version that has gone do not count here, so nobody can move a rating with a
    /// version that is then withdrawn.
    pub(super) present: Subset,
    /// The present versions, and as many of the latest others as one fit takes.
    history: Subset,
    replays: Replays,
    written: WrittenPages,
}

impl Tables {
    pub(super) fn new(settings: &Settings, warnings: &mut Vec<String>) -> Result<Self> {
        let (league, setup) = (settings.league(), settings.setup()?);
        let present = league.present();
        let names = Vec::from_iter(present.iter().map(|&at| league.versions[at].entrant.clone()));
        let anchors = Anchors::new(&league.anchors).map_or(Ok(Vec::new()), |anchors| anchors.among(&names));
        let anchors = anchors.unwrap_or_else(|error| {
            warnings.push(format!("{error}; for now the mean rating is 0"));
            Vec::new()
        });
        let earlier = (0..league.versions.len()).rev().filter(|&at| !league.versions[at].present);
        let mut history = Vec::from_iter(present.iter().copied().chain(earlier).take(MAX_BOTS));
        history.sort_unstable();
        let versions = history.iter().map(|&at| setup.names[at].clone()).collect();
        Ok(Self {
            history: Subset { bots: history, tally: Tally::new(Setup { names: versions, ..setup.clone() }) },
            present: Subset { bots: present, tally: Tally::new(Setup { names, anchors, ..setup }) },
            replays: Replays::new(&settings.play.rules, league.board.as_deref().unwrap_or(LOCAL_BOARD)),
            written: WrittenPages::default(),
        })
    }

    pub(super) fn add(&mut self, game: &Finished) {
        self.history.add(game);
        if let Some(game) = self.present.add(game) {
            self.replays.add(&game.record, &self.present.tally);
        }
    }

    /// Writes the ratings, the report and the site. Gives the ranking whether or not they could be.
    pub(super) fn write(&mut self, folder: &Path, settings: &Settings, planned: u64) -> (String, Result<()>) {
        let standings = self.present.tally.standings();
        let site = Site {
            versions: self.versions(&standings.ratings(), settings),
            left_out: settings
                .skipped
                .iter()
                .map(|(name, cause)| (&**name, Problem::of(cause).words()))
                .collect(),
            limit: settings.play.limit.to_string(),
            standings: &standings,
            replays: &self.replays,
            planned,
        };
        let written = standings.write_with_links(folder, &self.replays);
        (standings.to_string(), written.and(site.write(&folder.join(SITE), &mut self.written)))
    }

    /// Each present entrant's versions. The earlier ones are fitted with the present ones held at their
    /// ratings, so that all are on the table's scale.
    fn versions(&self, table: &[Option<Rating>], settings: &Settings) -> Vec<Vec<VersionRating>> {
        let (all, history) = (&settings.league().versions, &self.history);
        let held = self.present.bots.iter().zip(table).filter_map(|(bot, rating)| {
            Some((history.bots.binary_search(bot).ok()?, rating.filter(|rating| rating.pool == 0)?.elo))
        });
        let held = Vec::from_iter(held);
        let has_earlier = history.bots.len() > self.present.bots.len() && !held.is_empty();
        let fitted = if has_earlier { history.tally.samples().anchored_ratings(&held) } else { Vec::new() };
        let keys = Vec::from_iter(history.bots.iter().map(|&bot| name_key(&all[bot].entrant)));
        let of_entrant = |(at, &present): (usize, &usize)| {
            let key = name_key(&all[present].entrant);
            let version = |place: usize| {
                let (version, mut record) = (&all[history.bots[place]], history.tally.records[place]);
                let mut rating =
                    fitted.get(place).copied().filter(|rating| rating.pool == 0 && record.games() > 0);
                if version.present {
                    (record, rating) = (self.present.tally.records[at], table[at]);
                }
                VersionRating { number: version.number, is_present: version.present, record, rating }
            };
            (0..keys.len()).filter(|&place| keys[place] == key).map(version).collect()
        };
        self.present.bots.iter().enumerate().map(of_entrant).collect()
    }
}
