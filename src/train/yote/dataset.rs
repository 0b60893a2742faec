//! The positions of a fit. They are read a few files at a time, so their number is not limited by memory.

use std::path::PathBuf;

use rand::RngCore;
use rayon::prelude::*;

use super::sample::{self, Sample};
use crate::seed;

/// The files whose positions are shuffled together: about 90 MB.
const FILES_AT_ONCE: usize = 256;
/// One sample in this many is kept out of the fit, to measure it.
const HELD_OUT: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Part {
    Fitted,
    HeldOut,
}

pub(super) struct Dataset {
    files: Vec<PathBuf>,
}

impl Dataset {
    /// Refuses a damaged file now, and not hours into the fit.
    pub(super) fn open(files: Vec<PathBuf>) -> anyhow::Result<Self> {
        files.par_iter().try_for_each(|path| sample::read(path).map(drop))?;
        Ok(Self { files })
    }

    pub(super) fn files(&self) -> usize {
        self.files.len()
    }

    /// Visits that `part` of the samples in a random order, in blocks of about one size. With each block
    /// comes the share of all that lies before it, and the share that it is.
    pub(super) fn for_each_block(
        &self,
        part: Part,
        rng: &mut impl RngCore,
        mut visit: impl FnMut(&[Sample], f32, f32),
    ) -> anyhow::Result<()> {
        let mut files: Vec<_> = self.files.iter().collect();
        seed::shuffle(rng, &mut files);
        let blocks = files.len().div_ceil(FILES_AT_ONCE);
        for block in 0..blocks {
            let files = &files[block * files.len() / blocks..(block + 1) * files.len() / blocks];
            let read = files.par_iter().map(|path| Ok(part.of(sample::read(path)?)));
            let mut samples =
                read.collect::<Vec<_>>().into_iter().collect::<anyhow::Result<Vec<_>>>()?.concat();
            seed::shuffle(rng, &mut samples);
            visit(&samples, block as f32 / blocks as f32, 1.0 / blocks as f32);
        }
        Ok(())
    }
}

impl Part {
    /// A file's samples lie in game order, so whole games are held out, but for one.
    fn of(self, mut samples: Vec<Sample>) -> Vec<Sample> {
        let held_out = samples.split_off(samples.len() - samples.len() / HELD_OUT);
        match self {
            Self::Fitted => samples,
            Self::HeldOut => held_out,
        }
    }
}
