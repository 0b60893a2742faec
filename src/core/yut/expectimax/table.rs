//! Remembers the chances of searched positions.

use crate::search::OutOfMemory;
use crate::seed::mix;
use crate::yut::eval::Chances;

/// Three seats' chances fill one word, and the fourth has what is left.
const CHANCE_BITS: usize = 21;
const CERTAIN: u64 = (1 << CHANCE_BITS) - 1;

/// What a search with some budget found for the position with some key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) key: u64,
    pub(super) budget: u8,
    pub(super) chances: Chances,
}

/// A slot is the chances, and then the key with the budget mixed in.
pub(super) struct Table {
    slots: Box<[[u64; 2]]>,
    salt: u64,
}

impl Table {
    /// The memory is touched only as it is used.
    pub(super) fn new(mebibytes: usize) -> Result<Self, OutOfMemory> {
        let slots = mebibytes.saturating_mul((1 << 20) / size_of::<[u64; 2]>());
        let slots = bytemuck::try_zeroed_slice_box(slots).map_err(|()| OutOfMemory { mebibytes })?;
        Ok(Self { slots, salt: 0 })
    }

    pub(super) fn with_slots(slots: usize) -> Self {
        Self { slots: vec![[0; 2]; slots].into(), salt: 0 }
    }

    /// Takes no time: old slots stop matching, and a store never looks at what it replaces.
    pub(super) fn clear(&mut self) {
        self.salt = mix(self.salt.wrapping_add(1));
    }

    /// The chances from a search with at least this budget.
    #[inline]
    pub(super) fn probe(&self, key: u64, budget: u8) -> Option<Chances> {
        let [packed, check] = *self.slots.get(self.slot(key))?;
        (u64::from(budget)..=u8::MAX.into()).contains(&(check ^ key ^ self.salt)).then(|| unpack(packed))
    }

    /// Returns the chances as a probe would, so that a result does not depend on whether it was found here.
    #[inline]
    pub(super) fn store(&mut self, Entry { key, budget, chances }: Entry) -> Chances {
        let Some(slot) = self.slots.get_mut(self.slot(key)) else { return chances };
        *slot = [pack(chances), key ^ self.salt ^ u64::from(budget)];
        unpack(slot[0])
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        crate::seed::index(key, self.slots.len())
    }
}

/// Stores running totals, so that rounding gives nothing to a seat that has no chance.
#[inline]
fn pack([first, second, third, fourth]: Chances) -> u64 {
    let totals = [first, first + second, first + second + third];
    let scale = CERTAIN as f32 / (totals[2] + fourth);
    totals
        .into_iter()
        .fold(0, |packed, total| packed << CHANCE_BITS | ((total * scale + 0.5) as u64).min(CERTAIN))
}

#[inline]
fn unpack(packed: u64) -> Chances {
    let [a, b, c] = [2, 1, 0].map(|place| (packed >> (place * CHANCE_BITS) & CERTAIN) as i32);
    [a, b - a, c - b, CERTAIN as i32 - c].map(|share| share as f32 / CERTAIN as f32)
}
