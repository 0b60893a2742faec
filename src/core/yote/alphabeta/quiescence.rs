//! Playing out captures at the horizon, so that only settled positions are evaluated.

use super::ordering::RankedCaptures;
use super::score::INFINITE;
use super::searcher::Searcher;
use crate::cpu::Cpu;
use crate::game::Game;
use crate::yote::Position;
use crate::yote::eval::MAX_EVAL;

impl<C: Cpu> Searcher<'_, C> {
    #[inline(always)]
    pub(super) fn quiesce(&mut self, position: &Position, ply: usize, alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.enter(position, ply) {
            return score;
        }
        if position.targets() == 0 || self.params.quiescence_captures == 0 {
            return self.evaluate(position);
        }
        self.cpu.run(
            #[inline(always)]
            || self.resolve_captures(position, ply, alpha, beta),
        )
    }

    #[inline(always)]
    fn resolve_captures(&mut self, position: &Position, ply: usize, alpha: i32, beta: i32) -> i32 {
        let mut best = if position.must_jump() { -INFINITE } else { self.evaluate(position) };
        if best >= beta {
            return best;
        }
        let mut captures = RankedCaptures::new();
        self.rank_captures(position, &mut captures);
        let mut tried = 0;
        // Until one capture is known not to lose, skipping the rest would prove a false loss.
        while (tried < self.params.quiescence_captures || best < -MAX_EVAL)
            && let Some(mv) = captures.pop()
        {
            tried += 1;
            best = best.max(-self.quiesce(&position.play(mv), ply + 1, -beta, -alpha.max(best)));
            if best >= beta {
                break;
            }
        }
        best
    }
}
