//! No bot learns the throws, or has more of the machine than its rival.

use std::collections::HashSet;
use std::fs;

use crate::entries::{SHELL_BOT, write_program};
use crate::rogues::{can_confine_python, rogues, signal};
use crate::sandbox::probe;
use crate::support::{Scratch, side_by_side, wait_until, winner};

const TEMPLATE: &str = include_str!("../../bots/template.py");

/// The template, with `before` at its top and `each_move` in `choose`.
fn template(before: &str, each_move: &str) -> String {
    format!(
        "{before}\n{}",
        TEMPLATE.replace("    return random", &format!("    {each_move}\n    return random"))
    )
}

#[test]
fn no_process_or_file_passes_between_games_with_the_same_throws() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    let notes = "import os\nfor note in ['note', os.path.expanduser('~/note'), os.environ['TMPDIR'] + '/note']:\n    open(note, 'x')";
    dir.write("ada.py", template(notes, "pass"));
    let run = "run ada.py random random --game yut --rule Players=3 --rule Pieces=1 --games 12 --seed 987654321987654";
    dir.succeed(&format!("{run} --threads 1 --log --out o"));
    let logs = fs::read_dir(dir.path("o/logs")).unwrap().map(|log| log.unwrap().path());
    let logs = Vec::from_iter(logs.filter(|log| log.to_str().unwrap().contains("bot-1-")));
    assert_eq!(logs.len(), 3, "a process for each seat is enough");
    for log in logs.iter().map(|log| fs::read_to_string(log).unwrap()) {
        let games =
            Vec::from_iter(log.lines().filter_map(|line| line.split_once("# game ")?.1.parse::<u64>().ok()));
        assert_eq!(
            (games.len(), HashSet::<_>::from_iter(games.iter().map(|game| (game - 1) / 3)).len()),
            (4, 4)
        );
    }
    dir.succeed(&format!("{run} --threads 2 --out again"));
    dir.assert_same_results("o", "again");
    for file in ["report.html", "ranking.svg", "games.csv", "elo.csv", "winrates.csv", "timings.csv"] {
        assert!(!dir.read(&format!("o/{file}")).contains("987654321987654"), "{file}");
    }
}

#[test]
fn a_bot_keeps_to_the_cores_of_its_threads() {
    if !can_confine_python() {
        return;
    }
    let widen = "os.sched_setaffinity(0, range(os.cpu_count())); assert len(os.sched_getaffinity(0)) ==";
    let cases = [(1, "ada.py random"), (2, "two.toml random")];
    side_by_side(
        cases.into_iter().take(std::thread::available_parallelism().unwrap().get()),
        |(cores, run)| {
            let dir = Scratch::new();
            dir.write("two.toml", "command = ['python3', 'ada.py']\nassist = true\n[options]\nThreads = 2");
            probe(&dir, "ada.py", run, &[&format!("{widen} {cores}")], &[]);
        },
    );
}

#[test]
fn more_threads_than_cores_buy_no_time() {
    let (dir, cores) = (Scratch::new(), std::thread::available_parallelism().unwrap().get() as u64);
    // Its helpers keep each other waiting for a core, until each has computed for a second.
    let think =
        format!("go*) for _ in $(seq {}); do (ulimit -t 1; while :; do :; done) & done; wait;", 4 * cores);
    let declare = "echo option name Threads type spin default 1 min 1 max 9999; echo ugiok";
    dir.write("wide.sh", SHELL_BOT.replace("go*)", &think).replace("echo ugiok", declare));
    dir.write("wide.toml", "command = ['sh', 'wide.sh']\nassist = true\n[options]\nThreads = 9999");
    dir.succeed("run wide.toml random --movetime 100 --margin 0 --games 1 --threads 1 --out o");
    assert!(dir.games("o").iter().all(|game| winner(game) == Some("random") && game["reason"] == "time"));
    let cpu = dir.rows("o/timings.csv")[0]["cpu_microseconds"].parse::<u64>().unwrap();
    assert!(cpu < cores * 2_000_000, "it computed for {cpu} microseconds");
}

#[test]
fn an_entrant_that_does_not_start_again_forfeits_and_the_others_play_on() {
    let (dir, mark) = (Scratch::new(), "mkdir ../started || exit; while");
    write_program(&dir, "class/once", &SHELL_BOT.replace("while", mark).replace("go*)", "go*) exit;"));
    write_program(&dir, "class/ada", SHELL_BOT);
    write_program(&dir, "class/bob", SHELL_BOT);
    dir.succeed("run class --rule QuietLimit=10 --games 2 --threads 1 --trust --out o");
    let last = dir.rows("o/elo.csv").pop().unwrap();
    assert_eq!((dir.games("o").len(), &*last["bot"], &*last["forfeits"]), (6, "once", "4"));
    assert!(
        dir.succeed("resume o --games 4 --threads 4 --trust")
            .err
            .contains("once does not start, and forfeits")
    );
    assert_eq!(dir.rows("o/elo.csv").pop().unwrap()["forfeits"], "8");
}

#[test]
fn an_entrant_forfeits_a_resumed_run_only_by_force_where_the_host_could_be_at_fault() {
    let dir = Scratch::new();
    write_program(&dir, "class/once", &SHELL_BOT.replace("while", "mkdir ../started || exit; while"));
    dir.succeed("run class random --rule QuietLimit=10 --games 2 --threads 1 --trust --out o");
    dir.refuse("resume o --games 4 --trust", &["once cannot play", "--force goes on"]);
    fs::remove_dir_all(dir.path("class")).unwrap();
    dir.succeed("resume o --games 4 --threads 2 --trust --force");
    assert_eq!(
        Vec::from_iter(dir.games("o")[2..].iter().map(|game| game["forfeits"].clone())),
        ["p1:crash", "p2:crash"]
    );
}

#[test]
fn a_bot_computes_only_on_its_turn() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    // A helper that tries to leave the group, and spins from the bot's first move on.
    let spin = "import subprocess; helper = []";
    let start = "helper or helper.append(subprocess.Popen('while :; do :; done', shell=True, start_new_session=True))";
    dir.write("ada.py", template(spin, start));
    dir.write("bob.py", template("import time; naps = [1.0]", "naps and time.sleep(naps.pop())"));
    dir.succeed("run ada.py bob.py --rule QuietLimit=10 --games 1 --threads 1 --seed 1 --out o");
    let rows = dir.rows("o/timings.csv");
    let figure = |row: usize, column: &str| rows[row][column].parse::<u64>().unwrap();
    assert!(figure(1, "microseconds") > 1_000_000 && figure(1, "cpu_microseconds") < 500_000);
    assert!(figure(0, "cpu_microseconds") < figure(0, "microseconds") + 50_000, "{:?}", rows[0]);
}

#[test]
fn memory_beyond_the_limit_forfeits_and_what_a_bot_uses_is_recorded() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    let hold = "import time; held = b'a' * (80 << 20); time.sleep(600)";
    dir.write(
        "parent.py",
        template("import subprocess", &format!("subprocess.run([sys.executable, '-c', {hold:?}])")),
    );
    dir.write("modest.py", template("held = b'a' * (20 << 20)", "sum(range(100_000))"));
    dir.succeed("run modest.py parent.py --memory 64 --games 1 --threads 1 --out o");
    assert!(dir.games("o").iter().all(|game| winner(game) == Some("modest") && game["reason"] == "memory"));
    assert!(dir.read("o/forfeits/game-1-p2.txt").contains("may hold 64 MiB"));
    let rows = dir.rows("o/timings.csv");
    let figure = |row: usize, column: &str| rows[row][column].parse::<u64>().unwrap();
    assert!((20..64).contains(&figure(0, "peak_mib")) && figure(1, "peak_mib") >= 64);
    assert!(figure(0, "cpu_microseconds") > 100 && dir.read("o/report.html").contains("Peak memory"));
    dir.succeed("resume o --games 4");
    assert_eq!(dir.games("o")[3]["reason"], "memory");
    dir.write("writer.py", template("import time", "open('file', 'w').truncate(80 << 20); time.sleep(600)"));
    dir.succeed("run writer.py random --memory 64 --games 1 --threads 2 --out files");
    assert!(dir.read("files/forfeits/game-1-p1.txt").contains("80 MiB of files"));
    dir.refuse("run modest.py random --memory 10", &["modest cannot play", "--memory"]);
}

#[test]
fn no_process_or_working_folder_outlives_the_runner() {
    if !can_confine_python() {
        return;
    }
    side_by_side(["TERM", "KILL"], |name| {
        let (dir, temporary) = (rogues(&["family", "none"]), Scratch::new());
        let mut runner = dir.command("run none.toml family.toml --timeout 600 --threads 1");
        let mut runner = runner.env("TMPDIR", temporary.path("")).spawn().unwrap();
        let inside = |folder| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let own = dir.path("").canonicalize().unwrap();
        let folders = || {
            inside(temporary.path("")).flat_map(inside).map(|root| root.join(own.strip_prefix("/").unwrap()))
        };
        wait_until(|| folders().any(|folder| folder.join("thinking").exists()));
        let lists = folders().flat_map(|folder| ["family.pid", "none.pid"].map(|list| folder.join(list)));
        let processes: String = lists.flat_map(fs::read_to_string).collect();
        assert!(processes.lines().count() >= 3 && signal(name, &runner.id().to_string()));
        runner.wait().unwrap();
        let lives =
            |id: &str| fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
        wait_until(|| !processes.lines().any(lives) && inside(temporary.path("")).count() == 0);
    });
}

#[test]
fn an_entrant_cannot_give_itself_more_time() {
    if !can_confine_python() {
        return;
    }
    let dir = Scratch::new();
    dir.write("class/greedy/bot.py", TEMPLATE);
    dir.write("class/greedy/bot.toml", "command = ['python3', 'bot.py']\n[limit]\nmovetime = 5000");
    dir.write("class/modest.toml", "[options]\nSearch = 'random'");
    dir.succeed("run class --movetime 500 --games 2 --out fair");
    dir.succeed("run class --movetime 500 --games 2 --trust --out trusted");
    assert!(!dir.read("fair/run.toml").contains("movetime = 5000"));
    assert!(dir.read("trusted/run.toml").contains("movetime = 5000"));
}
