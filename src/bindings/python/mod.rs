//! `yote_engine._native`, the compiled half of the Python package. The other half is in `yote_engine/`.

mod arrays;
mod batch;
mod callbacks;
mod coding;
mod dialogue;
mod engine;
mod evaluation;
mod executor;
mod functions;
mod game;
mod matches;
mod played;
mod programs;
mod results;
mod tables;
mod values;
mod warnings;
mod wire;

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::system::OWN_PYTHON;

#[pymodule(name = "_native")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // An embedded interpreter may have no file.
    if let Some(python) = module.py().import("sys")?.getattr("executable")?.extract::<Option<PathBuf>>()? {
        OWN_PYTHON.get_or_init(|| python);
    }
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<game::Game>()?;
    module.add_class::<engine::Searcher>()?;
    module.add_class::<batch::Slots>()?;
    module.add_function(wrap_pyfunction!(tables::encode_moves, module)?)?;
    module.add_function(wrap_pyfunction!(tables::read_table, module)?)?;
    module.add_function(wrap_pyfunction!(warnings::take_warnings, module)?)?;
    module.add_class::<dialogue::Dialogue>()?;
    module.add_function(wrap_pyfunction!(matches::built_in_options, module)?)?;
    module.add_function(wrap_pyfunction!(matches::play_match, module)?)?;
    module.add_function(wrap_pyfunction!(executor::play_games, module)?)?;
    module.add_function(wrap_pyfunction!(results::rate_games, module)?)?;
    module.add_function(wrap_pyfunction!(dialogue::command_word, module)?)?;
    module.add_function(wrap_pyfunction!(programs::run_program, module)?)
}
