//! Games end early only where scores have proved true, and alike however the run is divided.

use crate::support::{Row, Scratch};

/// One piece each, far apart: a search of a few nodes sees that it is drawn.
const DRAWN: &str = "5b/6/6/6/w5 w 0 0 0";
/// Seven pieces against one: the score says won, but the quiet limit comes first.
const UNCONVERTED: &str = "5b/6/6/ww4/wwwww1 w 0 0 0";

fn with_book(line: &str) -> Scratch {
    let dir = Scratch::new();
    dir.write("ab.toml", "[options]\nEval = 'classical'\nHash = 1\n");
    dir.write("book.txt", line);
    dir
}

const RUN: &str = "run ab.toml ab.toml --rule QuietLimit=10 --openings book.txt --seed 1";
const SOON: &str = "--adjudicate --draw-plies 2 --draw-score 60 --win-plies 2 --win-score 200";

fn adjudicated(games: &[Row]) -> usize {
    games.iter().filter(|game| game["reason"] == "adjudicated").count()
}

#[test]
fn true_scores_end_games_after_the_checks_whatever_the_threads_shards_and_resumes() {
    let dir = with_book(DRAWN);
    let run = format!("{RUN} --nodes 4 --games 600");
    dir.succeed(&format!("{run} --out whole"));
    dir.succeed(&format!("{run} {SOON} --threads 1 --out cut"));
    let games = dir.games("cut");
    // Shallow searches need 300 checks, and the stage after those begins with game 513.
    assert_eq!(adjudicated(&games[..512]), 0);
    assert!((60..88).contains(&adjudicated(&games)), "a sample is still played out");
    for (cut, whole) in games.iter().zip(dir.games("whole")) {
        assert!(whole["moves"].starts_with(&cut["moves"]) && whole["result"] == cut["result"]);
        assert_eq!(cut["reason"] == "adjudicated", cut["moves"] != whole["moves"]);
    }
    assert!(dir.read("cut/games.pgn").contains("[Termination \"adjudication\"]"));

    for shard in 1..=2 {
        dir.succeed(&format!("{run} {SOON} --threads 3 --shard {shard}/2 --out {shard}"));
    }
    dir.succeed("merge 1 2 --out merged");
    dir.assert_same_results("cut", "merged");

    dir.succeed(&format!("{RUN} --nodes 4 --games 400 {SOON} --out resumed"));
    let checks = dir.read("resumed/.checks.csv");
    assert_eq!(checks.lines().count(), 401);
    dir.write("resumed/.checks.csv", &checks[..checks.len() - 99]);
    dir.succeed("resume resumed --games 600 --threads 2");
    dir.assert_same_results("cut", "resumed");
}

#[test]
fn a_resumed_run_takes_its_checks_from_the_folder() {
    let dir = with_book(DRAWN);
    dir.succeed(&format!("{RUN} --nodes 4 --games 64 {SOON} --out run"));
    // With searches that count as deep, these checks are enough for a draw.
    dir.write("run/.checks.csv", dir.read("run/.checks.csv").replace("false\n", "true\n"));
    dir.succeed("resume run --games 80");
    assert!(adjudicated(&dir.games("run")) > 0);
}

#[test]
fn wins_that_the_bots_cannot_convert_are_played_out() {
    let dir = with_book(UNCONVERTED);
    let output = dir.succeed(&format!("{RUN} --nodes 4 --games 520 {SOON} --out run"));
    assert!(dir.games("run").iter().all(|game| game["reason"] != "adjudicated" && game["result"] == "draw"));
    assert!(output.err.contains("foresaw the wrong result in 64 of 64 checks"), "{}", output.err);
}
