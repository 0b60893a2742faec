//! The net in floating point, as it is fitted. Sums have a fixed order, so every CPU gets the same weights.

use std::f32::consts::LN_2;

use bytemuck::{Pod, Zeroable};
use rand::RngCore;

use crate::game::MAX_SEATS;
use crate::seed::unit;
use crate::train::vectors::dot;
use crate::yut::eval::Net;
use crate::yut::eval::net::inputs::{self, FULL, Input};
use crate::yut::eval::net::layers::{Head, Layers, NARROW, Row, UNIT_BITS, WIDE};

/// The end of the list of weights; the first layer's rows come before it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FloatHead {
    narrow: [[f32; NARROW]; WIDE],
    narrow_bias: [f32; NARROW],
    score: [[f32; NARROW]; MAX_SEATS],
    score_bias: [f32; MAX_SEATS],
}

const HEAD_WEIGHTS: usize = size_of::<FloatHead>() / size_of::<f32>();

fn split(weights: &[f32]) -> (&[[f32; WIDE]], &FloatHead) {
    let (rows, head) = weights.split_at(weights.len() - HEAD_WEIGHTS);
    (rows.as_chunks().0, &bytemuck::cast_slice(head)[0])
}

fn split_mut(weights: &mut [f32]) -> (&mut [[f32; WIDE]], &mut FloatHead) {
    let (rows, head) = weights.split_at_mut(weights.len() - HEAD_WEIGHTS);
    (rows.as_chunks_mut().0, &mut bytemuck::cast_slice_mut(head)[0])
}

pub(super) fn random_weights(players: usize, rng: &mut impl RngCore) -> Vec<f32> {
    let mut weights = vec![0.0; inputs::rows(players) * WIDE + HEAD_WEIGHTS];
    let (rows, head) = split_mut(&mut weights);
    let mut fill =
        |weights: &mut [f32], spread: f32| weights.fill_with(|| (2.0 * unit(rng) as f32 - 1.0) * spread);
    fill(rows[..inputs::unpaired_rows(players)].as_flattened_mut(), 0.1);
    fill(head.narrow.as_flattened_mut(), 0.2);
    fill(head.score[..players].as_flattened_mut(), 0.2);
    head.narrow_bias.fill(0.1);
    weights
}

/// Gives numbers from a checkpoint that lacks the later rows a zero for each weight of those.
pub(super) fn add_missing_rows(players: usize, numbers: &mut Vec<f32>) {
    let (had, has) = (inputs::first_rows(players) * WIDE, inputs::rows(players) * WIDE);
    if numbers.len() == had + HEAD_WEIGHTS {
        numbers.splice(had..had, std::iter::repeat_n(0.0, has - had));
    }
}

/// The reverse of `quantise`.
pub(super) fn weights_of(net: &Net) -> Vec<f32> {
    let (players, Layers { rows, head }) = net.parts();
    let float = |weight: i16| f32::from(weight) / (1 << UNIT_BITS) as f32;
    let head = FloatHead {
        narrow: std::array::from_fn(|from| head.narrow[from / 2].map(|pair| float(pair[from % 2]))),
        narrow_bias: head.narrow_bias.map(float),
        score: head.score.map(|weights| weights.map(float)),
        score_bias: std::array::from_fn(|seat| float(head.score_bias[seat])),
    };
    let mut weights: Vec<f32> = rows.iter().flat_map(|row| row.0.map(float)).collect();
    weights.resize(inputs::rows(players) * WIDE, 0.0);
    weights.extend_from_slice(bytemuck::cast_slice(&[head]));
    weights
}

pub(super) fn quantise(players: usize, weights: &[f32]) -> Net {
    let round = |weight: f32| (weight * (1 << UNIT_BITS) as f32 + 0.5f32.copysign(weight)) as i16;
    let (rows, head) = split(weights);
    let pair =
        |pair: usize| std::array::from_fn(|to| [0, 1].map(|half| round(head.narrow[2 * pair + half][to])));
    let head = Box::new(Head {
        narrow: std::array::from_fn(pair),
        narrow_bias: head.narrow_bias.map(round),
        score: head.score.map(|weights| weights.map(round)),
        score_bias: std::array::from_fn(|seat| head.score_bias.get(seat).copied().map_or(0, round)),
    });
    Net::new(players, Layers { rows: rows.iter().map(|row| Row(row.map(round))).collect(), head })
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, values: &[f32; N]) {
    for at in 0..N {
        sum[at] += scale * values[at];
    }
}

/// One forward pass, with what the backward pass needs.
pub(super) struct Pass {
    wide: [f32; WIDE],
    /// The wide neurons that fire, which are the minority.
    firing: [u8; WIDE],
    fired: usize,
    narrow: [f32; NARROW],
    /// In the order of play, the mover first.
    pub(super) chances: [f32; MAX_SEATS],
}

impl Pass {
    #[inline(always)]
    pub(super) fn forward(weights: &[f32], players: usize, inputs: &[Input]) -> Self {
        let (rows, head) = split(weights);
        let mut wide = [0.0; WIDE];
        for input in inputs {
            add_scaled(&mut wide, f32::from(input.strength) / f32::from(FULL), &rows[usize::from(input.row)]);
        }
        let (mut firing, mut fired) = ([0; WIDE], 0);
        for (neuron, &level) in wide.iter().enumerate() {
            firing[fired % WIDE] = neuron as u8;
            fired += usize::from(level > 0.0);
        }
        let mut narrow = head.narrow_bias;
        for neuron in firing[..fired].iter().map(|&neuron| usize::from(neuron) % WIDE) {
            add_scaled(&mut narrow, wide[neuron], &head.narrow[neuron]);
        }
        narrow.iter_mut().for_each(|level| *level = level.max(0.0));
        let mut chances = [0.0; MAX_SEATS];
        for (seat, odds) in chances[..players].iter_mut().enumerate() {
            const MOST_DOUBLINGS: f32 = 60.0;
            let score = head.score_bias[seat] + dot(&narrow, &head.score[seat]);
            *odds = libm::exp2f(score.clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS));
        }
        let total: f32 = chances.iter().sum();
        Self { wide, firing, fired, narrow, chances: chances.map(|odds| odds / total) }
    }

    /// Adds `scale` times the gradient of the cross-entropy, given by how much each of `chances` is too high.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        weights: &[f32],
        inputs: &[Input],
        errors: [f32; MAX_SEATS],
        scale: f32,
        gradient: &mut [f32],
    ) {
        let ((_, head), (row_slopes, slopes)) = (split(weights), split_mut(gradient));
        let mut narrow = [0.0; NARROW];
        for (seat, error) in errors.into_iter().enumerate() {
            let slope = error * scale * LN_2;
            slopes.score_bias[seat] += slope;
            add_scaled(&mut slopes.score[seat], slope, &self.narrow);
            add_scaled(&mut narrow, slope, &head.score[seat]);
        }
        for (slope, level) in narrow.iter_mut().zip(self.narrow) {
            *slope = if level > 0.0 { *slope } else { 0.0 };
        }
        add_scaled(&mut slopes.narrow_bias, 1.0, &narrow);
        let mut wide = [0.0; WIDE];
        for neuron in self.firing[..self.fired].iter().map(|&neuron| usize::from(neuron) % WIDE) {
            add_scaled(&mut slopes.narrow[neuron], self.wide[neuron], &narrow);
            wide[neuron] = dot(&narrow, &head.narrow[neuron]);
        }
        for input in inputs {
            add_scaled(
                &mut row_slopes[usize::from(input.row)],
                f32::from(input.strength) / f32::from(FULL),
                &wide,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::seed::Quick;
    use crate::yut::Position;
    use crate::yut::eval::Evaluator;
    use crate::yut::eval::net::inputs::Inputs;

    fn example() -> (Position, Vec<f32>) {
        let rules = "yut Players=3 BackDo=true".parse().unwrap();
        let position = Position::parse("0,5,5,h/0,0,3,22/1,7,h,h 1 yut throw", &rules).unwrap();
        (position, random_weights(3, &mut Quick::new(1)).iter().map(|weight| 2.0 * weight).collect())
    }

    #[test]
    fn the_integer_net_agrees_with_the_fitted_one() {
        let (position, weights) = example();
        let fitted = Pass::forward(&weights, 3, Inputs::default().of(&position, true)).chances;
        let shipped = quantise(3, &weights).estimate(&position);
        assert!(
            (0..MAX_SEATS).all(|seat| (fitted[seat] - shipped[seat]).abs() < 2e-3),
            "{fitted:?} {shipped:?}"
        );
    }

    #[test]
    fn a_net_gives_back_its_weights() {
        let weights = example().1;
        let again = weights_of(&quantise(3, &weights));
        assert!(weights.len() == again.len() && weights.iter().zip(again).all(|(a, b)| (a - b).abs() < 3e-4));
    }

    #[test]
    fn the_gradient_predicts_the_change_in_loss() {
        let ((position, weights), target) = (example(), [0.1, 0.7, 0.2, 0.0]);
        let (mut room, mut gradient) = (Inputs::default(), vec![0.0; weights.len()]);
        let inputs = room.of(&position, true);
        let pass = Pass::forward(&weights, 3, inputs);
        let errors = std::array::from_fn(|seat| pass.chances[seat] - target[seat]);
        pass.backward(&weights, inputs, errors, 1.0, &mut gradient);
        let loss = |step: f32| {
            let moved: Vec<f32> =
                weights.iter().zip(&gradient).map(|(weight, slope)| weight + step * slope).collect();
            let chances = Pass::forward(&moved, 3, inputs).chances;
            (0..3).map(|seat| -target[seat] * chances[seat].ln()).sum::<f32>()
        };
        let (measured, predicted) =
            ((loss(1e-4) - loss(-1e-4)) / 2e-4, gradient.iter().map(|g| g * g).sum::<f32>());
        assert!((measured / predicted - 1.0).abs() < 0.01, "{measured} {predicted}");
    }
}
