use std::path::Path;

use super::check::{largest, residual, residuals_and_sums, root_mean_square};
use super::*;
use crate::container::FileError;
use crate::cpu::Portable;
use crate::game::{Game, Internals, Rules};
use crate::seed::Quick;

/// What the manual promises of every value.
const PROMISED: f64 = 1e-4;

fn variant(options: &str) -> Variant {
    Variant::of(&format!("yut {options}").parse::<Rules>().unwrap())
}

fn finish(mut solver: Solver, path: &Path) -> Vec<u8> {
    while solver.sweep(|_, _| {}).is_some() {}
    solver.write(&mut std::fs::File::create(path).unwrap()).unwrap();
    std::fs::read(path).unwrap()
}

fn solved(plan: Plan, variant: Variant) -> std::sync::Arc<Solution> {
    let folder = tempfile::tempdir().unwrap();
    finish(Solver::new(plan).unwrap(), &folder.path().join("solution"));
    let solution = Solution::open(&folder.path().join("solution"), variant).unwrap();
    // Windows keeps a file that is mapped.
    let _kept = folder.close();
    solution
}

/// The positions between the turns of random games.
fn samples(variant: Variant) -> impl Iterator<Item = Position> {
    let (start, mut rng) = (Position::opening(variant), Quick::new(1));
    let next = move |position: &Position| {
        let next = position.play(position.random_move(Portable, rng.next()));
        Some(if next.winner().is_some() { start } else { next })
    };
    std::iter::successors(Some(start), next).filter(|position| position.hand().is_empty()).step_by(7)
}

#[test]
fn every_value_is_that_of_one_turn_played_out_under_each_rule() {
    for options in [
        "Pieces=2",
        "Pieces=2 BackDo=true Shortcuts=optional",
        "Pieces=2 BackDo=true DoubleThrow=false Finish=pass",
    ] {
        let solution = solved(Plan::new(variant(options)), variant(options));
        let residuals = samples(variant(options)).take(40).map(|position| residual(&solution, &position));
        let largest = largest(&residuals.collect::<Vec<_>>());
        assert!(largest < PROMISED / 2.0, "{options}: {largest}");
    }
}

#[test]
#[ignore = "checks the solution that YUT_SOLUTION names, for the rules in YUT_RULES"]
fn ten_thousand_values_of_a_file_are_those_of_one_turn_played_out() {
    let (path, options) =
        (std::env::var("YUT_SOLUTION").unwrap(), std::env::var("YUT_RULES").unwrap_or_default());
    let solution = Solution::open(Path::new(&path), variant(&options)).unwrap();
    let [residuals, sums] = residuals_and_sums(&solution, 10_000);
    for (name, numbers) in [("residuals", &residuals), ("sums", &sums)] {
        println!(
            "{name}: root mean square {:.7}, largest {:.7}",
            root_mean_square(numbers),
            largest(numbers)
        );
    }
    assert!(largest(&residuals) < PROMISED && root_mean_square(&sums) < PROMISED / 3.0);
}

#[test]
fn rows_that_are_worked_out_again_for_lack_of_memory_give_the_same_values() {
    let variant = variant("Pieces=2");
    let [roomy, cramped] = [Plan::new(variant), Plan::within(variant, 300_000)];
    assert!(cramped.memory(1) + 1_000_000 < roomy.memory(1));
    let [roomy, cramped] = [roomy, cramped].map(|plan| solved(plan, variant));
    let difference =
        |position: Position| f64::from(roomy.chance(&position) - cramped.chance(&position)).abs();
    assert!(samples(variant).take(5000).map(difference).all(|difference| difference < PROMISED));
}

#[test]
fn the_positions_are_counted_and_each_has_its_own_entry() {
    assert_eq!(Index::new(variant("")).positions, 1_064_324_886);
    let index = Index::new(variant("Pieces=2 Finish=pass"));
    let (sides, mut next) = (&index.sides[1..], 0);
    for rival in sides {
        for mover in sides.iter().filter(|mover| mover.stations & rival.stations == 0) {
            assert_eq!(index.entry(mover.team, rival.team), next);
            next += 1;
        }
    }
    assert_eq!(next, index.positions);
}

#[test]
fn a_solver_that_is_restored_after_every_sweep_writes_the_same_file() {
    let (folder, variant) = (tempfile::tempdir().unwrap(), variant("Pieces=1 BackDo=true"));
    let (checkpoint, path) = (folder.path().join("checkpoint"), folder.path().join("solution"));
    let fresh = || Solver::new(Plan::new(variant)).unwrap();
    let (mut solver, mut sweeps) = (fresh(), 0);
    while solver.sweep(|_, _| {}).is_some() {
        solver.save(&mut std::fs::File::create(&checkpoint).unwrap()).unwrap();
        solver = fresh();
        solver.restore(&checkpoint).unwrap();
        sweeps += 1;
        assert!(sweeps < 100);
    }
    assert!(finish(solver, &path) == finish(fresh(), &path));

    let mut other = Solver::new(Plan::new(self::variant("Pieces=1"))).unwrap();
    assert!(matches!(other.restore(&checkpoint), Err(FileError::OtherRules { .. })));
    assert!(matches!(other.restore(&path), Err(FileError::WrongKind(_))));
}

#[test]
fn a_checkpoint_of_format_1_is_finished() {
    let (folder, variant) = (tempfile::tempdir().unwrap(), variant("Pieces=1"));
    let mut solver = Solver::new(Plan::new(variant)).unwrap();
    solver.restore(Path::new("../../tests/formats/yut-solution-1/yut_Pieces=1.checkpoint")).unwrap();
    let sample = std::fs::read("../../tests/formats/yut-solution-1/yut_Pieces=1.yts").unwrap();
    assert!(finish(solver, &folder.path().join("solution")) == sample);
}
