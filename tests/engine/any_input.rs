//! No line of input panics the engine or leaves a host waiting.

use std::sync::mpsc::channel;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use yote_engine::engine::Session;

/// How good lines begin. Sizes that would be slow to obey, such as `Threads` or a perft's depth, are fixed.
const OPENINGS: &str = "ugi|uci|isready|uginewgame|stop|ponderhit|d|help||go|go ponder|go searchmoves|go depth|\
    go nodes|go movetime|go p1time|go p2time 5 p2inc|go wtime 9 movestogo|moves|moves|position|\
    position startpos moves|position fen|position fen 6/2b3/2w3/6/b5 w|position fen wb4/bb4/6/6/6 w 0 0|\
    position fen 0,5,5,h/0,0,3,22 2 gae,yut move moves|position fen 28,h,h,h/0,0,0,0 1|query|query move|\
    undo|undo|query board|query origin|query advice|go full nodes|setoption name Style value|\
    query perft 2|query moves|query odds|query result|query turn|query fen|setoption|setoption name|\
    setoption name Game value yut|setoption name Game value yote|setoption name Game value yote-phased|\
    setoption name Search value mcts|setoption name Search value auto|setoption name Eval value|\
    setoption name Threads value 2|setoption name MultiPV value|setoption name Level value|\
    setoption name Elo value|setoption name Seed value|setoption name Exploration value|\
    setoption name Players value|setoption name Pieces value|setoption name Blocked value|\
    setoption name BackDo value|setoption name EvalFile value|setoption name MoveOverhead value";

const WORDS: &str = "0 1 2 3 12 -1 65535 4294967296 18446744073709551615 99999999999999999999999 1e9 0.5 nan \
    true loss tricky count rollout classical name value moves fen startpos depth nodes infinite ponder p4time \
    c3 c4 a1 f5 c3c4 c3c5 c3c5xa1 c3c5xh pass w b 6/6/6/6/6 do gae yut mo backdo do@0 gae@3 yut@22 do@28 \
    throw move - @ / , Cargo.toml";

fn line() -> impl Strategy<Value = String> {
    let noise = vec(any::<char>(), 1..6).prop_map(|chars| String::from_iter(chars).replace('\n', ""));
    let known = select(WORDS.split_whitespace().collect::<Vec<_>>()).prop_map(String::from);
    let tail = prop_oneof![Just(0..1), Just(1..2), Just(0..5)];
    let word = prop_oneof![9 => known, 1 => noise];
    (
        select(OPENINGS.split('|').collect::<Vec<_>>()),
        tail.prop_flat_map(move |length| vec(word.clone(), length)),
    )
        .prop_map(|(opening, words)| format!("{opening} {}", words.join(" ")))
}

fn count_of(lines: &[String], first_word: &str) -> usize {
    lines.iter().filter(|line| line.split_whitespace().next() == Some(first_word)).count()
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_go_and_query_is_answered_exactly_once(lines in vec(line(), 1..60)) {
        let (sender, replies) = channel();
        let session = Session::new(move |line| sender.send(line.to_owned()).unwrap()).unwrap();
        session.send("setoption name Hash value 1");
        for line in &lines {
            prop_assert!(session.send(line));
        }
        session.send("stop");
        session.finish();
        let replies: Vec<String> = replies.iter().collect();
        prop_assert_eq!(count_of(&replies, "bestmove"), count_of(&lines, "go"));
        prop_assert_eq!(count_of(&replies, "response"), count_of(&lines, "query"));
        prop_assert!(replies.iter().all(|line| !line.ends_with(' ') && !line.contains(char::is_control)));
    }
}

#[test]
fn dropping_a_session_ends_its_search() {
    let (sender, replies) = channel();
    let session = Session::new(move |line| sender.send(line.to_owned()).unwrap()).unwrap();
    session.send(crate::pipe::LONG_SEARCH);
    drop(session);
    assert!(replies.iter().last().unwrap().starts_with("bestmove"));
}
