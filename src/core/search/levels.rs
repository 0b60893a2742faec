//! `Level` and `Elo`. Both turn one continuous dial, which each game maps to what its search may
//! see: caps on nodes and depth, and noise in the evaluation.

use super::Tunable;
use crate::search::{EvalName, Options, SearchName};

/// The dial runs from 0 to this.
pub(crate) const TOP_DIAL: i32 = 1000;
/// The unlisted option that sets the dial directly, for calibration; -1 leaves it to `Level` and `Elo`.
pub(crate) const DIAL: Tunable = Tunable { name: "Strength", default: -1, min: -1, max: TOP_DIAL };

/// The table that a limited search uses whatever `Hash` is, so that `Hash` cannot change its play.
pub(crate) const HASH_MEBIBYTES: usize = 4;

/// A setting of the dial, and its measured rating where `random` is 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rung {
    pub(crate) dial: i32,
    pub(crate) elo: i32,
}

/// One game's measured scale. Both columns rise.
pub(crate) struct Ladder {
    /// The weakest setting on offer, below level 1.
    pub(crate) floor: Rung,
    /// Levels 1 to 9.
    pub(crate) levels: [Rung; Options::TOP_LEVEL as usize - 1],
    /// A step above level 9 that only `Elo` reaches, so that every rating of version 0.1.0 stays on offer.
    pub(crate) ceiling: Option<Rung>,
}

fn direct_dial(options: &Options) -> Option<i32> {
    options.params.get(DIAL.name).copied().filter(|&dial| dial >= 0)
}

/// Whether the net is in play: because `Eval` says so, or because every limited level uses it.
pub(crate) fn uses_net(options: &Options) -> bool {
    let is_limited =
        options.level < Options::TOP_LEVEL || options.elo.is_some() || direct_dial(options).is_some();
    is_limited || options.eval == EvalName::Net
}

impl Ladder {
    /// The dial that `options` ask for, or `None` for full strength.
    pub(crate) fn dial(&self, options: &Options, notes: &mut Vec<String>) -> Option<i32> {
        let level = || self.levels.get(usize::from(options.level) - 1).map(|rung| rung.dial);
        let dial = direct_dial(options)
            .or_else(|| options.elo.map(|elo| self.dial_for_elo(elo as i32, notes)))
            .or_else(level)?;
        if options.search == SearchName::Mcts || options.eval != EvalName::Net {
            notes
                .push("Level and Elo are measured with Search=auto and Eval=net, and play with those".into());
        }
        Some(dial)
    }

    fn dial_for_elo(&self, wanted: i32, notes: &mut Vec<String>) -> i32 {
        let rungs = [self.floor].into_iter().chain(self.levels).chain(self.ceiling);
        let points: Vec<_> = rungs.map(|rung| (rung.elo, f64::from(rung.dial))).collect();
        let (lowest, highest) = (points[0].0, points[points.len() - 1].0);
        let elo = wanted.clamp(lowest, highest);
        if elo != wanted {
            notes.push(format!(
                "Elo {wanted} is outside the measured range, {lowest} to {highest}: playing at {elo}"
            ));
        }
        interpolate(&points, elo).round() as i32
    }
}

/// The value at `x` of the straight lines through `points`, which are level beyond both ends.
pub(crate) fn interpolate(points: &[(i32, f64)], x: i32) -> f64 {
    let next = points.partition_point(|&(at, _)| at <= x);
    let ((x0, y0), (x1, y1)) = (points[next.saturating_sub(1)], points[next.min(points.len() - 1)]);
    if x0 == x1 { y0 } else { y0 + (y1 - y0) * f64::from(x - x0) / f64::from(x1 - x0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LADDER: Ladder = Ladder {
        floor: Rung { dial: 0, elo: 50 },
        levels: {
            let mut levels = [Rung { dial: 0, elo: 0 }; 9];
            let mut level = 1;
            while level <= 9 {
                levels[level as usize - 1] = Rung { dial: 10 * level * level, elo: 200 * level };
                level += 1;
            }
            levels
        },
        ceiling: None,
    };

    fn dial(settings: &[(&str, &str)]) -> (Option<i32>, Vec<String>) {
        let (mut options, mut notes) = (Options::default(), Vec::new());
        settings.iter().for_each(|(name, value)| options.set(name, value).unwrap());
        (LADDER.dial(&options, &mut notes), notes)
    }

    #[test]
    fn elo_overrides_level_and_lies_between_the_rungs() {
        assert_eq!(dial(&[]), (None, vec![]));
        assert_eq!(dial(&[("Level", "3")]), (Some(90), vec![]));
        assert_eq!(dial(&[("Level", "3"), ("Elo", "300")]), (Some(25), vec![]));
    }

    #[test]
    fn a_ceiling_takes_elo_past_the_last_level() {
        let (mut options, mut notes) = (Options::default(), Vec::new());
        options.set("Elo", 1900).unwrap();
        let dial =
            Ladder { ceiling: Some(Rung { dial: 910, elo: 2000 }), ..LADDER }.dial(&options, &mut notes);
        assert_eq!((dial, notes), (Some(860), vec![]));
    }

    #[test]
    fn a_rating_beyond_the_range_is_clamped_and_says_so() {
        let note = "Elo 4000 is outside the measured range, 50 to 1800: playing at 1800";
        assert_eq!(dial(&[("Elo", "4000")]), (Some(810), vec![note.to_owned()]));
        assert_eq!(dial(&[("Elo", "0")]).0, Some(0));
    }
}
