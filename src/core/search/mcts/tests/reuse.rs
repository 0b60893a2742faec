use super::*;
use crate::yote::Move;

fn play(search: &mut dyn Search<Position>, plies: usize, go: Go) -> Vec<(Move, Option<Score>, u64)> {
    let mut history = opening();
    let mut answers = Vec::new();
    while history.ending().is_none() && answers.len() < plies {
        let choice = go.run(search, &history);
        history.play(choice.best);
        answers.push((choice.best, choice.score, choice.nodes));
    }
    answers
}

#[test]
fn one_thread_repeats_itself_and_a_reset_equals_a_new_search() {
    for (mut fresh, mut used) in both_forms(1).into_iter().zip(both_forms(1)) {
        play(&mut *used, 3, Go { threads: 3, ..nodes(2000) });
        used.reset(1);
        assert_eq!(play(&mut *fresh, 8, nodes(2000)), play(&mut *used, 8, nodes(2000)));
    }
}

#[test]
fn rollouts_depend_on_the_seed() {
    let mut other = textbook(1);
    other.reset(2);
    assert_ne!(play(&mut textbook(1), 3, nodes(200)), play(&mut other, 3, nodes(200)));
}

#[test]
fn the_tree_carries_over_to_a_later_position_of_the_same_game_only() {
    let visits = |search: &Mcts<_, CaptureSearch>| search.root.as_ref().unwrap().visits();
    let (mut search, mut history) = (guided(16), opening());
    let choice = nodes(5000).run(&mut search, &history);
    nodes(1).run(&mut search, &history);
    assert_eq!(visits(&search), 5001);

    history.play(choice.best);
    history.play(choice.ponder.unwrap());
    nodes(1).run(&mut search, &history);
    assert!(visits(&search) > 10);

    nodes(1).run(&mut search, &game("", "6/6/6/6/6 w 12 12 0", "b2"));
    assert_eq!(visits(&search), 1);
}

#[test]
fn a_tree_that_has_filled_up_goes_on_to_find_what_it_did_not_know() {
    let mut search = guided(1);
    let choice = nodes(2_000_000).run(&mut search, &game("", "5w/w2w2/1b4/6/6 w 0 0 0", ""));
    assert!(matches!(choice.score, Some(Score::Mate(1..))), "{choice:?}");
    assert!(search.tree.turnovers() >= 2, "the position is too easy to fill the tree");
}

#[test]
fn a_long_search_on_any_number_of_threads_stays_within_hash() {
    for threads in [1, 3] {
        let mut search = guided(1);
        assert_eq!(Go { threads, ..nodes(40_000) }.run(&mut search, &opening()).nodes, 40_000);
        assert!(search.tree.turnovers() >= 4 && search.tree.bytes() <= 1 << 20);
    }
}

#[test]
fn threads_leave_no_virtual_loss_and_pool_their_visits() {
    let mut search = guided(1);
    Go { threads: 4, ..nodes(30_000) }.run(&mut search, &opening());
    let root = search.root.as_ref().unwrap();
    assert!(root.children.iter().all(|node| node.busy() == 0));
    assert!((15_000..=30_000).contains(&root.visits()));
}

#[test]
fn an_endless_search_does_not_run_out_of_numbers() {
    let mut search = guided(1);
    nodes(100).run(&mut search, &opening());
    search.root.as_ref().unwrap().children[0].set_visits(u32::MAX - 5);
    nodes(20_000).run(&mut search, &opening());
    assert!(search.root.as_ref().unwrap().visits() < u32::MAX / 2 + 20_000);
}
