//! Yut Nori's levels. As the dial rises the player first notices captures, then judges the race, then
//! learns to weigh the risk of being caught, and last looks past the next throw.

use super::{Caps, Ladder, Rung, TOP_DIAL, interpolate};
use crate::eval::yut::Blur;

/// From `docs/ladder.sh`.
pub(in crate::engine) const LADDER: Ladder = Ladder {
    floor: Rung { dial: 0, elo: 0 },
    levels: [
        Rung { dial: 122, elo: 218 },
        Rung { dial: 197, elo: 247 },
        Rung { dial: 361, elo: 273 },
        Rung { dial: 446, elo: 297 },
        Rung { dial: 518, elo: 327 },
        Rung { dial: 579, elo: 356 },
        Rung { dial: 643, elo: 388 },
        Rung { dial: 721, elo: 417 },
        Rung { dial: 800, elo: 443 },
    ],
};

// Each curve gives a value at some settings of the dial. Noise is a base-2 logarithm.
const NOISE: &[(i32, f64)] = &[(0, 5.0), (200, 4.0), (600, 1.5), (900, 0.0), (TOP_DIAL, -3.0)];
const APPETITE: &[(i32, f64)] = &[(0, -0.3), (200, 0.6), (700, 0.0)];
const JUDGEMENT: &[(i32, f64)] = &[(300, 0.0), (700, 1.0)];
const DEPTH: &[(i32, f64)] = &[(900, 1.0), (TOP_DIAL, 3.0)];

/// Enough to plan any hand that comes up in play, and a few milliseconds at most.
const NODES: u64 = 50_000;

pub(in crate::engine) fn blur(dial: i32) -> Blur {
    Blur {
        noise: libm::exp2(interpolate(NOISE, dial)) as f32,
        judgement: interpolate(JUDGEMENT, dial) as f32,
        appetite: interpolate(APPETITE, dial) as f32,
    }
}

pub(in crate::engine) fn caps(dial: i32) -> Caps {
    Caps { nodes: NODES, depth: interpolate(DEPTH, dial) as u32 }
}
