//! Yut Nori's levels. As the dial rises the player first notices captures, then judges the race, then
//! learns to weigh the risk of being caught, and last looks past the next throw.

use super::{Caps, Ladder, Rung, TOP_DIAL, interpolate};
use crate::eval::yut::Blur;
use crate::yut::Position;

pub(in crate::engine) const LADDER: Ladder = Ladder {
    floor: Rung { dial: 0, elo: 0 },
    levels: [
        Rung { dial: 117, elo: 210 },
        Rung { dial: 174, elo: 240 },
        Rung { dial: 360, elo: 270 },
        Rung { dial: 462, elo: 300 },
        Rung { dial: 530, elo: 330 },
        Rung { dial: 596, elo: 360 },
        Rung { dial: 652, elo: 390 },
        Rung { dial: 717, elo: 420 },
        Rung { dial: 819, elo: 450 },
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

pub(in crate::engine) fn caps(dial: i32) -> impl Fn(&Position) -> Caps {
    move |_| Caps { nodes: NODES, depth: interpolate(DEPTH, dial) as u32 }
}
