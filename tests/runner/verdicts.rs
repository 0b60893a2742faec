//! What counts as evidence, and when a test ends.

use std::collections::{BTreeMap, BTreeSet};

use yote_engine::arena::{Limit, Match, Player, PlayerError};
use yote_engine::engine::{Engine, Limits, Options};
use yote_engine::game::{Game, History, Rules};
use yote_engine::stats::Sprt;
use yote_engine::yote::{Move, Position};

use crate::support::Scratch;

/// A folder with two bots that always play alike, and a book of three lines.
fn repeaters() -> Scratch {
    let dir = Scratch::new();
    for nodes in [10, 40] {
        dir.write(
            &format!("n{nodes}.toml"),
            format!("[options]\nEval = 'classical'\nHash = 1\n[limit]\nnodes = {nodes}"),
        );
    }
    dir.write("book.txt", "c3\na1\nb2 e4\n");
    dir
}

#[test]
fn a_test_of_repeated_games_stops_with_no_verdict_and_says_what_to_change() {
    let dir = repeaters();
    for (book, distinct) in [("startpos", 2), ("book.txt", 6)] {
        let out =
            dir.succeed(&format!("run n40.toml n10.toml --openings {book} --sprt 0,20 --out {distinct}")).out;
        assert!(
            out.trim_end().ends_with("no verdict, because the games repeat") && out.contains("--openings"),
            "{out}"
        );
        assert_eq!(dir.games(&distinct.to_string()).len(), 64);
    }
}

#[test]
fn repeated_games_narrow_no_interval() {
    let dir = repeaters();
    let figures = [6, 36].map(|games| {
        dir.succeed(&format!(
            "run n40.toml n10.toml --openings book.txt --games {games} --seed 1 --out {games}"
        ));
        let (rating, duel) =
            (&dir.rows(&format!("{games}/elo.csv"))[0], &dir.rows(&format!("{games}/winrates.csv"))[0]);
        assert_eq!(rating["games"], games.to_string());
        [&rating["elo"], &rating["error95"], &duel["error95"], &duel["los"]].map(String::clone)
    });
    assert_eq!(figures[0], figures[1]);
}

/// It never varies, except that it plays blindly when its seed ends in 0.
struct Slipper(Engine<Position>, u64);

impl Player<Position> for Slipper {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.0.new_game(0);
        self.1 = seed;
        Ok(())
    }

    fn choose(&mut self, game: &History<Position>, _: &Limits) -> Result<Move, PlayerError> {
        let moves = game.position().moves();
        Ok(match self.1 % 10 {
            0 => moves[(self.1 / 10) as usize % moves.len()],
            _ => self.0.search(game, &Limits::nodes(200))?.best,
        })
    }
}

#[test]
fn a_bot_that_sometimes_slips_is_rated_by_all_its_games() {
    // The classical evaluation, so that a new net does not change these games.
    let mut options = Options::default();
    options.set("Hash", 1).and(options.set("Eval", "classical")).unwrap();
    let game = Match::new(&Rules::default()).engine("weak", &options).limit(Limit::nodes(10));
    let game = game.player("strong", move || Slipper(Engine::new(&options).unwrap(), 0));
    let results = game.openings("startpos").games(80).seed(1).play().unwrap();
    let (record, lead) = (results.record(1), results.difference(1, 0));
    let of_all_games = 400.0 * (record.score() / (1.0 - record.score())).log10();
    assert!(record.losses > 2 && record.wins > 30 && results.repeated_groups > 20, "{record:?}");
    assert!((lead.elo - of_all_games).abs() < 1e-6 && (2.0 * results.ratings[1].elo - lead.elo).abs() < 1e-3);
    // Most of the match is one pair of games over again, which proves nothing.
    let test = Sprt::new(0.0, 100.0).unwrap();
    assert!(lead.error95 > lead.elo && test.verdict(test.llr(&results.pairs())).is_none(), "{lead:?}");
}

#[test]
fn bots_that_vary_lose_nothing_by_having_one_opening() {
    let dir = Scratch::new();
    let out = dir.succeed("run random random --openings startpos --games 200 --seed 1 --out o").out;
    let counts = out.rsplit_once('[').unwrap().1.trim_end().trim_end_matches(']').split(", ");
    let counts: [u64; 5] = Vec::from_iter(counts.map(|count| count.parse().unwrap())).try_into().unwrap();
    let independent = yote_engine::stats::Pentanomial::from(counts).difference().error95;
    assert_eq!(dir.rows("o/winrates.csv")[0]["error95"], format!("{independent:.2}"));
}

#[test]
fn games_of_chance_are_evidence_even_when_they_repeat() {
    let dir = Scratch::new();
    dir.write("book.txt", "28/27 1 - throw");
    let out = dir.succeed("run random random --game yut --rule Pieces=1 --openings book.txt --games 200").out;
    assert!(!out.contains(" 0 of them duplicates") && !out.contains("only repeat"), "{out}");
}

#[test]
fn a_pair_of_identical_games_is_reported_and_is_one_sample_of_the_first_players_edge() {
    let dir = repeaters();
    let out = dir.succeed("run n10.toml n10.toml --games 60 --seed 1 --out o").out;
    assert!(out.contains("In 30 of 30 groups every game had the same moves"), "{out}");
    let points =
        |row: &crate::support::Row| ["p2win", "draw", "p1win"].iter().position(|&word| word == row["result"]);
    let scores: Vec<f64> =
        dir.games("o").iter().step_by(2).map(|row| points(row).unwrap() as f64 / 2.0).collect();
    let mean = scores.iter().sum::<f64>() / 30.0;
    let error = (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>()).sqrt() / 30.0;
    let expected = 1.96 * error * 400.0 / 10f64.ln() / (mean * (1.0 - mean));
    let page = dir.read("o/report.html");
    let sentence = page.split_once("The first player scores").unwrap().1.split_once(" Elo").unwrap().0;
    let shown: f64 = sentence.split_once("± ").unwrap().1.parse().unwrap();
    assert!((shown / expected - 1.0).abs() < 0.1, "{shown} against {expected}");
}

#[test]
fn every_pairing_has_the_same_openings() {
    let dir = Scratch::new();
    dir.succeed("run random random random --games 10 --seed 1 --out o");
    let mut openings = BTreeMap::<_, BTreeSet<_>>::new();
    for row in dir.games("o") {
        openings
            .entry(row["moves"][..11].to_owned())
            .or_default()
            .insert([row["p1"].clone(), row["p2"].clone()]);
    }
    assert_eq!(Vec::from_iter(openings.values().map(BTreeSet::len)), [6; 5]);
}

#[test]
fn a_test_has_the_error_rates_that_it_is_given_and_no_cap_but_the_users() {
    let dir = Scratch::new();
    let run = "run random random --game yut --rule Pieces=1 --seed 3 --sprt 0,60";
    let out = dir.succeed(&format!("{run} --alpha 0.01 --beta 0.2 --out a")).out;
    assert!(out.contains("until a verdict") && out.contains("(-1.60, 4.38) [0, 60]: H0 accepted"), "{out}");
    assert_eq!(dir.succeed("resume a --games 400000").out.lines().last(), out.lines().last());
    dir.succeed(&format!("{run} --out b"));
    assert!(dir.games("a").len() < dir.games("b").len());
    assert!(dir.succeed(&format!("{run} --games 4")).out.trim_end().ends_with("undecided"));
}
