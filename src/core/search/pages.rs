//! Zeroed memory for a table that threads share.

use std::sync::atomic::AtomicU64;

use super::OutOfMemory;

/// Anonymous pages are aligned, go back to the system when dropped, and are refused without an abort.
#[cfg(not(target_family = "wasm"))]
type Storage = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Storage = Box<[u64]>;

pub(crate) struct Pages {
    _storage: Storage,
    first: *mut AtomicU64,
    count: usize,
}

// SAFETY: `first` points into the storage, which is owned; shared access is through atomics.
unsafe impl Send for Pages {}
// SAFETY: as above.
unsafe impl Sync for Pages {}

impl Pages {
    pub(crate) fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        let count = bytes / size_of::<AtomicU64>();
        #[cfg(not(target_family = "wasm"))]
        let storage = Storage::map_anon(bytes).ok();
        #[cfg(target_family = "wasm")]
        let storage = bytemuck::try_zeroed_slice_box(count).ok();
        let mut storage: Storage = storage.ok_or(OutOfMemory { mebibytes: bytes >> 20 })?;
        // Only a hint: large pages spare most TLB misses.
        #[cfg(target_os = "linux")]
        let _ = storage.advise(memmap2::Advice::HugePage);
        let mut pages = Self { first: storage.as_mut_ptr().cast(), _storage: storage, count };
        // Touched now, so that the first search does not wait for the pages on its clock.
        pages.clear();
        Ok(pages)
    }

    pub(crate) fn clear(&mut self) {
        // SAFETY: these words are owned, and `&mut self` excludes every reader.
        unsafe { self.first.write_bytes(0, self.count) }
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[AtomicU64] {
        // SAFETY: the storage holds this many aligned words, and any bits are an atomic.
        unsafe { std::slice::from_raw_parts(self.first, self.count) }
    }
}
