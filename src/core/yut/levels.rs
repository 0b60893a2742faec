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
    styles: [
        [0, 100, 200, 300, 400, 500, 600, 750, 880, 1000],
        [0, 100, 200, 300, 400, 500, 600, 700, 830, 950],
        [0, 100, 200, 300, 400, 500, 600, 750, 900, 1000],
    ],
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

/// What multiplies a style's likings. With less noise, less is needed for them to show.
const TEMPER: &[(i32, f64)] = &[(600, 1.0), (700, 0.7), (800, 0.55), (900, 0.42)];
// Any plan beats a low level's, so each style has a fault to match: it scatters its pieces and leaves them open, or it
// passes captures by. These are in throws, by level, and set so that the style is as strong as `balanced`.
const AGGRESSIVE_SPITE: [f64; 10] = [11.0, 11.0, 11.0, 16.0, 16.0, 16.0, 16.0, 11.2, 8.1, 6.7];
const AGGRESSIVE_RASHNESS: [f64; 10] = [7.8, 7.9, 8.0, 8.2, 7.8, 5.9, 4.3, 1.6, -0.2, -0.4];
const DEFENSIVE_MERCY: [f64; 10] = [0.5, 1.7, 0.0, 2.3, 3.5, 1.9, 1.0, 0.0, -1.0, -0.3];
const TRICKY_MERCY: [f64; 10] = [8.8, 4.5, 1.5, 3.6, 3.3, 0.9, 0.4, -0.9, -1.7, -1.7];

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

fn temper(style: Style, dial: i32) -> Option<Temper> {
    let (calm, weight) = (Temper::default(), interpolate(TEMPER, dial) as f32);
    let by_level =
        |row: [f64; 10]| interpolate(&Vec::from_iter(LADDER.dials.into_iter().zip(row)), dial) as f32;
    Some(match style {
        Style::Balanced => return None,
        Style::Aggressive => {
            let (spite, care) = (by_level(AGGRESSIVE_SPITE), -by_level(AGGRESSIVE_RASHNESS));
            Temper { pursuit: 24.0 * weight, spite, caution: care, stacking: care, ..calm }
        }
        Style::Defensive => Temper { caution: 16.0 * weight, spite: -by_level(DEFENSIVE_MERCY), ..calm },
        Style::Tricky => {
            Temper { stacking: 7.0 * weight, gathering: 3.0 * weight, spite: -by_level(TRICKY_MERCY), ..calm }
        }
    })
}

/// How the level at `dial` judges positions.
pub(super) fn evaluator(net: Net, dial: i32, options: &Options) -> Blurred<Net> {
    Blurred::new(net, blur(LADDER.styled(dial, options.style)), temper(options.style, dial), options.seed)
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
