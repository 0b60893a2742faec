//! The engine: [`Engine`] takes and gives values, while [`Session`] and [`Interpreter`] speak the
//! line protocol, with threads and without.

#[doc(hidden)]
pub mod bench;
mod bench_count;
mod core;
mod effect;
mod found;
mod memory;
mod options;
mod session;

#[doc(hidden)]
pub use bench_count::BENCH_NODES;
pub use found::{Found, Line};
#[cfg(feature = "solvers")]
#[doc(hidden)]
pub use memory::system_limit;
pub use options::OptionError;
#[doc(hidden)]
pub use session::serve;
pub use session::{Interpreter, Session};

pub use self::core::Engine;
#[doc(hidden)]
pub use self::core::chances;
pub use crate::protocol::{Chances, Limits, Progress, Score};
#[doc(hidden)]
pub use crate::search::EvalName;
pub use crate::search::{
    Advice, EngineError, Host, Options, OutOfMemory, Playable, SearchName, Signals, Style,
};
