//! Text that is read loosely, and text that is refused with its cause.

use yote_engine::game::Game;
use yote_engine::yut::Position;

use crate::{after, position, rules};

#[test]
fn any_order_and_letter_case_is_read() {
    assert_eq!(
        position("", "H,5,0,5/22,0,3,0  2 YUT,gae Move").to_string(),
        "0,5,5,h/0,0,3,22 2 gae,yut move"
    );
    assert_eq!(after("Pieces=1", "0/0 1 - throw", "GAE Gae@0"), "2/0 2 - throw");
}

#[test]
fn a_bad_position_names_its_cause() {
    let hand = |count| vec!["yut"; count].join(",");
    for (text, cause) in [
        ("0,0/0,0 1 -", "3 fields"),
        ("0,0/0,0/0,0 1 - throw", "3 players, but Players is 2"),
        ("0,0/0,0,0 1 - throw", "p2 has 3 pieces, but Pieces is 2"),
        ("0,30/0,0 1 - throw", "not '30'"),
        ("0,29/0,0 1 - throw", "Finish is reach"),
        ("0,7/7,9 1 - throw", "p1 and p2 share station 7"),
        ("0,0/0,0 3 - throw", "1 to 2, not '3'"),
        ("0,0/0,0 1 geul move", "'geul' is not one of"),
        ("0,3/0,0 1 backdo move", "BackDo is off"),
        ("0,0/0,0 1 - move", "no legal move"),
        ("0,0/0,0 1 - roll", "not 'roll'"),
        ("h,h/h,h 1 - throw", "more than one player"),
        ("h,h/0,0 2 do move", "must end with '- throw'"),
        (&format!("0,0/0,0 1 {} move", hand(33)), "at most 32"),
        (&format!("0,0/0,0 1 {} throw", hand(32)), "at most 31"),
    ] {
        let error = Position::parse(text, &rules("Pieces=2")).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_bad_move_names_its_cause() {
    for (options, text, mv, cause) in [
        ("", "0,5/0,0 1 gae move", "geol@5", "geol is not held: p1 holds gae"),
        ("", "0,5/0,6 1 gae move", "gae@6", "p1 has no piece on station 6"),
        ("", "4,5/0,0 1 gae move", "gae@0", "no waiting piece"),
        ("", "0,5/0,0 1 gae move", "gae", "no throw is due"),
        ("", "0,5/0,0 1 yut throw", "yut@5", "a throw is due"),
        ("", "0,5/0,0 1 - throw", "backdo", "BackDo is off"),
        ("", "0,5/0,0 1 gae move", "gae@h", "not 'h'"),
        ("", "0,5/0,0 1 gae move", "c3", "'c3' is not one of"),
        ("", "h,h/0,0 2 - throw", "gae", "the game is over"),
        ("BackDo=true", "0,5/0,0 1 backdo move", "backdo@0", "cannot enter"),
    ] {
        let error = position(&format!("Pieces=2 {options}"), text).parse_move(mv).unwrap_err().to_string();
        assert!(error.contains(cause), "{mv}: {error}");
    }
}
