//! A temporary folder in which to run `yote-runner`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub struct Workdir(TempDir);

impl Workdir {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs the words of `line`, expects `status`, and gives standard output and standard error.
    #[track_caller]
    pub fn exit(&self, status: i32, line: &str) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yote-runner"));
        let output = command.current_dir(&self.0).args(line.split_whitespace()).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{errors}");
        (out, errors)
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.exit(0, line).0
    }

    /// Expects `line` to be refused as bad input with a message that holds `cause`.
    #[track_caller]
    pub fn refused(&self, line: &str, cause: &str) {
        let errors = self.exit(2, line).1;
        assert!(errors.contains(cause), "{line}: no '{cause}' in {errors}");
    }
}
