//! `forfeits/`: the cause and the last dialogue of each. Files are named by number, never by a bot's name.

use std::fs;
use std::path::{Path, PathBuf};

use super::FORFEITS;
use crate::arena::record::{Fault, Finished, GameRecord};
use crate::game::Seat;

fn path(folder: &Path, game: u64, seat: Seat) -> PathBuf {
    folder.join(FORFEITS).join(format!("game-{game}-{seat}.txt"))
}

/// A file that cannot be written is passed over: it must not cost a game.
pub(super) fn save(folder: &Path, Finished { record, faults, .. }: &Finished, names: &[String]) {
    for Fault { seat, kind, cause, transcript } in faults {
        let Some(transcript) = transcript else { continue };
        let (name, game) = (&names[record.bots[seat.index()]], record.game);
        let text = format!("# {name} forfeits game {game} as {seat} ({kind}): {cause}\n\n{transcript}");
        let _ = fs::create_dir(folder.join(FORFEITS));
        let _ = fs::write(path(folder, game, *seat), text);
    }
}

/// A game with those of its forfeits that were saved.
pub(crate) fn with_faults(folder: &Path, record: GameRecord) -> Finished {
    let fault = |at: usize| {
        let (kind, seat) = (record.forfeits[at]?, Seat::at(at));
        let text = fs::read_to_string(path(folder, record.game, seat)).ok()?;
        let (cause, transcript) = text.split_once(&format!(" as {seat} ({kind}): "))?.1.split_once("\n\n")?;
        Some(Fault { seat, kind, cause: cause.into(), transcript: Some(transcript.into()) })
    };
    Finished { faults: (0..record.bots.len()).filter_map(fault).collect(), ..record.into() }
}
