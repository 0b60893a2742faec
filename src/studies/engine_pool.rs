//! An engine for each thread, to search many positions at once.

use std::sync::Mutex;

use rayon::ThreadPool;
use rayon::prelude::*;

use crate::arena::{Error, Result, search_threads};
use crate::engine::{Engine, Options, Playable};
use crate::system::lock;

pub(super) struct EnginePool<G: Playable> {
    threads: ThreadPool,
    engines: Vec<Mutex<Engine<G>>>,
}

impl<G: Playable> EnginePool<G> {
    pub(super) fn new(options: &Options, threads: usize) -> Result<Self> {
        let engines = (0..threads).map(|_| Engine::new(options).map(Mutex::new).map_err(Error::bad_input));
        let engines = engines.collect::<Result<_>>()?;
        Ok(Self { threads: search_threads(threads)?, engines })
    }

    /// The results, in order. Any engine may get any item, so `work` must begin with `new_game`.
    pub(super) fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut Engine<G>, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let on_this_thread = |item| {
            Error::if_interrupted()?;
            work(&mut lock(&self.engines[rayon::current_thread_index().unwrap_or(0)]), item)
        };
        self.threads.install(|| items.par_iter().with_max_len(1).map(on_this_thread).collect())
    }
}
