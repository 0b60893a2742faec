//! Fetches the crates of a Cargo project, so that its build needs no network.

use std::fs;

use toml::{Table, Value};

use super::steps::{Steps, named_by_variables, tool_home};
use crate::arena::Error;
use crate::runner::bots::left_out::{Failure, Problem};
use crate::runner::bots::listing::Listing;

pub(super) fn fetch(steps: &mut Steps) -> Result<(), Failure> {
    let (root, manifest) = (&steps.place.root, steps.place.folder.join("Cargo.toml"));
    let mut has_dependencies = false;
    for file in Listing::new(root, std::slice::from_ref(root), true)?
        .files()
        .filter(|file| file.ends_with("Cargo.toml"))
    {
        // Cargo says what is wrong with a manifest that cannot be read.
        let Some(mut table) = fs::read_to_string(&file).ok().and_then(|text| text.parse::<Table>().ok())
        else {
            continue;
        };
        let values = Value::Table(table.clone());
        if has(&values, &|key, value| ["git", "registry-index"].contains(&key) && value.is_str()) {
            return Err(Problem::Build
                .because("its Cargo.toml may name only crates of the registry, and no git address"));
        }
        has_dependencies |= has(&values, &|key, value| {
            key.ends_with("dependencies") && value.as_table().is_some_and(|crates| !crates.is_empty())
        });
        // Cargo would otherwise look for a workspace in the folders above the copy.
        if file == manifest && !table.contains_key("workspace") {
            table.insert("workspace".into(), Table::new().into());
            fs::write(&file, table.to_string()).map_err(Error::writing(&file))?;
        }
    }
    if !has_dependencies {
        return Ok(());
    }
    // The user's settings may name a mirror of the registry.
    let home = steps.place.scratch.join("cargo");
    fs::create_dir_all(&home).map_err(Error::writing(&home))?;
    let _ = fs::copy(tool_home("CARGO_HOME", ".cargo").join("config.toml"), home.join("config.toml"));
    steps.download(
        &["cargo", "fetch", "--manifest-path", &manifest.to_string_lossy()],
        named_by_variables("CARGO_HTTP"),
    )
}

/// Whether a table at any depth has such an entry.
fn has(value: &Value, is_wanted: &dyn Fn(&str, &Value) -> bool) -> bool {
    value
        .as_table()
        .is_some_and(|table| table.iter().any(|(key, inner)| is_wanted(key, inner) || has(inner, is_wanted)))
}
