//! `report.html`: one page with no scripts and no outside files.

use super::cell::decimal;
use super::chart::escaped;
use super::html::{document, paragraphs, section, table};
use super::interval::Interval;
use super::standings::{Row, Standings};
use super::{Replays, plots, profile};
use crate::arena::tally::{Record, Tally};

/// The cross-table grows with the square of its bots; `winrates.csv` has them all.
const MOST_CROSSED: usize = 100;

pub(super) fn page(standings: &Standings, replays: &Replays) -> String {
    let tally = standings.tally;
    let size = format!("{} games among {} bots.", tally.games(), standings.rows.len());
    let mut body = paragraphs([size].iter().chain(&tally.setup.notes));
    if let Some(bracket) = &tally.bracket {
        let names = &tally.setup.names;
        body += &section("Bracket", &(paragraphs(&[bracket.verdict(names)]) + &table(&bracket.table(names))));
    }
    let ranking = table(&standings.table()) + &paragraphs(&standings.remarks()) + &plots::ranking(standings);
    body += &section("Ranking", &ranking);
    if let Some(test) = &tally.sequential {
        body += &section("Sequential test", &(paragraphs(&[test.line()]) + &plots::llr_trace(test)));
    }
    if tally.games() > 0 {
        body += &section("Cross-table", &cross_table(standings));
        if !tally.setup.lacks_seats {
            body += &section("First-player advantage", &seats(tally));
        }
        body += &section("Draws and game lengths", &draws_and_lengths(tally));
    }
    if !tally.endings.is_empty() {
        body += &section("Endings", &endings(tally));
    }
    if tally.games() > 0 {
        body += &section("Each bot", &(paragraphs(&replays.hint()) + &profile::profiles(standings, replays)));
    }
    let title = &tally.setup.title;
    document(title, "", include_str!("report.css"), &format!("<h1>{}</h1>\n{body}", escaped(title)))
}

fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

fn cross_table(standings: &Standings) -> String {
    let rows = &standings.rows[..standings.rows.len().min(MOST_CROSSED)];
    let mut html = String::from("<p>The score in per cent of each row's bot against each column's.");
    if standings.tally.seats[2].games() > 0 {
        html += " A game that a third bot won counts as a draw between the two.";
    }
    if rows.len() < standings.rows.len() {
        html += &format!(" Only the first {MOST_CROSSED} bots are shown.");
    }
    html += "</p>\n<div class=\"scroll\"><table class=\"cross\">\n<thead><tr><th></th>";
    for (rank, row) in (1..).zip(rows) {
        html += &format!("<th title=\"{}\">{rank}</th>", escaped(row.name));
    }
    html += "</tr></thead>\n<tbody>\n";
    for (rank, row) in (1..).zip(rows) {
        html += &format!("<tr><th class=\"text\">{rank}. {}</th>", escaped(row.name));
        html.extend(rows.iter().map(|opponent| heat_cell(standings, row, opponent)));
        html += "</tr>\n";
    }
    html + "</tbody></table></div>\n"
}

fn heat_cell(standings: &Standings, row: &Row, opponent: &Row) -> String {
    let (record, lead) = standings.versus(row, opponent);
    if record.games() == 0 {
        return "<td></td>".into();
    }
    let Record { wins, draws, losses } = record;
    let hue = if record.score() < 0.5 { 5 } else { 210 };
    let lightness = 97.0 - 66.0 * (record.score() - 0.5).abs();
    format!(
        "<td style=\"background:hsl({hue} 70% {lightness:.0}%)\" \
         title=\"+{wins} ={draws} -{losses}, {} Elo\">{:.0}</td>",
        Interval::from(lead),
        100.0 * record.score(),
    )
}

fn seats(tally: &Tally) -> String {
    let effect = tally.design_effect();
    let mut rows = vec![["Seat", "Wins", "Share of games", "±95%"].map(String::from).to_vec()];
    for (seat, record) in (1..).zip(&tally.seats).filter(|(_, record)| record.games() > 0) {
        let (games, margin) =
            (record.games(), 100.0 * tally.seat_wins[seat - 1].with_design_effect(effect).share_error95());
        rows.push(vec![
            format!("p{seat}"),
            record.wins.to_string(),
            percent(record.wins, games),
            format!("{margin:.1}"),
        ]);
    }
    if tally.seats[2].games() > 0 {
        return table(&rows);
    }
    let (lead, score) =
        (tally.first_seat.with_design_effect(effect).difference(), 100.0 * tally.seats[0].score());
    let summary =
        format!("The first player scores {score:.1}%: {} ± {:.1} Elo.", decimal(lead.elo, 1), lead.error95);
    paragraphs(&[summary]) + &table(&rows)
}

fn draws_and_lengths(tally: &Tally) -> String {
    let draws = tally.seats[0].draws;
    let drawn = format!("{draws} of {} games were drawn ({}).", tally.games(), percent(draws, tally.games()));
    let counts = || tally.lengths.iter().map(|(&plies, [decisive, drawn])| (plies, decisive + drawn));
    let games: u64 = counts().map(|(_, games)| games).sum();
    let mut seen = 0;
    let Some((median, _)) = counts().find(|(_, count)| {
        seen += count;
        2 * seen >= games
    }) else {
        return paragraphs(&[drawn]);
    };
    let mean = counts().map(|(plies, games)| u64::from(plies) * games).sum::<u64>() as f64 / games as f64;
    paragraphs(&[drawn, format!("The mean length is {mean:.1} plies, and the median {median}.")])
        + &plots::lengths(&tally.lengths)
}

fn endings(tally: &Tally) -> String {
    let mut endings: Vec<_> = tally.endings.iter().collect();
    endings.sort_by_key(|&(_, &games)| std::cmp::Reverse(games));
    let row = |(reason, &games): (&String, &u64)| {
        vec![reason.clone(), games.to_string(), percent(games, tally.games())]
    };
    let headings = ["Reason", "Games", "Share"].map(String::from).to_vec();
    table(&[headings].into_iter().chain(endings.into_iter().map(row)).collect::<Vec<_>>())
}
