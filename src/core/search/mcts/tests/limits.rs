use super::*;
use crate::search::OutOfMemory;

#[test]
fn a_node_limit_is_met_exactly_on_any_number_of_threads() {
    for (threads, limit) in [(1, 1), (1, 777), (2, 1001), (5, 3), (64, 4000)] {
        for mut search in both_forms(1) {
            assert_eq!(Go { threads, ..nodes(limit) }.run(&mut *search, &opening()).nodes, limit);
        }
    }
}

#[test]
fn each_depth_doubles_the_simulations_and_is_reported_once() {
    let go = Go { limits: Limits { depth: Some(5), ..Limits::default() }, ..nodes(0) };
    let (choice, lines) = go.run_reporting(&mut guided(1), &opening());
    assert_eq!(choice.nodes, 512);
    assert_eq!(lines.iter().map(|line| line.depth).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
}

#[test]
fn a_search_with_no_time_or_nodes_still_gives_a_move() {
    let no_time = Limits { time: [Some(0); 4], ..Limits::default() };
    for go in [Go { stopped: true, ..nodes(u64::MAX) }, Go { limits: no_time, ..nodes(0) }, nodes(0)] {
        for mut search in both_forms(1) {
            let choice = go.run(&mut *search, &opening());
            assert!(opening().position().moves().contains(&choice.best) && choice.nodes < 32);
        }
    }
}

#[test]
fn a_forced_move_takes_nothing_from_a_game_clock() {
    let limits = Limits { time: [Some(3_600_000); 4], ..Limits::nodes(5000) };
    assert!(Go { limits, only: "b2", ..nodes(0) }.run(&mut guided(1), &opening()).nodes < 100);
}

#[test]
fn searchmoves_confine_one_search_only() {
    let history = game("", "b4b/6/1wb1b1/6/w4w w 0 0 0", "");
    for mut search in both_forms(1) {
        for _ in 0..2 {
            let confined = Go { only: "a1a2 f1f2", ..nodes(300) }.run(&mut *search, &history);
            assert!(["a1a2", "f1f2"].contains(&confined.best.to_string().as_str()));
            assert!(nodes(3000).run(&mut *search, &history).best.is_jump());
        }
    }
}

#[test]
fn multipv_ranks_different_moves_and_leads_with_the_answer() {
    let moves = opening().position().moves().len();
    for mut search in both_forms(4) {
        for (multipv, count) in [(3, 3), (500, moves)] {
            let (choice, lines) = Go { multipv, ..nodes(2000) }.run_reporting(&mut *search, &opening());
            let last = &lines[lines.len() - count..];
            assert!(last.iter().map(|line| line.rank).eq(1..=count));
            let firsts: std::collections::HashSet<_> = last.iter().map(|line| line.pv[0]).collect();
            assert_eq!(firsts.len(), count);
            assert_eq!((last[0].pv[0], Some(&last[0].score)), (choice.best, choice.score.as_ref()));
            assert_eq!(last[0].pv.get(1).copied(), choice.ponder);
        }
    }
}

#[test]
fn a_hash_too_large_to_allocate_is_an_error() {
    for hash in [usize::MAX, usize::MAX >> 22] {
        let refused = Mcts::new(CaptureSearch::new(Classical), Settings { hash, exploration: None, seed: 0 });
        assert_eq!(refused.err(), Some(OutOfMemory { mebibytes: hash }));
    }
}
