//! The net's shape, its integer weights, and their file.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};

use super::inputs::{FACTS, PATTERNS, STAGES};
use crate::container::{FileError, Format};
use crate::yote::rules::move_set::SLOTS;

const FORMAT: Format = Format { tag: *b"YOTENNUE", version: 2, name: "a Yote net" };

/// First-layer units. Each looks at the board once under each symmetry.
pub const FILTERS: usize = 2 * LANES;
/// Two filters share a lane of 16 bits. The policy reads those in the high bytes.
pub const LANES: usize = 64;
pub const HIDDEN: usize = 32;

/// The slots of the quiet moves, then the squares of the removals.
pub const CHOICES: usize = SLOTS + 32;
/// The cases that `Tactics::case` tells apart.
pub const CASES: usize = 8;

// What 1.0 is in each kind of integer.
pub const FILTER_ONE: i32 = 256;
pub const POOLED_ONE: i32 = 4096;
pub const HIDDEN_WEIGHT_ONE: i32 = 512;
pub const HIDDEN_ONE: i32 = 1024;
pub const OUTPUT_WEIGHT_ONE: i32 = 1024;
pub(crate) const ACTIVATION_ONE: i32 = 128;
pub const POLICY_WEIGHT_ONE: i32 = 64;
/// Where a hidden unit saturates.
pub const HIDDEN_CEILING: i32 = 4;

/// Centipieces for each unit of log-odds.
pub const LOGISTIC_SCALE: i32 = 100;
/// Centipieces for each piece of lead, added outside the net, so that the engine still tells a
/// large win from a larger one.
pub const LEAD_BONUS: i32 = 50;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Half(pub [i16; LANES]);

/// A number for each filter.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Row {
    pub(crate) low: Half,
    pub(crate) high: Half,
}

impl Index<usize> for Row {
    type Output = i16;

    fn index(&self, filter: usize) -> &i16 {
        &bytemuck::cast_ref::<_, [i16; FILTERS]>(self)[filter]
    }
}

impl IndexMut<usize> for Row {
    fn index_mut(&mut self, filter: usize) -> &mut i16 {
        &mut bytemuck::cast_mut::<_, [i16; FILTERS]>(self)[filter]
    }
}

/// The layers after the first, for one stage of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// Filters come in pairs, as the multiply-add instruction takes them.
    pub hidden: [[[i16; 2]; HIDDEN]; FILTERS / 2],
    pub hidden_bias: [i32; HIDDEN],
    pub output: [i32; HIDDEN],
    pub output_bias: i32,
    padding: [i32; 15],
}

/// The policy head for one stage of the game. Its biases are ratings.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Policy {
    pub rows: [[i8; LANES]; CHOICES],
    pub choice_bias: [i16; CHOICES],
    pub case_bias: [i16; CASES],
    padding: [i16; 32 - CASES],
}

/// The payload of a net file, as it lies in a little-endian machine's memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    /// A byte for each filter, unsigned if low and signed if high. Wider weights would not stay in the cache.
    pub patterns: [Half; PATTERNS],
    pub layers: Layers,
}

/// All weights but the patterns'.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Layers {
    /// What multiplies each filter's sum of the patterns' bytes.
    pub gains: Row,
    pub bias: Row,
    pub facts: [Row; FACTS],
    pub heads: [Head; STAGES],
    pub policies: [Policy; STAGES],
    /// 256, or 0 where each lane is one filter's whole weight.
    pub high_byte_worth: i16,
    padding: [i16; 31],
}

impl Weights {
    pub fn encode(&self) -> Vec<u8> {
        FORMAT.seal(bytemuck::bytes_of(self))
    }

    pub fn decode(bytes: &[u8]) -> Result<Box<Self>, FileError> {
        let mut weights: Box<Self> = bytemuck::zeroed_box();
        match FORMAT.open(bytes)? {
            (1, payload) => weights.fill_from_format_1(payload)?,
            (_, payload) => fill(bytemuck::bytes_of_mut(&mut *weights), payload)?,
        }
        Ok(weights)
    }

    /// Format 1 has one filter in a lane, and no policy. With the rest left at zero, the scores are the same.
    fn fill_from_format_1(&mut self, payload: &[u8]) -> Result<(), FileError> {
        let mut rest = payload;
        let mut take = |part: &mut [u8]| fill(part, rest.split_off(..part.len()).unwrap_or_default());
        take(bytemuck::cast_slice_mut(&mut self.patterns))?;
        self.layers.gains.low = Half([1; _]);
        for row in &mut self.layers.facts {
            take(bytemuck::bytes_of_mut(&mut row.low))?;
        }
        for head in &mut self.layers.heads {
            take(bytemuck::cast_slice_mut(&mut head.hidden[..LANES / 2]))?;
            take(&mut bytemuck::bytes_of_mut(head)[std::mem::offset_of!(Head, hidden_bias)..])?;
        }
        fill(&mut [], rest)
    }
}

fn fill(weights: &mut [u8], bytes: &[u8]) -> Result<(), FileError> {
    if bytes.len() != weights.len() {
        return Err(FileError::Content("it has the wrong number of weights"));
    }
    weights.copy_from_slice(bytes);
    Ok(())
}
