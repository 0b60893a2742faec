//! Printed lines. The work goes on when they cannot be written, and the exit status tells of it.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::process;
use std::sync::{Mutex, OnceLock};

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

/// Prints each warning that this crate logs, such as a guessed encoding, once.
pub(super) fn print_logged_warnings() {
    static LOGGER: Logger = Logger(Mutex::new(BTreeSet::new()));
    if log::set_logger(&LOGGER).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}

struct Logger(Mutex<BTreeSet<String>>);

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &log::Record) {
        let text = record.args().to_string();
        if self.enabled(record.metadata()) && self.0.lock().is_ok_and(|mut told| told.insert(text.clone())) {
            warn([text]);
        }
    }

    fn flush(&self) {}
}

/// Reads the command line, or prints the help or the mistake and exits.
pub(super) fn arguments<T: clap::Parser>() -> T {
    print_logged_warnings();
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
