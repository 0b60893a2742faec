//! The `yote-runner` command line.

mod analyse;
mod book;
mod calibrate;
mod check;
mod flags;
mod league;
mod rate;
mod run;
mod show;
mod tune;

use std::process::ExitCode;

use clap::Parser;

use super::output::{self, say, tell, warn};
use super::signals::INTERRUPTED;
use crate::arena::Error;
use crate::system;

/// Plays Yote and Yut Nori bots against each other and rates them
#[derive(Parser)]
#[command(name = "yote-runner", version, after_help = AFTER_HELP)]
enum Command {
    /// Play a tournament and write its games and ratings to a new folder
    Run(run::Run),
    /// Go on with a run that was stopped, or extend a finished one
    Resume(run::Resume),
    /// Copy a run with more bots, and play only the games that they add
    Join(run::Join),
    /// Keep a table of a folder of entries, with pages to publish
    League(league::League),
    /// Put the shards of a run together
    Merge(run::Merge),
    /// Test that an engine speaks the protocol, and say what to mend
    Check(check::Check),
    /// Fit ratings to the games in result files, ours or anyone's
    Rate(rate::Rate),
    /// Replay a recorded game in the terminal
    Show(show::Show),
    /// Grade every move of a run, or judge every line of an openings file
    Analyse(analyse::Analyse),
    /// Write a file of varied openings whose evaluation lies in a window
    Book(book::Book),
    /// Find the value of an option or limit at which a bot makes a given result
    Calibrate(calibrate::Calibrate),
    /// Improve a bot's numeric options by playing it against itself (SPSA)
    Tune(tune::Tune),
}

const AFTER_HELP: &str =
    "Exit status: 0 done, forfeits included; 2 bad usage or input; 130 interrupted; 1 anything else.";

/// Runs the command line of `yote-runner`.
pub fn main() -> ExitCode {
    system::share_heap_if_limited();
    let command: Command = output::arguments();
    raise_file_limit();
    system::oversee_descendants();
    let outcome = super::signals::watch().map_err(Into::into).and_then(|()| command.run());
    system::kill_all();
    let Err(error) = outcome.and_then(|()| output::check_written()) else { return ExitCode::SUCCESS };
    let status = error.chain().find_map(|cause| cause.downcast_ref()).map_or(1, exit_status);
    let prefix = if status == INTERRUPTED { "" } else { "error: " };
    tell(format_args!("{prefix}{error:#}"));
    ExitCode::from(status)
}

fn exit_status(error: &Error) -> u8 {
    match error {
        Error::BadInput(_) => 2,
        Error::Interrupted => INTERRUPTED,
        Error::Write { .. } | Error::Failed(_) => 1,
    }
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Run(run) => run.run()?,
            Self::Resume(resume) => resume.run()?,
            Self::Join(join) => join.run()?,
            Self::Merge(merge) => merge.run()?,
            Self::League(league) => league.run()?,
            Self::Check(check) => check.run()?,
            Self::Rate(rate) => rate.run()?,
            Self::Show(show) => show.run()?,
            Self::Analyse(analyse) => analyse.run()?,
            Self::Book(book) => book.run()?,
            Self::Calibrate(calibrate) => calibrate.run()?,
            Self::Tune(tune) => tune.run()?,
        }
        Ok(())
    }
}

/// Each outside engine takes three descriptors and each shard two, and the usual soft limit is 1024.
fn raise_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let wanted = maximum.unwrap_or(u64::MAX).min(1 << 15);
        let _ = setrlimit(Resource::Nofile, Rlimit { current: current.map(|now| now.max(wanted)), maximum });
    }
}
