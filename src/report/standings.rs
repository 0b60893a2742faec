//! A tally with its ratings fitted: what the tables, the ranking and the report all show.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::arena::record::Forfeit;
use crate::arena::tally::{Record, Tally};
use crate::stats::{Difference, Duel, Rating, Samples};

/// `Display` gives the ranking for the terminal. Under an SPRT its last line is the `LLR` line.
pub(crate) struct Standings<'a> {
    pub(super) tally: &'a Tally,
    /// Best first within each pool.
    pub(super) rows: Vec<Row<'a>>,
    duels: BTreeMap<(usize, usize), Duel>,
}

pub(super) struct Row<'a> {
    pub(super) bot: usize,
    pub(super) name: &'a str,
    pub(super) rating: Rating,
    pub(super) record: Record,
    pub(super) forfeits: [u64; Forfeit::ALL.len()],
}

impl Row<'_> {
    /// Why the rating is not a plain one, or nothing.
    pub(super) fn note(&self) -> String {
        if self.record.games() == 0 {
            return "no games".into();
        }
        let prior = self.rating.prior.then(|| "prior".to_string());
        let pool = (self.rating.pool > 0).then(|| format!("not connected: pool {}", self.rating.pool + 1));
        prior.into_iter().chain(pool).collect::<Vec<_>>().join(" and ")
    }

    /// Such as `2 time, 1 crash`, or nothing.
    pub(super) fn forfeits_text(&self) -> String {
        let kinds = Forfeit::ALL.iter().zip(self.forfeits).filter(|&(_, count)| count > 0);
        kinds.map(|(kind, count)| format!("{count} {kind}")).collect::<Vec<_>>().join(", ")
    }
}

impl Tally {
    /// Fits the ratings.
    pub(crate) fn standings(&self) -> Standings<'_> {
        Standings::new(self, &self.samples())
    }
}

impl<'a> Standings<'a> {
    fn new(tally: &'a Tally, samples: &Samples) -> Self {
        let row = |(bot, rating): (usize, Rating)| {
            let (record, forfeits) = (tally.records[bot], tally.forfeits[bot]);
            Row { bot, name: &tally.setup.names[bot], rating, record, forfeits }
        };
        let mut rows: Vec<Row> =
            samples.anchored_ratings(&tally.setup.anchors).into_iter().enumerate().map(row).collect();
        // Rounding lets the name, and not the noise of the fit, order equal bots.
        let rounded = |row: &Row| (row.rating.elo * 1e4).round() as i64;
        rows.sort_by_key(|row| (row.record.games() == 0, row.rating.pool, Reverse(rounded(row)), row.name));
        Self { tally, rows, duels: samples.duels() }
    }

    /// By bot, for those that have played.
    pub(crate) fn ratings(&self) -> Vec<Option<Rating>> {
        let mut ratings = vec![None; self.rows.len()];
        self.rows.iter().for_each(|row| ratings[row.bot] = (row.record.games() > 0).then_some(row.rating));
        ratings
    }

    /// How `row` fared against `opponent`, from their own games alone.
    pub(super) fn versus(&self, row: &Row, opponent: &Row) -> (Record, Difference) {
        let pair = (row.bot, opponent.bot);
        let duel = self.duels.get(&pair).copied().unwrap_or_default();
        (self.tally.versus.get(&pair).copied().unwrap_or_default(), duel.difference())
    }
}
