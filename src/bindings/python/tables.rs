//! The runner's CSV files as rows of text.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::values::refusal;
use crate::report::cell;
use crate::text_file;

/// The header, and then every row. A last row that is being written is left out.
#[pyfunction]
pub(super) fn read_table(path: PathBuf) -> PyResult<Vec<Vec<String>>> {
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.has_headers(false).flexible(true).from_reader(text_file::open(&path).map_err(refusal)?);
    let rows =
        reader.into_records().map(|row| Ok(row?.iter().map(|text| cell::to_name(text).into()).collect()));
    let rows: Result<Vec<Vec<String>>, csv::Error> = rows.collect();
    let mut rows = rows.map_err(|cause| refusal(format!("{}: {cause}", path.display())))?;
    let width = rows.first().map_or(0, Vec::len);
    rows.pop_if(|last| last.len() < width);
    match rows.iter().position(|row| row.len() != width) {
        Some(at) => {
            Err(refusal(format!("{}, row {}: it does not have {width} cells", path.display(), at + 1)))
        }
        None => Ok(rows),
    }
}
