//! `moves.csv`: every decision, with its position and score.

use std::io::{self, Write};

use crate::arena::record::{Decision, Finished, GameRecord};
use crate::engine::Score;
use crate::protocol::per_mille;
use crate::report::cell;

pub(super) const HEADER: &str = "game,ply,seat,bot,position,move,score,depth,nodes,mate\n";
/// The score of a forced win, so that the column holds only numbers.
const MATE: i32 = 30_000;

pub(super) fn write(game: &Finished, names: &[String], out: &mut csv::Writer<impl Write>) -> io::Result<()> {
    for Decision { ply, seat, position, chosen, score, depth, nodes } in &game.decisions {
        let (score, mate) = match *score {
            Some(Score::Centipieces(value)) => (Some(value.to_string()), None),
            Some(Score::Mate(plies)) => (Some(if plies > 0 { MATE } else { -MATE }.to_string()), Some(plies)),
            Some(Score::Chances(chances)) => (
                per_mille(&chances).nth(seat.index()).map(|own| cell::decimal(f64::from(own) / 1000.0, 3)),
                None,
            ),
            _ => (None, None),
        };
        let bot = cell::guarded(&names[game.record.bots[seat.index()]]);
        out.serialize((
            game.record.game,
            ply,
            seat.to_string(),
            bot,
            position,
            chosen,
            score,
            depth,
            nodes,
            mate,
        ))?;
    }
    Ok(())
}

/// The ply of the last of a game's rows, or 0.
pub(super) fn last_ply(rows: &[csv::StringRecord]) -> u32 {
    rows.last().and_then(|row| row[1].parse().ok()).unwrap_or(0)
}

/// Whether rows up to `ply` reach the end of the game. After a forfeit, the last move may be nobody's decision.
pub(super) fn are_whole(ply: u32, game: &GameRecord) -> bool {
    game.forfeits.iter().any(Option::is_some) || ply == game.plies
}
