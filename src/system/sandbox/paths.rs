//! Sets of paths, and how a folder is granted less a part of it. Landlock's rules can only allow.

use std::collections::BTreeSet;
use std::ops::Bound::{Included, Unbounded};
use std::path::{Path, PathBuf};

use crate::system::entries;

/// Paths with no link in them.
#[derive(Clone, Debug, Default)]
pub(crate) struct PathSet(BTreeSet<PathBuf>);

impl PathSet {
    /// Where those of `paths` that exist really lie.
    pub(crate) fn of(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut set = Self::default();
        set.extend(paths);
        set
    }

    pub(crate) fn extend(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.0.extend(paths.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()));
    }

    pub(crate) fn retain(&mut self, is_kept: impl Fn(&Path) -> bool) {
        self.0.retain(|path| is_kept(path));
    }

    pub(super) fn insert(&mut self, path: PathBuf) {
        self.0.insert(path);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter()
    }

    pub(crate) fn contains(&self, path: &Path) -> bool {
        self.0.contains(path)
    }

    /// Whether `path` is one of the set or lies in one.
    pub(crate) fn covers(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.contains(above))
    }

    /// Whether one of the set is `folder` or lies in it.
    pub(crate) fn reaches_into(&self, folder: &Path) -> bool {
        self.0
            .range::<Path, _>((Included(folder), Unbounded))
            .next()
            .is_some_and(|next| next.starts_with(folder))
    }
}

#[derive(Debug, Default)]
pub(super) struct Grants {
    /// Each with all that lies in it.
    pub(super) readable: PathSet,
    /// Folders in which the names can be seen, as Python needs for an import.
    pub(super) listable: Vec<PathBuf>,
}

impl Grants {
    /// Grants `path` less what is `hidden` in it, by granting the neighbours of that one by one.
    pub(super) fn add(&mut self, path: &Path, hidden: &PathSet, is_listable: bool) {
        if hidden.contains(path) || self.readable.covers(path) {
            return;
        }
        if !hidden.reaches_into(path) {
            return self.readable.insert(path.into());
        }
        self.listable.extend(is_listable.then(|| path.into()));
        entries(path).filter(|entry| !entry.is_symlink()).for_each(|entry| self.add(&entry, hidden, false));
    }
}
