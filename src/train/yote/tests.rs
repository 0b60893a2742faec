use super::model::{Geometry, Slopes};
use super::policy::Question;
use super::*;
use crate::cpu::Portable;
use crate::game::Game;
use crate::game::Internals;
use crate::seed::Quick;
use crate::yote::Position;
use crate::yote::eval::RATING_ONE;
use crate::yote::eval::net::inputs::Inputs;
use crate::yote::eval::net::policy::Tactics;
use crate::yote::rules::move_set::MoveSet;

struct Unwatched;

impl Watcher for Unwatched {
    fn begin(&self, _: Step, _: u64) {}
    fn advance(&self, _: u64) {}
    fn fitted(&self, _: Errors) {}
}

const TINY: Recipe =
    Recipe { seed: 3, games: CHUNK_GAMES + 5, nodes: 1, window: 2, epochs: 2, gate_games: 2 };

/// Every position of `games` random games under each of a few rule sets.
fn random_positions(seed: u64, games: usize) -> Vec<Position> {
    let rule_sets = [
        "yote",
        "yote-phased",
        "yote MandatoryCapture=true",
        "yote RemoveFromHand=true ThreePieceDraw=true",
        "yote Blocked=loss QuietLimit=20",
        "yote-phased MandatoryCapture=true RemoveFromHand=true Blocked=count",
    ];
    let (mut rng, mut positions) = (Quick::new(seed), Vec::new());
    for rules in rule_sets.repeat(games) {
        positions.extend(std::iter::successors(Some(Position::start(&rules.parse().unwrap())), |position| {
            let goes_on = position.ending().is_none() && !position.quiet_limit_reached();
            goes_on.then(|| position.play(position.random_move(Portable, rng.next())))
        }));
    }
    positions
}

fn weights(path: &str) -> Box<Weights> {
    Weights::decode(&std::fs::read(path).unwrap()).unwrap()
}

const SHIPPED: &str = "src/core/yote/eval/net/yote.net";

/// A random model, but for the shipped net's policy, since a new one is all zeros.
fn with_a_policy(seed: u64) -> Box<Model> {
    let mut model = Model::random(seed);
    for (policy, shipped) in model.policies.iter_mut().zip(&weights(SHIPPED).layers.policies) {
        policy.adopt(shipped);
    }
    model
}

#[test]
fn the_integer_net_follows_a_random_model() {
    assert_rounds_well(with_a_policy(1), 4.0, 0.2);
}

/// These weights are rounded already, so any error in rounding them again is the same for a whole line.
#[test]
fn the_integer_net_follows_a_model_with_the_shipped_weights() {
    let mut model = Model::random(1);
    model.adopt(&weights(SHIPPED));
    assert_rounds_well(model, 8.0, 0.2);
}

/// The tolerances are in centipieces and in log-odds.
fn assert_rounds_well(mut model: Box<Model>, score_tolerance: f32, rating_tolerance: f32) {
    let geometry = Geometry::new();
    let transposed = model.merge_shared(&geometry);
    let mut evaluator = NetEvaluator::new(Net::from_file(&model.rounded().encode()).unwrap());
    for position in random_positions(1, 2) {
        let inputs = Inputs::of(&position);
        let pass = model.forward(&geometry, &transposed, &inputs);
        let (exact, rounded) = (100.0 * pass.log_odds, evaluator.evaluate(Portable, &position) as f32);
        assert!((exact - rounded).abs() < score_tolerance, "{position}: {exact} against {rounded}");

        let (legal, tactics, mut ratings) = (MoveSet::legal(&position), Tactics::of(&position), [0; _]);
        evaluator.rate_quiets(Portable, &position, &mut ratings);
        legal.for_each_slot(|slot| {
            let exact =
                model.policies[inputs.stage()].rate(&pass.activations(), slot, Some(tactics.case(slot)));
            let rounded = f32::from(ratings[slot]) / RATING_ONE as f32;
            assert!(
                (exact.max(-16.0) - rounded).abs() < rating_tolerance,
                "{position}: {exact} against {rounded}"
            );
        });
    }
}

#[test]
fn a_model_that_adopts_a_net_of_either_format_scores_as_it_does() {
    for net in ["tests/formats/yote-1.net", SHIPPED].map(weights) {
        let (geometry, mut model) = (Geometry::new(), Model::random(1));
        model.adopt(&net);
        let (transposed, mut evaluator) = (model.merge_shared(&geometry), NetEvaluator::new(Net::new(&net)));
        for position in random_positions(3, 2) {
            let adopted = 100.0 * model.forward(&geometry, &transposed, &Inputs::of(&position)).log_odds;
            let original = evaluator.evaluate(Portable, &position) as f32;
            assert!((adopted - original).abs() < 8.0, "{position}: {adopted} against {original}");
        }
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_score_and_of_the_ratings() {
    let (geometry, position) = (Geometry::new(), random_positions(2, 1)[20]);
    let inputs = Inputs::of(&position);
    let quiet = position.moves().into_iter().find(|mv| !mv.is_jump()).unwrap();
    let (question, stage) = (Question::new(&position, quiet).unwrap(), inputs.stage());
    let merged = |nudge: Option<(usize, f32)>| {
        let mut model = with_a_policy(2);
        nudge.into_iter().for_each(|(index, by)| model.numbers()[index] += by);
        let transposed = model.merge_shared(&geometry);
        let pass = model.forward(&geometry, &transposed, &inputs);
        (model, pass)
    };
    // The loss is the score plus the first choice's rating.
    let (choice, case) = question.choices[0];
    let loss = |nudge| {
        let (model, pass) = merged(Some(nudge));
        pass.log_odds + model.policies[stage].rate(&pass.activations(), choice, case)
    };
    let ((model, pass), mut gradient) = (merged(None), Model::zeroed());
    let activations = model.policies[stage].backward(
        &pass.activations(),
        &question,
        &[1.0],
        1.0,
        &mut gradient.policies[stage],
    );
    model.backward(&inputs, &pass, &Slopes { log_odds: 1.0, activations }, &mut gradient);
    gradient.collect_shared(&geometry);
    let steep: Vec<_> =
        gradient.numbers().iter().copied().enumerate().filter(|(_, slope)| slope.abs() > 0.02).collect();
    assert!(steep.len() > 100);
    for &(index, slope) in
        steep.iter().step_by(steep.len() / 30).chain(steep.iter().rev().step_by(20).take(6))
    {
        let [above, below] = [2e-4, -2e-4].map(|by| loss((index, by)));
        assert!(((above - below) / 4e-4 - slope).abs() < 0.01, "weight {index}");
    }
}

#[test]
fn a_run_from_a_net_goes_on_from_it_and_refuses_another() {
    let (folder, old) = (tempfile::tempdir().unwrap(), Path::new("tests/formats/yote-1.net"));
    let trainer = Trainer::open(folder.path().into()).unwrap();
    assert!(trainer.start_from(Path::new("README.md")).is_err() && !trainer.has_first_net());
    trainer.start_from(old).unwrap();
    trainer.generation(1, &Recipe { games: 4, epochs: 1, ..TINY }, &Unwatched).unwrap();
    let [mut first, mut trained] = [old, &folder.path().join("generation-01.net")]
        .map(|path| NetEvaluator::new(Net::load(path).unwrap()));
    let scores = random_positions(4, 1)
        .into_iter()
        .map(|position| [first.evaluate(Portable, &position), trained.evaluate(Portable, &position)]);
    let (size, change) =
        scores.fold((0, 0), |(size, change), [a, b]| (size + a.abs(), change + (a - b).abs()));
    assert!(trained.has_policy() && change < size / 10, "{change} of {size}");

    trainer.start_from(old).unwrap();
    let refusal = trainer.start_from(Path::new("tests/formats/yote-2.net")).unwrap_err();
    assert!(refusal.to_string().contains("did not start from this net"), "{refusal}");
}

#[test]
fn an_interrupted_generation_resumes_to_the_same_net_on_other_threads_and_refuses_other_settings() {
    let folder = tempfile::tempdir().unwrap();
    let train = |recipe| Trainer::open(folder.path().into())?.generation(1, &recipe, &Unwatched);
    let file = |name: &str| folder.path().join(name);
    train(TINY).unwrap();
    let net = std::fs::read(file("generation-01.net")).unwrap();
    for lost in
        ["generation-01.gate.toml", "generation-01.net", "generation-01.checkpoint", "games/01-00001.data"]
    {
        std::fs::remove_file(file(lost)).unwrap();
    }
    assert!(train(Recipe { nodes: 2, ..TINY }).unwrap_err().to_string().contains("other settings"));
    rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| train(TINY)).unwrap();
    assert!(std::fs::read(file("generation-01.net")).unwrap() == net);
}

#[test]
fn shards_play_each_game_once_and_give_the_net_of_one_machine() {
    let [whole, sharded] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let recipe = Recipe { epochs: 1, ..TINY };
    let shards = [2, 1].map(|number| (Trainer::open_shared(sharded.path().into()).unwrap(), number));
    for ((trainer, number), files) in shards.into_iter().zip(1..) {
        assert_eq!(trainer.play_shard(Shard { number, count: 2 }, &recipe, &Unwatched).unwrap(), 1);
        assert_eq!(std::fs::read_dir(sharded.path().join("games")).unwrap().count(), files);
    }
    let [whole, sharded] = [&whole, &sharded].map(|folder| {
        Trainer::open(folder.path().into()).unwrap().generation(1, &recipe, &Unwatched).unwrap();
        std::fs::read(folder.path().join("generation-01.net")).unwrap()
    });
    assert!(whole == sharded);
}

#[test]
fn the_gate_accepts_only_what_its_test_has_proven() {
    let (net, recipe) = (NetEvaluator::new(Net::embedded().unwrap()), Recipe { gate_games: 2000, ..TINY });
    let clear = gate::play(&net, &Classical, &recipe, 1, &Unwatched).unwrap();
    assert!(clear.passed() && clear.games() < 2000, "{clear:?}");
    let short = gate::play(&net, &Classical, &Recipe { gate_games: 20, ..recipe }, 1, &Unwatched).unwrap();
    assert!(short.gain().elo > 0.0 && !short.passed() && short.games() == 20, "{short:?}");
}

#[test]
fn a_fit_goes_on_from_the_weights_of_the_best_fit_before_their_rounding() {
    let folder = tempfile::tempdir().unwrap();
    let (trainer, recipe) =
        (Trainer::open(folder.path().into()).unwrap(), Recipe { games: 2, epochs: 1, ..TINY });
    trainer.start_from(Path::new(SHIPPED)).unwrap();
    trainer.generation(1, &recipe, &Unwatched).unwrap();
    std::fs::write(folder.path().join("generation-01.gate.toml"), "pairs = [0, 0, 0, 0, 2]").unwrap();
    // No net can hold this, since merging spreads the shared parts over the rest.
    let mut fitted = trainer.checkpoint(1, Model::zeroed().numbers().to_vec()).unwrap();
    let shared = std::mem::offset_of!(Model, policies) / size_of::<f32>() - 216;
    fitted.weights[shared] = 0.5;
    fitted.save(&trainer.folder.checkpoint(1)).unwrap();
    trainer.generation(2, &recipe, &Unwatched).unwrap();
    let next = trainer.checkpoint(2, Model::zeroed().numbers().to_vec()).unwrap();
    assert!((next.weights[shared] - 0.5).abs() < 0.01, "{}", next.weights[shared]);
}

#[test]
fn a_training_folder_of_format_1_still_opens() {
    let (stored, copy) = (std::path::Path::new("tests/formats/training-1"), tempfile::tempdir().unwrap());
    let folder = Folder::open(copy.path().into()).unwrap();
    for name in ["generation-01.recipe.toml", "generation-01.gate.toml", "games/01-00000.data"] {
        std::fs::copy(stored.join(name), copy.path().join(name)).unwrap();
    }
    let recipe = Recipe { seed: 1, games: 1, nodes: 20, window: 6, epochs: 1, gate_games: 4 };
    folder.claim_recipe(1, &recipe).unwrap();
    assert_eq!(folder.read_gate(1).unwrap().unwrap().games(), 4);
    let samples = sample::read(&folder.chunk(1, 0)).unwrap();
    let first = samples[0];
    assert_eq!((samples.len(), first.inputs.them, first.inputs.lead(), first.hindsight), (36, 512, 6, 65447));
    assert!(samples.iter().all(|sample| sample.best().is_none()));
}

#[test]
fn training_data_of_format_2_still_has_its_moves() {
    let samples = sample::read(Path::new("tests/formats/training-2/01-00000.data")).unwrap();
    assert!(samples.len() > 20);
    for sample in samples {
        assert_eq!(
            sample.inputs.position().parse_move(&sample.best().unwrap().to_string()).ok(),
            sample.best()
        );
    }
}

#[test]
fn making_an_early_generation_again_leaves_a_later_net_the_best() {
    let folder = tempfile::tempdir().unwrap();
    let (trainer, file) =
        (Trainer::open(folder.path().into()).unwrap(), |name: &str| folder.path().join(name));
    for number in 1..=2 {
        trainer.folder.claim_recipe(number, &TINY).unwrap();
        std::fs::write(trainer.folder.net(number), number.to_string()).unwrap();
        std::fs::write(file(&format!("generation-0{number}.gate.toml")), "pairs = [0, 0, 0, 0, 2]").unwrap();
    }
    assert!(trainer.generation(1, &TINY, &Unwatched).unwrap().passed());
    assert_eq!(std::fs::read(file("best.net")).unwrap(), b"2");
}
