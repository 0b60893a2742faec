use std::collections::HashSet;
use std::sync::Mutex;
use std::thread::ThreadId;

use super::*;

const OPENINGS: [&str; 4] = ["c3 d4 a1 b5", "a1 f5 b1 e5 a2 f4", "b2 e4 a1 f5 c1 d5", "a5 f1 a4 f2 b5 e1"];

fn opening(moves: &str) -> History<Position> {
    game("yote", "6/6/6/6/6 w 12 12", moves)
}

#[test]
fn each_thread_of_two_and_of_four_has_less_to_do() {
    let nodes = |threads| {
        OPENINGS
            .map(|moves| to_depth(&opening(moves), Params::default(), 10, threads).nodes)
            .iter()
            .sum::<u64>()
    };
    let [one, two, four] = [1, 2, 4].map(nodes);
    // Threads in lockstep search equally many nodes, so a total of `one` would mean that they did not run.
    assert!(one != two && two / 2 < one * 4 / 5 && four / 4 < two / 2, "{one}, {two}, {four}");
}

#[test]
fn a_threaded_search_meets_a_node_limit_exactly() {
    for (threads, nodes) in [(2, 1), (2, 513), (3, 20_000), (16, 5), (16, 30_001)] {
        let mut search = AlphaBeta::new(Classical, 1, Params::default()).unwrap();
        assert_eq!(run(&mut search, &opening(OPENINGS[0]), Limits::nodes(nodes), threads).nodes, nodes);
    }
}

/// Stops a search once three threads have asked, or after too many questions.
#[derive(Default)]
struct Roll(Mutex<(HashSet<ThreadId>, u32)>);

impl Host for Roll {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&self) -> bool {
        let (askers, questions) = &mut *self.0.lock().unwrap();
        askers.insert(thread::current().id());
        *questions += 1;
        askers.len() == 3 || *questions > 100_000
    }
}

#[test]
fn threads_that_run_free_all_search_and_all_count() {
    let (mut search, roll) = (AlphaBeta::new(Classical, 1, Params::default()).unwrap(), Roll::default());
    let choice = run_with(&mut search, &opening(OPENINGS[0]), Limits::default(), 3, &roll);
    let (askers, questions) = roll.0.into_inner().unwrap();
    assert_eq!((askers.len(), choice.nodes), (3, 512 * u64::from(questions)));
}
