//! Text as a CSV cell that a spreadsheet shows as text and that reads back unchanged.

use std::borrow::Cow;

/// Whether a spreadsheet would run `text`, or would once its leading apostrophes were taken off.
fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// Quotes `text` if it holds any separator that a spreadsheet might split at.
pub(crate) fn quoted(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\n' | b'\r')) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text.into()
    }
}

/// The cell for a name: one that looks like a formula gets an apostrophe before it.
pub(crate) fn from_name(name: &str) -> String {
    if looks_like_formula(name) { quoted(&format!("'{name}")).into() } else { quoted(name).into() }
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
