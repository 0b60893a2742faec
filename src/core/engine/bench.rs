//! Fixed work that measures speed, and whose node count is the signature of the search.

use std::error::Error;
use std::time::{Duration, Instant};

use super::{Engine, Options};
use crate::cpu::with_cpu;
use crate::game::{Game, GameName, History, Rules};
use crate::protocol::Limits;
use crate::search::{Host, Searchable};
use crate::seed::Quick;
use crate::yote::Position;

/// A depth limit, unlike a node limit, makes the count change whenever the search does.
pub const DEPTH: u32 = 20;

/// The net that the searches need.
pub const NET: Option<&str> = Position::NET;

/// Openings, middlegames and endgames of both variants.
const POSITIONS: &[(&str, &str)] = &[
    ("yote", "6/6/6/6/6 w 12 12 0"),
    ("yote", "b4b/6/2w3/4b1/w1w3 w 9 9 0"),
    ("yote", "bb2b1/b5/3w1b/w5/ww2ww b 6 7 1"),
    ("yote", "1bb2b/b2b2/5w/ww1w2/1w2w1 w 2 3 0"),
    ("yote", "b1b2b/1b2b1/6/w2ww1/1w3w b 0 0 4"),
    ("yote", "1b4/4b1/2w3/w5/3w1w w 0 1 0"),
    ("yote", "6/1b2b1/6/2w3/w3w1 w 0 0 10"),
    ("yote-phased", "6/6/6/6/6 w 12 12 0"),
    ("yote-phased", "bb2bb/b4w/2b3/w4w/ww3w w 6 6 0"),
    ("yote-phased", "bbb1bb/bb1bbw/bw2bw/wwbw1w/www1ww w 0 0 0"),
    ("yote-phased", "bb1b1b/b1b2b/1w2b1/w1w2w/ww1w1w b 0 0 2"),
    ("yote-phased", "b2b2/1b3b/6/w1w1w1/1w4 w 0 0 6"),
];

/// Whether the count says anything about the searches of this game.
pub fn covers(game: GameName) -> bool {
    POSITIONS.iter().any(|(name, _)| *name == game.to_string())
}

/// How much was done, and in what time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub count: u64,
    pub time: Duration,
}

/// Searches every position afresh with the default options, and gives the nodes. `report` is told
/// each position's game, text and nodes.
pub fn search(
    depth: u32,
    host: &dyn Host,
    mut report: impl FnMut(&str, &str, u64),
) -> Result<Work, Box<dyn Error + Send + Sync>> {
    let mut total = Work::default();
    for &(game, text) in POSITIONS {
        let options = Options::from(game.parse::<Rules>()?);
        let history = History::new(Position::parse(text, &options.rules)?);
        let mut engine = Engine::new(&options)?;
        let started = host.now();
        let nodes = engine.search_with(&history, &[], &Limits::depth(depth), host, &mut |_| {})?.nodes;
        total = Work { count: total.count + nodes, time: total.time + host.now().saturating_sub(started) };
        report(game, text, nodes);
    }
    Ok(total)
}

/// Plays `games` uniformly random games of `yote`, and gives the plies.
pub fn playouts(games: u64) -> Work {
    let start = Position::start(&Rules::default());
    let mut rng = Quick::new(0);
    let started = Instant::now();
    let mut plies = 0;
    with_cpu!(cpu => for _ in 0..games {
        plies += u64::from(start.playout(cpu, &mut rng).1);
    });
    Work { count: plies, time: started.elapsed() }
}
