//! A process that outlives us, to kill what we leave behind when we are given no time to.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Each line replaces the list. The input ends when we do, however that comes about.
const SCRIPT: &str = "trap '' HUP INT TERM; while read -r line; do list=$line; done; kill -s KILL -- $list; \
                      chmod -R u+rwx \"$1\"; rm -rf \"$1\"";

pub(super) struct Reaper {
    shell: Child,
    /// Processes that may have left their groups.
    pub(super) others: Vec<u32>,
    list: String,
}

impl Reaper {
    /// It also deletes the folder `scratch`.
    pub(super) fn start(scratch: &Path) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "sh"]).arg(scratch).env_clear().current_dir("/").process_group(0);
        let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        Ok(Self { shell, others: Vec::new(), list: String::new() })
    }

    #[cfg(target_os = "linux")]
    pub(super) fn id(&self) -> u32 {
        self.shell.id()
    }

    /// Names all that is to die with us: these groups, by their leaders, and the others.
    pub(super) fn entrust(&mut self, groups: impl Iterator<Item = u32>) {
        let words =
            groups.map(|leader| format!("-{leader} ")).chain(self.others.iter().map(|id| format!("{id} ")));
        let list = words.chain(["\n".into()]).collect();
        if let Some(input) = self.shell.stdin.as_mut().filter(|_| list != self.list) {
            self.list = list;
            let _ = input.write_all(self.list.as_bytes());
        }
    }
}
