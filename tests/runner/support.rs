//! A scratch folder to run the binary in.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub type Row = HashMap<String, String>;

pub struct Scratch(TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} lacks {old}");
        self.write(name, self.read(name).replacen(old, new, 1));
    }

    /// The runner with `arguments`, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yote-runner"));
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command.env("XDG_CACHE_HOME", self.path(".cache"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(0), "{arguments}\n{}{}", ran.out, ran.err);
        ran
    }

    /// Expects exit status 2 and a message with each of `words`.
    #[track_caller]
    pub fn refuse(&self, arguments: &str, words: &[&str]) {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(2), "{arguments}\n{}", ran.err);
        assert!(words.iter().all(|word| ran.err.contains(word)), "{arguments}: no {words:?} in\n{}", ran.err);
    }

    pub fn rows(&self, file: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(file)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    pub fn games(&self, folder: &str) -> Vec<Row> {
        self.rows(&format!("{folder}/games.csv"))
    }

    #[track_caller]
    pub fn assert_same_results(&self, one: &str, other: &str) {
        for file in ["games.csv", "elo.csv", "winrates.csv"] {
            let [a, b] = [one, other].map(|folder| self.read(&format!("{folder}/{file}")));
            assert!(a == b, "{file} differs between {one} and {other}");
        }
    }
}

pub fn winner(game: &Row) -> Option<&str> {
    Some(&game[game["result"].strip_suffix("win")?])
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it never came about");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Tries all `cases` at once, for those that mostly wait for a deadline.
pub fn side_by_side<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    std::thread::scope(|scope| cases.into_iter().for_each(|case| drop(scope.spawn(|| test(case)))));
}
