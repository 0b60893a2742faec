//! Games of the engine against itself, with what it said at each move.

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
