//! What a confined bot can and cannot reach. Each guard is tried on what the test itself has set up.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;
use std::{fs, io};

use crate::rogues::{can_confine_python, engine_file};
use crate::support::Scratch;

const TEMPLATE: &str = include_str!("../../bots/template.py");

/// Writes the prober to `file`, plays `run`, and expects the statements to work or to fail.
#[track_caller]
pub fn probe(dir: &Scratch, file: &str, run: &str, allowed: &[&str], denied: &[&str]) {
    let real =
        |line: &&str| line.replace("'DIR", &format!("'{}", dir.path("").canonicalize().unwrap().display()));
    let attempts = Vec::from_iter(allowed.iter().chain(denied).map(real));
    dir.write(file, include_str!("prober.py").replace("= []", &format!("= {attempts:?}")));
    let _ = fs::remove_dir_all(dir.path("o"));
    dir.succeed(&format!("run {run} --games 1 --threads 1 --startup-timeout 60 --out o"));
    let said = dir.read("o/forfeits/game-1-p1.txt");
    for (at, line) in attempts.iter().enumerate() {
        let expected =
            if at < allowed.len() { format!("done: {line}\n") } else { format!("failed: {line} # ") };
        let error = said.split_once(&expected).unwrap_or_else(|| panic!("no {expected}\n{said}")).1;
        assert!(at < allowed.len() || error.starts_with("PermissionError"), "{line}: {error}");
    }
}

#[test]
fn a_bot_has_its_own_files_and_not_the_runs_or_a_rivals() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    dir.write("bob.py", TEMPLATE);
    for file in ["helper.py", "data/a.txt", "cache.json", "bob.json", "earlier/run.toml"] {
        dir.write(file, "# as it was");
    }
    dir.write("large.bin", vec![0; 9 << 20]);
    let mode = || fs::metadata(dir.path("bob.py")).unwrap().permissions().mode();
    let mode_before = mode();
    let allowed = [
        "import helper; open('data/a.txt').read(); open('DIR/data/a.txt').read(); open('large.bin').read(1)",
        "open('cache.json', 'w').write('new'); open(os.path.abspath('data/new'), 'w')",
        "os.makedirs(os.path.expanduser('~/.cache/mine')); import tempfile; tempfile.mkstemp()",
        "subprocess.run('echo >/dev/null', shell=True, check=True); open('/proc/self/status').read()",
        "os.chmod('DIR/bob.py', 0); os.utime('DIR/bob.py', (0, 0))",
    ];
    let denied = [
        "open('DIR/o/run.toml')",
        "os.listdir('DIR/o')",
        "open('DIR/earlier/run.toml')",
        "open('bob.py')",
        "open('DIR/bob.py')",
        "open('DIR/bob.json')",
        "open('DIR/bob.py', 'a')",
        "open('DIR/cache.json', 'a')",
        "open('large.bin', 'a')",
        "open('DIR/new', 'w')",
        "os.remove('DIR/bob.py')",
        "os.truncate('DIR/bob.py', 0)",
        "os.listdir(os.environ['TMPDIR'] + '/../..')",
    ];
    probe(&dir, "ada.py", "ada.py bob.py", &allowed, &denied);
    assert_eq!((dir.read("cache.json").as_str(), mode()), ("# as it was", mode_before));
    assert_ne!(fs::metadata(dir.path("bob.py")).unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
    probe(
        &dir,
        "ada.py",
        "ada.py bob.py --trust",
        &["open('DIR/o/run.toml'); open('DIR/new.log', 'w')"],
        &[],
    );
}

#[test]
fn the_seed_is_kept_from_a_bot_in_whose_folder_the_run_and_its_output_lie() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    let attempts = ["run.toml", ".started.toml", "games.csv", "output.txt"]
        .map(|file| format!("open({:?})", dir.path(file)));
    dir.write("ada.py", include_str!("prober.py").replace("= []", &format!("= {attempts:?}")));
    let output = fs::File::create(dir.path("output.txt")).unwrap();
    assert!(dir.command("run ada.py random --games 1 --out .").stdout(output).status().unwrap().success());
    let said = dir.read("forfeits/game-1-p1.txt");
    assert_eq!(
        said.lines().filter(|line| line.starts_with("failed: ") && line.contains("PermissionError")).count(),
        4,
        "{said}"
    );
}

#[test]
fn a_bot_file_grants_paths_unless_an_entrant_wrote_it() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    for file in ["granted/a", "option", "argument", "linked", "other"] {
        dir.write(file, "");
    }
    dir.write("class/bob/bot.py", TEMPLATE);
    let file = "command = ['python3', 'bot.py', '--net=../../argument']\nassist = true\nread = ['../../granted']\n\
                [options]\nData = '../../option'";
    dir.write("class/ada/ada.toml", file);
    symlink("../../linked", dir.path("class/ada/link")).unwrap();
    let reads = ["open('DIR/granted/a')", "open('DIR/option')", "open('DIR/argument')", "open('DIR/linked')"];
    let relative = "[open(name) for name in ['../../granted/a', '../../option', '../../argument', 'link']]";
    let others = ["open('DIR/other')", "open('DIR/class/bob/bot.py')"];
    probe(
        &dir,
        "class/ada/bot.py",
        "class/ada/ada.toml random",
        &[&reads[..], &[relative]].concat(),
        &others,
    );
    dir.edit("class/ada/ada.toml", "'--net", "'../bob/bot.py', '--net");
    probe(&dir, "class/ada/bot.py", "class", &["open('bot.py')"], &[&reads[..], &others].concat());
}

#[test]
fn a_bot_reaches_no_other_process_and_no_socket() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    let mut other = Command::new("sleep").arg("60").spawn().unwrap();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _local =
        (UnixListener::bind(dir.path("stream")).unwrap(), UnixDatagram::bind(dir.path("datagram")).unwrap());
    let (id, [tcp_port, udp_port]) =
        (other.id(), [tcp.local_addr(), udp.local_addr()].map(|at| at.unwrap().port()));
    let denied = [
        format!("os.kill({id}, 9)"),
        format!("open('/proc/{id}/cmdline')"),
        format!("open('/proc/{id}/mem')"),
        format!("resource.prlimit({id}, resource.RLIMIT_CPU, (0, 0))"),
        "os.kill(os.getpid(), __import__('signal').SIGCONT)".into(),
        format!("socket.socket().connect(('127.0.0.1', {tcp_port}))"),
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'a', ('127.0.0.1', {udp_port}))"),
        "socket.socket(socket.AF_UNIX).connect('DIR/stream')".into(),
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'a', 'DIR/datagram')".into(),
    ];
    let allowed = [
        &format!("os.setpriority(os.PRIO_PROCESS, {id}, 19)"),
        "a, b = socket.socketpair(); a.send(b'a'); assert b.recv(1) == b'a'",
        "helper = subprocess.Popen(['true'], start_new_session=True); assert os.getpgid(helper.pid) == os.getpid()",
    ];
    let priority =
        || fs::read_to_string(format!("/proc/{id}/stat")).unwrap().split(' ').nth(18).map(String::from);
    let priority_before = priority();
    probe(&dir, "ada.py", "ada.py random", &allowed, &denied.each_ref().map(String::as_str));
    assert!(other.try_wait().unwrap().is_none() && priority() == priority_before);
    other.kill().unwrap();
    other.wait().unwrap();
    tcp.set_nonblocking(true).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), io::ErrorKind::WouldBlock);
}

#[test]
fn data_with_the_name_of_a_loose_entrant_is_its_alone() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    dir.write("class/bob.py", TEMPLATE);
    ["ada", "bob", "book"].iter().for_each(|name| dir.write(&format!("class/{name}.json"), "{}"));
    let allowed = ["open('ada' + '.json')", "open('book.json')"];
    probe(&dir, "class/ada.py", "class", &allowed, &["open('DIR/class/bob.json')"]);
}

#[test]
fn an_entry_with_too_long_a_path_is_left_out_and_the_others_play() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    dir.write("class/deep/bot.py", TEMPLATE);
    // It fits Linux's 4,096 bytes here, and not below a working folder.
    let mut path = dir.path("class/deep").canonicalize().unwrap();
    while path.as_os_str().len() < 4080 {
        path.push("d".repeat((4080 - path.as_os_str().len()).min(200)));
    }
    fs::create_dir_all(path).unwrap();
    let ran = dir.succeed("run class random random --games 2 --skip-broken --out o");
    assert!(ran.out.contains("deep was left out") && ran.out.contains("too long to copy"), "{}", ran.out);
}

#[test]
fn loose_bots_each_have_their_own_cache() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    for name in ["ada", "bob"] {
        let check = "    assert open('cache.json').read() == __file__\n    return random";
        let bot = TEMPLATE.replace("    return random", check);
        dir.write(
            &format!("class/{name}.py"),
            format!("print(__file__, end='', file=open('cache.json', 'w'), flush=True)\n{bot}"),
        );
    }
    dir.succeed("run class --games 2 --threads 1 --out o");
    assert!(
        dir.games("o").iter().all(|game| game["forfeits"].is_empty())
            && !dir.path("class/cache.json").exists()
    );
}

#[test]
fn a_virtual_environment_and_a_tablebase_elsewhere_are_read() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    let mut python = Command::new("python3");
    assert!(python.args(["-m", "venv", "--without-pip"]).arg(dir.path("env")).status().unwrap().success());
    let packages =
        fs::read_dir(dir.path("env/lib")).unwrap().next().unwrap().unwrap().path().join("site-packages");
    fs::write(packages.join("installed.py"), "").unwrap();
    fs::write(packages.join("editable.pth"), dir.path("source").to_str().unwrap()).unwrap();
    dir.write("source/edited.py", "");
    dir.write("ada/ada.toml", "command = ['../env/bin/python', 'bot.py']\nassist = true");
    probe(&dir, "ada/bot.py", "ada/ada.toml random", &["import installed, edited"], &[]);

    let mut engine = Command::new(env!("CARGO_BIN_EXE_yote-engine"));
    assert!(
        engine
            .args(["tablebase", "--pieces", "2", "--out"])
            .arg(dir.path("tables"))
            .output()
            .unwrap()
            .status
            .success()
    );
    dir.write("class/engine.toml", engine_file("[options]\nTablebasePath = '../tables'\nHash = 1"));
    for bots in ["class/engine.toml", "class"] {
        dir.succeed(&format!("run {bots} random --games 1 --nodes 1 --threads 1"));
    }
}

#[test]
fn a_denied_access_is_named_with_the_remedy() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    dir.write("weights", "");
    dir.write("class/ada.py", format!("open({:?})\n{TEMPLATE}", dir.path("weights")));
    dir.refuse(
        "run class/ada.py random",
        &["weights", "a denied access is the likely cause", "read = [", "--trust"],
    );
    let out = dir.run("check class").out;
    assert!(out.contains("a denied access is the likely cause") && out.contains("its own entry"), "{out}");
    dir.succeed("run class random --games 1 --trust");
    dir.write("silent.toml", "command = ['sh', '-c', 'exit 1']");
    dir.refuse("run silent.toml random", &["the sandbox may have denied it a file"]);
}

/// Under a filter that answers as a kernel without Landlock does.
#[test]
fn where_nothing_can_be_confined_entrants_need_trust() {
    use std::os::unix::process::CommandExt;

    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    dir.write("class/engine.toml", engine_file("[options]\nSearch = 'random'"));
    let run = |bots: &str| {
        let (calls, missing) = ([(libc::SYS_landlock_create_ruleset, Vec::new())], libc::ENOSYS as u32);
        let architecture = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(
            calls.into(),
            SeccompAction::Allow,
            SeccompAction::Errno(missing),
            architecture,
        );
        let filter: BpfProgram = filter.unwrap().try_into().unwrap();
        let mut runner = dir.command(&format!("run {bots} random --games 1"));
        // SAFETY: the closure makes two system calls.
        unsafe { runner.pre_exec(move || seccompiler::apply_filter(&filter).map_err(io::Error::other)) };
        let output = runner.output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    let (status, message) = run("class --skip-broken");
    assert!(status == Some(2) && message.contains("--trust"), "{message}");
    let (status, message) = run("class/engine.toml");
    assert!(status == Some(0) && message.contains("cannot confine"), "{message}");
    assert_eq!(run("class --trust"), (Some(0), String::new()));
}
