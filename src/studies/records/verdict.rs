//! Who won, as the cells of one row say it.

use std::cmp::Ordering;

use super::layout::Layout;
use super::score;
use super::words::{self, is_in, key};
use crate::arena::record::parse_outcome;
use crate::game::{Outcome, Seat};
use crate::report::{cell, name_key};
use crate::suggest::excerpt;

/// A cell as something else than a player's name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Code {
    Plain(Outcome),
    /// A winner `2`. The rest of the table shows where the seats count from.
    Number(u8),
    /// A winner `player_2`.
    Seat(u8),
    /// A result of 1, ½, 0, −1 or 2, in halves.
    Halves(i8),
}

/// What a cell means as a name and as a code. It means at least one.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) named: Option<Outcome>,
    pub(super) code: Option<Code>,
    /// The win that another column gives, where only the whole table can show what this cell means.
    pub(super) other: Option<Outcome>,
}

impl Verdict {
    fn plain(outcome: Outcome) -> Self {
        Self { named: None, code: Some(Code::Plain(outcome)), other: None }
    }

    /// The outcome, if the cell can mean only one.
    pub(super) fn certain(self) -> Option<Outcome> {
        match (self.named, self.code) {
            (named, None) => named,
            (named, Some(Code::Plain(coded))) => named.is_none_or(|named| named == coded).then_some(coded),
            _ => None,
        }
    }
}

/// `None` for a game that has no result.
type Reading = Result<Option<Verdict>, String>;

pub(super) struct Row<'a, 'c> {
    pub(super) layout: &'a Layout,
    pub(super) cell: &'a dyn Fn(&str) -> &'c str,
    pub(super) names: &'a [&'a str],
}

impl Row<'_, '_> {
    pub(super) fn verdict(&self) -> Reading {
        let reason = key((self.cell)("reason"));
        let is_ticked = |cell| score::number(cell) == Some(1.0) || is_in(words::YES, &key(cell));
        let is_drawn = || is_ticked((self.cell)("draw")) || is_in(words::DRAW, &reason);
        if is_in(words::UNPLAYED, &reason) {
            return Ok(None);
        } else if self.layout.is_winner_first
            && score::number((self.cell)("draw")).is_some_and(|own| own > 1.0)
        {
            return Err(format!(
                "'{}' could mark the drawn games, or number the rounds; write 1 and 0 there, or rename it",
                self.layout.header("draw")
            ));
        } else if self.layout.is_winner_first {
            return if is_drawn() { Ok(Some(Verdict::plain(Outcome::Draw))) } else { self.winner_first() };
        }
        let read = |role, reader: fn(&Self) -> Reading| {
            (role, if self.layout.has(role) { reader(self) } else { Ok(None) })
        };
        let mut readings = [
            read("result", Self::result),
            read("winner", Self::winner),
            read("loser", Self::loser),
            read("score1", Self::scores),
        ];
        let outcome = |reading: &Reading| reading.clone().ok()??.certain();
        // A level score may have gone to a shoot-out, so it gives way to a column that names a winner.
        let is_level = |role: &str, reading: &Reading| {
            let is_score = score::pair((self.cell)("result")).is_some_and(|pair| pair != [0.5; 2]);
            outcome(reading) == Some(Outcome::Draw) && (role == "score1" || role == "result" && is_score)
        };
        readings.sort_by_key(|(role, reading)| is_level(role, reading));
        let telling = readings.iter().filter(|(role, reading)| !is_level(role, reading));
        let mut outcomes = telling.filter_map(|(role, reading)| Some((*role, outcome(reading)?)));
        let first = outcomes.next();
        if let Some((first, outcome)) = first
            && let Some((second, _)) = outcomes.find(|&(_, other)| other != outcome)
        {
            let (header, other) = (self.layout.header(first), self.layout.header(second));
            return Err(format!(
                "'{header}' and '{other}' give different winners; mend the row, or give --columns {first}={header}"
            ));
        }
        // A number may be the margin, so every other column comes before it.
        if matches!(readings[0].1, Ok(Some(Verdict { code: Some(Code::Halves(_)), .. }))) {
            readings.rotate_left(1);
        }
        match readings.iter().find_map(|(_, reading)| reading.clone().ok()?) {
            None if is_drawn() => Ok(Some(Verdict::plain(Outcome::Draw))),
            None => readings.into_iter().find_map(|(_, reading)| reading.err()).map_or(Ok(None), Err),
            Some(verdict) => Ok(Some(Verdict { other: first.map(|(_, outcome)| outcome), ..verdict })),
        }
    }

    /// Whether the column of winners has a dash, and nothing else could say that the game was drawn.
    pub(super) fn is_dash_draw(&self) -> bool {
        score::is_dash((self.cell)("winner")) && !self.layout.has("result") && !self.layout.has("score1")
    }

    /// In a table of winners and losers, the other cells can only show a draw.
    fn winner_first(&self) -> Reading {
        let result = (self.cell)("result");
        let is_level = score::pair(result).is_some_and(|[first, second]| first == second)
            || score::compare(["score1", "score2"].map(self.cell)) == Ok(Ordering::Equal);
        if is_in(words::DRAW, &key(result)) || score::pair(result) == Some([0.5; 2]) {
            Ok(Some(Verdict::plain(Outcome::Draw)))
        } else if is_in(words::UNPLAYED, &key(result)) || self.names.iter().any(|name| is_mark(name)) {
            Ok(None)
        } else if is_level {
            let (winner, loser) = (self.layout.header("p1"), self.layout.header("p2"));
            Err(format!(
                "there is a winner, but the scores are level; give --columns p1={winner},p2={loser} if that is a \
                 draw, or --columns winner={winner},loser={loser} if it is a win"
            ))
        } else {
            Ok(Some(Verdict::plain(Outcome::Win(Seat::P1))))
        }
    }

    fn result(&self) -> Reading {
        let (text, layout, seats) = ((self.cell)("result"), self.layout, self.names.len());
        if let Some(outcome) = parse_outcome(text) {
            if outcome != Outcome::Draw {
                self.check_seat_numbers(text)?;
            }
            return seated(outcome, seats).map(|outcome| Some(Verdict::plain(outcome)));
        }
        // In `W 3-1` the letter decides, since some write the winner's score first.
        let lettered =
            text.split_once(' ').filter(|(letter, rest)| letter.len() == 1 && score::pair(rest).is_some());
        let text = lettered.map_or(text, |(letter, _)| letter);
        let word = key(text);
        // These are from the first side's point of view.
        let relative = match (score::pair(text), score::number(text).map(|number| 2.0 * number)) {
            _ if seats > 2 => None,
            // In chess both sides lost by default.
            (Some([0.0, 0.0]), _) if layout.begins_with("white") => return Ok(None),
            (Some([first, second]), _) => first.partial_cmp(&second).map(by_order).map(Code::Plain),
            // Under `score` these are more likely one side's goals than a code.
            (_, Some(-2.0 | 4.0)) if is_in(words::SCORE_CELL, &key(&layout.header("result"))) => None,
            (_, Some(halves @ (-2.0 | 0.0 | 1.0 | 2.0 | 4.0))) => Some(Code::Halves(halves as i8)),
            _ if is_in(words::WIN, &word) => Some(Code::Plain(Outcome::Win(Seat::P1))),
            _ if is_in(words::LOSS, &word) => Some(Code::Plain(Outcome::Win(Seat::P2))),
            _ => None,
        };
        if !matches!(relative, None | Some(Code::Plain(Outcome::Draw) | Code::Halves(1))) {
            self.check_point_of_view(text)?;
        }
        let side = if score::number(text).is_none() { self.word(text)? } else { None };
        let code = match (relative, side) {
            (Some(relative), Some(side)) if relative != side && word == "w" => {
                return Err("'W' could be a win or White; write the winner's name".into());
            }
            (relative, side) => relative.or(side),
        };
        self.either(text, code).ok_or_else(|| match seats {
            2 => format!(
                "'{}' is not a result: write the winner's name, draw, or a score such as 1-0 in a column of text",
                excerpt(text)
            ),
            _ => format!("'{}' is not a result: write the winner's name, or p1win to p{seats}win", excerpt(text)),
        })
    }

    fn winner(&self) -> Reading {
        let text = (self.cell)("winner");
        let code = match (score::number(text), score::pair(text)) {
            _ if self.is_dash_draw() => Some(Code::Plain(Outcome::Draw)),
            (Some(0.5), _) => Some(Code::Plain(Outcome::Draw)),
            (Some(seat @ (0.0 | 1.0 | 2.0 | 3.0 | 4.0)), _) if seat as usize <= self.names.len() => {
                // A winner 0 is a draw, unless the table is refused for it later.
                if seat > 0.0 {
                    self.check_seat_numbers(text)?;
                }
                Some(Code::Number(seat as u8))
            }
            (Some(_), _) => None,
            (_, Some([first, second])) if first + second == 1.0 && self.names.len() == 2 => {
                if first != second {
                    self.check_point_of_view(text)?;
                }
                first.partial_cmp(&second).map(by_order).map(Code::Plain)
            }
            // A player called X is no draw.
            _ => self.word(text)?.filter(|&code| {
                code != Code::Plain(Outcome::Draw) || text.len() > 1 || self.named(text).is_none()
            }),
        };
        self.either(text, code).ok_or_else(|| {
            let (text, seats) = (excerpt(text), self.names.len());
            format!("the winner '{text}' is none of the players: write a name, 1 to {seats}, or draw")
        })
    }

    fn loser(&self) -> Reading {
        let text = (self.cell)("loser");
        let code = self
            .word(text)?
            .and_then(|code| Verdict { named: None, code: Some(code), other: None }.certain());
        match self.named(text).or(code) {
            None if is_missing(text) => Ok(None),
            None => {
                Err(format!("the loser '{}' is none of the players: write a name, or draw", excerpt(text)))
            }
            Some(_) if self.names.len() > 2 => {
                Err("among more than two, the loser does not show who won".into())
            }
            Some(Outcome::Win(seat)) => Ok(Some(Verdict::plain(Outcome::Win(Seat::at(1 - seat.index()))))),
            Some(Outcome::Draw) => Ok(Some(Verdict::plain(Outcome::Draw))),
        }
    }

    fn scores(&self) -> Reading {
        let cells = ["score1", "score2"].map(self.cell);
        let both_lost = self.layout.begins_with("white") && cells.map(score::number) == [Some(0.0); 2];
        if cells.iter().all(|cell| is_missing(cell)) || both_lost {
            return Ok(None);
        } else if self.names.len() > 2 {
            return Err("two scores do not show who won among more than two".into());
        }
        let order = score::compare(cells);
        let [first, second] = cells.map(excerpt);
        let order = order.map_err(|cause| format!("'{first}' and '{second}' {cause}"))?;
        Ok(Some(Verdict::plain(by_order(order))))
    }

    /// A word for a draw or for a side: `tie`, `player_2`, `Home win`, or `B+R` as Go has it.
    fn word(&self, text: &str) -> Result<Option<Code>, String> {
        if let Some(outcome) = parse_outcome(text) {
            if outcome != Outcome::Draw {
                self.check_seat_numbers(text)?;
            }
            return Ok(seated(outcome, self.names.len()).ok().map(Code::Plain));
        }
        let word =
            key(text.split_once('+').filter(|(side, _)| side.len() == 1).map_or(text, |(side, _)| side));
        let side = ["wins", "win", "won"].iter().find_map(|verb| word.strip_suffix(verb)).unwrap_or(&word);
        let number = |prefix| {
            side.strip_prefix(prefix)?
                .parse::<u8>()
                .ok()
                .filter(|&seat| usize::from(seat) <= self.names.len())
        };
        let numbered = ["player", "p", "team", "seat"].into_iter().find_map(number).map(Code::Seat);
        if numbered.is_some() {
            self.check_seat_numbers(text)?;
        }
        let seat = match self.layout.seat_of(side) {
            None => self.seat_of_colour(side, text)?,
            seat => seat.filter(|&seat| seat < self.names.len()),
        };
        let win = seat.map(|seat| Code::Plain(Outcome::Win(Seat::at(seat))));
        let draw = (text == "=" || is_in(words::DRAW, &word)).then_some(Code::Plain(Outcome::Draw));
        Ok(if self.layout.is_ordered { win.or(numbered) } else { numbered.or(win) }.or(draw))
    }

    pub(super) fn named(&self, text: &str) -> Option<Outcome> {
        let name = Some(cell::to_name(text)).filter(|name| !name.is_empty())?;
        let seat = self.names.iter().position(|&known| known == name);
        let seat = seat.or_else(|| self.names.iter().position(|known| name_key(known) == name_key(name)));
        seat.map(|seat| Outcome::Win(Seat::at(seat)))
    }

    /// `None` for a cell that cannot be read.
    fn either(&self, text: &str, code: Option<Code>) -> Option<Option<Verdict>> {
        let named = self
            .named(text)
            .or_else(|| self.named(text.strip_suffix(" wins").or(text.strip_suffix(" won"))?));
        match (named, code) {
            (None, None) => is_missing(text).then_some(None),
            (named, code) => Some(Some(Verdict { named, code, other: None })),
        }
    }
}

/// Empty, a mark such as `*`, `-` or `?`, or a word such as `NA` or `postponed`.
fn is_missing(cell: &str) -> bool {
    is_mark(cell) || [words::MISSING, words::UNPLAYED].iter().any(|list| is_in(list, &key(cell)))
}

fn is_mark(cell: &str) -> bool {
    cell.chars().all(|c| "*?-–—:/ ".contains(c))
}

fn by_order(order: Ordering) -> Outcome {
    match order {
        Ordering::Greater => Outcome::Win(Seat::P1),
        Ordering::Less => Outcome::Win(Seat::P2),
        Ordering::Equal => Outcome::Draw,
    }
}

fn seated(outcome: Outcome, seats: usize) -> Result<Outcome, String> {
    match outcome {
        Outcome::Win(seat) if seat.index() >= seats => Err(format!("{seat} won, but nobody sits there")),
        _ => Ok(outcome),
    }
}

/// Reads a result that needs no context: our own words, or those of chess.
pub(crate) fn read_outcome(cell: &str, seats: usize) -> Result<Outcome, String> {
    let chess = || {
        let [first, second] =
            score::pair(cell).filter(|[first, second]| seats == 2 && first + second == 1.0)?;
        first.partial_cmp(&second).map(by_order)
    };
    match parse_outcome(cell).or_else(chess) {
        Some(outcome) => seated(outcome, seats),
        None if seats > 2 => Err(format!("'{}' is not a result: write p1win to p{seats}win", excerpt(cell))),
        None => Err(format!(
            "'{}' is not a result: write p1win, p2win or draw, or 1-0, 0-1 or 1/2-1/2 in a column of text",
            excerpt(cell)
        )),
    }
}
