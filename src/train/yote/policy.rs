//! The policy head in floating point: it learns to foretell the search's choice.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use crate::game::Game;
use crate::train::vectors::{add, dot};
use crate::yote::eval::RATING_ONE;
use crate::yote::eval::net::policy::{IMAGES, Tactics};
use crate::yote::eval::net::weights::{self, CASES, CHOICES, LANES, POLICY_WEIGHT_ONE};
use crate::yote::rules::board::{SYMMETRIES, squares};
use crate::yote::rules::move_set::{MoveSet, SLOTS, slot};
use crate::yote::{Move, Position, Removal};

/// Lets the few biases of the tactical cases grow faster and further than other weights.
const CASE_GAIN: f32 = 8.0;
/// The pull towards ratings that are log-chances. Without it they drift together, out of the integers' range.
const CENTRING: f32 = 0.1;
/// A choice whose chance is off by less than this teaches too little to be worth the time.
const NEGLIGIBLE: f32 = 0.004;

pub(super) type Activations = [[f32; LANES]; SYMMETRIES];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Policy {
    rows: [[f32; LANES]; CHOICES],
    /// Each choice's bias is the sum of its images'.
    choice_bias: [f32; CHOICES],
    case_bias: [f32; CASES],
    padding: [f32; 16 - CASES],
}

/// The choices among which a search took one: all quiet moves, or a jump's removals.
pub(super) struct Question {
    /// Each with its tactical case, if it is a quiet move.
    pub(super) choices: ArrayVec<(usize, Option<usize>), SLOTS>,
    taken: usize,
}

impl Question {
    #[inline(always)]
    pub(super) fn new(position: &Position, best: Move) -> Option<Self> {
        let mut choices = ArrayVec::new();
        let taken = match best.removal() {
            Removal::Board(removed) if best.is_jump() => {
                // The search itself prefers the removals that leave no jump in reply.
                let leaves_jump = |mv| position.play(mv).targets() != 0;
                for square in squares(position.them() & !best.jumped().bit()) {
                    if leaves_jump(best.removing(square.index())) == leaves_jump(best) {
                        choices.push((SLOTS + square.index(), None));
                    }
                }
                SLOTS + removed.index()
            }
            Removal::Nothing if !best.is_jump() => {
                let tactics = Tactics::of(position);
                MoveSet::legal(position).for_each_slot(
                    #[inline(always)]
                    |slot| choices.push((slot, Some(tactics.case(slot)))),
                );
                slot(best)
            }
            _ => return None,
        };
        let taken = choices.iter().position(|&(choice, _)| choice == taken)?;
        (choices.len() > 1).then_some(Self { choices, taken })
    }
}

impl Policy {
    /// In log-odds.
    #[inline(always)]
    pub(super) fn rate(&self, activations: &Activations, choice: usize, case: Option<usize>) -> f32 {
        let mut rating = case.map_or(0.0, |case| CASE_GAIN * self.case_bias[case]);
        let mut products = [0.0; 32];
        for (activations, &image) in activations.iter().zip(&IMAGES[choice]) {
            rating += self.choice_bias[usize::from(image)];
            let row = &self.rows[usize::from(image)];
            for (row, activations) in row.as_chunks::<32>().0.iter().zip(activations.as_chunks::<32>().0) {
                for lane in 0..32 {
                    products[lane] += row[lane] * activations[lane];
                }
            }
        }
        rating + dot(&products, &[1.0; 32])
    }

    /// The cross-entropy of the answer, and its slope in each choice's rating.
    #[inline(always)]
    pub(super) fn surprise(
        &self,
        activations: &Activations,
        question: &Question,
    ) -> (f32, ArrayVec<f32, SLOTS>) {
        let (mut slopes, mut top, mut total) = (ArrayVec::new(), f32::MIN, 0.0);
        for &(choice, case) in &question.choices {
            let rating = self.rate(activations, choice, case);
            top = top.max(rating);
            slopes.push(rating);
        }
        let shortfall = top - slopes[question.taken];
        for slope in &mut slopes {
            *slope = libm::expf(*slope - top);
            total += *slope;
        }
        let log_total = libm::logf(total);
        let scale = (1.0 + CENTRING * (top + log_total)) / total;
        slopes.iter_mut().for_each(|slope| *slope *= scale);
        slopes[question.taken] -= 1.0;
        (shortfall + log_total, slopes)
    }

    /// Adds `weight` times the gradient to `gradient`, and gives the same for the activations.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        activations: &Activations,
        question: &Question,
        slopes: &[f32],
        weight: f32,
        gradient: &mut Self,
    ) -> Activations {
        let mut activation_slopes = [[0.0; _]; _];
        for (&(choice, case), &slope) in question.choices.iter().zip(slopes) {
            if let Some(case) = case {
                gradient.case_bias[case] += CASE_GAIN * weight * slope;
            }
            if slope.abs() < NEGLIGIBLE {
                continue;
            }
            for (view, &image) in IMAGES[choice].iter().enumerate() {
                gradient.choice_bias[usize::from(image)] += weight * slope;
                add(&mut gradient.rows[usize::from(image)], &activations[view], weight * slope);
                add(&mut activation_slopes[view], &self.rows[usize::from(image)], weight * slope);
            }
        }
        activation_slopes
    }

    pub(super) fn adopt(&mut self, rounded: &weights::Policy) {
        let log_odds = |rating: i16| f32::from(rating) / RATING_ONE as f32;
        self.rows = rounded.rows.map(|row| row.map(|weight| f32::from(weight) / POLICY_WEIGHT_ONE as f32));
        self.choice_bias = rounded.choice_bias.map(|bias| log_odds(bias) / SYMMETRIES as f32);
        self.case_bias = rounded.case_bias.map(|bias| log_odds(bias) / CASE_GAIN);
    }

    pub(super) fn round_into(&self, rounded: &mut weights::Policy) {
        let rating = |log_odds: f32| (log_odds * RATING_ONE as f32).round() as i16;
        rounded.rows =
            self.rows.map(|row| row.map(|weight| (weight * POLICY_WEIGHT_ONE as f32).round() as i8));
        rounded.choice_bias = IMAGES
            .map(|images| rating(images.iter().map(|&image| self.choice_bias[usize::from(image)]).sum()));
        rounded.case_bias = self.case_bias.map(|bias| rating(CASE_GAIN * bias));
    }
}
