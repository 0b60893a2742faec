//! The subcommands of `yote-engine`.

use std::process::Command;

use crate::pipe::{BINARY, Engine, assert_fit, field, fits};

/// The exit status, the lines printed, and the error text.
fn run(arguments: &[&str], environment: &[(&str, &str)]) -> (i32, Vec<String>, String) {
    let output = Command::new(BINARY).args(arguments).envs(environment.iter().copied()).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out.lines().map(String::from).collect(), error)
}

#[test]
fn bench_counts_the_same_nodes_with_either_instruction_set() {
    let nodes = |environment| {
        let last = run(&["bench", "--depth", "3"], environment).1.pop().unwrap();
        assert!(fits(&last, "… nodes … nps"), "{last}");
        last.split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    assert_eq!(nodes(&[]), nodes(&[("YOTE_PORTABLE", "1")]));
}

#[test]
fn perft_divides_into_parts_that_sum_to_the_whole() {
    let (_, lines, _) = run(&["perft", "2", "--divide", "--game", "yote-phased"], &[]);
    assert_eq!((lines.len(), lines[0].as_str()), (31, "a1 29"));
    assert_fit(&lines[30..], &["870 leaves … ms … leaves/s"]);
}

#[test]
fn bad_arguments_exit_with_2_and_name_the_cause() {
    for (arguments, cause) in [
        ("perft 1 --rule Bloked=loss", "the nearest is 'Blocked'"),
        ("perft 1 --fen 6/6", "bad position '6/6'"),
        ("tablebase --pieces 9 --census", "'9'"),
        ("tablebase --pieces 3", "--out"),
        ("tablebase --pieces 3 --census --game yut", "not yut"),
        ("tablebase --pieces 2 --out Cargo.toml", "'Cargo.toml'"),
    ] {
        let (status, _, error) = run(&arguments.split(' ').collect::<Vec<_>>(), &[]);
        assert!(status == 2 && error.contains(cause), "{arguments}: {status} {error}");
    }
}

#[test]
fn tablebase_files_do_not_depend_on_the_threads_or_the_instruction_set() {
    let build = |threads, environment| {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().to_str().unwrap();
        assert_eq!(
            run(&["tablebase", "--pieces", "4", "--threads", threads, "--out", out], environment).0,
            0
        );
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
        std::fs::read(folder.path().join("yote-4.ytb")).unwrap()
    };
    assert!(build("1", &[]) == build("5", &[("YOTE_PORTABLE", "1")]));
}

#[test]
fn with_tablebases_a_shallow_search_wins_the_longest_two_against_one() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/tablebase-1");
    for search in ["alphabeta", "mcts"] {
        let mut engine = Engine::start();
        engine.send(&format!(
            "setoption name TablebasePath value {samples}\nsetoption name Search value {search}"
        ));
        // The win takes 67 plies, which is all that the quiet limit leaves.
        engine.send("position fen 6/6/5w/5w/1b4 w 0 0 33");
        for _ in 0..67 {
            let best = engine.search("go nodes 20").pop().unwrap();
            engine.send(&format!("moves {}", field(&best, "bestmove")));
        }
        engine.send("query result");
        assert_fit(&engine.finish(), &["response p1win"]);
    }
}

#[test]
fn the_engine_names_a_mismatched_tablebase_and_plays_on() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/tablebase-1");
    let lines = Engine::start().search(&format!(
        "setoption name TablebasePath value {samples}\nsetoption name MandatoryCapture value true\n\
         position fen 6/6/2wb2/6/6 w 0 0\ngo depth 1"
    ));
    assert!(
        lines.iter().any(|line| line.starts_with("info string error:") && line.contains("yote-3.ytb")),
        "{lines:?}"
    );
    assert_eq!(lines.last().unwrap(), "bestmove c3e3");
}
