//! A level's noise chooses its moves, and never reaches what it reports.

use yote_engine::engine::{Engine, Limits, Options, Playable};
use yote_engine::game::{History, Turn};
use yote_engine::{yote, yut};

use crate::sparring::options;

const AMPLE_NODES: u64 = 100_000;

/// Replays the recorded game of each level, in which it has every seat. Gives for each how far its chance lay
/// from full strength's on average.
fn errors<G: Playable>(name: &str) -> Vec<f32> {
    let mut full = Engine::<G>::new(&options(name, &[])).unwrap();
    let rows = include_str!("../data/level-games.csv")
        .lines()
        .filter_map(|row| row.strip_prefix(name)?.strip_prefix(','));
    let replay = |row: &str| {
        let (level, moves) = row.split_once(',').unwrap();
        let options = options(name, &[("Level", level.parse().unwrap()), ("Seed", 7)]);
        let (mut engine, mut errors) = (Engine::<G>::new(&options).unwrap(), Vec::new());
        let mut game = History::new(G::start(options.rules()));
        for word in moves.split(' ') {
            if let Turn::Decide(_) = game.position().turn() {
                let found = engine.search(&game, &Limits::nodes(AMPLE_NODES)).unwrap();
                assert_eq!(found.best.to_string(), word, "level {level} in {}", game.position());
                let truth = full.search(&game, &Limits::nodes(600)).unwrap().chances.unwrap();
                errors.push((found.chances.unwrap()[0] - truth[0]).abs());
            }
            game.play_text(word).unwrap();
        }
        errors.iter().sum::<f32>() / errors.len() as f32
    };
    rows.map(replay).collect()
}

#[test]
fn every_level_keeps_its_recorded_moves_and_reports_about_what_full_strength_does() {
    for (errors, most) in [
        (errors::<yote::Position>("yote"), 0.04),
        (errors::<yote::Position>("yote-phased"), 0.04),
        (errors::<yut::Position>("yut"), 0.01),
    ] {
        assert!(errors.len() == 9 && errors.iter().all(|&error| error < most), "{errors:?}");
    }
}

/// The first seat's chance in each of three lines, at every level and four seeds.
fn chances<G: Playable>(name: &str, position: &str, nodes: u64) -> Vec<f32> {
    let lines = |options: Options| {
        let game = History::new(G::parse(position, options.rules()).unwrap());
        Engine::new(&options).unwrap().search(&game, &Limits::nodes(nodes)).unwrap().lines
    };
    let settings = (0..36).map(|at| options(name, &[("Level", 1 + at / 4), ("Seed", at), ("MultiPV", 3)]));
    settings.flat_map(lines).map(|line| line.chances[0]).collect()
}

#[test]
fn no_level_calls_a_lost_position_good_or_a_clear_lead_lost() {
    for nodes in [1, AMPLE_NODES] {
        let behind = chances::<yote::Position>("yote", "bbbbbb/bbbbb1/6/6/ww2ww w 0 0", nodes);
        assert!(behind.len() >= 36 && behind.iter().all(|&chance| chance < 0.05), "{behind:?}");
        let ahead = chances::<yut::Position>("yut", "27,h,h,h/0,0,0,0 1 do move", nodes);
        assert!(ahead.len() >= 36 && ahead.iter().all(|&chance| chance > 0.9), "{ahead:?}");
    }
}
