//! Printed lines. The work goes on when nobody reads them any more.

use std::fmt::Display;
use std::io::{self, Write};

use crate::runner::results::printable;

/// Names, paths and engines' words stay text: nothing in them can steer the terminal.
fn plain(text: impl Display) -> String {
    text.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// Prints on standard output.
pub(super) fn say(text: impl Display) {
    let _ = writeln!(io::stdout(), "{}", plain(text));
}

/// Prints on standard error.
pub(super) fn tell(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", plain(text));
}

pub(super) fn warn(warnings: impl IntoIterator<Item = String>) {
    warnings.into_iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}
