//! Plays Yut Nori from its solution.

use std::sync::Arc;

use super::solution::{EXACT_RUN, Solution, TurnValues};
use crate::game::Game;
use crate::protocol::{Chances, Progress, Score};
use crate::search::{Choice, Job, Report, Search, Searched};
use crate::yut::{Move, Position};

/// A hand that takes more positions than this is left to the search. It takes ten results or so.
const MOST_POSITIONS: u64 = 3_000_000;
/// A search that is stopped gives the last of these that it finished.
const RUNS: [u8; 3] = [0, 2, EXACT_RUN];

/// Looking up is no search, so only time and `stop` cut it short, and it counts as one node.
pub(crate) struct Perfect {
    pub(crate) solution: Arc<Solution>,
    pub(crate) fallback: Box<dyn Search<Position>>,
}

/// A move with the rest of its plan, and the mover's chance after it.
type Line = (Vec<Move>, f32);

/// The best first.
fn lines(values: &mut TurnValues<'_>, job: &Job<'_, Position>, run: u8) -> Option<Vec<Line>> {
    let line = |mv: Move| {
        let after = job.history.position().play(mv);
        let chance = values.chance(&after, run)?;
        Some(([vec![mv], values.plan(&after, run)?].concat(), chance))
    };
    let mut lines = job.candidates().into_iter().map(line).collect::<Option<Vec<Line>>>()?;
    lines.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.len().cmp(&b.0.len())));
    Some(lines)
}

impl Search<Position> for Perfect {
    fn reset(&mut self, seed: u64) {
        self.fallback.reset(seed);
    }

    fn search(&mut self, job: &Job<'_, Position>, report: Report<'_, Move>) -> Searched<Move> {
        let mover = job.history.position().mover();
        let give_up =
            |positions| positions > MOST_POSITIONS || job.clock.must_stop() || job.clock.has_spent(1.0);
        let mut values = TurnValues::new(&self.solution, mover, &give_up);
        let Some(lines) = RUNS.into_iter().map_while(|run| lines(&mut values, job, run)).last() else {
            return self.fallback.search(job, report);
        };
        let score = |chance: f32| {
            Score::Chances(Chances::new(
                &[0, 1].map(|seat| if seat == mover.index() { chance } else { 1.0 - chance }),
            ))
        };
        for (rank, (plan, chance)) in lines.iter().take(job.multipv).enumerate() {
            let line = Progress::new(1, 1, job.clock.elapsed(), rank + 1, score(*chance), plan);
            report(&Progress { tbhits: Some(values.hits()), ..line });
        }
        let (plan, chance) = &lines[0];
        Ok(Choice { best: plan[0], ponder: None, visits: Vec::new(), score: Some(score(*chance)), nodes: 1 })
    }
}
