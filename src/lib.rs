//! An engine, a tournament runner and a web board for Yote and Yut Nori.
//!
//! The library exports the rules, the match statistics and the [engine](engine::Engine). With
//! `default-features = false` it is only those, and builds for WebAssembly.
//!
//! ```
//! use yote_engine::game::{Game, History, Rules};
//! use yote_engine::yote::Position;
//!
//! let mut game = History::new(Position::start(&Rules::default()));
//! for word in ["c3", "c4", "a1", "f1", "c3c5xf1"] {
//!     game.play_text(word)?;
//! }
//! assert_eq!(game.position().to_string(), "2w3/6/6/6/w5 b 10 10 0");
//! # Ok::<(), yote_engine::game::MoveError>(())
//! ```

// A module uses only those above it. The blank lines keep rustfmt from sorting them.

#[cfg(feature = "programs")]
use yote_core::{container, cpu, games, protocol, search, seed, suggest};
#[doc(inline)]
pub use yote_core::{engine, game, stats, yote, yut};

#[cfg(feature = "programs")]
mod text_file;

#[cfg(feature = "programs")]
mod system;

#[cfg(feature = "programs")]
pub mod arena;

#[cfg(feature = "programs")]
mod store;

#[cfg(feature = "programs")]
mod report;

#[cfg(feature = "programs")]
mod runner;

#[cfg(feature = "programs")]
mod studies;

#[cfg(feature = "programs")]
mod board;
#[cfg(feature = "programs")]
mod train;

#[cfg(any(feature = "c", test))]
#[path = "bindings/c/mod.rs"]
mod c;

#[cfg(all(feature = "web", target_family = "wasm"))]
#[path = "bindings/web/mod.rs"]
mod web;

#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "python")]
#[path = "bindings/python/mod.rs"]
mod python;

/// Runs the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
