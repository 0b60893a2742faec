//! Builds the Yut Nori search that the options ask for.

use super::{EngineError, EvalName, Options, Playable, SearchName};
use crate::eval::yut::{Classical, Evaluator, Net};
use crate::search::expectimax::{Expectimax, PlanJudge};
use crate::search::mcts::{Judge, Mcts, Rollout, Settings, Shares};
use crate::search::{Random, Search};
use crate::yut::Position;

type Built = Result<Box<dyn Search<Position>>, EngineError>;

impl Playable for Position {
    fn build_search(options: &Options, _: &mut Vec<String>) -> Built {
        match (options.search, options.eval) {
            (SearchName::Random, _) => Ok(Box::new(Random::new(options.seed))),
            (search @ SearchName::AlphaBeta, _) => {
                Err(EngineError::UnsuitedSearch { search, game: options.rules.game() })
            }
            (_, EvalName::Net) => searching_with(load_net(options)?, options),
            (_, EvalName::Classical) => searching_with(Classical, options),
            (SearchName::Mcts, EvalName::Rollout) => tree_search(Rollout::<Shares>::new(), options),
            (search, EvalName::Rollout) => {
                Err(EngineError::Other(format!("Eval=rollout needs Search=mcts, not Search={search}")))
            }
        }
    }

    fn fingerprints(options: &Options) -> Vec<(String, String)> {
        let in_use = options.eval == EvalName::Net && options.search != SearchName::Random;
        let checksum = in_use.then(|| Net::checksum(options.eval_file.as_deref()).ok()).flatten();
        checksum.map(|checksum| ("net".to_owned(), format!("{checksum:08x}"))).into_iter().collect()
    }
}

fn load_net(options: &Options) -> Result<Net, EngineError> {
    let path = options.eval_file.as_deref();
    Net::load(path, options.rules.players()).map_err(|cause| {
        let name = path.map_or("the built-in net".to_owned(), |path| format!("EvalFile {}", path.display()));
        EngineError::Other(format!("cannot use {name}: {cause}"))
    })
}

fn searching_with(evaluator: impl Evaluator + Clone, options: &Options) -> Built {
    if options.search == SearchName::Mcts {
        return tree_search(PlanJudge::new(evaluator), options);
    }
    Ok(Box::new(Expectimax::new(evaluator, options.hash)?))
}

fn tree_search(judge: impl Judge<Position>, options: &Options) -> Built {
    let settings = Settings { hash: options.hash, exploration: options.exploration, seed: options.seed };
    Ok(Box::new(Mcts::new(judge, settings)?))
}
