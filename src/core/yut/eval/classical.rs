//! The evaluation without learning: progress, and the risk of being caught, both counted in throws.

use std::sync::LazyLock;

use super::landing::{CERTAIN, Landings};
use super::softmax::{SCORE_BITS, softmax};
use super::{Chances, Evaluator, Trust};
use crate::game::{MAX_SEATS, Seat};
use crate::yut::rules::Finish;
use crate::yut::rules::board::{HOME, PLACES, Place, WAITING, destination, is_station};
use crate::yut::{Position, Team, Variant};

/// The steps that an average throw gains, shortcuts included.
const STEPS_PER_THROW: f32 = 3.2;
/// The throws in an average turn.
const THROWS_PER_TURN: f32 = 1.3;
/// What each further piece in a stack costs, as a share of a lone piece. It would be 0, except that
/// lone pieces may still stack, and have more ways to use a result.
const PASSENGER_SHARE: f32 = 0.3;
/// The share of a threat that is left when its victim moves first.
const DODGEABLE_SHARE: f32 = 0.4;
/// A lead of one throw is worth `LEAD / (throws to go + SETTLING)` doublings of the odds.
const LEAD: f32 = 7.0;
const SETTLING: f32 = 3.0;

/// The mean number of throws that a lone piece needs, by `BackDo`, finish rule and place.
static LONE_THROWS: LazyLock<[[[f32; PLACES]; 2]; 2]> = LazyLock::new(|| {
    let solve = |back_do, finish| lone_throws(Variant { back_do, finish, ..Variant::default() });
    [false, true].map(|back_do| [Finish::Reach, Finish::Pass].map(|finish| solve(back_do, finish)))
});

fn lone_throws(variant: Variant) -> [f32; PLACES] {
    // A sweep looks one throw further ahead, and hardly any piece needs this many.
    const SWEEPS: usize = 32;
    let mut throws = [0.0; PLACES];
    for from in (0..SWEEPS).flat_map(|_| 0..HOME) {
        let after = |throw| {
            variant.probability(throw) * throws[usize::from(destination(from, throw, variant.finish))]
        };
        throws[usize::from(from)] = 1.0 + variant.throws().iter().copied().map(after).sum::<f32>();
    }
    throws
}

fn stack_throws(variant: Variant, place: Place, size: usize) -> f32 {
    let share = if place == WAITING { 1.0 } else { PASSENGER_SHARE };
    let lone = LONE_THROWS[usize::from(variant.back_do)][variant.finish as usize][usize::from(place)];
    lone * (1.0 + share * (size - 1) as f32)
}

/// Roughly how many more throws `team` needs if nothing is caught.
#[inline]
pub(crate) fn team_throws(variant: Variant, team: Team) -> f32 {
    team.stacks().map(|(place, size)| stack_throws(variant, place, size)).sum()
}

/// Roughly how many more throws `seat` needs if nothing is caught; below 0 when it holds more than enough.
pub(crate) fn throws_to_go(position: &Position, seat: Seat) -> f32 {
    let needed = team_throws(position.variant(), position.team(seat));
    if seat != position.mover() {
        return needed;
    }
    let hand = position.hand();
    let steps: i32 = hand.kinds().map(|throw| hand.count(throw) as i32 * i32::from(throw.steps())).sum();
    needed - steps as f32 / STEPS_PER_THROW
}

/// Throws for each seat in the order of play, the mover first; infinite for a seat that is not playing.
type Race = [f32; MAX_SEATS];

/// What each seat has to go, its wait for a turn included.
pub(super) fn race(position: &Position) -> Race {
    let players = usize::from(position.variant().players);
    let mut throws = [f32::INFINITY; MAX_SEATS];
    for (turns, throws) in throws[..players].iter_mut().enumerate() {
        let wait = THROWS_PER_TURN * turns as f32 / players as f32;
        *throws = throws_to_go(position, position.seat_after(turns)) + wait;
    }
    throws
}

/// The chances of seats that trail by `deficits`. The less is `left` of the race, the more a throw counts.
pub(super) fn race_chances(position: &Position, left: Race, deficits: Race) -> Chances {
    let least = left.into_iter().fold(f32::INFINITY, f32::min).max(0.0);
    let slope = LEAD / (least + SETTLING) * (1 << SCORE_BITS) as f32;
    softmax(position, deficits.map(|throws| (-throws * slope) as i32))
}

/// The chance that `landings` catch the stack of `victim` where most is at stake, and the throws it would lose.
fn worst_threat(position: &Position, landings: &Landings, victim: Seat) -> (f32, f32) {
    let variant = position.variant();
    let threats =
        position.team(victim).stacks().filter(|&(place, _)| is_station(place)).map(|(place, size)| {
            let loss = stack_throws(variant, WAITING, size) - stack_throws(variant, place, size);
            (f32::from(landings.odds(place)) / f32::from(CERTAIN), loss)
        });
    let stake = |(chance, loss): (f32, f32)| chance * (loss + 1.0);
    threats.max_by(|&a, &b| stake(a).total_cmp(&stake(b))).unwrap_or_default()
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Classical;

impl Evaluator for Classical {
    const TRUST: Trust = Trust { margin: 0.05, plans: 3 };

    fn estimate(&self, position: &Position) -> Chances {
        let players = usize::from(position.variant().players);
        let mut throws = race(position);
        for attacker in 0..players {
            let landings = Landings::of(position, position.seat_after(attacker));
            for victim in (0..players).filter(|&victim| victim != attacker) {
                let (chance, loss) = worst_threat(position, &landings, position.seat_after(victim));
                let chance = if victim < attacker { chance * DODGEABLE_SHARE } else { chance };
                throws[victim] += chance * loss;
                throws[attacker] -= chance;
            }
        }
        race_chances(position, throws, throws)
    }
}
