//! What the net's policy may change: the order of moves, and which are skipped, but no proof.

use super::*;
use crate::cpu::Cpu;
use crate::yote::rules::move_set::{BySlot, MoveSet};
use crate::yote::rules::tests::random_positions;

fn guided(position: Position, params: Params, depth: u32) -> Choice<Move> {
    run(&mut AlphaBeta::new(net(), 1, params).unwrap(), &History::new(position), Limits::depth(depth), 1)
}

fn positions() -> impl Iterator<Item = Position> {
    let all = random_positions(5, 4).into_iter().map(|(_, position)| position.with_quiet(0));
    all.filter(|position| position.ending().is_none() && position.rules().quiet_limit > 8)
}

#[test]
fn ordering_by_the_policy_leaves_the_score_of_plain_minimax() {
    let compared = positions().step_by(17).take(24).inspect(|&position| {
        let expected = score::reported(minimax(&mut net(), &position, 3, 0, false), 0);
        assert_eq!(guided(position, exact(0), 3).score, Some(expected), "{position}");
    });
    assert_eq!(compared.count(), 24);
}

#[test]
fn skipping_unlikely_moves_saves_half_the_nodes_and_needs_a_policy() {
    let Params { policy_gap_base, policy_gap_deficit, .. } = Params::defaults(true);
    let both = [exact(2), Params { policy_gap_base, policy_gap_deficit, ..exact(2) }];
    let history = game("yote", "6/6/6/6/6 w 12 12", "a1 f5 b1 e5 a2 f4");
    let [all, likely] = both.map(|params| guided(*history.position(), params, 6).nodes);
    assert!(likely < all / 2, "{likely} of {all}");
    let [all, likely] = both.map(|params| to_depth(&history, params, 4, 1).nodes);
    assert_eq!(likely, all);
}

/// A policy whose favourite move is as likely to lose as any other.
#[derive(Clone)]
struct Whim;

impl Evaluator for Whim {
    const LOGISTIC_SCALE: i32 = Classical::LOGISTIC_SCALE;

    fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        Classical.evaluate(cpu, position)
    }

    fn has_policy(&self) -> bool {
        true
    }

    fn rate_quiets(&mut self, _: impl Cpu, position: &Position, ratings: &mut BySlot) {
        let moves = MoveSet::legal(position);
        moves.for_each_slot(|slot| ratings[slot] = -16 * slot as i16);
    }
}

#[test]
fn skipping_every_unlikely_move_proves_no_false_result() {
    let harsh = Params { policy_gap_base: 0, policy_gap_growth: 0, ..exact(0) };
    let (rules, mut rng) = (HouseRules::of(&Rules::default()), Quick::new(6));
    let (mut search, mut proven) = (AlphaBeta::new(Whim, 1, harsh).unwrap(), 0);
    for position in (0..3000).map(|_| scattered(rules, 5, &mut rng)).filter(|it| it.ending().is_none()) {
        let history = History::new(position);
        search.reset(0);
        if let Some(Score::Mate(plies)) = run(&mut search, &history, Limits::depth(5), 1).score {
            let truth = to_depth(&history, exact(0), 5, 1).score;
            assert!(matches!(truth, Some(Score::Mate(exact)) if exact * plies > 0), "{position}");
            proven += usize::from(plies.abs() > 1);
        }
    }
    assert!(proven > 20, "{proven}");
}
