//! Training positions, and the files that hold them.

use std::path::Path;

use anyhow::Context;
use bytemuck::{Pod, Zeroable};

use crate::container::{self, FileError, Format};
use crate::train::save;
use crate::yote::Move;
use crate::yote::eval::net::inputs::Inputs;

const FORMAT: Format = Format { tag: *b"YOTEDATA", version: 2, name: "Yote training data" };

/// A position with two estimates of the mover's expected result, where `u16::MAX` is a sure win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sample {
    pub(super) inputs: Inputs,
    /// What the search of this position found.
    pub(super) searched: u16,
    /// What the following searches found, the nearer ones counting more.
    pub(super) hindsight: u16,
    /// The bits of the move that the search chose, or 0 when it is not known.
    pub(super) best: u32,
}

impl Sample {
    #[inline(always)]
    pub(super) fn best(&self) -> Option<Move> {
        (self.best != 0).then_some(Move::from_bits(self.best as u16))
    }
}

pub(super) fn write(path: &Path, samples: &[Sample]) -> anyhow::Result<()> {
    save(path, &FORMAT.seal(bytemuck::cast_slice(samples)))
}

pub(super) fn read(path: &Path) -> anyhow::Result<Vec<Sample>> {
    let read = || -> Result<_, FileError> {
        let bytes = container::read(path)?;
        Ok(match FORMAT.open(&bytes)? {
            // Its samples end before `best`.
            (1, payload) => {
                let samples: Vec<[u32; 4]> = bytemuck::pod_collect_to_vec(payload);
                samples.into_iter().map(|[a, b, c, d]| bytemuck::cast([a, b, c, d, 0])).collect()
            }
            (_, payload) => bytemuck::pod_collect_to_vec(payload),
        })
    };
    read().with_context(|| format!("cannot read {}; delete it to play those games again", path.display()))
}

/// The expected result for these log-odds.
#[inline(always)]
pub(super) fn expectation(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
