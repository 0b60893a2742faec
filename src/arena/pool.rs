//! Seats players for a game and keeps them for the next. Above this, nothing knows which game it is.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;
use rand::RngCore;

use super::fingerprints::{self, Fingerprints};
use super::openings::Dealer;
use super::players::{self, Contestant, Mishap};
use super::record::{Fault, Finished};
use super::referee::Referee;
use super::schedule::Fixture;
use super::seat::SeatState;
use super::{Bot, MatchConfig, SuspendDetector};
use crate::engine::{self, Playable, Signals};
use crate::game::{MAX_SEATS, Seat};
use crate::seed;
use crate::system::lock;

/// How many idle players are kept beyond a full table for each thread.
const SPARE_PLAYERS: usize = 128;
/// What idle built-in engines may hold, in all and more for each thread. They are quick to make again.
const SPARE_MEBIBYTES: (usize, usize) = (96, 16);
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
}

/// A pool for whichever game.
pub(super) trait AnyPool: Send + Sync {
    /// Lets go of the players of all other bots, and gives the indices of those that are new.
    fn set_bots(&mut self, bots: &[Bot]) -> Vec<usize>;
    fn keep(&mut self, extras: Extras);
    /// How often each bot was found dead between games and started again.
    fn take_restarts(&mut self) -> BTreeMap<String, u64>;
    /// Readies a player for a bot.
    fn warm_up(&self, bot: usize) -> Result<(), Mishap>;
    fn vet(&self, bot: usize) -> Result<Fingerprints, Mishap>;
    fn play(&self, fixture: &Fixture, halt: &Signals) -> Result<Finished, Mishap>;
    fn clock(&self) -> &SuspendDetector;
}

pub(super) type Maker<G> = Arc<dyn Fn() -> Result<Box<dyn Contestant<G>>, Mishap> + Send + Sync>;
type Idle<G> = Vec<(Arc<Entrant>, Box<dyn Contestant<G>>)>;

struct Entrant {
    bot: Bot,
    logs: AtomicU64,
    transcripts: AtomicU64,
}

pub(super) struct Pool<G: Playable> {
    config: MatchConfig,
    dealer: Dealer,
    clock: Arc<SuspendDetector>,
    threads: usize,
    entrants: Vec<Arc<Entrant>>,
    /// By bot, where they are given. They make its players in place of its command and options.
    pub(super) makers: Vec<Option<Maker<G>>>,
    /// Shared by the threads, longest idle first, so that a bot has only as many players as play at once.
    idle: Mutex<Idle<G>>,
    extras: Extras,
    restarts: Mutex<BTreeMap<String, u64>>,
}

impl<G: Playable> Pool<G> {
    pub(super) fn new(config: &MatchConfig, threads: usize) -> Self {
        Self {
            dealer: Dealer::new(config),
            clock: SuspendDetector::start(),
            config: config.clone(),
            threads,
            entrants: Vec::new(),
            makers: Vec::new(),
            idle: Mutex::default(),
            extras: Extras::default(),
            restarts: Mutex::default(),
        }
    }

    fn take_idle(&self, bot: usize) -> Option<Box<dyn Contestant<G>>> {
        let mut idle = lock(&self.idle);
        let at = idle.iter().rposition(|(owner, _)| Arc::ptr_eq(owner, &self.entrants[bot]))?;
        Some(idle.remove(at).1)
    }

    fn put_back(&self, bot: usize, player: Box<dyn Contestant<G>>) {
        lock(&self.idle).push((Arc::clone(&self.entrants[bot]), player));
    }

    /// Asks of the latest idle first. All that leave are told before any is waited for.
    fn dismiss(&self, mut is_leaving: impl FnMut(&Arc<Entrant>, &dyn Contestant<G>) -> bool) {
        let mut idle = lock(&self.idle);
        idle.reverse();
        let mut leaving: Idle<G> =
            idle.extract_if(.., |(owner, player)| is_leaving(owner, &**player)).collect();
        idle.reverse();
        drop(idle);
        leaving.iter_mut().for_each(|(_, player)| player.dismiss());
    }

    /// Lets the longest idle go before memory is taken for another. Outside engines may be slow to
    /// start, so they may hold a quarter of the machine's.
    fn make_room(&self) {
        let outside = engine::system_limit().map_or(usize::MAX, |bytes| (bytes >> 22) as usize);
        let mut room = [outside, SPARE_MEBIBYTES.0 + SPARE_MEBIBYTES.1 * self.threads];
        let mut places = 0..SPARE_PLAYERS + self.threads * MAX_SEATS;
        self.dismiss(|owner, player| {
            let room = &mut room[usize::from(owner.bot.is_built_in())];
            let left = room.checked_sub(player.mebibytes()).filter(|_| places.next().is_some());
            left.map(|left| *room = left).is_none()
        });
    }

    /// Gives `start` its room, and all that idle players hold if that is not enough.
    fn with_room<T>(&self, start: impl Fn() -> Result<T, Mishap>) -> Result<T, Mishap> {
        self.make_room();
        start().or_else(|mishap| match mishap {
            Mishap::Host(_) => {
                self.dismiss(|_, _| true);
                start()
            }
            _ => Err(mishap),
        })
    }

    fn start(&self, bot: usize, halt: &Signals) -> Result<Box<dyn Contestant<G>>, Mishap> {
        self.with_room(|| match self.makers.get(bot) {
            Some(Some(make)) => make(),
            _ => players::start(&self.entrants[bot].bot, &self.config, &self.clock, halt, self.open_log(bot)),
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
        halt: &Signals,
    ) -> Result<SeatState<G>, Mishap> {
        let own = &self.entrants[bot].bot;
        let own_seed = own.option("Seed").and_then(|seed| seed.parse().ok()).unwrap_or(0);
        let (seed, limit) =
            (((seeds.next_u64() ^ seed::mix(own_seed)) >> 33) as u32, own.limit_or(self.config.limit));
        if let Some(mut player) = old {
            match player.new_game(game, seed, halt) {
                Err(Mishap::Fault(..)) => *lock(&self.restarts).entry(own.name.clone()).or_default() += 1,
                ready => return ready.map(|()| SeatState::new(player, limit, None)),
            }
        }
        let mut player = self.restart(bot, halt)?;
        match player.new_game(game, seed, halt) {
            Err(Mishap::Fault(forfeit, cause)) => Ok(SeatState::new(player, limit, Some((forfeit, cause)))),
            ready => ready.map(|()| SeatState::new(player, limit, None)),
        }
    }

    /// A bot that can no longer start stops the run: a game that was not played is never scored.
    fn restart(&self, bot: usize, halt: &Signals) -> Result<Box<dyn Contestant<G>>, Mishap> {
        let mut tries = 1;
        loop {
            match self.start(bot, halt) {
                Err(Mishap::Fault(_, cause)) if tries == STARTS_TRIED => {
                    return Err(Mishap::Host(format!(
                        "{} cannot start again: {cause}",
                        self.entrants[bot].bot.name
                    )));
                }
                Err(Mishap::Fault(..)) => thread::sleep(Duration::from_millis(100) * tries),
                started => return started,
            }
            tries += 1;
        }
    }

    /// Keeps the players that behaved. The others are dropped, and their last dialogue kept.
    fn release(&self, game: &mut Finished, states: ArrayVec<SeatState<G>, MAX_SEATS>) {
        for (at, (state, &bot)) in states.into_iter().zip(&game.record.bots).enumerate() {
            let Some((kind, cause)) = state.fault else {
                self.put_back(bot, state.player);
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
    fn set_bots(&mut self, bots: &[Bot]) -> Vec<usize> {
        let (known, mut newcomers) = (std::mem::take(&mut self.entrants), Vec::new());
        for (at, bot) in bots.iter().enumerate() {
            self.entrants.push(known.iter().find(|known| known.bot == *bot).cloned().unwrap_or_else(|| {
                newcomers.push(at);
                Arc::new(Entrant { bot: bot.clone(), logs: 0.into(), transcripts: 0.into() })
            }));
        }
        self.dismiss(|owner, _| !self.entrants.iter().any(|entrant| Arc::ptr_eq(entrant, owner)));
        newcomers
    }

    fn keep(&mut self, extras: Extras) {
        self.dismiss(|_, _| extras.logs.is_some());
        self.extras = extras;
    }

    fn take_restarts(&mut self) -> BTreeMap<String, u64> {
        std::mem::take(&mut lock(&self.restarts))
    }

    fn warm_up(&self, bot: usize) -> Result<(), Mishap> {
        let halt = &Signals::default();
        let mut player = self.start(bot, halt)?;
        player.new_game(0, 0, halt)?;
        self.put_back(bot, player);
        Ok(())
    }

    fn vet(&self, bot: usize) -> Result<Fingerprints, Mishap> {
        let fingerprints =
            self.with_room(|| fingerprints::of::<G>(&self.entrants[bot].bot, &self.config.rules))?;
        self.warm_up(bot).map(|()| fingerprints)
    }

    fn play(&self, fixture: &Fixture, halt: &Signals) -> Result<Finished, Mishap> {
        // All are taken first, so that making room for one does not send another away.
        let old: ArrayVec<_, MAX_SEATS> =
            fixture.bots.iter().map(|&bot| (bot, self.take_idle(bot))).collect();
        let seeds = &mut seed::stream(self.config.seed, "bot seeds", fixture.game);
        let mut states: ArrayVec<_, MAX_SEATS> =
            old.into_iter().map(|old| self.seat(old, fixture.game, seeds, halt)).collect::<Result<_, _>>()?;
        let referee = Referee::new(&self.config, &self.dealer, fixture, &mut states, &self.clock, halt);
        let mut game = referee.play(self.extras.decisions)?;
        self.release(&mut game, states);
        Ok(game)
    }

    fn clock(&self) -> &SuspendDetector {
        &self.clock
    }
}

impl<G: Playable> Drop for Pool<G> {
    fn drop(&mut self) {
        self.dismiss(|_, _| true);
    }
}
