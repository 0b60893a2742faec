//! Finding the solution in the folders that `TablebasePath` names, and refusing what cannot be used.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::file::{self, EXTENSION, SOLUTION};
use super::index::Index;
use super::{Solution, obstacle};
use crate::container::FileError;
use crate::search::table_files::{files_in, refusal};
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
        let variant_of = |path| file::rules_of(&SOLUTION.open_large(path)?).map(|rules| Variant::of(&rules));
        let open = |path| {
            variant_of(path)
                .and_then(|variant| Self::open(path, variant))
                .map_err(|cause| refusal(path, cause))
        };
        match errors.pop() {
            Some(error) => Err(error),
            None if files.is_empty() => Err(format!("'{}' has no Yut Nori solution", path.display())),
            None => files.iter().map(PathBuf::as_path).map(open).collect(),
        }
    }

    pub fn open(path: &Path, variant: Variant) -> Result<Arc<Self>, FileError> {
        // A tournament opens the same file for every bot on every thread, and they share one index.
        static LATEST: Mutex<Option<Arc<Index>>> = Mutex::new(None);
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|index| index.variant != variant);
        let index = Arc::clone(latest.get_or_insert_with(|| Arc::new(Index::new(variant))));
        let (values, checksum) = file::map(&SOLUTION, path, variant, index.positions)?;
        Ok(Arc::new(Self { index, values, checksum }))
    }
}
