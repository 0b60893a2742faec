//! Argument parsing, progress and printing for the three binaries. Not a public interface.

pub mod board;
pub mod engine;
mod output;
mod progress;
pub mod runner;
mod sandbox;
mod signals;
