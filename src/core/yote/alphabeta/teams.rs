//! Teams of threads along the principal line. Three quarters of a search lie below its best move, and an iteration
//! must finish them before it can share out the other moves. So all teams but the first start some plies down
//! that line, and search there ahead of the root's iterations.

use super::node::Window;
use super::params::Params;
use super::score::{self, MAX_DEPTH, MAX_PLY};
use super::searcher::Searcher;
use super::table::{Bound, Entry, Record};
use crate::cpu::Cpu;
use crate::game::{Game, Internals};
use crate::yote::Position;

/// With fewer, matches show no gain from teams.
pub(super) const FEWEST_THREADS: usize = 8;
/// Further down, the line changes too often for the work to last.
const MOST_TEAMS: usize = 4;
/// Keeps the root's entry apart from that of the same position inside a search, which has no `searchmoves`.
const ROOT_SALT: u64 = 0x6a09_e667_f3bc_c909;

/// A thread's team, and its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Team {
    /// Above this ply it plays only the principal line's moves.
    pub(super) first_ply: usize,
    pub(super) size: usize,
    pub(super) member: usize,
}

impl Team {
    /// Teams of one thread gain nothing, so there are as many teams as each has threads, or fewer.
    pub(super) fn count(threads: usize, params: &Params) -> usize {
        if params.team_plies == 0 || threads < FEWEST_THREADS { 1 } else { threads.isqrt().min(MOST_TEAMS) }
    }

    pub(super) fn of(thread: usize, threads: usize, params: &Params) -> Self {
        let teams = Self::count(threads, params);
        let team = thread % teams;
        Self {
            first_ply: team * params.team_plies as usize,
            size: (threads - team).div_ceil(teams),
            member: thread / teams,
        }
    }
}

impl<C: Cpu> Searcher<'_, C> {
    /// Tells the other teams what an iteration at the root has found.
    pub(super) fn publish_root(&mut self, depth: i32) {
        if self.shared.has_teams() {
            let best = &self.data.root_moves[0];
            let (best, score) = (Some(best.line[0]), best.score.unwrap_or(0));
            self.store(Record { key: self.root_key(), best, score, depth, bound: Bound::Exact });
        }
    }

    /// Deepens below the root's latest best move. Past `last_depth` nothing is left to do there, and the
    /// thread goes on at the root.
    pub(super) fn search_ahead(&mut self, last_depth: i32) {
        let mut depth = 1;
        while !self.stopped && depth <= last_depth {
            let (root, moves) = (self.shared.table.probe_fresh(self.root_key()), &mut self.data.root_moves);
            if let Some(root) = root
                && let Some(index) = moves.iter().position(|mv| Some(mv.line[0]) == root.best())
            {
                if index != 0 {
                    moves.swap(0, index);
                    (moves[0].score, depth) = (Some(root.score()), 0);
                }
                depth = depth.max(root.depth() + self.params.team_lead).min(last_depth);
            }
            self.aspire(0, depth);
            self.data.depth = depth;
            depth += 1;
        }
        // Those iterations left the other moves out, so they cannot give the answer.
        (self.team.first_ply, self.data.depth) = (0, 0);
    }

    fn root_key(&self) -> u64 {
        self.shared.root.key() ^ ROOT_SALT
    }

    /// The score of a node of the principal line that is another team's to search: one above this team's
    /// first ply, or one below it that has been searched deeply enough.
    pub(super) fn left_to_others(
        &mut self,
        position: &Position,
        window: Window,
        entry: Entry,
    ) -> Option<i32> {
        if window.ply < self.team.first_ply {
            let mv = entry.best().filter(|&mv| position.allows(mv))?;
            self.frames[window.ply].played = mv;
            return Some(-self.search::<true>(&position.play(mv), window.child(window.depth - 1)));
        }
        // Taking an entry of an earlier search here would cost about 40 Elo.
        let (entry, ply) = (self.shared.table.probe_fresh(self.table_key(position))?, window.ply);
        let score = entry.score();
        let bound = match score {
            _ if score >= window.beta => Bound::Lower,
            _ if score <= window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let is_settled = ply > self.team.first_ply && entry.depth() >= window.depth && entry.is(bound);
        // The line of a proven result must be whole, and the table may have lost a part of it.
        (is_settled && !score::is_proven(score)).then(|| {
            self.read_line(*position, ply, entry.depth());
            score
        })
    }

    /// Makes the table's moves from `position` the best line at `ply`.
    fn read_line(&mut self, mut position: Position, ply: usize, depth: i32) {
        for next in ply + 1..=(ply + depth as usize).min(MAX_PLY) {
            let best = self.probe(self.table_key(&position), MAX_DEPTH).and_then(Entry::best);
            let Some(mv) = best.filter(|&mv| position.allows(mv)) else { break };
            self.data.lines[ply].push(mv);
            position = position.play(mv);
            self.data.deepest_ply = self.data.deepest_ply.max(next);
            self.frames[next].key = position.key();
            if position.ending().is_some() || position.quiet_limit_reached() || self.repeats(&position, next)
            {
                break;
            }
        }
    }
}
