//! A recorded game, judged at each decision of a bot.

use std::collections::HashSet;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::verdict::{self, Grades, Judge, Shares, Verdict, WIN};
use super::work::Subject;
use crate::arena::openings::{STARTPOS, split};
use crate::arena::record::parse_forfeits;
use crate::arena::{Openings, Result};
use crate::engine::Playable;
use crate::game::{History, Outcome, Rules, Seat, Turn};
use crate::report::{cell, printable};
use crate::studies::records::{Sheet, read_outcome, seated_names};

pub(super) const HEADER: &str =
    "game,ply,seat,bot,position,move,best,chance,loss,grade,choices,luck,before,after\n";

/// The openings of a run, whose moves no bot chose.
#[derive(Default)]
pub(super) struct Book {
    /// Each start and its moves.
    lines: HashSet<(String, String)>,
    longest: usize,
    is_random: bool,
}

impl Book {
    pub(super) fn new(openings: &Openings) -> Self {
        let lines = || openings.lines().iter().map(|line| split(line));
        Self {
            lines: lines().map(|(start, moves)| (start.into(), moves.into())).collect(),
            longest: lines().map(|(_, moves)| moves.split_whitespace().count()).max().unwrap_or(0),
            is_random: openings.lines().is_empty(),
        }
    }

    /// The length of the longest line that `game` begins with.
    fn plies_of<G: Playable>(&self, game: &History<G>, rules: &Rules) -> usize {
        if self.is_random {
            return G::OPENING_PLIES;
        }
        let start = if *game.start() == G::start(rules) { STARTPOS.into() } else { game.start().to_string() };
        let words = Vec::from_iter(game.moves().iter().take(self.longest).map(ToString::to_string));
        let is_line = |&plies: &usize| self.lines.contains(&(start.clone(), words[..plies].join(" ")));
        (1..=words.len()).rfind(is_line).unwrap_or(0)
    }
}

pub(super) struct Decision<G> {
    /// How many moves and throws came before.
    earlier: usize,
    position: G,
    pub(super) seat: Seat,
    /// How many moves were legal.
    pub(super) choices: usize,
}

impl<G> Decision<G> {
    pub(super) fn ply(&self) -> usize {
        self.earlier + 1
    }
}

pub(super) struct Recorded<G: Playable> {
    pub(super) number: u64,
    /// By seat. `None` where the referee took a forfeit seat over, at a ply that the record does not give.
    pub(super) bots: Vec<Option<String>>,
    pub(super) outcome: Outcome,
    pub(super) decisions: Vec<Decision<G>>,
    history: History<G>,
}

impl<G: Playable> Recorded<G> {
    /// The games of a file in their order, one at a time.
    pub(super) fn all(path: &Path, rules: Rules, book: &Book) -> Result<impl Iterator<Item = Result<Self>>> {
        let (mut sheet, mut rows) = (Sheet::of_moves(path)?, 0);
        Ok(std::iter::from_fn(move || {
            rows += 1;
            let game = |found: bool, sheet: &Sheet| found.then(|| Self::new(sheet, rows, &rules, book));
            sheet.next_row().and_then(|found| game(found, &sheet).transpose()).transpose()
        }))
    }

    fn new(sheet: &Sheet, row: u64, rules: &Rules, book: &Book) -> Result<Self> {
        if let Some(other) = sheet.rules()?.filter(|own| own != rules) {
            return Err(sheet.error(format!("this game is of {other}, not {rules}; analyse each by itself")));
        }
        let (history, names) = (sheet.history::<G>(rules)?, seated_names(sheet));
        let seats = history.position().seats();
        if names.len() != seats || names.contains(&"") {
            return Err(sheet.error(format!("{rules} needs a name in each of {seats} seats")));
        }
        let forfeits = parse_forfeits(sheet.cell("forfeits")).filter(|_| seats > 2).unwrap_or_default();
        let bot = |seat: usize| forfeits[seat].is_none().then(|| printable(names[seat]).nfc().collect());
        let (opening, mut position, mut decisions) =
            (book.plies_of(&history, rules), *history.start(), Vec::new());
        for (earlier, &played) in history.moves().iter().enumerate() {
            if let (Turn::Decide(seat), true) = (position.turn(), earlier >= opening) {
                decisions.push(Decision { earlier, position, seat, choices: position.moves().len() });
            }
            position = position.play(played);
        }
        Ok(Self {
            number: sheet.cell("game").parse().unwrap_or(row),
            bots: (0..seats).map(bot).collect(),
            outcome: read_outcome(sheet.cell("result"), seats).map_err(|cause| sheet.error(cause))?,
            decisions,
            history,
        })
    }

    /// What the throws since the verdict before gave each seat. A game begins with equal shares.
    pub(super) fn luck(&self, verdicts: &[Verdict], row: usize) -> Shares {
        let earlier = |seat: usize| match row.checked_sub(1) {
            Some(previous) => verdicts[previous].after[seat],
            None => WIN / self.bots.len() as i64,
        };
        verdicts[row].before.iter().enumerate().map(|(seat, share)| share - earlier(seat)).collect()
    }
}

impl<G: Playable> Subject<G> for Recorded<G> {
    fn rows(&self) -> usize {
        self.decisions.len()
    }

    fn judge(&self, row: usize, judge: &mut Judge<G>) -> Result<Verdict> {
        let (Decision { earlier, seat, .. }, moves) = (&self.decisions[row], self.history.moves());
        let mut game = History::new(*self.history.start());
        moves[..*earlier].iter().for_each(|&played| game.play(played));
        judge.of_move(game, *seat, moves[*earlier])
    }

    fn text(&self, verdicts: &[Verdict]) -> String {
        let row = verdicts.len() - 1;
        let (decision, verdict) = (&self.decisions[row], &verdicts[row]);
        let (seat, played) = (decision.seat, self.history.moves()[decision.earlier].to_string());
        let loss = verdict.loss(seat);
        let grade = if verdict.best == played { "best" } else { Grades::of::<G>().word(loss) };
        let luck = G::HAS_CHANCE.then(|| verdict::text(self.luck(verdicts, row)[seat.index()]));
        cell::line([
            self.number.to_string(),
            decision.ply().to_string(),
            seat.to_string(),
            cell::guarded(self.bots[seat.index()].as_deref().unwrap_or_default()),
            decision.position.to_string(),
            played,
            verdict.best.clone(),
            verdict::text(verdict.before[seat.index()]),
            verdict::text(loss),
            grade.into(),
            decision.choices.to_string(),
            luck.unwrap_or_default(),
            verdict::shares_text(&verdict.before),
            verdict::shares_text(&verdict.after),
        ])
    }

    fn read(&self, text: &str) -> Option<Verdict> {
        let cells = cell::split(text)?;
        let shares = |at| verdict::read_shares(cells.get(at)?, self.bots.len());
        Some(Verdict { best: cells.get(6)?.into(), before: shares(12)?, after: shares(13)? })
    }
}
