//! The engine as a WebAssembly module, which `package/worker.js` drives.
//!
//! Only numbers cross the boundary: the host writes a line at [`reserve`]'s address, then calls [`send`].
//!
//! There is one thread, so the host interrupts an endless search for each line that comes, and then
//! calls [`resume`]. What a line needs and does is decided here, by the engine's own parser.

mod call;

use std::cell::{Cell, RefCell};

use call::{Call, Task};
use yote_core::protocol::{Command, Go, Query};
use yote_core::search::Searchable;
use yote_core::with_game;

use crate::engine::{Interpreter, Limits, bench};
use crate::game::{Game, History, Turn};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Takes a line of reply, as UTF-8.
    safe fn reply(text: *const u8, length: usize);
    /// Whether the host has the net of this name at hand. If not, it starts to fetch it.
    safe fn request_net(name: *const u8, length: usize) -> bool;
}

/// How a call has left the engine. `worker.js` has the same list.
#[repr(u8)]
enum State {
    Idle,
    /// An endless search would go on.
    Interrupted,
    /// Nothing was done. The call is to be repeated once the net is there.
    NeedsNet,
    Quit,
}

/// The words of a `go` that could be read.
struct Search {
    limits: Limits,
    moves: String,
}

thread_local! {
    static LINE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static ENGINE: RefCell<Interpreter> = RefCell::new(Interpreter::new(write));
    /// The endless search that the host cut short, until its `bestmove`.
    static INTERRUPTED: RefCell<Option<Search>> = const { RefCell::new(None) };
    /// Whether the next `bestmove` is that of a search which is being taken up again.
    static IS_RESUMING: Cell<bool> = const { Cell::new(false) };
}

fn write(line: &str) {
    if line.starts_with("bestmove") {
        INTERRUPTED.set(None);
        if IS_RESUMING.take() {
            return;
        }
    }
    reply(line.as_ptr(), line.len());
}

/// Room for a line of `length` bytes, until the next call.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    LINE.with_borrow_mut(|line| {
        line.resize(length, 0);
        line.as_mut_ptr()
    })
}

/// Carries out that line.
#[unsafe(no_mangle)]
extern "C" fn send() -> State {
    let line = LINE.with_borrow(|line| String::from_utf8_lossy(line).into_owned());
    if line.eq_ignore_ascii_case("bench") {
        return run_bench();
    }
    ENGINE.with_borrow_mut(|engine| match Command::parse(&line) {
        Some(Command::IsReady | Command::Go { .. } | Command::Query(Query::Advice)) if lacks(net(engine)) => {
            State::NeedsNet
        }
        Some(Command::Go { limits, search_moves, .. }) => {
            go(engine, &line, Search { limits: *limits, moves: search_moves })
        }
        Some(Command::PonderHit) if can_resume(engine) => {
            INTERRUPTED
                .with_borrow_mut(|search| search.iter_mut().for_each(|search| search.limits.ponder = false));
            search_on(engine)
        }
        _ if engine.send(&line, &Call::new(Task::Query)) => state(engine),
        _ => State::Quit,
    })
}

/// Goes on with the interrupted search, if no line has ended it.
#[unsafe(no_mangle)]
extern "C" fn resume() -> State {
    ENGINE.with_borrow_mut(|engine| if can_resume(engine) { search_on(engine) } else { State::Idle })
}

/// After a refused position a `go` would be refused too, so the search keeps the move that it has.
fn can_resume(engine: &Interpreter) -> bool {
    INTERRUPTED.with_borrow(Option::is_some) && engine.accepted_game().is_some()
}

fn state(engine: &Interpreter) -> State {
    if can_resume(engine) { State::Interrupted } else { State::Idle }
}

/// Searches again, which the table makes quick up to the depth that was reached.
fn search_on(engine: &mut Interpreter) -> State {
    let Some(search) = INTERRUPTED.take() else { return State::Idle };
    let moves = Vec::from_iter(search.moves.split_whitespace());
    let line = Go { limits: &search.limits, search_moves: &moves }.to_string();
    IS_RESUMING.set(true);
    go(engine, &line, search)
}

fn go(engine: &mut Interpreter, line: &str, search: Search) -> State {
    let is_endless = search.limits.ponder
        || matches!(turn(engine), Some(Turn::Decide(mover)) if search.limits.is_endless(mover));
    let call = Call::new(if is_endless { Task::EndlessSearch } else { Task::FiniteSearch });
    engine.send(line, &call);
    INTERRUPTED.set((is_endless && call.was_stopped()).then_some(search));
    state(engine)
}

fn turn(engine: &Interpreter) -> Option<Turn> {
    let (options, history) = engine.accepted_game()?;
    with_game!(options.rules, G => Some(history.downcast_ref::<History<G>>()?.position().turn()))
}

/// The net of the game being played. After a refused position nothing is searched.
fn net(engine: &Interpreter) -> Option<&'static str> {
    with_game!(engine.accepted_game()?.0.rules, G => G::NET)
}

fn lacks(net: Option<&str>) -> bool {
    net.is_some_and(|name| !request_net(name.as_ptr(), name.len()))
}

/// Writes the last line of `yote-engine bench`.
fn run_bench() -> State {
    if lacks(bench::NET) {
        return State::NeedsNet;
    }
    write(&match bench::search(bench::DEPTH, &Call::new(Task::FiniteSearch), |_, _, _| {}) {
        Ok(work) => format!("{} nodes {:.0} nps", work.count, work.count as f64 / work.time.as_secs_f64()),
        Err(error) => format!("info string error: {error}"),
    });
    ENGINE.with_borrow(state)
}
