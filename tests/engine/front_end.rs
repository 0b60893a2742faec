//! What a front end asks so that it needs no rules, no move list and no second engine.

use crate::pipe::{Engine, assert_fit, script};

/// A game in which the engine moves for both sides, and is sent `aside` before each move.
fn game_with(options: &str, aside: &str) -> Vec<String> {
    let mut engine = Engine::start();
    engine.send(options);
    let turn = |ply: usize| {
        engine.send(&format!("{aside}\nquery turn"));
        let turn = std::iter::repeat_with(|| engine.reply())
            .find(|line| line.starts_with("response p") && line != "response play");
        let said = match turn.unwrap().ends_with("throw") {
            true => ["do", "gae", "geol", "yut", "gae"][ply % 5].to_owned(),
            false => engine.search("go depth 60").pop().unwrap().replace("bestmove ", ""),
        };
        engine.send(&format!("moves {said}"));
        said
    };
    (0..24).map(turn).collect()
}

#[test]
fn hints_and_advice_leave_a_levels_play_as_it_would_have_been() {
    for game in ["yote", "yut"] {
        let options = format!(
            "setoption name Game value {game}\nsetoption name Level value 9\nsetoption name Style value tricky"
        );
        assert_eq!(game_with(&options, "go nodes 300 full\nquery advice"), game_with(&options, ""), "{game}");
    }
}

#[test]
fn a_full_search_is_that_of_an_engine_with_no_level() {
    for start in ["position startpos moves c3 d4", "setoption name Game value yut\nmoves yut mo gae"] {
        let search = |option: &str, go: &str| {
            let said = Engine::start().search(&format!("{start}\nsetoption name {option}\n{go}"));
            Vec::from_iter(said.iter().map(|line| {
                let (work, rest) = line.split_once(" nps ").unwrap_or((line, ""));
                format!("{work} {:?}", rest.split_once(" pv ").map(|parts| parts.1))
            }))
        };
        let plain = search("Level value 10", "go nodes 2000");
        for option in [
            "Level value 2",
            "Elo value 200",
            "Strength value 9",
            "Level value 6\nsetoption name Style value tricky",
        ] {
            assert_eq!(search(option, "go full nodes 2000"), plain, "{option}");
        }
    }
}

#[test]
fn undo_restores_the_count_of_repetitions_and_a_later_position_is_read_afresh() {
    let game = "position startpos moves a1 f5 a1a2 f5f4 a2a1 f4f5 a1a2 f5f4 a2a1 f4f5";
    let said = script(&format!(
        "{game}\nundo\nquery gameover\nundo 3\nundo 0\nquery repetitions\n{game} b2\nundo\nquery repetitions\nundo 10\nquery fen"
    ));
    assert_fit(&said, &["response false", "response 2", "response 3", "response 6/6/6/6/6 w 12 12 0"]);
}

#[test]
fn a_bad_undo_changes_nothing() {
    let said = script("moves c3\nundo 2\nundo -1\nundo 1 1\ngo nodes 1 searchmoves a1");
    let errors = [
        "info string error: cannot 'undo' 2: the move list has 1",
        "info string error: 'undo' must be followed by a whole number from 0 up, not '-1'",
        "info string error: unexpected '1' after '1'",
    ];
    assert_fit(&said, &[&errors[..], &["bestmove a1"]].concat());
}

#[test]
fn a_pass_and_a_throw_have_no_origin_and_an_illegal_move_is_an_error() {
    let said = script(
        "position fen 6/6/b5/b5/wbb3 w 0 0\nquery origin pass\nquery origin c3\n\
         setoption name Game value yut\nsetoption name Players value 3\nsetoption name Pieces value 1\n\
         query origin gae\nmoves gae gae@0\nquery board",
    );
    let refusal = ["info string error: illegal move …", "response error"];
    let board = "response 2:p1 hand:p2 hand:p3";
    assert_fit(&said, &["response none", refusal[0], refusal[1], "response none", board]);
}
