//! The statistics, and the runner's tools that are built on them.

mod reference;
mod simulation;
