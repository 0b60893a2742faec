//! Holding, stacking, capturing and passing the turn, and how `query move` tells of them.

use crate::{after, ask};

const START: &str = "0,0,0,0/0,0,0,0 1 - throw";

#[test]
fn results_are_held_and_used_in_any_order() {
    assert_eq!(after("", START, "yut mo gae"), "0,0,0,0/0,0,0,0 1 gae,yut,mo move");
    assert_eq!(after("", START, "yut mo gae mo@0 gae@5 yut@0"), "0,0,4,21/0,0,0,0 2 - throw");
}

#[test]
fn a_stack_moves_and_is_caught_as_one() {
    assert_eq!(after("", "0,0,2,h/0,0,0,0 1 gae,geol move", "gae@0 geol@2"), "0,5,5,h/0,0,0,0 2 - throw");
    assert_eq!(after("", "0,5,5,h/0,0,0,3 2 gae,yut move", "gae@3"), "0,0,0,h/0,0,0,5 2 yut throw");
}

#[test]
fn without_double_throw_a_capture_by_yut_earns_nothing() {
    let text = "0,0/0,4 1 do,yut move";
    assert_eq!(after("Pieces=2", text, "yut@0"), "0,4/0,0 1 do throw");
    assert_eq!(after("Pieces=2 DoubleThrow=false", text, "yut@0"), "0,4/0,0 1 do move");
}

#[test]
fn the_throwing_ends_with_32_results() {
    assert!(after("", START, &"yut ".repeat(31)).ends_with("throw"));
    assert!(after("", START, &"yut ".repeat(32)).ends_with("move"));
}

#[test]
fn a_win_drops_the_hand_and_shows_the_next_seat() {
    assert_eq!(after("Players=3 Pieces=1", "0/3/28 3 do,mo move", "do@28"), "0/3/h 1 - throw");
}

#[test]
fn query_move_tells_everything_that_happens() {
    for (text, mv, words) in [
        ("0,5/22,22 1 geol move", "geol@5", "path 20 21 22 captures p2 2 again"),
        ("0,2/0,0 1 gae move", "gae@0", "path 1 2 stacks 2"),
        ("27,27/0,0 1 mo move", "mo@27", "path 28 29 h home 2"),
        ("0,1/0,0 1 backdo move", "backdo@1", "path 29 h home 1"),
        ("0,28/0,0 1 yut,backdo move", "yut@28", "path 29 h home 1 lost backdo"),
        ("0,0/0,0 1 - throw", "yut", "holds yut again"),
        ("0,0/0,0 1 - throw", "gae", "holds gae"),
        ("0,0/0,0 1 - throw", "backdo", "holds backdo lost backdo"),
        ("0,0/0,0 1 yut throw", "backdo", "holds backdo"),
    ] {
        let replies = ask("Pieces=2 BackDo=true", &format!("position fen {text}\nquery move {mv}"));
        assert_eq!(replies, [format!("response {words}")]);
    }
}

#[test]
fn the_diagram_shows_stacks_hands_and_the_turn() {
    let picture = ask("", "position fen 0,5,5,h/0,0,3,22 2 gae,yut move\nd").join("\n");
    for part in [" 5AA", "22B", " 3B", "p1 (A): 1 waiting, 1 home", "p2 to move, holding gae,yut"] {
        assert!(picture.contains(part), "{part} in\n{picture}");
    }
}
