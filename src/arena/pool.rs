//! Seats players for a game and keeps them for the next. Above this, nothing knows which game it is.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;
use rand::RngCore;

use super::fingerprints::{self, Fingerprints};
use super::idle::{Idle, IdlePlayer};
use super::openings::OpeningPicker;
use super::players::{self, Contestant, Host, Maker, Mishap};
use super::record::{Fault, Finished};
use super::referee::Referee;
use super::schedule::Fixture;
use super::seat::SeatState;
use super::{Bot, MatchConfig, Sandbox, SuspendDetector};
use crate::engine::{Playable, Signals};
use crate::game::{MAX_SEATS, Seat};
use crate::search::Random;
use crate::seed;
use crate::system::{Cores, lock};

const STARTS_TRIED: u32 = 3;
/// A bot that always crashes must not fill the disk.
const MOST_TRANSCRIPTS_PER_BOT: u64 = 1000;
/// A batch system or a shutdown signals every process, and may reach an engine before us. So what
/// an outside engine does wrong counts only once we have outlived it by this long.
const DOUBT: Duration = Duration::from_millis(500);

/// What is kept besides the games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    /// The folder for every player's dialogue.
    pub(crate) logs: Option<PathBuf>,
    pub(crate) decisions: bool,
    /// Whether any bot that can no longer start forfeits its game, as an entrant does. Otherwise it stops the run.
    pub(crate) forfeits_failed_starts: bool,
}

/// A pool for whichever game.
pub(super) trait AnyPool: Send + Sync {
    /// Lets go of the players of all other bots, and gives the indices of those that are new.
    fn set_bots(&mut self, bots: &[Bot]) -> Result<Vec<usize>, String>;
    fn keep(&mut self, extras: Extras);
    fn hide(&mut self, path: &Path);
    fn take_warnings(&mut self) -> Vec<String>;
    /// Readies a player for a bot.
    fn warm_up(&self, bot: usize) -> Result<(), Mishap>;
    fn vet(&self, bot: usize) -> Result<Fingerprints, Mishap>;
    fn play(&self, fixture: &Fixture, halt: &Signals) -> Result<Finished, Mishap>;
    fn suspends(&self) -> &SuspendDetector;
}

struct Entrant {
    number: u64,
    bot: Bot,
    logs: AtomicU64,
    transcripts: AtomicU64,
}

pub(super) struct Pool<G: Playable> {
    config: MatchConfig,
    picker: OpeningPicker,
    suspends: Arc<SuspendDetector>,
    sandbox: Sandbox,
    threads: usize,
    entrants: Vec<Arc<Entrant>>,
    /// How many bots it has had.
    enlisted: u64,
    /// By bot, where they are given. They make its players in place of its command and options.
    pub(super) makers: Vec<Maker<G>>,
    idle: Idle<G>,
    extras: Extras,
    /// How often each bot was found dead between games and started again.
    restarts: Mutex<BTreeMap<String, u64>>,
}

impl<G: Playable> Pool<G> {
    pub(super) fn new(config: &MatchConfig, threads: usize) -> Self {
        Self {
            picker: OpeningPicker::new(&config.openings, config.seed, config.shared_openings),
            suspends: SuspendDetector::start(),
            config: config.clone(),
            sandbox: Sandbox::of(config, threads),
            threads,
            enlisted: 0,
            entrants: Vec::new(),
            makers: Vec::new(),
            idle: Idle::new(),
            extras: Extras::default(),
            restarts: Mutex::default(),
        }
    }

    fn put_back(&self, bot: usize, group: u64, player: Box<dyn Contestant<G>>) {
        let entrant = &self.entrants[bot];
        self.idle.put(IdlePlayer {
            owner: entrant.number,
            is_outside: !entrant.bot.is_built_in(),
            group,
            player,
        });
    }

    /// The cores for a game of these bots, if any of them is confined. They take turns on them.
    fn claim_cores(&self, bots: &[usize]) -> Option<Cores> {
        let outside = bots.iter().map(|&bot| &self.entrants[bot].bot).filter(|bot| bot.is_program());
        outside.map(Bot::threads).max().filter(|_| self.sandbox.confines()).map(Cores::claim)
    }

    /// Whether a bot searches on threads that the thread of its game starts, which would inherit its cores.
    fn may_start_threads(&self, bot: usize) -> bool {
        let own = &self.entrants[bot].bot;
        own.is_built_in() && own.threads() > 1 || self.has_maker(bot)
    }

    fn has_maker(&self, bot: usize) -> bool {
        bot < self.makers.len() || self.entrants[bot].bot.function
    }

    /// Gives `start` its room, and all that idle players hold if that is not enough.
    fn with_room<T>(&self, start: impl Fn() -> Result<T, Mishap>) -> Result<T, Mishap> {
        self.idle.make_room(self.threads, self.config.seats());
        start().or_else(|mishap| match mishap {
            Mishap::Host(_) => {
                self.idle.dismiss(|_| true);
                start()
            }
            _ => Err(mishap),
        })
    }

    fn start(&self, bot: usize, cores: &[usize], halt: &Signals) -> Result<Box<dyn Contestant<G>>, Mishap> {
        let host = Host { config: &self.config, suspends: &self.suspends, sandbox: &self.sandbox, cores };
        self.with_room(|| match self.makers.get(bot) {
            Some(make) => make(),
            None => players::start(&self.entrants[bot].bot, host, halt, self.open_log(bot)),
        })
    }

    /// Logs are named by number, never by a bot's name. One that cannot be made must not cost a game.
    fn open_log(&self, bot: usize) -> Option<File> {
        let folder = self.extras.logs.as_ref()?;
        fs::create_dir_all(folder).ok()?;
        loop {
            let process = self.entrants[bot].logs.fetch_add(1, Relaxed) + 1;
            match File::create_new(folder.join(format!("bot-{}-process-{process}.log", bot + 1))) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                opened => return opened.ok(),
            }
        }
    }

    /// A player that is ready for the game. An old one that fails here is replaced without blame,
    /// because which game it would have cost depends on the threads.
    fn seat(
        &self,
        (bot, old): (usize, Option<Box<dyn Contestant<G>>>),
        game: u64,
        seeds: &mut impl RngCore,
        cores: Option<&Cores>,
        halt: &Signals,
    ) -> Result<SeatState<G>, Mishap> {
        let own = &self.entrants[bot].bot;
        let own_seed = own.option("Seed").and_then(|seed| seed.parse().ok()).unwrap_or(0);
        let (seed, limit) =
            (((seeds.next_u64() ^ seed::mix(own_seed)) >> 33) as u32, own.limit_or(self.config.limit));
        let cores = cores.map_or(&[][..], |cores| cores.first(own.threads()));
        if let Some(mut player) = old {
            player.pin(cores);
            match player.new_game(game, seed, halt) {
                Err(Mishap::Fault(..)) => *lock(&self.restarts).entry(own.name.clone()).or_default() += 1,
                ready => return ready.map(|()| SeatState::new(player, limit, None)),
            }
        }
        let mut player = match self.restart(bot, cores, halt) {
            // The seat is forfeit before its first move, so its player is never asked.
            Err(Mishap::Fault(forfeit, cause))
                if self.extras.forfeits_failed_starts || own.class.is_some() =>
            {
                return Ok(SeatState::new(Box::new(Random::new(0)), limit, Some((forfeit, cause))));
            }
            Err(Mishap::Fault(_, cause)) => {
                return Err(Mishap::Host(format!("{} cannot start again: {cause}", own.name)));
            }
            started => started?,
        };
        player.pin(cores);
        match player.new_game(game, seed, halt) {
            Err(Mishap::Fault(forfeit, cause)) => Ok(SeatState::new(player, limit, Some((forfeit, cause)))),
            ready => ready.map(|()| SeatState::new(player, limit, None)),
        }
    }

    fn restart(&self, bot: usize, cores: &[usize], halt: &Signals) -> Result<Box<dyn Contestant<G>>, Mishap> {
        let mut tries = 1;
        loop {
            match self.start(bot, cores, halt) {
                Err(Mishap::Fault(..)) if tries < STARTS_TRIED => {
                    thread::sleep(Duration::from_millis(100) * tries)
                }
                started => return started,
            }
            tries += 1;
        }
    }

    /// Keeps the players that behaved. The others are dropped, and their last dialogue kept.
    fn release(&self, game: &mut Finished, states: ArrayVec<SeatState<G>, MAX_SEATS>) {
        for (at, (state, &bot)) in states.into_iter().zip(&game.record.bots).enumerate() {
            let Some((kind, cause)) = state.fault else {
                self.put_back(bot, game.record.group, state.player);
                continue;
            };
            let entrant = &self.entrants[bot];
            let is_kept = entrant.transcripts.fetch_add(1, Relaxed) < MOST_TRANSCRIPTS_PER_BOT;
            let transcript = is_kept.then(|| state.player.transcript());
            game.faults.push(Fault { seat: Seat::at(at), kind, cause, transcript });
            if !entrant.bot.is_built_in() {
                game.stands_from = Some(Instant::now() + DOUBT);
            }
        }
    }
}

impl<G: Playable> AnyPool for Pool<G> {
    fn set_bots(&mut self, bots: &[Bot]) -> Result<Vec<usize>, String> {
        let (known, mut newcomers) = (std::mem::take(&mut self.entrants), Vec::new());
        for (at, bot) in bots.iter().enumerate() {
            self.entrants.push(known.iter().find(|known| known.bot == *bot).cloned().unwrap_or_else(|| {
                newcomers.push(at);
                self.enlisted += 1;
                Arc::new(Entrant {
                    number: self.enlisted,
                    bot: bot.clone(),
                    logs: 0.into(),
                    transcripts: 0.into(),
                })
            }));
        }
        self.idle.dismiss(|idle| self.entrants.iter().all(|entrant| entrant.number != idle.owner));
        newcomers.iter().try_for_each(|&at| self.sandbox.admit(&bots[at])).map(|()| newcomers)
    }

    fn keep(&mut self, extras: Extras) {
        self.idle.dismiss(|_| extras.logs.is_some());
        self.extras = extras;
    }

    fn hide(&mut self, path: &Path) {
        self.sandbox.hide(path);
        self.idle.dismiss(|idle| idle.player.can_read(path));
    }

    fn take_warnings(&mut self) -> Vec<String> {
        let restarts = std::mem::take(&mut *lock(&self.restarts)).into_iter();
        let restarts = restarts
            .map(|(name, count)| format!("{name} failed between games, and was started again {count} times"));
        self.sandbox.take_warnings().into_iter().chain(restarts).collect()
    }

    fn warm_up(&self, bot: usize) -> Result<(), Mishap> {
        let (halt, cores) = (&Signals::default(), self.claim_cores(&[bot]));
        let mut player =
            self.start(bot, cores.as_ref().map_or(&[], |cores| cores.first(usize::MAX)), halt)?;
        player.new_game(0, 0, halt)?;
        self.put_back(bot, 0, player);
        Ok(())
    }

    fn vet(&self, bot: usize) -> Result<Fingerprints, Mishap> {
        let fingerprints =
            self.with_room(|| fingerprints::of::<G>(&self.entrants[bot].bot, &self.config.rules))?;
        self.warm_up(bot).map(|()| fingerprints)
    }

    fn play(&self, fixture: &Fixture, halt: &Signals) -> Result<Finished, Mishap> {
        // All are taken first, so that making room for one does not send another away.
        let old: ArrayVec<_, MAX_SEATS> = fixture
            .bots
            .iter()
            .map(|&bot| (bot, self.idle.take(self.entrants[bot].number, fixture.group)))
            .collect();
        let seeds = &mut seed::stream(self.config.seed, "bot seeds", fixture.game);
        let mut cores = self.claim_cores(&fixture.bots);
        let mut states: ArrayVec<_, MAX_SEATS> = old
            .into_iter()
            .map(|old| self.seat(old, fixture.game, seeds, cores.as_ref(), halt))
            .collect::<Result<_, _>>()?;
        if let Some(cores) =
            cores.as_mut().filter(|_| !fixture.bots.iter().any(|&bot| self.may_start_threads(bot)))
        {
            cores.pin_this_thread();
        }
        for (state, &bot) in states.iter_mut().zip(&fixture.bots) {
            // The Python functions of games that run at once wait for each other.
            state.is_excused |= self.threads > 1 && self.has_maker(bot);
        }
        let referee = Referee::new(&self.config, &self.picker, fixture, &mut states, &self.suspends, halt);
        let mut game = referee.play(self.extras.decisions)?;
        self.release(&mut game, states);
        Ok(game)
    }

    fn suspends(&self) -> &SuspendDetector {
        &self.suspends
    }
}
