//! Options, levels, and the session that turns commands into replies.

pub(crate) mod bench;
mod bench_count;
mod levels;
mod memory;
mod options;
mod session;
mod thinker;
mod yote;
mod yut;

pub(crate) use bench_count::BENCH_NODES;
pub(crate) use options::{EvalName, Options, SearchName};
pub use session::Session;
pub(crate) use thinker::{EngineError, Playable, Thinker};
