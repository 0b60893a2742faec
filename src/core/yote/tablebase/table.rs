//! Finished tables, in memory or mapped from a file.

use std::ops::Range;
use std::sync::Arc;

use memmap2::Mmap;

use super::Verdict;
use super::layout::Layout;
use super::material::Material;
use crate::yote::Position;

pub(super) enum Storage {
    Owned(Vec<u8>),
    Mapped(Arc<Mmap>, Range<usize>),
}

/// The verdicts for one material: each code's low byte, then, if any needs it, each high byte.
pub(super) struct Table {
    pub(super) layout: Layout,
    pub(super) storage: Storage,
}

impl Table {
    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        match &self.storage {
            Storage::Owned(bytes) => bytes,
            Storage::Mapped(map, range) => &map[range.clone()],
        }
    }

    /// The bytes for each entry: 1 or 2.
    pub(super) fn width(&self) -> u8 {
        (self.bytes().len() / self.layout.entries()) as u8
    }

    #[inline(always)]
    pub(super) fn verdict(&self, index: usize) -> Verdict {
        let bytes = self.bytes();
        let high = bytes.get(self.layout.entries() + index).copied().unwrap_or(0);
        Verdict::from_code(u16::from_le_bytes([bytes[index], high]))
    }
}

/// Tables by material.
#[derive(Default)]
pub(super) struct TableSet(Vec<Option<Box<Table>>>);

impl TableSet {
    pub(super) fn insert(&mut self, material: Material, table: Table) {
        self.0.resize_with(Material::SLOTS, || None);
        self.0[material.slot()] = Some(Box::new(table));
    }

    #[inline(always)]
    pub(super) fn get(&self, material: Material) -> Option<&Table> {
        self.0.get(material.slot())?.as_deref()
    }

    /// The verdict as if the quiet counter were 0. The position has at most `MAX_PIECES` pieces.
    #[inline]
    pub(super) fn verdict(&self, position: &Position) -> Option<Verdict> {
        Verdict::of_ending(position).or_else(|| {
            let table = self.get(Material::of(position))?;
            Some(table.verdict(table.layout.index([position.us(), position.them()])))
        })
    }
}
