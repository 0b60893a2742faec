//! Finding the solution in the folders that `TablebasePath` names, and refusing what cannot be used.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::file::{EXTENSION, FileError, SOLUTION};
use super::index::Index;
use super::{Solution, obstacle};
use crate::yote::tablebase::{files_in, refusal};
use crate::yut::Variant;

impl Solution {
    /// Looks in `path`: a folder, or several joined as in `PATH`. Whatever is refused is named in `notes`.
    pub(crate) fn find(path: &Path, variant: Variant, notes: &mut Vec<String>) -> Option<Arc<Self>> {
        if let Some(obstacle) = obstacle(variant) {
            notes.push(format!("playing without tablebases: {obstacle}"));
            return None;
        }
        // A folder may hold solutions for several rules, so another's is worth a word only if there is no other.
        let mut foreign = Vec::new();
        for file in files_in(path, EXTENSION, notes) {
            match Self::open(&file, variant) {
                Ok(solution) => {
                    notes.push(format!("using the solution '{}'", file.display()));
                    return Some(solution);
                }
                Err(cause @ FileError::OtherRules { .. }) => foreign.push(refusal(&file, cause)),
                Err(cause) => notes.push(refusal(&file, cause)),
            }
        }
        notes.append(&mut foreign);
        notes.push(format!("playing without tablebases: '{}' has none that can be used", path.display()));
        None
    }

    /// Every solution in `path`, or the reason why one cannot be used.
    #[cfg(feature = "solvers")]
    pub fn find_all(path: &Path) -> Result<Vec<Arc<Self>>, String> {
        let mut errors = Vec::new();
        let files = files_in(path, EXTENSION, &mut errors);
        let open = |file: &PathBuf| {
            let solution = SOLUTION.header(file).and_then(|(_, rules)| Self::open(file, Variant::of(&rules)));
            solution.map_err(|cause| refusal(file, cause))
        };
        match errors.pop() {
            Some(error) => Err(error),
            None if files.is_empty() => Err(format!("'{}' has no Yut Nori solution", path.display())),
            None => files.iter().map(open).collect(),
        }
    }

    /// The latest solution is remembered until its file changes, because checking a large one takes a second, and
    /// a tournament opens the same file for every bot on every thread.
    pub fn open(path: &Path, variant: Variant) -> Result<Arc<Self>, FileError> {
        const WORTH_REMEMBERING: u64 = 4 << 20;
        type Stamp = (PathBuf, u64, SystemTime);
        static LATEST: Mutex<Option<(Stamp, Arc<Solution>)>> = Mutex::new(None);

        let metadata = SOLUTION.identify(path, variant)?.metadata()?;
        let modified = metadata.modified().ok().filter(|_| metadata.len() >= WORTH_REMEMBERING);
        let Some(stamp) = modified.map(|modified| (path.to_owned(), metadata.len(), modified)) else {
            return Self::check(path, variant);
        };
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        match &*latest {
            Some((seen, solution)) if *seen == stamp && solution.index.variant == variant => {
                Ok(Arc::clone(solution))
            }
            _ => Self::check(path, variant).inspect(|solution| *latest = Some((stamp, Arc::clone(solution)))),
        }
    }

    fn check(path: &Path, variant: Variant) -> Result<Arc<Self>, FileError> {
        let index = Index::new(variant);
        let file = SOLUTION.open(path, variant, index.positions)?;
        Ok(Arc::new(Self { index, values: file.map()?, checksum: file.checksum }))
    }
}
