//! Makes an entry's virtual environment from its `requirements.txt`, with wheels only.

use std::path::{Component, Path};
use std::{env, fs};

use super::steps::{Steps, named_by_variables, tool_home};
use crate::arena::Error;
use crate::runner::bots::left_out::{Failure, Problem};
use crate::runner::bots::recipe::{ENVIRONMENT, ENVIRONMENT_PYTHON, REQUIREMENTS};
use crate::suggest::excerpt;
use crate::system::PYTHON;
use crate::text_file;

const LARGEST_FILE: u64 = 1 << 20;
const INSTALL: [&str; 7] =
    ["-I", "-m", "pip", "install", "--only-binary=:all:", "--no-cache-dir", "--disable-pip-version-check"];

/// The lines of a `requirements.txt`. Any other could make pip run the entrant's code, or reach any host.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Requirements {
    /// Packages by name and version.
    packages: Vec<String>,
    /// Wheels in the entry.
    wheels: Vec<String>,
    /// pip's options for finding the packages in the entry, and not in the index.
    offline: Vec<String>,
}

impl Requirements {
    fn parse(text: &str) -> Result<Self, String> {
        let mut all = Self::default();
        let is_within = |path: &str| {
            !path.contains([':', '$', '~'])
                && Path::new(path)
                    .components()
                    .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        };
        for line in text.replace("\\\n", " ").lines() {
            let words = Vec::from_iter(line.split_whitespace().take_while(|word| !word.starts_with('#')));
            let line = words.join(" ");
            let is_plain = |word: &&str| {
                word.starts_with("--hash=")
                    || !word.starts_with('-') && !word.contains(['/', '\\', ':', '@', '$'])
            };
            let links =
                ["--find-links=", "--find-links ", "-f "].iter().find_map(|flag| line.strip_prefix(flag));
            match links {
                Some(folder) if is_within(folder) => all.offline.push(format!("--find-links={folder}")),
                _ if line.is_empty() || line.starts_with("--only-binary") => {}
                _ if line == "--no-index" => all.offline.push(line),
                _ if line.ends_with(".whl") && !line.starts_with('-') && is_within(&line) => {
                    all.wheels.push(line)
                }
                _ if line.starts_with(|c: char| c.is_ascii_alphanumeric()) && words.iter().all(is_plain) => {
                    all.packages.push(line)
                }
                _ => {
                    return Err(format!(
                        "{REQUIREMENTS} may list only packages by name and the entry's own wheels, not '{}'",
                        excerpt(&line)
                    ));
                }
            }
        }
        Ok(all)
    }
}

pub(super) fn make_environment(steps: &mut Steps) -> Result<(), Failure> {
    let (folder, list) = (&steps.place.folder, steps.place.scratch.join(REQUIREMENTS));
    let text = text_file::read(&folder.join(REQUIREMENTS), LARGEST_FILE)
        .map_err(|error| Problem::Build.because(error))?;
    let Requirements { packages, wheels, offline } =
        Requirements::parse(&text).map_err(|cause| Problem::Build.because(cause))?;
    fs::write(&list, packages.join("\n")).map_err(Error::writing(&list))?;
    let [environment, python, list] = [folder.join(ENVIRONMENT), folder.join(ENVIRONMENT_PYTHON), list]
        .map(|path| path.to_string_lossy().into_owned());
    let is_empty = packages.is_empty() && wheels.is_empty();
    let options = if is_empty { ["--without-pip", "--system-site-packages"].as_slice() } else { &[] };
    steps.download(&[&[PYTHON, "-I", "-m", "venv", &environment], options].concat(), Vec::new())?;
    let install = [&[python.as_str()], &INSTALL[..], &["-r", &list]].concat();
    if offline.is_empty() && !packages.is_empty() {
        let mut settings = named_by_variables("PIP_");
        settings.extend(
            [tool_home("XDG_CONFIG_HOME", ".config").join("pip")]
                .into_iter()
                .chain(env::home_dir().map(|home| home.join(".pip"))),
        );
        steps.download(&install, settings)?;
    }
    if offline.is_empty() && wheels.is_empty() {
        return Ok(());
    }
    let own = offline.iter().chain(&wheels).map(String::as_str);
    steps.run(&Vec::from_iter(install.into_iter().chain(["--no-index"]).chain(own)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packages_and_the_entrys_own_wheels_are_taken_and_nothing_that_could_run_code() {
        let text = "# mine\nnumpy >= 2 ; python_version > '3.9'  # new\n\nsix==1.17 \\\n  --hash=sha256:ab\n-f wheels\n./a-1-py3-none-any.whl";
        let Requirements { packages, wheels, offline } = Requirements::parse(text).unwrap();
        assert_eq!(packages, ["numpy >= 2 ; python_version > '3.9'", "six==1.17 --hash=sha256:ab"]);
        assert_eq!(
            (wheels, offline),
            (vec!["./a-1-py3-none-any.whl".into()], vec!["--find-links=wheels".into()])
        );
        for line in [
            ".",
            "-e .",
            "src/mine",
            "../rival/a.whl",
            "git+https://example.org/a",
            "a @ https://example.org/a.whl",
            "--no-binary :all:",
            "a --config-settings=b",
            "--index-url https://example.org",
            "-f https://example.org",
            "-r more.txt",
        ] {
            assert!(Requirements::parse(line).unwrap_err().contains(line), "{line}");
        }
    }
}
