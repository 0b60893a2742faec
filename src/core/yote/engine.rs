//! Builds the Yote search that the options ask for.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

use super::alphabeta::TUNABLES;
use super::alphabeta::{AlphaBeta, Params};
use super::eval::{Classical, Evaluator, Net, NetEvaluator, wdl};
use super::evaluation;
use super::mcts::CaptureSearch;
use super::solved_root::SolvedRoot;
use super::tablebase::{ON_DEMAND_PIECES, Tablebases};
use super::{Move, Square};
use crate::game::{Game, History, Rules};
use crate::protocol::Score;
use crate::search::Tunable;
use crate::search::evaluation::Evaluate;
use crate::search::mcts::{Duel, Mcts, Rollout, Settings};
use crate::search::{Advice, EngineError, EvalName, Options, SearchName, Searchable};
use crate::search::{Random, Search, net_file};
use crate::seed;
use crate::yote::Position;

type Built = Result<Box<dyn Search<Position>>, EngineError>;

impl Searchable for Position {
    const SEARCH: SearchName = SearchName::AlphaBeta;
    const TUNABLES: &[Tunable] = TUNABLES;
    const NET: Option<&str> = Some("yote.net");
    const BOOKS: &[(&str, &str)] =
        &[("yote", include_str!("books/yote.txt")), ("yote-phased", include_str!("books/yote-phased.txt"))];
    const OPENING_PLIES: usize = 4;
    const GRADES: [i64; 2] = [1000, 2500];

    /// Placements after which neither side could jump, so that they are alike for every variant.
    fn random_opening(rng: &mut ChaCha8Rng) -> Vec<Move> {
        loop {
            let mut position = Self::start(&Rules::default());
            let placements = [(); Self::OPENING_PLIES].map(|()| {
                let skipped = seed::below(rng, position.empty().count_ones());
                let later = (0..skipped).fold(position.empty(), |empty, _| empty & (empty - 1));
                let placement = Move::place(Square::at(later.trailing_zeros()));
                position = position.play(placement);
                placement
            });
            if position.targets() | position.threatened() == 0 {
                return placements.into();
            }
        }
    }

    fn build_search(options: &Options, notes: &mut Vec<String>) -> Built {
        let game = options.rules.game();
        match options.search {
            SearchName::Random => return Ok(Box::new(Random::new(options.seed))),
            search @ SearchName::Expectimax => return Err(EngineError::UnsuitedSearch { search, game }),
            _ => {}
        }
        if let Some(dial) = super::levels::dial(options, notes) {
            return Ok(Box::new(super::levels::search(net(options)?, dial, options)?));
        }
        let tablebases = tablebases(options, notes);
        let search = match options.eval {
            EvalName::Net => search_with(NetEvaluator::new(net(options)?), options, tablebases.clone())?,
            EvalName::Classical => search_with(Classical, options, tablebases.clone())?,
            EvalName::Rollout if options.search == SearchName::Mcts => {
                Box::new(Mcts::new(Rollout::<Duel>::new(), Settings::of(options))?)
            }
            EvalName::Rollout => return Err(EngineError::Other("Eval=rollout needs Search=mcts".into())),
        };
        Ok(if tablebases.is_some() || options.solve_endings {
            Box::new(SolvedRoot { search, tablebases, solves_endings: options.solve_endings })
        } else {
            search
        })
    }

    fn advice(options: &Options, game: &History<Self>) -> Result<Advice, EngineError> {
        super::levels::advice(net(options)?, options, game)
    }

    fn tunable(options: &Options, name: &str) -> Result<i32, &'static str> {
        // A net that cannot be loaded is reported when the search is built.
        let has_policy = options.eval == EvalName::Net
            && net(options).map_or(true, |net| NetEvaluator::new(net).has_policy());
        Params::with(has_policy, |name| options.params.get(name).copied()).in_use(
            name,
            has_policy,
            options.threads,
        )
    }

    fn fingerprints(options: &Options) -> Vec<(String, String)> {
        if options.search == SearchName::Random {
            return Vec::new();
        }
        let net = net_file::fingerprint(options, Net::embedded_file);
        let tablebases =
            tablebases(options, &mut Vec::new()).map(|tables| ("tablebases".into(), tables.fingerprint()));
        let endings = options.solve_endings.then(|| ("endings".into(), format!("{ON_DEMAND_PIECES} pieces")));
        net.into_iter().chain(tablebases).chain(endings).collect()
    }

    fn evaluator(options: &Options) -> Result<Evaluate<Self>, EngineError> {
        match options.eval {
            EvalName::Net => Ok(evaluation::with(CaptureSearch::new(NetEvaluator::new(net(options)?)))),
            EvalName::Classical => Ok(evaluation::with(CaptureSearch::new(Classical))),
            EvalName::Rollout => {
                Err(EngineError::Other("Eval=rollout evaluates nothing without a search".into()))
            }
        }
    }

    fn has_the_rules_of(&self, other: &Self) -> bool {
        self.rules() == other.rules()
    }

    fn wdl(&self, score: Score) -> Option<[f32; 3]> {
        match score {
            Score::Centipieces(value) => Some(wdl(self, value)),
            Score::Mate(plies) => Some(if plies > 0 { [1.0, 0.0, 0.0] } else { [0.0, 0.0, 1.0] }),
            Score::Chances(_) => None,
        }
    }
}

fn search_with(evaluator: impl Evaluator, options: &Options, tablebases: Option<Arc<Tablebases>>) -> Built {
    if options.search == SearchName::Mcts {
        return Ok(Box::new(Mcts::new(
            CaptureSearch::new(evaluator).with_tablebases(tablebases),
            Settings::of(options),
        )?));
    }
    let params = Params::with(evaluator.has_policy(), |name| options.params.get(name).copied());
    Ok(Box::new(AlphaBeta::new(evaluator, options.hash, params)?.with_tablebases(tablebases)))
}

fn net(options: &Options) -> Result<Arc<Net>, EngineError> {
    let net = options.eval_file.as_deref().map_or_else(Net::embedded, Net::load);
    net.map_err(|cause| net_file::refusal(options, cause))
}

fn tablebases(options: &Options, notes: &mut Vec<String>) -> Option<Arc<Tablebases>> {
    let tables = Tablebases::open(options.tablebase_path.as_ref()?, &options.rules, notes);
    (tables.max_pieces() > 0).then(|| Arc::new(tables))
}
