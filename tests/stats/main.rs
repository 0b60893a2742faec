//! The statistics, and the runner's tools that are built on them.

mod analyse;
mod foreign;
mod matches;
mod rate;
mod reference;
mod repeats;
mod simulation;
mod tables;
mod workdir;
