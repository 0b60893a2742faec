//! Chooses the games that are played out to check a line-up's scores.
//!
//! A line-up's groups come in stages. What is adjudicated in a stage depends only on the checks of the
//! stages before it, and which games are checked only on the seed and the same checks. A thread, a shard
//! or a resumed run that lacks one plays that game itself, so all of them come to the same games.

mod evidence;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

pub(crate) use evidence::Check;
use evidence::Evidence;

use super::adjudication::Trust;
use super::players::Mishap;
use super::record::Finished;
use super::schedule::{Fixture, Schedule};
use crate::seed;
use crate::system::lock;

/// The groups of a line-up before each stage. The last stage has no end and no checks, which bounds what a shard must play.
const STAGES: [u64; 7] = [0, 32, 64, 128, 256, 512, LAST_STAGE];
const LAST_STAGE: u64 = 1024;
/// Once scores are trusted, one group in so many is still checked.
const SAMPLE: u64 = 8;

pub(super) type Play<'a> = &'a dyn Fn(&Fixture) -> Result<Finished, Mishap>;
/// Locked while its game is played. The flag says that the game had no forfeit.
type Slot = Arc<Mutex<Option<(Check, bool)>>>;

pub(crate) struct Audit {
    seed: u64,
    /// By the game's number.
    checks: Mutex<BTreeMap<u64, Slot>>,
    /// By the line-up's first group, the evidence before each stage so far.
    evidence: Mutex<BTreeMap<u64, Vec<Evidence>>>,
}

impl Audit {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, checks: Mutex::default(), evidence: Mutex::default() }
    }

    /// Plays `fixture` as far as its line-up's scores make necessary.
    pub(super) fn play(
        &self,
        schedule: &Schedule,
        fixture: &Fixture,
        play: Play<'_>,
    ) -> Result<Finished, Mishap> {
        let nth = schedule.groups_before(fixture);
        let stage = STAGES.partition_point(|&first| first <= nth) - 1;
        let evidence = self.evidence_before(stage, schedule, fixture, play)?;
        if !self.is_checked(nth, stage, &evidence) {
            return play(&Fixture { trust: evidence.trust(), ..fixture.clone() });
        }
        let slot = self.slot(fixture);
        let mut check = lock(&slot);
        let game = play(fixture)?;
        check.get_or_insert(check_of(&game));
        Ok(game)
    }

    /// Whether a line-up's `nth` group is a check.
    fn is_checked(&self, nth: u64, stage: usize, evidence: &Evidence) -> bool {
        match STAGES[stage] {
            0 => true,
            LAST_STAGE => false,
            _ if evidence.trust() != Trust::NONE => {
                seed::mix(seed::mix(self.seed) ^ nth).is_multiple_of(SAMPLE)
            }
            played => evidence.projected(LAST_STAGE / played).trust() != Trust::NONE,
        }
    }

    fn evidence_before(
        &self,
        stage: usize,
        schedule: &Schedule,
        fixture: &Fixture,
        play: Play<'_>,
    ) -> Result<Evidence, Mishap> {
        let Some(last) = stage.checked_sub(1) else { return Ok(Evidence::default()) };
        let lineup = schedule.earlier_games(fixture, 0).next().map_or(0, |first| first.group);
        if let Some(&known) = lock(&self.evidence).get(&lineup).and_then(|stages| stages.get(last)) {
            return Ok(known);
        }
        let mut evidence = self.evidence_before(last, schedule, fixture, play)?;
        let checked = (STAGES[last]..STAGES[stage]).filter(|&nth| self.is_checked(nth, last, &evidence));
        let games = Vec::from_iter(checked.flat_map(|nth| schedule.earlier_games(fixture, nth)));
        let fill = |check: &mut Option<_>, game| match *check {
            Some(known) => Ok(known),
            None => play(game).map(|game| *check.insert(check_of(&game))),
        };
        // Threads first share out the games that nobody has begun, and only then wait for each other.
        for game in &games {
            if let Ok(mut check) = self.slot(game).try_lock() {
                fill(&mut check, game)?;
            }
        }
        for game in &games {
            evidence.add(fill(&mut lock(&self.slot(game)), game)?.0);
        }
        let mut known = lock(&self.evidence);
        let stages = known.entry(lineup).or_default();
        stages.extend((stages.len() == last).then_some(evidence));
        Ok(evidence)
    }

    fn slot(&self, fixture: &Fixture) -> Slot {
        Arc::clone(lock(&self.checks).entry(fixture.game).or_default())
    }

    /// The checks that a resumed run can take over. A forfeit may have come from the interruption.
    pub(crate) fn checks(&self) -> Vec<Check> {
        let checks = lock(&self.checks);
        checks
            .values()
            .filter_map(|slot| *lock(slot))
            .filter_map(|(check, is_clean)| is_clean.then_some(check))
            .collect()
    }

    pub(crate) fn recall(&self, checks: impl Iterator<Item = Check>) {
        lock(&self.checks)
            .extend(checks.map(|check| (check.game, Arc::new(Mutex::new(Some((check, true)))))));
    }

    /// Says so if scores were wrong too often to be trusted.
    pub(super) fn take_warning(&self) -> Option<String> {
        let lineups = std::mem::take(&mut *lock(&self.evidence));
        let counts = lineups.values().filter_map(|stages| stages.last()).map(Evidence::contradictions);
        let (wrong, made) = counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
        (wrong > 0).then(|| {
            format!("some bots' scores foresaw the wrong result in {wrong} of {made} checks, so those games are played out")
        })
    }
}

fn check_of(game: &Finished) -> (Check, bool) {
    let nodes = game.efforts.iter().map(|effort| effort.nodes / effort.moves.max(1)).min().unwrap_or(0);
    (Check::new(game.record.game, game.forecasts, game.record.outcome, nodes), game.faults.is_empty())
}
