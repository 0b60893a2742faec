//! A node of the tree: a move, and what is known of the position that it leads to.
//!
//! Threads update nodes without locks. A value is recomputed from the children on each visit and a
//! proof is never withdrawn, so an update lost in a race costs one visit and nothing else.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};

use super::{Proof, Value};

/// Where a node's children are: first slot (32 bits), count (15), narrowness (1) and generation (16).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link(pub(super) u64);

impl Link {
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn slots(self) -> Range<usize> {
        let first = self.0 as u32 as usize;
        first..first + (self.0 >> 32 & 0x7fff) as usize
    }

    /// Whether only the most promising moves have nodes.
    #[inline(always)]
    pub(super) fn is_narrow(self) -> bool {
        self.0 >> 47 & 1 != 0
    }

    #[inline(always)]
    pub(super) fn generation(self) -> u16 {
        (self.0 >> 48) as u16
    }
}

/// A move that has been evaluated and has no node yet.
#[derive(Clone, Copy)]
pub(super) struct Leaf<M, V> {
    pub(super) mv: M,
    pub(super) value: V,
    pub(super) proof: Option<Proof>,
    /// The weight of a throw, or the policy gap of a decision.
    pub(super) weight: u16,
}

pub(super) struct Node<M, V: Value> {
    link: AtomicU64,
    value: V::Cell,
    visits: AtomicU32,
    proof: AtomicU16,
    /// How many threads are below this node now.
    busy: AtomicU16,
    pub(super) weight: u16,
    pub(super) mv: M,
}

impl<M: Copy, V: Value> Node<M, V> {
    #[inline(always)]
    pub(super) fn new(leaf: &Leaf<M, V>) -> Self {
        let value = V::Cell::default();
        leaf.value.store(&value);
        Self {
            link: AtomicU64::new(Link::NONE.0),
            value,
            visits: AtomicU32::new(0),
            proof: AtomicU16::new(Proof::pack(leaf.proof)),
            busy: AtomicU16::new(0),
            weight: leaf.weight,
            mv: leaf.mv,
        }
    }

    /// A node with the same knowledge, and with the children at `link`.
    #[inline(always)]
    pub(super) fn copy(&self, link: Link) -> Self {
        let leaf = Leaf { mv: self.mv, value: self.value(), proof: self.proof(), weight: self.weight };
        Self { link: AtomicU64::new(link.0), visits: AtomicU32::new(self.visits()), ..Self::new(&leaf) }
    }

    #[inline(always)]
    pub(super) fn link(&self) -> Link {
        Link(self.link.load(Acquire))
    }

    /// Publishes new children unless another thread was first, and gives the link that now holds.
    #[inline(always)]
    pub(super) fn relink(&self, old: Link, new: Link) -> Link {
        match self.link.compare_exchange(old.0, new.0, Release, Relaxed) {
            Ok(_) => new,
            Err(_) => self.link(),
        }
    }

    #[inline(always)]
    pub(super) fn value(&self) -> V {
        self.proof().map_or_else(|| V::load(&self.value), |proof| V::exact(proof.outcome))
    }

    #[inline(always)]
    pub(super) fn set_value(&self, value: V) {
        value.store(&self.value);
    }

    #[inline(always)]
    pub(super) fn proof(&self) -> Option<Proof> {
        Proof::unpack(self.proof.load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn prove(&self, proof: Proof) {
        self.proof.store(Proof::pack(Some(proof)), Relaxed);
    }

    #[inline(always)]
    pub(super) fn visits(&self) -> u32 {
        self.visits.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn set_visits(&self, visits: u32) {
        self.visits.store(visits, Relaxed);
    }

    #[inline(always)]
    pub(super) fn busy(&self) -> u16 {
        self.busy.load(Relaxed)
    }

    /// Counts a visit. In a `shared` tree it also lays a virtual loss, until `leave`.
    #[inline(always)]
    pub(super) fn enter(&self, shared: bool) {
        if shared {
            self.busy.fetch_add(1, Relaxed);
        }
        self.add_visits(1);
    }

    #[inline(always)]
    pub(super) fn add_visits(&self, visits: u32) {
        self.set_visits(self.visits().saturating_add(visits));
    }

    #[inline(always)]
    pub(super) fn leave(&self, shared: bool) {
        if shared {
            self.busy.fetch_sub(1, Relaxed);
        }
    }
}
