//! Matches that go through their book more than once. Each match draws a fresh book, and the truth is the
//! result over all books.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use yote_engine::stats::{Overlap, Samples, Seen, Sequential, Sprt, Verdict, ordered_pairs};

use super::{assert_between, pick, unit};

const DRAWS: f64 = 0.4;

/// Each line has a usual game for each colour.
#[derive(Clone, Copy)]
struct Bots {
    name: &'static str,
    /// The chance that a game has other moves than the usual one.
    vary: f64,
    /// The chance that such a game is bound to end as the usual one does.
    end_alike: f64,
}

const NEVER: Bots = Bots { name: "never vary", vary: 0.0, end_alike: 0.0 };
const SELDOM: Bots = Bots { name: "vary in 10% of games", vary: 0.1, end_alike: 0.0 };
const OFTEN: Bots = Bots { name: "vary in 70%", vary: 0.7, end_alike: 0.0 };
const ALWAYS: Bots = Bots { name: "always vary", vary: 1.0, end_alike: 0.0 };
const SWAYED: Bots = Bots { name: "always vary, and openings matter", vary: 1.0, end_alike: 0.4 };

/// Every kind of bot on every book. One line cannot show how far openings matter, so that case is left out.
fn grid(books: &[usize]) -> impl Iterator<Item = (Bots, usize)> {
    let on_books = |bots: Bots| books.iter().map(move |&lines| (bots, lines));
    let cases = [NEVER, SELDOM, OFTEN, ALWAYS, SWAYED].into_iter().flat_map(on_books);
    cases.filter(|&(bots, lines)| lines > 1 || bots.end_alike == 0.0)
}

struct Pairing {
    bots: Bots,
    score: f64,
    /// The hash and the half points of each line's usual games.
    book: Vec<[(u64, u16); 2]>,
    played: usize,
}

fn fresh_game(score: f64, rng: &mut ChaCha8Rng) -> (u64, u16) {
    let chances = [1.0 - score - DRAWS / 2.0, DRAWS, score - DRAWS / 2.0];
    (rng.next_u64(), pick(&chances, unit(rng)) as u16)
}

impl Pairing {
    fn new(bots: Bots, lines: usize, score: f64, rng: &mut ChaCha8Rng) -> Self {
        let book = (0..lines).map(|_| [(); 2].map(|()| fresh_game(score, rng))).collect();
        Self { bots, score, book, played: 0 }
    }

    /// The half points of the next pair's games, and its overlap.
    fn play(&mut self, seen: &mut Seen, rng: &mut ChaCha8Rng) -> ([u16; 2], Overlap) {
        let line = self.book[self.played % self.book.len()];
        self.played += 1;
        let games = line.map(|usual| {
            let other = fresh_game(self.score, rng);
            match (unit(rng) < self.bots.vary, unit(rng) < self.bots.end_alike) {
                (false, _) => usual,
                (true, true) => (other.0, usual.1),
                (true, false) => other,
            }
        });
        let score = f64::from(games[0].1 + games[1].1) / 4.0;
        (games.map(|game| game.1), seen.add(score, Some(line[0].0), &mut games.map(|game| game.0)))
    }

    fn add_to(
        &mut self,
        samples: &mut Samples,
        seen: &mut Seen,
        bots: [usize; 2],
        passes: usize,
        rng: &mut ChaCha8Rng,
    ) {
        for _ in 0..self.book.len() * passes {
            let (games, overlap) = self.play(seen, rng);
            let count = |half_points| games.iter().filter(|&&game| game == half_points).count() as u16;
            samples.add_overlapping(&bots, &[count(2), count(0)], count(1), Some(&overlap));
        }
    }
}

fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-lead / 400.0))
}

/// A round robin among bots of these ratings.
fn tournament(truth: &[f64], bots: Bots, lines: usize, passes: usize, rng: &mut ChaCha8Rng) -> Samples {
    let (mut samples, mut seen) = (Samples::new(truth.len() as u16), Seen::default());
    for (a, b) in ordered_pairs(truth.len()).filter(|(a, b)| a < b) {
        let mut pairing = Pairing::new(bots, lines, expected_score(truth[a] - truth[b]), rng);
        pairing.add_to(&mut samples, &mut seen, [a, b], passes, rng);
    }
    samples
}

struct Figures {
    /// How often the interval of a match, and that of a rating, held the truth.
    coverage: [f64; 2],
    /// The mean error of the score that the rating stands for, in standard errors of that mean.
    bias: f64,
    design_effect: f64,
}

fn measure(truth: &[f64], (bots, lines): (Bots, usize), passes: usize, runs: u32) -> Figures {
    let mut rng = ChaCha8Rng::seed_from_u64((1000 * lines + passes) as u64);
    let (mut covered, mut errors, mut effects) = ([0.0; 2], Vec::new(), 0.0);
    for _ in 0..runs {
        let samples = tournament(truth, bots, lines, passes, &mut rng);
        let (lead, ratings) = (samples.duels()[&(0, 1)].difference(), samples.ratings(None));
        covered[0] += f64::from((lead.elo - (truth[0] - truth[1])).abs() <= lead.error95);
        let held =
            ratings.iter().zip(truth).filter(|(rating, elo)| (rating.elo - *elo).abs() <= rating.error95);
        covered[1] += held.count() as f64 / truth.len() as f64;
        let score = if lead.prior { f64::from(lead.elo > 0.0) } else { expected_score(lead.elo) };
        errors.push(score - expected_score(truth[0] - truth[1]));
        effects += samples.design_effect();
    }
    let bias = errors.iter().sum::<f64>() / errors.iter().map(|error| error * error).sum::<f64>().sqrt();
    let runs = f64::from(runs);
    Figures { coverage: covered.map(|count| count / runs), bias, design_effect: effects / runs }
}

/// The shares of tests that gave the wrong verdict and that gave none, and their mean games.
fn test_outcomes((bots, lines): (Bots, usize), elo1: f64, right: Verdict, runs: u32) -> [f64; 3] {
    // A game's variance is ¼ - DRAWS / 4 - lead², and normalized Elo fixes the lead over its root.
    let ratio = if right == Verdict::H1 { elo1 * std::f64::consts::LN_10 / 800.0 } else { 0.0 };
    let score = 0.5 + ratio * ((1.0 - DRAWS) / 4.0 / (1.0 + ratio * ratio)).sqrt();
    let (mut rng, mut sums) = (ChaCha8Rng::seed_from_u64(lines as u64 + right as u64), [0.0; 3]);
    for _ in 0..runs {
        let mut test = Sequential::new(Sprt::new(0.0, elo1).unwrap(), lines);
        let (mut pairing, mut seen) = (Pairing::new(bots, lines, score, &mut rng), Seen::default());
        while !test.is_over() {
            test.add_pair(&pairing.play(&mut seen, &mut rng).1);
        }
        sums[0] += f64::from(test.decided.is_some_and(|(verdict, _)| verdict != right));
        sums[1] += f64::from(test.decided.is_none());
        sums[2] += 2.0 * pairing.played as f64;
    }
    sums.map(|sum| sum / f64::from(runs))
}

const TWO: [f64; 2] = [40.0, -40.0];
const FOUR: [f64; 4] = [90.0, -30.0, 10.0, -70.0];

#[test]
fn a_reused_book_gives_no_bias_and_intervals_that_cover() {
    for case in grid(&[1, 20]) {
        let Figures { coverage, bias, .. } = measure(&TWO, case, 6, 300);
        // 300 matches measure a coverage of 94% to within 4 points.
        assert!(coverage.iter().all(|&share| share >= 0.9), "{}, {}: {coverage:?}", case.0.name, case.1);
        assert_between(bias, -3.5, 3.5);
    }
}

#[test]
fn more_passes_change_no_figure_of_bots_that_never_vary() {
    // One line often leaves a bot with every point, so the prior is tried too.
    for (lines, seed) in [1, 3, 20].into_iter().flat_map(|lines| (0..6).map(move |seed| (lines, seed))) {
        let [once, often] = [1, 7].map(|passes| {
            let (mut samples, mut seen) = (Samples::new(4), Seen::default());
            for (a, b) in [(0, 1), (1, 2), (0, 2), (2, 3)] {
                let rng = &mut ChaCha8Rng::seed_from_u64(100 * seed + 4 * a as u64 + b as u64);
                Pairing::new(NEVER, lines, 0.75, rng).add_to(&mut samples, &mut seen, [a, b], passes, rng);
            }
            let lead = samples.duels()[&(2, 3)];
            let ratings = samples.ratings(None).into_iter().flat_map(|rating| [rating.elo, rating.error95]);
            let of_match = [lead.difference().elo, lead.difference().error95, lead.difference().los];
            Vec::from_iter(ratings.chain(of_match).chain([lead.share_error95()]))
        });
        assert!(once.iter().zip(&often).all(|(a, b)| (a - b).abs() < 1e-3), "{once:?} against {often:?}");
    }
}

#[test]
fn bots_that_always_vary_lose_no_certainty() {
    assert_eq!(measure(&TWO, (ALWAYS, 1), 100, 20).design_effect, 1.0);
    assert_eq!(measure(&TWO, (ALWAYS, 3), 50, 20).design_effect, 1.0);
    assert_between(measure(&TWO, (ALWAYS, 20), 6, 100).design_effect, 1.0, 1.2);
    assert_eq!(test_outcomes((ALWAYS, 1), 150.0, Verdict::H1, 50)[1], 0.0);
}

#[test]
fn a_test_on_a_reused_book_errs_seldom_and_gives_up_on_repeats() {
    for case in grid(&[1, 20]) {
        let wrong = [Verdict::H0, Verdict::H1].map(|right| test_outcomes(case, 150.0, right, 100)[0]);
        assert!(wrong[0] + wrong[1] <= 0.18, "{}, {}: {wrong:?}", case.0.name, case.1);
    }
    assert_eq!(test_outcomes((NEVER, 1), 200.0, Verdict::H1, 20), [0.0, 1.0, 64.0]);
    assert_eq!(test_outcomes((NEVER, 3), 200.0, Verdict::H1, 20), [0.0, 1.0, 64.0]);
    assert_eq!(test_outcomes((NEVER, 100), 1.0, Verdict::H1, 2), [0.0, 1.0, 264.0]);
}

#[test]
#[ignore = "takes minutes"]
fn table_of_coverage_on_a_reused_book() {
    for case @ (bots, lines) in grid(&[1, 20, 1000]) {
        for passes in [1, 2, 5, 20] {
            let runs = if lines == 1000 { 2000 } else { 20_000 };
            let Figures { coverage: [of_match, of_rating], bias, design_effect } =
                measure(&TWO, case, passes, runs);
            let of_list =
                if lines == 1000 { f64::NAN } else { measure(&FOUR, case, passes, 2000).coverage[1] };
            println!(
                "{}, {lines} lines, {passes} passes, {runs} runs: match {of_match:.3}, rating {of_rating:.3}, \
                 list of four {of_list:.3}, bias {bias:.1} standard errors, design effect {design_effect:.2}",
                bots.name
            );
            // `min` passes over a list that was not measured.
            assert!(of_match.min(of_rating).min(of_list) >= 0.93 && bias.abs() < 3.5);
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn table_of_sprt_error_rates_on_a_reused_book() {
    for case @ (bots, lines) in grid(&[1, 20, 1000]) {
        let (elo1, runs) = if lines == 1000 { (18.0, 1000) } else { (100.0, 4000) };
        let [[alpha, none0, games0], [beta, none1, games1]] =
            [Verdict::H0, Verdict::H1].map(|right| test_outcomes(case, elo1, right, runs));
        println!(
            "{}, {lines} lines, 0,{elo1}, {runs} runs: α {alpha:.3}, β {beta:.3}, no verdict {:.3}, games {:.0}",
            bots.name,
            (none0 + none1) / 2.0,
            (games0 + games1) / 2.0
        );
        assert!(alpha.max(beta) <= 0.06);
    }
}
