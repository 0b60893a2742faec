//! Yote's leaves in MCTS: the evaluation, once the captures on the board have been played out.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::eval::{AnyEvaluator, MAX_EVAL, RATING_ONE};
use super::rules::board::squares;
use super::rules::move_set::slot;
use super::tablebase::{Tablebases, Verdict};
use crate::cpu::Cpu;
use crate::game::{Game, Internals, Outcome, Seat};
use crate::search::mcts::{Duel, LeafEvaluator, Proof};
use crate::seed::Quick;
use crate::yote::{Move, Position};

/// How many jumps, and how many other moves, are evaluated when a leaf is first expanded.
const SHORTLIST: usize = 6;
/// For a removal that leaves a jump in reply. The policy compares only those that are alike in this.
const REPLY_PENALTY: i16 = 3 * RATING_ONE as i16;

#[derive(Clone)]
pub(crate) struct CaptureSearch {
    evaluator: AnyEvaluator,
    tablebases: Option<Arc<Tablebases>>,
}

impl CaptureSearch {
    pub(crate) fn new(evaluator: impl Into<AnyEvaluator>) -> Self {
        Self { evaluator: evaluator.into(), tablebases: None }
    }

    pub(crate) fn with_tablebases(self, tablebases: impl Into<Option<Arc<Tablebases>>>) -> Self {
        Self { tablebases: tablebases.into(), ..self }
    }

    #[inline(always)]
    fn probe(&self, position: &Position) -> Option<Proof> {
        // Only a host with other draw rules goes past the limit, where the tables call all drawn.
        let tablebases = self.tablebases.as_ref().filter(|_| !position.quiet_limit_reached())?;
        let (winner, plies) = match tablebases.probe(position)? {
            Verdict::Draw => return Some(Proof::DRAW),
            Verdict::Win(plies) => (position.mover(), plies),
            Verdict::Loss(plies) => (Seat::at(1 - position.mover().index()), plies),
        };
        // The move that led here was itself the progress, if it was a capture or a placement.
        Some(Proof::of_table(Outcome::Win(winner), if position.quiet() == 0 { 0 } else { plies }))
    }

    /// The value for a mover who makes no jump, in centipieces.
    pub(super) fn stand_pat(&mut self, position: &Position) -> i32 {
        self.evaluator.evaluate(position)
    }

    /// The value for the mover, in centipieces, exact between `alpha` and `beta`.
    #[inline(always)]
    fn resolve(&mut self, cpu: impl Cpu, position: &Position, alpha: i32, beta: i32) -> i32 {
        let stand_pat = if position.must_jump() { -MAX_EVAL } else { self.evaluator.evaluate(position) };
        if stand_pat >= beta || position.targets() == 0 {
            return stand_pat;
        }
        self.best_capture(cpu, position, alpha.max(stand_pat), beta).max(stand_pat)
    }

    fn best_capture(&mut self, cpu: impl Cpu, position: &Position, alpha: i32, beta: i32) -> i32 {
        cpu.run(
            #[inline(always)]
            || {
                let mut best = -MAX_EVAL;
                position.for_each_jump(
                    #[inline(always)]
                    |jump| {
                        if best < beta {
                            let next = after_likeliest_removal(position, jump);
                            let proof = Proof::of_ending(&next).or_else(|| self.probe(&next));
                            best = best.max(match proof.map(|proof| proof.outcome) {
                                None => -self.resolve(cpu, &next, -beta, -alpha.max(best)),
                                Some(Outcome::Draw) => 0,
                                Some(Outcome::Win(seat)) if seat == position.mover() => MAX_EVAL,
                                Some(Outcome::Win(_)) => -MAX_EVAL,
                            });
                        }
                    },
                );
                best
            },
        )
    }
}

/// Plays `jump` with the removal that leaves no jump in reply and, next to that, the most threats.
/// The tree tries the others.
#[inline(always)]
fn after_likeliest_removal(position: &Position, jump: Move) -> Position {
    let (mut best, mut highest) = (*position, i32::MIN);
    for removal in squares(position.removals(jump.jumped().bit())) {
        let next = position.play(jump.removing(removal.index()));
        let merit = next.threatened().count_ones() as i32 - 16 * i32::from(next.targets() != 0);
        if merit > highest {
            (best, highest) = (next, merit);
        }
    }
    best
}

/// The moves offered that have the smallest policy gap, in order.
#[derive(Default)]
struct Likeliest(ArrayVec<(Move, u16), SHORTLIST>);

impl Likeliest {
    #[inline(always)]
    fn offer(&mut self, (mv, policy_gap): (Move, u16)) {
        let place = self.0.iter().filter(|&&(_, other)| other <= policy_gap).count();
        if place < SHORTLIST {
            self.0.truncate(SHORTLIST - 1);
            self.0.insert(place, (mv, policy_gap));
        }
    }
}

impl LeafEvaluator<Position> for CaptureSearch {
    type Value = Duel;

    fn exploration(&self) -> f32 {
        // Priors keep a wider search off the poor moves.
        if self.evaluator.has_policy() { 0.05 } else { 0.025 }
    }

    #[inline(always)]
    fn rate(&mut self, position: &Position, moves: &mut Vec<(Move, u16)>, few: bool) {
        if !self.evaluator.has_policy() {
            return;
        }
        let (mut removals, mut quiets) = ([0; _], [0; _]);
        if position.targets() != 0 {
            self.evaluator.rate_removals(position, &mut removals);
        }
        self.evaluator.rate_quiets(position, &mut quiets);
        for (mv, policy_gap) in &mut *moves {
            let rating = if mv.is_jump() {
                removals[mv.removed()] - REPLY_PENALTY * i16::from(position.play(*mv).targets() != 0)
            } else {
                quiets[slot(*mv)]
            };
            *policy_gap = rating.min(0).unsigned_abs();
        }
        if few {
            let [mut jumps, mut quiets] = [Likeliest::default(), Likeliest::default()];
            for rated in moves.drain(..) {
                if rated.0.is_jump() { &mut jumps } else { &mut quiets }.offer(rated);
            }
            moves.extend(jumps.0.into_iter().chain(quiets.0));
        }
    }

    #[inline(always)]
    fn proof(&mut self, _: impl Cpu, position: &Position) -> Option<Proof> {
        self.probe(position)
    }

    #[inline(always)]
    fn value(&mut self, cpu: impl Cpu, position: &Position, _: &mut Quick) -> Duel {
        Duel::of_lead(self.resolve(cpu, position, -MAX_EVAL, MAX_EVAL), position.mover())
    }

    #[inline(always)]
    fn value_above(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        _: &mut Quick,
        _: Seat,
        floor: Duel,
    ) -> Option<Duel> {
        // Turns alternate, so the caller's floor is the mover's ceiling.
        let ceiling = floor.lead(position.mover());
        let lead = self.resolve(cpu, position, -MAX_EVAL, ceiling);
        (lead < ceiling).then(|| Duel::of_lead(lead, position.mover()))
    }
}
