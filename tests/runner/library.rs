//! Matches that a program plays through the library.

use std::ops::ControlFlow;

use yote_engine::arena::{Forfeit, Limit, Match, Player, PlayerError};
use yote_engine::engine::{Limits, Options};
use yote_engine::game::{Game, History, Rules};
use yote_engine::{yote, yut};

use crate::support::Scratch;

fn options(search: &str) -> Options {
    let mut options = Options::default();
    options.set("Search", search).unwrap();
    options
}

#[test]
fn a_match_has_the_games_and_ratings_of_the_same_run() {
    let dir = Scratch::new();
    dir.succeed("run mcts random --game yut --rule Pieces=2 --nodes 10 --games 6 --seed 9 --out o");
    let game = Match::<yut::Position>::new(&"yut Pieces=2".parse().unwrap());
    let game = game.engine("mcts", &options("mcts")).engine("random", &options("random"));
    let results = game.limit(Limit::nodes(10)).games(6).seed(9).threads(3).play().unwrap();
    let text = |moves: &[yut::Move]| Vec::from_iter(moves.iter().map(ToString::to_string)).join(" ");
    let rows = dir.games("o");
    assert!(
        results
            .games
            .iter()
            .map(|game| text(game.history.moves()))
            .eq(rows.iter().map(|row| row["moves"].clone()))
    );
    let rating = dir.rows("o/elo.csv").into_iter().find(|row| row["bot"] == "mcts").unwrap();
    assert!((results.ratings[0].elo - rating["elo"].parse::<f64>().unwrap()).abs() < 0.006);
}

struct Quitter;

impl Player<yote::Position> for Quitter {
    fn choose(&mut self, _: &History<yote::Position>, _: &Limits) -> Result<yote::Move, PlayerError> {
        Err("no idea".into())
    }
}

#[test]
fn a_players_error_panic_or_illegal_move_is_its_forfeit() {
    type Position = yote::Position;
    let results = Match::<Position>::new(&Rules::default())
        .engine("random", &options("random"))
        .player("quits", || Quitter)
        .player("panics", || |_: &History<Position>, _: &Limits| -> yote::Move { panic!("on purpose") })
        .player("cheats", || |game: &History<Position>, _: &Limits| game.moves()[0])
        .openings("c3")
        .gauntlet()
        .games(2)
        .play()
        .unwrap();
    let forfeits = Vec::from_iter(results.games.iter().step_by(2).map(|game| &game.forfeits[0]));
    assert_eq!(
        Vec::from_iter(forfeits.iter().map(|own| own.kind)),
        [Forfeit::Crash, Forfeit::Crash, Forfeit::Illegal]
    );
    assert_eq!((&*forfeits[0].cause, results.record(0).wins), ("no idea", 6));
}

#[test]
fn a_watcher_can_end_a_match_and_bad_settings_are_errors() {
    let one = Match::<yote::Position>::new(&Rules::default()).engine("a", &options("random"));
    let two = one.clone().engine("b", &options("random")).games(1_000_000_000);
    let results = two
        .play_with(|games| if games.len() < 10 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) });
    assert!(results.unwrap().games.len() >= 10);
    for (game, words) in [
        (one.clone(), "at least 2 bots"),
        (one.engine("a", &options("random")), "two bots are named 'a'"),
        (two.clone().openings("z9"), "z9"),
        (two.limit(Limit::nodes(0)), "nodes cannot be '0'"),
        (Match::new(&"yut".parse().unwrap()), "another type"),
    ] {
        assert!(game.play().is_err_and(|error| error.to_string().contains(words)), "{words}");
    }
}

#[test]
fn a_players_own_limit_replaces_that_of_the_match() {
    let expecting = |nodes| {
        move || {
            move |game: &History<yote::Position>, limits: &Limits| {
                assert_eq!(limits.nodes, Some(nodes));
                game.position().moves()[0]
            }
        }
    };
    let game = Match::new(&Rules::default()).player("own", expecting(7)).own_limit(Limit::nodes(7));
    let results = game.player("usual", expecting(9)).limit(Limit::nodes(9)).games(2).play().unwrap();
    assert!(results.games.len() == 2 && results.games.iter().all(|game| game.forfeits.is_empty()));
}
