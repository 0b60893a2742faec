//! The engine under test gives the program's moves and node counts. `.ci/c` and `.ci/npm` put the C library and the
//! npm package in its place, and also run `dialogues` and `ordering`.

use std::process::Command;

use crate::pipe::{BINARY, Engine};

const POSITIONS: [(&str, &str); 3] =
    [("yote", "c3 e4 b2 d2"), ("yote-phased", "c3 e4"), ("yut", "gae gae@0 do do@0 yut geol yut@0")];
/// Each is kept for those after it.
const SETTINGS: [(&str, &str); 9] = [
    ("Level", "10"),
    ("MultiPV", "3"),
    ("ShowWDL", "true"),
    ("Eval", "classical"),
    ("Search", "mcts"),
    ("Eval", "net"),
    ("Search", "auto"),
    ("Level", "5"),
    ("Style", "tricky"),
];

/// Of each search, the last `info` line without its timings, and the move. MCTS reports the others by the clock.
fn outcomes(mut engine: Engine) -> Vec<String> {
    let mut outcomes = Vec::new();
    for (game, moves) in POSITIONS {
        // Advice comes first, since the npm package must then fetch the net for it.
        engine.send(&format!("setoption name Game value {game}\nmoves {moves}\nquery advice"));
        outcomes.push(engine.reply());
        let changes =
            SETTINGS.map(|(name, value)| format!("setoption name {name} value {value}\ngo nodes 2000"));
        for lines in changes.iter().map(String::as_str).chain(["go nodes 2000 full", "undo\ngo nodes 2000"]) {
            let [.., info, best] = &engine.search(lines)[..] else { panic!("no search after '{lines}'") };
            let (mut words, mut kept) = (info.split(' '), vec![best.as_str()]);
            while let Some(word) = words.next() {
                if ["nps", "time"].contains(&word) { _ = words.next() } else { kept.push(word) }
            }
            outcomes.push(kept.join(" "));
        }
    }
    outcomes
}

#[test]
#[ignore = "it needs ENGINE_UNDER_TEST"]
fn every_search_gives_the_programs_move_and_nodes() {
    let expected = outcomes(Engine::spawn(&mut Command::new(BINARY)));
    assert!(expected.iter().all(|line| !line.contains("error") && !line.contains("none")), "{expected:#?}");
    assert_eq!(outcomes(Engine::start()), expected);
}
