//! Makes any Yote search play a tablebase position perfectly.

use std::sync::Arc;

use super::alphabeta::SOLVED_WIN;
use super::tablebase::{Tablebases, Verdict};
use crate::protocol::{Progress, Score};
use crate::search::{Choice, Job, Report, Search};
use crate::yote::{Move, Position};

/// Leaves `search` only the moves that the tables rate best. It still chooses among those, and so
/// sets problems in a drawn or lost position.
pub(crate) struct SolvedRoot {
    pub(crate) search: Box<dyn Search<Position>>,
    pub(crate) tablebases: Arc<Tablebases>,
}

/// The search's score when it has counted the plies to the end, and otherwise the tables'.
fn corrected(score: Score, verdict: Verdict) -> Score {
    match (score, verdict) {
        (_, Verdict::Draw) => Score::Centipieces(0),
        (Score::Mate(_), _) => score,
        (_, Verdict::Win(plies)) => Score::Centipieces(SOLVED_WIN - i32::from(plies)),
        (_, Verdict::Loss(plies)) => Score::Centipieces(i32::from(plies) - SOLVED_WIN),
    }
}

impl Search<Position> for SolvedRoot {
    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
    }

    fn search(&mut self, job: &Job<'_, Position>, report: Report<'_, Move>) -> Choice<Move> {
        let Some((verdict, best_moves)) = self.tablebases.best_moves(job.history, &job.candidates()) else {
            return self.search.search(job, report);
        };
        if job.multipv > 1 {
            // The other lines are wanted too, and the search's own probes rank them.
            let choice = self.search.search(job, report);
            return if best_moves.contains(&choice.best) {
                choice
            } else {
                Choice { best: best_moves[0], ponder: None, ..choice }
            };
        }
        let choice = self.search.search(&Job { root_moves: &best_moves, ..*job }, &mut |info| {
            report(&Progress { score: corrected(info.score, verdict), ..*info });
        });
        Choice { score: choice.score.map(|score| corrected(score, verdict)), ..choice }
    }
}
