//! Seeded random streams that are the same on every machine and in every release.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The stream numbered `index` for one `purpose`. No stream reveals the seed or another stream.
pub fn stream(seed: u64, purpose: &str, index: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    for (at, byte) in purpose.bytes().enumerate() {
        key[8 + at % 24] ^= byte;
    }
    let mut rng = ChaCha8Rng::from_seed(key);
    rng.set_stream(index);
    rng
}

/// A number below `bound`. Written here because rand's samplers may change between versions.
#[inline(always)]
pub fn below(rng: &mut impl RngCore, bound: u32) -> u32 {
    scale(rng.next_u32(), bound)
}

/// Maps 32 random bits to a number below `bound`, with a bias of at most `bound` in 2^32.
#[inline(always)]
pub(crate) fn scale(bits: u32, bound: u32) -> u32 {
    ((u64::from(bits) * u64::from(bound)) >> 32) as u32
}

/// Maps a hash to an index below `length`, alike on every target.
#[inline(always)]
pub(crate) fn index(hash: u64, length: usize) -> usize {
    if usize::BITS == u64::BITS {
        return ((u128::from(hash) * length as u128) >> 64) as usize;
    }
    // The same product by halves: in WebAssembly a 128-bit one is a call.
    let (high, low) = ((hash >> 32) * length as u64, u64::from(hash as u32) * length as u64);
    ((high + (low >> 32)) >> 32) as usize
}

/// A number in `[0, 1)`.
#[inline(always)]
pub fn unit(rng: &mut impl RngCore) -> f64 {
    (rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

pub fn shuffle<T>(rng: &mut impl RngCore, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(rng, last as u32 + 1) as usize);
    }
}

/// Scrambles 64 bits, one to one (SplitMix64's finaliser).
#[inline(always)]
pub const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// SplitMix64, for searches and playouts. It is predictable, so a referee uses `stream`.
#[derive(Clone, Debug)]
pub struct Quick(u64);

impl Quick {
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    #[inline(always)]
    #[expect(clippy::should_implement_trait, reason = "it never ends, so an Option would only be in the way")]
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }

    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        below(self, bound)
    }
}

impl RngCore for Quick {
    #[inline(always)]
    fn next_u32(&mut self) -> u32 {
        (self.next() >> 32) as u32
    }

    #[inline(always)]
    fn next_u64(&mut self) -> u64 {
        self.next()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        rand::rand_core::impls::fill_bytes_via_next(self, bytes);
    }
}
