//! Yut Nori's levels. The lowest each have one liking, the middle ones count the race, and the highest
//! weigh the risk of being caught.

use super::Position;
use super::eval::{Blur, Blurred, Net, Temper};
use super::expectimax::Expectimax;
use crate::search::level_search::{Caps, LevelSearch};
use crate::search::levels::{HASH_MEBIBYTES, Ladder, TOP_DIAL, interpolate};
use crate::search::{Options, OutOfMemory, Style};

/// Measured as `docs/ladder.sh` does.
pub(crate) const LADDER: Ladder = Ladder {
    dials: [0, 100, 200, 300, 400, 500, 600, 700, 800, 900],
    ratings: [0, 54, 101, 158, 196, 237, 282, 320, 364, 412],
    styles: [[0, 100, 200, 300, 400, 500, 600, 700, 800, 900]; 3],
};

// Each curve gives a value at some settings of the dial. Noise is a base-2 logarithm.
const NOISE: &[(i32, f64)] = &[(500, 3.0), (600, 2.6), (700, 1.95), (800, 1.4), (900, 0.9), (TOP_DIAL, -3.0)];
const CORNERS: &[(i32, f64)] = &[(0, 0.0), (100, 4.3), (200, 0.0), (300, 0.0), (400, 2.0), (500, 0.0)];
const COMPANY: &[(i32, f64)] = &[(100, 0.0), (200, 2.0), (300, 0.0), (400, 1.25), (500, 0.0)];
const APPETITE: &[(i32, f64)] =
    &[(200, 0.0), (300, 2.9), (400, 4.0), (500, 2.0), (600, 1.5), (700, 0.5), (800, 0.0)];
const RACE: &[(i32, f64)] = &[(400, 0.0), (500, 0.52), (600, 1.0)];
const JUDGEMENT: &[(i32, f64)] = &[(500, 0.0), (600, 0.3), (700, 0.5), (800, 0.8), (900, 1.0)];
const DEPTH: &[(i32, f64)] = &[(900, 1.0), (TOP_DIAL, 3.0)];

/// Enough to plan any hand that comes up in play, and a few milliseconds at most.
const NODES: u64 = 50_000;

fn blur(dial: i32) -> Blur {
    Blur {
        noise: libm::exp2(interpolate(NOISE, dial)) as f32,
        corners: interpolate(CORNERS, dial) as f32,
        company: interpolate(COMPANY, dial) as f32,
        appetite: interpolate(APPETITE, dial) as f32,
        race: interpolate(RACE, dial) as f32,
        judgement: interpolate(JUDGEMENT, dial) as f32,
    }
}

fn temper(style: Style) -> Option<Temper> {
    let calm = Temper::default();
    match style {
        Style::Balanced => None,
        Style::Aggressive => Some(Temper { pursuit: 3.0, spite: 2.0, ..calm }),
        Style::Defensive => Some(Temper { caution: 4.0, ..calm }),
        Style::Tricky => Some(Temper { stacking: 2.0, gathering: 2.0, ..calm }),
    }
}

/// How the level at `dial` judges positions.
pub(super) fn evaluator(net: Net, dial: i32, options: &Options) -> Blurred<Net> {
    Blurred::new(net, blur(LADDER.styled(dial, options.style)), temper(options.style), options.seed)
}

pub(crate) fn search(net: Net, dial: i32, options: &Options) -> Result<LevelSearch<Position>, OutOfMemory> {
    let scorer = || Expectimax::new(net.clone(), 1).map(Box::new);
    Ok(LevelSearch {
        player: Box::new(Expectimax::new(evaluator(net.clone(), dial, options), HASH_MEBIBYTES)?),
        caps: Caps { nodes: NODES, depth: interpolate(DEPTH, dial) as u32 },
        scorers: [scorer()?, scorer()?],
        scoring: Caps { nodes: NODES, depth: 1 },
    })
}
