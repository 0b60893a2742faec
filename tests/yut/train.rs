//! `yote-engine train yut`, and the files that it writes.

use std::path::Path;
use std::process::{Command, Output};

use crate::ask;

fn train(out: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yote-engine"));
    command.args("train yut --players 2 --rounds 1".split(' ')).args(arguments.split(' '));
    command.arg("--out").arg(out).output().unwrap()
}

fn search_with(net: &Path, options: &str, text: &str) -> String {
    let script = format!("setoption name EvalFile value {}\nposition {text}\ngo depth 1", net.display());
    ask(options, &script).join("\n")
}

#[test]
fn training_repeats_at_any_thread_count_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first.net", "second.net"].map(|name| folder.path().join(name));
    assert!(train(&first, "--threads 1").status.success() && train(&second, "--threads 3").status.success());
    let bytes = std::fs::read(&first).unwrap();
    assert!(bytes == std::fs::read(&second).unwrap());

    std::fs::remove_file(&first).unwrap();
    assert!(String::from_utf8_lossy(&train(&first, "--threads 1").stdout).contains("resuming after round 1"));
    assert!(bytes == std::fs::read(&first).unwrap());

    let refused = train(&first, "--seed 2");
    assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("other settings"));
    assert!(search_with(&first, "", "startpos moves gae").ends_with("bestmove gae@0"));
}

#[test]
fn a_net_of_format_1_still_reads_the_same() {
    let sample = Path::new("tests/formats/yut-v1.net");
    let replies = search_with(sample, "BackDo=true", "fen 0,5,5,h/0,0,3,22 2 gae,yut move");
    assert!(replies.contains("winprob 388 612 "), "{replies}");
    let replies = search_with(sample, "Players=3", "startpos moves gae");
    assert!(replies.contains("no net for this number of Players"), "{replies}");
}

#[test]
fn training_on_a_solution_repeats_and_keeps_the_nets_for_more_players() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first.net", "second.net"].map(|name| folder.path().join(name));
    let arguments = "--from src/core/yut/eval/net/yut.net --tablebases tests/formats/yut-solution-1";
    assert!(train(&first, &format!("{arguments} --threads 1")).status.success());
    assert!(train(&second, &format!("{arguments} --threads 3")).status.success());
    assert!(std::fs::read(&first).unwrap() == std::fs::read(&second).unwrap());
    assert!(search_with(&first, "Players=4", "startpos moves gae").ends_with("bestmove gae@0"));

    let refused = train(&first, "--from src/core/yut/eval/net/yut.net");
    assert!(String::from_utf8_lossy(&refused.stderr).contains("other settings"), "{refused:?}");
    let refused = train(&first, "--tablebases docs");
    assert!(String::from_utf8_lossy(&refused.stderr).contains("has no Yut Nori solution"), "{refused:?}");
}

#[test]
fn a_net_of_format_2_still_reads_the_same() {
    let sample = Path::new("tests/formats/yut-v2.net");
    let replies = search_with(sample, "BackDo=true", "fen 0,5,5,h/0,0,3,22 2 gae,yut move");
    assert!(replies.contains("winprob 491 509 "), "{replies}");
}
