//! Self-play games that yield training positions.

use super::sample::{Sample, expectation};
use crate::cpu::Portable;
use crate::engine::{Engine, Options};
use crate::game::{Game, History, Internals, Outcome, Rules};
use crate::protocol::{Limits, Score};
use crate::search::OutOfMemory;
use crate::seed::Quick;
use crate::yote::alphabeta::{AlphaBeta, Params};
use crate::yote::eval::Evaluator;
use crate::yote::eval::net::inputs::Inputs;
use crate::yote::{Move, Position};

/// How much of a position's hindsight comes from beyond the next ply: λ in TD(λ).
const TRACE: f32 = 0.9;
/// A result a ply further off is worth this much, so that the net learns the way to a win.
const DISCOUNT: f32 = 0.998;

// One in this many…
/// …games has each house rule, or a short quiet limit.
const HOUSE_RULE_ODDS: u32 = 16;
/// …moves is random, which shows the net the mistakes that a search wades through.
const RANDOM_MOVE_ODDS: u32 = 24;
/// …moves is random in a game that has long been quiet and level, to stir it.
const STALE_MOVE_ODDS: u32 = 6;
/// …plies ends a game that is decided, short of the last few pieces.
const DECIDED_EXIT_ODDS: u32 = 5;

const DECIDED: f32 = 0.47;
const LEVEL: f32 = 0.08;
const STALE_PLIES: u16 = 16;

struct Ply {
    inputs: Inputs,
    /// The mover's expected result, less one half.
    edge: f32,
    best: Move,
    /// Whether the move played was the search's, so that what followed says something of this position.
    followed: bool,
}

pub(super) struct SelfPlay<'a, E> {
    pub(super) evaluator: &'a E,
    pub(super) nodes: u64,
}

impl<E: Evaluator> SelfPlay<'_, E> {
    pub(super) fn play(&self, seed: u64, samples: &mut Vec<Sample>) -> anyhow::Result<()> {
        let mut rng = Quick::new(seed);
        let rules = random_rules(&mut rng)?;
        let (mut game, mut plies) = (History::new(opening(&rules, &mut rng)), Vec::new());
        let params = Params::with(self.evaluator.has_policy(), |name| (name == "Contempt").then_some(0));
        let mut engine = engine(self.evaluator, &rules, params)?;
        let last_edge = loop {
            let position = *game.position();
            if let Some(ending) = game.ending() {
                break match ending.outcome {
                    Outcome::Draw => 0.0,
                    Outcome::Win(seat) if seat == position.mover() => 0.5,
                    Outcome::Win(_) => -0.5,
                };
            }
            let choice = engine.search(&game, &Limits::nodes(self.nodes))?;
            let edge = match choice.score {
                Some(Score::Centipieces(score)) => expectation(score as f32 / E::LOGISTIC_SCALE as f32) - 0.5,
                Some(Score::Mate(plies)) => 0.5 * plies.signum() as f32,
                _ => 0.0,
            };
            let decided = edge.abs() > DECIDED && position.our_pieces().min(position.their_pieces()) > 2;
            let stale = edge.abs() < LEVEL && position.quiet() > STALE_PLIES;
            if decided && rng.below(DECIDED_EXIT_ODDS) == 0 {
                break edge;
            }
            let followed = rng.below(if stale { STALE_MOVE_ODDS } else { RANDOM_MOVE_ODDS }) != 0;
            plies.push(Ply { inputs: Inputs::of(&position), edge, best: choice.best, followed });
            game.play(if followed { choice.best } else { careless_move(&position, &mut rng) });
        };
        label(&plies, last_edge, samples);
        Ok(())
    }
}

/// An engine with an evaluation that no option can name yet.
pub(super) fn engine(
    evaluator: &impl Evaluator,
    rules: &Rules,
    params: Params,
) -> Result<Engine<Position>, OutOfMemory> {
    Ok(Engine::around(Box::new(AlphaBeta::new(evaluator.clone(), 1, params)?), &Options::from(*rules)))
}

/// Walks the game backwards, from `last_edge` for whoever was to move when it stopped.
fn label(plies: &[Ply], last_edge: f32, samples: &mut Vec<Sample>) {
    let encode = |edge: f32| ((edge + 0.5) * f32::from(u16::MAX)) as u16;
    let mut later = last_edge;
    for ply in plies.iter().rev() {
        later = if ply.followed { (1.0 - TRACE) * ply.edge - TRACE * DISCOUNT * later } else { ply.edge };
        let (searched, hindsight) = (encode(ply.edge), encode(later));
        samples.push(Sample { inputs: ply.inputs, searched, hindsight, best: ply.best.bits().into() });
    }
}

/// A random move, most often one that leaves no jump.
fn careless_move(position: &Position, rng: &mut Quick) -> Move {
    let mut mv = position.random_move(Portable, rng.next());
    for _ in 0..2 {
        if position.play(mv).targets() != 0 {
            mv = position.random_move(Portable, rng.next());
        }
    }
    mv
}

fn random_rules(rng: &mut Quick) -> anyhow::Result<Rules> {
    let mut rules = Rules::default();
    let phased = rng.below(5) < 2;
    rules.set("Game", if phased { "yote-phased" } else { "yote" })?;
    let quiet_limit = format!("QuietLimit={}", 10 + rng.below(70));
    let blocked = ["Blocked=loss", "Blocked=count"][rng.below(2) as usize];
    for rule in ["MandatoryCapture=true", "RemoveFromHand=true", "ThreePieceDraw=true", blocked, &quiet_limit]
    {
        if rng.below(HOUSE_RULE_ODDS) == 0 {
            rules.assign(rule)?;
        }
    }
    Ok(rules)
}

fn opening(rules: &Rules, rng: &mut Quick) -> Position {
    let mut position = Position::start(rules);
    for _ in 0..2 + rng.below(if position.must_place() { 14 } else { 8 }) {
        position = position.play(careless_move(&position, rng));
    }
    position
}
