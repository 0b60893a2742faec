//! The solver's state between two sweeps: its stage, the values and the corrections.

use std::io;
use std::path::Path;

use super::{Solver, Stage};
use crate::yut::solution::file::{FileError, Kind};

const CHECKPOINT: Kind = Kind { tag: *b"YUT-CKP\n", name: "a checkpoint of a Yut Nori solution" };
const STAGE_NUMBERS: usize = 2;

impl Solver {
    pub fn save(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let stage: [u16; STAGE_NUMBERS] = [self.stage.slice, self.stage.goal];
        let parts = [&stage[..], &self.values, bytemuck::cast_slice(&self.corrections)];
        CHECKPOINT.write(out, self.plan.index.variant, &parts)
    }

    /// Goes on from what `save` wrote.
    pub fn restore(&mut self, path: &Path) -> Result<(), FileError> {
        let numbers = STAGE_NUMBERS + 2 * self.values.len();
        let mut input = CHECKPOINT.open(path, self.plan.index.variant, numbers)?;
        let mut stage = [0; STAGE_NUMBERS];
        for part in [&mut stage[..], &mut self.values, bytemuck::cast_slice_mut(&mut self.corrections)] {
            input.read(part)?;
        }
        self.stage = Stage { slice: stage[0], goal: stage[1] };
        Ok(())
    }
}
