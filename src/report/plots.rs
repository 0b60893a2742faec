//! The plots of the report.

use std::collections::BTreeMap;

use super::chart::{BLUE, Chart, GREY, RED, Span};
use super::interval::Interval;
use super::standings::{Row, Standings};
use crate::stats::Sequential;

const LONGEST_LABEL: usize = 32;
const MOST_BARS: u32 = 60;

/// Every bot that played, with its 95% interval. Ratings that rest on the prior are grey.
pub(super) fn ranking(standings: &Standings) -> String {
    let rows: Vec<&Row> = standings.rows.iter().filter(|row| row.record.games() > 0).collect();
    let ends = |row: &Row| [row.rating.elo - row.rating.error95, row.rating.elo + row.rating.error95];
    let span = Span::around(rows.iter().flat_map(|row| ends(row)));
    let labels: Vec<String> = rows.iter().map(|row| label(row)).collect();
    let mut chart = Chart::with_rows(&standings.tally.setup.title, (span, "Elo, with 95% interval"), &labels);
    for (y, row) in (0u32..).map(f64::from).zip(&rows) {
        let colour = if row.rating.prior { GREY } else { BLUE };
        let (interval, head) = (Interval::from(row.rating), (span.high - span.low) / 80.0);
        // An end that the games do not limit is an arrow at the edge.
        let end =
            |side: usize, edge, back| if interval.open[side] { (edge, back) } else { (ends(row)[side], 0.0) };
        let tips = [end(0, span.low, head), end(1, span.high, -head)];
        chart.line(tips.map(|(x, _)| (x, y)), colour, 1.6);
        for (x, back) in tips {
            chart.line([(x + back, y - 0.22), (x, y), (x + back, y + 0.22)], colour, 1.6);
        }
        chart.dot((row.rating.elo, y), colour, &format!("{}: {interval}", row.name));
    }
    if rows.iter().any(|row| row.rating.prior) {
        chart.legend(&[("rests on the prior", GREY)]);
    }
    chart.finish()
}

fn label(row: &Row) -> String {
    let mut label: String = row.name.chars().take(LONGEST_LABEL).collect();
    if label.len() < row.name.len() {
        label.push('…');
    }
    if row.rating.pool > 0 {
        label += &format!(" (pool {})", row.rating.pool + 1);
    }
    label
}

/// A histogram of plies, the drawn games stacked on the decisive ones.
pub(super) fn lengths(lengths: &BTreeMap<u32, [u64; 2]>) -> String {
    // An even width, since the parity of a length mostly tells who won.
    let width = lengths.keys().last().map_or(1, |longest| longest / MOST_BARS + 1).next_multiple_of(2);
    let mut bars = BTreeMap::<u32, [u64; 2]>::new();
    for (plies, counts) in lengths {
        let bar = bars.entry(plies / width * width).or_default();
        *bar = [bar[0] + counts[0], bar[1] + counts[1]];
    }
    let x = Span::around(bars.keys().map(|first| f64::from(first + width)).chain([0.0, 10.0]));
    let y = Span::around(bars.values().map(|[decisive, drawn]| (decisive + drawn) as f64).chain([0.0, 10.0]));
    let mut chart = Chart::new("Game lengths", (x, "Plies"), (y, "Games"), 200.0);
    for (&first, &[decisive, drawn]) in &bars {
        let (left, right) = (f64::from(first), f64::from(first) + 0.9 * f64::from(width));
        let hint = format!("{first} to {} plies: {decisive} decisive, {drawn} drawn", first + width - 1);
        chart.bar((left, 0.0), (right, decisive as f64), BLUE, &hint);
        chart.bar((left, decisive as f64), (right, (decisive + drawn) as f64), GREY, &hint);
    }
    chart.legend(&[("decisive", BLUE), ("drawn", GREY)]);
    chart.finish()
}

pub(super) fn llr_trace(test: &Sequential) -> String {
    let trace: Vec<_> = test.trace().map(|(games, llr)| (games as f64, llr)).collect();
    let x = Span::around(trace.iter().map(|point| point.0).chain([10.0]));
    let (lower, upper) = test.sprt.thresholds();
    let y = Span::around(trace.iter().map(|point| point.1).chain([lower, upper]));
    let mut chart = Chart::new("Log-likelihood ratio", (x, "Games"), (y, "LLR"), 220.0);
    for (edge, colour) in [(upper, BLUE), (lower, RED)] {
        chart.line([(x.low, edge), (x.high, edge)], colour, 1.5);
    }
    chart.line(trace, "#1f2328", 1.5);
    let (elo0, elo1) = test.sprt.bounds();
    chart.legend(&[(&format!("H0: {elo0}"), RED), (&format!("H1: {elo1}"), BLUE)]);
    chart.finish()
}
