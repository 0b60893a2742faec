//! Yote's levels. As the dial rises the player first notices captures and danger, then judges more
//! clearly, and then searches further.

use super::{Caps, HASH_MEBIBYTES, Ladder, Rung, TOP_DIAL, interpolate, limited};
use crate::eval::yote::{Blur, Blurred, NetEvaluator};
use crate::game::GameName;
use crate::search::alphabeta::{AlphaBeta, Params};
use crate::search::{Choice, Job, OutOfMemory, Report, Search};
use crate::yote::{Move, Position};

const fn rung(dial: i32, elo: i32) -> Rung {
    Rung { dial, elo }
}

// Both tables come from `docs/ladder.sh`.
const YOTE: Ladder = Ladder {
    floor: rung(0, 52),
    levels: [
        rung(98, 364),
        rung(180, 629),
        rung(273, 917),
        rung(380, 1201),
        rung(463, 1486),
        rung(505, 1762),
        rung(581, 2037),
        rung(687, 2309),
        rung(777, 2599),
    ],
};

const PHASED: Ladder = Ladder {
    floor: rung(0, 89),
    levels: [
        rung(111, 338),
        rung(232, 567),
        rung(364, 773),
        rung(454, 983),
        rung(502, 1217),
        rung(568, 1443),
        rung(678, 1666),
        rung(770, 1886),
        rung(898, 2117),
    ],
};

pub(in crate::engine) fn ladder(game: GameName) -> &'static Ladder {
    if game == GameName::YotePhased { &PHASED } else { &YOTE }
}

// Each curve gives a value at some settings of the dial. Noise and nodes are base-2 logarithms.
const GREED: &[(i32, f64)] =
    &[(0, -4.0), (100, 1.5), (200, 7.0), (300, 17.0), (380, 21.0), (500, 20.0), (620, 0.0)];
const JUDGEMENT: &[(i32, f64)] =
    &[(0, 0.0), (100, 0.01), (200, 0.035), (300, 0.085), (380, 0.17), (450, 0.32), (500, 0.55), (560, 1.0)];
const NOISE: &[(i32, f64)] = &[(560, 6.6), (750, 5.0), (TOP_DIAL, 2.5)];
const NODES: &[(i32, f64)] = &[(440, 0.0), (490, 3.0), (750, 7.5), (TOP_DIAL, 15.0)];

/// Enough sight to hunt down a last piece or two, which no one enjoys seeing fail, and enough noise
/// to vary the play.
const FINISHING_BLUR: Blur = Blur { noise: 4, judgement: 1.0, greed: 0.0 };
const FINISHING_NODES: u64 = 2000;

/// The player at this setting of the dial.
pub(in crate::engine) fn search(
    evaluator: NetEvaluator,
    dial: i32,
    seed: u64,
) -> Result<Box<dyn Search<Position>>, OutOfMemory> {
    // Unlike full strength, a level takes a draw when it stands worse.
    let params = Params { contempt: 0, ..Params::default() };
    let seeing = |blur, nodes| {
        let evaluator = Blurred::new(evaluator.clone(), blur, seed);
        let search = Box::new(AlphaBeta::new(evaluator, HASH_MEBIBYTES, params)?);
        Ok(limited(search, Caps { nodes, depth: u32::MAX }))
    };
    let blur = Blur {
        noise: libm::exp2(interpolate(NOISE, dial)) as i32,
        judgement: interpolate(JUDGEMENT, dial) as f32,
        greed: interpolate(GREED, dial) as f32,
    };
    let nodes = libm::exp2(interpolate(NODES, dial)) as u64;
    let (usual, finishing) = (seeing(blur, nodes)?, seeing(FINISHING_BLUR, nodes.max(FINISHING_NODES))?);
    Ok(Box::new(Player { usual, finishing }))
}

/// The root picks the search: if the noise ended inside the tree, the capture that leads to a clear
/// view would always lose to some overrated quiet move.
struct Player {
    usual: Box<dyn Search<Position>>,
    finishing: Box<dyn Search<Position>>,
}

impl Search<Position> for Player {
    fn reset(&mut self, seed: u64) {
        self.usual.reset(seed);
        self.finishing.reset(seed);
    }

    fn search(&mut self, job: &Job<'_, Position>, report: Report<'_, Move>) -> Choice<Move> {
        let position = job.history.position();
        let (ours, theirs) = (position.our_pieces(), position.their_pieces());
        let search = if theirs <= 2 && ours >= 2 * theirs { &mut self.finishing } else { &mut self.usual };
        search.search(job, report)
    }
}
