//! Yote's levels. As the dial rises the player first notices captures and danger, then judges more
//! clearly, and then searches further.

mod player;
mod sight;

use std::sync::Arc;

use player::Player;

use super::Position;
use super::alphabeta::{AlphaBeta, Params};
use super::eval::{Evaluator, Net, NetEvaluator};
use crate::game::GameName;
use crate::search::level_search::{Caps, LevelSearch};
use crate::search::levels::{Ladder, Rung};
use crate::search::{Options, OutOfMemory};

const fn rung(dial: i32, elo: i32) -> Rung {
    Rung { dial, elo }
}

// At each dial, the level is the equal of `e0476e2` with that `Elo`: see `docs/levels.md`.
const YOTE: Ladder = Ladder {
    floor: rung(0, 52),
    levels: [
        rung(38, 540),
        rung(78, 832),
        rung(138, 1118),
        rung(220, 1493),
        rung(415, 1771),
        rung(487, 1970),
        rung(576, 2188),
        rung(704, 2449),
        rung(792, 2750),
    ],
    ceiling: None,
};

const PHASED: Ladder = Ladder {
    floor: rung(0, 89),
    levels: [
        rung(10, 187),
        rung(33, 377),
        rung(85, 583),
        rung(155, 775),
        rung(260, 988),
        rung(450, 1217),
        rung(515, 1447),
        rung(581, 1637),
        rung(703, 1843),
    ],
    ceiling: Some(rung(910, 2187)),
};

/// The dial that `options` ask for, or `None` for full strength.
pub(crate) fn dial(options: &Options, notes: &mut Vec<String>) -> Option<i32> {
    match options.rules.game() {
        GameName::YotePhased => PHASED.dial(options, notes),
        _ => YOTE.dial(options, notes),
    }
}

pub(crate) fn search(net: Arc<Net>, dial: i32, seed: u64) -> Result<LevelSearch<Position>, OutOfMemory> {
    let evaluator = NetEvaluator::new(net.clone());
    let params = Params { contempt: 0, ..Params::defaults(evaluator.has_policy()) };
    let scorer = || AlphaBeta::new(evaluator.clone(), 1, params).map(Box::new);
    Ok(LevelSearch {
        player: Box::new(Player::new(net, dial, seed)?),
        // The player's own cap changes from turn to turn.
        caps: Caps { nodes: u64::MAX, depth: u32::MAX },
        scorers: [scorer()?, scorer()?],
        // Depth 3 takes about 100 nodes.
        scoring: Caps { nodes: 2000, depth: 3 },
    })
}
