//! An entrant's page.

use super::{INDEX, Site, VersionRating, bar, document, elo, score, span};
use crate::arena::Forfeit;
use crate::arena::tally::Record;
use crate::game::Seat;
use crate::report::chart::escaped;
use crate::report::html::{markup_table, paragraphs, section};
use crate::report::replays::LATEST_HEADINGS;
use crate::report::standings::Row;

pub(super) fn page(site: &Site, at: usize) -> String {
    let (rows, tally) = (&site.standings.rows, site.standings.tally);
    let row = &rows[at];
    let Record { wins, draws, losses } = row.record;
    let mut body =
        format!("<nav><a href=\"{INDEX}\">All entrants</a></nav>\n<h1>{}</h1>\n", escaped(row.name));
    body += &match row.record.games() {
        0 => "<p>It has not played yet.</p>\n".into(),
        games => format!(
            "<p>Rank {} of {}, Elo {}.</p>\n<p>{games} games: {wins} won, {draws} drawn, {losses} lost.</p>\n",
            at + 1,
            rows.len(),
            elo(row.rating)
        ),
    };
    body += &section("Rating over its versions", &versions(&site.versions[row.bot]));
    if row.record.games() > 0 {
        body += &section("Opponents", &opponents(site, row));
        body += &section("Forfeits", &forfeits(site, row));
        let games = site.replays.latest(row.bot, tally, usize::MAX, |bot| site.link(bot));
        let hint = paragraphs(&site.replays.hint());
        body += &section("Latest games", &(hint + &markup_table(&LATEST_HEADINGS, games)));
    }
    document(row.name, "", &body)
}

fn versions(versions: &[VersionRating]) -> String {
    let span = span(versions.iter().filter_map(|version| version.rating));
    let cells = |version: &VersionRating| {
        let [bar, elo] = version.rating.map(|rating| [bar(rating, span), elo(rating)]).unwrap_or_default();
        let mark = if version.is_present { " <small>playing</small>" } else { "" };
        vec![
            format!("{}{mark}{bar}", version.number),
            elo,
            version.record.games().to_string(),
            score(version.record),
        ]
    };
    markup_table(&["Version", "Elo", "Games", "Score"], versions.iter().map(cells))
}

fn opponents(site: &Site, row: &Row) -> String {
    let cells = |opponent: &Row| {
        let record = *site.standings.tally.versus.get(&(row.bot, opponent.bot))?;
        let counts = [record.wins, record.draws, record.losses].map(|count| count.to_string());
        Some([site.link(opponent.bot)].into_iter().chain(counts).chain([score(record)]).collect())
    };
    markup_table(&["Opponent", "Won", "Drew", "Lost", "Score"], site.standings.rows.iter().filter_map(cells))
}

fn forfeits(site: &Site, row: &Row) -> String {
    let (counts, causes) = (row.forfeits_text(), &site.standings.tally.causes[row.bot]);
    if counts.is_empty() {
        return paragraphs(&["None.".into()]);
    }
    let cells = |(game, seat, cause): &(u64, Seat, String)| {
        let kind = site.replays.game(*game)?.forfeits[seat.index()]?;
        Some(vec![site.replays.link(*game), escaped(&public_cause(kind, cause))])
    };
    let cut = if (causes.len() as u64) < row.forfeits.iter().sum() { " These are the first." } else { "" };
    paragraphs(&[format!("{counts}.{cut}")])
        + &markup_table(&["Game", "Cause"], causes.iter().filter_map(cells))
}

/// The stored cause quotes the bot, which could print anything that it can read. Only the exit status
/// and what looks like a move are taken from it.
fn public_cause(kind: Forfeit, cause: &str) -> String {
    const LONGEST_MOVE: usize = 10;
    let status = cause.strip_prefix("it ended (").and_then(|rest| rest.split_once(") before '"));
    let is_move = |word: &&str| {
        (1..=LONGEST_MOVE).contains(&word.len())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"@-".contains(&byte))
    };
    let detail = |detail: Option<&str>| detail.map(|detail| format!(", with {detail}")).unwrap_or_default();
    match kind {
        Forfeit::Time => "time: it took too long over a move".into(),
        Forfeit::Memory => "memory: it held more than it may".into(),
        Forfeit::Hang => "hang: it did not answer".into(),
        Forfeit::Crash => format!("crash: its program ended{}", detail(status.map(|(status, _)| status))),
        Forfeit::Illegal => {
            format!("illegal: its move was not legal{}", detail(cause.split('\'').nth(1).filter(is_move)))
        }
    }
}
