//! A limited level: a noisy search chooses the moves, and one without noise says what they are worth.

use super::{Choice, EngineError, Job, Report, Search, Searched};
use crate::game::{Game, Turn};
use crate::protocol::{Progress, Score};

/// The size of one search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caps {
    pub(crate) nodes: u64,
    pub(crate) depth: u32,
}

pub(crate) struct LevelSearch<G> {
    pub(crate) player: Box<dyn Search<G>>,
    /// The limits of `go` still apply when they are tighter.
    pub(crate) caps: Caps,
    /// For the first line and for the others, so that `MultiPV` changes no later score.
    pub(crate) scorers: [Box<dyn Search<G>>; 2],
    /// A scorer's most nodes and least depth. It goes as deep as the player did.
    pub(crate) scoring: Caps,
}

/// A line of the player's.
struct Line<M> {
    moves: Vec<M>,
    depth: u32,
    score: Option<Score>,
}

impl<G: Game> LevelSearch<G> {
    /// Replaces the line's score with the value of the best move that `job` allows.
    fn rescore(
        &mut self,
        scorer: usize,
        job: &Job<'_, G>,
        line: &mut Line<G::Move>,
    ) -> Result<(), EngineError> {
        // No noise can fake a forced win.
        if !matches!(line.score, Some(Score::Mate(1..))) {
            let depth = if job.clock.must_stop() { 1 } else { line.depth.max(self.scoring.depth) };
            let clock = &job.clock.with_work(self.scoring.nodes, depth);
            let job = Job { multipv: 1, threads: 1, clock, ..*job };
            line.score = self.scorers[scorer].search(&job, &mut |_| {})?.score;
        }
        Ok(())
    }
}

impl<G: Game> Search<G> for LevelSearch<G> {
    fn reset(&mut self, seed: u64) {
        self.player.reset(seed);
        self.scorers.iter_mut().for_each(|scorer| scorer.reset(seed));
    }

    fn search(&mut self, job: &Job<'_, G>, report: Report<'_, G::Move>) -> Searched<G::Move> {
        let (mut lines, clock) = (Vec::new(), &job.clock.capped(self.caps.nodes, self.caps.depth));
        let choice = self.player.search(&Job { threads: 1, clock, ..*job }, &mut |line| {
            lines.truncate(line.multipv - 1);
            lines.push(Line { moves: line.pv.to_vec(), depth: line.depth, score: Some(line.score) });
        })?;
        if lines.is_empty() {
            lines.push(Line { moves: vec![choice.best], depth: 1, score: None });
        }
        self.rescore(0, job, &mut lines[0])?;
        let Some(top) = lines[0].score else { return Ok(Choice { score: None, ..choice }) };
        for line in &mut lines[1..] {
            self.rescore(1, &Job { root_moves: &[line.moves[0]], ..*job }, line)?;
        }
        let merit = |score| merit(score, job.history.position().turn());
        let mut lines: Vec<_> = lines.iter().filter_map(|line| Some((line.score?, line))).collect();
        lines[1..].sort_by(|a, b| merit(b.0).total_cmp(&merit(a.0)));
        for ((score, line), rank) in lines.into_iter().zip(1..) {
            // Two short searches can disagree, but no move is worth more than its position.
            let score = if merit(score) > merit(top) { top } else { score };
            report(&Progress::new(line.depth, choice.nodes, job.clock.elapsed(), rank, score, &line.moves));
        }
        Ok(Choice { score: Some(top), ..choice })
    }
}

/// Orders the scores of one position, for the seat whose `turn` it is.
fn merit(score: Score, turn: Turn) -> f64 {
    match (score, turn) {
        (Score::Centipieces(value), _) => value.into(),
        (Score::Mate(plies), _) => (plies.signum() * i32::MAX - plies).into(),
        (Score::Chances(chances), Turn::Decide(mover)) => chances[mover.index()].into(),
        (Score::Chances(_), _) => 0.0,
    }
}
