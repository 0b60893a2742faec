//! `book`: random openings whose evaluation lies in a window.

use std::collections::HashSet;

use rand::RngCore;

use super::Range;
use super::engine_pool::EnginePool;
use crate::arena::{Result, refuse};
use crate::engine::{Engine, Options, Playable};
use crate::game::{History, Rules, Turn};
use crate::games::with_game;
use crate::protocol::{Limits, Score, per_mille};
use crate::{cpu, seed};

const MOST_LINES: usize = 1_000_000;
const MOST_PLIES: f64 = 1000.0;
const CANDIDATES_AT_ONCE: u64 = 256;
/// The search is given up after this many candidates in a row have failed.
const PATIENCE: u64 = 10_000;
/// A first search this many times smaller throws out most candidates.
const GLANCE: u64 = 16;

pub(crate) struct Recipe {
    pub(crate) rules: Rules,
    pub(crate) lines: usize,
    pub(crate) plies: Range,
    /// The favourite's lead: in hundredths of a piece, or per mille above an equal chance of winning.
    pub(crate) window: Range,
    pub(crate) nodes: u64,
    pub(crate) seed: u64,
}

impl Recipe {
    /// The text of the openings file, which `threads` does not change. `report` hears of the lines found.
    pub(crate) fn make(&self, threads: usize, report: &mut dyn FnMut(u64)) -> Result<String> {
        if !(1..=MOST_LINES).contains(&self.lines) {
            refuse!("--count takes 1 to {MOST_LINES}");
        } else if !self.plies.whole || self.plies.low < 1.0 || self.plies.high > MOST_PLIES {
            refuse!("--plies takes whole numbers from 1 to {MOST_PLIES}");
        } else if self.window.high < 0.0 {
            refuse!("--window is the lead of whichever side is ahead, so it cannot be below 0");
        }
        let lines = with_game!(self.rules, G => self.find::<G>(threads, report))?;
        Ok(format!("# {}\n{}\n", self.command(), lines.join("\n")))
    }

    fn command(&self) -> String {
        let Self { rules, lines, plies, window, nodes, seed } = self;
        let game = rules.to_string().replace(' ', " --rule ");
        format!(
            "yote-runner book --game {game} --count {lines} --plies {plies} --window {window} --nodes {nodes} --seed {seed}"
        )
    }

    fn find<G: Playable>(&self, threads: usize, report: &mut dyn FnMut(u64)) -> Result<Vec<String>> {
        let options = Options {
            rules: self.rules,
            hash: (self.nodes >> 15).clamp(1, 256) as usize,
            ..Options::default()
        };
        let engines = EnginePool::<G>::new(&options, threads)?;
        let (mut lines, mut seen, mut failed) = (Vec::new(), HashSet::new(), 0);
        for first in (0..).step_by(CANDIDATES_AT_ONCE as usize) {
            let walks = (first..first + CANDIDATES_AT_ONCE).filter_map(|number| self.walk::<G>(number));
            let fresh: Vec<_> = walks.filter(|game| seen.insert(game.position().key())).collect();
            let verdicts = engines.each(&fresh, |engine, game| Ok(self.suits(engine, game)))?;
            let before = lines.len();
            lines.extend(fresh.iter().zip(verdicts).filter(|&(_, suits)| suits).map(|(game, _)| line(game)));
            failed = if lines.len() == before { failed + CANDIDATES_AT_ONCE } else { 0 };
            if lines.len() >= self.lines || failed > PATIENCE {
                break;
            }
            report(lines.len() as u64);
        }
        if lines.len() < self.lines {
            refuse!(
                "only {} openings were found in the window {}; widen it or --plies",
                lines.len(),
                self.window
            );
        }
        lines.truncate(self.lines);
        Ok(lines)
    }

    /// Random moves and throws, up to the first decision after a random number of plies.
    fn walk<G: Playable>(&self, number: u64) -> Option<History<G>> {
        let mut rng = seed::stream(self.seed, "book line", number);
        let plies = self.plies.low as usize + seed::below(&mut rng, self.plies.width() as u32 + 1) as usize;
        let mut game = History::new(G::start(&self.rules));
        while game.ending().is_none() {
            if game.moves().len() >= plies && matches!(game.position().turn(), Turn::Decide(_)) {
                return Some(game);
            }
            game.play(game.position().random_move(cpu::Portable, rng.next_u64()));
        }
        None
    }

    fn suits<G: Playable>(&self, engine: &mut Engine<G>, game: &History<G>) -> bool {
        engine.new_game(0);
        let mut within = |nodes: u64, slack: f64| {
            let found = engine.search(game, &Limits::nodes(nodes.max(1)));
            found
                .ok()
                .and_then(|found| found.score)
                .and_then(lead)
                .is_some_and(|lead| (lead - self.window.clamp(lead)).abs() <= slack)
        };
        within(self.nodes / GLANCE, 15.0 + self.window.high / 5.0) && within(self.nodes, 0.0)
    }
}

fn line<G: Playable>(game: &History<G>) -> String {
    game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// How far ahead the favourite is. A game that is already decided makes no opening.
fn lead(score: Score) -> Option<f64> {
    match score {
        Score::Centipieces(value) => Some(value.abs().into()),
        Score::Chances(chances) => {
            Some(f64::from(per_mille(&chances).max()?) - 1000.0 / chances.len() as f64)
        }
        _ => None,
    }
}
