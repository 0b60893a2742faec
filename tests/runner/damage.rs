//! Whatever happens to one file of a folder, the command that goes on from it keeps every finished
//! game, or refuses and changes nothing.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Scratch, side_by_side};

/// By their paths in the scratch folder.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    Cut,
    /// As a power cut leaves a file.
    ZeroedEnd,
    Emptied,
    Deleted,
    BlankLine,
    StrayQuote,
    LostLine,
    RepeatedLine,
    Crlf,
    Cr,
    Semicolons,
    ByteOrderMark,
    Utf16,
    NoLastLineEnd,
}

use Damage::*;

const DAMAGES: [Damage; 14] = [
    Cut,
    ZeroedEnd,
    Emptied,
    Deleted,
    BlankLine,
    StrayQuote,
    LostLine,
    RepeatedLine,
    Crlf,
    Cr,
    Semicolons,
    ByteOrderMark,
    Utf16,
    NoLastLineEnd,
];

impl Damage {
    fn apply(self, bytes: &[u8], rng: &mut impl Rng) -> Option<Vec<u8>> {
        let (before, after) = bytes.split_at(rng.random_range(0..bytes.len().max(1)));
        let mut lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
        lines.resize(lines.len().max(1), b"");
        let line = rng.random_range(0..lines.len());
        let replaced = |old: u8, new: &[u8]| Vec::from_iter(bytes.split(|&byte| byte == old)).join(new);
        Some(match self {
            Cut => before.into(),
            ZeroedEnd => [before, &vec![0; after.len()]].concat(),
            Emptied => Vec::new(),
            Deleted => return None,
            BlankLine => [&lines[..line], &[b"\n"], &lines[line..]].concat().concat(),
            StrayQuote => [&lines[..line], &[b"\""], &lines[line..]].concat().concat(),
            LostLine => [&lines[..line], &lines[line + 1..]].concat().concat(),
            RepeatedLine => [&lines[..=line], &lines[line..]].concat().concat(),
            Crlf => replaced(b'\n', b"\r\n"),
            Cr => replaced(b'\n', b"\r"),
            Semicolons => replaced(b',', b";"),
            ByteOrderMark => ["\u{feff}".as_bytes(), bytes].concat(),
            Utf16 => [0xff, 0xfe].into_iter().chain(bytes.iter().flat_map(|&byte| [byte, 0])).collect(),
            NoLastLineEnd => bytes.trim_ascii_end().into(),
        })
    }

    /// A text file means the same after these, so they are no cause to refuse it.
    fn is_harmless(self) -> bool {
        matches!(self, BlankLine | Crlf | ByteOrderMark | NoLastLineEnd)
    }
}

fn files(dir: &Scratch) -> Files {
    fn add(root: &Path, folder: &Path, files: &mut Files) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
            if path.is_dir() {
                add(root, &path, files);
            } else if !name.ends_with("lock") {
                files.insert(name, fs::read(&path).unwrap());
            }
        }
    }
    let mut files = Files::new();
    add(&dir.path(""), &dir.path(""), &mut files);
    files
}

/// The rows of a CSV file below its header, however it was saved.
fn rows(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    text.lines().filter(|line| !line.is_empty()).skip(1).map(String::from).collect()
}

/// One damaged file, and what a command then made of the folders.
struct Trial<'a> {
    name: String,
    whole: &'a Files,
    damaged: Files,
    after: Files,
}

impl Trial<'_> {
    /// Every row of `from` is in `to`, whether or not the damage took it.
    fn assert_all_rows(&self, from: &str, to: &str) {
        let after = rows(&self.after[to]);
        assert!(
            rows(&self.whole[from]).iter().all(|row| after.contains(row)),
            "{}: {to} lost rows",
            self.name
        );
    }

    /// Every row of `from` that the damage left whole is in `to`.
    fn assert_surviving_rows(&self, from: &str, to: &str) {
        let text =
            String::from_utf8_lossy(self.damaged.get(from).map_or(&[], Vec::as_slice)).replace('\0', "");
        let (text, after) = (text.replace(';', ",").replace('\r', "\n"), rows(&self.after[to]));
        let is_kept = |row: &String| after.contains(row) || !text.contains(&format!("\n{row}\n"));
        assert!(rows(&self.whole[from]).iter().all(is_kept), "{}: {to} lost rows", self.name);
    }
}

/// Damages each file under `folder` in turn, and runs `line`. Unless that refuses and changes nothing,
/// `check` must hold. Each of the `records` gets `tries` kinds of damage, and each other file one.
/// With `YOTE_ALL_DAMAGE=SEED`, every file gets every kind.
fn damage_each_file(dir: &Scratch, folder: &str, line: &str, tries: usize, check: impl Fn(&Trial) + Sync) {
    let every = std::env::var("YOTE_ALL_DAMAGE").ok().map(|seed| seed.parse::<u64>().unwrap());
    let seed = line.bytes().map(u64::from).sum::<u64>() + every.unwrap_or(0);
    let (whole, mut rng, mut cases) = (files(dir), ChaCha8Rng::seed_from_u64(seed), Vec::new());
    for (file, bytes) in whole.iter().filter(|(file, _)| file.starts_with(folder)) {
        let is_log =
            file.ends_with(".csv") && !["elo", "winrates", "accuracy"].iter().any(|own| file.contains(own));
        let mut damages = DAMAGES;
        damages.shuffle(&mut rng);
        for damage in damages.into_iter().take(if every.is_some() {
            99
        } else if is_log {
            tries
        } else {
            1
        }) {
            let mut damaged = whole.clone();
            damaged.remove(file);
            damaged.extend(damage.apply(bytes, &mut rng).map(|bytes| (file.clone(), bytes)));
            cases.push((file, is_log, damage, damaged));
        }
    }
    let successes = AtomicU32::new(0);
    side_by_side(cases.chunks(cases.len().div_ceil(4)), |cases| {
        for (file, is_log, damage, damaged) in cases.iter().cloned() {
            let copy = Scratch::new();
            damaged.iter().for_each(|(name, bytes)| copy.write(name, bytes));
            let output = command(&copy, line).output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            let name = format!("{line}, after {damage:?} in {file}: {message}");
            let trial = Trial { name, whole: &whole, damaged, after: files(&copy) };
            // A calibration keeps its games only while they are too few.
            if output.status.success() || message.contains("games are too few") {
                successes.fetch_add(1, Relaxed);
                check(&trial);
            } else {
                assert!(
                    matches!(output.status.code(), Some(1 | 2)) && message.contains("error"),
                    "{}",
                    trial.name
                );
                assert!(trial.after == trial.damaged, "{}: the refusal changed a file", trial.name);
                assert!(!(is_log && damage.is_harmless()), "{}", trial.name);
            }
        }
    });
    assert!(successes.into_inner() > 0, "{line} never went on");
}

fn command(dir: &Scratch, line: &str) -> Command {
    let Some(line) = line.strip_prefix("yote-engine ") else { return dir.command(line) };
    let mut command = Command::new(env!("CARGO_BIN_EXE_yote-engine"));
    command.args(line.split(' ')).current_dir(dir.path(""));
    command
}

const SHORT: &str = "--game yut --rule Pieces=1 --seed 1 --threads 1";

/// Plays a timed run into `folder`. Its seed is then changed, so that no game would come out the same
/// if it were played again.
fn play(dir: &Scratch, folder: &str, flags: &str) {
    dir.succeed(&format!("run random random {flags} {SHORT} --movetime 60000 --record-moves --out {folder}"));
    for file in ["run.toml", ".started.toml"] {
        dir.edit(&format!("{folder}/{file}"), "seed = 1", "seed = 2");
    }
}

fn keeps_the_run(from: &'static str, to: &'static str) -> impl Fn(&Trial) + Sync {
    move |trial| {
        trial.assert_all_rows(&format!("{from}/games.csv"), &format!("{to}/games.csv"));
        for file in ["moves.csv", "timings.csv"] {
            trial.assert_surviving_rows(&format!("{from}/{file}"), &format!("{to}/{file}"));
        }
    }
}

#[test]
fn a_damaged_run_loses_no_game_to_resume_or_join() {
    let dir = Scratch::new();
    play(&dir, "o", "--games 6");
    damage_each_file(&dir, "o", "resume o --games 8 --threads 1", 14, keeps_the_run("o", "o"));
    damage_each_file(&dir, "o", "join o random --out j --threads 1", 4, keeps_the_run("o", "j"));
}

#[test]
fn a_damaged_shard_loses_no_game_to_resume_or_merge() {
    let dir = Scratch::new();
    play(&dir, "s1", "--games 8 --shard 1/2");
    play(&dir, "s2", "--games 8 --shard 2/2");
    damage_each_file(&dir, "s2", "resume s2 --games 12 --threads 1", 3, keeps_the_run("s2", "s2"));
    damage_each_file(&dir, "s2", "merge s1 s2 --out m", 4, keeps_the_run("s2", "m"));
}

#[test]
fn a_damaged_joined_run_loses_no_game() {
    let dir = Scratch::new();
    play(&dir, "o", "--games 2");
    dir.succeed("join o random --out j");
    damage_each_file(&dir, "j", "resume j --games 4 --threads 1", 3, keeps_the_run("j", "j"));
}

#[test]
fn a_damaged_knockout_loses_no_game() {
    let dir = Scratch::new();
    play(&dir, "o", "random --knockout --games 2");
    damage_each_file(&dir, "o", "resume o --threads 1", 3, keeps_the_run("o", "o"));
}

#[test]
fn damage_loses_no_game_that_waits_for_an_earlier_one() {
    let dir = Scratch::new();
    dir.succeed(&format!("run random random --games 6 {SHORT} --out all"));
    let games = dir.read("all/games.csv");
    let lines: Vec<_> = games.split_inclusive('\n').collect();
    dir.write("o/run.toml", dir.read("all/run.toml").replace("seed = 1", "seed = 2"));
    dir.write("o/games.csv", lines[..3].concat());
    dir.write("o/ahead.csv", [&lines[..1], &lines[4..]].concat().concat());
    damage_each_file(&dir, "o/ahead", "resume o --threads 1", 14, |trial| {
        trial.assert_surviving_rows("o/ahead.csv", "o/games.csv");
    });
}

const SEARCHER: &str = "[options]\nEval = 'classical'\nHash = 1";

#[test]
fn a_damaged_tuning_loses_no_iteration() {
    let dir = Scratch::new();
    dir.write("bot.toml", format!("{SEARCHER}\nSearch = 'mcts'"));
    dir.succeed(&format!(
        "tune bot.toml --vary Exploration=0.1..2.0 --games 12 --batch 4 --nodes 5 {SHORT} --out t"
    ));
    dir.edit("t/tune.toml", "nodes = 5", "nodes = 1");
    damage_each_file(&dir, "t/", "tune --resume t --threads 1", 6, |trial| {
        trial.assert_surviving_rows("t/tune.csv", "t/tune.csv");
        if trial.damaged.get("t/tune.csv") == trial.whole.get("t/tune.csv") {
            trial.assert_surviving_rows("t/seen.csv", "t/seen.csv");
        }
    });
}

#[test]
fn a_damaged_analysis_loses_no_verdict() {
    let dir = Scratch::new();
    dir.succeed(&format!("run random random --games 2 {SHORT} --out o"));
    dir.write("bot.toml", SEARCHER);
    let line = "analyse o --bot bot.toml --nodes 5 --threads 1 --out a";
    dir.succeed(line);
    damage_each_file(&dir, "a/", line, 6, |trial| trial.assert_all_rows("a/moves.csv", "a/moves.csv"));
}

#[test]
fn a_damaged_calibration_loses_no_group() {
    let dir = Scratch::new();
    dir.write("bot.toml", SEARCHER);
    dir.run(&format!(
        "calibrate bot.toml --against random --vary nodes=1..9 --target score=0.6 --games 8 {SHORT} --out c"
    ));
    dir.edit("c.calibration/calibrate.toml", "seed = 1", "seed = 2");
    damage_each_file(&dir, "c.", "calibrate --resume c --threads 1", 6, |trial| {
        trial.assert_surviving_rows("c.calibration/groups.csv", "c.calibration/groups.csv");
    });
}

#[test]
fn a_damaged_training_folder_loses_no_game_or_net() {
    let dir = Scratch::new();
    let line = "yote-engine train yote --generations 1 --games 2 --nodes 1 --epochs 1 --gate-games 2 --threads 1 --out t";
    assert!(command(&dir, line).output().unwrap().status.success());
    // As if it had been stopped in the gate match.
    fs::remove_file(dir.path("t/generation-01.gate.toml")).unwrap();
    damage_each_file(&dir, "t/", line, 1, |trial| {
        for file in ["t/games/01-00000.data", "t/generation-01.net"] {
            assert!(trial.after[file] == trial.whole[file], "{}: {file} differs", trial.name);
        }
    });
}

#[test]
fn a_join_or_merge_that_is_stopped_while_it_copies_is_no_run_until_it_is_given_again() {
    let dir = Scratch::new();
    play(&dir, "s", "--games 60 --shard 1/1");
    for (line, out) in [("merge s --out m", "m"), ("join m random --out j --threads 1", "j")] {
        if cfg!(unix) {
            let script = format!("ulimit -f 16; exec \"$0\" {line}");
            let mut shell = Command::new("sh");
            let shell =
                shell.args(["-c", &script, env!("CARGO_BIN_EXE_yote-runner")]).current_dir(dir.path(""));
            assert_eq!(shell.output().unwrap().status.code(), Some(1));
            dir.refuse(&format!("resume {out}"), &["give that command again"]);
            dir.refuse(&format!("run random random --out {out}"), &["never overwritten"]);
        }
        dir.succeed(line);
        for file in ["games.csv", "moves.csv"] {
            assert!(dir.read(&format!("{out}/{file}")).starts_with(&dir.read(&format!("s/{file}"))), "{out}");
        }
        dir.refuse(line, &["never overwritten"]);
    }
}
