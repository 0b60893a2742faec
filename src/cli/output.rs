//! Printed lines. The work goes on when they cannot be written, and the exit status tells of it.

use std::fmt::Display;
use std::io::{self, Write};
use std::process;
use std::sync::OnceLock;

use crate::report::printable;

static FIRST_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Names, paths and engines' words stay text: nothing in them can steer the terminal.
fn plain(text: impl Display) -> String {
    text.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// A reader that has had enough, such as `head`, is no failure.
fn note(written: io::Result<()>) {
    if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        FIRST_FAILURE.get_or_init(|| error);
    }
}

/// Prints on standard output.
pub(super) fn say(text: impl Display) {
    note(writeln!(io::stdout(), "{}", plain(text)));
}

/// Fails if anything that was said is lost.
pub(super) fn check_written() -> anyhow::Result<()> {
    FIRST_FAILURE.get().map_or(Ok(()), |error| anyhow::bail!("cannot write the output: {error}"))
}

/// Prints on standard error.
pub(super) fn tell(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", plain(text));
}

pub(super) fn warn(warnings: impl IntoIterator<Item = String>) {
    warnings.into_iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}

/// Reads the command line, or prints the help or the mistake and exits.
pub(super) fn arguments<T: clap::Parser>() -> T {
    T::try_parse_from(crate::system::arguments()).unwrap_or_else(|message| {
        note(message.print());
        match check_written() {
            Err(error) if !message.use_stderr() => {
                tell(format_args!("error: {error}"));
                process::exit(1)
            }
            _ => process::exit(message.exit_code()),
        }
    })
}
