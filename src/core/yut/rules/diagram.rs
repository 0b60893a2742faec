//! A picture of the board for people.

use super::board::{HOME, Place, WAITING};
use super::{MAX_PIECES, Position};
use crate::game::Seat;

/// Each row's stations, with the column where each is drawn.
const ROWS: [&[(usize, Place)]; 7] = [
    &[(0, 10), (8, 9), (16, 8), (24, 7), (32, 6), (40, 5)],
    &[(0, 11), (8, 25), (32, 20), (40, 4)],
    &[(0, 12), (14, 26), (26, 21), (40, 3)],
    &[(20, 22)],
    &[(0, 13), (14, 23), (26, 27), (40, 2)],
    &[(0, 14), (8, 24), (32, 28), (40, 1)],
    &[(0, 15), (8, 16), (16, 17), (24, 18), (32, 19), (40, 29)],
];

pub(super) fn draw(position: &Position) -> String {
    let mut lines: Vec<String> = ROWS.iter().map(|row| draw_row(position, row)).collect();
    let absent = MAX_PIECES - usize::from(position.variant().pieces);
    lines.extend(position.players().map(|seat| {
        let team = position.team(seat);
        format!(
            "{seat} ({}): {} waiting, {} home",
            letter(seat),
            team.count(WAITING),
            team.count(HOME) - absent
        )
    }));
    lines.push(status(position));
    lines.join("\n")
}

/// A station is its number, then a letter for each piece on it, and `b` if they are marked.
fn draw_row(position: &Position, row: &[(usize, Place)]) -> String {
    row.iter().fold(String::new(), |line, &(column, station)| {
        let pieces = position.players().map(|seat| letter(seat).repeat(position.team(seat).count(station)));
        let mark = if position.has_mark(station) { "b" } else { "" };
        format!("{line:column$}{station:>2}{}{mark}", pieces.collect::<String>())
    })
}

fn letter(seat: Seat) -> &'static str {
    ["A", "B", "C", "D"][seat.index()]
}

fn status(position: &Position) -> String {
    if let Some(winner) = position.winner() {
        return format!("Game over: {winner}win (home)");
    }
    let action = if position.must_throw() { "throw" } else { "move" };
    let holding =
        if position.hand().is_empty() { String::new() } else { format!(", holding {}", position.hand()) };
    format!("{} to {action}{holding}", position.mover())
}
