//! Tests an engine's conformance, and says what to mend.

mod cases;
mod checker;

use std::time::Duration;

use checker::Checker;
pub(crate) use checker::SMALL_LIMIT;

use super::bots;
use crate::arena::players::{CONFINED, Mishap, UNHEARD};
use crate::arena::record::{Effort, Forfeit};
use crate::arena::{Arena, Bot, Error, Group, Limit, MatchConfig, Result, Sandbox};
use crate::game::Game;
use crate::games::with_game;

const TOO_LARGE: &str = "Hold less, or allow more with --memory.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// A run would refuse the bot, or it would forfeit games.
    Required,
    /// Other hosts, or some runs, rely on it.
    Advised,
}

pub(crate) struct Finding {
    pub(crate) subject: &'static str,
    pub(crate) fault: Option<Fault>,
}

pub(crate) struct Fault {
    pub(crate) need: Need,
    pub(crate) cause: String,
    pub(crate) remedy: &'static str,
    /// The dialogue that showed it.
    pub(crate) transcript: String,
}

impl Fault {
    /// An answer that was given and not heard looks like a slow one, but needs another remedy.
    fn new(need: Need, cause: String, remedy: &'static str, transcript: String) -> Self {
        let misspoken = "Print each answer on a line of its own, on standard output, and flush. Other text belongs \
                         on standard error or after 'info string'.";
        let remedy = match () {
            () if cause.contains(UNHEARD) => misspoken,
            () if cause.contains(CONFINED) => {
                "Open its files by relative paths, and write only there or under TMPDIR."
            }
            () => remedy,
        };
        Self { need, remedy, cause, transcript }
    }
}

/// Shows each finding as it is made. The trials end with `games` whole games, if any are asked for.
pub(crate) fn check(
    bot: &Bot,
    config: &MatchConfig,
    games: Option<u64>,
    show: &mut dyn FnMut(Finding),
) -> Result<()> {
    config.validate().map_err(Error::BadInput)?;
    if bot.is_built_in() {
        // It has no dialogue to test, but its options may not suit the game.
        let bot = Bot { limit: games.map_or(SMALL_LIMIT, |_| bot.limit), ..bot.clone() };
        let fault = play(&bot, config, games.unwrap_or(1), Need::Required)?;
        show(Finding { subject: "the built-in engine plays a game in each seat", fault });
    } else if with_game!(config.rules, G => examine::<G>(bot, config, show))? {
        if let Some(games) = games {
            let fault = play(bot, config, games, Need::Required)?;
            show(Finding { subject: "it plays whole games under its limit", fault });
        }
        if games.is_none() || !bot.limit_or(config.limit).is_timed() {
            let limit = Limit::clock(Duration::from_millis(300), Duration::from_millis(2));
            let fault = play(&Bot { limit, ..bot.clone() }, config, 1, Need::Advised)?;
            show(Finding { subject: "it keeps to a clock all through a game", fault });
        }
    }
    Ok(())
}

/// Says whether the engine passed all that is required.
fn examine<G: Game>(bot: &Bot, config: &MatchConfig, show: &mut dyn FnMut(Finding)) -> Result<bool> {
    let mut sandbox = Sandbox::of(config, 1);
    sandbox.admit(bot).map_err(Error::BadInput)?;
    let (mut checker, mut is_fit) = (Checker::<G>::new(bot, config, sandbox), true);
    for case in cases::list() {
        if case.is_for_other_hosts && checker.is_assisted {
            continue;
        }
        let verdict = (case.run)(&mut checker);
        Error::if_interrupted()?;
        let fault = match verdict {
            Ok(()) => None,
            Err(Mishap::Halted) => return Err(Error::Interrupted),
            Err(Mishap::Host(cause)) => return Err(Error::Failed(cause)),
            Err(Mishap::Fault(kind, cause)) => {
                let remedy = match kind {
                    Forfeit::Time => cases::TIMED,
                    Forfeit::Memory => TOO_LARGE,
                    _ => case.remedy,
                };
                Some(Fault::new(case.need, cause, remedy, checker.abandon()))
            }
        };
        let has_failed = fault.is_some() && case.need == Need::Required;
        is_fit &= !has_failed;
        show(Finding { subject: case.subject, fault });
        if has_failed && case.is_basic {
            break;
        }
    }
    Ok(is_fit)
}

/// Plays the bot against `random` and against itself, before the referee of a run, up to the first forfeit.
fn play(bot: &Bot, config: &MatchConfig, games: u64, need: Need) -> Result<Option<Fault>> {
    let (seats, mut arena) = (config.seats(), Arena::new(config, 1)?);
    let bots = [bot.clone(), Bot { limit: SMALL_LIMIT, ..bots::load_one("random")? }];
    let mut effort = Effort::default();
    for number in 0..games.div_ceil(seats as u64) * 2 {
        let seated = (0..seats).map(|seat| usize::from(seat > 0 && number % 2 == 0)).collect();
        let played = match arena.play_in_full(&bots, &[Group { number, bots: seated }]) {
            Err(Error::BadInput(cause)) => {
                let remedy = "Give the bot options that suit the game, or name its game with --game.";
                return Ok(Some(Fault::new(need, cause, remedy, String::new())));
            }
            played => played?,
        };
        for game in played {
            let own = game.efforts.iter().zip(&game.record.bots).filter(|&(_, &bot)| bot == 0);
            own.for_each(|(more, _)| effort.add(more));
            let Some(fault) = game.faults.into_iter().next() else { continue };
            let (limit, number) = (bot.limit_or(config.limit), game.record.game);
            let cause = format!("it forfeited game {number} at {limit} ({}): {}", fault.kind, fault.cause);
            let remedy = match fault.kind {
                Forfeit::Time => cases::TIMED,
                Forfeit::Memory => TOO_LARGE,
                Forfeit::Hang => "Answer every 'go', or allow more with --timeout.",
                Forfeit::Crash | Forfeit::Illegal => {
                    "Send it the dialogue's last position and 'go' to see the fault."
                }
            };
            return Ok(Some(Fault::new(need, cause, remedy, fault.transcript.unwrap_or_default())));
        }
    }
    let remedy = "Stop a little sooner: the margin is for accidents, and a host may allow none.";
    Ok(effort
        .habit_of_overrunning()
        .map(|habit| Fault::new(Need::Advised, format!("it {habit}"), remedy, String::new())))
}
