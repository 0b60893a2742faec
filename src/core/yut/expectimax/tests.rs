use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::*;
use crate::game::{History, Internals, Rules, Seat, Turn};
use crate::protocol::Limits;
use crate::search::{Clock, Signals};
use crate::yut::eval::{Classical, Net, Trust, add_share};

/// The classical evaluation, with no plan pruned.
struct Unpruned;

impl Evaluator for Unpruned {
    const TRUST: Trust = Trust { margin: f32::INFINITY, plans: usize::MAX };

    fn estimate(&self, position: &Position) -> Chances {
        Classical.estimate(position)
    }
}

fn position(rules: &str, text: &str) -> Position {
    Position::parse(text, &rules.parse::<Rules>().unwrap()).unwrap()
}

fn best_line(
    search: &mut Expectimax<impl Evaluator>,
    position: Position,
    depth: u32,
    threads: usize,
) -> root::Line {
    best_line_among(search, position, &[], &Limits { depth: Some(depth), ..Limits::default() }, threads)
}

fn best_line_among(
    search: &mut Expectimax<impl Evaluator>,
    position: Position,
    root_moves: &[Move],
    limits: &Limits,
    threads: usize,
) -> root::Line {
    let (history, signals) = (History::new(position), Signals::default());
    let clock = &Clock::start(limits, position.mover(), Duration::ZERO, &signals);
    let job = Job { history: &history, root_moves, multipv: 1, threads, clock };
    search.analyse(&job, &mut |_| {}).0.best_lines().next().unwrap().clone()
}

/// Expectimax as in a textbook: one move at a time, with no table and no list of plans.
fn textbook(position: &Position, budget: u8) -> Chances {
    let moves = position.moves().into_iter();
    match position.turn() {
        Turn::Decide(seat) => (moves.map(|mv| textbook(&position.play(mv), budget)))
            .max_by(|a, b| a[seat.index()].total_cmp(&b[seat.index()]))
            .unwrap(),
        Turn::Chance(_) if budget > 0 => {
            position.variant().throws().iter().fold([0.0; 4], |mut mean, &throw| {
                let left = budget.saturating_sub(walk::cost(position, throw));
                add_share(
                    &mut mean,
                    position.variant().probability(throw),
                    textbook(&position.after_throw(throw), left),
                );
                mean
            })
        }
        _ => Classical.chances(position),
    }
}

#[test]
fn without_pruning_it_equals_textbook_expectimax() {
    for (rules, text) in [
        ("yut", "0,5,5,h/0,0,3,22 2 gae,yut move"),
        ("yut BackDo=true Finish=pass", "1,15,22,h/14,21,26,h 1 do,mo,backdo move"),
        ("yut Players=3 DoubleThrow=false", "0,0,3,3/0,0,4,8/0,2,6,7 3 gae,yut move"),
        ("yut BackDo=true Retrace=true Shortcuts=optional", "0,5,22b,h/0,7,15b,26 1 gae,backdo move"),
        ("yut Players=4 Pieces=2", "0,9/2,11/5,h/7,27 4 gae move"),
    ] {
        let position = position(rules, text);
        for depth in 1..=4 {
            let found = best_line(&mut Expectimax::new(Unpruned, 0).unwrap(), position, depth, 1).chances;
            let plain = textbook(&position, (depth as u8 - 1) * LIKELY_THROW_COST);
            assert!(
                (0..4).all(|seat| (found[seat] - plain[seat]).abs() < 1e-5),
                "{text}: {found:?} {plain:?}"
            );
        }
    }
}

/// p1's exact chance in every position of the game with one piece each, by value iteration.
fn solve_one_piece(start: Position) -> HashMap<Position, f64> {
    // The longest route has 20 steps, so whoever holds that many has won.
    let winner = |position: &Position| {
        let hand = position.hand();
        let steps: u32 = hand.kinds().map(|throw| hand.count(throw) * throw.steps() as u32).sum();
        position.winner().or((steps >= 20).then(|| position.mover()))
    };
    let (mut positions, mut numbers, mut edges) = (vec![start], HashMap::from([(start, 0)]), Vec::new());
    while let Some(&position) = positions.get(edges.len()) {
        let moves = if winner(&position).is_some() { Vec::new() } else { position.moves() };
        let edge = |mv| {
            let number = *numbers.entry(position.play(mv)).or_insert_with(|| {
                positions.push(position.play(mv));
                positions.len() - 1
            });
            (number, f64::from(position.weight(mv)) / 625.0)
        };
        edges.push(moves.into_iter().map(edge).collect::<Vec<_>>());
    }
    let mut values: Vec<f64> =
        positions.iter().map(|position| f64::from(winner(position) == Some(Seat::P1))).collect();
    for at in (0..30).flat_map(|_| (0..positions.len()).rev()).filter(|&at| !edges[at].is_empty()) {
        let next = edges[at].iter().map(|&(to, _)| values[to]);
        values[at] = match positions[at].turn() {
            Turn::Decide(Seat::P1) => next.fold(0.0, f64::max),
            Turn::Decide(_) => next.fold(1.0, f64::min),
            _ => edges[at].iter().map(|&(to, share)| share * values[to]).sum(),
        };
    }
    positions.into_iter().zip(values).collect()
}

#[test]
fn it_converges_on_the_exact_one_piece_values() {
    const RULES: &str = "yut Pieces=1";
    let start = position(RULES, "0/0 1 - throw");
    let exact = solve_one_piece(start);
    assert!((exact[&start] - 0.492143).abs() < 1e-6, "{}", exact[&start]);
    let mut unpruned = Expectimax::new(Unpruned, 4).unwrap();
    let mut shipped = Expectimax::new(Net::load(None, 2).unwrap(), 4).unwrap();
    for text in
        ["0/0 1 gae move", "1/7 1 gae,yut move", "8/5 2 do,yut move", "22/17 2 do move", "10/13 2 geol move"]
    {
        let position = position(RULES, text);
        let error = |line: root::Line| (f64::from(line.chances[0]) - exact[&position]).abs();
        let errors = [
            error(best_line(&mut unpruned, position, 22, 3)),
            error(best_line(&mut shipped, position, 8, 1)),
        ];
        assert!(errors[0] < 1e-3 && errors[1] < 1e-2, "{text}: {errors:?}");
    }
}

/// The classical evaluation, which now and then holds up either the calling thread or the others.
struct Lopsided {
    caller: ThreadId,
    delays_caller: bool,
    /// The evaluations on other threads, and on the caller.
    counts: [AtomicU64; 2],
}

impl Evaluator for Lopsided {
    const TRUST: Trust = Classical::TRUST;

    fn estimate(&self, position: &Position) -> Chances {
        let is_caller = thread::current().id() == self.caller;
        if self.counts[usize::from(is_caller)].fetch_add(1, Relaxed).is_multiple_of(200)
            && is_caller == self.delays_caller
        {
            thread::sleep(Duration::from_millis(2));
        }
        Classical.estimate(position)
    }
}

#[test]
fn a_large_hand_is_planned_well_with_too_few_nodes_for_depth_1() {
    let search = &mut Expectimax::new(Net::load(None, 2).unwrap(), 1).unwrap();
    for text in [
        "0,0,0,0/0,0,0,2 2 gae,yut,yut,yut,yut,mo move",
        "0,0,0,h/0,0,1,12 2 geol,yut,yut,mo move",
        "0,0,0,1/0,0,22,22 1 gae,yut,yut,yut,mo move",
        "1,8,9,14/0,0,h,h 1 do,geol,yut,yut move",
    ] {
        let position = position("yut", text);
        let chance = |line: root::Line| line.chances[position.mover().index()];
        let hurried = chance(best_line_among(search, position, &[], &Limits::nodes(1000), 1));
        let thorough = chance(best_line(search, position, 1, 1));
        assert!(hurried > thorough - 0.02, "{text}: {hurried}, not {thorough}");
        for mv in position.moves() {
            assert_eq!(best_line_among(search, position, &[mv], &Limits::nodes(200), 1).moves[0], mv);
        }
    }
}

#[test]
fn threads_share_the_work_and_their_timing_changes_nothing() {
    let history = History::new(position("yut", "0,5,5,h/0,0,3,22 2 gae,yut move"));
    let search_twice = |delays_caller| {
        let evaluator =
            Lopsided { caller: thread::current().id(), delays_caller, counts: Default::default() };
        let (mut search, mut lines, signals) =
            (Expectimax::new(evaluator, 1).unwrap(), Vec::new(), Signals::default());
        for (nodes, depth) in [(Some(90_000), None), (None, Some(6))] {
            let limits = Limits { nodes, depth, ..Limits::default() };
            let clock = &Clock::start(&limits, Seat::at(1), Duration::ZERO, &signals);
            let job = Job { history: &history, root_moves: &[], multipv: 2, threads: 3, clock };
            let choice = search
                .search(&job, &mut |line| lines.push((line.nodes, line.score, line.pv.to_vec())))
                .unwrap();
            assert!(nodes.is_none_or(|nodes| nodes == choice.nodes));
        }
        (lines, search.evaluator.counts.map(AtomicU64::into_inner))
    };
    let ((lines, [by_others, by_caller]), (again, _)) = (search_twice(true), search_twice(false));
    assert_eq!(lines, again);
    assert!(by_others > by_caller, "{by_others} {by_caller}");
}

#[test]
fn the_table_keeps_chances_until_it_is_cleared() {
    let (mut table, chances) = (Table::new(1).unwrap(), [0.25, 0.7, 0.05, 0.0]);
    let stored = table.store(table::Entry { key: 77, budget: 6, chances });
    assert!((0..3).all(|seat| (stored[seat] - chances[seat]).abs() < 1e-6) && stored[3] == 0.0);
    assert_eq!([3, 6, 7].map(|budget| table.probe(77, budget)), [Some(stored), Some(stored), None]);
    assert_eq!(table.probe(1077, 1), None);
    table.clear();
    assert_eq!(table.probe(77, 1), None);
}
