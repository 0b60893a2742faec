//! Scores as people write them: `3`, `2½`, `3-1`, `1/2-1/2`, `6-4 3-6 7-6(5)`.

use std::cmp::Ordering;

use super::words::{self, is_in, key};

const DASHES: [char; 6] = ['-', '–', '—', '−', '‑', ':'];

pub(super) fn is_dash(cell: &str) -> bool {
    !cell.is_empty() && cell.trim_matches(['-', '–', '—', '−']).is_empty()
}

/// A number with a decimal point or comma, or with a half.
pub(super) fn number(text: &str) -> Option<f64> {
    let text = text.trim().trim_start_matches('\'');
    if let Some(whole) = text.strip_suffix('½').or_else(|| text.strip_suffix("1/2")) {
        return if whole.is_empty() {
            Some(0.5)
        } else {
            Some(f64::from(whole.trim().parse::<u32>().ok()?) + 0.5)
        };
    }
    let text = text.replace(',', ".").replace('−', "-");
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// How the first of two scores, each in a cell of its own, compares with the second.
pub(super) fn compare(cells: [&str; 2]) -> Result<Ordering, &'static str> {
    let cells = match cells {
        ["+", "-"] => ["1", "0"],
        ["-", "+"] => ["0", "1"],
        _ => cells,
    };
    let [Some(first), Some(second)] = cells.map(points) else { return Err("are not two scores") };
    let order = first.partial_cmp(&second).ok_or("are not two scores")?;
    let in_thousands = |cell: &str, points: f64| match cell.split_once([',', '.']) {
        Some((whole, rest)) if rest.len() == 3 && whole.len() <= 3 && points.abs() >= 1.0 => 1000.0 * points,
        _ => points,
    };
    match in_thousands(cells[0], first).partial_cmp(&in_thousands(cells[1], second)) == Some(order) {
        true => Ok(order),
        false => Err("could have decimals or thousands; write them without a mark for thousands"),
    }
}

fn points(cell: &str) -> Option<f64> {
    number(&without_brackets(cell)).or_else(|| {
        let lists = [
            (words::WIN, 1.0),
            (words::DRAW, 0.5),
            (words::DRAWN_BY, 0.5),
            (words::LOSS, 0.0),
            (words::LOST_BY, 0.0),
        ];
        lists.into_iter().find(|(list, _)| is_in(list, &key(cell))).map(|(_, points)| points)
    })
}

/// The two scores in one cell, or the sets that each side won.
pub(super) fn pair(cell: &str) -> Option<[f64; 2]> {
    let text = without_brackets(cell.trim_start_matches('\''));
    let signs: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    match &signs.replace(DASHES, "-").replace('/', "-")[..] {
        "+--" => return Some([1.0, 0.0]),
        "--+" => return Some([0.0, 1.0]),
        "=-=" => return Some([0.5, 0.5]),
        _ => {}
    }
    let text = Vec::from_iter(text.split(DASHES).map(str::trim)).join("-");
    let parts = text.split_whitespace().filter(|part| !is_in(words::AFTER_SCORE, &key(part)));
    let sets = parts.map(|part| {
        let (first, second) = part.trim_end_matches([',', ';']).split_once('-')?;
        // A spreadsheet turns 3-1 into a date such as 03-01, in an order that nobody can tell.
        let is_padded = |text: &str| matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..] | [b'-', ..]);
        let side = |text: &str| number(text.trim_end_matches(['F', 'f'])).filter(|_| !is_padded(text));
        Some([side(first)?, side(second)?])
    });
    match &sets.collect::<Option<Vec<_>>>()?[..] {
        &[only] => Some(only),
        sets => {
            let won = |side: usize| sets.iter().filter(|set| set[side] > set[1 - side]).count() as f64;
            (won(0) != won(1)).then(|| [won(0), won(1)])
        }
    }
}

/// Brackets hold the half-time score, a tie-break or a shoot-out.
fn without_brackets(text: &str) -> String {
    text.split(['(', ')']).step_by(2).collect()
}
