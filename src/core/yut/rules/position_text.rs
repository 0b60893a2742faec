//! Position text.

use std::fmt::{self, Write};

use super::board::{HOME, JOINS, Marks, Place, START, is_station};
use super::options::Finish;
use super::{Hand, Location, MAX_PIECES, Position, Team, Throw, Variant};
use crate::game::{MAX_SEATS, Seat};
use crate::suggest::excerpt;

pub(super) fn parse(text: &str, variant: Variant) -> Result<Position, String> {
    let text = text.to_ascii_lowercase();
    let fields: Vec<&str> = text.split_whitespace().collect();
    let [teams, seat, hand, phase] = fields[..] else {
        let count = fields.len();
        return Err(format!(
            "expected pieces, seat, held results and throw or move, but found {count} fields"
        ));
    };
    let (teams, marks) = parse_teams(teams, variant)?;
    let players = usize::from(variant.players);
    let mover = (seat.parse::<usize>().ok().filter(|seat| (1..=players).contains(seat)))
        .ok_or_else(|| format!("the seat to act is 1 to {players}, not '{}'", excerpt(seat)))?;
    let hand = parse_hand(hand, variant)?;
    let must_throw = match phase {
        "throw" => true,
        "move" => false,
        _ => return Err(format!("the last word is throw or move, not '{}'", excerpt(phase))),
    };
    let position = Position::from_parts(variant, teams, marks, Seat::at(mover - 1), hand, must_throw);
    check_stations(&position)?;
    check_turn(&position, must_throw)?;
    Ok(position)
}

fn parse_teams(text: &str, variant: Variant) -> Result<([Team; MAX_SEATS], Marks), String> {
    let players = text.split('/').count();
    if players != usize::from(variant.players) {
        return Err(format!("it lists {players} players, but Players is {}", variant.players));
    }
    let (mut teams, mut marks) = ([Team::FINISHED; MAX_SEATS], Marks::default());
    for (seat, list) in text.split('/').enumerate() {
        let pieces = list.split(',').count();
        if pieces != usize::from(variant.pieces) {
            return Err(format!("{} has {pieces} pieces, but Pieces is {}", Seat::at(seat), variant.pieces));
        }
        let mut places = [HOME; MAX_PIECES];
        for (piece, word) in list.split(',').enumerate() {
            let (place, marked) = parse_piece(word, variant)?;
            if places[..piece].contains(&place) && marks.has(place) != marked {
                return Err(format!("a stack is marked as a whole, but only some pieces on {place} have b"));
            }
            (places[piece], marks) = (place, marks.set(place, marked));
        }
        teams[seat] = Team::sorted(places);
    }
    Ok((teams, marks))
}

/// A piece's place, and whether it is marked.
fn parse_piece(word: &str, variant: Variant) -> Result<(Place, bool), String> {
    let Some(number) = word.strip_suffix('b').filter(|number| number.parse::<Place>().is_ok()) else {
        return Ok((parse_place(word, variant)?, false));
    };
    match parse_place(number, variant)? {
        _ if !variant.retrace() => {
            Err(format!("the mark in '{}' needs both BackDo and Retrace", excerpt(word)))
        }
        place if JOINS.contains(&place) => Ok((place, true)),
        place => Err(format!("only a piece on 15, 22 or 29 can be marked with b, not one on {place}")),
    }
}

fn parse_place(word: &str, variant: Variant) -> Result<Place, String> {
    match word.parse() {
        Ok(START) if variant.finish == Finish::Reach => {
            Err(format!("no piece stands on {START} when Finish is reach: it is home, h"))
        }
        Ok(place @ ..=START) => Ok(place),
        _ if word == "h" => Ok(HOME),
        _ => Err(format!("a piece is on 0 to {START} or h, not '{}'", excerpt(word))),
    }
}

pub(super) fn parse_throw(word: &str, variant: Variant) -> Result<Throw, String> {
    match Throw::ALL.into_iter().find(|throw| throw.word().eq_ignore_ascii_case(word)) {
        Some(Throw::BackDo) if !variant.back_do => {
            Err("there is no backdo when the rule BackDo is off".into())
        }
        Some(throw) => Ok(throw),
        None => {
            let words: Vec<_> = variant.throws().iter().map(|throw| throw.word()).collect();
            Err(format!("'{}' is not one of the results {}", excerpt(word), words.join(", ")))
        }
    }
}

fn parse_hand(text: &str, variant: Variant) -> Result<Hand, String> {
    if text == "-" {
        return Ok(Hand::default());
    }
    let count = text.split(',').count();
    if count > Hand::CAPACITY as usize {
        return Err(format!("at most {} results are held, not {count}", Hand::CAPACITY));
    }
    text.split(',').try_fold(Hand::default(), |hand, word| Ok(hand.with(parse_throw(word, variant)?)))
}

fn check_stations(position: &Position) -> Result<(), String> {
    for seat in position.players() {
        for station in position.team(seat).stations().into_iter().filter(|&place| is_station(place)) {
            let shares = |&rival: &Seat| rival > seat && position.team(rival).count(station) > 0;
            if let Some(rival) = position.players().find(shares) {
                return Err(format!("the rivals {seat} and {rival} share station {station}"));
            }
        }
    }
    Ok(())
}

fn check_turn(position: &Position, must_throw: bool) -> Result<(), String> {
    let hand = position.hand();
    let finished = position.players().filter(|&seat| position.team(seat) == Team::FINISHED).count();
    if finished > 1 {
        Err("more than one player has every piece home".into())
    } else if finished == 1 && !(must_throw && hand.is_empty()) {
        Err("a player has every piece home, so the text must end with '- throw'".into())
    } else if must_throw && hand.len() == Hand::CAPACITY {
        Err(format!("at most {} results are held when a throw is due", Hand::CAPACITY - 1))
    } else if !must_throw && !position.can_use_a_result() {
        Err(format!("{} is to move but has no legal move: no held result can be used", position.mover()))
    } else {
        Ok(())
    }
}

/// Writes a place, and `b` if the piece there is marked.
struct PieceText(Place, bool);

impl fmt::Display for PieceText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Location::of(self.0), if self.1 { "b" } else { "" })
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, items: impl Iterator<Item = impl fmt::Display>) -> fmt::Result {
    items.enumerate().try_for_each(|(at, item)| write!(f, "{}{item}", if at == 0 { "" } else { "," }))
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_char('-');
        }
        write_list(f, self.kinds().flat_map(|throw| (0..self.count(throw)).map(move |_| throw.word())))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for seat in self.players() {
            if seat != Seat::P1 {
                f.write_char('/')?;
            }
            let pieces = self.team(seat).stations().into_iter().take(self.variant().pieces.into());
            write_list(f, pieces.map(|place| PieceText(place, self.has_mark(place))))?;
        }
        let phase = if self.must_throw() { "throw" } else { "move" };
        write!(f, " {} {} {phase}", self.mover().index() + 1, self.hand())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
