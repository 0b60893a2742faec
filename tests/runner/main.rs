//! `yote-runner run`, `resume`, `join`, `merge` and `check`, through the real binary.

mod adjudication;
mod bad_input;
#[cfg(unix)]
mod changed_bots;
mod damage;
#[cfg(unix)]
mod entries;
#[cfg(target_os = "linux")]
mod fairness;
mod folders;
#[cfg(unix)]
mod host;
#[cfg(unix)]
mod league;
mod library;
#[cfg(unix)]
mod outside;
mod play;
#[cfg(unix)]
mod rogues;
#[cfg(target_os = "linux")]
mod sandbox;
mod study;
mod support;
mod verdicts;
