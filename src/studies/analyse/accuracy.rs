//! What the verdicts add up to: each bot's accuracy, and each game's luck.

use std::collections::BTreeMap;

use super::game::Recorded;
use super::verdict::{self, Grades, Verdict, WIN};
use crate::arena::tally::MAX_BOTS;
use crate::arena::{Result, refuse};
use crate::engine::Playable;
use crate::report::cell::{self, decimal, guarded};
use crate::report::{aligned, filled};

const HEADER: &str = "bot,moves,mean_loss,mistakes,blunders,accuracy,games,luck,worst_game,worst_ply\n";
pub(super) const LUCK_HEADER: &str = "game,seat,bot,score,luck,own,rivals\n";

#[derive(Default)]
struct Totals {
    games: u64,
    moves: u64,
    loss: i64,
    mistakes: u64,
    blunders: u64,
    /// The moves that were not forced, and what they were worth.
    choices: u64,
    worth: f64,
    luck: Option<i64>,
    /// The loss, the game and the ply.
    worst: Option<(i64, u64, usize)>,
}

impl Totals {
    fn mean_loss(&self) -> f64 {
        self.loss as f64 / WIN as f64 / self.moves.max(1) as f64
    }

    fn accuracy(&self) -> Option<f64> {
        (self.choices > 0).then(|| self.worth / self.choices as f64)
    }

    fn mean_luck(&self) -> Option<f64> {
        self.luck.map(|luck| luck as f64 / WIN as f64 / self.games as f64)
    }
}

#[derive(Default)]
pub(super) struct Accuracy(BTreeMap<String, Totals>);

impl Accuracy {
    /// Makes room for the bots of a game.
    pub(super) fn enter<G: Playable>(&mut self, game: &Recorded<G>) -> Result<()> {
        game.bots.iter().flatten().for_each(|name| self.0.entry(name.clone()).or_default().games += 1);
        if self.0.len() > MAX_BOTS {
            refuse!("there are more bots than the limit of {MAX_BOTS}");
        }
        Ok(())
    }

    /// Counts a game whose bots have been entered, and gives its rows of `luck.csv`.
    pub(super) fn add<G: Playable>(&mut self, game: &Recorded<G>, verdicts: &[Verdict]) -> String {
        let (grades, mut rows) = (Grades::of::<G>(), String::new());
        for (at, name) in game.bots.iter().enumerate() {
            let Some((name, totals)) = name.as_ref().and_then(|name| Some((name, self.0.get_mut(name)?)))
            else {
                continue;
            };
            let (mut luck, mut own, mut rivals) = (0, 0, 0);
            for (row, (decision, verdict)) in game.decisions.iter().zip(verdicts).enumerate() {
                let loss = verdict.before[at] - verdict.after[at];
                luck += game.luck(verdicts, row)[at];
                if decision.seat.index() != at {
                    rivals -= loss;
                    continue;
                }
                own -= loss;
                totals.moves += 1;
                totals.mistakes += u64::from((grades.mistake..grades.blunder).contains(&loss));
                totals.blunders += u64::from(loss >= grades.blunder);
                if decision.choices > 1 {
                    totals.choices += 1;
                    totals.worth += libm::exp2(-loss as f64 / grades.mistake as f64);
                }
                if loss > totals.worst.map_or(0, |(worst, ..)| worst) {
                    totals.worst = Some((loss, game.number, decision.ply()));
                }
            }
            totals.loss -= own;
            if G::HAS_CHANCE {
                *totals.luck.get_or_insert(0) += luck;
                let score = verdict::shares_of(game.outcome, game.bots.len())[at];
                let place = [game.number.to_string(), format!("p{}", at + 1), guarded(name)];
                rows += &cell::line(place.into_iter().chain([score, luck, own, rivals].map(verdict::text)));
            }
        }
        rows
    }

    /// Those that gave least away come first.
    fn ranked(&self) -> Vec<(&String, &Totals)> {
        let mut bots = Vec::from_iter(&self.0);
        let standing = |totals: &Totals| if totals.moves == 0 { f64::INFINITY } else { totals.mean_loss() };
        bots.sort_by(|a, b| standing(a.1).total_cmp(&standing(b.1)));
        bots
    }

    pub(super) fn csv(&self) -> String {
        let figure = |value: Option<f64>| value.map(|value| decimal(value, 4)).unwrap_or_default();
        let row = |(name, totals): (&String, &Totals)| {
            let (game, ply) = totals.worst.map(|(_, game, ply)| (game.to_string(), ply.to_string())).unzip();
            cell::line([
                guarded(name),
                totals.moves.to_string(),
                decimal(totals.mean_loss(), 6),
                totals.mistakes.to_string(),
                totals.blunders.to_string(),
                figure(totals.accuracy()),
                totals.games.to_string(),
                figure(totals.mean_luck()),
                game.unwrap_or_default(),
                ply.unwrap_or_default(),
            ])
        };
        [HEADER.into()].into_iter().chain(self.ranked().into_iter().map(row)).collect()
    }

    /// For the terminal.
    pub(super) fn table(&self) -> String {
        const HEADINGS: [&str; 8] =
            ["Bot", "Moves", "Mean loss", "Accuracy", "Mistakes", "Blunders", "Luck a game", "Worst move"];
        let percent = |share: Option<f64>, decimals| {
            share.map(|share| decimal(100.0 * share, decimals) + "%").unwrap_or_default()
        };
        let row = |(name, totals): (&String, &Totals)| {
            let worst = totals.worst.map(|(loss, game, ply)| {
                format!("game {game}, ply {ply}: {}", percent(Some(loss as f64 / WIN as f64), 1))
            });
            [
                name.clone(),
                totals.moves.to_string(),
                percent(Some(totals.mean_loss()), 2),
                percent(totals.accuracy(), 1),
                totals.mistakes.to_string(),
                totals.blunders.to_string(),
                percent(totals.mean_luck(), 1),
                worst.unwrap_or_default(),
            ]
        };
        aligned(&filled(HEADINGS, self.ranked().into_iter().map(row).collect())).join("\n")
    }
}
