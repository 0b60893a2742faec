//! The flags of every command that starts outside bots.

use crate::arena::SandboxOptions;

#[derive(clap::Args)]
pub(super) struct SandboxFlags {
    /// Run outside bots and their builds with your rights, unconfined
    #[arg(long)]
    trust: bool,
    /// The most memory that one outside bot may hold, its children included [default: its share of the machine's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,
}

impl SandboxFlags {
    pub(super) fn options(&self) -> SandboxOptions {
        SandboxOptions { trust: self.trust, memory_mib: self.memory.map(u64::from) }
    }
}
