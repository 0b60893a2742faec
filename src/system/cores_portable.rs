//! Systems on which no process is pinned to cores.

pub(crate) struct Cores;

impl Cores {
    pub(crate) fn claim(_: usize) -> Self {
        Self
    }

    pub(crate) fn first(&self, _: usize) -> &[usize] {
        &[]
    }

    pub(crate) fn pin_this_thread(&mut self) {}
}

pub(super) fn pin(_: u32, _: &[usize]) {}
