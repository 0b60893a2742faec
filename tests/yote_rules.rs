//! Each way that a game of Yote ends, and what bad text is told, through the public interface.

use yote_engine::game::{Game, History, Rules};
use yote_engine::yote::Position;

fn position(rules: &str, text: &str) -> Result<Position, String> {
    Position::parse(text, &rules.parse::<Rules>().unwrap()).map_err(|error| error.to_string())
}

/// The result, the reason and how many moves are still legal.
fn ending(rules: &str, text: &str, moves: &str) -> String {
    let mut game = History::new(position(rules, text).unwrap());
    for word in moves.split_whitespace() {
        assert_eq!(game.ending(), None, "before {word}");
        game.play_text(word).unwrap();
    }
    let legal = game.position().moves().len();
    game.ending().map_or(format!("none {legal}"), |end| format!("{} {} {legal}", end.outcome, end.reason))
}

const WALLED_IN: &str = "6/6/b5/b5/wbb3 w 0 0";

#[test]
fn a_side_with_no_pieces_has_lost() {
    assert_eq!(ending("yote", "6/6/2wb2/6/b5 w 0 0", "c3e3xa1"), "p1win captured 0");
    assert_eq!(ending("yote", "6/6/2wb2/6/6 b 0 0", "d3b3"), "p2win captured 0");
    assert_eq!(ending("yote", "6/6/2wb2/6/6 w 0 1", "c3e3"), "none 29");
    assert_eq!(ending("yote RemoveFromHand=true", "6/6/2wb2/6/6 w 0 1", "c3e3xh"), "p1win captured 0");
}

#[test]
fn a_third_repetition_draws_but_takes_no_move_away() {
    let (start, round) = ("5b/6/6/6/w5 w 0 0", "a1a2 f5f4 a2a1 f4f5");
    assert_eq!(ending("yote", start, round), "none 2");
    assert_eq!(ending("yote", start, &format!("{round} {round}")), "draw repetition 2");
}

#[test]
fn the_quiet_limit_draws_unless_the_last_ply_places_or_wins() {
    assert_eq!(ending("yote", "5b/6/6/6/w5 w 1 0 99", "a1a2"), "draw quiet 2");
    assert_eq!(ending("yote", "5b/6/6/6/w5 w 1 0 99", "a2"), "none 2");
    assert_eq!(ending("yote QuietLimit=10", &format!("{WALLED_IN} 9"), "pass"), "draw quiet 6");
    assert_eq!(ending("yote Blocked=loss", "6/6/b5/b5/wb1b2 b 0 0 99", "d1c1"), "p2win blocked 0");
}

#[test]
fn a_blocked_side_passes_loses_or_is_counted() {
    assert_eq!(ending("yote", WALLED_IN, ""), "none 1");
    assert_eq!(ending("yote Blocked=loss", WALLED_IN, ""), "p2win blocked 0");
    assert_eq!(ending("yote Blocked=count", WALLED_IN, ""), "p2win blocked 0");
    assert_eq!(ending("yote Blocked=count", "6/6/bbbbbb/bbbbbb/wwwwww w 0 0", ""), "p2win blocked 0");
    assert_eq!(ending("yote Blocked=count", "6/bbbbbb/bbbbbb/wwwwww/wwwwww w 0 0", ""), "draw blocked 0");
    assert_eq!(ending("yote Blocked=count", "wwwbb1/wwbb2/wwbb2/wwbb2/wwbb2 w 0 0", ""), "p1win blocked 0");
}

#[test]
fn three_pieces_each_draw_under_the_house_rule() {
    let start = "bbb3/6/2wb2/6/ww3b w 0 0";
    assert_eq!(ending("yote ThreePieceDraw=true", start, "c3e3xf1"), "draw threepieces 0");
    assert_eq!(ending("yote", start, "c3e3xf1"), "none 4");
}

#[test]
fn an_impossible_position_is_told_why() {
    for (rules, text, cause) in [
        ("yote", "6/6/6/6 w 12 12", "5 ranks, not 4"),
        ("yote", "6/6/w6/6/6 w 11 12", "rank 3 has 7 squares"),
        ("yote", "6/6/x5/6/6 w 11 12", "'x' is not"),
        ("yote", "6/6/6/6/6 r 12 12", "not 'r'"),
        ("yote", "6/6/6/6/6 w 13 12", "not '13'"),
        ("yote", "b5/6/6/6/6 w 12 12", "Black has 13 pieces"),
        ("yote", "6/6/6/6/6 w 0 0", "neither side"),
        ("yote", "6/6/6/6/6 w 12 12 -1", "not '-1'"),
        ("yote", "6/6/6/6/6", "found 1 fields"),
        ("yote-phased", "6/6/6/6/6 b 12 12", "in yote-phased"),
    ] {
        let message = position(rules, text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_illegal_move_is_told_why() {
    for (rules, word, cause) in [
        ("yote", "g1", "a move reads like"),
        ("yote", "c3e3", "one of c3e3xa1, c3e3xf5"),
        ("yote", "c3e3xd3", "d3 is the jumped piece"),
        ("yote", "c3e3xb2", "no enemy on b2 to remove"),
        ("yote", "c3e3xh", "RemoveFromHand is off"),
        ("yote", "c3c5xa1", "no enemy on c4 to jump"),
        ("yote", "c3c4xa1", "a step removes nothing"),
        ("yote", "c3d4", "neither a step nor a jump"),
        ("yote", "a1a2", "no piece on a1"),
        ("yote", "d3", "d3 is occupied"),
        ("yote", "pass", "only when there is no other move"),
        ("yote MandatoryCapture=true", "b2", "MandatoryCapture"),
        ("yote-phased", "c3c4", "may only place"),
    ] {
        let message =
            position(rules, "5b/6/2wb2/6/b5 w 2 2").unwrap().parse_move(word).unwrap_err().to_string();
        assert!(message.contains(word) && message.contains(cause), "{message}");
    }
}
