//! What is answered at once, what waits, and what ends a search.

use crate::pipe::{Engine, LONG_SEARCH, assert_fit, script};

const WIN_IN_ONE: &str = "position fen 6/6/2wb2/6/6 w 0 0";

#[test]
fn nothing_is_printed_unasked() {
    assert_fit(
        &script("\nstop\nponderhit\nuginewgame\nposition startpos moves\nmoves\nsetoption name Hash value 2"),
        &[],
    );
}

#[test]
fn isready_is_answered_during_a_finite_search_and_a_query_waits() {
    let mut engine = Engine::start();
    engine.send(&format!("{LONG_SEARCH}\nquery turn"));
    engine.assert_no_reply();
    engine.assert_no_reply();
    engine.send("stop\nisready");
    assert_fit(&engine.finish(), &["bestmove …", "response p1", "readyok"]);
}

#[test]
fn a_piped_script_is_answered_in_order_up_to_its_quit() {
    let lines = script("query perft 5\nisready\nmoves c3\nquery turn\nquit\nquery turn");
    assert_fit(&lines, &["response …", "readyok", "response p2"]);
}

#[test]
fn the_end_of_input_lets_finite_searches_finish_and_stops_an_endless_one() {
    let lines = script("go nodes 3000\nmoves c3\ngo depth 2\nquery turn\ngo infinite");
    assert_fit(&lines, &["bestmove …", "bestmove …", "response p2", "bestmove …"]);
}

#[test]
fn stop_ends_every_earlier_go_and_no_later_one() {
    let mut engine = Engine::start();
    engine.send(&format!("{LONG_SEARCH}\n{LONG_SEARCH}\ngo infinite\nstop\n{LONG_SEARCH}"));
    assert_fit(&[engine.reply(), engine.reply(), engine.reply()], &["bestmove …"; 3]);
    engine.assert_no_reply();
    engine.send("stop");
    assert_fit(&engine.finish(), &["bestmove …"]);
}

#[test]
fn quit_ends_the_search_and_drops_what_waits() {
    let mut engine = Engine::start();
    engine.send(&format!("{LONG_SEARCH}\nquery fen\n{LONG_SEARCH}\nquit"));
    assert_fit(&engine.exit(), &["bestmove …"]);
}

#[test]
fn an_endless_search_holds_its_move_back_even_when_solved() {
    let mut engine = Engine::start();
    engine.send(WIN_IN_ONE);
    for go in ["go", "go infinite depth 1", "go ponder depth 1", "go p2time 1", "go p1inc 5 movestogo 2"] {
        engine.send(go);
        while !engine.line().unwrap().contains("score mate 1") {}
        std::thread::sleep(std::time::Duration::from_millis(20));
        engine.send("query p1turn\nstop");
        assert_fit(&[engine.reply(), engine.reply()], &["response true", "bestmove c3e3"]);
    }
}

#[test]
fn a_change_of_state_stops_an_endless_search_and_a_bad_line_does_not() {
    for change in [
        "position startpos",
        "moves c3",
        "uginewgame",
        "setoption name Hash value 2",
        "setoption name Game value yut",
    ] {
        let mut engine = Engine::start();
        engine.send("go infinite\nsetoption name Hash value 0\nmoves z9");
        assert_fit(&[engine.reply(), engine.reply()], &["info string error: …"; 2]);
        engine.assert_no_reply();
        engine.send(&format!("{change}\nisready"));
        assert_fit(&engine.finish(), &["bestmove …", "readyok"]);
    }
}

#[test]
fn each_go_gets_its_bestmove_in_order() {
    let lines = script("go infinite searchmoves a1\ngo infinite searchmoves b2\ngo wrong");
    assert_fit(&lines, &["bestmove a1", "bestmove b2", "info string error: …", "bestmove none"]);
}

#[test]
fn a_go_with_only_the_rivals_clock_is_ended_by_the_next_position() {
    let lines = script("position startpos moves c3\ngo p1time 100\nposition startpos\ngo nodes 10");
    assert_fit(&lines, &["bestmove …"; 2]);
}

#[test]
fn an_error_or_a_warning_is_printed_once() {
    let lines = script("go nodez 5\nisready\nquery turn");
    assert_fit(&lines, &["info string error: …", "bestmove none", "readyok", "response p1"]);
    let mut engine = Engine::start();
    engine.send("go infinite nodez 5\nquery turn");
    assert_fit(&[engine.reply(), engine.reply()], &["info string warning: …", "response p1"]);
    engine.assert_no_reply();
    assert_fit(&engine.finish(), &["bestmove …"]);
}

#[test]
fn a_command_with_a_word_too_many_does_not_act() {
    let mut engine = Engine::start();
    engine.send(&format!("{LONG_SEARCH}\nstop now\nquit now\nisready now"));
    engine.assert_no_reply();
    engine.assert_no_reply();
    engine.send("stop");
    let error = "info string error: …";
    assert_fit(&engine.finish(), &["bestmove …", error, error, error]);
}

#[test]
fn stop_does_not_cut_a_perft_short() {
    assert_eq!(script("query perft 5\nstop"), script("query perft 5"));
}

#[test]
fn ponderhit_makes_the_search_finite_only_if_it_has_a_limit() {
    let mut engine = Engine::start();
    engine.send("go ponder movetime 1");
    std::thread::sleep(std::time::Duration::from_millis(20));
    engine.assert_no_reply();
    engine.send("ponderhit\nquery turn");
    assert_fit(&[engine.reply(), engine.reply()], &["bestmove …", "response p1"]);
    engine.send("go ponder\nponderhit\nquery turn");
    assert_fit(&engine.finish(), &["response p1", "bestmove …"]);
}

#[test]
fn a_long_perft_holds_up_neither_stop_nor_isready_nor_quit() {
    let mut engine = Engine::start();
    engine.send("go infinite\nquery perft 20\nstop");
    assert_fit(&[engine.reply()], &["bestmove …"]);
    engine.assert_no_reply();
    engine.send("quit");
    assert_fit(&engine.exit(), &["info string error: …", "response error"]);
}
