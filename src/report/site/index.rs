//! The leaderboard.

use super::{Site, bar, document, elo, score, span};
use crate::report::chart::escaped;
use crate::report::html::{markup_table, paragraphs, section};
use crate::report::standings::Row;

const RELOAD: &str = "<meta http-equiv=\"refresh\" content=\"30\">\n";

pub(super) fn page(site: &Site) -> String {
    let (rows, tally) = (&site.standings.rows, site.standings.tally);
    let title = format!("League: {}", tally.setup.title);
    let progress = match tally.games() {
        played if played < site.planned => format!("{played} of {} games played so far", site.planned),
        played => format!("{played} games"),
    };
    let mut body = format!("<h1>{}</h1>\n", escaped(&title));
    body += &paragraphs(&[format!("{} entrants, {progress}, {}.", rows.len(), site.limit)]);
    let has_played = |row: &&Row| row.record.games() > 0;
    let span = span(rows.iter().filter(has_played).map(|row| row.rating));
    let cells = |(rank, row): (usize, &Row)| {
        let [rank, bar, elo] = match has_played(&row) {
            true => [rank.to_string(), bar(row.rating, span), elo(row.rating)],
            false => Default::default(),
        };
        let present = site.versions[row.bot].iter().find(|version| version.is_present && version.number > 1);
        let forfeits = row.forfeits.iter().sum::<u64>();
        let remarks = [
            present.map(|version| format!("version {}", version.number)),
            (forfeits > 0).then(|| format!("{forfeits} forfeited")),
            (has_played(&row) && row.rating.pool > 0).then(|| "not yet comparable".into()),
        ];
        let remarks = Vec::from_iter(remarks.into_iter().flatten()).join(", ");
        let name = format!("{} <small>{remarks}</small>{bar}", site.link(row.bot));
        vec![rank, name, elo, row.record.games().to_string(), score(row.record)]
    };
    if !rows.is_empty() {
        body += &markup_table(&["#", "Entrant", "Elo", "Games", "Score"], (1..).zip(rows).map(cells));
        body += "<p class=\"hint\">Each bar is the 95% interval of a rating. Where two bars overlap much, the order of \
                 those entrants is not settled. ∞ means that one side won every game.</p>\n";
    }
    if !site.left_out.is_empty() {
        let line = |&(name, problem): &(&str, &str)| format!("<p><b>{}</b>: {problem}.</p>\n", escaped(name));
        body += &section("Not playing", &String::from_iter(site.left_out.iter().map(line)));
    }
    document(&title, RELOAD, &body)
}
