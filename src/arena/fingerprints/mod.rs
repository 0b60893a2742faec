//! Hashes of whatever decides how a bot plays, to tell when it has changed.

mod files;
mod listing;
mod search;
mod watch;

use std::collections::BTreeMap;

#[cfg(feature = "python")]
pub(crate) use files::bot_paths;
pub(crate) use files::{BotFile, bot_files};
#[cfg(feature = "python")]
pub(crate) use search::is_interpreter;
pub(crate) use watch::FileWatch;

use super::Bot;
use super::players::Mishap;
use crate::engine::{Engine, Limits, Options, Playable, Score};
use crate::game::{History, Rules, Turn};
use crate::protocol::per_mille;
use crate::{cpu, seed};

/// By what they are of, such as `net` or the name of a file.
pub(crate) type Hashes = BTreeMap<String, String>;

/// What vetting learnt of a bot.
pub(crate) struct Fingerprints {
    pub(crate) hashes: Hashes,
    /// An outside bot's files, or a built-in bot's net and tablebases.
    pub(crate) files: Vec<BotFile>,
    pub(crate) notes: Vec<String>,
}

pub(super) fn of<G: Playable>(bot: &Bot, rules: &Rules) -> Result<Fingerprints, Mishap> {
    if bot.function {
        let hashes = bot.code.iter().map(|code| ("code".into(), code.hash.clone())).collect();
        return Ok(Fingerprints { hashes, files: Vec::new(), notes: Vec::new() });
    } else if bot.is_program() {
        let files = bot_files(bot);
        let hashes = files.iter().map(BotFile::entry).collect();
        return Ok(Fingerprints { hashes, files, notes: Vec::new() });
    }
    let options = Options { threads: 1, ..bot.engine_options(rules)? };
    let mut engine = Engine::<G>::new(&options)?;
    let mut hashes = BTreeMap::from_iter(G::fingerprints(&options));
    hashes.insert("play".into(), signature(&mut engine, rules));
    Ok(Fingerprints { hashes, files: BotFile::of_built_in(bot), notes: engine.notes().to_vec() })
}

/// A hash of a few small searches along a random game. The bench count covers one search of one
/// game; this changes when this bot, under these rules, plays differently.
fn signature<G: Playable>(engine: &mut Engine<G>, rules: &Rules) -> String {
    const DECISIONS: usize = 48;
    const STRIDE: usize = 6;
    let (mut game, mut rng) = (History::new(G::start(rules)), seed::Quick::new(0));
    let (mut hash, mut decisions) = (crc32fast::Hasher::new(), 0);
    engine.new_game(0);
    while game.ending().is_none() && decisions < DECISIONS {
        if let Turn::Decide(_) = game.position().turn() {
            decisions += 1;
            if decisions % STRIDE == 0
                && let Ok(choice) = engine.search(&game, &Limits::nodes(500))
            {
                let score = match choice.score {
                    Some(Score::Centipieces(value) | Score::Mate(value)) => value,
                    Some(Score::Chances(chances)) => per_mille(&chances).next().map_or(0, i32::from),
                    _ => 0,
                };
                hash.update(format!("{} {} {score}", choice.best, choice.nodes).as_bytes());
            }
        }
        game.play(game.position().random_move(cpu::Portable, rng.next()));
    }
    format!("{:08x}", hash.finalize())
}
