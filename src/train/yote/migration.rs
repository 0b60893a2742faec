//! Checkpoints of the first format, whose model has half the filters and no policy.

use super::model::Model;
use crate::yote::eval::net::inputs::{FACTS, PATTERNS, STAGES};
use crate::yote::eval::net::weights::{FILTERS, HIDDEN, LANES};
use crate::yote::rules::board::SQUARES;

/// The numbers of a head that do not belong to a filter.
const HEAD_TAIL: usize = 2 * HIDDEN + 16;

/// The old model in order: so many rows with a number for each filter, then so many other numbers.
fn parts() -> impl Iterator<Item = (usize, usize)> {
    let heads = [(HIDDEN, HEAD_TAIL); STAGES];
    [(PATTERNS + FACTS, 0)].into_iter().chain(heads).chain([(2 * SQUARES, 0), (HIDDEN, HEAD_TAIL), (1, 0)])
}

/// Lays out a number for each old weight as today's model does. What is new is zero, and so does nothing.
pub(super) fn widen(numbers: &mut Vec<f32>) {
    if numbers.len() != parts().map(|(rows, others)| rows * LANES + others).sum::<usize>() {
        return;
    }
    let (mut old, mut new) = (numbers.iter().copied(), Vec::new());
    for (rows, others) in parts() {
        for _ in 0..rows {
            new.extend(old.by_ref().take(LANES).chain([0.0; FILTERS - LANES]));
        }
        new.extend(old.by_ref().take(others));
    }
    new.resize(size_of::<Model>() / size_of::<f32>(), 0.0);
    *numbers = new;
}

#[cfg(test)]
mod tests {
    use bytemuck::{Pod, Zeroable};

    use super::*;
    use crate::train::yote::model::Geometry;

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct OldHead {
        hidden: [[f32; 64]; 32],
        hidden_bias: [f32; 32],
        output: [f32; 32],
        output_bias: [f32; 16],
    }

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct OldModel {
        patterns: [[f32; 64]; 5103],
        facts: [[f32; 64]; 520],
        heads: [OldHead; 4],
        pieces: [[[f32; 64]; 30]; 2],
        common_head: OldHead,
        bias: [f32; 64],
    }

    #[test]
    fn each_old_weight_keeps_its_meaning() {
        let mut old: Box<OldModel> = bytemuck::zeroed_box();
        (old.patterns[5102][62], old.facts[519][63], old.pieces[1][0][5], old.bias[7]) =
            (0.5, 0.25, 0.75, 1.0);
        (old.heads[3].hidden[31][9], old.heads[3].output[2], old.common_head.output[2]) = (1.0, 0.5, 0.25);
        let mut numbers = bytemuck::cast_slice(std::slice::from_ref(&*old)).to_vec();
        widen(&mut numbers);
        let mut model = Model::zeroed();
        model.numbers().copy_from_slice(&numbers);
        model.merge_shared(&Geometry::new());
        let net = model.rounded();
        let low_byte = |pattern: usize, lane: usize| net.patterns[pattern].0[lane] as u8;
        assert_eq!(
            (low_byte(5102, 62), low_byte(2, 5), net.layers.facts[519][63], net.layers.bias[7]),
            (128, 192, 64, 256)
        );
        assert_eq!(
            (
                net.layers.heads[3].hidden[4][31][1],
                net.layers.heads[3].output[2],
                net.layers.heads[0].output[2]
            ),
            (512, 768, 256)
        );
    }
}
