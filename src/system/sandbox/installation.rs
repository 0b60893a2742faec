//! The files that installed programs need: the system's, and those of each interpreter's environment.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use super::PathSet;
use crate::system::{PYTHON, entries, launcher};

const SYSTEM: [&str; 14] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/snap",
    "/nix/store",
    "/gnu/store",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];
/// Their owner could read them without any privilege.
const ROOTS_SECRETS: [&str; 6] =
    ["/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/gshadow-", "/etc/ssh", "/etc/ssl/private"];
/// Variables that list where libraries lie.
const LIBRARIES: [&str; 11] = [
    "LD_LIBRARY_PATH",
    "PYTHONPATH",
    "PYTHONHOME",
    "PYTHONUSERBASE",
    "NODE_PATH",
    "CLASSPATH",
    "JAVA_HOME",
    "DOTNET_ROOT",
    "GEM_HOME",
    "PERL5LIB",
    "JULIA_DEPOT_PATH",
];

pub(super) struct System {
    pub(super) paths: PathSet,
    pub(super) secrets: Vec<PathBuf>,
}

/// What every confined program may read.
pub(super) fn system() -> &'static System {
    static FOUND: LazyLock<System> = LazyLock::new(|| {
        let mut paths = Vec::from(SYSTEM.map(PathBuf::from));
        paths.extend(LIBRARIES.into_iter().flat_map(listed));
        paths.extend(listed("PATH").iter().flat_map(|programs| around(programs)));
        // Packages of `pip install --user`.
        paths.extend(env::home_dir().into_iter().flat_map(|home| around(&home.join(".local/bin"))));
        for python in [PYTHON.as_ref(), launcher(&[PYTHON.into()], None).get_program()] {
            paths.extend(find(python.as_ref()).iter().flat_map(|python| of_program(python)));
        }
        let secrets = ROOTS_SECRETS.into_iter().filter(|path| fs::File::open(path).is_ok());
        System { paths: PathSet::of(paths), secrets: secrets.map(PathBuf::from).collect() }
    });
    &FOUND
}

fn listed(variable: &str) -> Vec<PathBuf> {
    env::split_paths(&env::var_os(variable).unwrap_or_default()).filter(|path| path.is_absolute()).collect()
}

/// The file that runs as `program`, which is a path or a name on the `PATH`.
pub(crate) fn find(program: &Path) -> Option<PathBuf> {
    match program.components().count() {
        1 => listed("PATH").into_iter().map(|folder| folder.join(program)).find(|path| path.is_file()),
        _ => std::path::absolute(program).ok(),
    }
}

/// A program, and the installation that it is part of. In a virtual environment it is a link into another.
pub(crate) fn of_program(program: &Path) -> Vec<PathBuf> {
    let places = [Some(program.into()), program.canonicalize().ok()].into_iter().flatten();
    let folders = places.filter_map(|place: PathBuf| Some(place.parent()?.to_owned()));
    let installed = folders.filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"));
    installed.flat_map(|folder| around(&folder)).chain([program.into()]).collect()
}

/// A folder of programs, and what they need beside it.
fn around(programs: &Path) -> Vec<PathBuf> {
    let mut paths = vec![programs.to_owned()];
    let Some(root) = programs.parent() else { return paths };
    if programs.ends_with("shims") {
        // pyenv and its like choose among the versions there.
        paths.push(root.into());
        paths.extend(entries(&root.join("versions")).flat_map(|version| editable_packages(&version)));
    } else if programs.ends_with("bin") {
        // The root may be a home, or `~/.local`, whose `share` holds the user's own data.
        let is_personal = env::home_dir().is_some_and(|home| root == home || root == home.join(".local"));
        let parts = ["lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];
        paths.extend(parts.iter().chain((!is_personal).then_some(&"share")).map(|part| root.join(part)));
        paths.extend(root.join("conda-meta").exists().then(|| root.into()));
        paths.extend(editable_packages(root));
        let settings = fs::read_to_string(root.join("pyvenv.cfg")).unwrap_or_default();
        let base = settings.lines().find_map(|line| Path::new(line.strip_prefix("home = ")?).parent());
        paths.extend(base.map(|base| base.join("lib")));
    }
    paths
}

/// The sources that `pip install -e` has made part of the environment in `root`.
fn editable_packages(root: &Path) -> Vec<PathBuf> {
    let pythons = entries(&root.join("lib")).filter(|folder| name(folder).starts_with("python"));
    let packages = pythons.flat_map(|python| entries(&python.join("site-packages")));
    let pointers =
        packages.filter(|file| name(file).ends_with(".pth") || name(file).starts_with("__editable__"));
    let text: String = pointers.flat_map(fs::read_to_string).map(|text| text + "\n").collect();
    let sources =
        text.split(['\n', '\'']).map(Path::new).filter(|path| path.is_absolute() && path.parent().is_some());
    sources.flat_map(|source| [source.into(), source.with_extension("py")]).collect()
}

fn name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
