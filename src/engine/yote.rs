//! Builds the Yote search that the options ask for.

use std::sync::Arc;

use super::{EngineError, EvalName, Options, Playable, SearchName};
use crate::eval::yote::{Classical, Evaluator, Net, NetEvaluator};
use crate::search::alphabeta::{AlphaBeta, Params};
use crate::search::mcts::{Duel, Mcts, Rollout, Settings, YoteJudge};
use crate::search::{Random, Search};
use crate::yote::Position;

type Built = Result<Box<dyn Search<Position>>, EngineError>;

impl Playable for Position {
    fn build_search(options: &Options, _: &mut Vec<String>) -> Built {
        match (options.search, options.eval) {
            (SearchName::Random, _) => Ok(Box::new(Random::new(options.seed))),
            (search @ SearchName::Expectimax, _) => {
                Err(EngineError::UnsuitedSearch { search, game: options.rules.game() })
            }
            (SearchName::Mcts, EvalName::Rollout) => {
                Ok(Box::new(Mcts::new(Rollout::<Duel>::new(), mcts_settings(options))?))
            }
            (_, EvalName::Rollout) => Err(EngineError::Other("Eval=rollout needs Search=mcts".into())),
            (_, EvalName::Classical) => search_with(Classical, options),
            (_, EvalName::Net) => search_with(NetEvaluator::new(net(options)?), options),
        }
    }

    fn fingerprints(options: &Options) -> Vec<(String, String)> {
        let uses_net = options.eval == EvalName::Net && options.search != SearchName::Random;
        let net = uses_net.then(|| net(options).ok()).flatten();
        net.map(|net| ("net".into(), format!("{:08x}", net.checksum()))).into_iter().collect()
    }
}

fn search_with(evaluator: impl Evaluator, options: &Options) -> Built {
    if options.search == SearchName::Mcts {
        return Ok(Box::new(Mcts::new(YoteJudge::new(evaluator), mcts_settings(options))?));
    }
    let params = Params::with(|name| options.params.get(name).copied());
    Ok(Box::new(AlphaBeta::new(evaluator, options.hash, params)?))
}

fn mcts_settings(options: &Options) -> Settings {
    Settings { hash: options.hash, exploration: options.exploration, seed: options.seed }
}

fn net(options: &Options) -> Result<Arc<Net>, EngineError> {
    match &options.eval_file {
        None => Net::embedded()
            .map_err(|cause| EngineError::Other(format!("cannot use the built-in net: {cause}"))),
        Some(path) => Net::load(path)
            .map_err(|cause| EngineError::Other(format!("cannot use EvalFile {}: {cause}", path.display()))),
    }
}
