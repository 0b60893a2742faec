//! `yote-engine train yut`.

#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this build cannot train a Yut Nori net")
    }
}
