//! The solver's large arrays.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// Zeroed, aligned, and refused without an abort.
pub(super) struct Array<T>(MmapMut, PhantomData<T>);

impl<T> Array<T> {
    pub(super) fn new(length: usize) -> io::Result<Self> {
        let pages = MmapMut::map_anon(length.saturating_mul(size_of::<T>()))?;
        // Only a hint: large pages spare most TLB misses.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages, PhantomData))
    }
}

impl<T: Pod> Deref for Array<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Array<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
