//! `wdl` against the outcomes of self-play.

use rayon::prelude::*;
use yote_engine::engine::{Engine, Limits, Options, Score};
use yote_engine::game::{Game, History, Outcome};
use yote_engine::yote::Position;

/// A decision: what the engine said, and whether the mover then won (0), drew (1) or lost (2).
pub struct Forecast {
    pub position: Position,
    pub score: Score,
    pub wdl: [f32; 3],
    pub outcome: usize,
}

/// Game `number`, of either variant, from up to thirteen random placements that leave no jump.
pub fn self_play(number: u64, nodes: u64) -> Vec<Forecast> {
    let mut options = Options::default();
    options.set("Game", ["yote", "yote-phased"][number as usize % 2]).unwrap();
    options.set("Hash", 1).unwrap();
    let mut dice = options.clone();
    dice.set("Search", "random").unwrap();
    dice.set("Seed", number).unwrap();
    let [mut engine, mut dice] = [&options, &dice].map(|options| Engine::<Position>::new(options).unwrap());
    let (mut game, limits) = (History::new(Position::start(options.rules())), Limits::nodes(nodes));
    for _ in 0..2 + number / 2 % 12 {
        let mv = dice.search(&game, &limits).unwrap().best;
        let replies = game.position().play(mv).moves();
        if mv.to_string().len() == 2 && replies.iter().all(|reply| !reply.to_string().contains('x')) {
            game.play(mv);
        }
    }
    let mut said = Vec::new();
    while game.ending().is_none() {
        let line = engine.search(&game, &limits).unwrap().lines.remove(0);
        said.push((*game.position(), line.score, line.wdl.unwrap()));
        game.play(line.moves[0]);
    }
    let outcome = |position: Position| match game.ending().unwrap().outcome {
        Outcome::Win(seat) => 2 * usize::from(seat != position.mover()),
        _ => 1,
    };
    said.into_iter()
        .map(|(position, score, wdl)| Forecast { position, score, wdl, outcome: outcome(position) })
        .collect()
}

/// For wins, draws and losses, in each of ten bins: how much oftener it happened than was said.
pub fn errors(forecasts: &[Forecast]) -> [[f64; 10]; 3] {
    [0, 1, 2].map(|outcome| {
        let mut bins = [(0.0, 0.0); 10];
        for forecast in forecasts {
            let said = f64::from(forecast.wdl[outcome]);
            let (count, surplus) = &mut bins[((said * 10.0) as usize).min(9)];
            *count += 1.0;
            *surplus += f64::from(forecast.outcome == outcome) - said;
        }
        bins.map(|(count, surplus)| surplus / count)
    })
}

#[test]
fn the_chances_of_a_few_games_add_up_and_follow_the_score() {
    let forecasts: Vec<_> = (0..12).flat_map(|number| self_play(number, 100)).collect();
    for Forecast { position, score, wdl: [win, draw, loss], .. } in &forecasts {
        assert!((win + draw + loss - 1.0).abs() < 1e-5 && draw >= &0.0, "{position}");
        match score {
            Score::Centipieces(100..) | Score::Mate(1..) => assert!(win > loss, "{position}"),
            Score::Centipieces(..-100) | Score::Mate(_) => assert!(win < loss, "{position}"),
            _ => {}
        }
    }
    let sure: Vec<_> = forecasts.iter().filter(|forecast| forecast.wdl[0] > 0.95).collect();
    assert!(sure.len() > 20 && sure.iter().filter(|it| it.outcome == 0).count() * 10 > sure.len() * 8);
}

#[test]
#[ignore = "takes 45 minutes of one core: cargo test --release --test engine chances -- --ignored --nocapture"]
fn the_chances_are_within_three_points_in_each_of_ten_bins() {
    let games = (2_000_000..2_024_000).into_par_iter();
    let forecasts: Vec<_> = games.flat_map_iter(|number| self_play(number, 2000)).collect();
    let errors = errors(&forecasts);
    println!("{errors:+.3?}");
    assert!(errors.as_flattened().iter().all(|error| error.abs() < 0.03));
}
