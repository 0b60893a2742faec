//! Knockouts, late entrants, classes and recorded moves.

use std::collections::BTreeSet;

use yote_engine::game::{Game, History, Rules, Turn};
use yote_engine::yut;

use crate::support::{Row, Scratch, winner};

const QUICK: &str = "[options]\nEval = 'classical'\nHash = 1\n";

#[test]
fn a_knockout_has_byes_and_tie_breaks_and_resumes_from_any_game() {
    let dir = Scratch::new();
    let out =
        dir.succeed("run random random random random random --knockout --games 2 --seed 2 --out whole").out;
    let games = dir.games("whole");
    let pair = |game: &Row| BTreeSet::from([game["p1"].clone(), game["p2"].clone()]);
    assert_eq!(pair(&games[0]), ["random-4".into(), "random-5".into()].into());
    assert_eq!(BTreeSet::from_iter(games.iter().map(pair)).len(), 4);
    assert!(out.matches(" bye").count() == 3 && out.contains("tie-break games") && games.len() > 8, "{out}");
    let champion = out.lines().last().unwrap().strip_suffix(" wins the knockout.").unwrap();
    for tie in games.iter().map(pair).filter(|tie| tie.contains(champion)) {
        let winners: Vec<_> = games.iter().filter(|game| pair(game) == tie).filter_map(winner).collect();
        assert!(2 * winners.iter().filter(|&&bot| bot == champion).count() > winners.len());
    }
    assert!(dir.read("whole/report.html").contains("<h2>Bracket</h2>"));

    dir.succeed("run --config whole --threads 4 --out o");
    for rows in 1..=games.len() {
        dir.write(
            "o/games.csv",
            String::from_iter(dir.read("whole/games.csv").split_inclusive('\n').take(rows)),
        );
        dir.succeed("resume o");
        dir.assert_same_results("whole", "o");
    }
    dir.refuse("resume o --games 4", &["knockout"]);
    dir.refuse("join o random --out j", &["knockout"]);
}

#[test]
fn a_tie_that_stays_level_goes_to_the_higher_seed() {
    let dir = Scratch::new();
    dir.write("ab.toml", QUICK);
    let out = dir.succeed("run ab.toml ab.toml --knockout --games 2 --nodes 1").out;
    assert!(
        out.contains("level after 40 tie-break games") && out.ends_with("\nab wins the knockout.\n"),
        "{out}"
    );
}

#[test]
fn a_late_entrant_plays_only_its_own_games() {
    let dir = Scratch::new();
    dir.write("late.toml", "[options]\nSearch = 'random'");
    dir.succeed("run random random --games 4 --record-moves --out o");
    let files =
        |folder: &str| ["games", "timings", "moves"].map(|file| dir.read(&format!("{folder}/{file}.csv")));
    let before = files("o");
    dir.succeed("join o late.toml random --out j");
    assert!(files("o") == before && files("j").iter().zip(&before).all(|(now, then)| now.starts_with(then)));
    assert!(dir.rows("j/winrates.csv").iter().all(|row| row["games"] == "4"));
    assert_eq!(BTreeSet::from_iter(dir.games("j").iter().map(|row| row["moves"][..11].to_owned())).len(), 2);

    dir.succeed("resume j --games 6");
    dir.succeed("join o late.toml random --games 6 --out at-once");
    dir.succeed("run --config j --out again");
    dir.assert_same_results("j", "at-once");
    dir.assert_same_results("j", "again");
    assert_eq!(dir.games("j").len(), 36);

    dir.refuse("join o late.toml --out j", &["never overwritten"]);
    dir.refuse("join o expectimax --out x", &["expectimax cannot play"]);
    assert!(!dir.path("x").exists());
}

#[test]
fn a_class_may_have_a_folder_for_each_entrant() {
    let dir = Scratch::new();
    let files =
        ["bob.toml", "ada/bot.toml", "ada/other.toml", "cy v1.2/inner/mine.toml", "dee/a.toml", "dee/b.toml"];
    files.iter().for_each(|file| dir.write(&format!("class/{file}"), "[options]\nSearch = 'random'"));
    for file in [
        "cy v1.2/inner/Cargo.toml",
        "cy v1.2/inner/helper.py",
        "eve/essay.txt",
        "lib/__init__.py",
        "lib/a.py",
    ] {
        dir.write(&format!("class/{file}"), "[package]");
    }
    let err = dir.succeed("run class --games 2 --out class/o").err;
    assert!(
        err.lines().count() == 2 && err.contains("dee is passed over") && err.contains("eve is passed over"),
        "{err}"
    );
    let names = BTreeSet::from_iter(dir.rows("class/o/elo.csv").into_iter().map(|row| row["bot"].clone()));
    assert_eq!(Vec::from_iter(names), ["ada", "bob", "cy v1.2"]);
    assert_eq!(dir.succeed("run class --games 2").err, err);
}

#[test]
fn every_decision_is_recorded_and_the_file_survives_cuts_and_shards() {
    let dir = Scratch::new();
    dir.write("ex.toml", QUICK);
    let run = "run ex.toml random --game yut --rule Pieces=2 --nodes 20 --games 6 --seed 1 --record-moves";
    dir.succeed(&format!("{run} --threads 1 --out whole"));
    let (rules, rows) = ("yut Pieces=2".parse::<Rules>().unwrap(), dir.rows("whole/moves.csv"));
    let mut rows = rows.iter();
    for played in dir.games("whole") {
        let mut game = History::new(yut::Position::start(&rules));
        for (ply, word) in (1..).zip(played["moves"].split(' ')) {
            if let Turn::Decide(seat) = game.position().turn() {
                let (row, seat) = (rows.next().unwrap(), seat.to_string());
                let due = [
                    &played["game"],
                    &ply.to_string(),
                    &seat,
                    &played[&seat],
                    &game.position().to_string(),
                    word,
                ];
                assert_eq!(
                    ["game", "ply", "seat", "bot", "position", "move"].map(|column| &*row[column]),
                    due
                );
                assert_eq!(
                    row["score"].parse().is_ok_and(|chance| (0.0..=1.0).contains(&chance)),
                    row["bot"] == "ex"
                );
            }
            game.play_text(word).unwrap();
        }
    }
    assert_eq!(rows.next(), None);

    (1..=2)
        .for_each(|shard| drop(dir.succeed(&format!("{run} --threads 3 --shard {shard}/2 --out s{shard}"))));
    dir.succeed("merge s1 s2 --out o");
    for (file, share) in [("moves", 1.0), ("moves", 0.6), ("moves", 0.999), ("games", 0.5), ("games", 0.0)] {
        let (path, text) = (format!("o/{file}.csv"), dir.read(&format!("o/{file}.csv")));
        dir.write(&path, &text[..(text.len() as f64 * share) as usize]);
        dir.succeed("resume o");
        dir.assert_same_results("whole", "o");
        assert!(dir.read("whole/moves.csv") == dir.read("o/moves.csv"), "{file} {share}");
    }
}

#[test]
fn anchors_hold_bots_at_their_ratings() {
    let dir = Scratch::new();
    dir.succeed("run random random random --anchor random=1500 --anchor random-2=1400 --out o");
    dir.succeed("resume o --games 42");
    let elo = |bot: &str| dir.rows("o/elo.csv").iter().find(|row| row["bot"] == bot).unwrap()["elo"].clone();
    assert_eq!([elo("random"), elo("random-2")], ["1500.00", "1400.00"]);
}
