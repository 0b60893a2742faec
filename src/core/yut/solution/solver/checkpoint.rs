//! The solver's state between two sweeps: its stage, the values and the corrections.

use std::io;
use std::path::Path;

use super::{Solver, Stage};
use crate::container::{FileError, Format};
use crate::yut::solution::file;

const CHECKPOINT: Format =
    Format { tag: *b"YUT-CKP\n", version: 1, name: "a checkpoint of a Yut Nori solution" };
const STAGE_NUMBERS: usize = 2;

impl Solver {
    pub fn save(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let stage: [u16; STAGE_NUMBERS] = [self.stage.slice, self.stage.goal];
        let parts = [&stage[..], &self.values, bytemuck::cast_slice(&self.corrections)];
        file::write(&CHECKPOINT, out, self.plan.index.variant, &parts)
    }

    /// Goes on from what `save` wrote.
    pub fn restore(&mut self, path: &Path) -> Result<(), FileError> {
        let numbers = STAGE_NUMBERS + 2 * self.values.len();
        let (map, _) = file::map(&CHECKPOINT, path, self.plan.index.variant, numbers)?;
        let (stage, arrays) = bytemuck::cast_slice::<_, u16>(&map).split_at(STAGE_NUMBERS);
        let (values, corrections) = arrays.split_at(self.values.len());
        self.values.copy_from_slice(values);
        self.corrections.copy_from_slice(bytemuck::cast_slice(corrections));
        self.stage = Stage { slice: stage[0], goal: stage[1] };
        Ok(())
    }
}
