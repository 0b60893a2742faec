//! Remembers the chances of searched positions, for all threads and without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::eval::yut::Chances;
use crate::search::OutOfMemory;
use crate::seed::mix;

/// Three seats' chances fill one word, and the fourth has what is left.
const CHANCE_BITS: usize = 21;
const CERTAIN: u64 = (1 << CHANCE_BITS) - 1;

/// A slot is the chances, and then the key and the budget masked by them, so that a torn slot matches no key.
pub(super) struct Table {
    slots: Box<[[AtomicU64; 2]]>,
    salt: u64,
}

impl Table {
    /// The memory is touched only as it is used.
    pub(super) fn new(mebibytes: usize) -> Result<Self, OutOfMemory> {
        let slots = mebibytes.saturating_mul((1 << 20) / size_of::<[AtomicU64; 2]>());
        let slots = bytemuck::try_zeroed_slice_box(slots).map_err(|()| OutOfMemory { mebibytes })?;
        Ok(Self { slots, salt: 0 })
    }

    /// Takes no time: old slots stop matching, and a store never looks at what it replaces.
    pub(super) fn clear(&mut self) {
        self.salt = mix(self.salt.wrapping_add(1));
    }

    /// The chances from a search with at least this budget.
    #[inline]
    pub(super) fn probe(&self, key: u64, budget: u8) -> Option<Chances> {
        let [packed, check] = self.slot(key)?.each_ref().map(|word| word.load(Relaxed));
        let stored_budget = check ^ packed ^ self.tag(key);
        (u64::from(budget)..=u8::MAX.into()).contains(&stored_budget).then(|| unpack(packed))
    }

    /// Returns the chances as a probe would, so that a result does not depend on who found it first.
    #[inline]
    pub(super) fn store(&self, key: u64, budget: u8, chances: Chances) -> Chances {
        let Some([data, check]) = self.slot(key) else { return chances };
        let packed = pack(chances);
        data.store(packed, Relaxed);
        check.store(packed ^ self.tag(key) ^ u64::from(budget), Relaxed);
        unpack(packed)
    }

    #[inline]
    fn tag(&self, key: u64) -> u64 {
        key ^ self.salt
    }

    #[inline]
    fn slot(&self, key: u64) -> Option<&[AtomicU64; 2]> {
        self.slots.get(((u128::from(key) * self.slots.len() as u128) >> 64) as usize)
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
