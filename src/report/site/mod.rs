//! A league's `site/`: static pages that are safe to publish. They hold names, results and moves, and
//! nothing that a bot or a build has printed, no path and no seed.

mod entrant;
mod index;

use std::collections::HashMap;
use std::fmt::Write as _;
use std::fs;
use std::path::Path;

use super::cell::decimal;
use super::chart::{Span, escaped};
use super::interval::Interval;
use super::{Replays, Standings, html, name_key};
use crate::arena::tally::Record;
use crate::arena::{Error, Result};
use crate::stats::Rating;
use crate::system::remake_file;

const INDEX: &str = "index.html";
const PAGE_PREFIX: &str = "bot-";

/// One version of an entrant, rated on the scale of the present table.
pub(crate) struct VersionRating {
    pub(crate) number: u32,
    pub(crate) is_present: bool,
    /// Against all versions of the others.
    pub(crate) record: Record,
    pub(crate) rating: Option<Rating>,
}

pub(crate) struct Site<'a> {
    pub(crate) standings: &'a Standings<'a>,
    pub(crate) replays: &'a Replays,
    /// By bot, the oldest first.
    pub(crate) versions: Vec<Vec<VersionRating>>,
    /// Each entry that does not play, with the kind of its problem.
    pub(crate) left_out: Vec<(&'a str, &'static str)>,
    pub(crate) limit: String,
    /// How many games the present entrants are to play.
    pub(crate) planned: u64,
}

/// The hash of each page as it was last written, so that only pages that have changed are replaced.
#[derive(Default)]
pub(crate) struct WrittenPages(HashMap<String, u32>);

impl Site<'_> {
    /// The index comes after the pages that it links, and the pages of those who have left go last.
    pub(crate) fn write(&self, folder: &Path, written: &mut WrittenPages) -> Result<()> {
        fs::create_dir_all(folder).map_err(Error::writing(folder))?;
        let rows = self.standings.rows.iter().enumerate();
        let pages = rows.map(|(at, row)| (page_name(row.name), entrant::page(self, at)));
        let before = std::mem::take(&mut written.0);
        for (name, text) in pages.chain([(INDEX.into(), index::page(self))]) {
            let (path, hash) = (folder.join(&name), crc32fast::hash(text.as_bytes()));
            if before.get(&name) != Some(&hash) || !path.exists() {
                remake_file(&path, |out| out.write_all(text.as_bytes())).map_err(Error::writing(&path))?;
            }
            written.0.insert(name, hash);
        }
        for file in fs::read_dir(folder).map_err(Error::writing(folder))?.flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            if name.starts_with(PAGE_PREFIX) && name.ends_with(".html") && !written.0.contains_key(&name) {
                fs::remove_file(file.path()).map_err(Error::writing(&file.path()))?;
            }
        }
        Ok(())
    }

    /// An entrant's name, as a link to its page.
    fn link(&self, bot: usize) -> String {
        let name = &self.standings.tally.setup.names[bot];
        format!("<a href=\"{}\">{}</a>", page_name(name), escaped(name))
    }
}

/// A name that stays the same all through the league, and that every host and file system takes.
fn page_name(entrant: &str) -> String {
    const LONGEST: usize = 120;
    let mut name = String::from(PAGE_PREFIX);
    for byte in name_key(entrant).bytes() {
        match byte.is_ascii_alphanumeric() || byte == b'-' {
            true => name.push(byte.into()),
            false => _ = write!(name, "_{byte:02x}"),
        }
    }
    if name.len() > LONGEST {
        name = format!("{name:.LONGEST$}.{:08x}", crc32fast::hash(name.as_bytes()));
    }
    name + ".html"
}

fn document(title: &str, head: &str, body: &str) -> String {
    html::document(title, head, include_str!("site.css"), body)
}

/// The range that holds all these intervals.
fn span(ratings: impl Iterator<Item = Rating>) -> Span {
    Span::around(ratings.flat_map(|rating| [rating.elo - rating.error95, rating.elo + rating.error95]))
}

/// A rating with its interval, in whole points. An end that the games do not limit is open.
fn elo(rating: Rating) -> String {
    let (interval, margin) = (Interval::from(rating), rating.error95.round());
    let [below, above] = interval.open.map(|is_open| if is_open { "∞".into() } else { margin.to_string() });
    let margin =
        if interval.open == [false; 2] { format!("±{margin}") } else { format!("−{below} +{above}") };
    format!("<b>{}</b> <small>{margin}</small>", decimal(rating.elo, 0).replace('-', "−"))
}

/// The interval as a bar across `span`. It is drawn by the style sheet, so it fits any width.
fn bar(rating: Rating, span: Span) -> String {
    let place = |elo: f64| 100.0 * (elo - span.low) / (span.high - span.low);
    let [is_open_below, is_open_above] = Interval::from(rating).open;
    let low = if is_open_below { 0.0 } else { place(rating.elo - rating.error95) };
    let high = if is_open_above { 100.0 } else { place(rating.elo + rating.error95) };
    format!(
        "<span class=\"bar\" style=\"--low:{low:.1}%;--at:{:.1}%;--high:{high:.1}%\"></span>",
        place(rating.elo)
    )
}

fn score(record: Record) -> String {
    if record.games() == 0 { String::new() } else { format!("{:.0}%", 100.0 * record.score()) }
}
