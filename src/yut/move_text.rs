//! Move text, the reason why a move is illegal, and what a move would do.

use std::fmt;

use super::board::{HOME, Place, START, WAITING, destination, path};
use super::position_text::{PlaceText, parse_throw};
use super::{Move, Position, Throw};
use crate::game::Game;
use crate::suggest::excerpt;

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.throw().word())?;
        self.origin().map_or(Ok(()), |origin| write!(f, "@{origin}"))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(super) fn parse(position: &Position, text: &str) -> Result<Move, String> {
    let (word, origin) = text.split_once('@').map_or((text, None), |(word, origin)| (word, Some(origin)));
    let throw = parse_throw(word, position.variant())?;
    let origin = origin.map(parse_origin).transpose()?;
    if let Some(winner) = position.winner() {
        return Err(format!("the game is over ({winner}win, home)"));
    }
    let (mover, word) = (position.mover(), throw.word());
    match origin {
        None if position.must_throw() => Ok(Move::thrown(throw)),
        None => {
            Err(format!("no throw is due: {mover} must use a held result, as in {}", position.moves()[0]))
        }
        Some(_) if position.must_throw() => Err(format!("a throw is due: {mover} must throw before moving")),
        Some(_) if position.hand().count(throw) == 0 => {
            Err(format!("{word} is not held: {mover} holds {}", position.hand()))
        }
        Some(WAITING) if position.team(mover).count(WAITING) == 0 => {
            Err(format!("{mover} has no waiting piece"))
        }
        Some(WAITING) if throw == Throw::BackDo => Err("backdo cannot enter a waiting piece".into()),
        Some(origin) if position.team(mover).count(origin) == 0 => {
            Err(format!("{mover} has no piece on station {origin}"))
        }
        Some(origin) => Ok(Move::step(throw, origin)),
    }
}

fn parse_origin(text: &str) -> Result<Place, String> {
    (text.parse().ok().filter(|&origin| origin <= START && !text.starts_with('+'))).ok_or_else(|| {
        format!("a move starts from 0 (waiting) or a station up to {START}, not '{}'", excerpt(text))
    })
}

pub(super) fn describe(position: &Position, mv: Move) -> String {
    let (throw, after) = (mv.throw(), position.play(mv));
    let (mut words, left) = match mv.origin() {
        Some(origin) => (describe_step(position, throw, origin), position.hand().without(throw)),
        None => (format!("holds {}", throw.word()), position.hand().with(throw)),
    };
    if after.mover() == position.mover() && after.must_throw() {
        words += " again";
    } else if after.mover() != position.mover() && after.winner().is_none() && !left.is_empty() {
        words += " lost backdo";
    }
    words
}

fn describe_step(position: &Position, throw: Throw, origin: Place) -> String {
    let (finish, mover) = (position.variant().finish, position.mover());
    let mut words = String::from("path");
    words.extend(path(origin, throw, finish).into_iter().map(|place| format!(" {}", PlaceText(place))));
    let moved = if origin == WAITING { 1 } else { position.team(mover).count(origin) };
    let to = destination(origin, throw, finish);
    if to == HOME {
        return format!("{words} home {moved}");
    }
    for seat in position.players() {
        match position.team(seat).count(to) {
            0 => {}
            there if seat == mover => words += &format!(" stacks {}", there + moved),
            there => words += &format!(" captures {seat} {there}"),
        }
    }
    words
}
