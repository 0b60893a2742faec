//! The patterns' weights as the evaluation reads them: a pattern's four mirror images lie side by side.

use super::inputs::{self, Inputs, LINES, PATTERNS};
use super::weights::Half;
use crate::cpu::Cpu;
use crate::yote::rules::board::SYMMETRIES;

/// Where a pattern lies, in bytes.
#[derive(Clone, Copy)]
pub(super) struct Place(usize);

pub(super) struct Orbits {
    rows: Vec<Half>,
    /// Each pattern's row. The symmetries compose as their bits do, so an image's is this XOR the symmetry.
    numbers: Box<[u16; PATTERNS]>,
}

impl Orbits {
    pub(super) fn new(weights: &[Half; PATTERNS]) -> Self {
        let (mut rows, mut numbers) = (Vec::with_capacity(PATTERNS * 5 / 4), Box::new([0; _]));
        for (pattern, images) in inputs::reflections().into_iter().enumerate() {
            let images = images.map(usize::from);
            if images.iter().all(|&image| image >= pattern) {
                for image in images {
                    numbers[image] = rows.len() as u16;
                    rows.push(weights[image]);
                }
            }
        }
        Self { rows, numbers }
    }

    #[inline(always)]
    pub(super) fn find(&self, cpu: impl Cpu, inputs: Inputs) -> [Place; LINES] {
        let (patterns, mut places) = (inputs.patterns(cpu), [Place(0); _]);
        // Read back from memory, since lifting numbers out of a vector is slow.
        for (place, &pattern) in places.iter_mut().zip(std::hint::black_box(&patterns)) {
            // SAFETY: `Inputs::patterns` are below `PATTERNS`.
            let number = *unsafe { self.numbers.get_unchecked(usize::from(pattern)) };
            *place = Place(usize::from(number) * size_of::<Half>());
        }
        places
    }

    /// The weights of one pattern, under one symmetry.
    #[inline(always)]
    pub(super) fn row(&self, place: Place, symmetry: usize) -> &Half {
        let turn = symmetry % SYMMETRIES * size_of::<Half>();
        // SAFETY: every net has the same places, and the rows come in whole groups of four.
        unsafe { &*self.rows.as_ptr().byte_add(place.0 ^ turn) }
    }
}
