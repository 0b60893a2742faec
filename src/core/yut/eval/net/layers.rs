//! The weights for one number of players, and the forward pass in integers.

use bytemuck::{Pod, Zeroable};

use super::inputs::Input;
use crate::cpu::{Cpu, layer};
use crate::game::MAX_SEATS;
use crate::yut::eval::softmax::SCORE_BITS;

/// The neurons of the first and second layers. Both are rectified.
pub const WIDE: usize = 128;
pub const NARROW: usize = 32;

/// Weights and activations are in units of 2^-11.
pub const UNIT_BITS: u32 = 11;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDE]);

/// A row in half the room: a step, and each weight as a signed number of steps.
pub(super) type PackedRow = [u8; 1 + WIDE];

impl Row {
    pub(super) fn pack(&self) -> PackedRow {
        let largest = self.0.iter().map(|weight| weight.unsigned_abs()).max().unwrap_or(0);
        let least = i32::from(largest.div_ceil(i8::MAX as u16).clamp(1, u8::MAX.into()));
        // A row that was read from a file keeps its step, and so loses nothing more.
        let is_exact = |step: &i32| self.0.iter().all(|&weight| i32::from(weight) % step == 0);
        let step = (least..=u8::MAX.into()).find(is_exact).unwrap_or(least);
        let steps = |weight: i16| (2 * i32::from(weight) + step).div_euclid(2 * step).clamp(-127, 127);
        std::array::from_fn(|at| if at == 0 { step } else { steps(self.0[at - 1]) } as u8)
    }

    pub(super) fn unpack([step, steps @ ..]: &PackedRow) -> Self {
        Self(steps.map(|steps| i16::from(steps as i8) * i16::from(*step)))
    }
}

/// Everything after the first layer.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// By pair of wide neurons, then by narrow neuron, which is the order that `vpmaddwd` wants.
    pub narrow: [[[i16; 2]; NARROW]; WIDE / 2],
    pub narrow_bias: [i16; NARROW],
    /// A score for each seat, in doublings of its odds.
    pub score: [[i16; NARROW]; MAX_SEATS],
    /// Only the first `MAX_SEATS` count; the rest keep the alignment.
    pub score_bias: [i16; NARROW],
}

#[derive(Clone, Debug)]
pub struct Layers {
    pub rows: Vec<Row>,
    pub head: Box<Head>,
}

impl Layers {
    #[inline(always)]
    pub(super) fn scores(&self, cpu: impl Cpu, inputs: &[Input]) -> [i32; MAX_SEATS] {
        let mut wide = [[0; 16]; WIDE / 16];
        for input in inputs {
            for (neurons, &weights) in wide.iter_mut().zip(self.rows[usize::from(input.row)].0.as_chunks().0)
            {
                *neurons = layer::add_scaled(cpu, *neurons, weights, input.strength);
            }
        }
        let mut rectified = [0; WIDE];
        for (neuron, &sum) in rectified.iter_mut().zip(wide.as_flattened()) {
            *neuron = sum.max(0);
        }
        match cpu.wider() {
            Some(wide) => wide.run(
                #[inline(always)]
                || self.finish(wide, &rectified),
            ),
            None => self.finish(cpu, &rectified),
        }
    }

    #[inline(always)]
    fn finish(&self, cpu: impl Cpu, wide: &[i16; WIDE]) -> [i32; MAX_SEATS] {
        let (sums, mut narrow) =
            (layer::dense::<_, true>(cpu, [0; NARROW], wide, &self.head.narrow), [0; NARROW]);
        for ((neuron, sum), bias) in narrow.iter_mut().zip(sums).zip(self.head.narrow_bias) {
            *neuron = ((sum >> UNIT_BITS) + i32::from(bias)).clamp(0, i16::MAX.into()) as i16;
        }
        let mut scores = [0; MAX_SEATS];
        for (seat, score) in scores.iter_mut().enumerate() {
            let bias = i32::from(self.head.score_bias[seat]) << UNIT_BITS;
            *score = bias.wrapping_add(layer::dot(&narrow, &self.head.score[seat]))
                >> (2 * UNIT_BITS - SCORE_BITS);
        }
        scores
    }
}

#[cfg(test)]
mod tests {
    use rand::RngCore;

    use super::*;
    use crate::cpu::{Portable, with_cpu};
    use crate::seed::Quick;

    #[test]
    fn a_packed_row_is_within_half_a_step_and_packs_to_itself() {
        let mut rng = Quick::new(1);
        for shift in 1..12 {
            let row = Row([(); WIDE].map(|()| rng.next() as i16 >> shift));
            let (packed, read) = (row.pack(), Row::unpack(&row.pack()));
            assert!(
                row.0.iter().zip(read.0).all(|(weight, read)| 2 * weight.abs_diff(read) <= packed[0].into())
            );
            assert_eq!(read.pack(), packed);
        }
    }

    #[test]
    fn both_instruction_sets_give_the_same_scores_for_any_weights() {
        let mut rng = Quick::new(1);
        for shift in 0..8 {
            let mut layers = Layers { rows: vec![Row::zeroed(); 50], head: Box::new(Head::zeroed()) };
            rng.fill_bytes(bytemuck::bytes_of_mut(&mut *layers.head));
            layers
                .rows
                .iter_mut()
                .flat_map(|row| &mut row.0)
                .for_each(|weight| *weight = rng.next() as i16 >> shift);
            let input = |row| Input { row, strength: rng.below(1 << 15) as i16 };
            let inputs: Vec<Input> = (0..50).map(input).collect();
            assert_eq!(with_cpu!(cpu => layers.scores(cpu, &inputs)), layers.scores(Portable, &inputs));
        }
    }
}
