use super::super::correction::Corrections;
use super::*;

#[test]
fn a_correction_reaches_like_positions_of_the_same_mover_and_stays_within_its_limit() {
    let position = |text| *game("yote", text, "").position();
    let (learnt, mut corrections) = (position("b4b/6/2w3/6/w5 w 9 9"), bytemuck::zeroed_box::<Corrections>());
    (0..100).for_each(|_| corrections.learn(&learnt, -500, 20));
    assert_eq!(corrections.get(&learnt, 8), -96);
    assert_eq!(corrections.get(&position("b3b1/6/2w3/6/w5 w 9 9"), 8), -32);
    assert_eq!(corrections.get(&position("b3b1/6/3w2/6/w5 w 9 9"), 8), 0);
    assert_eq!(corrections.get(&position("w4w/6/2b3/6/b5 b 9 9"), 8), 0);
}

#[test]
fn a_search_learns_corrections_and_a_reset_forgets_them() {
    let history = game("yote", "6/6/6/6/6 w 12 12", "a1 f5 b1 e5 a2 f4");
    let mut search = AlphaBeta::new(net(), 1, Params::defaults(true)).unwrap();
    let correction =
        |search: &AlphaBeta, mv| search.thread_data[0].corrections.get(&history.position().play(mv), 32);
    let first = run(&mut search, &history, Limits::depth(12), 1);
    assert_ne!(correction(&search, first.best), 0);
    search.reset(0);
    let second = run(&mut search, &history, Limits::depth(12), 1);
    assert_eq!((first.nodes, first.score), (second.nodes, second.score));
}
