//! What befalls the machine or the runner is never held against a bot.

use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use crate::rogues::{rogues, signal};
use crate::support::{Scratch, side_by_side, wait_until, winner};

/// The tests and their bots signal to each other through files, which takes `--trust`.
const SHORT_GAMES: &str = "--game yut --rule Pieces=1 --games 2 --seed 1 --threads 1 --trust --out o";

#[test]
fn a_game_in_which_the_run_was_suspended_is_played_again() {
    let dir = rogues(&["held"]);
    let runner = dir.command(&format!("run held.toml random --movetime 1000 {SHORT_GAMES}")).spawn().unwrap();
    wait_until(|| dir.path("thinking").exists());
    assert!(signal("STOP", &runner.id().to_string()));
    thread::sleep(Duration::from_millis(1400));
    dir.write("released", "");
    assert!(signal("CONT", &runner.id().to_string()));
    assert!(String::from_utf8(runner.wait_with_output().unwrap().stderr).unwrap().contains("played again"));
    assert_eq!(Vec::from_iter(dir.games("o").iter().map(|game| game["reason"].clone())), ["home"; 2]);
}

#[test]
fn short_halts_of_any_number_forfeit_no_game() {
    side_by_side(["--movetime 100", "--clock 0.3+0.003"], |limit| {
        let dir = rogues(&["held"]);
        let runner = dir.command(&format!("run held.toml random {limit} {SHORT_GAMES}")).spawn().unwrap();
        wait_until(|| dir.path("thinking").exists());
        let id = runner.id();
        let halts = format!(
            "kill -STOP {id}; for _ in 1 2 3 4 5 6; do sleep 0.15; kill -CONT {id}; kill -STOP {id}; done"
        );
        let script = format!("{halts}; : >released; kill -CONT {id}");
        assert!(
            Command::new("sh").args(["-c", &script]).current_dir(dir.path("")).status().unwrap().success()
        );
        assert!(runner.wait_with_output().unwrap().status.success());
        assert_eq!(Vec::from_iter(dir.games("o").iter().map(|game| game["reason"].clone())), ["home"; 2]);
    });
}

#[test]
fn overruns_of_a_movetime_forfeit_as_a_habit_and_not_as_an_accident() {
    let dir = rogues(&["greedy", "lapse"]);
    dir.succeed("run greedy.toml lapse.toml --movetime 10 --games 2 --seed 1 --threads 1 --out o");
    assert!(dir.games("o").iter().all(|game| winner(game) == Some("lapse") && game["reason"] == "time"));
    assert!(dir.read("o/forfeits/game-1-p1.txt").contains("more than 1.5 times their time"));
}

#[test]
fn a_bot_that_the_signal_reaches_first_is_not_scored() {
    let dir = rogues(&["held"]);
    let mut runner = dir.command(&format!("run held.toml random {SHORT_GAMES}")).spawn().unwrap();
    wait_until(|| dir.path("thinking").exists());
    assert!(signal("TERM", &format!("{}; sleep 0.05; kill {}", dir.read("held.pid").trim(), runner.id())));
    assert_eq!(runner.wait().unwrap().code(), Some(130));
    assert!(
        dir.games("o").is_empty() && !dir.path("o/ahead.csv").exists() && !dir.path("o/forfeits").exists()
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_runner_takes_its_bots_children_with_it() {
    let dir = rogues(&["family"]);
    let mut runner = dir.command("run family.toml random --timeout 600 --threads 1 --trust").spawn().unwrap();
    wait_until(|| dir.path("thinking").exists());
    // Those that leave their group are looked for ten times a second.
    thread::sleep(Duration::from_secs(1));
    runner.kill().unwrap();
    runner.wait().unwrap();
    let lives =
        |id: &str| fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
    wait_until(|| !dir.read("family.pid").lines().any(lives));
}

#[test]
fn a_bot_that_always_overruns_within_the_margin_is_named() {
    let dir = rogues(&["slow"]);
    let flags = "--movetime 10 --margin 60000 --game yut --rule Pieces=2 --games 2";
    let err = dir.succeed(&format!("run slow.toml random {flags}")).err;
    assert!(err.matches("overruns its time").count() == 1 && err.contains("slow overruns"), "{err}");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_follows_the_threads_and_its_lack_is_the_hosts_error() {
    let dir = Scratch::new();
    let capped = |bots: &str| {
        let script =
            format!("ulimit -d 300000; exec \"$0\" run {bots} --gauntlet --nodes 1 --games 2 --threads 2");
        let arguments = ["-c", &script, env!("CARGO_BIN_EXE_yote-runner")];
        let output = Command::new("sh").args(arguments).current_dir(dir.path("")).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    dir.write(
        "sweep.toml",
        format!("[options]\nEval = 'classical'\nHash = 16\nSeed = {:?}", Vec::from_iter(0..30)),
    );
    assert_eq!(capped("sweep.toml"), (Some(0), String::new()));
    dir.write("big.toml", "[options]\nHash = 160");
    let (status, message) = capped("big.toml big.toml random --skip-broken");
    assert!(status == Some(1) && message.contains("this machine is short of memory"), "{message}");
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    let dir = Scratch::new();
    let commands = [
        "run random random --out o",
        "resume o",
        "rate o",
        "show o",
        "check random",
        "book --count 1 --nodes 1",
    ];
    let mut engine = Command::new(env!("CARGO_BIN_EXE_yote-engine"));
    engine.arg("--version");
    for mut command in commands.into_iter().chain(["--help"]).map(|line| dir.command(line)).chain([engine]) {
        let output =
            command.stdout(fs::File::options().write(true).open("/dev/full").unwrap()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains("No space left"),
            "{command:?}: {message}"
        );
    }
    assert_eq!(dir.games("o").len(), 40);
}

#[test]
fn a_table_that_cannot_be_replaced_costs_no_game_and_no_other_file() {
    let dir = Scratch::new();
    dir.succeed("run random random --games 2 --out o");
    fs::remove_file(dir.path("o/elo.csv")).unwrap();
    dir.write("o/elo.csv/in the way", "");
    let ran = dir.run("resume o --games 4");
    assert!(ran.status == Some(1) && ran.err.contains("cannot write o/elo.csv") && ran.out.contains("Rank"));
    assert_eq!(
        (&*dir.rows("o/winrates.csv")[0]["games"], dir.read("o/games.pgn").matches("[Result ").count()),
        ("4", 4)
    );
    fs::remove_dir_all(dir.path("o/elo.csv")).unwrap();
    dir.succeed("resume o");
}

#[test]
#[ignore = "takes a minute"]
fn a_table_that_cannot_be_replaced_in_mid_run_is_tried_again() {
    use std::io::{BufRead, BufReader};
    let dir = rogues(&["held"]);
    let mut runner =
        dir.command(&format!("run held.toml random --timeout 600 {SHORT_GAMES}")).spawn().unwrap();
    wait_until(|| dir.path("thinking").exists());
    fs::create_dir(dir.path("o/elo.csv")).unwrap();
    let warning = BufReader::new(runner.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    fs::remove_dir(dir.path("o/elo.csv")).unwrap();
    dir.write("released", "");
    assert!(runner.wait().unwrap().success() && warning.starts_with("warning: cannot write o/elo.csv"));
    assert_eq!(dir.rows("o/elo.csv").len(), 2);
}

#[test]
fn a_bot_that_is_interrupted_as_it_starts_is_not_left_out() {
    let dir = rogues(&["deaf"]);
    let mut runner =
        dir.command("run deaf.toml random random --skip-broken --trust --out o").spawn().unwrap();
    wait_until(|| dir.path("deaf.pid").exists());
    assert!(signal("INT", &runner.id().to_string()));
    assert!(runner.wait().unwrap().code() == Some(130) && !dir.path("o").exists());
}
