//! The first layer's weights for the board, between floats and the bytes of a net.

use crate::yote::eval::net::inputs::{PATTERNS, line_patterns};
use crate::yote::eval::net::weights::{FILTER_ONE, FILTERS, LANES, Weights};

pub(super) type Row = [f32; FILTERS];

/// A position has exactly one pattern of each line, so what a line's patterns have in common goes to the
/// bias. Each filter then gets the least gain at which the rest fits a byte.
pub(super) fn pack(patterns: &[Row; PATTERNS], weights: &mut Weights) {
    weights.layers.high_byte_worth = 256;
    for filter in 0..FILTERS {
        pack_filter(&patterns.each_ref().map(|row| row[filter] * FILTER_ONE as f32), filter, weights);
    }
}

fn pack_filter(exact: &[f32; PATTERNS], filter: usize, weights: &mut Weights) {
    let least = |line: &[f32]| line.iter().copied().fold(f32::MAX, f32::min);
    let width = |line: &[f32]| line.iter().copied().fold(f32::MIN, f32::max) - least(line);
    // The slack keeps a width of exactly 255 steps from needing the next gain, and still rounds to 255.
    let gain = (line_patterns().map(|line| width(&exact[line])).fold(1.0, f32::max) / 255.25).ceil();
    // A high byte is signed.
    let (lowest, worth) = if filter < LANES { (0, 1) } else { (-128, 256) };
    // Rounded once: an error for each line would shift every position alike.
    let bias: f32 = line_patterns().map(|line| least(&exact[line]) - f32::from(lowest) * gain).sum();
    weights.layers.bias[filter] = bias.round() as i16;
    for line in line_patterns() {
        let least = least(&exact[line.clone()]);
        for pattern in line {
            let byte = ((exact[pattern] - least) / gain).round() as i16 + lowest;
            weights.patterns[pattern].0[filter % LANES] += byte * worth;
        }
    }
    weights.layers.gains[filter] = gain as i16;
}

/// Sets one filter of `patterns`, each line's to a mean of zero, and gives its bias.
pub(super) fn unpack(weights: &Weights, filter: usize, patterns: &mut [Row; PATTERNS]) -> f32 {
    let weight = |pattern: usize| {
        let lane = weights.patterns[pattern].0[filter % LANES];
        let low = lane.wrapping_sub((lane >> 8).wrapping_mul(weights.layers.high_byte_worth));
        f32::from(if filter < LANES { low } else { lane >> 8 }) * f32::from(weights.layers.gains[filter])
    };
    let mut bias = f32::from(weights.layers.bias[filter]);
    for line in line_patterns() {
        let mean = line.clone().map(weight).sum::<f32>() / line.len() as f32;
        line.for_each(|pattern| patterns[pattern][filter] = (weight(pattern) - mean) / FILTER_ONE as f32);
        bias += mean;
    }
    bias / FILTER_ONE as f32
}
