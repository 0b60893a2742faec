//! Move text, and the reason why a move is illegal.

use std::fmt;

use arrayvec::ArrayVec;

use super::board::{by_direction, neighbours, squares};
use super::{Move, Parts, Position, Removal, Square};

const SHAPES: &str = "a move reads like c3, c3c4, c3c5xa1 or pass, on files a to f and ranks 1 to 5";

fn ends(mv: Move) -> (Square, Square) {
    (Square::at(mv.origin() as u32), Square::at(mv.destination() as u32))
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::PASS {
            return f.write_str("pass");
        }
        // Built as bytes because the runner writes millions of moves a second.
        let (from, to) = ends(*self);
        let mut text = ArrayVec::<u8, 7>::new();
        if !self.is_placement() {
            text.extend(from.letters());
        }
        text.extend(to.letters());
        match self.removal() {
            Removal::Board(square) => text.extend([b'x'].into_iter().chain(square.letters())),
            Removal::Hand => text.extend(*b"xh"),
            Removal::Nothing => {}
        }
        f.write_str(std::str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(super) fn parse(position: &Position, text: &str) -> Result<Move, String> {
    let mv = read(text).ok_or(SHAPES)?;
    if let Some(ending) = position.ending() {
        return Err(format!("the game is over ({}, {})", ending.outcome, ending.reason));
    }
    if position.allows(mv) { Ok(mv) } else { Err(fault(position, mv)) }
}

fn read(text: &str) -> Option<Move> {
    let mut lower = ArrayVec::<u8, 7>::try_from(text.as_bytes()).ok()?;
    lower.make_ascii_lowercase();
    if &lower[..] == b"pass" {
        return Some(Move::PASS);
    }
    let from = Square::parse(lower.get(..2)?)?;
    if lower.len() == 2 {
        return Some(Move::place(from));
    }
    let to = Square::parse(lower.get(2..4)?)?;
    let removal = match &lower[4..] {
        [] if neighbours(from.bit()) & to.bit() != 0 => return Some(Move::step(from, to)),
        [] => Removal::Nothing,
        b"xh" => Removal::Hand,
        [b'x', square @ ..] => Removal::Board(Square::parse(square)?),
        _ => return None,
    };
    Some(Move::jump(from, to, removal))
}

/// Why a well-formed move is not legal in a live position.
fn fault(position: &Position, mv: Move) -> String {
    if mv == Move::PASS {
        return "a pass is legal only when there is no other move".into();
    }
    let (from, to) = ends(mv);
    if mv.is_placement() && position.our_hand() == 0 {
        "the mover has no piece in hand".into()
    } else if !mv.is_placement() && position.must_place() {
        "in yote-phased a player with a piece in hand may only place".into()
    } else if !mv.is_placement() && position.us() & from.bit() == 0 {
        format!("the mover has no piece on {from}")
    } else if position.empty() & to.bit() == 0 {
        format!("{to} is occupied")
    } else if !mv.is_jump() {
        "a jump is possible and MandatoryCapture is on".into()
    } else if neighbours(from.bit()) & to.bit() != 0 {
        "a step removes nothing".into()
    } else if by_direction(|direction| direction.shift(direction.shift(from.bit())) & to.bit()) == [0; 4] {
        format!("{to} is neither a step nor a jump away from {from}")
    } else if position.them() & mv.jumped().bit() == 0 {
        format!("there is no enemy on {} to jump", mv.jumped())
    } else {
        removal_fault(position, mv)
    }
}

fn removal_fault(position: &Position, mv: Move) -> String {
    match mv.removal() {
        Removal::Nothing => {
            let choices = squares(position.removals(mv.jumped().bit()));
            let choices: Vec<_> = choices.map(|removal| mv.removing(removal.index()).to_string()).collect();
            format!("the jump must name its removal: one of {}", choices.join(", "))
        }
        Removal::Hand if !position.rules().remove_from_hand() => "RemoveFromHand is off".into(),
        Removal::Hand => "the enemy has no piece in hand".into(),
        Removal::Board(square) if square == mv.jumped() => {
            format!("{square} is the jumped piece, and the removal must be another")
        }
        Removal::Board(square) => format!("there is no enemy on {square} to remove"),
    }
}

pub(super) fn describe(mv: Move) -> String {
    match mv.parts() {
        Parts::Pass => "pass".into(),
        Parts::Place { to } | Parts::Step { to, .. } => format!("path {to}"),
        Parts::Jump { over, to, removal, .. } => match removal {
            Removal::Board(square) => format!("path {to} jumps {over} removes {square}"),
            Removal::Hand => format!("path {to} jumps {over} removes h"),
            Removal::Nothing => format!("path {to} jumps {over}"),
        },
    }
}
