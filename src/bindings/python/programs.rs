//! The three programs. The wheel's scripts call them here, so that it holds the code only once.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use pyo3::prelude::*;

use super::values::refusal;
use crate::cli;
use crate::system::{SCRIPT, Script};

/// Makes this process the named program, started as `arguments` say, and gives its exit status.
#[pyfunction]
pub(super) fn run_program(py: Python<'_>, name: &str, arguments: Vec<OsString>) -> PyResult<u8> {
    let main = match name {
        "engine" => cli::engine::main,
        "runner" => cli::runner::main,
        "board" => cli::board::main,
        _ => return Err(refusal(format!("there is no program '{name}'"))),
    };
    let path = std::path::absolute(arguments.first().ok_or_else(|| refusal("the script has no name"))?)?;
    SCRIPT.set(Script { path, arguments }).map_err(|_| refusal("a process can be a program only once"))?;
    let code = py.detach(main);
    // Only a Rust `main` flushes this by itself.
    io::stdout().flush().ok();
    Ok((0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap_or(1))
}
