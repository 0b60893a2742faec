//! What a level sees in one position.

use super::style::indulgence;
use crate::search::Style;
use crate::search::levels::{TOP_DIAL, interpolate};
use crate::yote::eval::Blur;
use crate::yote::{PIECES, Position};

// Each curve gives a value at some settings of the dial. Noise and nodes are base-2 logarithms. Only a style goes below 0.
const GREED: &[(i32, f64)] =
    &[(-100, -30.0), (0, -4.0), (100, 1.5), (200, 7.0), (300, 17.0), (380, 21.0), (500, 20.0), (620, 0.0)];
const JUDGEMENT: &[(i32, f64)] =
    &[(0, 0.0), (100, 0.01), (200, 0.035), (300, 0.085), (380, 0.17), (450, 0.32), (500, 0.55), (560, 1.0)];
const NOISE: &[(i32, f64)] = &[(560, 6.6), (750, 5.0), (TOP_DIAL, 2.5)];
const NODES: &[(i32, f64)] = &[(440, 0.0), (490, 3.0), (750, 7.5), (TOP_DIAL, 15.0)];
const SHELTER: &[(i32, f64)] = &[(0, 0.0), (120, 12.0), (220, 55.0), (430, 55.0), (540, 0.0)];
const CUNNING: &[(i32, f64)] = &[(0, 0.0), (150, 25.0), (300, 110.0), (560, 110.0), (750, 0.0)];
/// The lowest levels never learn, and the higher ones see for themselves.
const WARINESS: &[(i32, f64)] = &[(40, 0.0), (110, 1.0), (420, 1.0), (490, 0.0)];

/// The share of the shelter that a corner lacks, by the pieces placed. Otherwise every game would begin in one.
const BOLDNESS_BY_PLACED: &[(i32, f64)] = &[(0, 1.0), (1, 0.4), (2, 0.0)];
/// What multiplies the cunning after so many plies with no capture or placement.
const CUNNING_BY_STALL: &[(i32, f64)] = &[(0, 1.0), (12, 1.5)];

/// The will to finish is the part of the way to this higher setting that the dial moves for one turn.
const FINISHING_DIAL: &[(i32, f64)] = &[(100, 910.0), (175, 945.0), (500, TOP_DIAL as f64)];
/// The will that comes of a lead, given in per cent of one's own pieces. It is negative for
/// the side behind, so that a level does not defend better for being slowly beaten.
const WILL_BY_LEAD: &[(i32, f64)] = &[(-20, -0.5), (0, 0.0), (17, 0.08), (60, 0.42), (66, 0.7), (75, 0.95)];
/// The will that is added after so many plies with no capture or placement.
const WILL_BY_STALL: &[(i32, f64)] = &[(4, 0.0), (20, 0.2), (50, 0.45)];
/// The power to which the will is raised, by the dial: the lowest levels need a great lead to wake up.
const RELUCTANCE: &[(i32, f64)] = &[(0, 5.0), (50, 2.5), (175, 1.0)];

#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    pub(super) blur: Blur,
    pub(super) nodes: u64,
    /// The chance that it learns from a capture.
    pub(super) wariness: f64,
    /// The centipieces that it gives to play in its style.
    pub(super) indulgence: i32,
}

impl Sight {
    /// The mover's sight, when its level is this setting of the dial.
    pub(super) fn of(dial: i32, style: Style, position: &Position) -> Self {
        let will = libm::pow(will_to_finish(position), interpolate(RELUCTANCE, dial));
        let indulgence = indulgence(style, dial, position);
        let placed = i32::from(PIECES - position.our_hand());
        let dial = dial + (will * (interpolate(FINISHING_DIAL, dial) - f64::from(dial))) as i32;
        let cunning =
            (interpolate(CUNNING, dial) * interpolate(CUNNING_BY_STALL, position.quiet().into())) as f32;
        let blur = Blur {
            noise: libm::exp2(interpolate(NOISE, dial)) as i32,
            judgement: interpolate(JUDGEMENT, dial) as f32,
            // A capture must repay the threat that it uses up.
            greed: interpolate(GREED, dial) as f32 + cunning / 2.0,
            cunning,
            shelter: interpolate(SHELTER, dial) as f32,
            boldness: (interpolate(SHELTER, dial) * interpolate(BOLDNESS_BY_PLACED, placed)) as f32,
        };
        Self {
            blur,
            nodes: libm::exp2(interpolate(NODES, dial)) as u64,
            wariness: interpolate(WARINESS, dial),
            indulgence: (indulgence * f64::from(blur.noise)).round() as i32,
        }
    }
}

/// From 0 to 1.
fn will_to_finish(position: &Position) -> f64 {
    let (ours, theirs) = (position.our_pieces() as i32, position.their_pieces() as i32);
    let by_lead = interpolate(WILL_BY_LEAD, 100 * (ours - theirs) / ours.max(1));
    (by_lead + interpolate(WILL_BY_STALL, position.quiet().into())).clamp(0.0, 1.0)
}
