//! Move text, the reason why a move is illegal, and what a move would do.

use std::fmt;

use super::board::{Departure, HOME, Place, START, WAITING, is_fork};
use super::options::Finish;
use super::position_text::parse_throw;
use super::{Location, Move, Position, Throw};
use crate::game::Game;
use crate::suggest::excerpt;

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.throw().word())?;
        let Some(from) = self.departure() else { return Ok(()) };
        write!(f, "@{}", from.place())?;
        if from.is_other_way() {
            // No such move reaches the finish, so that rule plays no part.
            write!(f, "-{}", from.destination(self.throw(), Finish::Pass))?;
        }
        Ok(())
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
    let long_way = origin.and_then(|origin| origin.split_once('-')).filter(|(origin, _)| !origin.is_empty());
    let origin = long_way.map(|(origin, _)| origin).or(origin).map(parse_origin).transpose()?;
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
        Some(origin) => match long_way {
            Some((_, to)) => parse_long_way(position, throw, origin, to),
            None => Ok(Move::step(throw, origin)),
        },
    }
}

fn parse_long_way(position: &Position, throw: Throw, origin: Place, to: &str) -> Result<Move, String> {
    let (plain, long) = (Move::step(throw, origin), Move::long_way(throw, origin));
    if !is_fork(origin) || throw == Throw::BackDo {
        Err(format!("only a move that declines the shortcut at 5, 10 or 22 names its end: write {plain}"))
    } else if !position.variant().optional_shortcuts() {
        Err(format!("a shortcut cannot be declined when Shortcuts is forced: {plain} takes it"))
    } else if to.parse() != Ok(Departure::new(origin, true).destination(throw, Finish::Pass)) {
        Err(format!("write {long} to decline the shortcut, or {plain} to take it"))
    } else {
        Ok(long)
    }
}

fn parse_origin(text: &str) -> Result<Place, String> {
    (text.parse().ok().filter(|&origin| origin <= START && !text.starts_with('+'))).ok_or_else(|| {
        format!("a move starts from 0 (waiting) or a station up to {START}, not '{}'", excerpt(text))
    })
}

pub(super) fn describe(position: &Position, mv: Move) -> String {
    let (throw, after) = (mv.throw(), position.play(mv));
    let (mut words, left) = match mv.departure() {
        Some(from) => {
            (describe_step(position, throw, position.way(throw, from)), position.hand().without(throw))
        }
        None => (format!("holds {}", throw.word()), position.hand().with(throw)),
    };
    if after.mover() == position.mover() && after.must_throw() {
        words += " again";
    } else if after.mover() != position.mover() && after.winner().is_none() && !left.is_empty() {
        words += " lost backdo";
    }
    words
}

fn describe_step(position: &Position, throw: Throw, from: Departure) -> String {
    let (finish, mover, origin) = (position.variant().finish, position.mover(), from.place());
    let mut words = String::from("path");
    words.extend(from.path(throw, finish).into_iter().map(|place| format!(" {}", Location::of(place))));
    let moved = if origin == WAITING { 1 } else { position.team(mover).count(origin) };
    let to = from.destination(throw, finish);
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
