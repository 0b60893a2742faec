//! `yote-engine train`.

mod yote;
mod yut;

#[derive(clap::Subcommand)]
pub(super) enum Train {
    /// Train the Yote net by self-play
    Yote(yote::Args),
    /// Train the Yut Nori net by self-play
    Yut(yut::Args),
}

impl Train {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Yote(args) => args.run(),
            Self::Yut(args) => args.run(),
        }
    }
}
