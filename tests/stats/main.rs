//! The statistics, and the runner's tools that are built on them.

mod desk;
mod matches;
mod rate;
mod reference;
mod simulation;
