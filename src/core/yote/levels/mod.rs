//! Yote's levels. As the dial rises the player first notices captures and danger, then judges more
//! clearly, and then searches further.

mod advice;
mod player;
mod sight;
mod style;

use std::sync::Arc;

pub(crate) use advice::advice;
use player::Player;

use super::Position;
use super::alphabeta::{AlphaBeta, Params};
use super::eval::{Evaluator, Net, NetEvaluator};
use crate::game::GameName;
use crate::search::level_search::{Caps, LevelSearch};
use crate::search::levels::Ladder;
use crate::search::{Options, OutOfMemory};

// Measured as `docs/ladder.sh` does.
const YOTE: Ladder = Ladder {
    dials: [0, 38, 78, 138, 220, 415, 487, 576, 704, 792],
    ratings: [49, 506, 794, 1053, 1383, 1738, 1992, 2203, 2483, 2733],
    styles: [[0, 38, 78, 138, 220, 415, 487, 576, 704, 792]; 3],
};
const PHASED: Ladder = Ladder {
    dials: [0, 10, 33, 85, 155, 260, 450, 515, 581, 703],
    ratings: [112, 192, 423, 656, 850, 1114, 1351, 1537, 1731, 1930],
    styles: [[0, 10, 33, 85, 155, 260, 450, 515, 581, 703]; 3],
};

fn ladder(options: &Options) -> &'static Ladder {
    if options.rules.game() == GameName::YotePhased { &PHASED } else { &YOTE }
}

/// The dial that `options` ask for, or `None` for full strength.
pub(crate) fn dial(options: &Options, notes: &mut Vec<String>) -> Option<i32> {
    ladder(options).dial(options, notes)
}

pub(crate) fn search(
    net: Arc<Net>,
    dial: i32,
    options: &Options,
) -> Result<LevelSearch<Position>, OutOfMemory> {
    let dial = ladder(options).styled(dial, options.style);
    let evaluator = NetEvaluator::new(net.clone());
    let params = Params { contempt: 0, ..Params::defaults(evaluator.has_policy()) };
    let scorer = || AlphaBeta::new(evaluator.clone(), 1, params).map(Box::new);
    Ok(LevelSearch {
        player: Box::new(Player::new(net, dial, options.style, options.seed)?),
        // The player's own cap changes from turn to turn.
        caps: Caps { nodes: u64::MAX, depth: u32::MAX },
        scorers: [scorer()?, scorer()?],
        // Depth 3 takes about 100 nodes.
        scoring: Caps { nodes: 2000, depth: 3 },
    })
}
