//! `SolveEndings`.

use std::time::Duration;

use yote_engine::engine::{Engine, Found, Limits, Options, Signals};
use yote_engine::game::{Game, History, Rules};
use yote_engine::yote::{Move, Position};

const WIN: [f32; 3] = [1.0, 0.0, 0.0];
const DRAW: [f32; 3] = [0.0, 1.0, 0.0];
const LOSS: [f32; 3] = [0.0, 0.0, 1.0];

fn search(rules: &str, search: &str, position: &str, limits: Limits) -> Found<Move> {
    let mut options = Options::from(rules.parse::<Rules>().unwrap());
    for (name, value) in [("SolveEndings", "true"), ("MultiPV", "30"), ("Hash", "1"), ("Search", search)] {
        options.set(name, value).unwrap();
    }
    let game = History::new(Position::parse(position, options.rules()).unwrap());
    Engine::new(&options).unwrap().search(&game, &limits).unwrap()
}

fn results(rules: &str, position: &str) -> Vec<[f32; 3]> {
    let [first, second] = ["alphabeta", "mcts"].map(|name| {
        let found = search(rules, name, position, Limits::nodes(1000));
        assert_eq!(found.best, found.lines[0].moves[0]);
        Vec::from_iter(found.lines.iter().map(|line| line.wdl.unwrap()))
    });
    assert_eq!(first, second);
    first
}

#[test]
fn every_line_has_its_exact_result_and_the_best_come_first() {
    assert_eq!(results("yote", "5w/6/4b1/6/3w2 w 0 0 0"), [WIN; 5]);
    let mixed = results("yote", "6/6/2wb2/6/5b w 0 0");
    assert_eq!((mixed[0], &mixed[1..]), (WIN, &[LOSS; 3][..]));
}

#[test]
fn the_quiet_limit_and_house_rules_count() {
    // The longest win of two against one takes 67 plies.
    let longest = |rules: &str, quiet| results(rules, &format!("6/6/5w/5w/1b4 w 0 0 {quiet}"))[0];
    assert_eq!([33, 34].map(|quiet| longest("yote", quiet)), [WIN, DRAW]);
    assert_eq!([67, 66].map(|limit| longest(&format!("yote QuietLimit={limit}"), 0)), [WIN, DRAW]);
}

#[test]
fn a_timed_search_does_not_stop_to_solve() {
    let timed = || {
        let mut limits = Limits::movetime(Duration::from_secs(3600));
        limits.nodes = Some(100);
        search("yote QuietLimit=99", "alphabeta", "6/6/5w/5w/1b4 w 0 0", limits).lines[0].wdl.unwrap()
    };
    assert_ne!(timed(), WIN);
    assert_eq!(results("yote QuietLimit=99", "6/6/5w/5w/1b4 w 0 0")[0], WIN);
    assert_eq!(timed(), WIN);
}

#[test]
fn a_stopped_search_solves_nothing_and_spoils_nothing() {
    let (rules, position) = ("yote QuietLimit=98", "6/6/5w/5w/1b4 w 0 0");
    let mut options = Options::from(rules.parse::<Rules>().unwrap());
    options.set("SolveEndings", true).unwrap();
    let game = History::new(Position::parse(position, options.rules()).unwrap());
    let host = Signals::default();
    host.stop();
    let found =
        Engine::new(&options).unwrap().search_with(&game, &[], &Limits::nodes(100), &host, &mut |_| {});
    assert_ne!(found.unwrap().lines.first().and_then(|line| line.wdl), Some(WIN));
    assert_eq!(results(rules, position)[0], WIN);
}
