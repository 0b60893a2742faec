//! When a Yote player resigns or offers a draw.

use std::sync::Arc;

use crate::game::History;
use crate::protocol::Score;
use crate::search::levels::TOP_DIAL;
use crate::search::{Advice, EngineError, Options, appraise};
use crate::yote::Position;
use crate::yote::alphabeta::{AlphaBeta, Params};
use crate::yote::eval::{Evaluator, Net, NetEvaluator};

const NODES: u64 = 4000;

pub(crate) fn advice(
    net: Arc<Net>,
    options: &Options,
    game: &History<Position>,
) -> Result<Advice, EngineError> {
    let (position, dial) = (game.position(), super::dial(options, &mut Vec::new()).unwrap_or(TOP_DIAL));
    let evaluator = NetEvaluator::new(net);
    let params = Params { contempt: 0, ..Params::defaults(evaluator.has_policy()) };
    let score = appraise(&mut AlphaBeta::new(evaluator, 1, params)?, game, position.mover(), NODES)?;
    let (ours, theirs) = (position.our_pieces(), position.their_pieces());
    Ok(match score {
        Some(Score::Mate(..0)) if dial > 500 || theirs >= 4 * ours => Advice::Resign,
        Some(Score::Centipieces(..-400)) if dial > 500 && theirs >= 2 * ours => Advice::Resign,
        Some(Score::Centipieces(-20..=20)) if ours.max(theirs) <= 2 => Advice::Draw,
        _ => Advice::Play,
    })
}
