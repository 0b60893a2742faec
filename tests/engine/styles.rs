//! Each style shows in both games, and `easy` varies its openings and learns from a capture.

use std::collections::HashSet;

use yote_engine::engine::{Engine, Limits};
use yote_engine::game::{Game, History};
use yote_engine::{yote, yut};

use crate::habits::{Habits, Rate, STYLES, steps};
use crate::pipe::{assert_fit, script};
use crate::rivals::Rivals;
use crate::sparring::{can_capture, is_capture, options};

fn assert_styles_show<G: Habits>(name: &str, level: u32, games: u64) {
    let [balanced, aggressive, defensive, tricky] = STYLES.map(|style| {
        let sides = [style, "balanced"].map(|style| format!("Level={level} Style={style}"));
        let (mut rivals, mut rates) =
            (Rivals::<G>::new(name, [&sides[0], &sides[1]], 100_000), Default::default());
        for number in 0..games {
            let (game, seat) = rivals.play(number, "");
            G::watch(&game, seat, &rivals.rules, &mut rates);
        }
        rates.map(Rate::percent)
    });
    // So few games show a difference, and the benchmark its size.
    let ratios = [aggressive[0] / balanced[0], balanced[1] / defensive[1], tricky[2] / balanced[2]];
    assert!(ratios.iter().all(|&ratio| ratio > 1.3), "{name}, level {level}: {ratios:?}");
}

#[test]
fn each_style_has_its_habit_in_yote() {
    assert_styles_show::<yote::Position>("yote", 4, 12);
}

#[test]
fn each_style_has_its_habit_in_yut_nori() {
    [1, 9].into_iter().for_each(|level| assert_styles_show::<yut::Position>("yut", level, 30));
}

#[test]
fn no_style_passes_over_a_win() {
    for (style, level) in STYLES.into_iter().flat_map(|style| [(style, 1), (style, 6)]) {
        let said = script(&format!(
            "setoption name Level value {level}\nsetoption name Style value {style}\n\
             position fen 6/6/2wb2/6/w4b w 3 0\ngo depth 9\n\
             setoption name Game value yut\nposition fen 19,h,h,h/0,0,0,0 1 do move\ngo depth 9"
        ));
        assert_fit(&said, &["bestmove c3e3xf1", "bestmove do@19"]);
    }
}

#[test]
fn a_style_at_full_strength_says_that_it_does_nothing() {
    let note = "info string Style tricky does nothing at full strength: set Level or Elo";
    assert_fit(&script("setoption name Style value tricky\ngo nodes 1"), &[note, "bestmove …"]);
    assert!(options("yote", &[]).effect_of("Style").is_err());
    assert!(options("yut", &[("Elo", 100)]).effect_of("Style").is_ok());
}

#[test]
fn easy_opens_on_many_squares_and_seldom_in_a_corner() {
    let options = options("yote", &[("Level", 4)]);
    let (mut engine, game) =
        (Engine::new(&options).unwrap(), History::new(yote::Position::start(options.rules())));
    let firsts = Vec::from_iter((0..120).map(|seed| {
        engine.new_game(seed);
        engine.search(&game, &Limits::depth(9)).unwrap().best.to_string()
    }));
    let corners = firsts.iter().filter(|first| ["a1", "a5", "f1", "f5"].contains(&first.as_str())).count();
    assert!(corners < 40 && HashSet::<_>::from_iter(&firsts).len() >= 15, "{firsts:?}");
}

#[test]
fn easy_leaves_fewer_pieces_open_just_after_a_capture() {
    let mut rivals = Rivals::<yote::Position>::new("yote", ["Level=4"; 2], 100_000);
    let (mut just_after, mut otherwise) = (Rate::default(), Rate::default());
    for (game, _) in (0..20).map(|number| rivals.play(number, "")) {
        for ((position, mv), &last) in steps(&game).skip(1).zip(game.moves()) {
            let gives = |mv| can_capture(&position.play(mv));
            if !is_capture(mv) && !position.moves().into_iter().all(gives) {
                if is_capture(last) { &mut just_after } else { &mut otherwise }.add(gives(mv));
            }
        }
    }
    assert!(
        just_after.1 > 50 && just_after.percent() < otherwise.percent() / 4.0,
        "{just_after:?}, {otherwise:?}"
    );
}
