//! Leagues of simulated bots whose true strengths are known.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::*;
use crate::stats::{ELO_PER_LOGIT, Samples};

const ENTRANTS: usize = 60;

struct League {
    /// In log odds, with mean 0.
    truth: Vec<f64>,
    /// The share of games that equals draw.
    draws: f64,
    samples: Samples,
    versus: BTreeMap<(usize, usize), Record>,
    played: Pairings,
    rng: seed::Quick,
}

impl League {
    /// Ratings are normal, with a standard deviation of `spread` Elo.
    fn new(entrants: usize, spread: f64, draws: f64, seed: u64) -> Self {
        let mut rng = seed::Quick::new(seed);
        let mut normal =
            || (-2.0 * libm::log(1.0 - seed::unit(&mut rng))).sqrt() * libm::cos(TAU * seed::unit(&mut rng));
        let mut truth = Vec::from_iter((0..entrants).map(|_| normal() * spread / ELO_PER_LOGIT));
        let mean = truth.iter().sum::<f64>() / entrants as f64;
        truth.iter_mut().for_each(|strength| *strength -= mean);
        Self {
            truth,
            draws,
            samples: Samples::new(entrants as u16),
            versus: BTreeMap::new(),
            played: Pairings::default(),
            rng,
        }
    }

    fn play(&mut self, lineup: Lineup) {
        let [a, b] = [lineup[0], lineup[1]].map(usize::from);
        let score = 1.0 / (1.0 + libm::exp(self.truth[b] - self.truth[a]));
        let (draw, mut counts) = (self.draws * 4.0 * score * (1.0 - score), [0; 3]);
        for _ in 0..2 {
            let luck = seed::unit(&mut self.rng);
            counts[usize::from(luck >= score - draw / 2.0) + usize::from(luck >= score + draw / 2.0)] += 1;
        }
        self.samples.add_group(&[a, b], &[counts[0], counts[2]], counts[1]);
        let record = self.versus.entry((a, b)).or_default();
        for (total, more) in [&mut record.wins, &mut record.draws, &mut record.losses].into_iter().zip(counts)
        {
            *total += u64::from(more);
        }
        self.played.0.push(lineup);
    }

    /// Plays as `pairer` says, until it has no more or `most` groups are played.
    fn follow(&mut self, pairer: &Pairer, most: usize) {
        while self.played.0.len() < most {
            let versus =
                |a, b| self.versus.get(&(pairer.present[a], pairer.present[b])).copied().unwrap_or_default();
            let next = pairer.next(&self.played, versus);
            if next.is_empty() {
                break;
            }
            next.into_iter().take(most - self.played.0.len()).for_each(|lineup| self.play(lineup));
        }
    }

    /// Spearman's correlation of the table with the truth, and the share of intervals that hold the truth.
    fn quality(&self) -> [f64; 2] {
        let (ratings, count) = (self.samples.ratings(None), self.truth.len() as f64);
        let (mut squares, mut covered) = (0.0, 0.0);
        for (rating, &truth) in ratings.iter().zip(&self.truth) {
            let rank = ratings.iter().filter(|other| other.elo < rating.elo).count() as f64;
            squares += (rank - self.truth.iter().filter(|&&other| other < truth).count() as f64).powi(2);
            let error = rating.elo - truth * ELO_PER_LOGIT;
            let is_open = if error > 0.0 { rating.unbounded_below } else { rating.unbounded_above };
            covered += f64::from(error.abs() <= rating.error95 || is_open);
        }
        [1.0 - 6.0 * squares / (count * (count * count - 1.0)), covered / count]
    }

    fn groups_of(&self, bot: u16) -> usize {
        self.played.0.iter().filter(|lineup| lineup.contains(&bot)).count()
    }
}

/// The correlation and the coverage of a whole round robin, and of a league at half its games.
fn compare(games: u64, spread: f64, draws: f64, seed: u64) -> [f64; 4] {
    let [mut whole, mut half] = [(); 2].map(|()| League::new(ENTRANTS, spread, draws, seed));
    (0..games / 2).flat_map(|_| lineups::all(ENTRANTS, 2)).for_each(|lineup| whole.play(lineup));
    let present = &Vec::from_iter(0..ENTRANTS);
    half.follow(&Pairer { present, seats: 2, rounds: games / 2, seed }, whole.played.0.len() / 2);
    let ([a, b], [c, d]) = (whole.quality(), half.quality());
    [a, b, c, d]
}

fn means(leagues: &[[f64; 4]]) -> [f64; 4] {
    [0, 1, 2, 3].map(|at| leagues.iter().map(|league| league[at]).sum::<f64>() / leagues.len() as f64)
}

#[test]
fn sixty_entrants_reach_a_round_robins_order_in_half_its_games_and_the_intervals_cover() {
    let [whole, _, half, coverage] =
        means(&Vec::from_iter((1..=4).map(|seed| compare(40, 400.0, 0.0, seed))));
    assert!(half >= whole && coverage >= 0.92, "{whole} {half} {coverage}");
}

#[test]
#[ignore = "prints the figures of docs/league.md"]
fn figures() {
    const LEAGUES: u64 = 60;
    for (games, spread, draws) in [
        (40, 400.0, 0.0),
        (40, 300.0, 0.0),
        (40, 300.0, 0.5),
        (40, 200.0, 0.0),
        (40, 100.0, 0.0),
        (4, 400.0, 0.0),
    ] {
        let leagues = Vec::from_iter((0..LEAGUES).map(|seed| compare(games, spread, draws, 2000 + seed)));
        let [whole, whole_coverage, half, coverage] = means(&leagues);
        let squares: f64 =
            leagues.iter().map(|league| (league[2] - league[0] - (half - whole)).powi(2)).sum();
        let error = 1.96 * (squares / (LEAGUES * (LEAGUES - 1)) as f64).sqrt();
        println!(
            "{games} games, spread {spread}, draws {draws}: round robin {whole:.5} covering {whole_coverage:.3}; \
             half a league {half:.5} ± {error:.5} covering {coverage:.3}"
        );
    }
}

#[test]
fn a_newcomer_among_few_plays_only_its_own_line_ups() {
    let mut league = League::new(5, 100.0, 0.0, 1);
    league.follow(&Pairer { present: &[0, 1, 2, 3], seats: 2, rounds: 3, seed: 1 }, usize::MAX);
    league.follow(&Pairer { present: &[0, 2, 3, 4], seats: 2, rounds: 3, seed: 1 }, usize::MAX);
    assert_eq!([0, 1, 4].map(|bot| league.groups_of(bot)), [12, 9, 9]);
    assert!(league.played.0[18..].iter().all(|lineup| lineup.contains(&4)));
}

#[test]
fn among_many_the_league_ends_and_a_newcomer_or_an_outlier_still_gets_its_games() {
    let (mut league, all) = (League::new(26, 200.0, 0.0, 1), Vec::from_iter(0..26));
    (league.truth[3], league.truth[25]) = (30.0, -30.0);
    league.follow(&Pairer { present: &all[..25], seats: 2, rounds: 2, seed: 1 }, usize::MAX);
    assert!((600..620).contains(&league.played.0.len()) && league.groups_of(3) >= 12);
    league.follow(&Pairer { present: &all[1..], seats: 2, rounds: 2, seed: 1 }, usize::MAX);
    assert!(league.played.0.len() < 700 && league.groups_of(25) >= 12);
}

#[test]
fn line_ups_of_four_hold_four_present_bots_and_read_back_from_text() {
    let present = &Vec::from_iter((0..30).step_by(2));
    let next = Pairings(
        Pairer { present, seats: 4, rounds: 2, seed: 1 }.next(&Pairings::default(), |_, _| Record::default()),
    );
    assert!(
        next.0.len() >= 15
            && next.0.iter().all(|lineup| lineup.len() == 4 && lineup.iter().all(|bot| bot % 2 == 0))
    );
    assert_eq!(next.to_string().parse(), Ok(next));
    assert!(["1-1", "2-1", "0-1", "1-2-3-4-5", "1-"].iter().all(|text| text.parse::<Pairings>().is_err()));
}
