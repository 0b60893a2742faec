//! The games that pages point to, and the links that open them in the board.

use std::collections::HashSet;
use std::fmt::Write;

use super::chart::escaped;
use crate::arena::openings::STARTPOS;
use crate::arena::record::GameRecord;
use crate::arena::tally::Tally;
use crate::game::{Outcome, Rules};

/// Where `yote-board` serves the board unless it is told otherwise.
pub(crate) const LOCAL_BOARD: &str = "http://127.0.0.1:8529/";
/// The most of each bot's latest games that are kept, and of all bots' together.
const MOST_LATEST: (usize, usize) = (200, 20_000);
const MOST_EXAMPLES: usize = 40_000;
const LEAST_BETWEEN_PRUNINGS: usize = 4096;

#[derive(Default)]
pub(crate) struct Replays {
    board: String,
    rules: String,
    /// In game order.
    games: Vec<GameRecord>,
    kept: usize,
}

impl Replays {
    pub(crate) fn new(rules: &Rules, board: &str) -> Self {
        Self { board: board.into(), rules: rules.to_string(), ..Self::default() }
    }

    /// Takes the game that `tally` has just counted.
    pub(crate) fn add(&mut self, game: &GameRecord, tally: &Tally) {
        self.games.push(game.clone());
        if self.games.len() > 2 * self.kept + LEAST_BETWEEN_PRUNINGS {
            self.prune(tally);
        }
    }

    /// Keeps each bot's latest games, and those that the tally points to.
    fn prune(&mut self, tally: &Tally) {
        let examples = tally.quickest_wins.values().map(|game| game.number).take(MOST_EXAMPLES);
        let mut wanted: HashSet<u64> =
            tally.causes.iter().flatten().map(|cause| cause.0).chain(examples).collect();
        let mut room = vec![latest_for_each(tally); tally.records.len()];
        for game in self.games.iter().rev() {
            for &bot in &game.bots {
                wanted.extend((room[bot] > 0).then_some(game.game));
                room[bot] = room[bot].saturating_sub(1);
            }
        }
        self.games.retain(|game| wanted.contains(&game.game));
        self.kept = self.games.len();
    }

    pub(super) fn game(&self, number: u64) -> Option<&GameRecord> {
        self.games.binary_search_by_key(&number, |game| game.game).ok().map(|at| &self.games[at])
    }

    /// A game's number as HTML, with a link if its moves are kept.
    pub(super) fn link(&self, number: u64) -> String {
        let Some(GameRecord { start, moves, .. }) = self.game(number) else { return number.to_string() };
        let text =
            [self.rules.as_str(), if start == STARTPOS { "" } else { start }, "moves", moves].join(" ");
        let mut address = format!("{}#", self.board);
        for byte in Vec::from_iter(text.split_whitespace()).join("_").bytes() {
            match byte.is_ascii_alphanumeric() || b"_-=@".contains(&byte) {
                true => address.push(byte.into()),
                false => _ = write!(address, "%{byte:02X}"),
            }
        }
        format!("<a href=\"{}\">{number}</a>", escaped(&address))
    }

    /// What a reader must know about the links.
    pub(super) fn hint(&self) -> Option<String> {
        let place =
            if self.board == LOCAL_BOARD { ", while yote-board is running on your machine" } else { "" };
        (!self.games.is_empty()).then(|| format!("A game's number opens it in the board{place}."))
    }

    /// A bot's latest games as the rows of a table, the last first. `name` gives a bot's name as HTML.
    pub(super) fn latest(
        &self,
        bot: usize,
        tally: &Tally,
        most: usize,
        name: impl Fn(usize) -> String,
    ) -> Vec<Vec<String>> {
        let row = |game: &GameRecord| {
            let seat = game.bots.iter().position(|&other| other == bot)?;
            let result = match game.outcome {
                Outcome::Win(winner) if winner.index() == seat => "won",
                Outcome::Win(_) => "lost",
                Outcome::Draw => "drew",
            };
            let others =
                Vec::from_iter(game.bots.iter().filter(|&&other| other != bot).map(|&other| name(other)));
            let result = format!("{result} as p{}", seat + 1);
            Some(vec![self.link(game.game), others.join(", "), result, game.cause.word().into()])
        };
        self.games.iter().rev().filter_map(row).take(most.min(latest_for_each(tally))).collect()
    }
}

pub(super) const LATEST_HEADINGS: [&str; 4] = ["Game", "Opponent", "Result", "Reason"];

fn latest_for_each(tally: &Tally) -> usize {
    (MOST_LATEST.1 / tally.records.len().max(1)).min(MOST_LATEST.0)
}
