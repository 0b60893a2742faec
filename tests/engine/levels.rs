//! Yote's limited levels.

use std::collections::HashSet;

use yote_engine::game::{Game, History, Outcome, Rules, Seat};
use yote_engine::yote::Position;

use crate::pipe::Engine;

fn best_move(engine: &mut Engine, lines: &str) -> String {
    engine.search(lines).pop().unwrap().split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn a_level_plays_the_same_whatever_the_threads_the_hash_and_the_time() {
    let mut engine = Engine::start();
    for level in [1, 5, 9] {
        let mut search = |threads: u32, hash: u32, limit: &str| {
            let options = format!("setoption name Threads value {threads}\nsetoption name Hash value {hash}");
            let lines = format!(
                "setoption name Level value {level}\n{options}\nuginewgame\nposition startpos moves c3 d4 a1\ngo {limit}"
            );
            let output = engine.search(&lines);
            let nodes = output[output.len() - 2]
                .split(' ')
                .skip_while(|&word| word != "nodes")
                .nth(1)
                .map(String::from);
            (nodes.unwrap(), output.last().cloned())
        };
        assert_eq!(search(1, 1, "nodes 100000000"), search(4, 32, "movetime 3600000"), "level {level}");
    }
}

#[test]
fn every_level_varies_its_play_with_the_seed() {
    let mut engine = Engine::start();
    for level in 1..=9 {
        let mut reply = |seed| {
            let options = format!("setoption name Level value {level}\nsetoption name Seed value {seed}");
            best_move(&mut engine, &format!("{options}\nuginewgame\nposition startpos\ngo depth 60"))
        };
        assert!((0..8).map(&mut reply).collect::<HashSet<_>>().len() > 1, "level {level}");
    }
}

#[test]
fn the_lowest_level_finishes_a_won_ending_against_full_strength() {
    let start = "5b/6/6/6/wwww2 w 0 0 0";
    let mut engines = [Engine::start(), Engine::start()];
    engines[0].send("setoption name Level value 1");
    let mut game = History::new(Position::parse(start, &Rules::default()).unwrap());
    let mut line = format!("position fen {start} moves");
    while game.ending().is_none() {
        let word = best_move(&mut engines[game.moves().len() % 2], &format!("{line}\ngo nodes 5000"));
        game.play_text(&word).unwrap();
        line += &format!(" {word}");
    }
    assert_eq!(game.ending().unwrap().outcome, Outcome::Win(Seat::P1), "{line}");
}

/// In how many of 40 seeds `level` jumps in this position.
fn jumps(level: u32, position: &str) -> usize {
    let mut engine = Engine::start();
    let mut reply = |seed| {
        let options = format!("setoption name Level value {level}\nsetoption name Seed value {seed}");
        best_move(&mut engine, &format!("{options}\nposition fen {position}\ngo depth 60"))
    };
    (0..40).filter(|&seed| reply(seed).contains('x')).count()
}

#[test]
fn easy_mostly_takes_a_free_capture_even_when_far_ahead() {
    for position in ["b4b/2b3/2w3/6/w4w w 9 9", "b4b/2b3/2w3/6/ww2ww w 4 1"] {
        let taken = jumps(4, position);
        assert!(taken > 24, "{taken} in {position}");
    }
}
