//! The board's server: its command line, its guards and its engines. The page's tests are in `browser/`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

const BOARD: &str = env!("CARGO_BIN_EXE_yote-board");
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const NO_ROOM: u16 = 4001;

struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn start(arguments: &[&str]) -> Self {
        Self::start_by(Command::new(BOARD), arguments)
    }

    fn start_by(mut command: Command, arguments: &[&str]) -> Self {
        command.args(["--no-open", "--port", "0"]).args(arguments).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let host = address.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned();
        assert!(host.starts_with("127.0.0.1:"), "{address}");
        Self { process, host }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The whole response, its head included.
    fn request(&self, path: &str, headers: &str) -> String {
        let mut stream = self.stream();
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.request(path, &format!("Host: {}", self.host))
    }

    fn connect_from(&self, origin: Option<&str>, program: &str) -> Option<Engine> {
        let mut request = format!("ws://{}/connect/{program}", self.host).into_client_request().unwrap();
        if let Some(origin) = origin {
            request.headers_mut().insert("origin", origin.parse().unwrap());
        }
        tungstenite::client(request, self.stream()).ok().map(|(socket, _)| Engine(socket))
    }

    fn connect(&self, program: &str) -> Option<Engine> {
        self.connect_from(Some(&format!("http://{}", self.host)), program)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

struct Engine(WebSocket<TcpStream>);

impl Engine {
    /// The next message, or the code with which the socket closed.
    fn ask(&mut self, lines: &str) -> Result<String, Option<u16>> {
        let _ = self.0.send(Message::text(lines));
        match self.0.read() {
            Ok(Message::Text(text)) => Ok(text.trim().to_owned()),
            Ok(Message::Close(frame)) => Err(frame.map(|frame| frame.code.into())),
            _ => Err(None),
        }
    }

    /// All replies up to the one that holds `end`.
    fn ask_until(&mut self, lines: &str, end: &str) -> String {
        let mut replies = self.ask(lines).unwrap();
        while !replies.contains(end) {
            replies = format!("{replies}\n{}", self.0.read().unwrap().to_text().unwrap().trim());
        }
        replies
    }
}

fn status(response: &str) -> &str {
    response.split(' ').nth(1).unwrap()
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "never: {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn every_asset_is_built_in_and_nothing_else_is_served() {
    let server = Server::start(&[]);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/board/assets");
    let mut pending = vec![String::new()];
    while let Some(path) = pending.pop() {
        let file = root.join(path.trim_start_matches('/'));
        if let Ok(entries) = fs::read_dir(&file) {
            pending.extend(entries.map(|entry| format!("{path}/{}", entry.unwrap().file_name().display())));
        } else {
            assert!(
                server.get(&path).ends_with(&fs::read_to_string(file).unwrap()),
                "{path} is not embedded"
            );
        }
    }
    assert!(server.get("/").contains("content-security-policy: default-src 'self'"));
    for path in ["/Cargo.toml", "/../Cargo.toml", "/games.csv"] {
        assert_eq!(status(&server.get(path)), "404", "{path}");
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start(&[]);
    let host = &server.host;
    for (headers, expected) in [
        (format!("Host: {host}\r\nOrigin: http://{host}"), "200"),
        ("Host: localhost:9000".to_owned(), "200"),
        ("Host: other.example".to_owned(), "403"),
        ("Host: localhost.other.example:80".to_owned(), "403"),
        (format!("Host: {host}\r\nOrigin: http://other.example"), "403"),
    ] {
        assert_eq!(status(&server.request("/config", &headers)), expected, "{headers}");
    }
    for origin in [None, Some("null"), Some("http://other.example"), Some("http://127.0.0.1:1")] {
        assert!(server.connect_from(origin, "builtin").is_none(), "{origin:?}");
    }
}

/// Only root can start a process as somebody else. Anyone can run the tests of `owner.rs`.
#[cfg(target_os = "linux")]
#[test]
fn another_user_is_refused_unless_let_in() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    if fs::metadata("/proc/self").unwrap().uid() != 0 {
        return eprintln!("skipped: this test needs root");
    }
    for (arguments, expected) in [([].as_slice(), "403"), (&["--any-user"], "200")] {
        let server = Server::start(arguments);
        let device = format!("/dev/tcp/{}", server.host.replace(':', "/"));
        for path in ["/", "/config"] {
            let request =
                format!("GET {path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", server.host);
            let script = format!("exec 3<>{device}; printf '{request}' >&3; cat <&3");
            let output =
                Command::new("bash").args(["-c", &script]).current_dir("/").uid(65534).output().unwrap();
            assert_eq!(status(&String::from_utf8_lossy(&output.stdout)), expected, "{arguments:?} {path}");
        }
    }
}

#[test]
fn each_socket_has_an_engine_of_its_own() {
    let server = Server::start(&[]);
    let (mut first, mut second) = (server.connect("builtin").unwrap(), server.connect("builtin").unwrap());
    assert_eq!(first.ask("position startpos moves c3\nquery turn").unwrap(), "response p2");
    assert_eq!(second.ask("query turn").unwrap(), "response p1");
    assert!(server.connect("guest").is_none());
    assert!(server.connect("sh").is_none());
}

#[test]
fn files_and_unbounded_work_are_refused() {
    let server = Server::start(&[]);
    let mut engine = server.connect("builtin").unwrap();
    for (line, cause) in [
        ("setoption name EvalFile value weights", "the option 'EvalFile'"),
        ("setoption name tablebasepath value tables", "the option 'tablebasepath'"),
        ("setoption name Seed value 1 name EvalFile value weights", "does not pass on 'setoption"),
        ("isready\nsetoption name EvalFile value weights", "the option 'EvalFile'"),
        ("setoption name Hash value 129", "Hash from 1 to 128"),
        ("setoption name Threads value 9", "Threads from 1 to"),
        ("query perft 30", "does not pass on 'query perft 30'"),
        ("position startpos; quit", "'startpos;' is not a word"),
    ] {
        let reply = engine.ask(line).unwrap();
        assert!(reply.starts_with("info string error: ") && reply.contains(cause), "{line}: {reply}");
    }
    assert_eq!(engine.ask("setoption name Hash value 128\nisready").unwrap(), "readyok");
    assert!(engine.ask(&"isready\n".repeat(40_000)).is_err(), "an oversized message was taken");
}

#[test]
fn engines_are_capped_and_a_closed_socket_frees_its_place() {
    let server = Server::start(&[]);
    let started = || {
        let mut engine = server.connect("builtin").unwrap();
        engine.ask("isready").map(|_| engine)
    };
    let mut engines: Vec<_> = (0..32).map(|_| started().unwrap()).collect();
    assert_eq!(started().err(), Some(Some(NO_ROOM)));
    engines.pop();
    eventually("a place is free", || started().is_ok());
}

#[cfg(target_os = "linux")]
#[test]
fn a_guest_ends_with_its_socket_and_takes_its_children_along() {
    let server = Server::start(&["--engine", "sh -c 'read line; sleep 100 & echo $!; wait'"]);
    let mut guest = server.connect("guest").unwrap();
    let stat = format!("/proc/{}/stat", guest.ask("ugi").unwrap());
    let is_alive = || fs::read_to_string(&stat).is_ok_and(|stat| !stat.contains(") Z "));
    assert!(is_alive());
    drop(guest);
    eventually("the guest's child ends", || !is_alive());
}

#[test]
fn many_messages_in_one_write_are_all_answered() {
    let server = Server::start(&[]);
    let mut engine = server.connect("builtin").unwrap();
    for _ in 0..1000 {
        engine.0.write(Message::text("query turn")).unwrap();
    }
    assert_eq!(engine.ask_until("isready", "readyok").matches("response p1").count(), 1000);
}

#[cfg(unix)]
#[test]
fn under_nohup_it_outlives_its_terminal() {
    let mut nohup = Command::new("nohup");
    nohup.arg(BOARD).stdin(Stdio::null()).stderr(Stdio::null());
    let server = Server::start_by(nohup, &[]);
    let hang_up = format!("kill -HUP {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &hang_up]).status().unwrap().success());
    for _ in 0..3 {
        assert_eq!(server.connect("builtin").unwrap().ask("isready").unwrap(), "readyok");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_guest_is_confined_unless_it_is_trusted() {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};

    if Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::ReadFile)
        .is_err()
    {
        return eprintln!("skipped: this test needs Landlock");
    }
    let folder = tempfile::tempdir().unwrap();
    let (script, note) = (folder.path().join("guest.sh"), folder.path().join("note"));
    let hoard = "hoard=$(head -c 30000000 /dev/zero | tr '\\0' a)";
    fs::write(&script, format!("read line; touch {note:?}; echo $?; read line; {hoard}; read line")).unwrap();
    let command = format!("sh {script:?}");
    let server = Server::start(&["--engine", &command, "--memory", "20"]);
    let mut guest = server.connect("guest").unwrap();
    guest.ask("ugi").unwrap();
    assert!(!note.exists() && matches!(guest.ask("isready"), Err(Some(4000))));
    let server = Server::start(&["--engine", &command, "--trust"]);
    assert!(server.connect("guest").unwrap().ask("ugi").is_ok() && note.exists());
}

#[cfg(unix)]
#[test]
fn a_bot_file_gives_its_folder_options_and_limit() {
    let folder = tempfile::tempdir().unwrap();
    let declarations = "option name Book type string\\noption name Seed type spin min 0 max 9\\nugiok\\n";
    fs::write(folder.path().join("echo.sh"), format!("read line; printf '{declarations}'; exec cat"))
        .unwrap();
    let seat = |option: &str| {
        let file = folder.path().join("mine.toml");
        let text = format!("command = 'sh echo.sh'\nassist = true\n[options]\n{option}\n[limit]\nnodes = 7");
        fs::write(&file, text).unwrap();
        let server = Server::start(&["--engine", file.to_str().unwrap()]);
        let mut guest = server.connect("guest").unwrap();
        guest.ask_until("ugi", "ugiok");
        (server, guest)
    };
    let (server, mut guest) = seat("book = 'my book.txt'");
    assert!(server.get("/config").ends_with("guestNamed true\nguestAssist true\nguestLimit nodes 7\n"));
    assert_eq!(guest.ask_until("isready", "isready"), "setoption name Book value my book.txt\nisready");
    let reseeded = guest.ask_until("setoption name Seed value 123\nisready", "isready");
    assert_eq!(reseeded, "setoption name Seed value 3\nisready");

    let (_server, mut guest) = seat("Bock = 1");
    let refusal = guest.ask("isready").unwrap();
    assert!(refusal.contains("error: mine: it does not declare the option 'Bock'"), "{refusal}");
}

#[test]
fn only_the_expert_has_the_tables() {
    let server = Server::start(&["--tablebase", "tests/formats/tablebase-1"]);
    let has_tables = |program| {
        let replies = server.connect(program).unwrap().ask_until("isready", "readyok");
        replies.contains("using tablebases for up to 3 pieces")
    };
    assert_eq!(["expert", "builtin"].map(has_tables), [true, false]);
}

#[test]
fn a_built_in_bot_can_be_the_guest() {
    let server = Server::start(&["--engine", "random"]);
    let replies = server.connect("guest").unwrap().ask_until("isready\ngo depth 3", "bestmove");
    assert!(!replies.contains("score") && !replies.contains("error"), "{replies}");
}

#[test]
fn the_games_file_is_read_afresh() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.csv");
    fs::write(&file, "rules,moves\n").unwrap();
    let server = Server::start(&[folder.path().to_str().unwrap()]);
    fs::write(&file, "rules,moves\nyote,c3 c4\n").unwrap();
    assert!(server.get("/games.csv").ends_with("yote,c3 c4\n"));
}

#[test]
fn bad_arguments_name_their_cause() {
    let server = Server::start(&[]);
    let taken_port = server.host.split(':').nth(1).unwrap();
    for (arguments, code, cause) in [
        (["--engine", "no-such-engine"].as_slice(), 2, "cannot start no-such-engine"),
        (&["--engine", "python3 'bot.py"], 2, "quotation mark"),
        (&["--engine", " "], 2, "empty"),
        (&["missing.csv"], 2, "missing.csv"),
        (&["Cargo.toml"], 2, "no column 'rules'"),
        (&["--port", taken_port], 1, "cannot listen on port"),
    ] {
        let mut command = assert_cmd::Command::new(BOARD);
        let output = command.arg("--no-open").args(arguments).timeout(PATIENCE).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(code) && message.contains(cause), "{arguments:?}: {message}");
    }
}
