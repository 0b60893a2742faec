//! Zeroed memory for a large table.

use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;

use super::abort::is_aborted;

/// The bytes that are cleared between two looks for an abort.
const PIECE_BYTES: usize = 1 << 20;

pub(crate) struct Pages<T> {
    /// Anonymous pages are aligned, go back to the system when dropped, and are refused without an abort.
    #[cfg(not(target_family = "wasm"))]
    _storage: memmap2::MmapMut,
    #[cfg(target_family = "wasm")]
    _storage: Vec<T>,
    items: NonNull<[T]>,
}

// SAFETY: `items` points into the storage, which is owned, as in a box.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    pub(crate) fn new(count: usize) -> io::Result<Self> {
        #[cfg(not(target_family = "wasm"))]
        let mut storage = memmap2::MmapMut::map_anon(count.saturating_mul(size_of::<T>()))?;
        #[cfg(target_family = "wasm")]
        let mut storage = bytemuck::allocation::try_zeroed_vec(count).or(Err(io::ErrorKind::OutOfMemory))?;
        // Only a hint: large pages spare most TLB misses.
        #[cfg(target_os = "linux")]
        let _ = storage.advise(memmap2::Advice::HugePage);
        let items = NonNull::slice_from_raw_parts(NonNull::from(&mut *storage).cast(), count);
        Ok(Self { _storage: storage, items })
    }

    /// Zeroes every item, which also fetches its page from the system. Gives `false` if an abort cut that short.
    pub(crate) fn clear(&mut self) -> bool {
        let pieces = self.chunks_mut(PIECE_BYTES / size_of::<T>());
        pieces.take_while(|_| !is_aborted()).for_each(bytemuck::fill_zeroes);
        !is_aborted()
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the storage holds this many aligned items, and zeros are a valid item.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and `&mut self` excludes every other use.
        unsafe { self.items.as_mut() }
    }
}
