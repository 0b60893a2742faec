//! The report's part for each bot.

use std::time::Duration;

use super::cell::decimal;
use super::chart::escaped;
use super::html::{self, markup_table, paragraphs};
use super::interval::Interval;
use super::ranking::filled;
use super::replays::{LATEST_HEADINGS, Replays};
use super::standings::{Row, Standings};
use crate::arena::record::Effort;
use crate::arena::tally::Example;
use crate::game::Seat;

/// Of more opponents than this, those nearest in rank are listed; `winrates.csv` has them all.
const MOST_OPPONENTS: usize = 30;
/// With more bots than this, each part opens on a click.
const MOST_UNFOLDED: usize = 4;

/// The most of each bot's latest games that are listed, and of all bots' together.
const MOST_LATEST: (usize, usize) = (40, 2000);

pub(super) fn profiles(standings: &Standings, replays: &Replays) -> String {
    let open = if standings.rows.len() <= MOST_UNFOLDED { " open" } else { "" };
    let profile = |(at, row): (usize, &Row)| {
        let met = opponents(standings, at);
        let parts = [
            results(standings, at, &met),
            forfeits(standings, row, replays),
            time(standings, row),
            games(standings, row, &met, replays),
            latest(standings, row, replays),
        ];
        let (rank, name, rating) = (at + 1, escaped(row.name), Interval::from(row.rating));
        let summary = format!("<b>{rank}. {name}</b> {rating} Elo, {} games", row.record.games());
        format!(
            "<details id=\"bot-{rank}\"{open}>\n<summary>{summary}</summary>\n{}</details>\n",
            parts.concat()
        )
    };
    standings.rows.iter().enumerate().filter(|(_, row)| row.record.games() > 0).map(profile).collect()
}

fn part(heading: &str, html: &str) -> String {
    format!("<h3>{heading}</h3>\n{html}")
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let headings = headings.iter().map(|&heading| heading.into()).collect();
    html::table(&Vec::from_iter([headings].into_iter().chain(rows)))
}

/// The rows, best first, of the bots that the one in row `at` has met.
fn opponents(standings: &Standings, at: usize) -> Vec<usize> {
    let Standings { rows, tally, .. } = standings;
    (0..rows.len()).filter(|&other| tally.versus.contains_key(&(rows[at].bot, rows[other].bot))).collect()
}

fn results(standings: &Standings, at: usize, met: &[usize]) -> String {
    let mut shown = met.to_vec();
    shown.sort_by_key(|&other| other.abs_diff(at));
    shown.truncate(MOST_OPPONENTS);
    shown.sort_unstable();
    let cells = |&other: &usize| {
        let (record, lead) = standings.versus(&standings.rows[at], &standings.rows[other]);
        let counts =
            [record.games(), record.wins, record.draws, record.losses].map(|count| count.to_string());
        let figures = [format!("{:.1}%", 100.0 * record.score()), Interval::from(lead).to_string()];
        [standings.rows[other].name.into()].into_iter().chain(counts).chain(figures).collect()
    };
    let headings = ["Opponent", "Games", "Wins", "Draws", "Losses", "Score", "Lead in Elo"];
    let cut = (shown.len() < met.len()).then(|| {
        format!("These are the {MOST_OPPONENTS} nearest in rank; winrates.csv has all {}.", met.len())
    });
    part("Opponents", &(table(&headings, shown.iter().map(cells)) + &paragraphs(&cut)))
}

fn forfeits(standings: &Standings, row: &Row, replays: &Replays) -> String {
    let (counts, causes) = (row.forfeits_text(), &standings.tally.causes[row.bot]);
    let mut html = paragraphs(&[if counts.is_empty() { "None.".into() } else { counts + "." }]);
    if !causes.is_empty() {
        let cells = |(game, seat, cause): &(u64, Seat, String)| {
            vec![replays.link(*game), seat.to_string(), escaped(cause)]
        };
        html += &markup_table(&["Game", "Seat", "Cause"], causes.iter().map(cells));
        let cut =
            if (causes.len() as u64) < row.forfeits.iter().sum() { "These are the first. " } else { "" };
        html += &paragraphs(&[format!("{cut}The folder forfeits has the last dialogue of each.")]);
    }
    part("Forfeits", &html)
}

fn time(standings: &Standings, row: &Row) -> String {
    let Effort { moves, time, longest, nodes, depth, resources, .. } = standings.tally.efforts[row.bot];
    if moves == 0 {
        return String::new();
    }
    let span = |time: Duration| format!("{time:.1?}");
    // A bot need not say how it searched.
    let mean = |total: u64, decimals| {
        if total == 0 { String::new() } else { decimal(total as f64 / moves as f64, decimals) }
    };
    let headings = [
        "Moves",
        "In all",
        "A move",
        "Longest move",
        "Nodes a move",
        "Mean depth",
        "CPU time",
        "Peak memory",
    ];
    let cells = [
        moves.to_string(),
        span(time),
        span(time.div_f64(moves as f64)),
        span(longest),
        mean(nodes, 0),
        mean(depth, 1),
        resources.map(|used| span(used.cpu)).unwrap_or_default(),
        resources.map(|used| format!("{} MiB", used.peak_mib)).unwrap_or_default(),
    ];
    part("Time used", &html::table(&filled(headings, vec![cells])))
}

fn latest(standings: &Standings, row: &Row, replays: &Replays) -> String {
    let (tally, most) = (standings.tally, (MOST_LATEST.1 / standings.rows.len()).min(MOST_LATEST.0));
    let games = replays.latest(row.bot, tally, most, |bot| escaped(&tally.setup.names[bot]));
    if games.is_empty() {
        String::new()
    } else {
        part("Latest games", &markup_table(&LATEST_HEADINGS, games))
    }
}

/// Its worst and best results, each by the shortest such game.
fn games(standings: &Standings, row: &Row, met: &[usize], replays: &Replays) -> String {
    let quickest = &standings.tally.quickest_wins;
    let met = || met.iter().map(|&other| &standings.rows[other]);
    let losses = || met().filter_map(|other| Some((other.name, *quickest.get(&(other.bot, row.bot))?)));
    let wins = || met().filter_map(|other| Some((other.name, *quickest.get(&(row.bot, other.bot))?)));
    let is_timed = |(_, game): &(&str, Example)| game.plies.is_some();
    let mut picks = Vec::from_iter(
        [
            ("Its quickest loss", losses().filter(is_timed).min_by_key(|&(_, game)| game)),
            ("A loss to the lowest-rated bot that beat it", losses().next_back()),
            ("Its quickest win", wins().filter(is_timed).min_by_key(|&(_, game)| game)),
            ("A win over the highest-rated bot that it beat", wins().next()),
        ]
        .into_iter()
        .filter_map(|(why, pick)| Some((why, pick?))),
    );
    picks.dedup_by_key(|&mut (_, pick)| pick);
    if picks.is_empty() {
        return String::new();
    }
    let cells = |(why, (name, game)): (&str, (&str, Example))| {
        let plies = game.plies.map(|plies| plies.to_string()).unwrap_or_default();
        vec![replays.link(game.number), escaped(name), plies, why.into()]
    };
    part(
        "Games to look at",
        &markup_table(&["Game", "Opponent", "Plies", "Why"], picks.into_iter().map(cells)),
    )
}
