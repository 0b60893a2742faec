//! Each route, and each junction that `backdo` meets.

use yote_engine::game::Game;

use crate::{after, position};

/// Where a lone piece on `from` ends up.
fn lands(options: &str, from: &str, throw: &str) -> String {
    let options = format!("Pieces=1 BackDo=true {options}");
    let text = after(&options, &format!("{from}/0 1 {throw} move"), &format!("{throw}@{from}"));
    text.split('/').next().unwrap().to_owned()
}

/// The places where a lone piece stops as it uses `throws`.
fn stops(throws: &str) -> String {
    let step = |at: &mut String, throw| {
        *at = lands("", at, throw);
        Some(at.clone())
    };
    throws.split(' ').scan("0".to_owned(), step).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_outer_route_passes_every_corner_in_20_steps() {
    assert_eq!(stops("yut yut yut yut geol do"), "4 8 12 16 19 h");
}

#[test]
fn the_first_diagonal_crosses_the_centre_in_16_steps() {
    assert_eq!(stops("mo do do gae do do yut do"), "5 20 21 23 24 15 19 h");
}

#[test]
fn the_second_diagonal_crosses_the_centre_in_16_steps() {
    assert_eq!(stops("yut gae yut do do gae do do"), "4 6 10 25 26 27 28 h");
}

#[test]
fn the_shortest_route_turns_at_the_centre_in_11_steps() {
    assert_eq!(stops("mo geol do do do"), "5 22 27 28 h");
}

#[test]
fn backdo_leaves_the_first_diagonal_for_its_corner() {
    assert_eq!(lands("", "20", "backdo"), "5");
}

#[test]
fn backdo_leaves_the_second_diagonal_for_its_corner() {
    assert_eq!(lands("", "25", "backdo"), "10");
}

#[test]
fn backdo_returns_to_the_centre_from_both_sides() {
    assert_eq!([lands("", "27", "backdo"), lands("", "23", "backdo")], ["22", "22"]);
}

#[test]
fn backdo_leaves_the_centre_by_the_first_diagonal() {
    assert_eq!(lands("", "22", "backdo"), "21");
}

#[test]
fn backdo_leaves_the_last_corner_by_the_outer_route() {
    assert_eq!(lands("", "15", "backdo"), "14");
}

#[test]
fn backdo_from_the_first_station_goes_home_or_to_the_start() {
    assert_eq!([lands("", "1", "backdo"), lands("Finish=pass", "1", "backdo")], ["h", "29"]);
}

#[test]
fn backdo_leaves_the_start_by_the_outer_route() {
    assert_eq!(lands("Finish=pass", "29", "backdo"), "19");
}

#[test]
fn under_finish_pass_the_start_is_a_station() {
    let ends =
        [("28", "do"), ("28", "gae"), ("29", "do")].map(|(from, throw)| lands("Finish=pass", from, throw));
    assert_eq!(ends, ["29", "h", "h"]);
    assert_eq!(after("Pieces=1 Finish=pass", "19/29 1 do move", "do@19"), "29/0 1 - throw");
    assert_eq!(position("Pieces=1 Finish=pass", "29/0 1 do move").moves().len(), 1);
}
