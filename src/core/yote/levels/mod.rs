//! Yote's levels. As the dial rises the player first notices captures and danger, then judges more
//! clearly, and then searches further.

mod advice;
mod lesson;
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
    dials: [0, 38, 62, 100, 177, 385, 487, 576, 704, 792],
    ratings: [49, 604, 877, 1169, 1499, 1846, 2129, 2376, 2659, 2887],
    styles: [
        [-36, 8, 47, 89, 156, 415, 665, 735, 790, 830],
        [-80, -58, -39, 11, 115, 250, 487, 585, 720, 820],
        [-55, 0, 40, 90, 183, 378, 488, 590, 720, 815],
    ],
};
const PHASED: Ladder = Ladder {
    dials: [0, 10, 33, 68, 132, 232, 445, 515, 581, 703],
    ratings: [112, 207, 465, 731, 965, 1225, 1499, 1704, 1876, 2115],
    styles: [
        [-32, -20, 19, 56, 148, 285, 570, 665, 745, 832],
        [-80, -73, -50, -11, 50, 184, 487, 535, 610, 748],
        [-51, -28, 10, 55, 124, 228, 452, 520, 590, 705],
    ],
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
        // At less than depth 5, the chances lie twice as far from those of full strength.
        scoring: Caps { nodes: 2000, depth: 5 },
    })
}
