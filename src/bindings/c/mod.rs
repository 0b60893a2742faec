//! The engine as a C library: four functions over the session. cbindgen makes `yote_engine.h` of this
//! file, so its doc comments speak to C programmers.

mod replies;
#[cfg(test)]
mod tests;

use std::ffi::{CStr, c_char, c_int};
use std::panic::{self, AssertUnwindSafe};
use std::ptr;
use std::sync::{Arc, Once};
use std::time::Duration;

use replies::Replies;

use crate::engine::Session;

/// The lines were queued.
pub const YOTE_ENGINE_OK: c_int = 0;
/// An argument is NULL.
pub const YOTE_ENGINE_NULL: c_int = 1;
/// The text is not UTF-8. None of its lines was queued.
pub const YOTE_ENGINE_NOT_UTF8: c_int = 2;
/// The engine has been sent `quit`, or has crashed.
pub const YOTE_ENGINE_ENDED: c_int = 3;

/// One engine, with its own options, game and threads. Any number can run at once.
pub struct YoteEngine {
    session: Session,
    /// Shared, so that a reader who waits can outlive the engine.
    replies: Arc<Replies>,
}

impl YoteEngine {
    fn start(deliver: fn(&Replies, &str)) -> Option<Box<Self>> {
        let replies = Arc::<Replies>::default();
        let (lines, ending) = (Arc::clone(&replies), Arc::clone(&replies));
        let session =
            Session::unbounded(move |line| deliver(&lines, line), move |how| ending.end(how)).ok()?;
        Some(Box::new(Self { session, replies }))
    }
}

/// Starts an engine. Gives NULL if the system refuses it a thread.
#[unsafe(no_mangle)]
pub extern "C" fn yote_engine_new() -> *mut YoteEngine {
    static SILENCED: Once = Once::new();
    // The hook belongs to this library's private copy of the standard library. The process is left as it was.
    let silence = || SILENCED.call_once(|| panic::set_hook(Box::new(|_| {})));
    let start = || {
        silence();
        YoteEngine::start(Replies::push)
    };
    catch(start).flatten().map_or(ptr::null_mut(), Box::into_raw)
}

/// Queues one or more whole lines of the protocol, and never waits. The last line needs no line end.
/// Any threads may send at once. Gives `YOTE_ENGINE_OK`, or why nothing was queued. A line that the
/// engine cannot use is answered with `info string error: ...`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yote_engine_send(engine: *mut YoteEngine, lines: *const c_char) -> c_int {
    if engine.is_null() || lines.is_null() {
        return YOTE_ENGINE_NULL;
    }
    // SAFETY: the caller gives an engine that is not yet freed, and text that ends with a zero.
    let (session, lines) = unsafe { (&(*engine).session, CStr::from_ptr(lines)) };
    let send = || match lines.to_str() {
        Err(_) => YOTE_ENGINE_NOT_UTF8,
        Ok(_) if !session.send("") => YOTE_ENGINE_ENDED,
        Ok(lines) => {
            session.send(lines);
            YOTE_ENGINE_OK
        }
    };
    catch(send).unwrap_or(YOTE_ENGINE_ENDED)
}

/// Gives the next line of reply, as UTF-8 with no line end. The engine owns it, and it is valid until
/// that engine's next read or its free, so one thread should read at a time.
///
/// Waits up to `timeout_ms`: not at all for 0, and without limit when negative. Gives NULL if no line
/// came in that time, if `engine` is NULL, or once the engine has ended and all its lines are read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yote_engine_read(engine: *mut YoteEngine, timeout_ms: c_int) -> *const c_char {
    if engine.is_null() {
        return ptr::null();
    }
    // SAFETY: the caller gives an engine that is not yet freed. It is not used again, since it may be freed
    // during the wait.
    let replies = unsafe { Arc::clone(&(*engine).replies) };
    let timeout = timeout_ms.try_into().ok().map(Duration::from_millis);
    catch(|| replies.next(timeout)).flatten().unwrap_or(ptr::null())
}

/// Ends the engine at once, also in mid-search, and frees it. Its threads have ended when this returns.
/// A read that is waiting gives NULL, but no call may begin from now on. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yote_engine_free(engine: *mut YoteEngine) {
    if !engine.is_null() {
        // SAFETY: it came from `yote_engine_new`, and the caller gives it up.
        let YoteEngine { session, replies } = *unsafe { Box::from_raw(engine) };
        catch(|| {
            replies.discard();
            session.abort();
        });
    }
}

/// A panic that reached C would abort the host.
fn catch<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}
