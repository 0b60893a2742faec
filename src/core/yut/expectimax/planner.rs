//! Lists the ways to use a hand of results. A plan ends where a throw is next due, or the game is won.

use std::cmp::Reverse;

use super::allowance::{Allowance, Meter, Stopped, Unlimited};
use crate::game::{Game, Internals, Seat};
use crate::yut::eval::{Chances, Evaluator, throws_to_go};
use crate::yut::{Move, Position};

/// The most part-made plans that are carried from one result to the next. It leaves hands of up to
/// four results exact, and a larger hand keeps the plans that have made most progress.
fn beam_width(held: u32) -> usize {
    match held {
        ..=5 => 1024,
        6..=8 => 96,
        _ => 12,
    }
}

/// How far `seat` has to go, as a key to sort by.
pub(super) fn distance(position: &Position, seat: Seat) -> i32 {
    const RESOLUTION: f32 = 1024.0;
    (throws_to_go(position, seat) * RESOLUTION) as i32
}

const SEEN_SLOTS: usize = 1 << 12;
const JUDGED_SLOTS: usize = 1 << 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) end: Position,
    pub(super) chances: Chances,
    last: Link,
}

/// A move, and the index in `Planner::links` of the one before it.
#[derive(Clone, Copy, Debug)]
struct Link {
    mv: Move,
    previous: Option<u32>,
}

/// A plan with results still to use, and the index of its last move in `Planner::links`.
type PartMade = (Position, Option<u32>);

fn keep_nearest(part_made: &mut Vec<PartMade>, width: usize) {
    if part_made.len() > width {
        part_made.sort_by_cached_key(|(position, _)| distance(position, position.mover()));
        part_made.truncate(width);
    }
}

/// The best for `seat` first. Outside generic code, a sort is compiled only once.
pub(super) fn sort_plans(plans: &mut [Plan], seat: usize) {
    plans.sort_by(|a, b| b.chances[seat].total_cmp(&a.chances[seat]));
}

/// The plan that is best for `seat`; the first of equals.
#[inline]
pub(super) fn best_plan(plans: &[Plan], seat: Seat) -> &Plan {
    let better = |best: &Plan, plan: &Plan| plan.chances[seat.index()] > best.chances[seat.index()];
    plans.iter().fold(&plans[0], |best, plan| if better(best, plan) { plan } else { best })
}

/// It serves one evaluator, whose answers it remembers.
#[derive(Clone, Default)]
pub struct Planner {
    links: Vec<Link>,
    open: Vec<PartMade>,
    next: Vec<PartMade>,
    /// Keys with the number of the call that saw them. A key that is pushed out costs only a repeat.
    seen: Vec<(u64, u64)>,
    calls: u64,
    spare: Vec<Plan>,
    /// Throws in another order, and each further depth, come to the same positions again.
    judged: Vec<Option<(Position, Chances)>>,
}

impl Planner {
    /// For when the evaluator has changed its mind.
    pub(crate) fn forget(&mut self) {
        self.judged.clear();
    }

    /// What `evaluator` makes of the end of a plan.
    #[inline]
    pub(super) fn evaluate(&mut self, end: &Position, evaluator: &impl Evaluator) -> Chances {
        if self.judged.is_empty() {
            self.judged.resize(JUDGED_SLOTS, None);
        }
        match &mut self.judged[end.key() as usize % JUDGED_SLOTS] {
            Some((known, chances)) if known == end => *chances,
            slot => slot.insert((*end, evaluator.chances(end))).1,
        }
    }

    /// Where the plan that looks best ends, and its chances. With nothing to decide, that is `from` itself.
    pub fn best_end(&mut self, from: &Position, evaluator: &impl Evaluator) -> (Position, Chances) {
        if from.must_throw() {
            return (*from, self.evaluate(from, evaluator));
        }
        let mut plans = std::mem::take(&mut self.spare);
        plans.clear();
        let _never_stopped = self.list(from, evaluator, &mut Unlimited, &mut plans);
        let Plan { end, chances, .. } = *best_plan(&plans, from.mover());
        self.spare = plans;
        (end, chances)
    }

    /// Where every plan ends, and its chances, the best first. A seat decides in `from`.
    #[cfg(feature = "solvers")]
    pub fn ranked_ends(
        &mut self,
        from: &Position,
        evaluator: &impl Evaluator,
    ) -> impl Iterator<Item = (Position, Chances)> {
        let seat = from.mover().index();
        self.best_end(from, evaluator);
        sort_plans(&mut self.spare, seat);
        self.spare.iter().map(|plan| (plan.end, plan.chances))
    }

    /// Appends at least one plan for the seat that decides in `from`, each judged as it stands. It
    /// stops at a plan that wins.
    pub(super) fn list(
        &mut self,
        from: &Position,
        evaluator: &impl Evaluator,
        meter: &mut impl Meter,
        plans: &mut Vec<Plan>,
    ) -> Result<(), Stopped> {
        let width = beam_width(from.hand().len());
        self.list_narrowed(
            from,
            |_| true,
            evaluator,
            meter,
            plans,
            |part_made, _| keep_nearest(part_made, width),
        )
    }

    /// Like `list`, but it carries on only as many part-made plans as the nodes left can finish.
    pub(super) fn sketch(
        &mut self,
        from: &Position,
        first_moves: &[Move],
        evaluator: &impl Evaluator,
        allowance: &mut Allowance<'_>,
        plans: &mut Vec<Plan>,
    ) -> Result<(), Stopped> {
        self.list_narrowed(
            from,
            |mv| first_moves.contains(&mv),
            evaluator,
            allowance,
            plans,
            |part_made, allowance| {
                let cost = |position: &Position| {
                    position.decisions().len() as u64 * u64::from(position.hand().len())
                };
                if part_made.iter().map(|(position, _)| cost(position)).sum::<u64>() <= allowance.left() {
                    return;
                }
                // An evaluation needs a throw to be due, and one more flatters all these plans alike.
                let chance = |position: &Position| {
                    evaluator.estimate(&position.with_throw_due())[from.mover().index()]
                };
                part_made.sort_by_cached_key(|(position, _)| Reverse(chance(position).to_bits()));
                let mut total = 0;
                let affordable = part_made.iter().take_while(|(position, _)| {
                    total += cost(position);
                    total <= allowance.left()
                });
                part_made.truncate(affordable.count().max(1));
            },
        )
    }

    /// Uses one result after another, and lets `narrow` drop part-made plans between them.
    #[inline(always)]
    fn list_narrowed<M: Meter>(
        &mut self,
        from: &Position,
        may_begin: impl Fn(Move) -> bool,
        evaluator: &impl Evaluator,
        meter: &mut M,
        plans: &mut Vec<Plan>,
        narrow: impl Fn(&mut Vec<PartMade>, &M),
    ) -> Result<(), Stopped> {
        let held = from.hand().len();
        self.begin(from);
        while !self.open.is_empty() {
            for at in 0..self.open.len() {
                let (position, previous) = self.open[at];
                for mv in position.decisions() {
                    if previous.is_none() && !may_begin(mv) {
                        continue;
                    }
                    meter.count()?;
                    let (end, last) = (position.play(mv), Link { mv, previous });
                    if held > 1 && !self.is_new(&end) {
                        continue;
                    }
                    if !end.must_throw() {
                        self.next.push((end, Some(self.links.len() as u32)));
                        self.links.push(last);
                        continue;
                    }
                    plans.push(Plan { end, chances: self.evaluate(&end, evaluator), last });
                    if end.winner().is_some() {
                        return Ok(());
                    }
                }
            }
            narrow(&mut self.next, meter);
            std::mem::swap(&mut self.open, &mut self.next);
            self.next.clear();
        }
        Ok(())
    }

    /// The moves of a plan from the latest list.
    pub(super) fn moves(&self, plan: &Plan) -> Vec<Move> {
        let earlier = |link: &Link| link.previous.map(|at| self.links[at as usize]);
        let mut moves: Vec<Move> =
            std::iter::successors(Some(plan.last), earlier).map(|link| link.mv).collect();
        moves.reverse();
        moves
    }

    #[inline]
    fn begin(&mut self, from: &Position) {
        self.calls += 1;
        self.links.clear();
        self.next.clear();
        self.open.clear();
        self.open.push((*from, None));
    }

    #[inline]
    fn is_new(&mut self, position: &Position) -> bool {
        if self.seen.is_empty() {
            self.seen.resize(SEEN_SLOTS, (0, 0));
        }
        let entry = (position.key(), self.calls);
        std::mem::replace(&mut self.seen[entry.0 as usize % SEEN_SLOTS], entry) != entry
    }
}
