//! Prints how often a game is saved after `query advice` would resign it, or decided after it would offer a draw.
//! `cargo bench --bench advice -- RULES OPTIONS GAMES` measures one row, such as `yote Level=4 400`.

#[allow(dead_code)]
#[path = "../../tests/engine/rivals.rs"]
mod rivals;

use rivals::{AdviceRecord, Rivals};
use yote_engine::engine::Playable;
use yote_engine::{yote, yut};

/// The limits were set on other games.
const FIRST_GAME: u64 = 4_000_000_000;
/// The search of full strength.
const NODES: u64 = 1000;

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    if let [rules, options, games] = &words[..] {
        return measure(rules, options, games.parse().expect("a number of games"));
    }
    for rules in ["yote", "yote-phased", "yut"] {
        for (level, games) in [(1, 300), (4, 300), (6, 300), (9, 150), (10, 60)] {
            measure(rules, &format!("Level={level}"), games);
        }
    }
}

fn measure(rules: &str, options: &str, games: u64) {
    let record = if rules.starts_with("yut") { record::<yut::Position> } else { record::<yote::Position> };
    println!("{rules}, {options}: {}", record(rules, options, games));
}

fn record<G: Playable>(rules: &str, options: &str, games: u64) -> AdviceRecord {
    // Strong players draw from the start, and full strength would repeat one game.
    let is_strong = ["Level=9", "Level=10"].iter().any(|level| options.contains(level));
    let book = G::BOOKS.iter().find(|book| is_strong && Some(book.0) == rules.split(' ').next());
    let openings = book.map_or(vec![""], |book| book.1.lines().skip(1).collect());
    let nodes = if options.contains("Level=10") { NODES } else { u32::MAX.into() };
    let (mut rivals, mut record) = (Rivals::<G>::new(rules, [options; 2], nodes), AdviceRecord::default());
    for (number, opening) in (0..games).zip(openings.into_iter().cycle()) {
        let (game, _) = rivals.play(FIRST_GAME + 2 * number, opening);
        rivals.review(&game, &mut record);
    }
    record
}
