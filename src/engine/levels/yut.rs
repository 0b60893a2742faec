//! Yut Nori's levels. As the dial rises the player first judges the race more clearly, then learns to
//! weigh the risk of being caught, and last looks past the next throw.

use super::{Caps, Ladder, Rung, TOP_DIAL, interpolate};
use crate::eval::yut::Blur;
use crate::yut::Position;

pub(in crate::engine) const LADDER: Ladder = Ladder {
    floor: Rung { dial: 0, elo: 0 },
    levels: [
        Rung { dial: 100, elo: 30 },
        Rung { dial: 200, elo: 60 },
        Rung { dial: 300, elo: 90 },
        Rung { dial: 400, elo: 120 },
        Rung { dial: 500, elo: 150 },
        Rung { dial: 600, elo: 180 },
        Rung { dial: 700, elo: 210 },
        Rung { dial: 800, elo: 240 },
        Rung { dial: 900, elo: 270 },
    ],
};

// Each curve gives a value at some settings of the dial. Noise is a base-2 logarithm.
const NOISE: &[(i32, f64)] = &[(0, 6.0), (200, 3.5), (600, 1.5), (900, 0.0), (TOP_DIAL, -3.0)];
const JUDGEMENT: &[(i32, f64)] = &[(300, 0.0), (700, 1.0)];
const DEPTH: &[(i32, f64)] = &[(900, 1.0), (TOP_DIAL, 3.0)];

/// Enough to plan any hand that comes up in play, and a few milliseconds at most.
const NODES: u64 = 50_000;

pub(in crate::engine) fn blur(dial: i32) -> Blur {
    Blur {
        noise: libm::exp2(interpolate(NOISE, dial)) as f32,
        judgement: interpolate(JUDGEMENT, dial) as f32,
    }
}

pub(in crate::engine) fn caps(dial: i32) -> impl Fn(&Position) -> Caps {
    move |_| Caps { nodes: NODES, depth: interpolate(DEPTH, dial) as u32 }
}
