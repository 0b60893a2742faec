//! Systems that have no Landlock.

use std::io;
use std::process::Command;

use super::{Confinement, Grants};

pub(crate) fn can_confine() -> bool {
    false
}

pub(super) fn confine(_: &mut Command, _: &Confinement, _: &Grants) -> io::Result<()> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "this system cannot confine a program"))
}
