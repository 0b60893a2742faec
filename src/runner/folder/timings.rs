//! `timings.csv`: what each seat spent. It is apart because it differs from run to run.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::time::Duration;

use crate::arena::record::{Effort, Finished, Resources};
use crate::system;

pub(super) const HEADER: &str =
    "game,seat,moves,microseconds,longest,nodes,depth,cpu_microseconds,peak_mib\n";
/// As version 0.1 wrote it.
const NARROW_HEADER: &str = "game,seat,moves,microseconds,longest,nodes,depth\n";

pub(super) fn write(game: &Finished, out: &mut csv::Writer<impl Write>) -> io::Result<()> {
    for (seat, effort) in ["p1", "p2", "p3", "p4"].iter().zip(&game.efforts) {
        let [time, longest] = [effort.time, effort.longest].map(|time| time.as_micros() as u64);
        let depth = (effort.depth * 10 / effort.moves.max(1)) as f64 / 10.0;
        let (cpu, peak) = effort.resources.map(|used| (used.cpu.as_micros() as u64, used.peak_mib)).unzip();
        out.serialize((game.record.game, seat, effort.moves, time, longest, effort.nodes, depth, cpu, peak))?;
    }
    Ok(())
}

/// An effort that is written as the same row.
pub(super) fn read(row: &csv::StringRecord) -> Option<Effort> {
    let (_, _, moves, time, longest, nodes, depth): (u64, &str, u32, u64, u64, u64, f64) =
        row.deserialize(None).ok()?;
    let (moves, tenths) = (u64::from(moves), u64::from((depth * 10.0).round() as u16));
    let [time, longest] = [time, longest].map(Duration::from_micros);
    let figure = |column| row.get(column)?.parse().ok();
    let resources = figure(7)
        .zip(figure(8))
        .map(|(cpu, peak_mib)| Resources { cpu: Duration::from_micros(cpu), peak_mib });
    Some(Effort {
        moves,
        time,
        longest,
        nodes,
        depth: (tenths * moves).div_ceil(10),
        resources,
        ..Effort::default()
    })
}

/// The header that the file at `path` is to be read with.
pub(super) fn header_of(path: &Path) -> &'static str {
    let lines = File::open(path).map(|file| BufReader::new(file.take(1 << 10)).lines());
    let first = lines.into_iter().flatten().map_while(Result::ok).find(|line| line.contains("depth"));
    match first {
        Some(line) if line.trim_end().trim_end_matches('"').ends_with("depth") => NARROW_HEADER,
        _ => HEADER,
    }
}

/// Gives the first `bytes` of a narrow file the two columns that it lacks, and says how long they then are.
pub(super) fn widen(path: &Path, bytes: u64) -> io::Result<u64> {
    if header_of(path) == HEADER {
        return Ok(bytes);
    }
    let mut text = fs::read(path)?;
    text.truncate(bytes as usize);
    let text = String::from_utf8_lossy(&text);
    let rows = text.lines().map(str::trim_end).filter(|row| !row.is_empty()).skip(1);
    let wide = String::from_iter([HEADER].into_iter().chain(rows.flat_map(|row| [row, ",,\n"])));
    system::write_file(path, wide.as_bytes()).map(|()| wide.len() as u64)
}
