//! The statistics against independent figures and cases that can be worked by hand.

use yote_engine::stats::{Pentanomial, Samples, Sprt};

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// Each row of the reference file: its counts, and the figures that follow them.
pub fn rows() -> Vec<([u64; 5], [f64; 7])> {
    let row = |line: &str| {
        let cells: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        (std::array::from_fn(|at| cells[at] as u64), cells[5..].try_into().unwrap())
    };
    let rows: Vec<_> = include_str!("../data/match-statistics.csv").lines().skip(1).map(row).collect();
    assert_eq!(rows.len(), 6);
    rows
}

#[test]
fn pentanomial_figures_equal_the_reference() {
    for (counts, [elo, error95, nelo, los, nelo0, nelo1, llr]) in rows() {
        let pairs = Pentanomial::from(counts);
        assert_near(pairs.difference().elo, elo, 6e-4);
        assert_near(pairs.difference().error95, error95, 6e-4);
        assert_near(pairs.difference().los, los, 6e-6);
        assert_near(pairs.normalized_elo(), nelo, 6e-4);
        assert_near(Sprt::new(nelo0, nelo1).unwrap().llr(&pairs), llr, 6e-5);
    }
}

#[test]
fn the_fit_of_two_players_agrees_with_their_pentanomial() {
    for (counts, [elo, error95, ..]) in rows() {
        let mut samples = Samples::new(2);
        for (half_points, count) in (0u16..).zip(counts) {
            for _ in 0..count {
                samples.add_group(&[0, 1], &[half_points / 2, (4 - half_points) / 2], half_points % 2);
            }
        }
        let rating = samples.ratings(Some(1))[0];
        assert_near(rating.elo, elo, 6e-4);
        assert_near(rating.error95, error95, 0.01 * error95);
    }
}

#[test]
fn one_sided_and_empty_matches_give_finite_figures() {
    for class in 0..5 {
        for count in [0, 1, 7, 1_000_000] {
            let pairs = Pentanomial::from(std::array::from_fn(|at| if at == class { count } else { 0 }));
            let lead = pairs.difference();
            assert!([lead.elo, lead.error95, lead.los, pairs.normalized_elo()].iter().all(|x| x.is_finite()));
            assert!(lead.error95 > 0.0);
            assert_eq!(lead.prior, count > 0 && class % 4 == 0);
            for (elo0, elo1) in [(0.0, 5.0), (0.0, 200.0), (-200.0, 200.0)] {
                let llr = Sprt::new(elo0, elo1).unwrap().llr(&pairs);
                assert!(
                    llr.is_finite() && (count == 0 || class == 2 || (llr > 0.0) == (class > 2)),
                    "{pairs:?} {llr}"
                );
            }
        }
    }
}

#[test]
fn bounds_must_rise_and_be_numbers() {
    assert_eq!(" -1.5, 3".parse::<Sprt>().unwrap().bounds(), (-1.5, 3.0));
    for text in ["5,0", "1,1", "0", "0,nan", "0,inf", "a,b", "0,1000"] {
        assert!(text.parse::<Sprt>().unwrap_err().to_string().contains(text));
    }
}

#[test]
fn with_four_seats_the_odds_are_the_ratio_of_wins() {
    let mut samples = Samples::new(5);
    samples.add_group(&[0, 1, 2, 3], &[100, 10, 1, 10], 0);
    samples.add_group(&[4, 2, 1], &[1000, 1, 10], 0);
    for (rating, elo) in samples.ratings(Some(2)).iter().zip([800.0, 400.0, 0.0, 400.0, 1200.0]) {
        assert_near(rating.elo, elo, 1e-6);
        assert!(!rating.prior);
    }
}

#[test]
fn the_prior_marks_the_shut_out_player_and_bends_no_other_gap() {
    let mut samples = Samples::new(3);
    samples.add_group(&[0, 1], &[10, 1], 0);
    let before = samples.ratings(Some(1));
    samples.add_group(&[0, 2], &[3, 0], 0);
    samples.add_group(&[1, 2], &[50, 0], 0);
    let after = samples.ratings(Some(1));
    assert_near(after[0].elo, before[0].elo, 1e-6);
    assert_eq!(after.iter().map(|rating| rating.prior).collect::<Vec<_>>(), [false, false, true]);
    assert!((-1000.0..-600.0).contains(&after[2].elo));
}

#[test]
fn a_long_ladder_of_shut_outs_keeps_its_order() {
    let mut samples = Samples::new(60);
    for player in 1..60 {
        samples.add_group(&[player - 1, player], &[0, 60_000], 0);
    }
    for step in samples.ratings(None).windows(2) {
        assert_near(step[1].elo - step[0].elo, 400.0 * 120_001f64.log10(), 0.01);
    }
}

#[test]
fn players_that_no_games_connect_are_in_different_pools() {
    let mut samples = Samples::new(6);
    samples.add_group(&[0, 1], &[2, 1], 0);
    samples.add_group(&[2, 3], &[1, 1], 1);
    samples.add_group(&[3, 4], &[1, 3], 0);
    let pools = |anchor| samples.ratings(anchor).iter().map(|rating| rating.pool).collect::<Vec<_>>();
    assert_eq!(pools(None), [1, 1, 0, 0, 0, 2]);
    assert_eq!(pools(Some(0)), [0, 0, 1, 1, 1, 2]);
}
