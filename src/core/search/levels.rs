//! `Level` and `Elo`. Both turn one continuous dial, which each game maps to what its search may
//! see: caps on nodes and depth, and noise in the evaluation. `Style` moves the dial by what it costs or gains.

use super::Tunable;
use crate::search::{EvalName, Options, SearchName, Style};

/// The dial runs from 0 to this.
pub(crate) const TOP_DIAL: i32 = 1000;
/// The unlisted option that sets the dial directly, for calibration; -1 leaves it to `Level` and `Elo`.
pub(crate) const DIAL: Tunable = Tunable { name: "Strength", default: -1, min: -1, max: TOP_DIAL };

/// The table that a limited search uses whatever `Hash` is, so that `Hash` cannot change its play.
pub(crate) const HASH_MEBIBYTES: usize = 4;

/// One game's measured scale, by level. Index 0 is the weakest setting, which only `Elo` reaches. No row falls.
pub(crate) struct Ladder {
    pub(crate) dials: Row,
    /// With `random` at 0.
    pub(crate) ratings: Row,
    /// The settings at which `aggressive`, `defensive` and `tricky` are as strong as `balanced` is at `dials`.
    pub(crate) styles: [Row; 3],
}

type Row = [i32; Options::TOP_LEVEL as usize];

fn direct_dial(options: &Options) -> Option<i32> {
    options.params.get(DIAL.name).copied().filter(|&dial| dial >= 0)
}

pub(crate) fn is_limited(options: &Options) -> bool {
    options.level < Options::TOP_LEVEL || options.elo.is_some() || direct_dial(options).is_some()
}

/// The same options at full strength.
pub(crate) fn unlimited(options: &Options) -> Options {
    let mut options =
        Options { level: Options::TOP_LEVEL, elo: None, style: Style::Balanced, ..options.clone() };
    options.params.remove(DIAL.name);
    options
}

impl Ladder {
    /// The setting at which `style` is as strong as `balanced` is at `dial`.
    pub(crate) fn styled(&self, dial: i32, style: Style) -> i32 {
        let Some(row) = (style as usize).checked_sub(1).map(|row| self.styles[row]) else { return dial };
        let points = self.dials.into_iter().zip(row).chain([(TOP_DIAL, TOP_DIAL)]);
        interpolate(&Vec::from_iter(points.map(|(from, to)| (from, to.into()))), dial).round() as i32
    }

    /// The dial that `options` ask for, as `balanced` would have it, or `None` for full strength.
    pub(crate) fn dial(&self, options: &Options, notes: &mut Vec<String>) -> Option<i32> {
        if options.style != Style::Balanced && !is_limited(options) {
            notes.push(format!("Style {} does nothing at full strength: set Level or Elo", options.style));
        }
        let level = || self.dials.get(usize::from(options.level)).copied();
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
        let [lowest, .., highest] = self.ratings;
        let elo = wanted.clamp(lowest, highest);
        if elo != wanted {
            notes.push(format!(
                "Elo {wanted} is outside the measured range, {lowest} to {highest}: playing at {elo}"
            ));
        }
        let points = Vec::from_iter(self.ratings.into_iter().zip(self.dials.map(f64::from)));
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
        dials: [0, 10, 40, 90, 160, 250, 360, 490, 640, 810],
        ratings: [50, 200, 400, 600, 800, 1000, 1200, 1400, 1600, 1800],
        styles: [[0, 20, 60, 100, 170, 260, 370, 500, 650, 900]; 3],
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
    fn a_style_has_its_own_settings_at_and_between_the_rungs() {
        let styled = |style| [0, 10, 25, 810, 905, 1000].map(|dial| LADDER.styled(dial, style));
        assert_eq!(styled(Style::Balanced), [0, 10, 25, 810, 905, 1000]);
        assert_eq!(styled(Style::Tricky), [0, 20, 40, 900, 950, 1000]);
    }

    #[test]
    fn a_rating_beyond_the_range_is_clamped_and_says_so() {
        let note = "Elo 4000 is outside the measured range, 50 to 1800: playing at 1800";
        assert_eq!(dial(&[("Elo", "4000")]), (Some(810), vec![note.to_owned()]));
        assert_eq!(dial(&[("Elo", "0")]).0, Some(0));
    }
}
