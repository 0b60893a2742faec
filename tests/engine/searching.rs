//! What `go` answers. No test here pins a move that the engine is free to choose.

use std::collections::BTreeSet;

use crate::pipe::{BINARY, Engine, assert_fit, field, fits, is_analysis, script};

/// Each game with each search that suits it, in a position with a real choice.
const SETUPS: [(&str, &str, &str); 5] = [
    ("yote", "alphabeta", "c3 e4"),
    ("yote-phased", "mcts", "c3 e4"),
    ("yote", "random", "c3 e4"),
    ("yut", "expectimax", "gae gae@0 geol geol@0 yut do"),
    ("yut", "mcts", "gae gae@0 geol geol@0 yut do"),
];

fn engine_for(game: &str, search: &str) -> Engine {
    let mut engine = Engine::start();
    engine.send(&format!("setoption name search value {search}\nsetoption name GAME value {game}"));
    engine
}

/// The output without its timings, and without lines that a search prints by the clock.
fn outcome(lines: &[String]) -> [String; 3] {
    let [.., last, best] = lines else { panic!("no info line in {lines:?}") };
    [field(last, "nodes"), last.split_once(" pv ").unwrap().1, best].map(str::to_owned)
}

#[test]
fn after_uginewgame_the_engine_equals_a_fresh_process() {
    for (game, search, moves) in SETUPS {
        let go = format!("moves {moves}\ngo nodes 2000");
        let fresh = engine_for(game, search).search(&format!("setoption name Seed value 7\n{go}"));
        let mut used = engine_for(game, search);
        used.search(&format!("moves {moves}\ngo movetime 5"));
        used.search("setoption name Seed value 7\ngo nodes 1000");
        assert_eq!(outcome(&used.search(&format!("uginewgame\n{go}"))), outcome(&fresh), "{game} {search}");
    }
}

#[test]
fn the_seed_decides_a_random_move() {
    let mut engine = engine_for("yote", "random");
    let mut choice =
        |seed| engine.search(&format!("setoption name Seed value {seed}\ngo nodes 1")).pop().unwrap();
    let moves: Vec<String> = (0..8).map(&mut choice).collect();
    assert_eq!(choice(3), moves[3]);
    assert!(moves.iter().collect::<BTreeSet<_>>().len() > 3);
}

#[test]
fn every_limit_gives_one_legal_move_and_nothing_after_it() {
    for (game, search, moves) in SETUPS {
        let mut engine = engine_for(game, search);
        engine.send(&format!("setoption name Threads value 2\nmoves {moves}\nquery moves"));
        let legal = engine.reply();
        for limit in [
            "depth 0",
            "depth 2",
            "nodes 0",
            "movetime 0",
            "wtime -5 btime 9",
            "p1time 40 p1inc 1 movestogo 1",
        ] {
            let lines = engine.search(&format!("go {limit}"));
            let (best, analysis) = lines.split_last().unwrap();
            assert!(!analysis.is_empty() && analysis.iter().all(|line| is_analysis(line)), "{lines:?}");
            assert!(legal.split(' ').any(|mv| *best == format!("bestmove {mv}")), "{search} {limit}: {best}");
        }
        assert_fit(&engine.finish(), &[]);
    }
}

#[test]
fn multipv_ranks_distinct_moves_among_the_searchmoves() {
    for search in ["alphabeta", "mcts"] {
        let mut engine = engine_for("yote", search);
        let lines =
            engine.search("setoption name MultiPV value 3\ngo searchmoves a1 B2 a1 c3 d4 depth 3 nodes 3000");
        let [.., first, second, third, best] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!([first, second, third].map(|line| field(line, "multipv")), ["1", "2", "3"]);
        let moves = BTreeSet::from([first, second, third].map(|line| field(line, "pv")));
        assert!(moves.len() == 3 && moves.is_subset(&["a1", "b2", "c3", "d4"].into()), "{lines:?}");
        assert_eq!(field(best, "bestmove"), field(first, "pv"));
    }
}

#[test]
fn a_mate_counts_plies_and_after_uci_moves() {
    for (handshake, mate) in [("ugi", "3"), ("uci", "2")] {
        let lines =
            Engine::start().search(&format!("{handshake}\nposition fen 6/6/6/1b1b2/2w3 w 0 0\ngo depth 8"));
        assert!(lines.contains(&format!("{handshake}ok")));
        assert_eq!(field(&lines[lines.len() - 2], "mate"), mate);
    }
}

#[test]
fn the_fourth_seat_reads_its_own_clock_and_each_seat_gets_a_chance() {
    let mut engine = engine_for("yut", "auto");
    engine.send("setoption name Players value 4\nposition fen 0,0,0,1/0,0,0,2/0,0,0,3/0,0,0,5 4 do,gae move");
    let lines = engine.search("go p1time 9999999 p2time 9999999 p3time 9999999 p4time 200 p4inc 1");
    let chances = lines[lines.len() - 2].split_once("winprob ").unwrap().1.split(' ');
    let chances: Vec<u32> = chances.map_while(|word| word.parse().ok()).collect();
    assert!(chances.len() == 4 && chances.iter().sum::<u32>().abs_diff(1000) <= 4, "{chances:?}");
}

#[test]
fn a_draw_by_the_quiet_limit_takes_no_move_away() {
    let lines =
        script("position fen 6/6/2wb2/6/6 w 0 0 100\nquery result\nquery reason\nquery turn\ngo depth 2");
    assert_fit(&lines, &["response draw", "response quiet", "response p1", "bestmove …"]);
    assert_ne!(lines[3], "bestmove none");
}

#[test]
fn a_hidden_parameter_is_checked_but_not_listed() {
    let listing = std::process::Command::new(BINARY).arg("params").output().unwrap().stdout;
    let listing = String::from_utf8(listing).unwrap();
    let [name, _, _, max] = listing.lines().nth(1).unwrap().split(',').collect::<Vec<_>>()[..] else {
        panic!("{listing}")
    };
    let lines =
        script(&format!("setoption name {name} value {max}\nsetoption name {name} value {max}1\nugi"));
    assert!(fits(&lines[0], &format!("info string error: {name} cannot be '{max}1': …")), "{}", lines[0]);
    assert!(lines[1..].iter().all(|line| !line.contains(name)));
}
