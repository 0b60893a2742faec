//! Simulated matches whose truth is known. The ignored tests make the tables in `docs/ratings.md`.

mod reuse;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use yote_engine::stats::{Pentanomial, Samples, Sprt, Verdict};

/// The chances of a pair's five scores between equals.
const DRAWISH: [f64; 5] = [0.01, 0.14, 0.70, 0.14, 0.01];
const SHARP: [f64; 5] = [0.07, 0.24, 0.38, 0.24, 0.07];
const DRAWLESS: [f64; 5] = [0.2, 0.0, 0.6, 0.0, 0.2];
const SHAPES: [(&str, [f64; 5]); 3] = [("drawish", DRAWISH), ("sharp", SHARP), ("no draws", DRAWLESS)];

fn unit(rng: &mut ChaCha8Rng) -> f64 {
    f64::from(rng.next_u32()) / 2f64.powi(32)
}

/// The index whose share of `weights` holds the fraction `luck`.
fn pick(weights: &[f64], luck: f64) -> usize {
    let mut left = luck * weights.iter().sum::<f64>();
    let inside = |weight: &f64| {
        left -= weight;
        left < 0.0
    };
    weights.iter().position(inside).unwrap_or(weights.len() - 1)
}

/// The mean and variance of a pair's score from 0 to 1.
fn moments(weights: &[f64; 5]) -> (f64, f64) {
    let mean_of = |power| {
        (0u8..).zip(weights).map(|(at, w)| w * (f64::from(at) / 4.0).powi(power)).sum::<f64>()
            / weights.iter().sum::<f64>()
    };
    (mean_of(1), mean_of(2) - mean_of(1).powi(2))
}

/// `shape` tilted until its normalized Elo is `nelo`.
fn tilted(shape: [f64; 5], nelo: f64) -> [f64; 5] {
    let with = |tilt: f64| std::array::from_fn(|at| shape[at] * (tilt * at as f64).exp());
    let (mut low, mut high) = (-3.0, 3.0);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        let (mean, variance) = moments(&with(middle));
        let reached = (mean - 0.5) / (2.0 * variance).sqrt() * 800.0 / std::f64::consts::LN_10;
        *(if reached < nelo { &mut low } else { &mut high }) = middle;
    }
    with(low)
}

/// The share of wrong verdicts and the mean games, when H0 is true and when H1 is.
fn sprt_errors(shape: [f64; 5], elo1: f64, runs: u32) -> [(f64, f64); 2] {
    let (test, mut rng) = (Sprt::new(0.0, elo1).unwrap(), ChaCha8Rng::seed_from_u64(1));
    [(0.0, Verdict::H0), (elo1, Verdict::H1)].map(|(truth, right)| {
        let (weights, mut wrong, mut games) = (tilted(shape, truth), 0, 0);
        for _ in 0..runs {
            let mut pairs = Pentanomial::default();
            let verdict = loop {
                pairs.add(pick(&weights, unit(&mut rng)));
                if let Some(verdict) = test.verdict(test.llr(&pairs)) {
                    break verdict;
                }
            };
            wrong += u32::from(verdict != right);
            games += 2 * pairs.pairs();
        }
        (f64::from(wrong) / f64::from(runs), games as f64 / f64::from(runs))
    })
}

/// How often a match's interval holds the true difference.
fn match_coverage(shape: [f64; 5], length: u32, runs: u32) -> f64 {
    let (weights, mut rng) = (tilted(shape, 60.0), ChaCha8Rng::seed_from_u64(2));
    let truth = -400.0 * (1.0 / moments(&weights).0 - 1.0).log10();
    let covers = |_: &u32| {
        let mut pairs = Pentanomial::default();
        (0..length).for_each(|_| pairs.add(pick(&weights, unit(&mut rng))));
        (pairs.difference().elo - truth).abs() <= pairs.difference().error95
    };
    (0..runs).filter(covers).count() as f64 / f64::from(runs)
}

/// Adds a group in which, half the time, one draw of luck decides every game: its games are far from independent.
fn play_group(samples: &mut Samples, players: &[usize], truth: &[f64], rng: &mut ChaCha8Rng) {
    let weights: Vec<f64> = players.iter().map(|&player| 10f64.powf(truth[player] / 400.0)).collect();
    let shared = (unit(rng) < 0.5).then(|| unit(rng));
    let mut wins = vec![0; players.len()];
    for _ in players {
        wins[pick(&weights, shared.unwrap_or_else(|| unit(rng)))] += 1;
    }
    samples.add_group(players, &wins, 0);
}

/// How often an interval of a rating list holds the truth, when every line-up of six bots plays `groups` groups.
fn list_coverage(seats: u32, groups: u32, runs: u32) -> f64 {
    let truth = [-200.0, -90.0, -10.0, 20.0, 110.0, 170.0];
    let members = |set: u32| (0..truth.len()).filter(|player| set >> player & 1 == 1).collect();
    let lineups: Vec<Vec<usize>> = (0u32..64).filter(|set| set.count_ones() == seats).map(members).collect();
    let (mut rng, mut covered) = (ChaCha8Rng::seed_from_u64(3), 0);
    for _ in 0..runs {
        let mut samples = Samples::new(truth.len() as u16);
        for players in &lineups {
            (0..groups).for_each(|_| play_group(&mut samples, players, &truth, &mut rng));
        }
        let ratings = samples.ratings(None);
        covered += ratings
            .iter()
            .zip(truth)
            .filter(|(rating, elo)| (rating.elo - elo).abs() <= rating.error95)
            .count();
    }
    covered as f64 / f64::from(runs) / truth.len() as f64
}

#[track_caller]
fn assert_between(value: f64, low: f64, high: f64) {
    assert!((low..=high).contains(&value), "{value} is outside {low} to {high}");
}

#[test]
fn the_sprt_errs_one_time_in_twenty() {
    for (rate, _) in sprt_errors(SHARP, 80.0, 1000) {
        assert_between(rate, 0.025, 0.065);
    }
}

#[test]
fn match_intervals_cover_95_per_cent() {
    for (_, shape) in SHAPES {
        assert_between(match_coverage(shape, 200, 2000), 0.935, 0.965);
    }
}

#[test]
fn rating_intervals_cover_95_per_cent_though_games_in_a_group_go_together() {
    for seats in 2..=4 {
        assert_between(list_coverage(seats, 20, 300), 0.93, 0.97);
    }
}

#[test]
#[ignore = "takes minutes"]
fn table_of_sprt_error_rates() {
    for (elo1, runs) in [(50.0, 10_000), (20.0, 4000)] {
        for (name, shape) in SHAPES {
            let [(alpha, games0), (beta, games1)] = sprt_errors(shape, elo1, runs);
            println!(
                "0,{elo1} {name}, {runs} runs: α {alpha:.4}, β {beta:.4}, games {games0:.0} and {games1:.0}"
            );
            assert_between(alpha, 0.035, 0.06);
            assert_between(beta, 0.035, 0.06);
        }
    }
}

#[test]
#[ignore = "takes seconds"]
fn table_of_coverage() {
    for (length, least) in [(20, 0.91), (100, 0.94), (1000, 0.945)] {
        for (name, shape) in SHAPES {
            let coverage = match_coverage(shape, length, 40_000);
            println!("match, {name}, {length} pairs: {coverage:.4}");
            assert_between(coverage, least, 1.9 - least);
        }
    }
    for (groups, least) in [(2, 0.91), (10, 0.94), (100, 0.945)] {
        for seats in 2..=4 {
            let coverage = list_coverage(seats, groups, 5000);
            println!("list, {seats} seats, {groups} groups a line-up: {coverage:.4}");
            assert_between(coverage, least, 1.9 - least);
        }
    }
}
