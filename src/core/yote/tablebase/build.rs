//! Solving every material up to a number of pieces, and counting the results.

use std::collections::TryReserveError;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::layout::Layout;
use super::material::Material;
use super::solve::{Goal, Solver};
use super::table::{Table, TableSet};
use super::{Verdict, file};
use crate::game::{Rules, Seat};
use crate::yote::{HouseRules, Position};

/// Solves one number of pieces after another, from the fewest up, on rayon's threads.
pub struct Builder {
    rules: Rules,
    solver: Solver,
    tables: TableSet,
}

/// The results over all positions of one material with empty hands, for the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    /// The mover's pieces, then the other side's.
    pub pieces: [u8; 2],
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The plies of the longest win, and a position that has it.
    pub longest: Option<(u16, Position)>,
}

impl Builder {
    /// Builds the tables that the engine plays by.
    pub fn for_play(rules: &Rules) -> Self {
        Self::new(rules, Goal::Progress)
    }

    /// Builds tables for `census` alone: hands are empty, distances run to the end of the game, and
    /// there is no quiet limit.
    pub fn for_census(rules: &Rules) -> Self {
        Self::new(rules, Goal::End)
    }

    fn new(rules: &Rules, goal: Goal) -> Self {
        let solver = Solver { rules: HouseRules::of(rules), goal, is_parallel: true };
        Self { rules: *rules, solver, tables: TableSet::default() }
    }

    fn materials(&self, pieces: u32) -> Vec<Material> {
        let mut materials = Material::all(pieces, self.solver.rules);
        materials.retain(|material| self.solver.goal == Goal::Progress || material.has_empty_hands());
        materials
    }

    /// How many entries the tables for exactly `pieces` have.
    pub fn entries(&self, pieces: u32) -> u64 {
        self.materials(pieces).into_iter().map(|material| Layout::new(material).entries() as u64).sum()
    }

    /// Solves exactly `pieces`, which needs every smaller number solved. `progress` is told of
    /// entries as they are finished.
    pub fn solve(&mut self, pieces: u32, progress: impl FnMut(u64)) -> Result<(), TryReserveError> {
        self.solver.solve(&self.materials(pieces), &mut self.tables, &|| false, progress)
    }

    /// Where in `folder` the tables for `pieces` belong.
    pub fn path(&self, folder: &Path, pieces: u32) -> PathBuf {
        folder.join(file::name(&self.rules, pieces))
    }

    /// Writes the solved tables for exactly `pieces`.
    pub fn write(&self, out: &mut dyn io::Write, pieces: u32) -> io::Result<()> {
        assert!(self.solver.goal == Goal::Progress, "a census is not for play");
        let tables: Vec<&Table> = self.solved(pieces).map(|(_, table)| table).collect();
        file::write(out, &self.rules, pieces, &tables)
    }

    /// Counts the solved positions of exactly `pieces` that have empty hands.
    pub fn census(&self, pieces: u32) -> Vec<Census> {
        let empty_handed = self.solved(pieces).filter(|(material, _)| material.has_empty_hands());
        empty_handed.map(|(material, table)| self.count(material, table)).collect()
    }

    pub(super) fn solved(&self, pieces: u32) -> impl Iterator<Item = (Material, &Table)> {
        let table = |material| (material, self.tables.get(material).expect("the tables are solved first"));
        self.materials(pieces).into_iter().map(table)
    }

    fn count(&self, material: Material, table: &Table) -> Census {
        let empty = || Census { pieces: material.board, ..Census::default() };
        let add = |mut census: Census, index| {
            let boards = table.layout.boards(index);
            let weight = table.layout.weight(boards);
            match table.verdict(index) {
                Verdict::Win(plies) => {
                    census.wins += weight;
                    census.notice(Some((
                        plies,
                        Position::from_parts(self.solver.rules, boards, [0, 0], Seat::P1, 0),
                    )));
                }
                Verdict::Draw => census.draws += weight,
                Verdict::Loss(_) => census.losses += weight,
            }
            census
        };
        (0..table.layout.entries()).into_par_iter().fold(empty, add).reduce(empty, Census::merge)
    }
}

impl Census {
    pub fn positions(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Keeps the earlier of two equally long wins, so that the threads do not choose the example.
    fn notice(&mut self, win: Option<(u16, Position)>) {
        if win.map(|(plies, _)| plies) > self.longest.map(|(plies, _)| plies) {
            self.longest = win;
        }
    }

    fn merge(mut self, later: Self) -> Self {
        self.notice(later.longest);
        Self {
            wins: self.wins + later.wins,
            draws: self.draws + later.draws,
            losses: self.losses + later.losses,
            ..self
        }
    }
}
