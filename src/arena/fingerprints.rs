//! Hashes of whatever decides how a bot plays, to tell when it has changed.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Bot;
use super::players::Mishap;
use crate::engine::{Engine, Limits, Options, Playable, Score};
use crate::game::{History, Rules, Turn};
use crate::protocol::per_mille;
use crate::{cpu, seed};

/// What vetting learnt of a bot.
pub(crate) struct Fingerprints {
    pub(crate) hashes: BTreeMap<String, String>,
    pub(crate) notes: Vec<String>,
}

pub(super) fn of<G: Playable>(bot: &Bot, rules: &Rules) -> Result<Fingerprints, Mishap> {
    if !bot.is_built_in() {
        return Ok(Fingerprints { hashes: program_hashes(bot), notes: Vec::new() });
    }
    let options = Options { threads: 1, ..bot.engine_options(rules)? };
    let mut engine = Engine::<G>::new(&options)?;
    let mut hashes = BTreeMap::from_iter(G::fingerprints(&options));
    hashes.insert("play".into(), signature(&mut engine, rules));
    Ok(Fingerprints { hashes, notes: engine.notes().to_vec() })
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

/// The hashes of the program and the scripts that a command names. Other files may be its logs.
fn program_hashes(bot: &Bot) -> BTreeMap<String, String> {
    const SCRIPTS: [&str; 9] = [".py", ".js", ".mjs", ".ts", ".jar", ".rb", ".pl", ".lua", ".sh"];
    let is_code = |&(at, word): &(usize, &String)| at == 0 || SCRIPTS.iter().any(|kind| word.ends_with(kind));
    let entry = |word: &String| {
        let path = bot.file(word)?;
        Some((path.file_name()?.to_string_lossy().into_owned(), hash_file(&path)?))
    };
    bot.command.iter().enumerate().filter(is_code).filter_map(|(_, word)| entry(word)).collect()
}

fn hash_file(path: &Path) -> Option<String> {
    let (mut file, mut hash, mut chunk) =
        (File::open(path).ok()?, crc32fast::Hasher::new(), vec![0; 1 << 16]);
    while let count @ 1.. = file.read(&mut chunk).ok()? {
        hash.update(&chunk[..count]);
    }
    Some(format!("{:08x}", hash.finalize()))
}
