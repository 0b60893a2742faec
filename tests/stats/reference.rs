//! The statistics against independent figures and cases that can be worked by hand.

use yote_engine::stats::{Duel, Pentanomial, Samples, Seen, Sprt, Verdict};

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

/// Adds each group `times` times. A group is its players and their wins.
fn samples_of(players: u16, groups: &[(&[usize], &[u16])], times: u32) -> Samples {
    let mut samples = Samples::new(players);
    for (players, wins) in groups {
        (0..times).for_each(|_| samples.add_group(players, wins, 0));
    }
    samples
}

/// The half-width in Elo of the interval of log odds with this variance.
fn error95(variance: f64) -> f64 {
    1.959_964 * variance.sqrt() * 400.0 / std::f64::consts::LN_10
}

#[test]
fn along_a_chain_the_variances_of_the_links_add_up() {
    let groups: [(&[usize], &[u16]); 4] =
        [(&[0, 1], &[3, 1]), (&[0, 1], &[1, 1]), (&[1, 2], &[2, 0]), (&[1, 2], &[0, 2])];
    let ratings = samples_of(3, &groups, 50).ratings(Some(0));
    // Each link has the scatter of its groups over its curvature squared; fitting two gaps takes two of 200 groups.
    let links = [100.0 / 9.0 / (300.0 * 2.0 / 9.0f64).powi(2), 100.0 / 50f64.powi(2)]
        .map(|link| link * 200.0 / 198.0);
    assert_near(ratings[1].error95, error95(links[0]), 1e-3);
    assert_near(ratings[2].error95, error95(links[0] + links[1]), 1e-3);
    assert_eq!(ratings[0].error95, 0.0);
}

#[test]
fn results_with_no_scatter_still_have_an_interval() {
    // Even pairs are given the variance of two pairs of decisive games: 2 / 10 of 1 / (20 / 4).
    assert_near(samples_of(2, &[(&[0, 1], &[1, 1])], 10).ratings(Some(1))[0].error95, error95(0.04), 1e-3);
    assert_near(samples_of(2, &[(&[0, 1], &[1, 1])], 10).ratings(None)[0].error95, error95(0.01), 1e-3);
    assert_near(Pentanomial::from([0, 0, 0, 8, 0]).normalized_elo(), 800.0 / std::f64::consts::LN_10, 1e-9);
    // A shut-out of 20 games counts as 20½ to ½, with the variance of independent games.
    let (lead, variance) = (Pentanomial::from([0, 0, 0, 0, 10]).difference(), 21.0 / (20.5 * 0.5));
    assert_near(lead.elo, 400.0 * 41f64.log10(), 1e-9);
    assert_near(lead.error95, error95(variance), 1e-3);
}

#[test]
fn a_shut_out_leaves_one_side_of_the_interval_open() {
    let samples = samples_of(4, &[(&[0, 1], &[2, 1]), (&[0, 2], &[3, 0]), (&[1, 3], &[0, 3])], 1);
    let open =
        samples.ratings(None).into_iter().map(|rating| (rating.unbounded_below, rating.unbounded_above));
    assert!(open.eq([(false, false), (false, false), (true, false), (false, true)]));
    let sweep = samples_of(2, &[(&[0, 1], &[2, 0])], 10).ratings(Some(1))[0];
    assert_near(sweep.elo, 400.0 * 41f64.log10(), 1e-6);
    // The model's own variance, and the scatter of ten groups that each won 2/42 more than expected.
    let curvature = 20.0 * 41.0 / 42f64.powi(2);
    assert_near(sweep.error95, error95((curvature + 10.0 / 441.0) / curvature.powi(2) * 10.0 / 9.0), 1e-3);
}

#[test]
fn anchors_keep_their_ratings_and_the_rest_are_fitted_to_them() {
    let samples = samples_of(4, &[(&[1, 0], &[1, 1]), (&[1, 2], &[1, 1]), (&[3, 2], &[10, 1])], 5);
    for (rating, elo) in
        samples.anchored_ratings(&[(2, 3100.0), (0, 1500.0)]).iter().zip([1500.0, 2300.0, 3100.0, 3500.0])
    {
        assert_near(rating.elo, elo, 1e-3);
    }
}

#[test]
fn a_seats_share_has_the_interval_of_a_mean() {
    let mut duel = Duel::default();
    assert_eq!(duel.share_error95(), 0.0);
    duel.add(2.0, 0.0, 30.0);
    duel.add(0.0, 2.0, 10.0);
    let independent = 1.959_964 * (0.75 * 0.25 / 40f64).sqrt();
    assert_near(duel.share_error95(), independent, 1e-6);
    assert_near(duel.with_design_effect(4.0).share_error95(), 2.0 * independent, 1e-6);
}

#[test]
fn the_error_rates_set_the_thresholds() {
    let test = Sprt::new(-1.0, 2.5).unwrap();
    assert_eq!((test.to_string(), test.thresholds()), ("-1,2.5".into(), (-Sprt::THRESHOLD, Sprt::THRESHOLD)));
    let test = test.with_errors(0.01, 0.2).unwrap();
    let (lower, upper) = test.thresholds();
    assert_near(lower, (0.2f64 / 0.99).ln(), 1e-12);
    assert_near(upper, 80f64.ln(), 1e-12);
    let verdicts = [lower, lower + 1e-9, upper - 1e-9, upper].map(|llr| test.verdict(llr));
    assert_eq!(verdicts, [Some(Verdict::H0), None, None, Some(Verdict::H1)]);
    for rate in [0.0, 0.5, f64::NAN] {
        assert!(test.with_errors(rate, 0.1).is_err() && test.with_errors(0.1, rate).is_err());
    }
}

#[test]
fn pairs_that_all_come_three_times_give_the_figures_of_one() {
    let test = Sprt::new(0.0, 20.0).unwrap();
    let figures = |pairs: Pentanomial| {
        let lead = pairs.difference();
        [lead.elo, lead.error95, lead.los, pairs.normalized_elo(), test.llr(&pairs)]
    };
    for counts in [[1, 4, 9, 6, 2], [0, 0, 0, 8, 0], [0, 0, 0, 0, 5]] {
        let thrice = Pentanomial::from(counts.map(|count| 3 * count)).with_design_effect(3.0);
        figures(thrice).into_iter().zip(figures(counts.into())).for_each(|(a, b)| assert_near(a, b, 1e-9));
    }
}

#[test]
fn an_even_match_has_the_interval_of_its_scatter() {
    // Half of the pairs lie a half from the mean score, so the mean of 10,000 has a variance of 1 / 80,000.
    assert_near(
        Pentanomial::from([2500, 0, 5000, 0, 2500]).difference().error95,
        error95(16.0 / 80_000.0),
        1e-3,
    );
}

#[test]
fn without_an_anchor_the_mean_is_zero_and_a_player_with_no_games_is_unknown() {
    let ratings = samples_of(4, &[(&[0, 1], &[10, 1]), (&[1, 2], &[1, 1])], 1).ratings(None);
    for (rating, elo) in ratings.iter().zip([800.0 / 3.0, -400.0 / 3.0, -400.0 / 3.0, 0.0]) {
        assert_near(rating.elo, elo, 1e-6);
    }
    assert_eq!((ratings[3].error95, ratings[3].prior), (1000.0, false));
    let sweep = samples_of(2, &[(&[0, 1], &[2, 0])], 1).ratings(None);
    assert!(sweep.iter().all(|rating| rating.prior));
}

#[test]
fn players_who_never_win_bend_no_gap_at_their_table_wherever_they_sit() {
    for wins in [[0, 0, 10, 1], [10, 0, 1, 0], [0, 10, 0, 1]] {
        let place = |count| wins.iter().position(|&own| own == count).unwrap();
        let ratings = samples_of(4, &[(&[0, 1, 2, 3], &wins)], 1).ratings(Some(place(1)));
        assert_near(ratings[place(10)].elo, 400.0, 1e-6);
        assert!(ratings[place(0)].prior && ratings[place(0)].elo < -50.0, "{ratings:?}");
    }
}

#[test]
fn the_design_effect_of_a_run_is_the_mean_over_its_groups() {
    let (mut samples, mut seen) = (Samples::new(3), Seen::default());
    assert_eq!(samples.design_effect(), 1.0);
    // Three times one game, and two that differ.
    for (players, game) in [([0, 1], 1), ([0, 1], 1), ([0, 1], 1), ([1, 2], 2), ([1, 2], 3)] {
        samples.add_overlapping(&players, &[1, 0], 0, Some(&seen.add(1.0, None, &mut [game])));
    }
    assert_near(samples.design_effect(), (3.0 * 3.0 + 2.0) / 5.0, 1e-12);
}

#[test]
fn a_player_is_fitted_however_far_the_anchors_start_it_from_its_rating() {
    let samples = samples_of(3, &[(&[0, 2], &[1, 1])], 5);
    for gap in (1..=30).map(|step| 200.0 * f64::from(step)) {
        assert_near(samples.anchored_ratings(&[(0, 0.0), (1, gap)])[2].elo, 0.0, 1e-3);
    }
}
