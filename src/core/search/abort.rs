//! Ends long work that has no clock, such as clearing a table, once nobody will read its result.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

thread_local! {
    static WATCHED: OnceCell<Abort> = const { OnceCell::new() };
}

/// The signal that an engine is being freed. Unlike `stop`, it may spoil an answer.
#[derive(Clone, Default)]
pub(crate) struct Abort(Arc<AtomicBool>);

impl Abort {
    /// Makes this the calling thread's signal, for as long as the thread lives.
    pub(crate) fn watch(self) {
        WATCHED.with(|watched| _ = watched.set(self));
    }

    pub(crate) fn raise(&self) {
        self.0.store(true, Relaxed);
    }
}

/// Whether the signal that this thread watches has been raised.
pub(crate) fn is_aborted() -> bool {
    WATCHED.with(|watched| watched.get().is_some_and(|abort| abort.0.load(Relaxed)))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::engine::Session;
    use crate::search::pages::Pages;

    #[test]
    fn aborting_a_session_ends_the_clearing_on_its_thread_alone() {
        let clear = || {
            let mut pages = Pages::<u8>::new(3).unwrap();
            pages[2] = 1;
            (pages.clear(), pages[2])
        };
        let (sender, results) = mpsc::channel();
        let session = || {
            let sender = sender.clone();
            Session::unbounded(|_| {}, move |_| sender.send(clear()).unwrap()).unwrap()
        };
        let (aborted, other) = (session(), session());
        aborted.abort();
        other.finish();
        assert_eq!(Vec::from_iter(results.try_iter()), [(false, 1), (true, 0)]);
        assert!(!is_aborted());
    }
}
