//! Entries as they are handed in: what is built, and what is left out.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::support::{Scratch, wait_until};

pub const C_TEMPLATE: &str = include_str!("../../bots/template.c");
const QUICK: &str = "--game yut --rule Pieces=1 --games 2 --threads 1";

/// A port of the template, which plays the first move of its list.
pub const SHELL_BOT: &str = "#!/bin/sh
while read -r line; do case $line in
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    go*) set -- ${line#*searchmoves}; echo bestmove $1 ;;
    quit) exit ;;
esac; done
";

pub fn has(tools: &[&str]) -> bool {
    let missing = tools.iter().find(|tool| Command::new(tool).arg("--version").output().is_err());
    missing.inspect(|tool| eprintln!("skipped: this test needs {tool}")).is_none()
}

pub fn write_program(dir: &Scratch, name: &str, text: &str) {
    dir.write(name, text);
    fs::set_permissions(dir.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// The names in a folder's table.
pub fn table(dir: &Scratch, folder: &str) -> String {
    let names =
        BTreeSet::from_iter(dir.rows(&format!("{folder}/elo.csv")).into_iter().map(|row| row["bot"].clone()));
    Vec::from_iter(names).join(" ")
}

#[track_caller]
fn assert_no_forfeits(dir: &Scratch, folder: &str) {
    assert!(dir.games(folder).iter().all(|game| game["forfeits"].is_empty()), "{:?}", dir.games(folder));
}

#[test]
fn a_port_of_the_template_plays_as_it_is_and_still_gets_the_history() {
    let dir = Scratch::new();
    write_program(&dir, "bare", SHELL_BOT);
    dir.write("filed.toml", "command = 'sh bare'");
    dir.succeed(&format!("run ./bare filed.toml {QUICK} --log --out o"));
    assert_no_forfeits(&dir, "o");
    let log = dir.read("o/logs/bot-1-process-1.log") + &dir.read("o/logs/bot-2-process-1.log");
    let sent = Vec::from_iter(log.lines().filter_map(|line| Some(line.split_once(" > ")?.1)));
    let go = sent.iter().position(|line| line.starts_with("go ")).unwrap();
    assert!(
        sent[go - 2].starts_with("position fen ") && sent[go - 1].starts_with("position startpos moves ")
    );
}

#[test]
fn each_kind_of_entry_is_built_once_and_its_folder_is_left_alone() {
    if !has(&["cc", "make"]) {
        return;
    }
    let dir = Scratch::new();
    dir.write("class/jon.c", format!("#include \"common.h\"\n{C_TEMPLATE}"));
    dir.write("class/common.h", "#define UNUSED 1\n");
    write_program(&dir, "class/jon", "left over from another system");
    dir.write("class/kim/Makefile", "player: source.txt\n\tcp source.txt player && chmod +x player\n");
    dir.write("class/kim/source.txt", SHELL_BOT);
    write_program(&dir, "class/kim/player", "left over too");
    dir.write("class/lee/bot.toml", "build = 'cp source.txt made.sh'\ncommand = 'sh made.sh'");
    dir.write("class/lee/source.txt", SHELL_BOT);
    assert_eq!(dir.succeed(&format!("run class {QUICK} --out o")).err.matches("building ").count(), 3);
    assert_eq!(table(&dir, "o"), "jon kim lee");
    assert_no_forfeits(&dir, "o");
    assert!(!dir.path("class/lee/made.sh").exists() && dir.read("class/kim/player") == "left over too");

    dir.write("class/lee/source.txt", format!("{SHELL_BOT}# mended\n"));
    let err = dir.succeed(&format!("run class {QUICK} --out p")).err;
    assert_eq!(Vec::from_iter(err.lines().filter(|line| line.starts_with("building "))), ["building lee"]);
    dir.succeed("resume o --games 4");
}

#[test]
fn a_cargo_project_is_built_and_may_name_no_other_source() {
    let dir = Scratch::new();
    let manifest =
        "[package]\nname = 'rusty'\nversion = '0.1.0'\nedition = '2021'\n[profile.release]\nopt-level = 0\n";
    dir.write("max/Cargo.toml", manifest);
    let main = r#"fn main() { for line in std::io::stdin().lines() { let line = line.unwrap();
        if line == "ugi" { println!("ugiok") } else if line == "isready" { println!("readyok") }
        else if line.starts_with("go") { println!("bestmove {}", line.rsplit(' ').next().unwrap()) } } }"#;
    dir.write("max/src/main.rs", main);
    dir.succeed(&format!("run max random {QUICK} --out o"));
    assert_eq!(table(&dir, "o"), "max random");
    assert_no_forfeits(&dir, "o");
    dir.write("max/Cargo.toml", format!("{manifest}[dependencies]\nother = {{ git = 'file:///nowhere' }}"));
    dir.refuse("run max random", &["max cannot play", "no git address"]);
}

#[test]
fn every_entry_that_does_not_play_is_in_the_summary_and_the_report() {
    if !has(&["cc", "make"]) {
        return;
    }
    let dir = Scratch::new();
    for (file, text) in [
        ("ada.toml", "[options]\nSearch = 'random'"),
        ("bob.toml", "[options]\nSearch = 'random'"),
        ("cy.toml", "command = [python3"),
        ("dan/Makefile", "all:\n\t@echo '<b>nearly</b>'; sleep 600\n"),
        ("eve.zip", ""),
        ("fay.py.txt", ""),
        ("gus/Main.java", ""),
        ("hal/bot.py", ""),
        ("hal/requirements.txt", "-e ."),
        ("ian/Makefile", "all:\n\t@true\n"),
        ("jon.c", "int main(void) { return forgotten; }"),
        ("notes.txt", ""),
    ] {
        dir.write(&format!("class/{file}"), text);
    }
    dir.refuse("run class/cy.toml random", &["cy cannot play", "cy.toml, line 1", "--skip-broken"]);
    let slow = dir.succeed(&format!("run class {QUICK} --skip-broken --build-timeout 0.3"));
    assert!(
        slow.out.contains("dan was left out: its build failed: 'make' did not finish within 0.3 s"),
        "{}",
        slow.out
    );
    dir.write("class/dan/Makefile", "all:\n\t@echo '<b>nearly</b>'; false\n");
    let (summary, report) =
        (dir.succeed(&format!("run class {QUICK} --skip-broken --out o")).out, dir.read("o/report.html"));
    assert_eq!(table(&dir, "o"), "ada bob");
    for (name, cause) in [
        ("cy", "cy.toml, line 1"),
        ("dan", "nearly"),
        ("eve", "unpack it"),
        ("fay.py", "fay.py.txt is not"),
        ("gus", "Main.java is not"),
        ("hal", "not '-e .'"),
        ("ian", "made no program"),
        ("jon", "forgotten"),
    ] {
        for text in [&summary, &report] {
            let rest = text
                .split_once(&format!("{name} was left out"))
                .unwrap_or_else(|| panic!("{name}: {text}"))
                .1;
            assert!(rest.split(" was left out").next().unwrap().contains(cause), "{name}: {text}");
        }
    }
    let folder = dir.path("").canonicalize().unwrap().display().to_string();
    assert!(summary.contains(&folder) && !report.contains(&folder), "{report}");
    assert!(!summary.contains("notes") && report.contains("<pre>&lt;b&gt;nearly"));
}

#[test]
fn an_entry_runs_in_its_own_environment_which_may_be_made_from_its_wheels() {
    if !has(&["python3"]) {
        return;
    }
    let (dir, bot) = (Scratch::new(), format!("import greed\n{}", include_str!("../../bots/template.py")));
    let python = |arguments: &str| {
        let status = Command::new("python3").args(arguments.split(' ')).current_dir(dir.path("")).status();
        assert!(status.unwrap().success(), "{arguments}");
    };
    dir.write("class/ada/bot.py", &bot);
    python("-m venv --without-pip class/ada/.venv");
    let library = dir.path("class/ada/.venv/lib").read_dir().unwrap().next().unwrap().unwrap().path();
    fs::write(library.join("site-packages/greed.py"), "").unwrap();

    dir.write("class/bob/bot.py", &bot);
    dir.write("class/bob/requirements.txt", "# mine\r\ngreed-1-py3-none-any.whl\r\n");
    dir.write("class/bob/.venv/pyvenv.cfg", "home = C:\\Python312");
    dir.write("greed.py", "");
    dir.write("greed-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: greed\nVersion: 1\n");
    dir.write("greed-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
    dir.write("greed-1.dist-info/RECORD", "");
    python("-m zipfile -c class/bob/greed-1-py3-none-any.whl greed.py greed-1.dist-info");
    dir.succeed(&format!("run class {QUICK} --out o"));
    assert_eq!(table(&dir, "o"), "ada bob");
    assert_no_forfeits(&dir, "o");
}

#[test]
fn a_report_appears_while_the_run_plays_and_links_its_games() {
    let dir = Scratch::new();
    let mut runner =
        dir.command("run random random --game yut --games 10000000 --threads 1 --out o").spawn().unwrap();
    wait_until(|| fs::read_to_string(dir.path("o/report.html")).is_ok_and(|page| page.contains("<a href")));
    runner.kill().and_then(|()| runner.wait()).unwrap();
    let page = dir.read("o/report.html");
    let (address, rest) = page.rsplit_once("<a href=\"").unwrap().1.split_once("\">").unwrap();
    let number: usize = rest.split_once('<').unwrap().0.parse().unwrap();
    let moves =
        dir.read("o/games.csv").lines().nth(number).unwrap().rsplit(',').nth(1).unwrap().replace(' ', "_");
    assert_eq!(address, format!("http://127.0.0.1:8529/#yut_moves_{moves}"));
}

#[test]
fn a_build_reaches_no_rival_and_writes_only_its_own_copy() {
    let dir = Scratch::new();
    write_program(&dir, "class/ada", SHELL_BOT);
    let class = dir.path("class").display().to_string();
    for (name, script) in [("eve", format!("cat {class}/ada")), ("mal", format!("mkdir {class}/mal/spoilt"))]
    {
        dir.write(&format!("class/{name}/bot.toml"), format!("command = 'sh bot.sh'\nbuild = '{script}'"));
        dir.write(&format!("class/{name}/bot.sh"), SHELL_BOT);
    }
    let ran = dir.run(&format!("run class random {QUICK} --skip-broken --out o"));
    if ran.err.contains("cannot confine") {
        return eprintln!("skipped: this system cannot confine");
    }
    assert_eq!(table(&dir, "o"), "ada random");
    assert!(ran.out.matches("Permission denied").count() == 2 && !dir.path("class/mal/spoilt").exists());
}

#[test]
fn an_entrant_gets_nothing_of_a_rivals_by_naming_it() {
    let dir = Scratch::new();
    write_program(&dir, "class/ada", SHELL_BOT);
    dir.write("class/eve.sh", SHELL_BOT);
    dir.write("class/eve.toml", "command = 'sh eve.sh'\nread = ['..']\nbuild = 'true ada'");
    dir.write("class/mal/bot.toml", "command = 'sh bot.sh'\nbuild = 'cp link bot.sh'");
    symlink("../ada", dir.path("class/mal/link")).unwrap();
    dir.write("class/oz/notes.txt", "");
    symlink("../eve.toml", dir.path("class/oz/bot.toml")).unwrap();
    dir.write("class/ned/bot.toml", "[options]\nEvalFile = '../ada'");
    let ran = dir.succeed(&format!("run class {QUICK} --skip-broken --out o"));
    assert_eq!(table(&dir, "o"), "ada eve");
    assert!(ran.err.contains("eve: 'read' is ignored") && !dir.read("o/run.toml").contains("read ="));
    assert!(
        ran.out.contains("oz was left out: no bot")
            && ran.out.contains("mal was left out: its build failed")
            && ran.out.contains("not part of its entry")
    );
}

#[test]
fn no_entry_makes_another_vanish_or_takes_the_places_of_many() {
    let dir = Scratch::new();
    for program in ["ada", "bob/bot", "_shared", "kim"] {
        write_program(&dir, &format!("class/{program}"), SHELL_BOT);
    }
    dir.write("class/gus.js", "");
    for (name, text) in [
        ("eve", "command = './ada'".into()),
        ("mal", "command = './bot'\nfolder = 'bob'".into()),
        ("ned", "command = ['./_shared', 'gus.js']".into()),
        ("kim", "command = './kim'".into()),
        ("many", format!("[options]\nSeed = {:?}", Vec::from_iter(0..1000))),
    ] {
        dir.write(&format!("class/{name}.toml"), text);
    }
    let ran = dir.succeed(&format!("run class {QUICK} --skip-broken --out o"));
    assert_eq!(table(&dir, "o"), "ada bob kim ned");
    assert!(ran.err.contains("eve.toml names ada, which is another entry"), "{}", ran.err);
    for words in ["eve was left out", "mal was left out", "gus was left out", "its lists make 1000 bots"] {
        assert!(ran.out.contains(words), "{}", ran.out);
    }
}

#[test]
fn late_entrants_get_equal_means_and_those_that_are_passed_over_are_listed() {
    let dir = Scratch::new();
    let wide = "[options]\nSearch = 'random'\nThreads = 2";
    dir.write("class/wide.toml", wide);
    dir.write("late/wider.toml", wide);
    dir.write("late/eve.zip", "");
    write_program(&dir, "late/slow", SHELL_BOT);
    dir.write("late/slow.toml", "command = './slow'\n[limit]\nmovetime = 5000");
    let ran = dir.succeed(&format!("run class random {QUICK} --movetime 1000 --out o"));
    assert!(ran.err.contains("wide: under a time limit every entrant has one thread"), "{}", ran.err);
    assert!(dir.succeed("join o late --out j").out.contains("eve was left out"));
    let settings = dir.read("j/run.toml");
    assert!(settings.matches("Threads = \"1\"").count() == 2 && !settings.contains("movetime = 5000"));
    assert!(dir.read("j/report.html").contains("eve was left out"));
}

#[test]
fn builds_that_have_long_not_been_used_are_deleted_and_nothing_else() {
    let dir = Scratch::new();
    let run = |name: &str| {
        dir.write(&format!("{name}/bot.toml"), "build = 'true'\ncommand = 'sh bot.sh'");
        dir.write(&format!("{name}/bot.sh"), SHELL_BOT);
        dir.succeed(&format!("run {name}/bot.toml random {QUICK} --out {name}-run"));
    };
    let within = |folder: std::path::PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let copies = || BTreeSet::from_iter(within(dir.path(".cache/yote-engine")).flat_map(within));
    ["old", "resumed"].into_iter().for_each(run);
    dir.write(".cache/yote-engine/tools/compiler/ready", "");
    for copy in copies() {
        fs::File::open(copy.join("ready")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    dir.succeed("resume resumed-run");
    run("new");
    let name = |copy: &std::path::PathBuf| {
        copy.file_name().unwrap().to_str().unwrap().split('-').next().unwrap().to_owned()
    };
    assert_eq!(Vec::from_iter(copies().iter().map(name)), ["new", "resumed", "compiler"]);
}
