//! The pieces of HTML that the report's parts share.

use super::chart::escaped;
use super::ranking::is_text;

/// The further lines of a text, such as a build's output, are shown as they were printed.
pub(super) fn paragraphs<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    let paragraph = |text: &String| match text.split_once('\n') {
        None => format!("<p>{}</p>\n", escaped(text)),
        Some((first, rest)) => {
            format!(
                "<p>{}</p>\n<pre>{}</pre>\n",
                escaped(first),
                Vec::from_iter(rest.lines().map(escaped)).join("\n")
            )
        }
    };
    texts.into_iter().map(paragraph).collect()
}

/// The first row holds the headings.
pub(super) fn table(rows: &[Vec<String>]) -> String {
    let headings = Vec::from_iter(rows[0].iter().map(String::as_str));
    markup_table(&headings, rows[1..].iter().map(|row| row.iter().map(|cell| escaped(cell)).collect()))
}

/// A table whose cells are HTML. A column that the site's style sheet knows has its heading for a class.
pub(super) fn markup_table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let class = |&heading: &&str| match heading {
        "Entrant" | "Opponent" | "Version" | "Cause" => format!(" class=\"text {}\"", heading.to_lowercase()),
        "Elo" => " class=\"elo\"".into(),
        _ if is_text(heading) || heading == "Result" => " class=\"text\"".into(),
        _ => String::new(),
    };
    let classes = Vec::from_iter(headings.iter().map(class));
    let line = |tag: &str, cells: Vec<String>| {
        let cells = cells.iter().zip(&classes).map(|(cell, class)| format!("<{tag}{class}>{cell}</{tag}>"));
        format!("<tr>{}</tr>\n", String::from_iter(cells))
    };
    let head = line("th", headings.iter().map(|heading| escaped(heading)).collect());
    let body = String::from_iter(rows.into_iter().map(|row| line("td", row)));
    format!("<div class=\"scroll\"><table>\n{head}{body}</table></div>\n")
}

pub(super) fn section(heading: &str, html: &str) -> String {
    format!("<h2>{heading}</h2>\n{html}")
}

/// A whole page, with no scripts and no outside files.
pub(super) fn document(title: &str, head: &str, style: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n{head}\
         <title>{}</title>\n<style>\n{style}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        escaped(title)
    )
}
