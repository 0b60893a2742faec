use super::*;
use crate::cpu::Cpu;
use crate::game::{Internals, MAX_SEATS};
use crate::search::mcts::{Shares, Value};
use crate::seed::Quick;
use crate::yut;

/// Knows nothing, so that whatever the search finds comes from the tree.
#[derive(Clone)]
struct Agnostic;

impl LeafEvaluator<yut::Position> for Agnostic {
    type Value = Shares;

    const MINIMAX: f32 = 1.0;

    fn exploration(&self) -> f32 {
        0.5
    }

    fn value(&mut self, _: impl Cpu, position: &yut::Position, _: &mut Quick) -> Shares {
        let seats = position.seats();
        Shares(std::array::from_fn(|seat| f32::from(seat < seats) / seats as f32))
    }
}

/// Plain expectimax, each seat for itself. Lines less likely than one in a million count as nobody's.
fn expectimax(position: &yut::Position, likelihood: f32) -> Shares {
    let moves = position.moves();
    match position.turn() {
        Turn::Over(ending) => Shares::exact(ending.outcome),
        _ if likelihood < 1e-6 => Shares([0.0; MAX_SEATS]),
        Turn::Decide(seat) => {
            let values = moves.iter().map(|&mv| expectimax(&position.play(mv), likelihood));
            values.max_by(|a, b| a.share(seat).total_cmp(&b.share(seat))).unwrap()
        }
        Turn::Chance(_) => moves.iter().fold(Shares::ZERO, |sum, &throw| {
            let odds = position.weight(throw) as f32 / 625.0;
            sum.plus(expectimax(&position.play(throw), likelihood * odds), odds)
        }),
    }
}

#[test]
fn chances_agree_with_plain_expectimax_for_two_to_four_seats() {
    let races = [
        ("Players=2 Pieces=2", "17,28/27,h 1 gae move"),
        ("Players=3 Pieces=1", "16/27/18 1 do move"),
        ("Players=4 Pieces=1", "27/15/22/17 2 do move"),
    ];
    for (rules, position) in races {
        let history = game::<yut::Position>(&format!("Game=yut {rules}"), position, "");
        let exact = expectimax(history.position(), 1.0);
        let searches: [(Box<dyn Search<_>>, f32); 2] = [
            (Box::new(with_evaluator(Agnostic, 4)), 0.005),
            (Box::new(with_evaluator(Rollout::<Shares>::new(), 4)), 0.02),
        ];
        for (mut search, tolerance) in searches {
            let Some(Score::Chances(chances)) = nodes(20_000).run(&mut *search, &history).score else {
                panic!("no chances for {position}")
            };
            assert_eq!(chances.len(), history.position().seats());
            for (&found, exact) in chances.iter().zip(exact.0) {
                assert!((found - exact).abs() < tolerance, "{position}: {chances:?}, {exact}");
            }
        }
    }
}

#[test]
fn a_win_within_the_turn_is_proven() {
    let history = game::<yut::Position>("Game=yut Pieces=2", "16,28/19,h 1 do,yut move", "");
    let choice = nodes(100_000).run(&mut with_evaluator(Agnostic, 1), &history);
    assert!(["do@28", "yut@16"].contains(&choice.best.to_string().as_str()));
    assert!(matches!(choice.score, Some(Score::Chances(chances)) if chances[..] == [1.0, 0.0]));
    assert!(choice.nodes < 100);
}
