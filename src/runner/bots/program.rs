//! The bots of a single file: a bot file, a Python script or an executable.

use std::borrow::Cow;
use std::path::Path;

use super::{Bot, MAX_BOTS, check_name, file, folder_of};
use crate::arena::{Assist, Error, Result, refuse};
use crate::system::{PYTHON, is_executable};
use crate::text_file;

const LARGEST_FILE: u64 = 1 << 16;

pub(super) fn check_count(count: usize) -> Result<()> {
    if count > MAX_BOTS {
        refuse!("a run takes at most {MAX_BOTS} bots");
    }
    Ok(())
}

pub(super) fn stem(path: &Path) -> Cow<'_, str> {
    path.file_stem().unwrap_or_default().to_string_lossy()
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A bare Python file is assisted, and unbuffered in case it forgets to flush.
pub(super) fn python(name: &str, arguments: &[&str]) -> Bot {
    let command = [PYTHON, "-u"].iter().chain(arguments).map(|&word| word.into()).collect();
    Bot { name: name.into(), command, assist: Assist::On, ..Bot::default() }
}

/// The bots of one file, which go by `name` unless the file names them.
pub(super) fn from_file(path: &Path, name: &str) -> Result<Vec<Bot>> {
    if has_extension(path, "toml") {
        return file::parse(&text_file::read(path, LARGEST_FILE).map_err(Error::bad_input)?, path, name);
    }
    let Some(file) = path.file_name().and_then(|name| name.to_str()) else {
        refuse!("{}: the file's name is not Unicode", path.display());
    };
    let file = format!("./{file}");
    check_name(name).map_err(|cause| Error::BadInput(format!("{}: {cause}", path.display())))?;
    let bot = match has_extension(path, "py") {
        true => python(name.trim(), &[&file]),
        false if is_executable(path) => {
            Bot { name: name.trim().into(), command: vec![file], assist: Assist::Auto, ..Bot::default() }
        }
        false => refuse!("{} is not a .toml file, a .py file or an executable", path.display()),
    };
    Ok(vec![Bot { folder: Some(folder_of(path)), ..bot }])
}
