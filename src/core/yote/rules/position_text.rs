//! Position text and the diagram.

use std::fmt::{self, Write};

use super::board::{FILES, RANKS};
use super::{HouseRules, PIECES, Position};
use crate::game::Seat;
use crate::suggest::excerpt;

const COLOURS: [&str; 2] = ["White", "Black"];

/// Turns a pair with White's first into one with the mover's first, or back.
fn swap_for<T>(mover: Seat, [first, second]: [T; 2]) -> [T; 2] {
    if mover == Seat::P1 { [first, second] } else { [second, first] }
}

pub(super) fn parse(text: &str, rules: HouseRules) -> Result<Position, String> {
    let text = text.to_ascii_lowercase();
    let fields: Vec<&str> = text.split_whitespace().collect();
    let (board, side, hands, quiet) = match fields[..] {
        [board, side, white, black] => (board, side, [white, black], "0"),
        [board, side, white, black, quiet] => (board, side, [white, black], quiet),
        _ => {
            let count = fields.len();
            return Err(format!("expected board, side, two hands and quiet plies, but found {count} fields"));
        }
    };
    let boards = parse_board(board)?;
    let mover = match side {
        "w" => Seat::P1,
        "b" => Seat::P2,
        _ => return Err(format!("the side to move is w or b, not '{}'", excerpt(side))),
    };
    let hand = |word: &str| {
        let count = word.parse().ok().filter(|&count| count <= PIECES);
        count.ok_or_else(|| format!("a hand holds 0 to {PIECES} pieces, not '{}'", excerpt(word)))
    };
    let hands = [hand(hands[0])?, hand(hands[1])?];
    let quiet = (quiet.parse())
        .map_err(|_| format!("quiet plies are a number from 0 to {}, not '{}'", u16::MAX, excerpt(quiet)))?;
    check_material(boards, hands)?;
    if rules.phased() && hands != [0, 0] && hands[1] != hands[0] + mover.index() as u8 {
        return Err("in yote-phased the hands are both empty, equal with White to move, \
                    or Black's is one larger with Black to move"
            .into());
    }
    Ok(Position::from_parts(rules, swap_for(mover, boards), swap_for(mover, hands), mover, quiet))
}

fn parse_board(text: &str) -> Result<[u32; 2], String> {
    let rows: Vec<&str> = text.split('/').collect();
    if rows.len() != RANKS as usize {
        return Err(format!("the board has {RANKS} ranks, not {}", rows.len()));
    }
    let mut boards = [0; 2];
    for (row, rank) in rows.into_iter().zip((0..RANKS).rev()) {
        let mut file = 0;
        for symbol in row.chars() {
            match symbol {
                'w' | 'b' if file < FILES => {
                    boards[usize::from(symbol == 'b')] |= 1 << (rank * FILES + file);
                    file += 1;
                }
                'w' | 'b' => file += 1,
                '1'..='9' => file += symbol as u32 - '0' as u32,
                _ => {
                    return Err(format!("'{}' is not w, b or a run of empty squares", symbol.escape_debug()));
                }
            }
        }
        if file != FILES {
            return Err(format!("rank {} has {file} squares, not {FILES}", rank + 1));
        }
    }
    Ok(boards)
}

fn check_material(boards: [u32; 2], hands: [u8; 2]) -> Result<(), String> {
    let totals = [0, 1].map(|side| boards[side].count_ones() + u32::from(hands[side]));
    if let Some((total, colour)) = totals.into_iter().zip(COLOURS).find(|&(total, _)| total > PIECES.into()) {
        return Err(format!("{colour} has {total} pieces, board and hand together; the most is {PIECES}"));
    }
    if totals == [0, 0] { Err("neither side has a piece".into()) } else { Ok(()) }
}

fn rank_symbols(position: &Position, rank: u32) -> impl Iterator<Item = char> {
    let [white, black] = swap_for(position.mover(), [position.us(), position.them()]);
    (0..FILES).map(move |file| match 1 << (rank * FILES + file) {
        bit if white & bit != 0 => 'w',
        bit if black & bit != 0 => 'b',
        _ => '.',
    })
}

fn hands(position: &Position) -> [u8; 2] {
    swap_for(position.mover(), [position.our_hand(), position.their_hand()])
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..RANKS).rev() {
            let mut gap = 0;
            for symbol in rank_symbols(self, rank).chain([if rank == 0 { ' ' } else { '/' }]) {
                if symbol == '.' {
                    gap += 1;
                    continue;
                }
                if gap > 0 {
                    write!(f, "{}", std::mem::take(&mut gap))?;
                }
                f.write_char(symbol)?;
            }
        }
        let [white, black] = hands(self);
        write!(f, "{} {white} {black} {}", ['w', 'b'][self.mover().index()], self.quiet())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(super) fn diagram(position: &Position) -> String {
    let mut picture = String::new();
    for rank in (0..RANKS).rev() {
        picture += &format!("{} ", rank + 1);
        picture.extend(rank_symbols(position, rank).flat_map(|symbol| [' ', symbol]));
        picture.push('\n');
    }
    let [white, black] = hands(position);
    let status = match position.ending() {
        Some(ending) => format!("Game over: {} ({})", ending.outcome, ending.reason),
        None => format!("{} to move", COLOURS[position.mover().index()]),
    };
    picture + &format!("   a b c d e f\nIn hand: White {white}, Black {black}\n{status}")
}
