//! The pieces of HTML that the report's parts share.

use super::chart::escaped;
use super::ranking::is_text;

pub(super) fn paragraphs<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    lines.into_iter().map(|line| format!("<p>{}</p>\n", escaped(line))).collect()
}

/// The first row holds the headings.
pub(super) fn table(rows: &[Vec<String>]) -> String {
    let mut html = String::from("<div class=\"scroll\"><table>\n");
    for (at, row) in rows.iter().enumerate() {
        let tag = if at == 0 { "th" } else { "td" };
        html += "<tr>";
        for (cell, heading) in row.iter().zip(&rows[0]) {
            let class = if is_text(heading) { " class=\"text\"" } else { "" };
            html += &format!("<{tag}{class}>{}</{tag}>", escaped(cell));
        }
        html += "</tr>\n";
    }
    html + "</table></div>\n"
}
