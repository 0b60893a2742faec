//! Prints each style's strength against `balanced` from the start position, and its habits in those games.
//! `cargo bench --bench styles -- GAME LEVEL GAMES` measures one level, such as `yote 4 1000`.

#[allow(dead_code)]
#[path = "../../tests/engine/habits.rs"]
mod habits;
#[allow(dead_code)]
#[path = "../../tests/engine/rivals.rs"]
mod rivals;

use habits::{Habits, STYLES};
use rivals::Rivals;
use yote_engine::game::Outcome;
use yote_engine::{yote, yut};

/// The styles were set on other games.
const FIRST_GAME: u64 = 3_000_000_000;
/// Habits show in fewer games than strength does, and take longer to count.
const WATCHED_GAMES: u64 = 300;

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    if let [game, level, games] = &words[..] {
        return measure(game, level.parse().expect("a level"), games.parse().expect("a number of games"));
    }
    for game in ["yote", "yote-phased", "yut"] {
        for level in 1..=9 {
            let games = match level {
                _ if game == "yut" => 6000,
                4 | 6 => 1000,
                7 | 8 => 100,
                _ => 300,
            };
            measure(game, level, games);
        }
    }
}

fn measure(game: &str, level: u32, games: u64) {
    let compare = if game == "yut" { compare::<yut::Position> } else { compare::<yote::Position> };
    compare(game, level, games);
}

fn compare<G: Habits>(name: &str, level: u32, games: u64) {
    for style in STYLES {
        let games = if style == "balanced" { games.min(WATCHED_GAMES) } else { games };
        let sides = [style, "balanced"].map(|style| format!("Level={level} Style={style}"));
        let mut rivals = Rivals::<G>::new(name, [&sides[0], &sides[1]], u32::MAX.into());
        let (mut habits, mut scores) = (Default::default(), Vec::new());
        for number in 0..games {
            let (game, seat) = rivals.play(FIRST_GAME + number, "");
            scores.push(match game.ending().unwrap().outcome {
                Outcome::Win(winner) => f64::from(winner == seat),
                Outcome::Draw => 0.5,
            });
            if number < WATCHED_GAMES {
                G::watch(&game, seat, &rivals.rules, &mut habits);
            }
        }
        let habits = G::NAMES.iter().zip(habits).map(|(name, rate)| format!(", {name} {rate}%"));
        println!(
            "{name}, level {level}, {style}: {} in {games} games{}",
            elo(&scores),
            String::from_iter(habits)
        );
    }
}

/// The difference in Elo and its 95% interval, from pairs of games.
fn elo(scores: &[f64]) -> String {
    let pairs = Vec::from_iter(scores.chunks_exact(2).map(|pair| (pair[0] + pair[1]) / 2.0));
    let count = pairs.len() as f64;
    let mean = pairs.iter().sum::<f64>() / count;
    let error = 1.96 * pairs.iter().map(|pair| (pair - mean).powi(2)).sum::<f64>().sqrt() / count;
    let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
    format!("{:+.0} ± {:.0} Elo", elo(mean), (elo(mean + error) - elo(mean - error)) / 2.0)
}
