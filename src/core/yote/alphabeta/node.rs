//! Principal-variation search of one node. What to skip and to reduce is in `selectivity`.

use arrayvec::ArrayVec;

use super::history::Context;
use super::ordering::Picker;
use super::score::{self, INFINITE, WIN};
use super::searcher::Searcher;
use super::table::{Bound, Entry, Record};
use crate::cpu::Cpu;
use crate::game::Game;
use crate::yote::{Move, Position};

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    pub(super) ply: usize,
    pub(super) expect_cut: bool,
    /// A move to leave out, to learn whether it is the only good one.
    pub(super) excluded: Option<Move>,
}

impl Window {
    /// The full window one ply down.
    #[inline(always)]
    pub(super) fn child(self, depth: i32) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            ply: self.ply + 1,
            expect_cut: false,
            excluded: None,
        }
    }

    /// One ply down, asking only whether the move beats alpha.
    #[inline(always)]
    pub(super) fn probe(self, depth: i32, expect_cut: bool) -> Self {
        Self { alpha: -self.alpha - 1, expect_cut, ..self.child(depth) }
    }
}

/// A node whose moves are being searched.
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) window: Window,
    pub(super) context: Context,
    pub(super) entry: Option<Entry>,
    pub(super) eval: i32,
    /// Whether the evaluation has risen since the mover's last turn.
    pub(super) improving: bool,
    pub(super) best_score: i32,
    pub(super) captures_tried: i32,
    pub(super) quiets_tried: i32,
}

impl Node<'_> {
    /// Counts a move as tried, and gives its number, from 1.
    #[inline(always)]
    fn count(&mut self, mv: Move) -> i32 {
        *(if mv.is_jump() { &mut self.captures_tried } else { &mut self.quiets_tried }) += 1;
        self.captures_tried + self.quiets_tried
    }
}

impl<C: Cpu> Searcher<'_, C> {
    /// The mover's score, fail-soft. It means nothing once `stopped` is set.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, position: &Position, window: Window) -> i32 {
        if window.depth <= 0 {
            return self.quiesce(position, window.ply, window.alpha, window.beta);
        }
        self.cpu.run(
            #[inline(always)]
            || self.search_node::<PV>(position, window),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, position: &Position, mut window: Window) -> i32 {
        let (ply, key) = (window.ply, self.table_key(position));
        self.prefetch(key, window.depth);
        if let Some(score) = self.enter(position, ply) {
            return score;
        }
        // No result here can beat a shorter win that is already known.
        window.alpha = window.alpha.max(ply as i32 - WIN);
        window.beta = window.beta.min(WIN - ply as i32 - 1);
        if window.alpha >= window.beta {
            return window.alpha;
        }

        // Before the probe, so that the table's entry has time to arrive.
        let eval = self.evaluate(position);
        let entry = if window.excluded.is_none() { self.probe(key, window.depth) } else { None };
        if !PV && let Some(score) = entry.and_then(|entry| table_cutoff(entry, window)) {
            return score;
        }
        self.frames[ply].eval = eval;
        self.frames[ply + 1].killer = Move::PASS;
        let recent =
            [1, 2].map(|back| ply.checked_sub(back).map_or(Move::PASS, |ply| self.frames[ply].played));
        let mut node = Node {
            position,
            window,
            context: Context { threatened: position.threatened() != 0, recent },
            entry,
            eval,
            improving: ply < 2 || eval > self.frames[ply - 2].eval,
            best_score: -INFINITE,
            captures_tried: 0,
            quiets_tried: 0,
        };
        if !PV
            && window.excluded.is_none()
            && let Some(score) = self.reverse_futility(&node)
        {
            return score;
        }

        let best = self.search_moves::<PV>(&mut node);
        if !self.stopped && window.excluded.is_none() {
            self.remember(&node, key, best);
        }
        node.best_score
    }

    /// Searches the moves in turn, and gives the best of those that raised alpha.
    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &mut Node<'_>) -> Option<Move> {
        let (position, Window { depth, ply, beta, .. }) = (node.position, node.window);
        let table_move = node.entry.and_then(Entry::best).filter(|&mv| position.allows(mv));
        let mut picker = Picker::new(table_move);
        let mut failed = ArrayVec::<Move, 24>::new();
        let mut best = None;
        let (splits, mut put_off) = (self.splits(node.window), ArrayVec::<(Move, i32), 32>::new());
        let (mut is_picking, mut resumed) = (true, 0);
        loop {
            let (mv, number) = match if is_picking { picker.next(self, node) } else { None } {
                Some(mv) if Some(mv) == node.window.excluded => continue,
                Some(mv) => (mv, node.count(mv)),
                None if resumed < put_off.len() => {
                    (is_picking, resumed) = (false, resumed + 1);
                    put_off[self.resumed(resumed - 1, put_off.len())]
                }
                None => break,
            };
            let child = position.play(mv);
            if splits
                && is_picking
                && number > 1
                && !self.owns(&child)
                && put_off.try_push((mv, number)).is_ok()
            {
                continue;
            }
            let extension = i32::from(Some(mv) == table_move && self.is_singular(node, mv));
            let score = self.search_move::<PV>(node, mv, number, &child, depth - 1 + extension);
            if self.stopped {
                break;
            }
            node.best_score = node.best_score.max(score);
            if score > node.window.alpha {
                best = Some(mv);
                if PV {
                    self.extend_line(ply, mv);
                }
                if score >= beta {
                    self.learn_from_cutoff(node, mv, &failed);
                    break;
                }
                node.window.alpha = score;
            }
            // Moves beyond the capacity merely go unpunished.
            let _ = failed.try_push(mv);
        }
        best
    }

    /// Searches a node's `number`th move: reduced and with a null window first, then in full if it surprises.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        node: &Node<'_>,
        mv: Move,
        number: i32,
        child: &Position,
        depth: i32,
    ) -> i32 {
        let window = node.window;
        let first = number == 1;
        self.frames[window.ply].played = mv;
        if !(PV && first) {
            let mut reduction = if first { 0 } else { self.reduction::<PV>(node, mv, number, child, depth) };
            let score = loop {
                let expect_cut = reduction > 0 || !window.expect_cut;
                let score = -self.search::<false>(child, window.probe(depth - reduction, expect_cut));
                if score <= window.alpha || reduction == 0 {
                    break score;
                }
                reduction = 0;
            };
            if !PV || score <= window.alpha {
                return score;
            }
        }
        -self.search::<true>(child, window.child(depth))
    }

    #[inline(always)]
    fn learn_from_cutoff(&mut self, node: &Node<'_>, mv: Move, failed: &[Move]) {
        let bonus = self.params.history_bonus * node.window.depth;
        let history = &mut self.data.history;
        history.reward(node.position, node.context, mv, bonus);
        for &other in failed {
            history.reward(node.position, node.context, other, -bonus);
        }
        if !mv.is_jump() {
            self.frames[node.window.ply].killer = mv;
        }
    }

    #[inline(always)]
    fn remember(&mut self, node: &Node<'_>, key: u64, best: Option<Move>) {
        let (score, Window { depth, ply, beta, .. }) = (node.best_score, node.window);
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.store(Record { key, best, score: score::rebased(score, ply as i32), depth, bound });
    }
}

#[inline(always)]
fn table_cutoff(entry: Entry, window: Window) -> Option<i32> {
    let score = score::rebased(entry.score(), -(window.ply as i32));
    let needed = if score >= window.beta { Bound::Lower } else { Bound::Upper };
    (entry.depth() >= window.depth && entry.is(needed)).then_some(score)
}
