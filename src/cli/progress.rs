//! The progress bar that every long command shows.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on standard error that counts `total` `units`. It is hidden when that is not a terminal.
pub(super) fn bar(total: u64, units: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {units}, {{eta}} left  {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style)
}

/// Prints a line above `bar`. A closed standard output is no reason to stop the work.
pub(super) fn say(bar: &ProgressBar, line: impl Display) {
    let _closed = bar.suspend(|| writeln!(io::stdout(), "{line}"));
}
