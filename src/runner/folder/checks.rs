//! `.checks.csv`: how the games that checked adjudication came out. It only saves a resumed run from
//! playing them again, so a row that cannot be read or written is no error.

use super::{CHECKS, Folder};
use crate::arena::Check;

impl Folder {
    pub(crate) fn checks(&self) -> impl Iterator<Item = Check> {
        let rows = csv::Reader::from_path(self.path.join(CHECKS)).into_iter();
        rows.flat_map(|rows| rows.into_deserialize().map_while(Result::ok))
    }

    pub(crate) fn save_checks(&self, checks: &[Check]) {
        let mut out = csv::Writer::from_writer(Vec::new());
        checks.iter().for_each(|check| _ = out.serialize(check));
        if let Some(text) = out.into_inner().ok().filter(|text| !text.is_empty()) {
            let _ = self.replace(CHECKS, &text);
        }
    }
}
