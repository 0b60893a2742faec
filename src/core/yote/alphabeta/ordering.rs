//! Which move to try next.

use arrayvec::ArrayVec;

use super::node::Node;
use super::quiets::RankedQuiets;
use super::searcher::Searcher;
use super::thread_data::ThreadData;
use crate::cpu::Cpu;
use crate::game::Game;
use crate::yote::rules::move_set::MoveSet;
use crate::yote::{Move, Position};

/// Each of 12 enemies can be jumped along two lines, with 12 removals each.
const MOST_CAPTURES: usize = 288;

/// For each piece that the enemy can jump in reply to a capture.
const REPLY: i32 = -18_000;
/// For each enemy that can be jumped next, after a capture.
const FOLLOW_UP: i32 = 2_000;

/// Captures with their ranks, each packed so that the larger number is the better move.
pub(super) struct RankedCaptures(ArrayVec<i64, MOST_CAPTURES>);

impl RankedCaptures {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline(always)]
    fn push(&mut self, mv: Move, rank: i32) {
        self.0.push(i64::from(rank) << 32 | (self.0.len() as i64) << 16 | i64::from(mv.bits()));
    }

    /// Takes out the best move. Most nodes need one or two, so this beats sorting.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Move> {
        let last = self.0.pop()?;
        let best = self.0.iter().fold(last, |best, &entry| best.max(entry));
        let index = usize::from((best >> 16) as u16);
        if let Some(hole) = self.0.get_mut(index) {
            *hole = last & !0xffff_0000 | (index as i64) << 16;
        }
        Some(Move::from_bits(best as u16))
    }
}

#[derive(Clone, Copy)]
enum Stage {
    TableMove,
    RankCaptures,
    Captures,
    RankQuiets,
    Quiets,
}

/// Yields the table's move, then captures, then quiet moves, ranking each kind only when it is
/// reached, and leaving out what `selectivity` prunes.
pub(super) struct Picker<C> {
    stage: Stage,
    table_move: Option<Move>,
    captures: RankedCaptures,
    quiets: RankedQuiets<C>,
}

impl<C: Cpu> Picker<C> {
    /// `table_move` must be legal.
    #[inline(always)]
    pub(super) fn new(cpu: C, table_move: Option<Move>) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            captures: RankedCaptures::new(),
            quiets: RankedQuiets::new(cpu),
        }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, searcher: &mut Searcher<'_, C>, node: &Node<'_>) -> Option<Move> {
        loop {
            let mv = match self.stage {
                Stage::TableMove if self.table_move.is_some() => {
                    self.stage = Stage::RankCaptures;
                    return self.table_move;
                }
                Stage::TableMove | Stage::RankCaptures if node.position.targets() == 0 => {
                    self.stage = Stage::RankQuiets;
                    continue;
                }
                Stage::TableMove | Stage::RankCaptures => {
                    searcher.rank_captures(node.position, &mut self.captures);
                    self.stage = Stage::Captures;
                    continue;
                }
                Stage::Captures if searcher.has_tried_enough_captures(node) || self.captures.0.is_empty() => {
                    self.stage = Stage::RankQuiets;
                    continue;
                }
                Stage::Captures => self.captures.pop(),
                Stage::RankQuiets | Stage::Quiets if searcher.has_tried_enough_quiets(node) => return None,
                Stage::RankQuiets => {
                    self.stage = Stage::Quiets;
                    let legal = MoveSet::legal(node.position);
                    if legal.is_empty() {
                        return (self.table_move.is_none() && node.position.targets() == 0)
                            .then_some(Move::PASS);
                    }
                    searcher.rank_quiets(node, legal, &mut self.quiets);
                    self.quiets.pop()
                }
                Stage::Quiets => self.quiets.pop(),
            }?;
            if let Some(most) = searcher.exceeded_policy_gap(node, mv) {
                // All at once: taking them out one by one would cost more than the node's search.
                self.quiets.keep_within(&searcher.data.policy_gaps[node.window.ply], most);
            } else if Some(mv) != self.table_move {
                return Some(mv);
            }
        }
    }
}

impl<C: Cpu> Searcher<'_, C> {
    /// The best removal is one that leaves no jump in reply, and then one that sets up another.
    #[inline(always)]
    pub(super) fn rank_captures(&self, position: &Position, moves: &mut RankedCaptures) {
        position.for_each_capture(
            #[inline(always)]
            |mv| {
                let child = position.play(mv);
                let rank = self.data.history.removal(position, mv)
                    + FOLLOW_UP * child.threatened().count_ones() as i32
                    + REPLY * child.targets().count_ones() as i32;
                moves.push(mv, rank);
            },
        );
    }

    /// Notes how far the policy rates each quiet move below the best of them.
    #[inline(always)]
    pub(super) fn find_policy_gaps(&mut self, position: &Position, ply: usize) {
        let ThreadData { policy_gaps, evaluator, .. } = self.data;
        policy_gaps[ply].find(self.cpu, |ratings| evaluator.rate_quiets(position, ratings));
    }

    #[inline(always)]
    fn rank_quiets(&mut self, node: &Node<'_>, legal: MoveSet, ranked: &mut RankedQuiets<C>) {
        let (position, ply) = (node.position, node.window.ply);
        if self.has_policy {
            self.find_policy_gaps(position, ply);
            let history = self.data.history.quiets(position, node.context);
            ranked.fill_by_policy(&self.data.policy_gaps[ply], history, self.params.policy_gap_order as i16);
        } else {
            let bonuses = [
                (MoveSet::hanging(position), -self.params.hanging_order as i16),
                (MoveSet::threatening(position), self.params.threat_order as i16),
            ];
            ranked.fill_by_sets(legal, self.data.history.quiets(position, node.context), bonuses);
        }
        ranked.raise(self.frames[ply].killer, self.params.killer_order as i16);
    }
}
