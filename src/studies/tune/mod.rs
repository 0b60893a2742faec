//! `tune`: improves a bot's numeric options by playing it against itself.

mod journal;
mod plan;
mod spsa;

use std::path::{Path, PathBuf};

use journal::{Journal, SCORES, SEEN, Score};
pub(crate) use plan::Plan;
use spsa::{Parameter, Spsa};

use super::NO_ADJUDICATION;
use super::duplicates::{self, Duplicates};
use crate::arena::fingerprints::{BotFile, FileWatch, Fingerprints};
use crate::arena::{Arena, Error, Group, Result, SandboxOptions, refuse};
use crate::game::Outcome;
use crate::report::chart::{self, BLUE, Chart, GREY, RED, Span};
use crate::store::{NewFile, save, settings};

const PLAN: &str = "tune.toml";
const PLOT: &str = "tune.svg";
const TUNED: &str = "tuned.toml";
const PLOTTED_POINTS: u64 = 400;
/// What a group is expected to give, whatever its opening, since each side is as likely to be the plus side.
const EVEN: f64 = 0.5;

pub(crate) struct Tuning {
    folder: PathBuf,
    plan: Plan,
    arena: Arena,
    watch: FileWatch,
    journal: Journal,
    state: State,
    duplicates: Duplicates,
}

/// Where the iterations so far have led.
struct State {
    spsa: Spsa,
    /// Games and values, for the plot.
    trace: Vec<(u64, Vec<f64>)>,
    forfeits: u64,
}

impl State {
    /// Ends an iteration and gives its row; `None` if the plan has no more.
    fn advance(&mut self, score: Score, plan: &Plan) -> Option<String> {
        (self.spsa.done < plan.iterations).then(|| {
            self.spsa.advance(f64::from(score.wins) - f64::from(score.losses));
            self.forfeits += u64::from(score.forfeits);
            let (done, games) = (self.spsa.done, self.spsa.done * plan.batch());
            if done.is_multiple_of(plan.iterations.div_ceil(PLOTTED_POINTS)) {
                self.trace.push((games, self.spsa.values.clone()));
            }
            Journal::row(done, games, score, &self.spsa.values)
        })
    }
}

impl Tuning {
    pub(crate) fn begin(mut plan: Plan, folder: &Path, threads: usize) -> Result<Self> {
        if folder.join(PLAN).exists() {
            refuse!(
                "{0} already holds a tuning: choose another --out, or go on with --resume {0}",
                folder.display()
            );
        }
        let mut arena = Arena::new(&plan.play, threads)?;
        let Fingerprints { hashes, files, .. } = vet(&plan, &mut arena)?;
        plan.hashes = hashes;
        NewFile::check_all(folder, &[SCORES, SEEN, PLOT, TUNED])?;
        NewFile::check(&folder.join(PLAN))?.write(&settings::text(&plan)?)?;
        Self::open(plan, folder, files, arena)
    }

    /// Goes on exactly as if it had never stopped. Unless `force`d, it refuses a bot that has changed.
    pub(crate) fn resume(
        folder: &Path,
        threads: usize,
        sandbox: SandboxOptions,
        force: bool,
    ) -> Result<Self> {
        let plan = Plan::read(&folder.join(PLAN))?;
        let mut arena = Arena::new(&sandbox.apply(&plan.play), threads)?;
        let Fingerprints { hashes, files, .. } = vet(&plan, &mut arena)?;
        settings::check_same("the tuning", &plan, &Plan { hashes, ..plan.clone() }, force)?;
        Self::open(plan, folder, files, arena)
    }

    fn open(plan: Plan, folder: &Path, files: Vec<BotFile>, mut arena: Arena) -> Result<Self> {
        arena.hide(&folder.join(PLAN));
        let spsa = Spsa::new(&plan.parameters, plan.play.seed, plan.iterations, plan.rate);
        let mut state = State { trace: vec![(0, spsa.values.clone())], spsa, forfeits: 0 };
        let (mut duplicates, seats) = (Duplicates::new(&plan.play, false), plan.play.seats());
        let remember = |keys: &[u64]| keys.chunks(seats).for_each(|group| duplicates.add(group, EVEN));
        let journal = Journal::open(folder, &plan.parameters, |score| state.advance(score, &plan), remember)?;
        let mut watch = FileWatch(files.into_iter().map(|file| (plan.bot.name.clone(), file)).collect());
        watch.retain(|_, key| plan.hashes.contains_key(key));
        Ok(Self { folder: folder.into(), plan, arena, watch, journal, state, duplicates })
    }

    pub(crate) fn heading(&self) -> String {
        let Plan { bot, play, iterations, .. } = &self.plan;
        let (limit, batch) = (bot.limit_or(play.limit), self.plan.batch());
        format!(
            "Tuning {} in {}: {iterations} iterations of {batch} games, {limit}, seed {}",
            bot.name, play.rules, play.seed
        )
    }

    /// The games played, and those planned.
    pub(crate) fn games(&self) -> (u64, u64) {
        (self.state.spsa.done * self.plan.batch(), self.plan.iterations * self.plan.batch())
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let forfeits = self.state.forfeits;
        let forfeits = (forfeits > 0).then(|| format!("{forfeits} forfeits were counted as results"));
        forfeits
            .into_iter()
            .chain(self.duplicates.warning())
            .chain(self.plan.play.adjudication.map(|_| NO_ADJUDICATION.into()))
    }

    /// Refuses a tuning whose games have become repeats: it has no result, and cannot go on.
    pub(crate) fn check_duplicates(&self) -> Result<()> {
        self.duplicates.check()
    }

    /// Plays the iterations that are left, unless the games repeat. `report` hears of the games played.
    pub(crate) fn play(&mut self, report: &mut dyn FnMut(u64)) -> Result<()> {
        while self.state.spsa.done < self.plan.iterations && !self.duplicates.is_exhausted() {
            let (score, keys) = self.play_trial()?;
            if let Some(row) = self.state.advance(score, &self.plan) {
                self.journal.append(self.state.spsa.done, &keys, &row)?;
            }
            report(self.games().0);
        }
        Ok(())
    }

    /// Seats beyond the first two go to the bot as it stands, and its wins count as draws.
    fn play_trial(&mut self) -> Result<(Score, Vec<u64>)> {
        let (plan, trial) = (&self.plan, self.state.spsa.trial());
        let (seats, first) = (plan.play.seats(), self.state.spsa.done * plan.groups);
        let sides = [trial.plus, trial.minus, trial.centre].into_iter().take(seats);
        let bots = sides.map(|values| plan.bot_with(values)).collect::<Result<Vec<_>>>()?;
        let group = |number| Group { number, bots: (0..seats).map(|seat| seat.min(2)).collect() };
        let games = self.arena.play(&bots, &Vec::from_iter((first..first + plan.groups).map(group)))?;
        self.watch.look()?;
        // Which side is called plus is chance, so only the moves tell games apart.
        let (keys, mut score) =
            (Vec::from_iter(games.iter().map(|game| duplicates::key(game, &[]))), Score::default());
        keys.chunks(seats).for_each(|group| self.duplicates.add(group, EVEN));
        for game in &games {
            match game.outcome {
                Outcome::Win(seat) if game.bots[seat.index()] == 0 => score.wins += 1,
                Outcome::Win(seat) if game.bots[seat.index()] == 1 => score.losses += 1,
                _ => score.draws += 1,
            }
            score.forfeits += game.forfeits.iter().flatten().count() as u32;
        }
        Ok((score, keys))
    }

    /// Writes the plot and the tuned bot as they stand, and says what changed.
    pub(crate) fn publish(&self) -> Result<String> {
        let (tuned, path) = (self.state.spsa.tuned(), self.folder.join(TUNED));
        let mut bot = self.plan.bot_with(tuned.iter().copied())?;
        bot.name += "-tuned";
        save(&path, bot.to_file_text(&path))?;
        let charts = tuned.iter().enumerate().map(|(at, &value)| self.chart(at, value)).collect();
        save(&self.folder.join(PLOT), chart::stack(charts))?;
        let change = |(Parameter { name, range, start, .. }, value): (&Parameter, f64)| {
            format!("{name}: {} to {}\n", range.text(*start), range.text(value))
        };
        let changes: String = self.plan.parameters.iter().zip(tuned).map(change).collect();
        Ok(format!("{changes}After {} games, the tuned bot is {}", self.games().0, path.display()))
    }

    fn chart(&self, at: usize, tuned: f64) -> Chart {
        let Parameter { name, range, start, step } = &self.plan.parameters[at];
        let path: Vec<_> =
            self.state.trace.iter().map(|(games, values)| (*games as f64, values[at])).collect();
        let x = Span::around([0.0, self.games().1 as f64]);
        let y = Span::around(
            path.iter().map(|point| point.1).chain([start - step, start + step].map(|y| range.clamp(y))),
        );
        let mut chart = Chart::new(name, (x, "Games"), (y, "Value"), 120.0);
        for (value, colour) in [(*start, GREY), (tuned, RED)] {
            chart.line([(x.low, value), (x.high, value)], colour, 1.0);
        }
        chart.line(path, BLUE, 1.5);
        chart.legend(&[
            (&format!("start {}", range.text(*start)), GREY),
            (&format!("tuned {}", range.text(tuned)), RED),
        ]);
        chart
    }
}

/// Checks that the bot takes both ends of every range, and gives its hashes.
fn vet(plan: &Plan, arena: &mut Arena) -> Result<Fingerprints> {
    let with = |pick: fn(&Parameter) -> f64| plan.bot_with(plan.parameters.iter().map(pick));
    arena.play(&[with(|parameter| parameter.range.low)?, with(|parameter| parameter.range.high)?], &[])?;
    let fingerprints = arena.vet(&[with(|parameter| parameter.start)?])?.remove(0);
    fingerprints.map_err(|cause| Error::BadInput(format!("{} cannot play: {cause}", plan.bot.name)))
}
