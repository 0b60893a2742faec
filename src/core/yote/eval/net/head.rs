//! From the pooled filters to a score. All sums wrap, so that any weights give the same answer on
//! every code path.

use super::weights::{
    FILTERS, HIDDEN_CEILING, HIDDEN_ONE, HIDDEN_WEIGHT_ONE, Head, LOGISTIC_SCALE, OUTPUT_WEIGHT_ONE,
    POOLED_ONE,
};
use crate::cpu::{Cpu, layer};

const HIDDEN_SHIFT: u32 = (POOLED_ONE * HIDDEN_WEIGHT_ONE / HIDDEN_ONE).ilog2();

impl Head {
    /// In centipieces.
    #[inline(always)]
    pub(super) fn score(&self, cpu: impl Cpu, pooled: &[i16; FILTERS]) -> i32 {
        let sums = layer::dense::<_, false>(cpu, self.hidden_bias, pooled, &self.hidden);
        let mut output = self.output_bias;
        for (sum, weight) in sums.into_iter().zip(self.output) {
            let unit = (sum >> HIDDEN_SHIFT).clamp(0, HIDDEN_CEILING * HIDDEN_ONE);
            output = output.wrapping_add(unit.wrapping_mul(weight));
        }
        (i64::from(output) * i64::from(LOGISTIC_SCALE) / i64::from(HIDDEN_ONE * OUTPUT_WEIGHT_ONE)) as i32
    }
}
