//! Argument parsing, progress and printing for the three binaries. Not a public interface.

pub mod board;
pub mod engine;
mod flags;
mod output;
mod progress;
pub mod runner;
mod signals;
