//! Text as a CSV cell that a spreadsheet shows as text and that reads back unchanged.

use std::io::Write;

/// Writes CSV as every file of ours has it. It also quotes a cell with a semicolon, at which a
/// spreadsheet might split.
pub(crate) fn writer<W: Write>(out: W) -> csv::Writer<W> {
    csv::WriterBuilder::new().comment(Some(b';')).has_headers(false).from_writer(out)
}

/// One row as text, with its line end.
pub(crate) fn line(cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut text = Vec::new();
    writer(&mut text).write_record(cells).expect("a vector takes any write");
    String::from_utf8_lossy(&text).into_owned()
}

/// The cells of a row that `line` wrote.
pub(crate) fn split(line: &str) -> Option<csv::StringRecord> {
    csv::ReaderBuilder::new().has_headers(false).from_reader(line.as_bytes()).into_records().next()?.ok()
}

/// A name as the text of a cell: one that looks like a formula gets an apostrophe before it.
pub(crate) fn guarded(name: &str) -> String {
    if looks_like_formula(name) { format!("'{name}") } else { name.into() }
}

/// Whether a spreadsheet would run `text`, or would once its leading apostrophes were taken off.
fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// The name in a cell that has been unquoted.
pub(crate) fn to_name(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| looks_like_formula(name)).unwrap_or(cell)
}

/// `value` to so many decimals, never as `-0.0`.
pub(crate) fn decimal(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let zero = text.bytes().all(|byte| matches!(byte, b'-' | b'0' | b'.'));
    if zero { text.trim_start_matches('-').into() } else { text }
}

/// `text` with nothing left that could steer a terminal or reorder a line.
pub(crate) fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if steers(c) { '?' } else { c }).collect()
}
