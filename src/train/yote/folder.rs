//! The files of a training folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::{Gate, Recipe};
use crate::system;
use crate::train::save;

pub(super) struct Folder {
    path: PathBuf,
    _lock: Option<system::Lock>,
}

fn unusable(path: &Path) -> String {
    format!("cannot use {} as a training folder", path.display())
}

impl Folder {
    pub(super) fn open(path: PathBuf) -> anyhow::Result<Self> {
        let Self { path, .. } = Self::open_shared(path)?;
        let lock = system::Lock::take(&path.join("lock")).with_context(|| unusable(&path))?;
        ensure!(lock.is_some(), "another trainer is using {}", path.display());
        Ok(Self { path, _lock: lock })
    }

    /// With no lock, for those who only add files of games.
    pub(super) fn open_shared(path: PathBuf) -> anyhow::Result<Self> {
        fs::create_dir_all(path.join("games")).with_context(|| unusable(&path))?;
        Ok(Self { path, _lock: None })
    }

    fn file(&self, generation: u32, extension: &str) -> PathBuf {
        self.path.join(format!("generation-{generation:02}.{extension}"))
    }

    pub(super) fn chunk(&self, generation: u32, chunk: u64) -> PathBuf {
        self.path.join("games").join(format!("{generation:02}-{chunk:05}.data"))
    }

    pub(super) fn checkpoint(&self, generation: u32) -> PathBuf {
        self.file(generation, "checkpoint")
    }

    pub(super) fn net(&self, generation: u32) -> PathBuf {
        self.file(generation, "net")
    }

    pub(super) fn recipe(&self, generation: u32) -> PathBuf {
        self.file(generation, "recipe.toml")
    }

    pub(super) fn best(&self) -> PathBuf {
        self.path.join("best.net")
    }

    /// Records how a generation is made, or checks that a half-made one is resumed the same way.
    pub(super) fn claim_recipe(&self, generation: u32, recipe: &Recipe) -> anyhow::Result<()> {
        let path = self.recipe(generation);
        match Self::read::<Recipe>(&path)? {
            Some(begun) => ensure!(
                // The gate leaves nothing behind until it has ended.
                Recipe { gate_games: recipe.gate_games, ..begun } == *recipe,
                "generation {generation} was begun with other settings: give those in {}",
                path.display()
            ),
            None => Self::write(&path, recipe)?,
        }
        Ok(())
    }

    /// Stores the net that a new folder starts from, or checks that a begun one started from it.
    pub(super) fn claim_first_net(&self, net: &[u8]) -> anyhow::Result<()> {
        let path = self.net(0);
        if !self.recipe(1).exists() && !self.chunk(1, 0).exists() {
            return save(&path, net);
        }
        ensure!(
            fs::read(&path).is_ok_and(|first| first == net),
            "{} did not start from this net: resume it without --from, or give another --out",
            self.path.display()
        );
        Ok(())
    }

    pub(super) fn read_gate(&self, generation: u32) -> anyhow::Result<Option<Gate>> {
        Self::read(&self.file(generation, "gate.toml"))
    }

    pub(super) fn write_gate(&self, generation: u32, gate: &Gate) -> anyhow::Result<()> {
        Self::write(&self.file(generation, "gate.toml"), gate)
    }

    fn read<T: serde::de::DeserializeOwned>(path: &Path) -> anyhow::Result<Option<T>> {
        let read = || anyhow::Ok(toml::from_str(&fs::read_to_string(path)?)?);
        path.exists().then(read).transpose().with_context(|| format!("cannot read {}", path.display()))
    }

    fn write(path: &Path, value: &impl serde::Serialize) -> anyhow::Result<()> {
        save(path, toml::to_string(value)?.as_bytes())
    }
}
