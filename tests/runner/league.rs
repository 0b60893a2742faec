//! `yote-runner league`.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::{RngCore, SeedableRng};

use crate::entries::{SHELL_BOT, table, write_program};
use crate::support::{Scratch, wait_until};

const LEAGUE: &str = "league class --game yut --rule Pieces=1 --threads 1";
const RANDOM: &str = "[options]\nSearch = 'random'\n";

fn class(names: &[&str]) -> Scratch {
    let dir = Scratch::new();
    names.iter().for_each(|name| dir.write(&format!("class/{name}.toml"), RANDOM));
    dir
}

/// Who sat in each group of a league, from the group at `first` on.
fn groups(dir: &Scratch, folder: &str, first: usize) -> Vec<String> {
    dir.games(folder)
        .iter()
        .step_by(2)
        .skip(first)
        .map(|game| format!("{} {}", game["p1"], game["p2"]))
        .collect()
}

fn site(dir: &Scratch) -> String {
    dir.path("o/site")
        .read_dir()
        .unwrap()
        .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
        .collect()
}

/// A league that follows its class until this is dropped.
struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn wait_for_table(dir: &Scratch, expected: &[(&str, &str)]) {
    wait_until(|| {
        let mut rows = if dir.path("o/elo.csv").exists() { dir.rows("o/elo.csv") } else { Vec::new() };
        rows.sort_by_key(|row| row["bot"].clone());
        rows.iter().map(|row| (&*row["bot"], &*row["games"])).eq(expected.iter().copied())
    });
}

#[test]
fn entries_join_are_replaced_and_leave_and_no_game_is_played_twice() {
    let dir = class(&["ada", "bob"]);
    write_program(&dir, "class/dan", SHELL_BOT);
    dir.succeed(&format!("{LEAGUE} --games 2 --out o"));
    assert_eq!(groups(&dir, "o", 0), ["ada@1 bob@1", "ada@1 dan@1", "bob@1 dan@1"]);
    let games = dir.read("o/games.csv");
    dir.succeed("league class --out o");
    assert_eq!(dir.read("o/games.csv"), games);

    write_program(&dir, "class/dan", &SHELL_BOT.replace("$1", "z9"));
    dir.write("class/eve.toml", format!("name = 'ada'\n{RANDOM}"));
    fs::rename(dir.path("class/bob.toml"), dir.path("bob.toml")).unwrap();
    let out = dir.succeed("league class --out o").out;
    for line in ["dan: version 2 replaces version 1", "eve joins", "bob is withdrawn"] {
        assert!(out.contains(line), "{out}");
    }
    assert!(dir.read("o/games.csv").starts_with(&games) && !dir.path("o/site/bot-bob.html").exists());
    assert_eq!(groups(&dir, "o", 3), ["ada@1 dan@2", "ada@1 eve@1", "dan@2 eve@1"]);
    let last = dir.rows("o/elo.csv").pop().unwrap();
    assert_eq!(
        (table(&dir, "o"), &*last["bot"], &*last["games"], &*last["wins"]),
        ("ada dan eve".into(), "dan", "4", "0")
    );
    assert_eq!(dir.read("o/site/bot-dan.html").matches("class=\"bar\"").count(), 2);

    // An earlier version comes back with its games, in a league that has moved.
    write_program(&dir, "class/dan", SHELL_BOT);
    fs::rename(dir.path("bob.toml"), dir.path("class/bob.toml")).unwrap();
    fs::rename(dir.path("o"), dir.path("moved")).unwrap();
    dir.succeed("league class --out moved");
    assert_eq!(groups(&dir, "moved", 6), ["bob@1 eve@1", "dan@1 eve@1"]);

    fs::remove_dir_all(dir.path("class")).unwrap();
    dir.succeed("run --config moved --out again");
    assert_eq!(dir.read("again/games.csv"), dir.read("moved/games.csv"));
}

#[test]
fn the_site_has_every_entrant_and_shows_nothing_private() {
    let dir = class(&["ada", "<b>윷 & co"]);
    write_program(&dir, "class/cy", &SHELL_BOT.replace("go*)", "go*) echo \"private $0 $PWD\" >&2; exit 7;"));
    write_program(&dir, "class/dee", &SHELL_BOT.replace("$1", "private/$PWD"));
    dir.write("class/eve.toml", "command = private");
    dir.write("class/fay/bot.toml", "build = ['sh', '-c', 'echo private; false']\ncommand = './fay'");
    write_program(&dir, "class/gus", "#!/bin/sh\necho private >&2");
    let seed = "7654321987654321";
    let out = dir
        .succeed(&format!("{LEAGUE} --games 2 --seed {seed} --board 'https://example.org/\"play/' --out o"))
        .out;
    assert!(out.matches("private").count() == 3 && dir.read("o/report.html").contains("private"), "{out}");
    let (pages, index) = (site(&dir), dir.read("o/site/index.html"));
    for secret in [
        "private",
        seed,
        dir.path("").to_str().unwrap().trim_end_matches('/'),
        "versions/",
        "<b>윷",
        "<script",
    ] {
        assert!(!pages.contains(secret), "{secret}");
    }
    let links = Vec::from_iter(index.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
    assert!(
        links.len() == 4
            && links.iter().all(|page| page.is_ascii() && dir.path("o/site").join(page).exists())
    );
    for words in [
        "&lt;b&gt;윷 &amp; co",
        "its bot file or its name is not valid",
        "its build failed",
        "it does not start",
    ] {
        assert!(index.contains(words), "{words}");
    }
    assert!(dir.read("o/site/bot-cy.html").contains("crash: its program ended, with exit status: 7"));
    let game = dir.games("o").into_iter().find(|game| game["p1"] == "ada@1").unwrap();
    let link = format!(
        "https://example.org/&quot;play/#yut_Pieces=1_moves_{}\">{}<",
        game["moves"].replace(' ', "_"),
        game["game"]
    );
    assert!(dir.read("o/site/bot-ada.html").contains(&link), "{link}");
}

#[test]
fn a_watching_league_waits_for_a_file_that_is_still_being_copied_in() {
    let dir = class(&["ada", "bob"]);
    let mut command = dir.command(&format!("{LEAGUE} --games 2 --watch --out o"));
    let _watching = Watching(command.stdout(File::create(dir.path("said")).unwrap()).spawn().unwrap());
    wait_for_table(&dir, &[("ada", "2"), ("bob", "2")]);

    // Its first half is a bot too, and must never become a version.
    let mut file = File::create(dir.path("class/cy.toml")).unwrap();
    file.write_all(RANDOM.as_bytes()).unwrap();
    if cfg!(target_os = "linux") {
        fs::remove_file(dir.path("class/bob.toml")).unwrap();
        dir.write("class/dan.toml", RANDOM);
        wait_for_table(&dir, &[("ada", "2"), ("dan", "2")]);
        fs::rename(dir.path("class/dan.toml"), dir.path("class/bob.toml")).unwrap();
    }
    file.write_all(b"Seed = 5\n").unwrap();
    drop(file);
    wait_for_table(&dir, &[("ada", "4"), ("bob", "4"), ("cy", "4")]);
    assert!(dir.read("o/run.toml").contains("Seed = \"5\"") && !dir.read("o/run.toml").contains("cy@2"));
    assert!(!dir.read("said").contains("does not play"));
    wait_until(|| dir.read("o/site/index.html").contains("3 entrants, 6 games"));
}

#[test]
fn a_league_that_is_killed_at_any_moment_ends_as_an_undisturbed_one() {
    let dir = class(&[]);
    // So many entrants are paired by their ratings.
    dir.write("class/many.toml", format!("{RANDOM}Seed = {:?}", Vec::from_iter(0..21)));
    dir.write("class/built/bot.toml", "build = 'cp source bot.toml.copy'\ncommand = 'sh bot.toml.copy'");
    dir.write("class/built/source", SHELL_BOT);
    let league = format!("{LEAGUE} --games 2 --seed 1");
    dir.succeed(&format!("{league} --out whole"));
    let (mut rng, whole) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), dir.read("whole/games.csv"));
    let played = || fs::read_to_string(dir.path("o/games.csv")).unwrap_or_default();
    for kill in 0..12 {
        let mut runner = dir.command(&format!("{league} --out o")).stdout(Stdio::null()).spawn().unwrap();
        // The first kills fall on the copies, the build and the settings, and the later ones on the games.
        let wanted = whole.len() * kill.max(5) / 7 - whole.len() * 5 / 7;
        wait_until(|| played().len() >= wanted || runner.try_wait().unwrap().is_some());
        sleep(Duration::from_millis(rng.next_u64() % if kill < 6 { 20 << kill.min(4) } else { 20 }));
        runner.kill().unwrap();
        let ended = runner.wait_with_output().unwrap();
        assert!(
            ended.status.code().is_none_or(|code| code == 0),
            "{}",
            String::from_utf8_lossy(&ended.stderr)
        );
        assert!(whole.starts_with(&played()));
    }
    dir.succeed(&format!("{league} --out o"));
    dir.assert_same_results("whole", "o");
    assert_eq!(dir.read("o/site/index.html"), dir.read("whole/site/index.html"));
}

#[test]
fn a_league_that_is_killed_in_its_first_build_remembers_its_flags() {
    let dir = class(&["ada", "bob"]);
    dir.write("class/slow/bot.toml", "build = 'sleep 600'\ncommand = './slow'");
    let running =
        Watching(dir.command(&format!("{LEAGUE} --games 2 --anchor ada=7 --out o")).spawn().unwrap());
    wait_until(|| dir.path("o/versions").exists());
    drop(running);
    fs::remove_dir_all(dir.path("class/slow")).unwrap();
    dir.succeed("league class --out o");
    assert!(dir.games("o").len() == 2 && dir.read("o/elo.csv").contains(",ada,7.00,"));
}

#[test]
fn no_entrant_stops_a_league_or_thinks_beyond_its_limit() {
    let dir = class(&["ada"]);
    dir.write("class/bob.toml", format!("{RANDOM}Threads = 2\n[limit]\nnodes = 999999999"));
    dir.write("class/a.toml", format!("{RANDOM}Seed = {:?}", Vec::from_iter(0..1000)));
    dir.write("class/cy.toml", "[options]\nHash = 60000");
    // It starts once for its trial, and never again.
    let mark = dir.path("started").display().to_string();
    write_program(&dir, "class/once", &SHELL_BOT.replace("while", &format!("mkdir {mark} || exit; while")));
    let ran = dir.succeed(&format!("{LEAGUE} --games 2 --trust --out o"));
    assert!(
        ran.err.contains("bob: its own limit cannot exceed") && !dir.read("o/run.toml").contains("999999999")
    );
    assert!(ran.out.contains("its lists make 1000 bots"));
    let last = dir.rows("o/elo.csv").pop().unwrap();
    assert_eq!((table(&dir, "o"), &*last["bot"], &*last["forfeits"]), ("ada bob once".into(), "once", "4"));
    dir.succeed(&format!("{LEAGUE} --games 2 --movetime 1000 --trust --out timed"));
    assert!(dir.read("timed/run.toml").contains("Threads = \"1\""));
}

#[test]
fn a_league_keeps_its_conditions_and_its_own_kind_of_folder() {
    let dir = class(&["ada"]);
    dir.refuse("league nowhere --out o", &["cannot read nowhere"]);
    dir.refuse("league class --out class", &["another folder"]);
    dir.refuse("league class --out o --board javascript:x", &["https://"]);
    assert!(dir.succeed(&format!("{LEAGUE} --out class/o")).out.contains("Games begin when 2 entrants"));
    dir.refuse("league class --out class/o --game yote", &["play.rules", "another --out"]);
    dir.refuse("league class --out class/o --nodes 5", &["play.limit.nodes"]);
    dir.refuse("resume class/o", &["yote-runner league"]);
    dir.refuse("join class/o random --out p", &["league"]);
    dir.succeed("run random random --games 2 --game yut --out run");
    dir.refuse("league class --out run", &["no league"]);
    dir.succeed("league class --out class/o --game yut --rule Pieces=1");
    assert_eq!(table(&dir, "class/o"), "ada");
    dir.edit("class/o/run.toml", "nodes = 2000", "nodes = 3000");
    dir.refuse("league class --out class/o", &["was changed"]);
}

#[test]
fn a_stored_league_goes_on_with_its_versions_and_games() {
    let (dir, sample) = (Scratch::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/league-1/."));
    assert!(Command::new("cp").args(["-R", sample]).arg(dir.path("")).status().unwrap().success());
    let games = dir.read("term/games.csv");
    dir.write("class/eve.toml", RANDOM);
    let out = dir.succeed("league class --out term").out;
    assert!(out.starts_with("eve joins\nyut") && dir.read("term/games.csv").starts_with(&games), "{out}");
    assert_eq!(groups(&dir, "term", 4), ["ada@1 eve@1", "dan@2 eve@1"]);
    let page = dir.read("term/site/bot-dan.html");
    assert!(page.matches("class=\"bar\"").count() == 2 && page.contains("https://example.org/board/#yut"));
}
