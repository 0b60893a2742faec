//! The rules, statistics, searches and protocol of `yote-engine`, which
//! re-exports all that is meant for users. It starts no process and prints nothing.

// Some parts serve only the programs; the default build finds what is truly unused.
#![cfg_attr(not(feature = "solvers"), allow(dead_code, unused_imports))]

// A module uses only those above it. The blank lines keep rustfmt from sorting them.

pub mod container;
pub mod cpu;
mod option_kind;
pub mod seed;
pub mod suggest;

pub mod stats;

pub mod game;

pub mod protocol;

pub mod search;

pub mod yote;
pub mod yut;

pub mod games;

pub mod engine;
