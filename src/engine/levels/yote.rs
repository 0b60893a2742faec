//! Yote's levels. As the dial rises the player first judges each move more clearly, and then
//! searches further.

use super::{Caps, Ladder, Rung, TOP_DIAL, interpolate};
use crate::eval::yote::is_mopping_up;
use crate::game::GameName;
use crate::yote::Position;

const fn rung(dial: i32, elo: i32) -> Rung {
    Rung { dial, elo }
}

// Both tables come from `docs/ladder.sh`.
const YOTE: Ladder = Ladder {
    floor: rung(0, 248),
    levels: [
        rung(62, 297),
        rung(174, 553),
        rung(258, 799),
        rung(377, 1042),
        rung(450, 1320),
        rung(553, 1562),
        rung(643, 1797),
        rung(704, 2028),
        rung(783, 2261),
    ],
};

const PHASED: Ladder = Ladder {
    // Dial 0 measures no weaker than level 1.
    floor: rung(28, 254),
    levels: [
        rung(28, 254),
        rung(164, 446),
        rung(240, 677),
        rung(359, 853),
        rung(435, 1044),
        rung(523, 1247),
        rung(618, 1426),
        rung(692, 1619),
        rung(801, 1841),
    ],
};

pub(in crate::engine) fn ladder(game: GameName) -> &'static Ladder {
    if game == GameName::YotePhased { &PHASED } else { &YOTE }
}

// Each curve gives a value at some settings of the dial. Noise and nodes are base-2 logarithms.
const NOISE: &[(i32, f64)] = &[(0, 13.0), (100, 10.0), (200, 8.6), (400, 7.2), (650, 5.0), (TOP_DIAL, 2.5)];
const NODES: &[(i32, f64)] = &[(380, 0.0), (420, 3.0), (650, 7.0), (TOP_DIAL, 17.0)];

/// Enough to hunt down a last piece or two, which no one enjoys seeing fail.
const MOPPING_UP_NODES: u64 = 2000;

/// The most that noise adds to or takes from an evaluation, in centipieces.
pub(in crate::engine) fn noise(dial: i32) -> i32 {
    libm::exp2(interpolate(NOISE, dial)) as i32
}

pub(in crate::engine) fn caps(dial: i32) -> impl Fn(&Position) -> Caps {
    let nodes = libm::exp2(interpolate(NODES, dial)) as u64;
    move |position| {
        let finishing = is_mopping_up(position) && position.our_pieces() > position.their_pieces();
        Caps { nodes: if finishing { nodes.max(MOPPING_UP_NODES) } else { nodes }, depth: u32::MAX }
    }
}
