//! Where games begin: a book of lines, or the game's own random openings.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::schedule::Fixture;
use super::{Error, Result, refuse};
use crate::engine::Playable;
use crate::game::{Game, History, Rules};
use crate::games::{self, with_game};
use crate::suggest::excerpt;
use crate::{seed, text_file};

const LARGEST_FILE: u64 = 64 << 20;
const MOST_LINES: usize = 1_000_000;
pub(crate) const STARTPOS: &str = "startpos";

/// Lines in a normal form: moves, position text, or `POSITION moves MOVES`. With none, openings are random.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Openings(Vec<String>);

impl Openings {
    /// Reads a file or a shipped book. `warnings` hears of a title that was passed over.
    pub(crate) fn load(spec: &Path, rules: &Rules, warnings: &mut Vec<String>) -> Result<Self> {
        let name = spec.to_string_lossy();
        let shipped = if name == STARTPOS { Some(STARTPOS) } else { games::book(&name) };
        let text = match shipped.filter(|_| !spec.is_file()) {
            Some(text) => text.into(),
            None => text_file::read(spec, LARGEST_FILE).map_err(Error::bad_input)?,
        };
        if text.lines().count() > 2 * MOST_LINES {
            refuse!("{name} has more than {MOST_LINES} openings");
        }
        with_game!(rules, G => Self::read::<G>(&text, &name, rules, warnings))
    }

    /// Reads the lines of a book, or the shipped book of this name. Every line must be an opening.
    pub(crate) fn from_text(text: &str, rules: &Rules) -> Result<Self> {
        let (text, mut titles) = (games::book(text).unwrap_or(text), Vec::new());
        let openings = with_game!(rules, G => Self::read::<G>(text, "the openings", rules, &mut titles))?;
        titles.into_iter().next().map_or(Ok(openings), |title| Err(Error::BadInput(title)))
    }

    fn read<G: Game>(text: &str, name: &str, rules: &Rules, warnings: &mut Vec<String>) -> Result<Self> {
        let (mut lines, mut title) = (Vec::new(), None);
        for (number, line) in (1..).zip(text.lines()) {
            let words = words(line);
            // Commas belong to some games' position text, but also part the cells of a spreadsheet.
            let as_cells =
                |error| normal_form::<G>(&self::words(&line.replace(',', " ")), rules).map_err(|_| error);
            match normal_form::<G>(&words, rules).or_else(as_cells) {
                _ if words.is_empty() => {}
                Ok(line) => lines.push(line),
                Err(cause) if lines.is_empty() && is_title::<G>(&words, rules) => {
                    warnings.push(format!("{name}, line {number}: '{}' is taken for a title", excerpt(line)));
                    title.get_or_insert((number, cause));
                }
                Err(cause) => refuse!("{name}, line {number}: {cause}"),
            }
        }
        match (lines.len(), title) {
            (0, Some((number, cause))) => refuse!("{name}, line {number}: {cause}"),
            (0, None) => refuse!("{name} holds no opening"),
            (1..=MOST_LINES, _) => Ok(Self(lines)),
            _ => refuse!("{name} has more than {MOST_LINES} openings"),
        }
    }

    pub(crate) fn lines(&self) -> &[String] {
        &self.0
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), String> {
        with_game!(rules, G => self.0.iter().try_for_each(|line| {
            let game = &mut History::new(G::start(rules));
            set_up(game, line, rules).map_err(|cause| format!("opening '{}': {cause}", excerpt(line)))
        }))
    }
}

/// The words of a line as a person or a spreadsheet saved it, less its comment.
fn words(line: &str) -> Vec<&str> {
    let line = line.split('#').next().unwrap_or_default();
    let words = line.split(|c: char| c.is_whitespace() || ";\"'|\u{feff}".contains(c));
    words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).collect()
}

/// Whether nothing in a line looks like a move or a position, so that it is no slip of the pen.
fn is_title<G: Game>(words: &[&str], rules: &Rules) -> bool {
    let has_square = |word: &str| matches!(word.as_bytes(), [b'A'..=b'z', b'0'..=b'9', ..]);
    let is_notation =
        |word: &&str| has_square(word) || word.contains('@') || word.contains("/0") || word.contains("/6");
    let all_legal = words.iter().take(2).all(|word| G::start(rules).parse_move(word).is_ok());
    !all_legal && !words.iter().any(is_notation) && !words[0].contains('/')
}

fn normal_form<G: Game>(mut words: &[&str], rules: &Rules) -> Result<String, String> {
    for prefix in ["position", "fen", STARTPOS] {
        words = &words[usize::from(words.first().is_some_and(|word| word.eq_ignore_ascii_case(prefix)))..];
    }
    let mark = words.iter().position(|word| word.eq_ignore_ascii_case("moves"));
    let (position, moves) = match mark {
        Some(at) => (words[..at].join(" "), words[at + 1..].join(" ")),
        None if words.first().is_some_and(|word| word.contains('/')) => (words.join(" "), String::new()),
        None => (String::new(), words.join(" ")),
    };
    let start = if position.is_empty() { Ok(G::start(rules)) } else { G::parse(&position, rules) };
    let mut game = History::new(start.map_err(|error| error.to_string())?);
    play_out(&mut game, &moves)?;
    let moves = game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    Ok(match (*game.start() == G::start(rules), moves.is_empty()) {
        (true, true) => STARTPOS.into(),
        (true, false) => moves,
        (false, true) => game.start().to_string(),
        (false, false) => format!("{} moves {moves}", game.start()),
    })
}

fn play_out<G: Game>(game: &mut History<G>, moves: &str) -> Result<(), String> {
    let going = |game: &History<G>| match game.ending() {
        Some(ending) => Err(format!("the game is already over ({}, {})", ending.outcome, ending.reason)),
        None => Ok(()),
    };
    for word in moves.split_whitespace() {
        going(game)?;
        game.play_text(word).map_err(|error| error.to_string())?;
    }
    going(game)
}

/// The start and the moves of a line in normal form.
pub(crate) fn split(line: &str) -> (&str, &str) {
    let is_position = line == STARTPOS || line.contains('/');
    line.split_once(" moves ").unwrap_or(if is_position { (line, "") } else { (STARTPOS, line) })
}

/// Makes `game` stand at the end of a line in normal form.
pub(crate) fn set_up<G: Game>(game: &mut History<G>, line: &str, rules: &Rules) -> Result<(), String> {
    let (position, moves) = split(line);
    game.restart(start(position, rules)?);
    play_out(game, moves)
}

/// Reads `startpos` or position text.
pub(super) fn start<G: Game>(text: &str, rules: &Rules) -> Result<G, String> {
    if text == STARTPOS {
        Ok(G::start(rules))
    } else {
        G::parse(text, rules).map_err(|error| error.to_string())
    }
}

/// Gives each group its opening.
pub(crate) struct OpeningPicker {
    shuffled: Vec<String>,
    seed: u64,
    is_shared: bool,
}

impl OpeningPicker {
    pub(crate) fn new(openings: &Openings, seed: u64, is_shared: bool) -> Self {
        let mut shuffled = openings.0.clone();
        seed::shuffle(&mut seed::stream(seed, "book", 0), &mut shuffled);
        Self { shuffled, seed, is_shared }
    }

    /// Openings go by the round, so that every line-up meets every line before any comes again.
    pub(crate) fn line<G: Playable>(&self, &Fixture { group, round, .. }: &Fixture) -> String {
        match self.shuffled.len() as u64 {
            0 if G::OPENING_PLIES == 0 => STARTPOS.into(),
            0 => {
                let number = if self.is_shared { round.wrapping_add(1) } else { group };
                let moves = G::random_opening(&mut seed::stream(self.seed, "opening", number));
                moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
            }
            lines => self.shuffled[(round % lines) as usize].clone(),
        }
    }
}
