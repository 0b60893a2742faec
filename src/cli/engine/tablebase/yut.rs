//! `yote-engine tablebase --game yut`.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use indicatif::{HumanBytes, HumanCount};

use super::{BadInput, say};
use crate::cli::progress;
use crate::engine;
use crate::system::replace_file;
use crate::system::{self, Lock};
use crate::yut::solution::{self, Plan, Solution, Solver, Swept};
use crate::yut::{Position, Variant};

/// Solves `variant` into `folder`, which exists. A sweep that ends `interval` after the last checkpoint writes one.
pub(super) fn run(variant: Variant, folder: &Path, interval: Duration) -> anyhow::Result<()> {
    let path = folder.join(solution::file_name(variant));
    let (checkpoint, lock) = (path.with_extension("checkpoint"), path.with_extension("lock"));
    if let Ok(solution) = Solution::open(&path, variant) {
        say(&format!("{} is there already", path.display()));
        conclude(&solution, variant);
        return Ok(());
    }
    let cannot_write = |path: &Path| format!("cannot write '{}'", path.display());
    let Some(held) = Lock::take(&lock).with_context(|| cannot_write(&lock))? else {
        bail!(BadInput(format!("another process is writing '{}'", path.display())));
    };
    let mut solver = start(Plan::new(variant), folder, &checkpoint)?;
    let (started, mut saved) = (Instant::now(), Instant::now());
    let bar = progress::bar(0, "rows of this sweep");
    let show = |done: usize, rows: usize| {
        bar.set_length(rows as u64);
        bar.set_position(done as u64);
    };
    while let Some(Swept { left: [more, fewer], change, is_full, finishes_slice }) = solver.sweep(show) {
        let state = format!("{more} and {fewer} pieces left: largest change {change:.5}");
        if is_full {
            let (verdict, seconds) =
                (if finishes_slice { ", solved" } else { "" }, started.elapsed().as_secs_f64());
            progress::say(&bar, format_args!("{state}{verdict}, {seconds:.1} s"));
        }
        bar.reset();
        bar.set_message(state);
        if saved.elapsed() >= interval {
            replace_file(&checkpoint, |out| solver.save(out)).with_context(|| cannot_write(&checkpoint))?;
            saved = Instant::now();
        }
    }
    bar.finish_and_clear();
    replace_file(&path, |out| solver.write(out)).with_context(|| cannot_write(&path))?;
    drop((solver, held));
    // Neither is of use any more, and neither does harm if it stays.
    let _removed = [checkpoint, lock].map(std::fs::remove_file);
    say(&format!(
        "{}: {} bytes, {:.1} s",
        path.display(),
        path.metadata()?.len(),
        started.elapsed().as_secs_f64()
    ));
    conclude(
        &*Solution::open(&path, variant).with_context(|| format!("cannot read '{}'", path.display()))?,
        variant,
    );
    Ok(())
}

fn start(plan: Plan, folder: &Path, checkpoint: &Path) -> anyhow::Result<Solver> {
    let (memory, disk) = (plan.memory(rayon::current_num_threads()), plan.disk());
    let (positions, needs) = (HumanCount(plan.positions()), [memory, disk].map(HumanBytes));
    say(&format!("{positions} positions: this takes up to {} of memory and {} of disk", needs[0], needs[1]));
    if let Some(free) = system::free_memory().into_iter().chain(engine::system_limit()).min() {
        ensure!(free >= memory, "not enough memory: it takes {}, and {} is free", needs[0], HumanBytes(free));
    }
    if let Some(free) = system::free_disk(folder) {
        let free = free + checkpoint.metadata().map_or(0, |file| file.len());
        let (folder, has) = (folder.display(), HumanBytes(free));
        ensure!(free >= disk, "not enough room in '{folder}': it takes {}, and {has} is free", needs[1]);
    }
    let mut solver =
        Solver::new(plan).with_context(|| format!("not enough memory: it takes {}", needs[0]))?;
    if checkpoint.exists() {
        let name = checkpoint.display();
        let refusal = |cause| {
            BadInput(format!("the checkpoint '{name}' is refused: {cause}; delete it to start again"))
        };
        solver.restore(checkpoint).map_err(refusal)?;
        say(&format!("resuming from {name}"));
    }
    Ok(solver)
}

fn conclude(solution: &Solution, variant: Variant) {
    say(&format!("the first player wins {:.5}", solution.chance(&Position::opening(variant))));
}
