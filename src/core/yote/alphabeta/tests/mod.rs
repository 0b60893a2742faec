mod correction;
mod policy;
mod teams;
mod threads;
mod time;

use std::time::Duration;

use super::score::WIN;
use super::*;
use crate::cpu::Portable;
use crate::game::{History, Outcome, Rules};
use crate::protocol::{Limits, Score};
use crate::search::{Clock, Host, Signals};
use crate::seed::Quick;
use crate::yote::HouseRules;
use crate::yote::eval::{Classical, Evaluator, Net, NetEvaluator};

/// Every lossy rule off. Only the table, the windows and the ordering are left.
fn exact(quiescence_captures: i32) -> Params {
    Params {
        contempt: 0,
        reverse_futility_depth: 0,
        late_depth: 0,
        removal_depth: 0,
        reduction_growth: 0,
        singular_depth: 64,
        policy_gap_base: i16::MAX.into(),
        policy_gap_deficit: 0,
        quiescence_captures,
        ..Params::default()
    }
}

fn net() -> NetEvaluator {
    NetEvaluator::new(Net::embedded().unwrap())
}

fn game(rules: &str, text: &str, moves: &str) -> History<Position> {
    let mut game = History::new(Position::parse(text, &rules.parse::<Rules>().unwrap()).unwrap());
    moves.split_whitespace().for_each(|word| _ = game.play_text(word).unwrap());
    game
}

fn run(search: &mut AlphaBeta, history: &History<Position>, limits: Limits, threads: usize) -> Choice<Move> {
    run_with(search, history, limits, threads, &Signals::default())
}

fn run_with(
    search: &mut AlphaBeta,
    history: &History<Position>,
    limits: Limits,
    threads: usize,
    host: &dyn Host,
) -> Choice<Move> {
    let clock = Clock::start(&limits, history.position().mover(), Duration::ZERO, host);
    search.search(&Job { history, root_moves: &[], multipv: 1, threads, clock: &clock }, &mut |_| {}).unwrap()
}

fn to_depth(history: &History<Position>, params: Params, depth: u32, threads: usize) -> Choice<Move> {
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    run(&mut AlphaBeta::new(Classical, 1, params).unwrap(), history, limits, threads)
}

fn minimax(
    evaluator: &mut impl Evaluator,
    position: &Position,
    depth: i32,
    ply: i32,
    captures_go_on: bool,
) -> i32 {
    if let Some(ending) = position.ending() {
        return match ending.outcome {
            Outcome::Draw => 0,
            Outcome::Win(seat) if seat == position.mover() => WIN - ply,
            Outcome::Win(_) => ply - WIN,
        };
    }
    let may_stand = depth <= 0 && !(captures_go_on && position.must_jump());
    let moves = position.moves().into_iter().filter(|mv| depth > 0 || captures_go_on && mv.is_jump());
    let stand_pat = may_stand.then(|| evaluator.evaluate(Portable, position));
    let scores = moves.map(|mv| -minimax(evaluator, &position.play(mv), depth - 1, ply + 1, captures_go_on));
    scores.chain(stand_pat).max().unwrap()
}

/// Up to this many pieces on random squares, and none in hand.
fn scattered(rules: HouseRules, pieces: usize, rng: &mut Quick) -> Position {
    let mut boards = [0; 2];
    for piece in 0..pieces {
        boards[piece % 2] |= 1 << rng.below(30) & !boards[1 - piece % 2];
    }
    Position::from_parts(rules, boards, [0, 0], Seat::P1, 0)
}

#[test]
fn without_lossy_pruning_it_equals_plain_minimax() {
    let mut rng = Quick::new(11);
    let rule_sets = [
        "yote",
        "yote-phased",
        "yote MandatoryCapture=true RemoveFromHand=true",
        "yote Blocked=count ThreePieceDraw=true",
    ];
    let mut compared = 0;
    for rules in rule_sets.repeat(20) {
        let mut position = Position::start(&rules.parse::<Rules>().unwrap());
        for _ in 0..10 + rng.below(50) {
            if position.ending().is_none() {
                position = position.play(position.random_move(Portable, rng.next()));
            }
        }
        if position.ending().is_some() {
            continue;
        }
        // Three plies cannot repeat a position, which plain minimax knows nothing of.
        let (position, few) = (position.with_quiet(0), position.our_pieces() + position.their_pieces() <= 14);
        for (depth, captures) in [(3, 0), (2, 300)].into_iter().take(1 + usize::from(few)) {
            let expected = minimax(&mut Classical, &position, depth, 0, captures > 0);
            // So shallow a search reaches the shared table, and shares out moves, only when told to.
            let shared = Params { near_depth: 0, threaded_near_depth: 0, split_depth: 1, ..exact(captures) };
            for (params, threads) in [(exact(captures), 1), (shared, 1), (shared, 3)] {
                let choice = to_depth(&History::new(position), params, depth as u32, threads);
                assert_eq!(choice.score, Some(score::reported(expected, 0)), "{rules}: {position}");
                assert_eq!(
                    -minimax(&mut Classical, &position.play(choice.best), depth - 1, 1, captures > 0),
                    expected
                );
            }
            compared += 1;
        }
    }
    assert!(compared > 80);
}

#[test]
fn it_counts_the_plies_of_a_known_win_and_loss_on_any_number_of_threads() {
    for threads in [1, 3] {
        let win = to_depth(&game("yote", "6/6/2wb2/6/b5 w 0 0", ""), Params::default(), 6, threads);
        assert_eq!((win.best.to_string(), win.score), ("c3e3xa1".into(), Some(Score::Mate(1))));
        // Black's only step, to b1, is jumped from c1.
        let loss = to_depth(&game("yote", "6/6/w5/w5/b1w3 b 0 0", ""), Params::default(), 6, threads);
        assert_eq!(loss.score, Some(Score::Mate(-2)));
    }
}

#[test]
fn the_losing_side_takes_a_third_repetition_and_the_winning_side_avoids_it() {
    let (start, round) = ("5b/6/6/6/wwww2 w 0 0", "a1a2 f5e5 a2a1 e5f5");
    let params = Params::default();
    let behind = to_depth(&game("yote", start, &format!("{round} a1a2 f5e5 a2a1")), params, 6, 1);
    assert_eq!((behind.best.to_string(), behind.score), ("e5f5".into(), Some(Score::Centipieces(0))));
    let mut ahead = game("yote", "4b1/6/6/6/wwww2 b 0 0", &format!("e5f5 {round} a1a2 f5e5"));
    ahead.play(to_depth(&ahead, params, 6, 1).best);
    assert!(ahead.position().moves().into_iter().all(|reply| {
        let mut next = ahead.clone();
        next.play(reply);
        next.ending().is_none()
    }));
}

#[test]
fn it_sees_the_quiet_limit_coming_and_plays_on_past_it() {
    let params = Params::default();
    let score =
        |quiet| to_depth(&game("yote", &format!("5b/6/6/6/wwww2 w 0 0 {quiet}"), ""), params, 4, 1).score;
    assert_eq!(score(98), Some(Score::Centipieces(0)));
    assert!(matches!(score(0), Some(Score::Centipieces(200..))));
    assert_eq!(score(100), score(0));
}

#[test]
fn a_node_limit_is_exact_and_a_reset_repeats_the_search() {
    let history = game("yote", "6/6/6/6/6 w 12 12", "c3 d4 a1 b5");
    let mut search = AlphaBeta::new(Classical, 1, Params::default()).unwrap();
    for nodes in [1, 77, 20_000] {
        let mut once = || {
            search.reset(0);
            let choice = run(&mut search, &history, Limits::nodes(nodes), 1);
            (choice.nodes, choice.best, choice.score)
        };
        let first = once();
        assert_eq!((first.0, &first), (nodes, &once()));
    }
}

#[test]
fn quiescence_proves_no_false_result_when_captures_are_mandatory() {
    let rules = HouseRules::of(&"yote MandatoryCapture=true".parse().unwrap());
    let params = Params { quiescence_captures: 1, ..exact(0) };
    let (mut search, mut rng, mut proven) = (AlphaBeta::new(Classical, 1, params).unwrap(), Quick::new(4), 0);
    for _ in 0..10_000 {
        let position = scattered(rules, 8, &mut rng);
        if position.ending().is_none()
            && let Some(Score::Mate(plies)) =
                run(&mut search, &History::new(position), Limits::depth(1), 1).score
        {
            assert!(
                minimax(&mut Classical, &position, 1, 0, true) * plies.signum() > SOLVED_WIN,
                "{position}"
            );
            proven += 1;
        }
    }
    assert!(proven > 100);
}

#[test]
fn a_draw_is_zero_for_both_sides_in_turn() {
    let mut history = game("yote", "b4b/6/6/6/w4w w 0 0 90", "");
    let mut search = AlphaBeta::new(Classical, 1, Params::default()).unwrap();
    for _ in 0..6 {
        let choice = run(&mut search, &history, Limits::depth(12), 1);
        assert_eq!(choice.score, Some(Score::Centipieces(0)), "{}", history.position());
        history.play(choice.best);
    }
}

#[test]
fn a_search_leaves_the_other_side_nothing_in_the_table() {
    let (white, black) =
        (game("yote", "b4b/6/6/6/w4w w 0 0", ""), game("yote", "b4b/6/6/6/w4w w 0 0", "a1a2"));
    let mut search = AlphaBeta::new(Classical, 1, Params::default()).unwrap();
    run(&mut search, &white, Limits::depth(12), 1);
    search.thread_data[0].history.forget();
    let (after, fresh) =
        (run(&mut search, &black, Limits::depth(6), 1), to_depth(&black, Params::default(), 6, 1));
    assert_eq!((after.best, after.score, after.nodes), (fresh.best, fresh.score, fresh.nodes));
}
