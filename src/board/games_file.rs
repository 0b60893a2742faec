//! The `games.csv` named on the command line. The page reads its rows.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::text_file;

const MAX_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug)]
pub(crate) struct GamesFile(PathBuf);

impl GamesFile {
    /// Takes the file or the run folder that holds it, and makes sure that it has games.
    pub(crate) fn open(path: PathBuf) -> Result<Self> {
        let file = Self(if path.is_dir() { path.join("games.csv") } else { path });
        file.read()?;
        Ok(file)
    }

    pub(super) fn name(&self) -> String {
        self.0.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn read(&self) -> Result<String> {
        let text = text_file::read(&self.0, MAX_BYTES)?;
        let header = text.lines().next().unwrap_or_default();
        for column in ["rules", "moves"] {
            ensure!(
                header.split([',', ';', '\t']).any(|name| name.trim_matches([' ', '"']) == column),
                "{} is not a runner's games.csv: it has no column '{column}'",
                self.0.display()
            );
        }
        Ok(text)
    }
}
