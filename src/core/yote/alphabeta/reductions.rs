//! How much less deeply a late move is searched, before adjustments.

use super::params::Params;

/// Reductions are counted in this fraction of a ply.
pub(super) const PLY: i32 = 256;
const SIZE: usize = 32;

pub(super) struct Reductions([[i16; SIZE]; SIZE]);

impl Reductions {
    pub(super) fn new(params: &Params) -> Self {
        let logarithms: [f64; SIZE] = std::array::from_fn(|n| libm::log(n.max(1) as f64));
        let growth = f64::from(params.reduction_growth);
        Self(logarithms.map(|depth| {
            logarithms.map(|moves| params.reduction_base as i16 + (growth * depth * moves) as i16)
        }))
    }

    #[inline(always)]
    pub(super) fn get(&self, depth: i32, moves: i32) -> i32 {
        self.0[(depth as usize).min(SIZE - 1)][(moves as usize).min(SIZE - 1)].into()
    }
}
