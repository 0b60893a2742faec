//! When a Yote player resigns or offers a draw. Weak players throw away leads and blunder in drawn positions, so
//! each limit depends on the dial. They come from self-play: `cargo bench --bench advice` checks them.

use std::sync::Arc;

use crate::game::History;
use crate::protocol::Score;
use crate::search::levels::{TOP_DIAL, interpolate};
use crate::search::{Advice, EngineError, EvalName, Options, appraise};
use crate::yote::Position;
use crate::yote::alphabeta::{AlphaBeta, Params};
use crate::yote::eval::{Evaluator, Net, NetEvaluator};

const NODES: u64 = 2000;

/// By the dial, the centipieces behind at which a game is lost.
const HOPELESS: &[(i32, f64)] =
    &[(0, 1100.0), (40, 850.0), (80, 680.0), (200, 570.0), (420, 520.0), (580, 450.0)];
/// The same for a remnant, whose score says less than its pieces do: two against four more, or four against six more.
const HOPELESS_REMNANT: i32 = 330;
/// Below this setting, a player can still lose to a remnant, unless it is two against six more.
const MOPS_UP: i32 = 60;
/// A winner that has gone so many plies without progress may not know how to make any.
const STALLED: u32 = 20;
/// The plies before `QuietLimit` that a winner may need for its next capture.
const TIME_TO_WIN: u32 = 60;

/// The most centipieces by which a dead position favours either side.
const LEVEL_SCORE: i32 = 20;
/// By the dial, the plies before `QuietLimit` that are too few for a blunder.
const TOO_LATE: &[(i32, f64)] = &[(100, 0.0), (200, 6.0), (700, 6.0), (790, 14.0), (TOP_DIAL, 30.0)];
/// From this setting on, two pieces or fewer on each side never catch each other in a drawn position.
const SURE_FOOTED: i32 = 560;

pub(crate) fn advice(
    net: Arc<Net>,
    options: &Options,
    game: &History<Position>,
) -> Result<Advice, EngineError> {
    let (position, dial) = (game.position(), skill(options));
    let (ours, theirs) = (position.our_pieces(), position.their_pieces());
    let plies_left = position.quiet_limit().saturating_sub(position.quiet_plies());
    // Under `ThreePieceDraw`, two captures of ours must not be enough.
    let is_outnumbered = theirs >= ours + 3 && (theirs >= 8 || !position.rules().three_piece_draw());
    let has_time = position.quiet_plies() < STALLED && plies_left >= TIME_TO_WIN && game.repetitions() == 1;
    let is_too_late = f64::from(plies_left) <= interpolate(TOO_LATE, dial).min(position.quiet_plies().into());
    let is_bare =
        ours.max(theirs) <= 2 && position.our_hand() + position.their_hand() == 0 && dial >= SURE_FOOTED;
    let may_be_dead =
        ours == theirs && (is_too_late || is_bare) && position.targets() | position.threatened() == 0;
    if !(is_outnumbered || ours <= 2 || may_be_dead) {
        return Ok(Advice::Play);
    }
    let evaluator = NetEvaluator::new(net);
    let params = Params { contempt: 0, ..Params::defaults(evaluator.has_policy()) };
    let behind = match appraise(&mut AlphaBeta::new(evaluator, 1, params)?, game, position.mover(), NODES)? {
        // No level misses a win in one move.
        Some(Score::Mate(plies @ ..0)) if plies >= -2 || dial == TOP_DIAL => return Ok(Advice::Resign),
        Some(Score::Mate(..0)) => i32::MAX,
        Some(Score::Centipieces(value)) => -value,
        _ => return Ok(Advice::Play),
    };
    let (most, least_deficit) = if dial < MOPS_UP {
        (2, 6)
    } else if ours <= 2 {
        (2, 4)
    } else {
        (4, 6)
    };
    let is_remnant = ours <= most && theirs >= ours + least_deficit;
    let hopeless = if is_remnant { HOPELESS_REMNANT } else { interpolate(HOPELESS, dial) as i32 };
    Ok(if is_outnumbered && has_time && behind >= hopeless {
        Advice::Resign
    } else if may_be_dead && behind.abs() <= LEVEL_SCORE {
        Advice::Draw
    } else {
        Advice::Play
    })
}

/// The setting of the dial whose limits are safe for this player.
fn skill(options: &Options) -> i32 {
    match super::dial(options, &mut Vec::new()) {
        Some(dial) => dial.min(super::ladder(options).styled(dial, options.style)),
        None if options.eval == EvalName::Rollout => 0,
        None => TOP_DIAL,
    }
}
