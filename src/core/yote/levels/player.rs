//! How a level chooses its move, and its further lines under `MultiPV`.

use std::cmp::Reverse;
use std::sync::Arc;

use super::sight::Sight;
use crate::game::{Game, History, Internals};
use crate::protocol::{Progress, Score};
use crate::search::levels::HASH_MEBIBYTES;
use crate::search::{Choice, Job, OutOfMemory, Report, Search};
use crate::yote::alphabeta::{AlphaBeta, Params};
use crate::yote::eval::{Blur, Blurred, Net, NetEvaluator};
use crate::yote::{Move, Position};

/// The player at one setting of the dial.
pub(crate) struct Player {
    net: Arc<Net>,
    dial: i32,
    seed: u64,
    chooser: AlphaBeta,
    /// That of the chooser's evaluation, once it has one.
    blur: Option<Blur>,
    /// Finds the further lines. It has a table of its own, so that `MultiPV` changes no later move.
    analyst: AlphaBeta,
}

impl Player {
    pub(crate) fn new(net: Arc<Net>, dial: i32, seed: u64) -> Result<Self, OutOfMemory> {
        // Unlike full strength, a level takes a draw when it stands worse.
        let params = Params { contempt: 0, ..Params::default() };
        let search = |mebibytes| AlphaBeta::new(NetEvaluator::new(net.clone()), mebibytes, params);
        Ok(Self { chooser: search(HASH_MEBIBYTES)?, analyst: search(1)?, blur: None, net, dial, seed })
    }

    fn evaluator(&self, sight: Sight) -> Blurred<NetEvaluator> {
        Blurred::new(NetEvaluator::new(self.net.clone()), sight.blur, self.seed)
    }

    fn choose(&mut self, turn: &mut Turn<'_>, report: Report<'_, Move>) -> Choice<Move> {
        if self.blur.replace(turn.sight.blur) != Some(turn.sight.blur) {
            self.chooser.set_evaluator(self.evaluator(turn.sight));
        }
        let moves = turn.job.candidates();
        let fresh = fresh_moves(turn.job.history, &moves);
        if !fresh.is_empty() && fresh.len() < moves.len() {
            let choice = turn.search(&mut self.chooser, &fresh, report);
            // Repeating is better than falling behind.
            if choice.score.map(rank) >= Some(-turn.sight.blur.noise) {
                return choice;
            }
        }
        turn.search(&mut self.chooser, &moves, report)
    }

    /// Each further line is what the level would play without the moves before it.
    fn report_others(&mut self, turn: &mut Turn<'_>, chosen: &Choice<Move>, report: Report<'_, Move>) {
        self.analyst.set_evaluator(self.evaluator(turn.sight));
        let (mut moves, mut lines) = (turn.job.candidates(), Vec::new());
        moves.retain(|&mv| mv != chosen.best);
        for _ in 0..moves.len().min(turn.job.multipv - 1) {
            let mut latest = None;
            let mut keep =
                |line: &Progress<'_, Move>| latest = Some((line.score, line.depth, line.pv.to_vec()));
            let best = turn.search(&mut self.analyst, &moves, &mut keep).best;
            moves.retain(|&mv| mv != best);
            lines.extend(latest);
        }
        lines.sort_by_key(|&(score, ..)| Reverse(rank(score)));
        // A move that the level overlooked is not shown above its choice, unless that is a proven loss.
        let ceiling = chosen.score.filter(|score| !matches!(score, Score::Mate(..0)));
        for ((score, depth, pv), multipv) in lines.into_iter().zip(2..) {
            let score = ceiling.filter(|&ceiling| rank(ceiling) < rank(score)).unwrap_or(score);
            report(&Progress::new(depth, turn.nodes, turn.job.clock.elapsed(), multipv, score, &pv));
        }
    }
}

impl Search<Position> for Player {
    fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.chooser.reset(seed);
        self.analyst.reset(seed);
    }

    fn search(&mut self, job: &Job<'_, Position>, report: Report<'_, Move>) -> Choice<Move> {
        // The root fixes the sight: if the noise fell inside the tree, the capture that leads to a
        // clearer view would always lose to some overrated quiet move.
        let turn = &mut Turn { job, sight: Sight::of(self.dial, job.history.position()), nodes: 0 };
        let choice = self.choose(turn, report);
        if job.multipv > 1 {
            self.report_others(turn, &choice, report);
        }
        Choice { nodes: turn.nodes, ..choice }
    }
}

/// The searches for one move, which share the limits of `go`.
struct Turn<'a> {
    job: &'a Job<'a, Position>,
    sight: Sight,
    nodes: u64,
}

impl Turn<'_> {
    fn search(&mut self, search: &mut AlphaBeta, moves: &[Move], report: Report<'_, Move>) -> Choice<Move> {
        let (clock, spent) = (self.job.clock, self.nodes);
        let left = if spent > 0 && clock.must_stop() { 0 } else { clock.max_nodes().saturating_sub(spent) };
        let clock = &clock.capped(self.sight.nodes.min(left), u32::MAX);
        let job = Job { root_moves: moves, multipv: 1, threads: 1, clock, ..*self.job };
        let choice =
            search.search(&job, &mut |line| report(&Progress { nodes: spent + line.nodes, ..*line }));
        self.nodes += choice.nodes;
        choice
    }
}

/// For a mover that is not behind in pieces, the `moves` that neither bring a position back nor let the reply
/// draw by repetition. There are none when each would leave a capture.
fn fresh_moves(history: &History<Position>, moves: &[Move]) -> Vec<Move> {
    let (position, earlier) = (history.position(), history.repeatable_keys());
    if position.our_pieces() < position.their_pieces() || earlier.is_empty() {
        return Vec::new();
    }
    let times_seen = |position: Position| earlier.iter().filter(|&&key| key == position.key()).count();
    let is_fresh = |&mv: &Move| {
        let (child, mut draws) = (position.play(mv), false);
        child.for_each_move(|reply| draws |= times_seen(child.play(reply)) >= 2);
        times_seen(child) == 0 && !draws
    };
    let fresh: Vec<Move> = moves.iter().copied().filter(is_fresh).collect();
    let is_safe = |&mv: &Move| mv.is_jump() || position.play(mv).targets() == 0;
    if fresh.iter().any(is_safe) { fresh } else { Vec::new() }
}

/// Orders scores, in centipieces where no end is in sight.
fn rank(score: Score) -> i32 {
    match score {
        Score::Centipieces(value) => value,
        Score::Mate(plies) => plies.signum() * i32::MAX - plies,
        Score::Chances(_) => 0,
    }
}
