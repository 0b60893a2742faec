//! The commands of each guide in `docs/guides/` work as written, and give what the guide promises.
#![cfg(unix)]

use std::path::Path;
use std::{env, iter};

use assert_cmd::Command;

/// Runs the guide's shell blocks in an empty folder, and gives what they printed.
fn follow(guide: &str) -> String {
    let script: String = guide.split("```").filter_map(|block| block.strip_prefix("sh\n")).collect();
    let programs = Path::new(env!("CARGO_BIN_EXE_yote-engine")).parent().unwrap();
    let others = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(programs.into()).chain(env::split_paths(&others))).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let run = Command::new("sh").args(["-ec", &script]).current_dir(&folder).env("PATH", path).assert();
    String::from_utf8_lossy(&run.success().get_output().stdout).into()
}

#[test]
fn a_front_end_gets_moves_and_rules_in_both_games() {
    let printed = follow(include_str!("../docs/guides/front-end.md"));
    let answers: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("bestmove ")).collect();
    assert!(matches!(answers[..], [yote, "gae@0"] if yote != "none"), "{printed}");
    assert!(printed.contains("response p1 throw") && !printed.contains("error"), "{printed}");
}

#[test]
fn a_tournament_ends_with_a_verdict() {
    let printed =
        follow(&include_str!("../docs/guides/tournament.md").replace(" --out ", " --seed 1 --out "));
    assert!(printed.lines().last().unwrap().contains("H1"), "{printed}");
}

#[test]
fn a_level_is_found_and_plays() {
    let printed = follow(&include_str!("../docs/guides/level.md").replace(" --out ", " --seed 1 --out "));
    assert!(printed.contains("Elo = ") && printed.contains("rival"), "{printed}");
}

#[test]
fn a_run_repeats() {
    // The guide's own `cmp` fails if it does not.
    assert!(follow(include_str!("../docs/guides/repeat.md")).contains("expectimax"));
}
