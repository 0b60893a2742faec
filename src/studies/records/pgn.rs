//! Games in PGN, of any game: the tags say who won, and the moves serve only to find repeats.

use std::fmt::Display;
use std::io::{ErrorKind, Read};
use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use pgn_reader::{RawComment, RawTag, Reader, SanPlus, Visitor};

use super::entry::{Entry, SHORTEST_GAME, fingerprint, forfeit, game_key, opening_key};
use super::pairs::{self, Labels};
use super::{ResultFiles, read_outcome};
use crate::arena::{Error, Result};
use crate::report::PGN_EVENT;
use crate::suggest::excerpt;

const LONGEST_TAG: usize = 4096;
/// Of a game's moves, so many bytes are kept to tell it from others.
const LONGEST_MOVES: usize = 1 << 20;

/// By its name, or by a line near its `head` that is a tag which every game has.
pub(super) fn is_pgn(path: &Path, head: &[u8]) -> bool {
    let is_tag = |line: &[u8]| [&b"[Event \""[..], b"[White \""].iter().any(|tag| line.starts_with(tag));
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
        || head.split(|&byte| byte == b'\n').take(20).any(|line| is_tag(line.trim_ascii_start()))
}

pub(super) fn read(path: &Path, input: impl Read, files: &mut ResultFiles) -> Result<()> {
    let mut reader = Reader::build(input).set_supported_tag_line_length(LONGEST_TAG).finish();
    let first = files.entries.len();
    let mut reading = Reading { path, labels: Vec::new(), files, game: Game::default(), finished: 0 };
    loop {
        match reader.read_game(&mut reading) {
            Ok(Some(result)) => result?,
            Ok(None) => break,
            Err(error)
                if error.kind() == ErrorKind::InvalidData && matches!(reader.has_more(), Ok(false)) =>
            {
                reading.files.remark(reading.place(), "left out a last game that was cut short");
                break;
            }
            Err(error) => return Err(reading.refusal(error)),
        }
    }
    pairs::group(&mut reading.files.entries[first..], &reading.labels);
    Ok(())
}

#[derive(Default)]
struct Game {
    event: String,
    round: String,
    white: String,
    black: String,
    result: String,
    variant: String,
    fen: String,
    opening: String,
    plies: String,
    termination: String,
    reason: String,
    moves: String,
    chess_plies: u32,
}

impl Game {
    fn tag(&mut self, name: &[u8]) -> Option<&mut String> {
        Some(match &name.trim_ascii().to_ascii_lowercase()[..] {
            b"event" => &mut self.event,
            b"round" => &mut self.round,
            b"white" => &mut self.white,
            b"black" => &mut self.black,
            b"result" => &mut self.result,
            b"variant" => &mut self.variant,
            b"fen" => &mut self.fen,
            b"opening" => &mut self.opening,
            b"plycount" => &mut self.plies,
            b"termination" => &mut self.termination,
            b"reason" => &mut self.reason,
            _ => return None,
        })
    }

    fn is_ours(&self) -> bool {
        self.event == PGN_EVENT
    }

    /// chess.com puts the winner's name first: `Ada won on time`.
    fn reason(&self) -> &str {
        let reason = if self.is_ours() && !self.reason.is_empty() { &self.reason } else { &self.termination };
        reason.rsplit_once(" won ").map_or(reason, |(_, how)| how.trim_start_matches("- "))
    }

    /// Its moves, or nothing if some may be missing: the reader passes over those that do not look like chess.
    fn known_moves(&self) -> &str {
        let complete =
            self.plies.parse().map_or(self.variant.is_empty(), |plies: u32| plies == self.chess_plies);
        if self.is_ours() || complete && self.chess_plies >= SHORTEST_GAME { &self.moves } else { "" }
    }
}

struct Reading<'a> {
    path: &'a Path,
    files: &'a mut ResultFiles,
    /// One for each entry of this file.
    labels: Vec<Labels>,
    game: Game,
    finished: u32,
}

impl Reading<'_> {
    fn place(&self) -> String {
        format!("{}, game {}", self.path.display(), self.finished + 1)
    }

    fn refusal(&self, cause: impl Display) -> Error {
        Error::BadInput(format!("{}: {cause}", self.place()))
    }

    fn finish_game(&mut self) -> Result<()> {
        let game = mem::take(&mut self.game);
        // A title, or moves that a blank line has parted from their tags.
        if [&game.event, &game.white, &game.black].iter().all(|tag| tag.is_empty()) {
            return Ok(());
        }
        if let Some(entry) = self.entry(&game)? {
            self.labels.push(match game.is_ours() {
                // Our own rounds count games, not pairs.
                true => pairs::labels(&game.fen, &entry.number.div_ceil(2).to_string(), ""),
                false => pairs::labels(&game.event, &game.round, &game.fen),
            });
            self.files.entries.push(entry);
        }
        self.finished += 1;
        Ok(())
    }

    fn entry(&mut self, game: &Game) -> Result<Option<Entry>> {
        let (names, place) = ([game.white.as_str(), game.black.as_str()], self.place());
        if ["", "*", "?"].contains(&game.result.as_str()) {
            self.files.remark(place, "left out a game with no result");
            return Ok(None);
        } else if names.iter().any(|name| ["", "?", "-"].contains(name)) {
            self.files.remark(place, "left out a game with an unknown player");
            return Ok(None);
        }
        let outcome = read_outcome(&game.result, 2).map_err(|_| {
            self.refusal(format!("'{}' is not a result: write 1-0, 0-1, 1/2-1/2 or *", excerpt(&game.result)))
        })?;
        let Some(bots) = self.files.seat(&names, &|| place.clone())? else { return Ok(None) };
        let (reason, moves) = (game.reason(), game.known_moves());
        self.files.note_rules(&game.variant);
        Ok(Some(Entry {
            group: self.files.entries.len() as u32,
            alone: true,
            number: game.round.parse().ok().filter(|_| game.is_ours()).unwrap_or(self.finished + 1),
            outcome,
            reason: self.files.reason(reason),
            plies: game.plies.parse().ok(),
            forfeits: forfeit(reason, outcome, 2),
            fingerprint: (game.is_ours() || !moves.is_empty())
                .then(|| fingerprint(&game.variant, &game.fen, moves)),
            key: game_key(&game.round, &game.variant, &game.fen, moves),
            opening: opening_key(&game.opening, &game.variant, &game.fen, moves),
            bots,
        }))
    }
}

impl Visitor for Reading<'_> {
    type Tags = ();
    type Movetext = ();
    type Output = Result<()>;

    fn begin_tags(&mut self) -> ControlFlow<Result<()>> {
        Continue(())
    }

    fn tag(&mut self, (): &mut (), name: &[u8], value: RawTag<'_>) -> ControlFlow<Result<()>> {
        // In a file of nothing but tags, one that comes again begins the next game.
        if self.game.tag(name).is_some_and(|tag| !tag.is_empty())
            && let Err(error) = self.finish_game()
        {
            return Break(Err(error));
        }
        match (self.game.tag(name), value.decode_utf8()) {
            (Some(tag), Ok(value)) => *tag = value.trim().into(),
            (Some(_), Err(_)) => {
                return Break(Err(self.refusal("a tag is damaged; save the file as UTF-8 text")));
            }
            (None, _) => {}
        }
        Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Result<()>> {
        Continue(())
    }

    fn san(&mut self, (): &mut (), san: SanPlus) -> ControlFlow<Result<()>> {
        if self.game.moves.len() < LONGEST_MOVES {
            self.game.chess_plies += 1;
            san.append_to_string(&mut self.game.moves);
        }
        Continue(())
    }

    fn comment(&mut self, (): &mut (), comment: RawComment<'_>) -> ControlFlow<Result<()>> {
        let text = String::from_utf8_lossy(comment.as_bytes());
        if text.contains("\n[White \"") {
            return Break(Err(self.refusal("a comment runs into the next game; close its brace")));
        }
        if self.game.is_ours() && self.game.moves.len() < LONGEST_MOVES {
            self.game.moves += &text.replace('\n', " ");
        }
        Continue(())
    }

    fn outcome(&mut self, (): &mut (), outcome: pgn_reader::Outcome) -> ControlFlow<Result<()>> {
        if self.game.result.is_empty() {
            self.game.result = outcome.to_string();
        }
        Continue(())
    }

    fn end_game(&mut self, (): ()) -> Result<()> {
        self.finish_game()
    }
}
