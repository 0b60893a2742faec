//! `yote_engine._native`, the compiled half of the Python package. The other half is in `yote_engine/`.

mod callbacks;
mod dialogue;
mod engine;
mod game;
mod matches;
mod programs;
mod values;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<game::Game>()?;
    module.add_class::<engine::Searcher>()?;
    module.add_class::<dialogue::Dialogue>()?;
    module.add_function(wrap_pyfunction!(matches::built_in_options, module)?)?;
    module.add_function(wrap_pyfunction!(matches::play_match, module)?)?;
    module.add_function(wrap_pyfunction!(dialogue::command_word, module)?)?;
    module.add_function(wrap_pyfunction!(programs::run_program, module)?)
}
