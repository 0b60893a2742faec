//! The runner's commands that read results or drive matches of their own.

#[derive(clap::Subcommand)]
pub(super) enum Tool {}

impl Tool {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {}
    }
}
