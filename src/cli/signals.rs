//! Ctrl-C and SIGTERM: a flag for the work in hand, and an end within a second whatever it does.

use std::time::{Duration, Instant};
use std::{process, thread};

use crate::arena::{Error, Result};
use crate::system::{self, interrupt};

/// The exit status after Ctrl-C, as shells give it.
pub(super) const INTERRUPTED: u8 = 130;

/// How long the program has to tidy up. Its files are sound whenever it ends.
const GRACE: Duration = Duration::from_millis(700);

/// Installs the handler. Call it once, before any work.
pub(super) fn watch() -> Result<()> {
    let install = || {
        ctrlc::set_handler(|| {
            let deadline = Instant::now() + GRACE;
            interrupt::request();
            system::kill_all();
            thread::sleep(deadline.saturating_duration_since(Instant::now()));
            process::exit(INTERRUPTED.into());
        })
    };
    keeping_nohup(install).map_err(|error| Error::Failed(format!("cannot handle Ctrl-C: {error}")))
}

/// The handler also takes SIGHUP, which under `nohup` must stay ignored.
#[cfg(unix)]
pub(super) fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal runs no code of ours.
    let ignore = |signal| unsafe { libc::signal(signal, libc::SIG_IGN) };
    // A file-size limit then fails a write, as a full disk does, and does not kill us.
    ignore(libc::SIGXFSZ);
    let was_ignored = ignore(libc::SIGHUP) == libc::SIG_IGN;
    let result = install();
    if was_ignored {
        ignore(libc::SIGHUP);
    }
    result
}

#[cfg(not(unix))]
pub(super) fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    install()
}
