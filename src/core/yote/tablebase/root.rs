//! Perfect play at the root, where the game's history matters too.
//!
//! Always shortening the distance never repeats a position. But the game may have reached some
//! position twice before the tables took over, and a line through that one is a draw.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::{Tablebases, Verdict};
use crate::game::{Game, History, Internals};
use crate::yote::{Move, Position};

/// The positions searched for a way round a repetition before the tables are simply trusted. It
/// keeps that rare search to a few milliseconds.
const SEARCH_BUDGET: u32 = 10_000;

impl Tablebases {
    /// The best that any of `candidates` achieves, and every one that achieves it: the quickest
    /// wins, else the draws, else the slowest losses. `None` when the position has too many pieces.
    pub(crate) fn best_moves(
        &self,
        history: &History<Position>,
        candidates: &[Move],
    ) -> Option<(Verdict, Vec<Move>)> {
        let mut root = *history.position();
        self.probe(&root)?;
        if root.quiet_limit_reached() {
            // A host that asks for a move here has other draw rules, and still wants the win.
            root = root.with_quiet(0);
        }
        let mut ranked: Vec<(Verdict, Move)> =
            candidates.iter().map(|&mv| Some((self.worth(&root.play(mv))?, mv))).collect::<Option<_>>()?;
        ranked.sort_by_key(|&(verdict, _)| Reverse(verdict));

        let mut detour = Detour::new(self, history);
        let mut best: Option<(Verdict, Vec<Move>)> = None;
        for (promised, mv) in ranked {
            // A repetition can only move a verdict towards a draw.
            if best.as_ref().is_some_and(|(best, _)| *best > promised.max(Verdict::Draw)) {
                break;
            }
            let verdict = detour.confirm(&root.play(mv), promised);
            match &mut best {
                Some((best, moves)) if *best == verdict => moves.push(mv),
                Some((best, _)) if *best > verdict => {}
                _ => best = Some((verdict, vec![mv])),
            }
        }
        best
    }

    /// What the move that led to `after` was worth to the side that made it.
    fn worth(&self, after: &Position) -> Option<Verdict> {
        let verdict = self.probe(after)?;
        Some(if after.quiet() == 0 { verdict.at(0) } else { verdict }.one_ply_earlier())
    }
}

/// A search for wins that stay clear of the positions that have already stood twice.
struct Detour<'a> {
    tablebases: &'a Tablebases,
    /// The keys of those positions.
    barred: HashSet<u64>,
    /// The shortest distance of any of them. Perfect play from a distance no longer meets none.
    nearest: u16,
    /// Whether the position with this key is won within this many plies.
    known: HashMap<(u64, u16), bool>,
    budget: u32,
}

impl<'a> Detour<'a> {
    fn new(tablebases: &'a Tablebases, history: &History<Position>) -> Self {
        let (mut seen, mut barred, mut nearest) = (HashSet::new(), HashSet::new(), u16::MAX);
        let earliest = history.moves().len() - history.repeatable_keys().len();
        let later = history.moves().iter().scan(*history.start(), |position, &mv| {
            *position = position.play(mv);
            Some(*position)
        });
        for position in [*history.start()].into_iter().chain(later).skip(earliest) {
            if !seen.insert(position.key()) {
                barred.insert(position.key());
                nearest = nearest
                    .min(tablebases.tables.verdict(&position).and_then(Verdict::plies).unwrap_or(u16::MAX));
            }
        }
        Self { tablebases, barred, nearest, known: HashMap::new(), budget: SEARCH_BUDGET }
    }

    /// What the move to `after` is really worth, given the tables' promise.
    fn confirm(&mut self, after: &Position, promised: Verdict) -> Verdict {
        let Some(promised_plies) = promised.plies().filter(|_| after.quiet() > 0) else { return promised };
        let plies_left = after.rules().quiet_limit.saturating_sub(after.quiet());
        let mover_wins = promised < Verdict::Draw;
        let needed = (promised_plies - 1..=plies_left).find(|&plies| {
            // The very next reply is always looked at, whatever has been spent.
            self.budget = self.budget.max(1);
            self.is_won(after, mover_wins, plies)
        });
        needed.map_or(Verdict::Draw, |plies| promised.at(plies + 1))
    }

    /// Whether the winner, who is to move if `mover_wins`, can force progress within `plies`.
    fn is_won(&mut self, position: &Position, mover_wins: bool, plies: u16) -> bool {
        let distance = match self.tablebases.tables.verdict(position) {
            Some(Verdict::Win(distance)) if mover_wins => distance,
            Some(Verdict::Loss(distance)) if !mover_wins => distance,
            _ => return false,
        };
        if position.quiet() == 0 {
            return true;
        }
        if distance > plies || self.barred.contains(&position.key()) {
            return false;
        }
        if let Some(&won) = self.known.get(&(position.key(), plies)) {
            return won;
        }
        if distance <= self.nearest || self.budget == 0 {
            return true;
        }
        self.budget -= 1;
        let mut children = position.moves().into_iter().map(|mv| position.play(mv));
        let still_won = |child: Position| self.is_won(&child, !mover_wins, plies - 1);
        let won = if mover_wins { children.any(still_won) } else { children.all(still_won) };
        self.known.insert((position.key(), plies), won);
        won
    }
}
