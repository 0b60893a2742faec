//! The dialogues in `protocol.md` are true.

use crate::pipe::{Engine, assert_fit, fits, is_analysis};

fn replay(dialogue: &str) {
    let mut engine = Engine::start();
    for line in dialogue.lines() {
        match line.split_at(2) {
            ("> ", command) => engine.send(command),
            ("< ", pattern) if is_analysis(pattern) => {
                let mut analysis = std::iter::from_fn(|| engine.line()).take_while(|line| is_analysis(line));
                assert!(analysis.any(|line| fits(&line, pattern)), "no line reads as '{pattern}'");
            }
            ("< ", pattern) => assert_fit(&[engine.reply()], &[pattern]),
            _ => panic!("'{line}' has no speaker"),
        }
    }
    assert_fit(&engine.finish(), &[]);
}

#[test]
fn every_dialogue_in_the_reference_replays() {
    let reference = include_str!("../../protocol.md").replace('\r', "");
    let dialogues: Vec<&str> =
        reference.split("```").filter_map(|block| block.strip_prefix("ugi\n")).collect();
    assert!(dialogues.len() >= 8);
    dialogues.into_iter().for_each(replay);
}
