//! The search against plain minimax, and its promises about limits, memory and repeatability.

mod chance;
mod limits;
mod priors;
mod proofs;
mod reuse;
mod tables;

use std::time::Duration;

use super::{Duel, LeafEvaluator, Mcts, Rollout, Settings};
use crate::game::{Game, History, Rules, Turn};
use crate::protocol::{Limits, Score};
use crate::search::{Choice, Clock, Job, Search, Signals};
use crate::yote::Position;
use crate::yote::eval::{Classical, Net, NetEvaluator};
use crate::yote::mcts::CaptureSearch;

fn with_evaluator<G: Game, E: LeafEvaluator<G>>(evaluator: E, hash: usize) -> Mcts<G, E> {
    Mcts::new(evaluator, Settings { hash, exploration: None, seed: 1 }).unwrap()
}

fn guided(hash: usize) -> Mcts<Position, CaptureSearch> {
    with_evaluator(CaptureSearch::new(Classical), hash)
}

fn net_evaluator() -> CaptureSearch {
    CaptureSearch::new(NetEvaluator::new(Net::embedded().unwrap()))
}

fn textbook(hash: usize) -> Mcts<Position, Rollout<Duel>> {
    with_evaluator(Rollout::new(), hash)
}

fn both_forms(hash: usize) -> [Box<dyn Search<Position>>; 2] {
    [Box::new(guided(hash)), Box::new(textbook(hash))]
}

/// `rules` reads like `Game=yut Pieces=2`.
fn game<G: Game>(rules: &str, position: &str, moves: &str) -> History<G> {
    let mut parsed = Rules::default();
    rules.split_whitespace().for_each(|word| parsed.assign(word).unwrap());
    let mut history = History::new(G::parse(position, &parsed).unwrap());
    for word in moves.split_whitespace() {
        history.play_text(word).unwrap();
    }
    history
}

fn opening() -> History<Position> {
    game("", "6/6/6/6/6 w 12 12 0", "c3 d4 a1 f5")
}

#[derive(Clone, Copy)]
struct Go {
    limits: Limits,
    threads: usize,
    multipv: usize,
    only: &'static str,
    stopped: bool,
}

struct Reported<M> {
    depth: u32,
    rank: usize,
    score: Score,
    pv: Vec<M>,
}

fn nodes(nodes: u64) -> Go {
    Go { limits: Limits::nodes(nodes), threads: 1, multipv: 1, only: "", stopped: false }
}

impl Go {
    fn run<G: Game>(self, search: &mut dyn Search<G>, history: &History<G>) -> Choice<G::Move> {
        self.run_reporting(search, history).0
    }

    /// Also checks that every reported line is legal.
    fn run_reporting<G: Game>(
        self,
        search: &mut dyn Search<G>,
        history: &History<G>,
    ) -> (Choice<G::Move>, Vec<Reported<G::Move>>) {
        let position = history.position();
        let Turn::Decide(mover) = position.turn() else { panic!("nobody decides in {position}") };
        let signals = Signals::default();
        if self.stopped {
            signals.stop();
        }
        let clock = &Clock::start(&self.limits, mover, Duration::ZERO, &signals);
        let only: Vec<_> =
            self.only.split_whitespace().map(|word| position.parse_move(word).unwrap()).collect();
        let job = Job { history, root_moves: &only, multipv: self.multipv, threads: self.threads, clock };
        let mut lines = Vec::new();
        let choice = search.search(&job, &mut |info| {
            let mut line = *position;
            for &mv in info.pv {
                assert!(line.moves().contains(&mv), "{mv} is illegal in {line}");
                line = line.play(mv);
            }
            let (score, pv) = (info.score, info.pv.to_vec());
            lines.push(Reported { depth: info.depth, rank: info.multipv, score, pv });
        });
        (choice.unwrap(), lines)
    }
}
