//! Engines in other processes, well and badly behaved.

use std::process::Command;

use yote_engine::game::{Game, History, Rules};
use yote_engine::yut;

use crate::rogues::{engine_file, rogues, signal};
use crate::support::{Scratch, side_by_side, wait_until, winner};

#[test]
fn each_fault_forfeits_with_its_reason_and_the_run_goes_on() {
    let cases = [
        ("crash", "", "crash", "out of cheese"),
        ("orphan", "", "crash", "exit status: 7"),
        ("illegal", "", "illegal", "< bestmove z9"),
        ("mute", "", "illegal", "< bestmove"),
        ("hang", "--timeout 0.1", "hang", "> go nodes"),
        ("flood", "--timeout 0.1", "hang", "> go nodes"),
        ("endless", "--timeout 0.1", "hang", "> go nodes"),
        ("hang", "--movetime 20 --margin 50", "time", "> go movetime 20"),
        ("hang", "--clock 0.05+0.01 --margin 0", "time", "p2inc 10"),
    ];
    side_by_side(cases, |(fault, flags, reason, evidence)| {
        let dir = rogues(&[fault]);
        dir.write("calm.toml", "[options]\nSearch = 'random'\n[limit]\nnodes = 1");
        let ran = dir.succeed(&format!("run {fault}.toml calm.toml --games 2 --threads 1 {flags} --out o"));
        assert!(
            dir.games("o").iter().all(|game| winner(game) == Some("calm") && game["reason"] == reason),
            "{fault}"
        );
        assert!(ran.out.contains(&format!("2 {reason}")), "{}", ran.out);
        let dialogue = dir.read("o/forfeits/game-2-p2.txt");
        assert!(dialogue.contains(evidence) && dialogue.len() < 200_000, "{fault}: {dialogue}");
        assert_eq!(dialogue.matches("# game ").count(), 1, "the second game has a new process");
    });
}

#[test]
fn untidy_output_changes_nothing_and_one_process_plays_every_game() {
    let dir = rogues(&["none", "messy", "tired"]);
    for fault in ["none", "messy", "tired"] {
        dir.edit(&format!("{fault}.toml"), "assist", "name = 'bot'\nassist");
        let ran = dir
            .succeed(&format!("run {fault}.toml random --games 4 --seed 1 --threads 1 --log --out {fault}"));
        dir.assert_same_results("none", fault);
        assert_eq!(ran.err.contains("bot failed between games"), fault == "tired");
    }
    assert!(dir.games("none").iter().all(|game| game["forfeits"].is_empty()));
    assert_eq!(dir.read("messy/logs/bot-1-process-1.log").matches("# game ").count(), 4);
}

#[test]
fn a_forfeit_seat_among_three_plays_on_and_never_wins() {
    let dir = rogues(&["illegal"]);
    dir.succeed("run illegal.toml random random --game yut --rule Players=3 --rule Pieces=1 --games 30 --seed 1 --out o");
    let (rules, mut handed_on) = ("yut Players=3 Pieces=1".parse::<Rules>().unwrap(), 0);
    for row in dir.games("o").iter().filter(|row| !row["forfeits"].is_empty()) {
        let mut game = History::new(yut::Position::start(&rules));
        row["moves"].split(' ').for_each(|word| assert!(game.play_text(word).is_ok()));
        assert!(row["reason"] == "illegal" && winner(row).unwrap().starts_with("random"));
        let finisher = game.ending().unwrap().outcome.to_string();
        assert_eq!(finisher != row["result"], row[&finisher[..2]] == "illegal");
        handed_on += u32::from(finisher != row["result"]);
    }
    assert!(handed_on > 0);
}

#[test]
fn the_rival_with_the_fewest_steps_left_takes_a_forfeit_seats_win() {
    let cases = [("28/14/22", "p3win"), ("28/10/9", "p2win")].iter().enumerate();
    side_by_side(cases, |(number, (position, result))| {
        let dir = rogues(&["illegal"]);
        dir.write("book.txt", format!("{position} 1 do move"));
        let flags = "--game yut --rule Players=3 --rule Pieces=1 --games 1 --openings book.txt";
        dir.succeed(&format!("run illegal.toml random random {flags} --out {number}"));
        assert_eq!(dir.games(&number.to_string())[0]["result"], *result);
    });
}

#[test]
fn a_broken_bot_stops_the_run_or_is_left_out_and_never_scored() {
    let dir = rogues(&["deaf", "none", "once"]);
    dir.write("gone.toml", "command = ['./gone']");
    dir.refuse("run gone.toml random", &["gone cannot play", "./gone"]);
    dir.refuse("run deaf.toml random --startup-timeout 0.1", &["deaf cannot play", "ugiok"]);
    dir.write("styled.toml", dir.read("none.toml") + "[options]\nStile = 2");
    dir.refuse(
        "run styled.toml random",
        &["styled cannot play", "nearest is 'Style'", "styled.toml, line 4"],
    );
    dir.edit("none.toml", "true", "false");
    dir.refuse("run none.toml random --rule Blocked=loss", &["none cannot play", "'Blocked'"]);
    dir.refuse("run none.toml random --game yut", &["none cannot play", "'Game'"]);
    assert!(!dir.path("results").exists());

    dir.succeed("run random gone.toml random --games 2 --skip-broken --out o");
    assert_eq!((dir.games("o").len(), dir.rows("o/elo.csv").len()), (2, 2));
    assert!(dir.read("o/report.html").contains("gone was left out"));
    dir.succeed("resume o --games 4");

    let ran = dir.run("run once.toml random --games 4 --threads 1 --trust --out p");
    assert!(ran.status == Some(1) && ran.err.contains("once cannot start again"), "{}", ran.err);
    assert_eq!(dir.games("p").len(), 1);
}

#[test]
fn a_changed_engine_resumes_only_by_force() {
    let dir = rogues(&["none"]);
    dir.succeed("run none.toml random --games 2 --game yut --rule Pieces=1 --out o");
    dir.edit("my bot.sh", "fault=$1", "fault=$1 # mended");
    dir.refuse("resume o --games 4", &["my bot.sh", "--force"]);
    dir.succeed("resume o --games 4 --force");
    assert_eq!(dir.games("o").len(), 4);
}

#[test]
fn a_signal_ends_the_runner_and_every_descendant() {
    side_by_side(["INT", "TERM"], |name| {
        let dir = rogues(&["family"]);
        let mut runner =
            dir.command("run family.toml random --timeout 600 --threads 1 --trust --out o").spawn().unwrap();
        wait_until(|| dir.path("thinking").exists());
        assert!(signal(name, &runner.id().to_string()));
        assert_eq!(runner.wait().unwrap().code(), Some(130));
        assert!(dir.read("family.pid").lines().all(|process| !signal("0", process)));
        assert_eq!(dir.games("o").len(), 0);
    });
}

#[test]
fn games_that_wait_behind_a_slow_one_outlive_the_runner() {
    let dir = rogues(&["stall"]);
    let run = "run stall.toml random --game yut --rule Pieces=1 --games 6 --seed 1 --timeout 600 --threads 2 --trust";
    let mut runner = dir.command(&format!("{run} --out o")).spawn().unwrap();
    let rows = |file| std::fs::read_to_string(dir.path(file)).map_or(0, |text| text.lines().skip(1).count());
    wait_until(|| rows("o/games.csv") + rows("o/ahead.csv") == 5);
    signal("TERM", &runner.id().to_string());
    runner.wait().unwrap();
    assert_eq!(rows("o/games.csv") + rows("o/ahead.csv"), 5);
    dir.succeed("resume o --trust");
    dir.succeed(&format!("{run} --out whole"));
    dir.assert_same_results("whole", "o");
}

#[test]
fn the_engine_plays_alike_in_and_out_of_process_and_is_told_what_the_manual_says() {
    let dir = Scratch::new();
    let options = "name = 'bot'\n[options]\nSearch = 'mcts'\nEval = 'rollout'\nHash = 1";
    dir.write("in.toml", options);
    dir.write("out.toml", engine_file(options));
    for bot in ["in", "out"] {
        dir.succeed(&format!("run {bot}.toml random --rule QuietLimit=10 --nodes 5 --games 2 --seed 1 --threads 1 --log --out {bot}"));
    }
    dir.assert_same_results("in", "out");
    let log = dir.read("out/logs/bot-1-process-1.log");
    let sent: Vec<_> = log.lines().filter_map(|line| Some(line.split_once(" > ")?.1)).collect();
    assert_eq!(sent[..3], ["ugi", "setoption name Game value yote", "setoption name QuietLimit value 10"]);
    let moves = |log: &str| {
        Vec::from_iter(log.lines().filter_map(|line| Some(line.split_once("< bestmove ")?.1.to_owned())))
    };
    assert!(!moves(&log).is_empty() && moves(&log) == moves(&dir.read("in/logs/bot-1-process-1.log")));
    let opening = format!("position startpos moves {}", &dir.games("out")[0]["moves"][..11]);
    assert!(sent[7].starts_with("setoption name Seed value "));
    assert_eq!(sent[8..12], ["uginewgame", "isready", &opening, "go nodes 5"]);
    assert_eq!(sent.last(), Some(&"quit"));
}

#[test]
fn a_folder_of_template_copies_plays_as_it_is() {
    if Command::new("python3").arg("--version").output().is_err() {
        return eprintln!("skipped: this test needs python3");
    }
    let dir = Scratch::new();
    for file in ["-ada.py", "수진 김.py", "_wrapped.py", "_helper.py", "notes.txt"] {
        dir.write(&format!("my class/{file}"), include_str!("../../bots/template.py"));
    }
    dir.write("my class/w.toml", "command = 'python3 _wrapped.py'\nassist = true");
    dir.succeed("run 'my class' --game yut --rule Players=3 --games 3 --threads 1 --out o");
    let games = dir.games("o");
    assert_eq!(["p1", "p2", "p3"].map(|seat| &games[0][seat]), ["'-ada", "w", "수진 김"]);
    assert!(games.len() == 3 && games.iter().all(|game| game["reason"] == "home"));
    assert!(!dir.succeed("check template --margin 60000").out.contains("FAILED"));
}

#[test]
fn check_passes_the_engine_and_says_what_others_must_mend() {
    let dir = rogues(&["illegal", "twice", "deaf", "chatty", "slow"]);
    dir.write("engine.toml", engine_file("[options]\nEval = 'classical'"));
    let cases = [
        ("engine.toml", 0, "engine can play"),
        ("random --game yut", 0, "random can play"),
        ("slow.toml", 0, "advice  it keeps to a clock"),
        ("illegal.toml", 1, "'z9'"),
        ("twice.toml", 1, "exactly one 'bestmove'"),
        ("deaf.toml --startup-timeout 0.1", 1, "Flush"),
        ("chatty.toml --timeout 0.2", 1, "on a line of its own"),
        ("slow.toml --clock 0.5+0 --margin 0", 1, "(time)"),
        ("alphabeta --game yut", 1, "suit the game"),
    ];
    side_by_side(cases, |(arguments, status, words)| {
        let ran = dir.run(&format!("check {arguments}"));
        let found = (ran.status, ran.out.contains("FAILED"), ran.out.contains(words));
        assert_eq!(found, (Some(status), status == 1, true), "{}", ran.out);
    });
}

#[test]
fn only_an_answer_that_never_gets_its_line_end_is_said_to_lack_one() {
    let cases = [("unended", true), ("halting", false), ("lagging", false)];
    side_by_side(cases, |(fault, lacks_it)| {
        let out = rogues(&[fault]).run(&format!("check {fault}.toml --timeout 0.1")).out;
        assert!(out.contains("FAILED") && out.contains("without a line end") == lacks_it, "{out}");
    });
}
