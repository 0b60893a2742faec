//! Builds the Yut Nori search that the options ask for.

use std::sync::Arc;

use super::eval::{Classical, Evaluator, Net};
use super::evaluation;
use super::expectimax::{Expectimax, PlanSearch};
use super::perfect::Perfect;
use super::solution::Solution;
use crate::game::{GameName, History};
use crate::search::evaluation::Evaluate;
use crate::search::mcts::{Mcts, Rollout, Settings, Shares};
use crate::search::{Advice, EngineError, EvalName, Options, SearchName, Searchable};
use crate::search::{Random, Search, net_file};
use crate::yut::{Position, Variant};

type Built = Result<Box<dyn Search<Position>>, EngineError>;

impl Searchable for Position {
    const SEARCH: SearchName = SearchName::Expectimax;
    // One move can do less where the throws decide so much.
    const NET: Option<&str> = Some("yut.net");
    const GRADES: [i64; 2] = [300, 1000];

    fn evaluator(options: &Options) -> Result<Evaluate<Self>, EngineError> {
        match options.eval {
            EvalName::Net => Ok(evaluation::with(load_net(options)?)),
            EvalName::Classical => Ok(evaluation::with(Classical)),
            EvalName::Rollout => {
                Err(EngineError::Other("Eval=rollout evaluates nothing without a search".into()))
            }
        }
    }

    fn has_the_rules_of(&self, other: &Self) -> bool {
        self.variant() == other.variant()
    }

    fn build_search(options: &Options, notes: &mut Vec<String>) -> Built {
        match options.search {
            SearchName::Random => return Ok(Box::new(Random::new(options.seed))),
            search @ SearchName::AlphaBeta => {
                return Err(EngineError::UnsuitedSearch { search, game: GameName::Yut });
            }
            _ => {}
        }
        if let Some(dial) = super::levels::LADDER.dial(options, notes) {
            return Ok(Box::new(super::levels::search(load_net(options)?, dial, options)?));
        }
        let search = match options.eval {
            EvalName::Net => searching_with(load_net(options)?, options),
            EvalName::Classical => searching_with(Classical, options),
            EvalName::Rollout if options.search == SearchName::Mcts => {
                Ok(Box::new(Mcts::new(Rollout::<Shares>::new(), Settings::of(options))?) as _)
            }
            EvalName::Rollout => Err(EngineError::Other("Eval=rollout needs Search=mcts".into())),
        }?;
        Ok(match solution(options, notes) {
            Some(solution) => Box::new(Perfect { solution, fallback: search }),
            None => search,
        })
    }

    fn advice(options: &Options, game: &History<Self>) -> Result<Advice, EngineError> {
        Ok(super::advice::advice(&load_net(options)?, options, game.position()))
    }

    fn fingerprints(options: &Options) -> Vec<(String, String)> {
        if options.search == SearchName::Random {
            return Vec::new();
        }
        let net = net_file::fingerprint(options, Net::embedded_file);
        let solution = solution(options, &mut Vec::new());
        net.into_iter()
            .chain(solution.map(|solution| ("tablebases".into(), solution.fingerprint())))
            .collect()
    }
}

fn solution(options: &Options, notes: &mut Vec<String>) -> Option<Arc<Solution>> {
    Solution::find(options.tablebase_path.as_ref()?, Variant::of(&options.rules), notes)
}

fn load_net(options: &Options) -> Result<Net, EngineError> {
    let net = Net::load(options.eval_file.as_deref(), options.rules.number("Players").into());
    net.map_err(|cause| net_file::refusal(options, cause))
}

fn searching_with(evaluator: impl Evaluator + Clone, options: &Options) -> Built {
    if options.search == SearchName::Mcts {
        return Ok(Box::new(Mcts::new(PlanSearch::new(evaluator), Settings::of(options))?));
    }
    Ok(Box::new(Expectimax::new(evaluator, options.hash)?))
}
