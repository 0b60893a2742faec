//! Principal-variation search of one node. What to skip and to reduce is in `selectivity`.

use arrayvec::ArrayVec;

use super::history::Context;
use super::node::{Node, Window};
use super::ordering::Picker;
use super::score::{self, INFINITE, WIN};
use super::searcher::Searcher;
use super::table::{Bound, Entry, Record};
use crate::cpu::Cpu;
use crate::game::Game;
use crate::yote::{Move, Position};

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
        let (eval, threatened) = (self.evaluate(position), position.threatened() != 0);
        window.depth += self.hindsight(std::mem::take(&mut window.reduction), eval, ply);
        let improving = ply < 2 || eval > self.frames[ply - 2].eval;
        let pruned =
            if PV { None } else { self.reverse_futility(position, window, eval, [improving, threatened]) };
        // The full net is good enough not to wait for the entry.
        if self.has_policy
            && let Some(score) = pruned
        {
            return score;
        }
        let entry = if window.excluded.is_none() { self.probe(key, window.depth) } else { None };
        if !PV && let Some(score) = entry.and_then(|entry| table_cutoff(entry, window)).or(pruned) {
            return score;
        }
        self.frames[ply].eval = eval;
        if PV
            && self.shared.has_teams()
            && let Some(score) = entry.and_then(|entry| self.left_to_others(position, window, entry))
        {
            return score;
        }
        self.frames[ply + 1].killer = Move::PASS;
        let recent =
            [1, 2].map(|back| ply.checked_sub(back).map_or(Move::PASS, |ply| self.frames[ply].played));
        let mut node = Node {
            position,
            window,
            context: Context { threatened, recent },
            entry,
            eval,
            improving,
            best_score: -INFINITE,
            captures_tried: 0,
            quiets_tried: 0,
        };

        let best = self.search_moves::<PV>(&mut node);
        // Where the team follows the principal line below this node, replies were left out.
        let is_whole = window.excluded.is_none() && !(PV && ply + 1 < self.team.first_ply);
        if !self.stopped && is_whole {
            self.remember(&node, key, best);
        }
        node.best_score
    }

    /// Searches the moves in turn, and gives the best of those that raised alpha.
    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &mut Node<'_>) -> Option<Move> {
        let (position, Window { mut depth, ply, beta, .. }) = (node.position, node.window);
        let table_move = node.entry.and_then(Entry::best).filter(|&mv| position.allows(mv));
        let mut picker = Picker::new(self.cpu, table_move);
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
            self.data.evaluator.prefetch(&child);
            let extension = if Some(mv) == table_move { self.extension(node, mv) } else { 0 };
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
                depth -= self.reduction_after_gain(depth, score);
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
                let score = -self.search::<false>(child, window.probe(depth, reduction));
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
        // A jump's gain is no error of the evaluation, and a draw's score holds the contempt.
        let is_telling = !best.is_some_and(Move::is_jump)
            && !score::is_proven(score)
            && score.abs() != self.params.contempt.abs()
            && bound != if score > node.eval { Bound::Upper } else { Bound::Lower };
        if is_telling && self.params.correction_weight != 0 {
            self.data.corrections.learn(node.position, score - node.eval, depth);
        }
    }
}

#[inline(always)]
fn table_cutoff(entry: Entry, window: Window) -> Option<i32> {
    let score = score::rebased(entry.score(), -(window.ply as i32));
    let needed = if score >= window.beta { Bound::Lower } else { Bound::Upper };
    (entry.depth() >= window.depth && entry.is(needed)).then_some(score)
}
