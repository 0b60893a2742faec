//! Outside engines for the tests, and signals to them.

use std::process::{Command, Stdio};

use crate::support::Scratch;

/// A folder with a bot file for each of these faults of `rogue.sh`.
pub fn rogues(faults: &[&str]) -> Scratch {
    let dir = Scratch::new();
    dir.write("my bot.sh", include_str!("rogue.sh"));
    for fault in faults {
        dir.write(
            &format!("{fault}.toml"),
            format!("command = ['sh', 'my bot.sh', '{fault}']\nassist = true\n"),
        );
    }
    dir
}

pub fn engine_file(options: &str) -> String {
    format!("command = ['{}']\n{options}", env!("CARGO_BIN_EXE_yote-engine"))
}

pub fn signal(name: &str, process: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", &format!("kill -{name} {process}")]).stderr(Stdio::null()).status().unwrap().success()
}

/// Whether there is a Python, and the runner confines it. A test that needs both says so and passes without.
#[cfg(target_os = "linux")]
pub fn can_confine_python() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};

    static CAN: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        rules.handle_access(AccessFs::ReadFile).is_ok()
            && Command::new("python3").arg("--version").output().is_ok()
    });
    if !*CAN {
        eprintln!("skipped: this test needs python3 and Landlock");
    }
    *CAN
}
