//! The transposition table that all threads share. An entry is one atomic word, so it needs no
//! lock and cannot tear.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::OutOfMemory;
use crate::search::pages::Pages;
use crate::yote::Move;
use crate::{cpu, seed};

type Bucket = [AtomicU64; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

/// From the lowest bit: move 16, score 16, depth 6, bound 2, age 3, key 21. Zero is an empty slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry(u64);

const AGES: u64 = 8;
const KEY_SHIFT: u32 = 43;

impl Entry {
    /// The best move found. Another position can share the key, so it may be illegal.
    #[inline(always)]
    pub(super) fn best(self) -> Option<Move> {
        (self.0 as u16 != 0).then_some(Move::from_bits(self.0 as u16))
    }

    #[inline(always)]
    pub(super) fn score(self) -> i32 {
        i32::from((self.0 >> 16) as i16)
    }

    #[inline(always)]
    pub(super) fn depth(self) -> i32 {
        (self.0 >> 32 & 63) as i32
    }

    /// Whether the score bounds the true value from this side.
    #[inline(always)]
    pub(super) fn is(self, bound: Bound) -> bool {
        self.0 >> 38 & bound as u64 == bound as u64
    }

    #[inline(always)]
    fn searches_ago(self, age: u64) -> i32 {
        (age.wrapping_sub(self.0 >> 40) % AGES) as i32
    }

    #[inline(always)]
    fn has_key(self, key: u64) -> bool {
        self.0 >> KEY_SHIFT == key << KEY_SHIFT >> KEY_SHIFT && self.0 != 0
    }
}

/// What the search of a node found.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) key: u64,
    pub(super) best: Option<Move>,
    pub(super) score: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
}

pub(super) struct Table {
    pages: Pages<AtomicU64>,
    age: u64,
    used: bool,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        let words = bytes.max(size_of::<Bucket>()) / size_of::<AtomicU64>();
        let refusal = OutOfMemory { mebibytes: bytes >> 20 };
        let mut pages = Pages::new(words).or(Err(refusal))?;
        // Touched now, so that the first search does not wait for the pages on its clock.
        pages.clear().then_some(Self { pages, age: 0, used: false }).ok_or(refusal)
    }

    pub(super) fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.pages.clear();
        }
        self.age = 0;
    }

    pub(super) fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
        self.used = true;
    }

    /// How much of the table this search has written, per mille, from a sample.
    pub(super) fn fullness(&self) -> u32 {
        let sample = self.pages.iter().take(1000).map(|slot| Entry(slot.load(Relaxed)));
        sample.filter(|entry| entry.0 != 0 && entry.searches_ago(self.age) == 0).count() as u32
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket] {
        self.pages.as_chunks().0
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.buckets();
        // SAFETY: there is at least one bucket, and the index is a fraction of their number.
        unsafe { buckets.get_unchecked(seed::index(key, buckets.len())) }
    }

    /// Which of so many `parts` of the table a key falls in. No two parts share a cache line.
    #[inline(always)]
    pub(super) fn part(&self, key: u64, parts: usize) -> usize {
        let line = seed::index(key, self.buckets().len()) / 2;
        seed::scale((line as u32).wrapping_mul(0x9e37_79b9), parts as u32) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        cpu::prefetch(&self.bucket(key)[0]);
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key).iter().map(|slot| Entry(slot.load(Relaxed))).find(|entry| entry.has_key(key))
    }

    /// Only what this search has stored.
    #[inline(always)]
    pub(super) fn probe_fresh(&self, key: u64) -> Option<Entry> {
        self.probe(key).filter(|entry| entry.searches_ago(self.age) == 0)
    }

    #[inline(always)]
    pub(super) fn store(&self, Record { key, best, score, depth, bound }: Record) {
        let bucket = self.bucket(key);
        let (mut victim, mut least, mut best) = (0, i32::MAX, best);
        for (index, slot) in bucket.iter().enumerate() {
            let old = Entry(slot.load(Relaxed));
            if old.has_key(key) {
                if bound != Bound::Exact && old.searches_ago(self.age) == 0 && old.depth() > depth + 3 {
                    return;
                }
                (victim, best) = (index, best.or(old.best()));
                break;
            }
            let worth = if old.0 == 0 { i32::MIN } else { old.depth() - 4 * old.searches_ago(self.age) };
            if worth < least {
                (victim, least) = (index, worth);
            }
        }
        let entry = u64::from(best.map_or(0, Move::bits))
            | u64::from(score as u16) << 16
            | (depth.min(63) as u64) << 32
            | (bound as u64) << 38
            | self.age << 40
            | key << KEY_SHIFT;
        bucket[victim].store(entry, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yote::Square;

    fn record(key: u64, depth: i32, bound: Bound) -> Record {
        Record { key, best: None, score: -123, depth, bound }
    }

    /// One bucket, so that every key competes.
    fn tiny() -> Table {
        let mut table = Table::new(0).unwrap();
        table.begin_search();
        table
    }

    #[test]
    fn an_entry_gives_back_what_was_stored_and_keeps_its_move() {
        let (table, best) = (tiny(), Some(Move::place(Square::at(7))));
        table.store(Record { best, ..record(5, 9, Bound::Lower) });
        table.store(record(5, 10, Bound::Upper));
        let entry = table.probe(5).unwrap();
        assert_eq!((entry.best(), entry.score(), entry.depth()), (best, -123, 10));
        assert!(entry.is(Bound::Upper) && !entry.is(Bound::Lower) && table.probe(6).is_none());
    }

    #[test]
    fn a_much_shallower_bound_does_not_replace_a_deep_one_of_the_same_search() {
        let mut table = tiny();
        table.store(record(5, 9, Bound::Lower));
        table.store(record(5, 2, Bound::Lower));
        assert_eq!(table.probe(5).unwrap().depth(), 9);
        table.begin_search();
        table.store(record(5, 2, Bound::Lower));
        assert_eq!(table.probe(5).unwrap().depth(), 2);
    }

    #[test]
    fn a_full_bucket_drops_the_shallowest_entry_and_old_ones_count_as_shallower() {
        let mut table = tiny();
        let kept = |table: &Table| (1..=6).filter(|&key| table.probe(key).is_some()).collect::<Vec<_>>();
        for (key, depth) in [(1, 8), (2, 3), (3, 7), (4, 9), (5, 5)] {
            table.store(record(key, depth, Bound::Exact));
        }
        assert_eq!((kept(&table), table.fullness()), (vec![1, 3, 4, 5], 4));
        table.begin_search();
        table.store(record(5, 5, Bound::Exact));
        table.store(record(6, 1, Bound::Exact));
        assert_eq!((kept(&table), table.fullness()), (vec![1, 4, 5, 6], 2));
    }
}
