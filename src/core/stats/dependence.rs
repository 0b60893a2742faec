//! The design effect: how many of a line-up's groups are worth one independent group.
//!
//! Every game counts in an estimate. Groups that are not independent only make it less certain, so each
//! variance is multiplied by the design effect, and each log-likelihood ratio is divided by it.
//! It is the larger of two cluster estimates, with identical games or with openings as the clusters.

use super::seen::Overlap;

/// With no more openings than this, the scatter between them is too uncertain to use, unless it is
/// `CLEAR_CORRELATION`. The match is then taken to be about these openings.
const FEW_OPENINGS: f64 = 9.0;
const CLEAR_CORRELATION: f64 = 0.5;
/// Below this, nearly all groups have the same opening, and there is nothing to compare it with.
const ONE_OPENING: f64 = 1.5;
/// At this design effect the groups have nine tenths of the worth that any number of them can reach.
const SATURATED: f64 = 10.0;
/// So many groups that bring nothing new show that the players do not vary.
pub(super) const CONVINCING_RUN: u64 = 32;

/// Running sums over the groups of one line-up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dependence {
    groups: f64,
    scores: f64,
    squared_scores: f64,
    /// Over all groups, how many others have the same games, and how many the same opening.
    same_games: f64,
    same_opening: f64,
    /// Over the openings, with `m` groups whose scores sum to `s`: `s²` and `m s`.
    squared_sums: f64,
    weighted_sums: f64,
    knows_moves: bool,
    /// Whether an opening has ever given two different scores.
    results_vary: bool,
}

impl Dependence {
    /// Counts the next group, and says whether it brought anything new.
    pub fn add(&mut self, overlap: &Overlap) -> bool {
        let Overlap { score, copies, opening: (earlier, sum), is_repeat } = *overlap;
        self.groups += 1.0;
        self.scores += score;
        self.squared_scores += score * score;
        self.same_games += 2.0 * copies.unwrap_or(0.0);
        self.same_opening += 2.0 * earlier;
        self.squared_sums += score * (2.0 * sum + score);
        self.weighted_sums += sum + (earlier + 1.0) * score;
        self.knows_moves |= copies.is_some();
        self.results_vary |= (sum - earlier * score).abs() > 1e-6;
        if copies.is_some() { !is_repeat } else { earlier == 0.0 || self.results_vary }
    }

    /// 1 for independent groups, and the number of passes through a book for players that never vary.
    pub fn design_effect(&self) -> f64 {
        if self.groups == 0.0 {
            return 1.0;
        }
        (1.0 + self.same_games / self.groups).max(self.effect_of_openings())
    }

    /// Whether more groups like these can add next to nothing.
    pub fn is_saturated(&self) -> bool {
        self.groups >= CONVINCING_RUN as f64 && self.design_effect() >= SATURATED
    }

    /// The variance of the mean score with openings as clusters, over that with independent groups.
    fn effect_of_openings(&self) -> f64 {
        // This is the effect if an opening fixes the score, and the most that it can be.
        let passes = 1.0 + self.same_opening / self.groups;
        if !self.knows_moves && !self.results_vary {
            return passes;
        }
        let (openings, mean) = (self.groups / passes, self.scores / self.groups);
        let scatter = self.squared_scores - mean * self.scores;
        if openings < ONE_OPENING || scatter < 1e-6 {
            return 1.0;
        }
        let between =
            self.squared_sums - 2.0 * mean * self.weighted_sums + mean * mean * passes * self.groups;
        // Each sum is taken about the mean, which has absorbed one of its terms.
        let effect = (between / (1.0 - 1.0 / openings)) / (scatter / (1.0 - 1.0 / self.groups));
        let is_clear = effect - 1.0 > CLEAR_CORRELATION * (passes - 1.0);
        if openings > FEW_OPENINGS || is_clear { effect.min(passes) } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::seen::Seen;

    #[derive(Clone, Copy)]
    enum Moves {
        Repeat,
        Vary,
        Unknown,
    }

    /// Each row holds the scores of one opening.
    fn after(book: &[&[f64]], moves: Moves) -> Dependence {
        let (mut seen, mut dependence) = (Seen::default(), Dependence::default());
        for (opening, scores) in (0..).zip(book) {
            for (pass, &score) in (0..).zip(*scores) {
                let games: &mut [u64] = match moves {
                    Moves::Repeat => &mut [opening],
                    Moves::Vary => &mut [1000 * pass + opening],
                    Moves::Unknown => &mut [],
                };
                dependence.add(&seen.add(score, Some(opening), games));
            }
        }
        dependence
    }

    #[track_caller]
    fn assert_effect(book: &[&[f64]], moves: Moves, expected: f64) {
        let effect = after(book, moves).design_effect();
        assert!((effect - expected).abs() < 1e-9, "{effect}");
    }

    #[test]
    fn players_that_never_vary_have_an_effect_of_their_passes() {
        for moves in [Moves::Repeat, Moves::Unknown] {
            assert_effect(&[], moves, 1.0);
            assert_effect(&[&[0.75; 7]], moves, 7.0);
            assert_effect(&[&[0.5; 4], &[0.5; 4], &[0.5; 4]], moves, 4.0);
            assert_effect(&[&[1.0; 3], &[0.25]], moves, 2.5);
        }
    }

    #[test]
    fn players_that_vary_lose_nothing_on_a_few_openings() {
        assert_effect(&[&[1.0; 9], &[1.0; 9]], Moves::Vary, 1.0);
        assert_effect(&[&[1.0; 30], &[0.0]], Moves::Vary, 1.0);
        assert_effect(&[&[1.0; 3][..]; 12], Moves::Vary, 1.0);
        for moves in [Moves::Vary, Moves::Unknown] {
            assert_effect(&[&[0.0, 0.5, 1.0, 0.5]], moves, 1.0);
            assert_effect(&[&[1.0, 1.0, 1.0, 0.0], &[0.0, 0.0, 0.0, 1.0]], moves, 1.0);
        }
    }

    #[test]
    fn openings_that_decide_the_score_count_although_the_moves_differ() {
        assert_effect(&[&[1.0; 5], &[0.5; 5], &[0.75; 5]], Moves::Vary, 5.0);
        // With equal openings the effect is the mean square between them over the variance of all scores.
        let (good, bad): (&[f64], &[f64]) = (&[1.0, 1.0, 1.0, 1.0, 0.0], &[0.0, 0.0, 0.0, 0.0, 1.0]);
        assert_effect(&[good, bad].repeat(5), Moves::Vary, (10.0 * 5.0 * 0.09 / 9.0) / (12.5 / 49.0));
        assert_effect(&[good, bad, &[0.5; 5]].repeat(3), Moves::Vary, 1.0);
        assert_effect(&[good, bad], Moves::Vary, (2.0 * 5.0 * 0.09) / (2.5 / 9.0));
    }

    #[test]
    fn saturation_takes_many_groups_and_many_passes() {
        let is_saturated =
            |lines, passes| after(&vec![&vec![0.5; passes][..]; lines], Moves::Repeat).is_saturated();
        assert!(is_saturated(1, 32) && is_saturated(4, 10));
        assert!(!is_saturated(1, 31) && !is_saturated(4, 9));
    }

    #[test]
    fn without_moves_a_reused_opening_is_news_only_once_a_score_has_varied() {
        let (mut seen, mut dependence) = (Seen::default(), Dependence::default());
        let groups = [(1, 0.5), (2, 1.0), (1, 0.5), (1, 0.5), (2, 0.0), (1, 0.5)];
        let news = groups.map(|(opening, score)| dependence.add(&seen.add(score, Some(opening), &mut [])));
        assert_eq!(news, [true, true, false, false, true, true]);
    }
}
