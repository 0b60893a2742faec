//! The tree's memory, which never grows.
//!
//! It has two halves. New children go into the present half, and children in the other half are
//! copied over when a simulation passes through them. When the present half is full the two change
//! roles, which forgets whatever was not visited during a whole generation. So neither a full tree,
//! a new root nor a new game needs a sweep.

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Value;
use super::node::{Leaf, Link, Node};
use crate::search::OutOfMemory;

/// A thread takes this many slots at once, so that threads seldom write to the same cache line.
const CHUNK: usize = 512;

/// The free slots that one thread holds during one generation.
#[derive(Default)]
pub(super) struct Reserve {
    slots: Range<usize>,
    generation: u16,
    /// How many more it may take. With a ration each, no thread's luck depends on another's speed.
    pub(super) ration: Option<usize>,
    pub(super) has_run_out: bool,
}

type Slot<M, V> = UnsafeCell<MaybeUninit<Node<M, V>>>;

pub(super) struct Tree<M, V: Value> {
    slots: Vec<Slot<M, V>>,
    generation: u16,
    /// How much of the present half is handed out; more than its size once a request has failed.
    used: AtomicUsize,
}

// SAFETY: a slot is written only by the thread that reserved it, before its link is published with
// release ordering. From then on it changes through atomics alone, until `&mut self` frees it.
unsafe impl<M: Send + Sync, V: Value> Sync for Tree<M, V> {}

impl<M: Copy, V: Value> Tree<M, V> {
    /// Reserves address space; the system supplies each page when it is first written.
    pub(super) fn new(mebibytes: usize) -> Result<Self, OutOfMemory> {
        let wanted = mebibytes.max(1).saturating_mul(1 << 20) / size_of::<Slot<M, V>>();
        let mut slots = Vec::new();
        slots.try_reserve_exact(wanted).map_err(|_| OutOfMemory { mebibytes })?;
        // SAFETY: the capacity is reserved, and a slot may be uninitialised.
        unsafe { slots.set_len(wanted.min(u32::MAX as usize)) };
        Ok(Self { slots, generation: 0, used: AtomicUsize::new(0) })
    }

    fn half(&self) -> usize {
        self.slots.len() / 2
    }

    /// How many threads can work in the tree without using it up on their reserves.
    pub(super) fn most_threads(&self) -> usize {
        (self.half() / (2 * CHUNK)).max(1)
    }

    /// The slots of the present half that nobody holds.
    pub(super) fn room(&self) -> usize {
        self.half().saturating_sub(self.used.load(Relaxed))
    }

    /// How much of both halves has been handed out, per mille.
    pub(super) fn fullness(&self) -> u32 {
        let older = if self.generation == 0 { 0 } else { self.half() };
        ((older + self.half() - self.room()) as u64 * 500 / self.half() as u64) as u32
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.used.load(Relaxed) > self.half()
    }

    #[cfg(test)]
    pub(super) fn turnovers(&self) -> u16 {
        self.generation
    }

    #[cfg(test)]
    pub(super) fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Slot<M, V>>()
    }

    /// Frees everything. The caller drops every link and reserve that it holds.
    pub(super) fn clear(&mut self) {
        (self.generation, self.used) = (0, AtomicUsize::new(0));
    }

    /// Frees the older half and begins to fill it. `roots` are all the nodes held outside the tree.
    pub(super) fn turn_over(&mut self, roots: &mut [Node<M, V>]) {
        (self.generation, self.used) = (self.generation.wrapping_add(1), AtomicUsize::new(0));
        for node in roots {
            *node = self.copy(node);
        }
    }

    #[inline(always)]
    fn age(&self, link: Link) -> u16 {
        self.generation.wrapping_sub(link.generation())
    }

    /// Whether `link` leads to children that are in the present half.
    #[inline(always)]
    pub(super) fn is_present(&self, link: Link) -> bool {
        link != Link::NONE && self.age(link) == 0
    }

    /// Every copy drops a dead link, so none lasts until the generation's number comes round again.
    #[inline(always)]
    pub(super) fn copy(&self, node: &Node<M, V>) -> Node<M, V> {
        let link = node.link();
        node.copy(if self.age(link) <= 1 { link } else { Link::NONE })
    }

    /// The nodes at `link`; none if they have been forgotten.
    #[inline(always)]
    pub(super) fn children(&self, link: Link) -> &[Node<M, V>] {
        let slots = if self.age(link) <= 1 { &self.slots[link.slots()] } else { &[] };
        // SAFETY: `store` filled these slots before it made the link, and their half has not been
        // freed since. A slot has the layout of a node.
        unsafe { std::slice::from_raw_parts(slots.as_ptr().cast(), slots.len()) }
    }

    /// Puts copies of `old`, then nodes for `new`, side by side; `None` when the half is full.
    #[inline(always)]
    pub(super) fn store(
        &self,
        reserve: &mut Reserve,
        old: &[Node<M, V>],
        new: &[Leaf<M, V>],
        narrow: bool,
    ) -> Option<Link> {
        let count = old.len() + new.len();
        let first = self.take(reserve, count)?;
        let nodes = old.iter().map(|node| self.copy(node)).chain(new.iter().map(Node::new));
        for (slot, node) in self.slots[first..first + count].iter().zip(nodes) {
            // SAFETY: the slot came from this thread's reserve, and no live link leads to it.
            unsafe { (*slot.get()).write(node) };
        }
        let tag = u64::from(self.generation) << 16 | u64::from(narrow) << 15 | count as u64;
        Some(Link(tag << 32 | first as u64))
    }

    #[inline(always)]
    fn take(&self, reserve: &mut Reserve, count: usize) -> Option<usize> {
        if reserve.slots.len() < count || reserve.generation != self.generation {
            let size = count.max(CHUNK);
            if let Some(ration) = &mut reserve.ration {
                reserve.has_run_out |= *ration < size;
                *ration = ration.checked_sub(size)?;
            }
            let offset = self.used.fetch_add(size, Relaxed);
            if offset + size > self.half() {
                return None;
            }
            let first = usize::from(self.generation & 1) * self.half() + offset;
            (reserve.slots, reserve.generation) = (first..first + size, self.generation);
        }
        reserve.slots.start += count;
        Some(reserve.slots.start - count)
    }
}
