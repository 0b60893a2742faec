use super::weights::Weights;
use super::*;
use crate::cpu::{Portable, with_cpu};
use crate::game::{Game, Rules};
use crate::seed::Quick;
use crate::yote::eval::AnyEvaluator;
use crate::yote::rules::board::SYMMETRIES;
use crate::yote::rules::tests::{random_positions, reflected};

/// Weights of every size, so that sums overflow.
fn wild_net() -> Arc<Net> {
    let (mut weights, mut rng): (Box<Weights>, _) = (bytemuck::zeroed_box(), Quick::new(1));
    bytemuck::bytes_of_mut(&mut *weights).fill_with(|| rng.next() as u8);
    Net::from_file(&weights.encode()).unwrap()
}

/// The ratings of the quiet moves and of the removals.
fn ratings(evaluator: &mut NetEvaluator, position: &Position) -> (BySlot, [i16; 32]) {
    let (mut quiets, mut removals) = ([0; _], [0; _]);
    evaluator.rate_quiets(Portable, position, &mut quiets);
    evaluator.rate_removals(Portable, position, &mut removals);
    (quiets, removals)
}

#[test]
fn vector_and_portable_code_and_cached_and_fresh_scores_all_agree() {
    for net in [Net::embedded().unwrap(), wild_net()] {
        let mut fast = NetEvaluator::new(net.clone());
        let mut widest = AnyEvaluator::from(fast.clone());
        for (_, position) in random_positions(7, 8) {
            let mut fresh = NetEvaluator::new(net.clone());
            let scores = with_cpu!(cpu => [widest.evaluate(&position), fast.evaluate(cpu, &position)]);
            assert_eq!(scores, [fresh.evaluate(Portable, &position); 2], "{position}");

            let (mut quiets, mut removals) = ([0; _], [0; _]);
            widest.rate_quiets(&position, &mut quiets);
            widest.rate_removals(&position, &mut removals);
            assert_eq!((quiets, removals), ratings(&mut fresh, &position), "{position}");
        }
    }
}

#[test]
fn the_ratings_of_the_most_moves_are_remembered_whole() {
    let position = Position::parse("1w1w2/w1w1w1/1w1w1w/2w1w1/1w4 w 1 12", &Rules::default()).unwrap();
    assert_eq!(position.moves().len(), 58);
    let mut evaluator = NetEvaluator::new(Net::embedded().unwrap());
    let (fresh, _) = ratings(&mut evaluator, &position);
    assert_eq!(fresh.iter().filter(|&&rating| rating != 0).count(), 58);
    assert_eq!(ratings(&mut evaluator, &position).0, fresh);
}

#[test]
fn positions_that_hash_alike_keep_their_own_answers() {
    let new = || NetEvaluator::new(Net::embedded().unwrap());
    let mut used = new();
    for text in ["1w1b2/wbw2w/6/b1b1b1/w2b1b w 5 1 0", "6/4w1/2w1w1/2w3/b1w2w w 0 11 0"] {
        let position = Position::parse(text, &Rules::default()).unwrap();
        assert_eq!(used.evaluate(Portable, &position), new().evaluate(Portable, &position));
        assert_eq!(ratings(&mut used, &position), ratings(&mut new(), &position));
    }
}

#[test]
fn the_first_layer_in_vectors_equals_that_in_single_numbers() {
    let net = wild_net();
    for (_, position) in random_positions(6, 2) {
        let [mut vector, mut scalar]: [Filtered; 2] = bytemuck::Zeroable::zeroed();
        net.filter::<_, true>(Portable, Inputs::of(&position), &mut vector);
        // SAFETY: every CPU has plain integers.
        unsafe { net.filter_with::<i16, 1, true>(Portable, Inputs::of(&position), &mut scalar) };
        assert_eq!(bytemuck::bytes_of(&vector.pooled), bytemuck::bytes_of(&scalar.pooled), "{position}");
        assert_eq!(vector.activations(), scalar.activations(), "{position}");
    }
}

#[test]
fn mirrored_moves_rate_exactly_alike() {
    let mut evaluator = NetEvaluator::new(Net::embedded().unwrap());
    assert!(evaluator.has_policy());
    for (_, position) in random_positions(9, 3) {
        let (quiets, removals) = ratings(&mut evaluator, &position);
        for symmetry in 1..SYMMETRIES {
            let (mirrored_quiets, mirrored_removals) =
                ratings(&mut evaluator, &reflected(&position, symmetry));
            let image = |choice: usize| usize::from(policy::IMAGES[choice][symmetry]);
            MoveSet::legal(&position)
                .for_each_slot(|slot| assert_eq!(mirrored_quiets[image(slot)], quiets[slot], "{position}"));
            for square in squares(position.them()).map(|square| square.index()) {
                assert_eq!(mirrored_removals[image(SLOTS + square) - SLOTS], removals[square], "{position}");
            }
        }
    }
}

#[test]
fn mirrored_positions_score_exactly_alike() {
    let mut evaluator = NetEvaluator::new(Net::embedded().unwrap());
    for (_, position) in random_positions(8, 3) {
        let scores: [i32; SYMMETRIES] =
            std::array::from_fn(|symmetry| evaluator.evaluate(Portable, &reflected(&position, symmetry)));
        assert_eq!(scores, [scores[0]; SYMMETRIES], "{position}");
    }
}

/// A stored net's scores for three positions, and the rating of the last one's best quiet move.
fn opinions(file: &[u8]) -> ([i32; 3], Option<i16>) {
    let mut evaluator = NetEvaluator::new(Net::from_file(file).unwrap());
    let positions = [
        ("yote", "b4b/6/2w3/4b1/w1w3 w 9 9"),
        ("yote-phased", "bb2bb/b4w/2b3/w4w/ww3w w 6 6"),
        ("yote MandatoryCapture=true", "6/1b2b1/6/2w3/w3w1 b 0 0 60"),
    ]
    .map(|(rules, text)| Position::parse(text, &rules.parse::<Rules>().unwrap()).unwrap());
    let best = ratings(&mut evaluator, &positions[2]).0.into_iter().filter(|&rating| rating != 0).max();
    assert_eq!(evaluator.has_policy(), best.is_some());
    (positions.map(|position| evaluator.evaluate(Portable, &position)), best)
}

#[test]
fn nets_of_each_format_still_give_their_scores() {
    assert_eq!(opinions(include_bytes!("../../../../../tests/formats/yote-1.net")), ([6, 36, -50], None));
    assert_eq!(
        opinions(include_bytes!("../../../../../tests/formats/yote-2.net")),
        ([11, 40, -42], Some(-407))
    );
}
