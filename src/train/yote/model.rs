//! The Yote net in floating point: its forward and backward pass, and its rounding to integers.

use bytemuck::{Pod, Zeroable};

use super::packing::{self, Row};
use super::policy::{Activations, Policy};
use crate::seed;
use crate::train::vectors::{add, dot};
use crate::yote::eval::net::inputs::{self, FACTS, Inputs, PATTERNS, STAGES};
use crate::yote::eval::net::weights::{
    FILTER_ONE, FILTERS, HIDDEN, HIDDEN_CEILING, HIDDEN_ONE, HIDDEN_WEIGHT_ONE, LANES, LEAD_BONUS,
    LOGISTIC_SCALE, OUTPUT_WEIGHT_ONE, POOLED_ONE, Weights,
};
use crate::yote::rules::board::{SQUARES, SYMMETRIES, squares};

/// Within this, no integer sum in the rounded net can overflow.
pub(super) const WEIGHT_LIMIT: f32 = 1.98;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    hidden: [Row; HIDDEN],
    hidden_bias: [f32; HIDDEN],
    output: [f32; HIDDEN],
    output_bias: [f32; 16],
}

/// The weights, or a gradient of the same shape.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Model {
    patterns: [Row; PATTERNS],
    facts: [Row; FACTS],
    heads: [Head; STAGES],
    /// Shared parts, which exist only in training: a pattern is its own row plus those of its
    /// pieces, a head its own plus a common one. What is rare thus learns from what is frequent.
    pieces: [[Row; SQUARES]; 2],
    common_head: Head,
    bias: Row,
    pub(super) policies: [Policy; STAGES],
}

/// How a loss changes with each output of a forward pass.
pub(super) struct Slopes {
    pub(super) log_odds: f32,
    pub(super) activations: Activations,
}

/// The hidden weights of each stage by filter, which is the fast order for the forward pass.
pub(super) struct Transposed([[[f32; HIDDEN]; FILTERS]; STAGES]);

/// How patterns relate to each other and to single pieces.
pub(super) struct Geometry {
    reflections: Vec<[u16; SYMMETRIES]>,
    pieces: Vec<[u32; 2]>,
}

impl Geometry {
    pub(super) fn new() -> Self {
        let mut pieces = Vec::new();
        inputs::for_each_pattern(|_, us, them| pieces.push([us, them]));
        Self { reflections: inputs::reflections(), pieces }
    }
}

impl Model {
    pub(super) fn zeroed() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub(super) fn random(seed: u64) -> Box<Self> {
        let (mut model, mut rng) = (Self::zeroed(), seed::stream(seed, "initial weights", 0));
        let mut scatter = |weights: &mut [f32], reach: f64| {
            weights.fill_with(|| ((2.0 * seed::unit(&mut rng) - 1.0) * reach) as f32);
        };
        scatter(model.pieces.as_flattened_mut().as_flattened_mut(), 0.06);
        scatter(model.patterns.as_flattened_mut(), 0.02);
        scatter(model.common_head.hidden.as_flattened_mut(), 0.2);
        scatter(&mut model.common_head.output, 0.3);
        model.common_head.hidden_bias.fill(0.2);
        model.bias.fill(0.25);
        model
    }

    /// Takes over the filters that `net` uses, with all that reads them. Any others stay as they are, unread.
    pub(super) fn adopt(&mut self, net: &Weights) {
        for filter in (0..FILTERS).filter(|&filter| net.layers.gains[filter] != 0) {
            self.bias[filter] = packing::unpack(net, filter, &mut self.patterns);
            for (row, rounded) in self.facts.iter_mut().zip(&net.layers.facts) {
                row[filter] = f32::from(rounded[filter]) / FILTER_ONE as f32;
            }
            self.pieces.as_flattened_mut().iter_mut().for_each(|row| row[filter] = 0.0);
        }
        self.common_head = Head::zeroed();
        for (head, rounded) in self.heads.iter_mut().zip(&net.layers.heads) {
            for (unit, row) in head.hidden.iter_mut().enumerate() {
                for (filter, weight) in row.iter_mut().enumerate() {
                    *weight =
                        f32::from(rounded.hidden[filter / 2][unit][filter % 2]) / HIDDEN_WEIGHT_ONE as f32;
                }
            }
            head.hidden_bias =
                rounded.hidden_bias.map(|bias| bias as f32 / (POOLED_ONE * HIDDEN_WEIGHT_ONE) as f32);
            head.output = rounded.output.map(|weight| weight as f32 / OUTPUT_WEIGHT_ONE as f32);
            head.output_bias[0] = rounded.output_bias as f32 / (HIDDEN_ONE * OUTPUT_WEIGHT_ONE) as f32;
        }
        for (policy, rounded) in self.policies.iter_mut().zip(&net.layers.policies) {
            policy.adopt(rounded);
        }
    }

    pub(super) fn numbers(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// Adds the shared parts into the rest, which gives the net that is evaluated.
    #[inline(always)]
    pub(super) fn merge_shared(&mut self, geometry: &Geometry) -> Box<Transposed> {
        for (row, sides) in self.patterns.iter_mut().zip(&geometry.pieces) {
            for (rows, &side) in self.pieces.iter().zip(sides) {
                for square in squares(side) {
                    add(row, &rows[square.index()], 1.0);
                }
            }
        }
        // Exactly one pattern of the first rank is always present, so it can carry the bias.
        for row in &mut self.patterns[..inputs::RANK_PATTERNS] {
            add(row, &self.bias, 1.0);
        }
        for head in &mut self.heads {
            add(
                bytemuck::cast_slice_mut(std::slice::from_mut(head)),
                bytemuck::cast_slice(&[self.common_head]),
                1.0,
            );
        }
        let transpose =
            |head: &Head| std::array::from_fn(|filter| head.hidden.each_ref().map(|row| row[filter]));
        Box::new(Transposed(self.heads.each_ref().map(transpose)))
    }

    /// For a gradient: gives each shared part the sum over the rows that it was merged into.
    #[inline(always)]
    pub(super) fn collect_shared(&mut self, geometry: &Geometry) {
        for (row, sides) in self.patterns.iter().zip(&geometry.pieces) {
            for (rows, &side) in self.pieces.iter_mut().zip(sides) {
                for square in squares(side) {
                    add(&mut rows[square.index()], row, 1.0);
                }
            }
        }
        for row in &self.patterns[..inputs::RANK_PATTERNS] {
            add(&mut self.bias, row, 1.0);
        }
        for head in self.heads {
            add(
                bytemuck::cast_slice_mut(std::slice::from_mut(&mut self.common_head)),
                bytemuck::cast_slice(&[head]),
                1.0,
            );
        }
    }

    /// The mover's log-odds from a merged model, with what the backward pass needs.
    #[inline(always)]
    pub(super) fn forward(&self, geometry: &Geometry, transposed: &Transposed, inputs: &Inputs) -> Pass {
        let mut images = [[0; SYMMETRIES]; inputs::LINES];
        for (images, pattern) in images.iter_mut().zip(inputs.patterns(crate::cpu::Portable)) {
            *images = geometry.reflections[usize::from(pattern)];
        }
        let mut facts = [0.0; FILTERS];
        inputs.for_each_fact(
            #[inline(always)]
            |fact| add(&mut facts, &self.facts[fact], 1.0),
        );
        let (mut views, mut pooled) = ([[0.0; FILTERS]; SYMMETRIES], [0.0; FILTERS]);
        for (symmetry, view) in views.iter_mut().enumerate() {
            let mut sum = facts;
            for image in &images {
                add(&mut sum, &self.patterns[usize::from(image[symmetry])], 1.0);
            }
            for filter in 0..FILTERS {
                view[filter] = sum[filter].clamp(0.0, 1.0);
                pooled[filter] += view[filter] * view[filter];
            }
        }
        let head = &self.heads[inputs.stage()];
        let mut hidden = head.hidden_bias;
        for (weights, &activation) in transposed.0[inputs.stage()].iter().zip(&pooled) {
            add(&mut hidden, weights, activation);
        }
        for unit in &mut hidden {
            *unit = unit.clamp(0.0, HIDDEN_CEILING as f32);
        }
        let lead = (LEAD_BONUS * inputs.lead()) as f32 / LOGISTIC_SCALE as f32;
        Pass {
            images,
            views,
            pooled,
            hidden,
            log_odds: dot(&hidden, &head.output) + head.output_bias[0] + lead,
        }
    }

    /// Adds to `gradient` the effect of each weight on a loss that has these `slopes`.
    #[inline(always)]
    pub(super) fn backward(&self, inputs: &Inputs, pass: &Pass, slopes: &Slopes, gradient: &mut Self) {
        let slope = slopes.log_odds;
        let (head, head_gradient) = (&self.heads[inputs.stage()], &mut gradient.heads[inputs.stage()]);
        head_gradient.output_bias[0] += slope;
        add(&mut head_gradient.output, &pass.hidden, slope);
        let mut active = 0u32;
        for (unit, &value) in pass.hidden.iter().enumerate() {
            active |= u32::from((value > 0.0) & (value < HIDDEN_CEILING as f32)) << unit;
        }
        let mut pooled_slope = [0.0; FILTERS];
        while active != 0 {
            let unit = active.trailing_zeros() as usize;
            active &= active - 1;
            let unit_slope = slope * head.output[unit];
            head_gradient.hidden_bias[unit] += unit_slope;
            add(&mut head_gradient.hidden[unit], &pass.pooled, unit_slope);
            add(&mut pooled_slope, &head.hidden[unit], unit_slope);
        }
        let mut fact_slope = [0.0; FILTERS];
        for (symmetry, view) in pass.views.iter().enumerate() {
            let mut view_slope = pooled_slope;
            add(&mut view_slope[LANES..], &slopes.activations[symmetry], 1.0);
            for filter in 0..FILTERS {
                let unclipped = if view[filter] < 1.0 { view[filter] } else { 0.0 };
                view_slope[filter] *= 2.0 * unclipped;
            }
            add(&mut fact_slope, &view_slope, 1.0);
            for image in &pass.images {
                add(&mut gradient.patterns[usize::from(image[symmetry])], &view_slope, 1.0);
            }
        }
        inputs.for_each_fact(
            #[inline(always)]
            |fact| add(&mut gradient.facts[fact], &fact_slope, 1.0),
        );
    }

    /// A merged model as integers.
    pub(super) fn rounded(&self) -> Box<Weights> {
        let round = |weight: f32, one: i32| (weight * one as f32).round();
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        packing::pack(&self.patterns, &mut weights);
        for (rounded, row) in weights.layers.facts.iter_mut().zip(&self.facts) {
            *rounded = bytemuck::cast(row.map(|weight| round(weight, FILTER_ONE) as i16));
        }
        for (rounded, head) in weights.layers.heads.iter_mut().zip(&self.heads) {
            for (unit, row) in head.hidden.iter().enumerate() {
                for (filter, &weight) in row.iter().enumerate() {
                    rounded.hidden[filter / 2][unit][filter % 2] = round(weight, HIDDEN_WEIGHT_ONE) as i16;
                }
            }
            rounded.hidden_bias =
                head.hidden_bias.map(|bias| round(bias, POOLED_ONE * HIDDEN_WEIGHT_ONE) as i32);
            rounded.output = head.output.map(|weight| round(weight, OUTPUT_WEIGHT_ONE) as i32);
            rounded.output_bias = round(head.output_bias[0], HIDDEN_ONE * OUTPUT_WEIGHT_ONE) as i32;
        }
        for (rounded, policy) in weights.layers.policies.iter_mut().zip(&self.policies) {
            policy.round_into(rounded);
        }
        weights
    }
}

/// The activations of one forward pass.
pub(super) struct Pass {
    images: [[u16; SYMMETRIES]; inputs::LINES],
    views: [Row; SYMMETRIES],
    pooled: Row,
    hidden: [f32; HIDDEN],
    pub(super) log_odds: f32,
}

impl Pass {
    #[inline(always)]
    pub(super) fn activations(&self) -> Activations {
        let mut activations = [[0.0; _]; _];
        for (activations, view) in activations.iter_mut().zip(&self.views) {
            for (activation, clipped) in activations.iter_mut().zip(&view[LANES..]) {
                *activation = clipped * clipped;
            }
        }
        activations
    }
}
