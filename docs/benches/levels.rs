//! Prints the figures of `docs/levels.md` that no ladder gives. The seeds are not those of the tests.

#[allow(dead_code)]
#[path = "../../tests/engine/sparring.rs"]
mod sparring;

use std::ops::Range;

use yote_engine::game::{Game, History};
use yote_engine::yote::Position;

use crate::sparring::*;

fn main() {
    wins_in_endings();
    results_against_simple_bots();
    habits_against_the_beginner();
}

fn seeds(games: u64) -> Range<u64> {
    1_000_000..1_000_000 + games
}

fn wins_in_endings() {
    for level in [4, 6, 9] {
        let tally = hunt(&mut Bot::level("yote", level), seven_or_eight_against_three, seeds(100));
        println!("level {level}, 7 or 8 v 3: {tally}");
    }
}

fn results_against_simple_bots() {
    for game in GAMES {
        for level in [4, 6] {
            let rivals = [Bot::FirstMove, Bot::Beginner, Bot::HastyBeginner];
            let [first, beginner, hasty] =
                rivals.map(|mut rival| duel(game, &mut Bot::level(game, level), &mut rival, seeds(200)));
            println!(
                "{game}, level {level}: first move {first}, beginner {beginner}, hasty beginner {hasty}"
            );
        }
    }
}

fn habits_against_the_beginner() {
    for name in GAMES {
        for level in [4, 6, 9] {
            let (bot, start) = (&mut Bot::level(name, level), Position::start(options(name, &[]).rules()));
            let (mut captures, mut gifts) = (Vec::new(), Vec::new());
            for seed in seeds(40) {
                let mut game = play([bot, &mut Bot::Beginner], History::new(start), seed);
                while let Some(mv) = game.undo() {
                    let position = game.position();
                    let is_safe = |mv| !can_capture(&position.play(mv));
                    let safe: Vec<_> = position.moves().into_iter().filter(|&mv| is_safe(mv)).collect();
                    if position.mover() != start.mover() || safe.is_empty() {
                    } else if safe.into_iter().any(is_capture) {
                        captures.push(is_capture(mv));
                    } else if !is_capture(mv) {
                        gifts.push(!is_safe(mv));
                    }
                }
            }
            let [captures, gifts] =
                [captures, gifts].map(|all| (all.iter().filter(|&&it| it).count(), all.len()));
            println!(
                "{name}, level {level}: free captures taken {captures:?}, pieces left hanging {gifts:?}"
            );
        }
    }
}
