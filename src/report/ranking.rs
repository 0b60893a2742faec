//! The standings as text.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::cell::{decimal, printable};
use super::interval::Interval;
use super::standings::{Row, Standings};

const HEADINGS: [&str; 11] =
    ["Rank", "Bot", "Elo", "±95%", "Games", "Wins", "Draws", "Losses", "Score", "Forfeits", "Note"];

/// Whether a column holds words, which are set flush left.
pub(super) fn is_text(heading: &str) -> bool {
    ["Bot", "Forfeits", "Note", "Seat", "Reason", "Opponent", "Why", "Stage", "Winner", "Cause", "Worst move"]
        .contains(&heading)
}

impl Standings<'_> {
    /// The ranking as rows of cells, the headings first.
    pub(super) fn table(&self) -> Vec<Vec<String>> {
        filled(HEADINGS, (1..).zip(&self.rows).map(|(rank, row)| cells(rank, row)).collect())
    }

    /// What a reader must know about the table, and for two bots the result of their match.
    pub(super) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.rows.iter().any(|row| row.rating.prior) {
            remarks.push(
                "prior: one side took every point, so the games set no limit (∞) to the gap; its figure comes from adding one draw."
                    .into(),
            );
        }
        if self.rows.iter().any(|row| row.rating.pool > 0 && row.record.games() > 0) {
            remarks
                .push("not connected: no games link these pools, so compare ratings only within one.".into());
        }
        remarks.extend(self.tally.repeat_remarks());
        remarks.extend(self.match_result());
        remarks.extend(self.tally.llr_line());
        remarks
    }

    fn match_result(&self) -> Option<String> {
        let [a, b] = &self.rows[..] else { return None };
        let (first, second) = if a.bot == 0 { (a, b) } else { (b, a) };
        let (record, lead) = self.versus(first, second);
        let mut text = format!(
            "{} against {}: {} Elo, LOS {:.1}%",
            printable(first.name),
            printable(second.name),
            Interval::from(lead),
            100.0 * lead.los,
        );
        let pairs = self.tally.pairs();
        if pairs.pairs() > 0 {
            text += &format!(
                ", normalized Elo {}, pairs {:?}",
                decimal(pairs.normalized_elo(), 1),
                pairs.counts()
            );
        }
        (record.games() > 0).then_some(text)
    }
}

fn cells(rank: usize, row: &Row) -> [String; HEADINGS.len()] {
    [
        rank.to_string(),
        printable(row.name),
        decimal(row.rating.elo, 1),
        Interval::from(row.rating).margin(),
        row.record.games().to_string(),
        row.record.wins.to_string(),
        row.record.draws.to_string(),
        row.record.losses.to_string(),
        format!("{:.1}%", 100.0 * row.record.score()),
        row.forfeits_text(),
        row.note(),
    ]
}

/// The headings and then the body, less the columns that have nothing in them.
pub(crate) fn filled<const N: usize>(headings: [&str; N], body: Vec<[String; N]>) -> Vec<Vec<String>> {
    let used: Vec<_> = (0..N).filter(|&at| body.iter().any(|row| !row[at].is_empty())).collect();
    let rows = [headings.map(String::from)].into_iter().chain(body);
    rows.map(|row| used.iter().map(|&at| row[at].clone()).collect()).collect()
}

/// The lines of a table whose first row holds the headings.
pub(crate) fn aligned(table: &[Vec<String>]) -> Vec<String> {
    let width = |at: usize| table.iter().map(|row| row[at].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table[0].len()).map(width).collect();
    let padded = |(at, cell): (usize, &String)| {
        let gap = " ".repeat(widths[at] - cell.width());
        if is_text(&table[0][at]) { format!("{cell}{gap}  ") } else { format!("{gap}{cell}  ") }
    };
    table.iter().map(|row| row.iter().enumerate().map(padded).collect::<String>().trim_end().into()).collect()
}

/// There is no line end after the last line.
impl fmt::Display for Standings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut lines, names) = ([aligned(&self.table()), self.remarks()].concat(), &self.tally.setup.names);
        if let Some(bracket) = &self.tally.bracket {
            lines.extend(
                [String::new()]
                    .into_iter()
                    .chain(aligned(&bracket.table(names)))
                    .chain([bracket.verdict(names)]),
            );
        }
        f.write_str(&lines.join("\n"))
    }
}
