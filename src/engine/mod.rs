//! Options, levels, and the session that turns commands into replies.

mod bench_count;
mod levels;
mod options;
mod thinker;
mod yote;
mod yut;

pub(crate) use bench_count::BENCH_NODES;
pub(crate) use options::{EvalName, OptionError, Options, SearchName};
pub(crate) use thinker::{EngineError, Playable, Thinker};
