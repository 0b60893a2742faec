//! An SPRT in progress, with a trace of its ratio for the report.

use super::dependence::{CONVINCING_RUN, Dependence};
use super::seen::Overlap;
use super::sprt::{Sprt, Verdict};

const LONGEST_TRACE: usize = 1024;

/// Takes either pairs of games or single games, not both.
#[derive(Clone, Debug)]
pub struct Sequential {
    /// The bounds and the error rates.
    pub sprt: Sprt,
    /// The first verdict, and after how many games it came.
    pub decided: Option<(Verdict, u64)>,
    /// The lines of the book. The test does not give up before all have been played.
    openings: u64,
    /// By their half points.
    pairs: [u64; 5],
    singles: [u64; 3],
    dependence: Dependence,
    repeats_in_a_row: u64,
    llr: f64,
    /// Games and ratio after every `stride`th sample.
    trace: Vec<(u64, f64)>,
    stride: u64,
}

impl Sequential {
    /// A test with no games yet, on a book of this many lines, or 0 if there is none.
    pub fn new(sprt: Sprt, openings: usize) -> Self {
        Self {
            sprt,
            decided: None,
            openings: openings as u64,
            pairs: [0; 5],
            singles: [0; 3],
            dependence: Dependence::default(),
            repeats_in_a_row: 0,
            llr: 0.0,
            trace: vec![(0, 0.0)],
            stride: 1,
        }
    }

    /// Counts a pair of games.
    pub fn add_pair(&mut self, overlap: &Overlap) {
        self.pairs[(4.0 * overlap.score) as usize] += 1;
        self.advance(self.pairs, overlap);
    }

    /// Counts a game that is in no group.
    pub fn add_single(&mut self, overlap: &Overlap) {
        self.singles[(2.0 * overlap.score) as usize] += 1;
        self.advance(self.singles, overlap);
    }

    fn advance<const N: usize>(&mut self, counts: [u64; N], overlap: &Overlap) {
        let is_new = self.dependence.add(overlap);
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        self.llr = self.sprt.llr_of(counts, self.dependence.design_effect());
        // A repeat shifts the weights of the games, and so the ratio, but cannot end the test.
        let verdict = self.sprt.verdict(self.llr).filter(|_| is_new);
        self.decided = self.decided.or(verdict.map(|verdict| (verdict, self.games())));
        if self.samples().is_multiple_of(self.stride) {
            self.trace.push((self.games(), self.llr));
        }
        if self.trace.len() > LONGEST_TRACE {
            self.trace = self.trace.iter().copied().step_by(2).collect();
            self.stride *= 2;
        }
    }

    fn samples(&self) -> u64 {
        self.pairs.iter().chain(&self.singles).sum()
    }

    fn games(&self) -> u64 {
        self.samples() + self.pairs.iter().sum::<u64>()
    }

    /// Whether the test has its verdict, or more games could add next to nothing.
    pub fn is_over(&self) -> bool {
        let is_stuck = self.repeats_in_a_row >= CONVINCING_RUN || self.dependence.is_saturated();
        self.decided.is_some() || is_stuck && self.samples() >= self.openings
    }

    /// Games and ratio from the start to now, thinned to about a thousand points.
    pub fn trace(&self) -> impl Iterator<Item = (u64, f64)> {
        self.trace.iter().copied().chain([(self.games(), self.llr)])
    }

    /// Such as `LLR 2.96 (-2.94, 2.94) [0, 20]: H1 accepted after 412 games`.
    pub fn line(&self) -> String {
        let state = match self.decided {
            Some((verdict, games)) => format!("{verdict:?} accepted after {games} games"),
            None if self.is_over() => "no verdict, because the games repeat".into(),
            None => "undecided".into(),
        };
        let ((elo0, elo1), (lower, upper)) = (self.sprt.bounds(), self.sprt.thresholds());
        format!(
            "LLR {:.3} ({lower:.2}, {upper:.2}) [{elo0}, {elo1}]: {state}",
            (self.llr * 1000.0).round() / 1000.0 + 0.0
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::pentanomial::Pentanomial;
    use crate::stats::seen::Seen;

    fn test(elo1: f64) -> Sequential {
        Sequential::new(Sprt::new(0.0, elo1).unwrap(), 0)
    }

    #[test]
    fn the_first_verdict_stands_and_the_ratio_goes_on() {
        let (mut test, mut pairs, mut first) = (test(100.0), Pentanomial::default(), None);
        assert_eq!(test.line(), "LLR 0.000 (-2.94, 2.94) [0, 100]: undecided");
        for half_points in [[3, 2, 4, 1].repeat(10), [0, 1].repeat(20)].concat() {
            assert_eq!(test.is_over(), first.is_some());
            test.add_pair(&Overlap::none(half_points as f64 / 4.0));
            pairs.add(half_points);
            first = first.or((test.sprt.llr(&pairs) >= Sprt::THRESHOLD).then(|| 2 * pairs.pairs()));
        }
        let (llr, games) = (test.sprt.llr(&pairs), first.unwrap());
        assert_eq!(
            test.line(),
            format!("LLR {llr:.3} (-2.94, 2.94) [0, 100]: H1 accepted after {games} games")
        );
        assert!(llr < -Sprt::THRESHOLD);
    }

    #[test]
    fn single_games_are_counted_one_at_a_time() {
        let mut test = test(50.0);
        [1.0, 0.5, 1.0, 0.0, 1.0, 0.5].into_iter().for_each(|score| test.add_single(&Overlap::none(score)));
        assert_eq!(test.trace().last(), Some((6, test.sprt.llr_of([1, 2, 3], 1.0))));
    }

    #[test]
    fn a_repeat_cannot_end_the_test() {
        let (mut test, mut seen) = (test(200.0), Seen::default());
        // Three pairs in four are won. Then the wins come again and the losses do not, so the ratio climbs.
        let wins = || (0..12).filter(|pair| pair % 4 != 0);
        for pair in (0..12).chain(wins().cycle().take(30)) {
            test.add_pair(&seen.add(f64::from(pair % 4 != 0), None, &mut [pair]));
        }
        assert!(test.llr > Sprt::THRESHOLD && test.decided.is_none(), "{}", test.line());
    }

    #[test]
    fn a_long_trace_is_thinned_evenly() {
        let mut test = test(1.0);
        for (games, points, gap) in [(1023, 1025, 1), (1, 514, 2), (1076, 527, 4)] {
            (0..games).for_each(|_| test.add_single(&Overlap::none(0.5)));
            let trace = Vec::from_iter(test.trace().map(|(games, _)| games));
            assert!(trace[..points - 1].iter().copied().eq((0..).step_by(gap).take(points - 1)));
            assert_eq!(trace.len(), points);
        }
    }
}
