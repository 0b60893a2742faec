//! What games that were played out say about a line-up's scores, and when that is enough to trust them.

use serde::{Deserialize, Serialize};

use crate::arena::adjudication::{Forecasts, Trust};
use crate::game::Outcome;

/// So many forecasts, and so many more for each that was wrong, put the errors below 1% with 95% confidence.
const PROOF: u64 = 300;
const FOR_EACH_ERROR: u64 = 160;
/// Draws take most of a match's time, so deep searches may end them sooner. They must then also be right
/// after half the plies, where scores err about three times as often.
const PROOF_OF_DEEP_DRAWS: u64 = 40;
const DEEP_DRAWS_FOR_EACH_EARLY_ERROR: u64 = 40;
/// The nodes a move that make a search deep.
const DEEP_NODES: u64 = 3000;

/// Whether each forecast of one game came true, if it was made.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Check {
    pub(super) game: u64,
    win: Option<bool>,
    draw: Option<bool>,
    early_draw: Option<bool>,
    is_deep: bool,
}

impl Check {
    /// `nodes` is the mean of the seat that searched least.
    pub(super) fn new(game: u64, forecasts: Forecasts, outcome: Outcome, nodes: u64) -> Self {
        Self {
            game,
            win: forecasts.winner.map(|seat| outcome == Outcome::Win(seat)),
            draw: forecasts.draw.then_some(outcome == Outcome::Draw),
            early_draw: forecasts.early_draw.then_some(outcome == Outcome::Draw),
            is_deep: nodes >= DEEP_NODES,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Count {
    made: u64,
    wrong: u64,
}

impl Count {
    fn add(&mut self, came_true: Option<bool>) {
        self.made += u64::from(came_true.is_some());
        self.wrong += u64::from(came_true == Some(false));
    }

    fn reaches(self, proof: u64) -> bool {
        self.made >= proof + FOR_EACH_ERROR * self.wrong
    }

    /// One error may be bad luck, so it is not expected to recur.
    fn projected(self, factor: u64) -> Self {
        Self { made: factor * self.made, wrong: self.wrong + (factor - 1) * self.wrong.saturating_sub(1) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Evidence {
    wins: Count,
    draws: Count,
    early_draws: Count,
    /// The draws that deep searches foresaw, less those that shallow ones did.
    surplus_of_deep_draws: i64,
}

impl Evidence {
    pub(super) fn add(&mut self, check: Check) {
        self.wins.add(check.win);
        self.draws.add(check.draw);
        self.early_draws.add(check.early_draw);
        self.surplus_of_deep_draws += check.draw.map_or(0, |_| if check.is_deep { 1 } else { -1 });
    }

    pub(super) fn trust(&self) -> Trust {
        let is_right_early = self.draws.made >= DEEP_DRAWS_FOR_EACH_EARLY_ERROR * self.early_draws.wrong;
        let is_deep = self.surplus_of_deep_draws > 0;
        let proof = if is_right_early && is_deep { PROOF_OF_DEEP_DRAWS } else { PROOF };
        Trust { wins: self.wins.reaches(PROOF), draws: self.draws.reaches(proof) }
    }

    /// What `factor` times as many games are likely to show.
    pub(super) fn projected(&self, factor: u64) -> Self {
        let [wins, draws, early_draws] =
            [self.wins, self.draws, self.early_draws].map(|count| count.projected(factor));
        Self { wins, draws, early_draws, ..*self }
    }

    /// The forecasts that were wrong and all that were made, of the kinds that erred and are not trusted.
    pub(super) fn contradictions(&self) -> (u64, u64) {
        let Trust { wins, draws } = self.trust();
        let kinds = [(self.wins, wins), (self.draws, draws)].into_iter();
        let contradicted = kinds.filter(|&(count, is_trusted)| count.wrong > 0 && !is_trusted);
        contradicted.fold((0, 0), |(wrong, made), (count, _)| (wrong + count.wrong, made + count.made))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Seat;
    use crate::seed;

    const DRAW: Forecasts = Forecasts { winner: None, draw: true, early_draw: true };
    const EARLY: Forecasts = Forecasts { draw: false, ..DRAW };
    const WIN: Forecasts = Forecasts { winner: Some(Seat::P1), draw: false, early_draw: false };
    const WON: Outcome = Outcome::Win(Seat::P1);

    fn after(games: &[(u64, Forecasts, Outcome)], nodes: u64) -> Evidence {
        let mut evidence = Evidence::default();
        for &(count, forecasts, outcome) in games {
            (0..count).for_each(|_| evidence.add(Check::new(0, forecasts, outcome, nodes)));
        }
        evidence
    }

    #[test]
    fn each_kind_of_result_earns_its_own_trust() {
        let trust = |games: &[_], nodes| {
            let Trust { wins, draws } = after(games, nodes).trust();
            (wins, draws)
        };
        assert_eq!(trust(&[(300, WIN, WON), (299, DRAW, Outcome::Draw)], 2999), (true, false));
        assert_eq!(trust(&[(299, WIN, WON), (40, DRAW, Outcome::Draw)], 3000), (false, true));
        assert_eq!(
            trust(&[(458, WIN, WON), (1, WIN, Outcome::Draw), (39, DRAW, Outcome::Draw)], 3000),
            (false, false)
        );
        assert_eq!(trust(&[(459, WIN, WON), (1, WIN, Outcome::Win(Seat::P2))], 1), (true, false));
        assert_eq!(trust(&[(79, DRAW, Outcome::Draw), (2, EARLY, WON)], 3000), (false, false));
        assert_eq!(trust(&[(80, DRAW, Outcome::Draw), (2, EARLY, WON)], 3000), (false, true));
        assert_eq!(trust(&[(198, DRAW, Outcome::Draw), (1, DRAW, WON)], 3000), (false, false));
    }

    #[test]
    fn one_early_error_leaves_hope_and_two_do_not() {
        let with_errors = |errors| after(&[(50, DRAW, Outcome::Draw), (errors, DRAW, WON)], 10);
        assert!(with_errors(1).projected(32).trust().draws && !with_errors(2).projected(32).trust().draws);
        assert_eq!([0, 2].map(|errors| with_errors(errors).contradictions()), [(0, 0), (2, 52)]);
    }

    #[test]
    fn scores_that_err_twice_in_a_hundred_are_hardly_ever_trusted() {
        let mut rng = seed::Quick::new(1);
        let is_ever_trusted = |_: &u32| {
            let mut evidence = Evidence::default();
            [512, 512, 1024].into_iter().any(|games| {
                for _ in 0..games {
                    let outcome = if seed::unit(&mut rng) < 0.02 { Outcome::Draw } else { WON };
                    evidence.add(Check::new(0, WIN, outcome, 1));
                }
                evidence.trust().wins
            })
        };
        assert!((0..200).filter(is_ever_trusted).count() <= 1);
    }
}
