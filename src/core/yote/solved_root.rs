//! Makes any Yote search play a tablebase position perfectly, and report its exact result.

use std::cmp::Reverse;
use std::sync::Arc;

use super::alphabeta::SOLVED_WIN;
use super::tablebase::{Tablebases, Verdict, with_solved};
use crate::protocol::{Progress, Score};
use crate::search::{Choice, EngineError, Job, Report, Search, Searched};
use crate::yote::{Move, Position};

/// Leaves `search` only the moves that the tables rate best. It still chooses among those, and so
/// sets problems in a drawn or lost position.
pub(crate) struct SolvedRoot {
    pub(crate) search: Box<dyn Search<Position>>,
    pub(crate) tablebases: Option<Arc<Tablebases>>,
    /// Whether a small ending that `tablebases` lack is solved on the spot.
    pub(crate) solves_endings: bool,
}

/// Moves with their verdicts, the best first.
type Ranking = Vec<(Verdict, Move)>;

/// All the best moves, and as many more as `MultiPV` needs.
fn rank(tablebases: &Tablebases, job: &Job<'_, Position>) -> Option<Ranking> {
    let (mut ranking, mut rest) = (Vec::new(), job.candidates());
    while ranking.len() < job.multipv && !rest.is_empty() {
        let (verdict, moves) = tablebases.best_moves(job.history, &rest)?;
        rest.retain(|mv| !moves.contains(mv));
        let wanted = if ranking.is_empty() { moves.len() } else { job.multipv - ranking.len() };
        ranking.extend(moves.into_iter().take(wanted).map(|mv| (verdict, mv)));
    }
    Some(ranking)
}

/// The search's score when it has counted the plies to the end, and otherwise the tables'.
fn corrected(score: Score, verdict: Verdict) -> Score {
    match (score, verdict) {
        (_, Verdict::Draw) => Score::Centipieces(0),
        (Score::Mate(1..), Verdict::Win(_)) | (Score::Mate(..=0), Verdict::Loss(_)) => score,
        (_, Verdict::Win(plies)) => Score::Centipieces(SOLVED_WIN - i32::from(plies)),
        (_, Verdict::Loss(plies)) => Score::Centipieces(i32::from(plies) - SOLVED_WIN),
    }
}

fn wdl(verdict: Verdict) -> [f32; 3] {
    [verdict > Verdict::Draw, verdict == Verdict::Draw, verdict < Verdict::Draw].map(f32::from)
}

impl SolvedRoot {
    fn ranking(&self, job: &Job<'_, Position>) -> Result<Option<Ranking>, EngineError> {
        let ranking = self.tablebases.as_ref().and_then(|tablebases| rank(tablebases, job));
        if ranking.is_some() || !self.solves_endings {
            return Ok(ranking);
        }
        // Solving could take all of a timed move.
        let clock = job.clock;
        with_solved(job.history.position(), !clock.is_timed(), &|| clock.must_stop(), |tablebases| {
            rank(tablebases, job)
        })
        .map_err(|error| EngineError::Other(format!("cannot solve the ending: {error}")))
    }
}

impl Search<Position> for SolvedRoot {
    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
    }

    fn search(&mut self, job: &Job<'_, Position>, report: Report<'_, Move>) -> Searched<Move> {
        let Some(ranking) = self.ranking(job)? else { return self.search.search(job, report) };
        let moves: Vec<Move> = ranking.iter().map(|&(_, mv)| mv).collect();
        let verdict_of =
            |mv| ranking.iter().find(|ranked| ranked.1 == mv).map_or(Verdict::Draw, |ranked| ranked.0);
        // The search may put its lines in another order, so they are held until a set is complete.
        let (mut lines, (top, mut leader)) = (Vec::new(), ranking[0]);
        let choice = self.search.search(&Job { root_moves: &moves, ..*job }, &mut |line| {
            lines.truncate(line.multipv - 1);
            lines.push((verdict_of(line.pv[0]), line.pv.to_vec(), Progress { pv: &[], ..*line }));
            if lines.len() == job.multipv.min(moves.len()) {
                lines.sort_by_key(|line| Reverse(line.0));
                leader = lines[0].1[0];
                for (&(verdict, ref pv, line), multipv) in lines.iter().zip(1..) {
                    let (score, wdl) = (corrected(line.score, verdict), Some(wdl(verdict)));
                    report(&Progress { multipv, score, wdl, pv, ..line });
                }
            }
        })?;
        Ok(if verdict_of(choice.best) == top {
            Choice { score: choice.score.map(|score| corrected(score, top)), ..choice }
        } else {
            Choice {
                best: leader,
                ponder: None,
                score: Some(corrected(Score::Centipieces(0), top)),
                ..choice
            }
        })
    }
}
