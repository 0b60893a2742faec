//! Options, limits and errors on their way between the two languages.

use std::fmt::Display;

use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use crate::arena::Error;
use crate::engine::Limits;
use crate::game::MAX_SEATS;
use crate::stats::Sprt;

pub(super) fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// An error of the runner, with keywords in place of the flags that it names.
pub(super) fn failure(error: Error) -> PyErr {
    const KEYWORDS: [(&str, &str); 10] = [
        ("; in a new run, --skip-broken leaves it out", ""),
        ("--force", "force=True"),
        ("--trust", "trust=True"),
        ("--anchor", "anchor"),
        ("--columns", "columns"),
        ("--games", "games"),
        ("--lineups", "lineups"),
        ("--out", "out"),
        ("--sprt", "sprt"),
        ("--threads", "threads"),
    ];
    let text = KEYWORDS.iter().fold(error.to_string(), |text, (flag, keyword)| text.replace(flag, keyword));
    if matches!(error, Error::Write { .. }) { PyOSError::new_err(text) } else { refusal(text) }
}

/// The bounds of a test, as two numbers or as the runner's text.
pub(super) fn sprt(given: &Bound<'_, PyAny>) -> PyResult<Option<Sprt>> {
    if let Ok(text) = given.extract::<Option<String>>() {
        return text.map(|text| text.parse().map_err(refusal)).transpose();
    }
    let [elo0, elo1] =
        given.extract().map_err(|_| PyTypeError::new_err("sprt takes two numbers, as in sprt=(0, 10)"))?;
    Sprt::new(elo0, elo1).map(Some).map_err(refusal)
}

/// Keyword arguments as the names and values that `setoption` would be given.
pub(super) fn settings(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<(String, String)>> {
    let setting = |(name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let name: String = name.extract()?;
        let text = if value.is_none() {
            String::new()
        } else if value.is_instance_of::<PyBool>() {
            value.is_truthy()?.to_string()
        } else if value.hasattr("__fspath__")? {
            value.call_method0("__fspath__")?.extract()?
        } else if value.is_instance_of::<PyString>() || value.hasattr("__float__")? {
            value.str()?.extract()?
        } else {
            let kind = value.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "{name} takes a bool, a number, text or a path, not {kind}"
            )));
        };
        Ok((name, text))
    };
    keywords.into_iter().flatten().map(setting).collect()
}

/// An option's text as the value that a caller would have written.
pub(super) fn typed<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    Ok(match (text.parse::<bool>(), text.parse::<u64>()) {
        (Ok(truth), _) => PyBool::new(py, truth).to_owned().into_any(),
        (_, Ok(number)) => number.into_pyobject(py)?.into_any(),
        _ => PyString::new(py, text).into_any(),
    })
}

/// Reads a `yote_engine.Limits`, which has checked its own fields.
pub(super) fn read_limits(given: &Bound<'_, PyAny>) -> PyResult<Limits> {
    let field = |name| given.getattr(name)?.extract::<Option<u64>>();
    let small = |count: u64| count.try_into().unwrap_or(u32::MAX);
    let time: Vec<Option<u64>> = given.getattr("time")?.extract()?;
    let increment: Vec<u64> = given.getattr("increment")?.extract()?;
    let mut limits = Limits::default();
    limits.nodes = field("nodes")?;
    limits.depth = field("depth")?.map(small);
    limits.movetime = field("movetime")?;
    limits.time = std::array::from_fn::<_, MAX_SEATS, _>(|seat| time.get(seat).copied().flatten());
    limits.increment = std::array::from_fn(|seat| increment.get(seat).copied().unwrap_or(0));
    limits.moves_to_go = field("movestogo")?.map(small).filter(|&moves| moves > 0);
    limits.infinite = given.getattr("infinite")?.is_truthy()?;
    Ok(limits)
}

/// The keyword arguments of a `yote_engine.Limits` for a game with so many seats.
pub(super) fn limit_keywords<'py>(
    py: Python<'py>,
    limits: &Limits,
    seats: usize,
) -> PyResult<Bound<'py, PyDict>> {
    let clocks = if limits.time.iter().any(Option::is_some) { seats } else { 0 };
    let keywords = PyDict::new(py);
    keywords.set_item("nodes", limits.nodes)?;
    keywords.set_item("depth", limits.depth)?;
    keywords.set_item("movetime", limits.movetime)?;
    keywords.set_item("time", &limits.time[..clocks])?;
    keywords.set_item("increment", &limits.increment[..clocks])?;
    keywords.set_item("movestogo", limits.moves_to_go)?;
    keywords.set_item("infinite", limits.infinite)?;
    Ok(keywords)
}
