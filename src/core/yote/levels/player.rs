//! How a level chooses its move, and its further lines under `MultiPV`.

use std::sync::Arc;

use super::lesson::careful_moves;
use super::sight::Sight;
use super::style::{FAVOURITE, liking};
use crate::game::{Game, History, Internals};
use crate::protocol::{Progress, Score};
use crate::search::levels::HASH_MEBIBYTES;
use crate::search::{Choice, EngineError, Job, OutOfMemory, Report, Search, Searched, Style};
use crate::yote::alphabeta::{AlphaBeta, Params};
use crate::yote::eval::{Blur, Blurred, Net, NetEvaluator};
use crate::yote::{Move, Position};

/// The player at one setting of the dial.
pub(super) struct Player {
    net: Arc<Net>,
    dial: i32,
    style: Style,
    seed: u64,
    chooser: AlphaBeta,
    /// That of the chooser's evaluation, once it has one.
    blur: Option<Blur>,
    /// Finds the further lines. It has a table of its own, so that `MultiPV` changes no later move.
    analyst: AlphaBeta,
}

impl Player {
    pub(super) fn new(net: Arc<Net>, dial: i32, style: Style, seed: u64) -> Result<Self, OutOfMemory> {
        // Unlike full strength, a level takes a draw when it stands worse.
        let params = Params { contempt: 0, ..Params::default() };
        let search = |mebibytes| AlphaBeta::new(NetEvaluator::new(net.clone()), mebibytes, params);
        Ok(Self { chooser: search(HASH_MEBIBYTES)?, analyst: search(1)?, blur: None, net, dial, style, seed })
    }

    fn evaluator(&self, sight: Sight) -> Blurred<NetEvaluator> {
        Blurred::new(NetEvaluator::new(self.net.clone()), sight.blur, self.seed)
    }

    fn choose(&mut self, turn: &mut Turn<'_>, report: Report<'_, Move>) -> Searched<Move> {
        if self.blur.replace(turn.sight.blur) != Some(turn.sight.blur) {
            self.chooser.set_evaluator(self.evaluator(turn.sight));
        }
        let moves = careful_moves(turn.job.history, turn.job.candidates(), turn.sight.wariness, self.seed);
        let fresh = fresh_moves(turn.job.history, &moves);
        if !fresh.is_empty() && fresh.len() < moves.len() {
            let choice = self.choose_among(turn, &fresh, report)?;
            // Repeating is better than falling behind.
            let holds_its_own = |score| match score {
                Score::Centipieces(value) => value >= -turn.sight.blur.noise,
                score => matches!(score, Score::Mate(1..)),
            };
            if choice.score.is_some_and(holds_its_own) {
                return Ok(choice);
            }
        }
        self.choose_among(turn, &moves, report)
    }

    /// The move that seems best, once each has gained what its style is worth to the player.
    fn choose_among(
        &mut self,
        turn: &mut Turn<'_>,
        moves: &[Move],
        report: Report<'_, Move>,
    ) -> Searched<Move> {
        let (style, position, indulgence) = (self.style, turn.job.history.position(), turn.sight.indulgence);
        let liking = |mv| liking(style, position, mv);
        let worth = |choice: &Choice<Move>| match choice.score {
            Some(Score::Centipieces(value)) => Some(value + indulgence * liking(choice.best)),
            _ => None,
        };
        let mut best = turn.search(&mut self.chooser, moves, report)?;
        // A proven win or loss leaves no room for style.
        let least = if worth(&best).is_some() { liking(best.best) } else { FAVOURITE };
        for rank in least + 1..=FAVOURITE {
            let (liked, mut line) =
                (Vec::from_iter(moves.iter().copied().filter(|&mv| liking(mv) == rank)), None);
            if liked.is_empty() {
                continue;
            }
            let choice = turn.search(&mut self.chooser, &liked, &mut |said| {
                line = Some((said.depth, said.score, said.pv.to_vec()));
            })?;
            let wins = matches!(choice.score, Some(Score::Mate(1..)));
            if let Some((depth, score, pv)) = line.filter(|_| wins || worth(&choice) >= worth(&best)) {
                report(&Progress::new(depth, turn.nodes, turn.job.clock.elapsed(), 1, score, &pv));
                best = choice;
            }
            if wins {
                break;
            }
        }
        Ok(best)
    }

    /// Each further line is what the level would play without the moves before it.
    fn report_others(
        &mut self,
        turn: &mut Turn<'_>,
        mut last: Move,
        report: Report<'_, Move>,
    ) -> Result<(), EngineError> {
        self.analyst.set_evaluator(self.evaluator(turn.sight));
        let mut moves = turn.job.candidates();
        for multipv in 2..=moves.len().min(turn.job.multipv) {
            moves.retain(|&mv| mv != last);
            last = turn
                .search(&mut self.analyst, &moves, &mut |line| report(&Progress { multipv, ..*line }))?
                .best;
        }
        Ok(())
    }
}

impl Search<Position> for Player {
    fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.chooser.reset(seed);
        self.analyst.reset(seed);
    }

    fn search(&mut self, job: &Job<'_, Position>, report: Report<'_, Move>) -> Searched<Move> {
        // The root fixes the sight: if the noise fell inside the tree, the capture that leads to a
        // clearer view would always lose to some overrated quiet move.
        let turn =
            &mut Turn { job, sight: Sight::of(self.dial, self.style, job.history.position()), nodes: 0 };
        let choice = self.choose(turn, report)?;
        if job.multipv > 1 {
            self.report_others(turn, choice.best, report)?;
        }
        Ok(Choice { nodes: turn.nodes, ..choice })
    }
}

/// The searches for one move, which share the limits of `go`.
struct Turn<'a> {
    job: &'a Job<'a, Position>,
    sight: Sight,
    nodes: u64,
}

impl Turn<'_> {
    fn search(&mut self, search: &mut AlphaBeta, moves: &[Move], report: Report<'_, Move>) -> Searched<Move> {
        let (clock, spent) = (self.job.clock, self.nodes);
        let left = if spent > 0 && clock.must_stop() { 0 } else { clock.max_nodes().saturating_sub(spent) };
        let clock = &clock.capped(self.sight.nodes.min(left), u32::MAX);
        let job = Job { root_moves: moves, multipv: 1, threads: 1, clock, ..*self.job };
        search.search(&job, report).inspect(|choice| self.nodes += choice.nodes)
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
