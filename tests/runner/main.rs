//! `yote-runner run`, `resume`, `merge` and `check`, through the real binary.

mod bad_input;
mod folders;
#[cfg(unix)]
mod outside;
mod play;
mod support;
