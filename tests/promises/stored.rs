//! Files that users stored with the released programs. Nets, tablebases, training folders and the board's
//! saved games are opened beside the tests of their own code.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::workdir::Workdir;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

/// Every file below `folder`, but for samples and installed packages.
fn files(folder: &Path) -> Vec<PathBuf> {
    let wanted = |path: &PathBuf| !path.ends_with("formats") && !path.ends_with("node_modules");
    let within = |path: PathBuf| if path.is_dir() { files(&path) } else { vec![path] };
    entries(folder).filter(wanted).flat_map(within).collect()
}

/// A desk that holds a copy of the sample's files.
fn dir_with(sample: &str) -> Workdir {
    let (dir, folder) = (Workdir::new(), root().join("tests/formats").join(sample));
    for file in files(&folder) {
        dir.write(file.strip_prefix(&folder).unwrap().to_str().unwrap(), fs::read(&file).unwrap());
    }
    dir
}

/// Expects every cell of the released table in its place. Columns may have been added after them.
#[track_caller]
fn assert_extends(table: &str, released: &str) {
    assert_eq!(table.lines().count(), released.lines().count(), "{table}");
    for (row, old) in table.lines().zip(released.lines()) {
        assert!(row == old || row.starts_with(&format!("{old},")), "{row}\n{old}");
    }
}

#[test]
fn some_test_opens_each_sample() {
    let sources = [files(&root().join("src")), files(&root().join("tests"))].concat();
    let texts: Vec<String> = sources.iter().filter_map(|path| fs::read_to_string(path).ok()).collect();
    for sample in entries(&root().join("tests/formats")) {
        let name = sample.file_name().unwrap().to_str().unwrap();
        let mentions = [format!("formats/{name}"), format!("(\"{name}\")")];
        assert!(texts.iter().any(|text| mentions.iter().any(|words| text.contains(words))), "{name}");
    }
}

#[test]
fn released_shards_resume_as_they_began_and_merge_to_the_released_tables() {
    let dir = dir_with("shards-1");
    let games = dir.read("2/games.csv");
    dir.write("2/games.csv", &games[..games.len() / 2]);
    dir.run("resume 2");
    assert_extends(&dir.read("2/games.csv"), &games);
    dir.run("merge 1 2 --out merged");
    for table in ["games.csv", "elo.csv", "winrates.csv"] {
        assert_extends(&dir.read(&format!("merged/{table}")), &dir.read(&format!("whole/{table}")));
    }
}

#[test]
fn released_runs_go_on_though_their_levels_and_nets_now_play_differently() {
    let dir = dir_with("levels-1");
    for game in ["yote", "yut"] {
        let released = dir.read(&format!("{game}/games.csv"));
        dir.run(&format!("resume {game} --games 4 --force"));
        let games = dir.read(&format!("{game}/games.csv"));
        assert!(games.starts_with(&released) && games.lines().count() == 5, "{games}");
        assert!(dir.read(&format!("{game}/run.toml")).contains("[[upgrades]]"));
    }
}

#[test]
fn released_games_rate_as_they_did() {
    let dir = dir_with("shards-1");
    for form in ["csv", "pgn"] {
        dir.run(&format!("rate whole/games.{form} --out {form}"));
        for table in ["elo.csv", "winrates.csv"] {
            assert_extends(&dir.read(&format!("{form}/{table}")), &dir.read(&format!("whole/{table}")));
        }
    }
    assert!(dir.run("show whole 12").starts_with("Game 12, yote"));
}

#[test]
fn released_bot_files_play() {
    let dir = dir_with("bots-1");
    let out = dir.run("run . --game yut --rule Pieces=1 --nodes 10 --games 2 --gauntlet --out run");
    for name in ["even", "bot-tuned", "easy", "sweep Exploration=0.5 nodes=500"] {
        assert!(out.contains(name), "{out}");
    }
}

#[test]
fn a_released_outside_bot_plays() {
    if Command::new("python3").arg("--version").output().is_err() {
        return eprintln!("skipped: this test needs python3");
    }
    let dir = dir_with("outside-1");
    dir.run("run outside.toml random --game yut --rule Pieces=1 --games 2 --margin 10000 --out run");
    assert_eq!(dir.read("run/games.csv").matches(",home,").count(), 2);
}

#[test]
fn released_books_open_whole() {
    let dir = dir_with("book-1");
    for game in ["yote", "yut"] {
        dir.run(&format!("run random random --game {game} --openings {game}.txt --games 8 --out {game}"));
        let games = dir.read(&format!("{game}/games.csv"));
        for line in dir.read(&format!("{game}.txt")).lines().skip(1) {
            assert_eq!(games.matches(&format!(",{line} ")).count(), 2, "{line}");
        }
    }
}

#[test]
fn a_released_tuning_goes_on_from_its_last_row() {
    let dir = dir_with("tune-2");
    let kept: String = dir.read("tune.csv").split_inclusive('\n').take(4).collect();
    dir.write("tune.csv", &kept);
    // The search may have changed since, which only --force accepts.
    assert!(dir.run("tune --resume . --force").contains("After 24 games"));
    assert!(dir.read("tune.csv").starts_with(&kept) && dir.read("tune.csv").lines().count() == 7);
}

#[test]
fn a_joined_run_a_knockout_and_an_uncapped_test_go_on_to_their_stored_ends() {
    let dir = dir_with("run-2");
    for (run, words) in
        [("joined", "From game 3 on"), ("knockout", "wins the knockout"), ("test", "(-0.98, 1.25)")]
    {
        let (path, moves) = (format!("{run}/games.csv"), dir.read("joined/moves.csv"));
        let games = dir.read(&path);
        dir.write(&path, &games[..games.len() / 2]);
        assert!(dir.run(&format!("resume {run}")).contains(words), "{run}");
        assert_extends(&dir.read(&path), &games);
        assert_extends(&dir.read("joined/moves.csv"), &moves);
    }
}

#[test]
fn a_tuning_knows_the_games_that_it_stored() {
    let dir = dir_with("tune-3");
    let seen = dir.read("seen.csv");
    assert!(dir.exit(0, "tune --resume . --force").1.contains("4 of 6 groups only repeat"));
    assert_eq!(dir.read("seen.csv"), seen);
}

#[test]
fn an_analysis_goes_on_from_its_last_row() {
    let dir = dir_with("analysis-1");
    let moves = dir.read("out/moves.csv");
    dir.run("analyse games.csv --nodes 100 --out out --force");
    assert!(dir.read("out/moves.csv").starts_with(&(moves + "2,")));
}

#[test]
fn an_unfinished_calibration_goes_on_from_its_last_group() {
    let dir = dir_with("calibration-1");
    let groups = dir.read("even.toml.calibration/groups.csv");
    assert!(
        dir.exit(1, "calibrate --resume even.toml --games 24 --force").1.contains("24 games are too few")
    );
    let now = dir.read("even.toml.calibration/groups.csv");
    assert!(now.starts_with(&groups) && now.lines().count() == 13);
}
