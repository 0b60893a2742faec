//! Which game is played when. Rounds come one after another, so a longer run begins with the
//! games of a shorter one.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use arrayvec::ArrayVec;
use rand::RngCore;
use serde::{Deserialize, Serialize};

use super::adjudication::Trust;
use super::as_text::stored_as_text;
use super::knockout::Bracket;
use super::lineups::{self, Lineup, MOST_LINEUPS};
use super::pairing::Pairings;
use super::record::GameRecord;
use super::{Result, refuse};
use crate::game::MAX_SEATS;
use crate::seed;
use crate::suggest::excerpt;

const MOST_GAMES: u64 = 10_000_000_000;
const MOST_SHARDS: u64 = 10_000;

/// One of `count` shares of a run, numbered from 1 and written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) number: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    /// Groups are dealt in blocks, one to each shard. Each block starts at another shard, so that
    /// no shard is left with the slow line-ups.
    fn first_in_block(count: u64, block: u64) -> u64 {
        seed::mix(block) % count
    }

    /// The shard's `nth` group, both counted from 0.
    fn group(self, nth: u64) -> u64 {
        nth * self.count + (self.number - 1 + self.count - Self::first_in_block(self.count, nth)) % self.count
    }

    /// Which of `count` shards plays a group, both counted from 0.
    pub(crate) fn owner(count: u64, group: u64) -> usize {
        ((group + Self::first_in_block(count, group / count)) % count) as usize
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(number, count)| (number.trim().parse(), count.trim().parse())) {
            Some((Ok(number @ 1..), Ok(count @ ..=MOST_SHARDS))) if number <= count => {
                Ok(Self { number, count })
            }
            _ => Err(format!("'{}' is no shard: write I/N, with 1 ≤ I ≤ N ≤ {MOST_SHARDS}", excerpt(text))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

stored_as_text!(Shard);

/// Who meets whom, and how often.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    /// For each line-up.
    pub(crate) games: u64,
    pub(crate) gauntlet: bool,
    pub(crate) lineups: Option<u64>,
    pub(crate) shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) knockout: bool,
    /// What the run was before each time that bots joined it. Those games come first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) before_joins: Vec<Extent>,
    /// A league's groups, in place of rounds of all line-ups.
    pub(crate) pairings: Option<Pairings>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Extent {
    pub(crate) bots: usize,
    pub(crate) games: u64,
}

impl Plan {
    pub(crate) const STANDARD_GAMES: u64 = 40;
    /// More than any test takes.
    pub(crate) const ENDLESS: u64 = MOST_GAMES;

    pub(crate) fn round_robin(games: u64) -> Self {
        Self {
            games,
            gauntlet: false,
            lineups: None,
            shard: None,
            knockout: false,
            before_joins: Vec::new(),
            pairings: None,
        }
    }

    /// The line-ups of `size` among the first `bots`, or `wanted` of them. A gauntlet's first bot is one.
    fn choose(
        &self,
        bots: usize,
        size: usize,
        wanted: Option<u64>,
        rng: &mut impl RngCore,
    ) -> Result<Vec<Lineup>> {
        let fixed = usize::from(self.gauntlet);
        let (bots, size) = (bots - fixed, size - fixed);
        let possible = lineups::count(bots, size);
        let wanted = wanted.map_or(possible, |wanted| wanted.min(possible));
        if !(1..=MOST_LINEUPS).contains(&wanted) {
            refuse!("a run takes 1 to {MOST_LINEUPS} line-ups, not {wanted}: choose a number with --lineups");
        }
        let lineups = match wanted == possible {
            true => lineups::all(bots, size),
            false => lineups::sample(bots, size, wanted as usize, rng),
        };
        let with_first = |rest: Lineup| [0].into_iter().chain(rest.iter().map(|bot| bot + 1)).collect();
        Ok(if self.gauntlet { lineups.into_iter().map(with_first).collect() } else { lineups })
    }
}

/// One game to be played. Games and groups count from 1, rounds from 0.
#[derive(Clone, Debug)]
pub(crate) struct Fixture {
    pub(crate) game: u64,
    pub(crate) group: u64,
    pub(crate) round: u64,
    /// The bot in each seat.
    pub(crate) bots: ArrayVec<usize, MAX_SEATS>,
    /// What may be adjudicated.
    pub(crate) trust: Trust,
}

impl Fixture {
    /// The game of a group in which the bots have moved up `rotation` seats.
    pub(crate) fn new(group: u64, round: u64, bots: &[usize], rotation: usize) -> Self {
        let mut bots: ArrayVec<_, MAX_SEATS> = bots.iter().copied().collect();
        bots.rotate_left(rotation);
        let game = group.wrapping_mul(bots.len() as u64).wrapping_add(rotation as u64 + 1);
        Self { game, group: group.wrapping_add(1), round, bots, trust: Trust::NONE }
    }

    pub(crate) fn is_recorded_in(&self, record: &GameRecord) -> bool {
        (self.game, self.group, &self.bots) == (record.game, record.group, &record.bots)
    }
}

/// Rounds in each of which these line-ups play a group.
#[derive(Clone)]
struct Stretch {
    first_group: u64,
    lineups: Vec<Lineup>,
    rounds: Range<u64>,
}

#[derive(Clone)]
pub(crate) struct Schedule {
    stretches: Vec<Stretch>,
    groups: u64,
    seats: u64,
    shard: Shard,
    /// A knockout's schedule grows as its games come in.
    pub(crate) bracket: Option<Bracket>,
}

impl Schedule {
    pub(crate) fn new(plan: &Plan, bots: usize, seats: usize, seed: u64) -> Result<Self> {
        let shard = plan.shard.unwrap_or(Shard::WHOLE);
        let mut schedule =
            Self { stretches: Vec::new(), groups: 0, seats: seats as u64, shard, bracket: None };
        if let Some(pairings) = &plan.pairings {
            for (lineup, round) in pairings.with_rounds() {
                if lineup.len() != seats || lineup.iter().any(|&bot| usize::from(bot) >= bots) {
                    refuse!("pairing {} does not fill {seats} seats from {bots} bots", schedule.groups + 1);
                }
                schedule.push(vec![lineup.clone()], round);
            }
            return Ok(schedule);
        }
        let extents = [&plan.before_joins[..], &[Extent { bots, games: plan.games }]].concat();
        let rounds = |extent: &Extent| extent.games.div_ceil(seats as u64);
        let first = extents[0].bots;
        if first < seats {
            refuse!("{seats} seats need at least {seats} bots, not {first}; a bot may be named twice");
        }
        if !extents.is_sorted_by(|a, b| a.bots < b.bots && rounds(a) <= rounds(b)) {
            refuse!("a run that was joined cannot have fewer bots or games than it had before");
        }
        let mut lineups = plan.choose(first, seats, plan.lineups, &mut seed::stream(seed, "lineups", 0))?;
        if plan.knockout {
            if seats != 2 || plan.gauntlet || plan.lineups.is_some() || plan.shard.is_some() || first < bots {
                refuse!(
                    "--knockout needs two seats, and goes with no --gauntlet, --lineups, --shard or join"
                );
            }
            let (bracket, draw) = Bracket::new(bots, rounds(&extents[0]));
            (schedule.bracket, lineups) = (Some(bracket), draw.0);
        }
        schedule.push(lineups.clone(), 0..rounds(&extents[0]));
        // In a sample of the line-ups, a newcomer has as many as each of the first bots.
        let fixed = usize::from(plan.gauntlet);
        let each = plan.lineups.map(|_| (lineups.len() * (seats - fixed)).div_ceil(first - fixed) as u64);
        for (before, after) in extents.iter().zip(&extents[1..]) {
            let known = lineups.len();
            for newcomer in before.bots..after.bots {
                let rng = &mut seed::stream(seed, "lineups", newcomer as u64);
                let with_newcomer = |rest: Lineup| rest.into_iter().chain([newcomer as u16]).collect();
                lineups.extend(plan.choose(newcomer, seats - 1, each, rng)?.into_iter().map(with_newcomer));
                if lineups.len() as u64 > MOST_LINEUPS {
                    refuse!("a run takes at most {MOST_LINEUPS} line-ups");
                }
            }
            schedule.push(lineups[known..].into(), 0..rounds(before));
            schedule.push(lineups.clone(), rounds(before)..rounds(after));
        }
        if !(1..=MOST_GAMES).contains(&schedule.groups.saturating_mul(seats as u64)) {
            refuse!("--games {}: a run takes 1 to {MOST_GAMES} games in all", plan.games);
        }
        Ok(schedule)
    }

    fn push(&mut self, lineups: Vec<Lineup>, rounds: Range<u64>) {
        let groups = (rounds.end - rounds.start).saturating_mul(lineups.len() as u64);
        self.stretches.push(Stretch { first_group: self.groups, lineups, rounds });
        self.groups = self.groups.saturating_add(groups);
    }

    /// Takes note of the next game's result.
    pub(crate) fn note(&mut self, game: &GameRecord) {
        let Some(bracket) = &mut self.bracket else { return };
        bracket.add(game);
        if game.game == self.groups * self.seats
            && let Some((lineups, rounds)) = bracket.advance()
        {
            let first = self.stretches.last().map_or(0, |last| last.rounds.end);
            self.push(lineups, first..first + rounds);
        }
    }

    /// Makes this the schedule of one shard of the same run.
    pub(crate) fn narrow(&mut self, shard: Shard) -> &Self {
        self.shard = shard;
        self
    }

    /// How many games this shard, or the whole run, plays.
    pub(crate) fn games(&self) -> u64 {
        let whole_blocks = self.groups / self.shard.count;
        (whole_blocks + u64::from(self.shard.group(whole_blocks) < self.groups)) * self.seats
    }

    /// The game at `index`, from 0, among those games.
    pub(crate) fn fixture(&self, index: u64) -> Fixture {
        self.game_of(self.shard.group(index / self.seats), (index % self.seats) as usize)
    }

    /// The stretch of a group of the whole run, its line-up and its round.
    fn locate(&self, group: u64) -> (&Stretch, &Lineup, u64) {
        let stretch =
            &self.stretches[self.stretches.partition_point(|stretch| stretch.first_group <= group) - 1];
        let (nth, count) = (group - stretch.first_group, stretch.lineups.len() as u64);
        (stretch, &stretch.lineups[(nth % count) as usize], stretch.rounds.start + nth / count)
    }

    fn game_of(&self, group: u64, rotation: usize) -> Fixture {
        let (_, lineup, round) = self.locate(group);
        let mut bots: ArrayVec<_, MAX_SEATS> = lineup.iter().map(|&bot| bot.into()).collect();
        permute(&mut bots[1..], round);
        Fixture::new(group, round, &bots, rotation)
    }

    /// How many groups the line-up of `fixture` has had before, in any shard. A knockout counts from the
    /// start of its stage.
    pub(super) fn groups_before(&self, fixture: &Fixture) -> u64 {
        let (own, lineup, round) = self.locate(fixture.group - 1);
        let first =
            self.stretches.iter().find(|stretch| self.bracket.is_none() && stretch.lineups.contains(lineup));
        round - first.unwrap_or(own).rounds.start
    }

    /// The games of the `nth` of those groups, from 0.
    pub(super) fn earlier_games(&self, fixture: &Fixture, nth: u64) -> impl Iterator<Item = Fixture> {
        let (_, lineup, round) = self.locate(fixture.group - 1);
        let round = round - self.groups_before(fixture) + nth;
        let group =
            self.stretches.iter().filter(|stretch| stretch.rounds.contains(&round)).find_map(|stretch| {
                let place = stretch.lineups.iter().position(|other| other == lineup)? as u64;
                Some(
                    stretch.first_group
                        + (round - stretch.rounds.start) * stretch.lineups.len() as u64
                        + place,
                )
            });
        let group = group.expect("a line-up plays in every round");
        (0..self.seats as usize).map(move |rotation| self.game_of(group, rotation))
    }
}

/// Rotation leaves each bot behind the same rival, so successive rounds go through all orders.
fn permute(bots: &mut [usize], mut round: u64) {
    for first in 0..bots.len() {
        let choices = (bots.len() - first) as u64;
        bots.swap(first, first + (round % choices) as usize);
        round /= choices;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn fixtures(games: u64, shard: Option<Shard>, bots: usize, seats: usize) -> Vec<Fixture> {
        let plan = Plan { shard, ..Plan::round_robin(games) };
        let schedule = Schedule::new(&plan, bots, seats, 1).unwrap();
        (0..schedule.games()).map(|index| schedule.fixture(index)).collect()
    }

    #[test]
    fn shards_share_out_every_game_once_and_evenly() {
        for count in [1, 2, 3, 7, 50] {
            let mut games = Vec::new();
            for number in 1..=count {
                let share = fixtures(13, Some(Shard { number, count }), 4, 2);
                assert!((42 / count..=42_u64.div_ceil(count)).contains(&(share.len() as u64 / 2)));
                assert!(share.iter().all(|game| Shard::owner(count, game.group - 1) as u64 == number - 1));
                games.extend(share.iter().map(|fixture| fixture.game));
            }
            games.sort_unstable();
            assert!(games.into_iter().eq(1..=84));
        }
    }

    #[test]
    fn a_joined_run_begins_as_it_did_and_ends_with_every_line_up_in_every_round() {
        let seatings =
            |games: &[Fixture]| Vec::from_iter(games.iter().map(|game| (game.round, game.bots.clone())));
        let before_joins = vec![Extent { bots: 3, games: 6 }, Extent { bots: 5, games: 12 }];
        let schedule = Schedule::new(&Plan { before_joins, ..Plan::round_robin(18) }, 6, 3, 1).unwrap();
        let mut joined =
            seatings(&Vec::from_iter((0..schedule.games()).map(|index| schedule.fixture(index))));
        for game in (0..schedule.games()).map(|index| schedule.fixture(index)) {
            let lineup = |game: &Fixture| HashSet::<usize>::from_iter(game.bots.clone());
            let mut earlier = schedule.earlier_games(&game, game.round / 2);
            assert!(earlier.all(|other| other.round == game.round / 2 && lineup(&other) == lineup(&game)));
        }
        assert_eq!(joined[..6], seatings(&fixtures(6, None, 3, 3)));
        let mut at_once = seatings(&fixtures(18, None, 6, 3));
        joined.sort();
        at_once.sort();
        assert_eq!(joined, at_once);
    }

    #[test]
    fn six_rounds_of_four_bots_hold_every_seating() {
        let seatings: HashSet<_> = fixtures(24, None, 4, 4).into_iter().map(|game| game.bots).collect();
        assert_eq!(seatings.len(), 24);
    }
}
