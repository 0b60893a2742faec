//! `elo.csv` and `winrates.csv`.

use std::io::{self, Write};

use super::cell::{self, decimal, guarded};
use super::interval::Interval;
use super::standings::Standings;
use crate::arena::tally::Record;
use crate::stats::ordered_pairs;

const ELO: &str = "rank,bot,elo,error95,games,wins,draws,losses,score,forfeits,note,unbounded";
const WINRATES: &str = "bot,opponent,games,wins,draws,losses,win_rate,score,elo,error95,los,note,unbounded";

pub(super) fn write_elo(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let mut table = cell::writer(out);
    table.write_record(ELO.split(','))?;
    for (rank, row) in (1..).zip(&standings.rows) {
        let (Record { wins, draws, losses }, interval) = (row.record, Interval::from(row.rating));
        table.serialize((
            (rank, guarded(row.name), decimal(interval.elo, 2), decimal(interval.error95, 2)),
            (row.record.games(), wins, draws, losses, decimal(row.record.score(), 4)),
            (row.forfeits.iter().sum::<u64>(), row.note(), interval.unbounded()),
        ))?;
    }
    table.flush()
}

pub(super) fn write_winrates(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let mut table = cell::writer(out);
    table.write_record(WINRATES.split(','))?;
    for (a, b) in ordered_pairs(standings.rows.len()) {
        let (row, opponent) = (&standings.rows[a], &standings.rows[b]);
        let (record, lead) = standings.versus(row, opponent);
        let note = match record.games() {
            0 => "no games",
            _ if lead.prior => "prior",
            _ => "",
        };
        table.serialize((
            (guarded(row.name), guarded(opponent.name)),
            (record.games(), record.wins, record.draws, record.losses),
            (decimal(record.win_rate(), 4), decimal(record.score(), 4)),
            (decimal(lead.elo, 2), decimal(lead.error95, 2), decimal(lead.los, 4)),
            (note, Interval::from(lead).unbounded()),
        ))?;
    }
    table.flush()
}
