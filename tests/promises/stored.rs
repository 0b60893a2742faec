//! Files that users stored with the released programs.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

use crate::workdir::Workdir;

fn formats() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

/// The path within `folder` of every file below it.
fn files(folder: &Path) -> Vec<String> {
    let within = |path: PathBuf| {
        let name = path.file_name().unwrap().to_str().unwrap();
        match path.is_dir() {
            true => files(&path).iter().map(|file| format!("{name}/{file}")).collect(),
            false => vec![name.to_owned()],
        }
    };
    entries(folder).flat_map(within).collect()
}

/// A folder that holds a copy of the sample's files.
fn dir_with(sample: &str) -> Workdir {
    let (dir, path) = (Workdir::new(), formats().join(sample));
    match path.is_dir() {
        true => files(&path).iter().for_each(|file| dir.write(file, fs::read(path.join(file)).unwrap())),
        false => dir.write(sample, fs::read(path).unwrap()),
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

#[track_caller]
fn engine(dir: &Workdir, arguments: &str, input: &str) -> String {
    let mut engine = Command::new(env!("CARGO_BIN_EXE_yote-engine"));
    let run = engine.args(arguments.split_whitespace()).current_dir(dir.path("")).write_stdin(input).assert();
    String::from_utf8_lossy(&run.success().get_output().stdout).into()
}

/// Has a program open the file `name` in `dir`, if it is of a kind that one opens.
fn open(dir: &Workdir, name: &str) -> bool {
    let (folder, file) = name.rsplit_once('/').unwrap_or((".", name));
    let keeps = |table: &str, go_on: &dyn Fn()| {
        let before = dir.read(&format!("{folder}/{table}"));
        go_on();
        assert!(dir.read(&format!("{folder}/{table}")).starts_with(&before), "{name}");
    };
    let plays = |option: &str, value: &str, words: &str| {
        let game = if file.starts_with("yut") { "yut\nsetoption name Pieces value 1" } else { "yote" };
        let options = format!("setoption name Game value {game}\nsetoption name {option} value {value}");
        let replies = engine(dir, "", &format!("setoption name Hash value 1\n{options}\nisready\n"));
        assert!(replies.contains(words) && !replies.contains("error"), "{name}: {replies}");
    };
    match (file, file.rsplit('.').next().unwrap()) {
        ("run.toml", _) if dir.read(name).contains("[league]") => {
            keeps("games.csv", &|| drop(dir.run(&format!("league class --out {folder} --trust"))));
        }
        ("run.toml", _) => keeps("games.csv", &|| drop(dir.run(&format!("resume {folder} --force")))),
        ("tune.toml", _) => keeps("tune.csv", &|| drop(dir.run(&format!("tune --resume {folder} --force")))),
        ("calibrate.toml", _) => keeps("groups.csv", &|| {
            let errors = dir.exit(1, &format!("calibrate --resume {folder} --games 20 --force")).1;
            assert!(errors.contains("games are too few"), "{errors}");
        }),
        ("analyse.toml", _) => {
            keeps("moves.csv", &|| {
                drop(dir.run(&format!("analyse games.csv --nodes 100 --out {folder} --force")))
            });
        }
        (_, "net") => plays("EvalFile", name, "readyok"),
        (_, "ytb" | "yts") => plays("TablebasePath", folder, "info string using"),
        (_, "data") => {
            let games = fs::read(dir.path(name)).unwrap();
            dir.write("again/games/01-00000.data", &games);
            engine(
                dir,
                "train yote --out again --generations 1 --games 1 --nodes 1 --epochs 1 --gate-games 2",
                "",
            );
            assert!(fs::read(dir.path("again/games/01-00000.data")).unwrap() == games);
        }
        ("yote.txt", _) => drop(dir.run(&format!("run random random --openings {name} --games 2"))),
        ("easy.toml" | "outside.toml", _) => {
            dir.run(&format!("run {name} random --game yut --rule Pieces=1 --games 2 --margin 10000"));
        }
        _ => return false,
    }
    true
}

#[test]
fn a_program_opens_each_sample() {
    for sample in entries(&formats()) {
        let name = sample.file_name().unwrap().to_str().unwrap();
        // These take a browser, the Python package and `interface.rs`.
        if !["board-", "game-", "python-", "interface-"].iter().any(|kind| name.starts_with(kind)) {
            let dir = dir_with(name);
            let opened = files(&dir.path("")).into_iter().filter(|file| open(&dir, file)).count();
            assert!(opened > 0, "nothing here knows how to open {name}");
        }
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
    let dir = dir_with("outside-1");
    dir.run("run outside.toml random --game yut --rule Pieces=1 --games 2 --margin 10000 --out run");
    assert_eq!(dir.read("run/games.csv").matches(",home,").count(), 2);
}

#[test]
fn a_stored_run_finds_its_outside_bot_again_and_knows_its_files() {
    for (sample, changed) in
        [("outside-2", "bot.sh"), ("outside-3", "weights.txt")].into_iter().filter(|_| cfg!(unix))
    {
        let dir = dir_with(sample);
        let games = dir.read("run/games.csv");
        dir.write("counts.txt", "");
        dir.run("resume run --games 6");
        assert!(
            dir.read("run/games.csv").starts_with(&games) && dir.read("run/games.csv").lines().count() == 7
        );
        dir.write(changed, dir.read(changed) + "\n");
        dir.refused("resume run --games 8", &format!("hashes.bot.{changed}"));
    }
}

#[test]
#[cfg(unix)]
fn a_stored_run_that_has_lost_a_game_does_not_replace_it() {
    let dir = dir_with("outside-2");
    let (games, pgn) = (dir.read("run/games.csv"), dir.read("run/games.pgn"));
    let cut = String::from_iter(games.split_inclusive('\n').take(2));
    dir.write("run/games.csv", &cut);
    dir.refused("resume run", "held 2 games and now has 1");
    assert_eq!((dir.read("run/games.csv"), dir.read("run/games.pgn")), (cut, pgn));
}

#[test]
fn timings_gain_the_columns_for_cpu_and_memory() {
    let dir = dir_with("run-1");
    let released = dir.read("timings.csv");
    dir.run("resume . --force");
    let widened = dir.read("timings.csv");
    assert!(widened.lines().all(|row| row.split(',').count() == 9), "{widened}");
    assert_extends(&Vec::from_iter(widened.lines().take(released.lines().count())).join("\n"), &released);
}

#[test]
#[cfg(unix)]
fn timings_with_cpu_and_memory_stay_as_they_are() {
    let dir = dir_with("timings-2");
    let stored = dir.read("timings.csv");
    dir.run("resume . --force");
    assert!(dir.read("timings.csv") == stored && dir.read("report.html").contains("Peak memory"));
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
