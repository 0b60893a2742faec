//! Nothing lost: resuming, extending, repeating and merging.

use std::fs;
use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Scratch, wait_until};

const RUN: &str = "run random random random --seed 5";

/// Kills the runner `kills` times at random moments, and then lets it finish.
fn survive_kills(kills: u32, games: u32) {
    let (dir, mut rng) = (Scratch::new(), ChaCha8Rng::seed_from_u64(1));
    let run = format!("{RUN} --games {games} --threads 2");
    let started = std::time::Instant::now();
    dir.succeed(&format!("{run} --out whole"));
    let whole = started.elapsed();
    let go_on = || if dir.path("o/run.toml").exists() { "resume o".into() } else { format!("{run} --out o") };
    for _ in 0..kills {
        let mut child = dir.command(&go_on()).spawn().unwrap();
        std::thread::sleep(whole.mul_f64(rng.random_range(0.0..0.6_f64).powi(2)));
        child.kill().unwrap();
        let status = child.wait().unwrap();
        assert!(status.success() || !cfg!(unix) || status.code().is_none(), "{status}");
        if status.success() {
            dir.assert_same_results("whole", "o");
            fs::remove_dir_all(dir.path("o")).unwrap();
        }
    }
    dir.succeed(&go_on());
    dir.assert_same_results("whole", "o");
    assert!(dir.read("whole/games.pgn") == dir.read("o/games.pgn"));
}

#[test]
fn kills_at_random_moments_change_nothing() {
    survive_kills(25, 600);
}

#[test]
#[ignore = "takes a minute"]
fn a_thousand_kills_change_nothing() {
    survive_kills(1000, 2000);
}

#[test]
fn a_file_torn_anywhere_is_mended() {
    let dir = Scratch::new();
    dir.succeed(&format!("{RUN} --games 4 --out whole"));
    dir.succeed(&format!("{RUN} --games 4 --out o"));
    let games = dir.read("whole/games.csv");
    let second_row = games.match_indices('\n').nth(1).unwrap().0;
    for cut in [0, 10, second_row, second_row + 1, second_row + 2, games.len() / 2, games.len() - 1] {
        dir.write("o/games.csv", games[..cut].to_owned() + &"\0".repeat(cut % 2 * 100));
        dir.succeed("resume o");
        dir.assert_same_results("whole", "o");
        assert_eq!(dir.rows("o/timings.csv").len(), 24);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_and_loses_nothing() {
    let dir = Scratch::new();
    dir.succeed(&format!("{RUN} --games 100 --out whole"));
    let script = format!("ulimit -f 40; exec \"$0\" {RUN} --games 100 --out o");
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_yote-runner")])
        .current_dir(dir.path(""))
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("cannot write o/games.csv") && message.contains("resume o"), "{message}");
    dir.succeed("resume o");
    dir.assert_same_results("whole", "o");
}

#[test]
fn an_extended_run_equals_a_longer_one() {
    let dir = Scratch::new();
    dir.succeed(&format!("{RUN} --games 10 --out whole"));
    dir.succeed(&format!("{RUN} --games 4 --out o"));
    dir.succeed("resume o --games 10");
    dir.assert_same_results("whole", "o");
    assert_eq!(dir.read("whole/run.toml"), dir.read("o/run.toml"));
    dir.refuse("resume o --games 6", &["fewer than the run's 10"]);
}

#[test]
fn results_are_never_overwritten_or_written_by_two() {
    let dir = Scratch::new();
    dir.write("slow.toml", "[limit]\nmovetime = 600000");
    let mut first = dir.command("run slow.toml random --threads 1 --out o").spawn().unwrap();
    wait_until(|| dir.path("o/games.csv").exists());
    let second = dir.run("resume o");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.status == Some(2) && second.err.contains("another runner is writing o"));
    dir.refuse("run random random --out o", &["never overwritten", "resume o"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_without_locks_or_fsync_takes_one_runner_at_a_time() {
    let dir = Scratch::new();
    dir.write("disk.c", include_str!("bare_disk.c"));
    let mut compiler = std::process::Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-o", "disk.so", "disk.c"]).current_dir(dir.path(""));
    assert!(compiler.status().unwrap().success());
    let start = |line: &str| dir.command(line).env("LD_PRELOAD", dir.path("disk.so")).spawn().unwrap();
    let mut first = start("run random random --sprt 0,0.01 --threads 1 --out o");
    wait_until(|| dir.path("o/games.csv").exists());
    let second = start("resume o --games 2").wait_with_output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another runner is writing o"));
    let games = dir.read("o/games.csv").lines().count() + 4;
    assert!(start(&format!("resume o --games {games}")).wait_with_output().unwrap().status.success());
    let names = fs::read_dir(dir.path("o")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().starts_with(".lock")).count(), 1);
}

#[test]
fn a_file_that_is_named_like_a_draft_is_left_alone() {
    let dir = Scratch::new();
    dir.write("big.txt.partial", "mine");
    dir.succeed("book --count 1 --nodes 1 --window 0..9999 --threads 1 --out big.txt");
    assert_eq!(dir.read("big.txt.partial"), "mine");
}

#[test]
fn other_settings_or_another_engine_are_refused_by_name() {
    let dir = Scratch::new();
    dir.succeed(&format!("{RUN} --games 2 --nodes 9 --out o"));
    let (settings, games) = (dir.read("o/run.toml"), dir.read("o/games.csv"));
    dir.edit("o/run.toml", "nodes = 9", "nodes = 8");
    dir.refuse("resume o", &["nodes: 9 against 8"]);

    fs::remove_file(dir.path("o/.started.toml")).unwrap();
    dir.write("o/run.toml", settings.replacen("bench = ", "bench = 1", 1));
    dir.refuse("run --config o/run.toml --out again", &["bench", "--force"]);
    dir.write("o/run.toml", settings.replacen("play = \"", "play = \"0", 1));
    dir.refuse("resume o --games 4", &["--force", "hashes.random.play"]);
    dir.refuse("run --config o/run.toml --out again", &["hashes.random.play", "--force"]);
    dir.succeed("run --config o/run.toml --out again --force");
    dir.assert_same_results("o", "again");

    dir.write("o/run.toml", settings);
    let damaged = games.replacen("\n2,1,", "\n3,1,", 1);
    dir.write("o/games.csv", &damaged);
    dir.refuse("resume o", &["games.csv, line 3"]);
    assert_eq!(dir.read("o/games.csv"), damaged);
}

#[test]
fn a_new_version_goes_on_only_by_force_and_says_for_good_which_bots_it_plays_differently() {
    let dir = Scratch::new();
    dir.write("ab.toml", "[options]\nEval = 'classical'\nHash = 1");
    for (folder, flags) in [("o", "random"), ("test", "--sprt 0,5")] {
        dir.succeed(&format!("run ab.toml random {flags} --games 2 --nodes 9 --out {folder}"));
        for file in ["run.toml", ".started.toml"] {
            dir.edit(&format!("{folder}/{file}"), "bench = ", "bench = 1");
        }
        assert_eq!(dir.succeed(&format!("resume {folder}")).err, "");
    }
    let (games, remark) = (dir.read("o/games.csv"), "these ratings mix two engines: ab");
    for line in ["resume o --games 4", "join o random --out j"] {
        dir.refuse(line, &["hashes.ab.bench", "--force"]);
    }
    assert!(!dir.path("j").exists());
    assert!(dir.succeed("resume o --games 4 --force").err.contains("From game 7 on"));
    let again = dir.succeed("resume o --games 6");
    assert!(again.err.is_empty() && again.out.lines().filter(|line| line.ends_with(remark)).count() == 1);
    assert!(dir.read("o/report.html").contains(remark) && dir.read("o/games.csv").starts_with(&games));

    dir.refuse("resume test --games 4", &["--force"]);
    assert!(dir.succeed("resume test --games 4 --force").err.contains("From game 3 on"));
}

#[test]
fn a_stored_run_repeats_without_its_bot_and_opening_files() {
    let dir = Scratch::new();
    dir.write("in/r.toml", "name = '윷 \"=x\", é'\n[options]\nSearch = 'random'\n[limit]\nnodes = [1, 2]");
    dir.write("in/book.txt", "c3\nd3\n");
    dir.succeed(&format!("run in/r.toml --openings in/book.txt --games 4 --seed {} --out a", u64::MAX));
    fs::remove_dir_all(dir.path("in")).unwrap();
    dir.succeed("run --config a/run.toml --out b");
    dir.succeed("resume b");
    dir.assert_same_results("a", "b");
    assert_eq!(dir.games("b")[0]["p1"], "윷 \"=x\", é nodes=1");
}

#[test]
fn merged_shards_are_the_unsharded_run() {
    let dir = Scratch::new();
    let run = "run random random random random --game yut --rule Players=3 --games 15";
    dir.succeed(&format!("{run} --seed 1 --out whole"));
    (1..=3).for_each(|shard| drop(dir.succeed(&format!("{run} --seed 1 --shard {shard}/3 --out s{shard}"))));
    dir.succeed("merge s3 s1 s2 --out m");
    dir.assert_same_results("whole", "m");
    assert_eq!(dir.read("whole/run.toml"), dir.read("m/run.toml"));
    assert_eq!(dir.rows("m/timings.csv").len(), 180);

    dir.refuse("merge s1 s3 s3 --out x", &["shard 2/3 is missing", "shard 3/3 is repeated"]);
    dir.refuse("merge whole --out x", &["not a shard"]);
    dir.succeed(&format!("{run} --seed 2 --shard 2/3 --out other"));
    dir.refuse("merge s1 other s3 --out x", &["seed: 1 against 2"]);
    dir.write("s2/games.csv", &dir.read("s2/games.csv")[..500]);
    dir.refuse("merge s1 s2 s3 --out x", &["shard 2/3 has", "resume s2"]);
    assert!(!dir.path("x").exists());
}

#[test]
fn a_folder_of_the_first_format_still_resumes() {
    let (dir, sample) = (Scratch::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/run-1"));
    for file in ["run.toml", "games.csv", "ahead.csv", "timings.csv"] {
        dir.write(&format!("o/{file}"), fs::read(sample.join(file)).unwrap());
    }
    let kept = dir.read("o/games.csv") + dir.read("o/ahead.csv").split_once('\n').unwrap().1;
    // The sample is a test, and its bots' hashes are those of its day.
    dir.succeed("resume o --force");
    assert!(
        kept.lines().all(|row| dir.read("o/games.csv").contains(row)) && !dir.path("o/ahead.csv").exists()
    );
    // Game 4 was waiting in ahead.csv, so it was not played again.
    let timed: Vec<_> = dir.rows("o/timings.csv").iter().map(|row| row["game"].clone()).collect();
    assert_eq!(timed, ["1", "1", "2", "2", "3", "3"]);

    dir.edit("o/run.toml", "format = 1", "format = 2");
    dir.refuse("resume o", &["format 2"]);
}
