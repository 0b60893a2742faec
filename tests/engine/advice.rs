//! `query advice` resigns only lost games, and offers a draw only in dead ones.

use yote_engine::engine::Playable;
use yote_engine::{yote, yut};

use crate::pipe::script;
use crate::rivals::{AdviceRecord, Rivals};

fn advice(options: &str, position: &str) -> String {
    let lines = options.split(' ').map(|word| format!("setoption name {}\n", word.replace('=', " value ")));
    script(&format!("{}position fen {position}\nquery advice", String::from_iter(lines)))
        .join("\n")
        .replace("response ", "")
}

#[test]
fn advice_depends_on_the_level_and_the_rules() {
    let outnumbered = "bb2bb/6/6/wwww2/wwwwww b 0 0";
    for (options, position, expected) in [
        ("Level=9", outnumbered, "resign"),
        ("Elo=0", outnumbered, "play"),
        ("Search=random", outnumbered, "play"),
        ("Level=9 QuietLimit=10", outnumbered, "play"),
        ("Level=9", "bb2bb/6/6/wwww2/wwwwww w 0 0", "play"),
        ("Level=9", "5b/6/6/6/w5 w 0 0", "draw"),
        // The lowest levels blunder in nearly every such ending.
        ("Level=2", "5b/6/6/6/w5 w 0 0", "play"),
        ("Level=9", "6/6/2wb2/6/6 w 0 0", "play"),
        ("Level=4", "bb2bb/6/6/6/ww2ww w 0 0 96", "draw"),
        ("Level=9", "6/6/6/6/w5 b 0 0", "play"),
        ("Game=yut Players=3 Level=4", "0,0,0,0/19,h,h,h/28,h,h,h 1 do move", "resign"),
        ("Game=yut Players=3 Level=4", "0,0,0,0/19,h,h,h/28,h,h,h 2 - throw", "play"),
        ("Game=yut Pieces=1", "0/28 1 mo,mo,mo,gae move", "play"),
    ] {
        assert_eq!(advice(options, position), expected, "{options} in {position}");
    }
}

#[test]
fn there_is_no_advice_on_a_position_that_was_refused() {
    assert!(advice("Level=4", "nonsense").ends_with("was refused\nerror"));
}

fn assert_sound<G: Playable>(rules: &str, options: &str, games: u64) {
    let (mut rivals, mut record) = (Rivals::<G>::new(rules, [options; 2], 100_000), AdviceRecord::default());
    for number in 0..games {
        let (game, _) = rivals.play(2 * number, "");
        rivals.review(&game, &mut record);
    }
    assert!(record.resigned >= 3 && record.saved + record.decided == 0, "{rules}: {record}");
}

#[test]
fn games_that_would_be_resigned_are_lost() {
    assert_sound::<yote::Position>("yote", "Level=4", 6);
    assert_sound::<yut::Position>("yut Finish=pass", "Level=9 Style=defensive", 16);
}
