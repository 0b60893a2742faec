//! The files that are made from the standings.

use std::io::Write;
use std::path::Path;

use super::standings::Standings;
use super::{Replays, page, plots, tables};
use crate::arena::{Error, Result};
use crate::system::remake_file;

impl Standings<'_> {
    pub(crate) const FILES: [&'static str; 4] = ["elo.csv", "winrates.csv", "report.html", "ranking.svg"];

    /// Writes each into `folder`, whole or not at all. One that fails does not hold up the others.
    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        self.write_with_links(folder, &Replays::default())
    }

    /// The same, with a report that links the games whose moves are known.
    pub(crate) fn write_with_links(&self, folder: &Path, replays: &Replays) -> Result<()> {
        let [elo, winrates, page, plot] = Self::FILES.map(|name| folder.join(name));
        let write = |path: &Path, fill: &dyn Fn(&mut dyn Write) -> std::io::Result<()>| {
            remake_file(path, fill).map_err(Error::writing(path))
        };
        write(&elo, &|out| tables::write_elo(self, out))
            .and(write(&winrates, &|out| tables::write_winrates(self, out)))
            .and(write(&page, &|out| out.write_all(page::page(self, replays).as_bytes())))
            .and(write(&plot, &|out| out.write_all(plots::ranking(self).as_bytes())))
    }
}
