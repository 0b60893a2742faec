//! The files that are made from the standings.

use std::io::Write;
use std::path::Path;

use super::standings::Standings;
use super::{page, plots, tables};
use crate::arena::{Error, Result};
use crate::system::remake_file;

impl Standings<'_> {
    pub(crate) const FILES: [&'static str; 4] = ["elo.csv", "winrates.csv", "report.html", "ranking.svg"];

    /// Writes each into `folder`, whole or not at all. One that fails does not hold up the others.
    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        let [elo, winrates, page, plot] = Self::FILES.map(|name| folder.join(name));
        let write = |path: &Path, fill: &dyn Fn(&mut dyn Write) -> std::io::Result<()>| {
            remake_file(path, fill).map_err(Error::writing(path))
        };
        write(&elo, &|out| tables::write_elo(self, out))
            .and(write(&winrates, &|out| tables::write_winrates(self, out)))
            .and(write(&page, &|out| out.write_all(page::page(self).as_bytes())))
            .and(write(&plot, &|out| out.write_all(plots::ranking(self).as_bytes())))
    }
}
