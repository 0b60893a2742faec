//! The system calls that seccomp keeps from a confined program, since Landlock does not cover them.

use std::io;

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

/// A call, and what its arguments must all meet for the rule to apply: their place, a test and a value.
type Rule = (c_long, Vec<(u8, SeccompCmpOp, u32)>);

/// Stands for the program's process id, which is not known until it has been forked.
const OWN_ID: u32 = 0x7ead_1d1d;
/// The number of `fchmodat2`. Later calls, and those of the x32 interface, are taken not to exist.
const FIRST_UNKNOWN: u32 = 452;
const F_SETSIG: u32 = 10;
const F_SETOWN_EX: u32 = 15;
const SET_FILE_FLAGS: [u32; 2] = [0x4008_6602, 0x401c_5820];

/// What the filters must allow, and what they must guard because this kernel's Landlock does not.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub(super) allows_network: bool,
    pub(super) allows_new_programs: bool,
    pub(super) guards_signals: bool,
    pub(super) guards_truncation: bool,
}

pub(super) struct Filters([BpfProgram; 3]);

impl Filters {
    pub(super) fn new(needs: Needs) -> io::Result<Self> {
        let compile = |rules, errno| compile(rules, errno).map_err(io::Error::other);
        let mut missing = compile(missing(), ENOSYS)?;
        let step = |code: u32, k, jf| seccompiler::sock_filter { code: code as u16, jt: 0, jf, k };
        let unknown_calls_are_missing = [
            step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
            step(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN, 1),
            step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32, 0),
        ];
        missing.splice(..0, unknown_calls_are_missing);
        Ok(Self([missing, compile(ignored(needs), 0)?, compile(denied(needs), EPERM)?]))
    }

    /// Binds the calling thread and all that it starts. It neither allocates nor locks.
    pub(super) fn apply(&mut self) -> io::Result<()> {
        let own = std::process::id();
        for step in self.0.iter_mut().flatten() {
            if step.k == OWN_ID {
                step.k = own;
            } else if step.k == OWN_ID.wrapping_neg() {
                step.k = own.wrapping_neg();
            }
        }
        self.0
            .iter()
            .try_for_each(|filter| seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error()))
    }
}

fn always(calls: &[c_long]) -> Vec<Rule> {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn has(flags: c_int) -> (SeccompCmpOp, u32) {
    (MaskedEq(flags as u64), flags as u32)
}

fn when(call: c_long, place: u8, (test, value): (SeccompCmpOp, u32)) -> Rule {
    (call, vec![(place, test, value)])
}

/// Programs fall back from these. A filter cannot see their arguments, and a timer could send `SIGCONT`.
fn missing() -> Vec<Rule> {
    always(&[SYS_clone3, SYS_openat2, SYS_io_uring_setup, SYS_timer_create])
}

/// These succeed and do nothing. Honest programs make them, as when they copy a file or start a helper.
fn ignored(needs: Needs) -> Vec<Rule> {
    // The program stays in its process group, on its cores and at its priority.
    let mut rules =
        always(&[SYS_setsid, SYS_setpgid, SYS_sched_setaffinity, SYS_setpriority, SYS_ioprio_set]);
    rules.extend(always(&[SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr]));
    rules.push(when(SYS_prctl, 0, (Eq, PR_SET_CHILD_SUBREAPER as u32)));
    // Landlock lets a program change the owner, times, attributes and mode of any file of its user.
    rules.extend(always(&[
        SYS_fchown,
        SYS_fchownat,
        SYS_utimensat,
        SYS_setxattr,
        SYS_lsetxattr,
        SYS_fsetxattr,
    ]));
    rules.extend(always(&[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr]));
    #[cfg(target_arch = "x86_64")]
    rules.extend(always(&[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]));
    let changes_of_mode = [
        (SYS_fchmod, 1),
        (SYS_fchmodat, 2),
        #[cfg(target_arch = "x86_64")]
        (SYS_chmod, 1),
    ];
    for (call, mode) in changes_of_mode {
        if needs.allows_new_programs {
            // What is left makes a file executable, and takes no right from its owner.
            rules.extend([0o400, 0o200, 0o100].map(|right| when(call, mode, (MaskedEq(right), 0))));
            rules.extend([0o4000, 0o2000, 0o002].map(|right| when(call, mode, has(right))));
        } else {
            rules.push((call, Vec::new()));
        }
    }
    rules
}

fn denied(needs: Needs) -> Vec<Rule> {
    // Other processes, and the kernel itself.
    let mut rules =
        always(&[SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_perf_event_open, SYS_bpf]);
    rules.extend(always(&[SYS_unshare, SYS_setns, SYS_open_by_handle_at, SYS_userfaultfd, SYS_syslog]));
    rules.extend([CLONE_NEWUSER, CLONE_PARENT].map(|flag| when(SYS_clone, 0, has(flag))));
    rules.push(when(SYS_prlimit64, 0, (Ne, 0)));
    // What outlives a process, and so could carry a message to another game.
    rules
        .extend(always(&[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl]));
    rules.extend(always(&[SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink]));
    rules.extend(always(&[SYS_add_key, SYS_request_key, SYS_keyctl]));
    rules.extend(SET_FILE_FLAGS.map(|request| when(SYS_ioctl, 1, (Eq, request))));

    rules.push(match needs.allows_network {
        true => when(SYS_socket, 0, (Eq, AF_UNIX as u32)),
        false => (SYS_socket, Vec::new()),
    });
    // A pair of streams is a pipe, but a socket for datagrams can send to any address.
    let is_not = |kind: c_int| when(SYS_socketpair, 1, (MaskedEq(0xf), kind as u32));
    rules.extend([is_not(SOCK_DGRAM), is_not(SOCK_RAW), when(SYS_socketpair, 0, (Ne, AF_UNIX as u32))]);

    // A program that is paused must not wake itself.
    let senders = [SYS_kill, SYS_tkill, SYS_rt_sigqueueinfo, SYS_tgkill, SYS_rt_tgsigqueueinfo];
    let signals = senders.into_iter().zip([1, 1, 1, 2, 2]).chain([(SYS_pidfd_send_signal, 1)]);
    rules.extend(signals.map(|(call, signal)| when(call, signal, (Eq, SIGCONT as u32))));
    rules.push(when(SYS_fcntl, 1, (Eq, F_SETSIG)));
    if needs.guards_signals {
        let is_other = [0, OWN_ID, OWN_ID.wrapping_neg()].map(|own| (0, Ne, own));
        rules.extend(senders.map(|call| (call, is_other.to_vec())));
        rules.push(when(SYS_pidfd_send_signal, 1, (Ne, 0)));
        rules.extend([F_SETOWN as u32, F_SETOWN_EX].map(|request| when(SYS_fcntl, 1, (Eq, request))));
    }
    if needs.guards_truncation {
        rules.push((SYS_truncate, Vec::new()));
        // Neither mode asks for the right to write.
        for mode in [O_RDONLY, O_ACCMODE] {
            let truncates = (MaskedEq((O_ACCMODE | O_TRUNC) as u64), (mode | O_TRUNC) as u32);
            #[cfg(target_arch = "x86_64")]
            rules.push(when(SYS_open, 1, truncates.clone()));
            rules.push(when(SYS_openat, 2, truncates));
        }
    }
    rules
}

/// A filter under which the calls that meet a rule give `errno`, and all others are made.
fn compile(rules: Vec<Rule>, errno: c_int) -> Result<BpfProgram, BackendError> {
    let mut calls = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (call, tests) in rules {
        let rules = calls.entry(call).or_default();
        if !tests.is_empty() {
            let condition = |(place, test, value): (_, _, u32)| {
                SeccompCondition::new(place, SeccompCmpArgLen::Dword, test, value.into())
            };
            rules.push(SeccompRule::new(tests.into_iter().map(condition).collect::<Result<_, _>>()?)?);
        }
    }
    let (refusal, architecture) = (SeccompAction::Errno(errno as u32), std::env::consts::ARCH.try_into()?);
    SeccompFilter::new(calls, SeccompAction::Allow, refusal, architecture)?.try_into()
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn without_landlocks_help_signals_stay_in_the_group_and_no_file_is_truncated() {
        if !crate::system::can_confine() {
            return eprintln!("skipped: this system cannot confine");
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        let path = std::ffi::CString::new(file.path().to_str().unwrap()).unwrap();
        let mut other = Command::new("sleep").arg("60").spawn().unwrap();
        let succeeds = |script: &str| {
            let needs = Needs { guards_signals: true, guards_truncation: true, ..Needs::default() };
            let (mut filters, mut shell, path) =
                (Filters::new(needs).unwrap(), Command::new("sh"), path.clone());
            let truncate =
                move || rustix::fs::open(&*path, rustix::fs::OFlags::TRUNC, rustix::fs::Mode::empty());
            // SAFETY: the closure makes only system calls.
            unsafe { shell.pre_exec(move || filters.apply().map(|()| drop(truncate()))) };
            shell.args(["-c", script]).process_group(0).output().unwrap().status.success()
        };
        std::fs::write(&file, "kept").unwrap();
        assert!(succeeds("kill -0 $$ && kill -0 0 && kill -0 -$$"));
        assert!(!succeeds(&format!("kill -0 {}", other.id())));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "kept");
        other.kill().unwrap();
        other.wait().unwrap();
    }
}
