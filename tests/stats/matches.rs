//! The tools that search or play: `book`, `calibrate` and `tune`.

use std::collections::HashSet;

use yote_engine::game::{Game, History, Rules};
use yote_engine::yote::Position;

use crate::workdir::Workdir;

pub const QUICK: &str = "[options]\nEval = 'classical'\nHash = 1\n";

/// The position text at the end of each line of a book.
fn positions(book: &str, game: &str) -> Vec<String> {
    let rules: Rules = game.parse().unwrap();
    let end = |line: &str| {
        let mut game = History::new(Position::start(&rules));
        line.split(' ').for_each(|word| assert!(game.play_text(word).is_ok(), "{line}"));
        game.position().to_string()
    };
    book.lines().filter(|line| !line.starts_with('#')).map(end).collect()
}

#[test]
fn a_book_is_varied_the_same_on_any_threads_and_playable() {
    let dir = Workdir::new();
    let command = "book --count 40 --window 0..150 --nodes 300 --seed 5";
    dir.run(&format!("{command} --threads 3 --out book.txt"));
    let book = dir.read("book.txt");
    assert_eq!(dir.run(&format!("{command} --threads 1")), book);
    assert_eq!(positions(&book, "yote").into_iter().collect::<HashSet<_>>().len(), 40);
    dir.refused(&format!("{command} --out book.txt"), "never overwritten");
    dir.refused("book --plies 1 --count 31 --window 0..1000 --nodes 10", "only 30 openings");

    let uneven = dir.run("book --count 20 --window 151..2000 --nodes 300 --seed 5");
    assert!(uneven.lines().all(|line| !book.lines().any(|even| even == line)));

    dir.run("book --game yut --rule Players=3 --count 5 --window 0..200 --nodes 50 --out yut.txt");
    dir.run("run random random random --game yut --rule Players=3 --games 3 --openings yut.txt --out run");
}

#[test]
fn each_shipped_book_has_a_thousand_positions_and_goes_by_its_name() {
    let dir = Workdir::new();
    let books = [
        ("yote", include_str!("../../src/core/yote/books/yote.txt")),
        ("yote-phased", include_str!("../../src/core/yote/books/yote-phased.txt")),
    ];
    for (game, book) in books {
        assert_eq!(positions(book, game).into_iter().collect::<HashSet<_>>().len(), 1000);
        let out = dir.run(&format!("run random random --game {game} --openings {game} --out {game}-run"));
        assert!(out.contains("1000 openings"), "{out}");
    }
}

#[test]
fn calibrate_finds_the_limit_that_equals_the_reference() {
    let dir = Workdir::new();
    dir.write("bot.toml", QUICK);
    let command = "calibrate bot.toml --against bot.toml --nodes 100 --precision 50 --seed 1";
    let out = dir.run(&format!("{command} --vary nodes=3..3000 --target score=50% --out even.toml"));
    let bot: toml::Table = dir.read("even.toml").parse().unwrap();
    let nodes = bot["limit"]["nodes"].as_integer().unwrap();
    assert!((20..500).contains(&nodes) && out.contains(&format!("nodes={nodes} (95% interval")), "{out}");
    assert!(dir.run("run even.toml random --games 2 --out run").contains("even against random"));

    dir.refused(&format!("{command} --vary nodes=2..9 --target elo=400 --out no.toml"), "out of range");
    dir.refused(
        &format!("{command} --vary Levl=1..9 --target elo=0 --out no.toml"),
        "the nearest is 'Level'",
    );
    dir.refused(
        &format!("{command} --vary nodes=2..9 --target score=70 --out no.toml"),
        "such as 0.7 or 70%",
    );
    assert!(!dir.path("no.toml").exists());
}

#[test]
fn a_stopped_calibration_goes_on_to_the_same_bot() {
    let dir = Workdir::new();
    dir.write("bot.toml", QUICK);
    let command =
        "calibrate bot.toml --against bot.toml --nodes 30 --vary nodes=3..300 --target elo=0 --precision 80";
    dir.run(&format!("{command} --seed 1 --threads 1 --out whole/even.toml"));
    for (folder, again) in
        [("a", format!("{command} --out")), ("b", "calibrate --games 50000 --resume".into())]
    {
        let out = format!("{folder}/even.toml");
        assert!(dir.exit(1, &format!("{command} --seed 1 --games 20 --out {out}")).1.contains("too few"));
        let groups = dir.read(&format!("{out}.calibration/groups.csv"));
        dir.write(&format!("{out}.calibration/groups.csv"), &groups[..groups.len() - 9]);
        dir.refused(&format!("{command} --seed 2 --out {out}"), "terms.seed: 1 against 2");
        assert!(dir.run(&format!("{again} {out} --threads 3")).starts_with("Going on"));
        assert_eq!(dir.read(&out), dir.read("whole/even.toml"));
        assert!(!dir.path(&format!("{out}.calibration")).exists());
    }
    dir.refused("calibrate --resume a/even.toml", "no unfinished calibration");
}

#[test]
fn a_refusal_gives_the_bound_that_a_shut_out_supports() {
    let command =
        "calibrate alphabeta --against alphabeta --nodes 300 --vary Strength=0..1 --target elo=200 --seed 1";
    // Wilson's bound for no point in 16 games is 19.4%.
    Workdir::new()
        .refused(&format!("{command} --out no.toml"), "gives elo -248 or less (95% bound, from 16 games)");
}

#[test]
fn calibrate_refuses_an_option_that_does_nothing() {
    let dir = Workdir::new();
    for (bot, vary, cause) in [
        ("random", "Hash=1..2", "Hash does nothing for random, because it moves at random"),
        ("easy", "Contempt=0..40", "a limited level has its own fixed search"),
        ("alphabeta", "Exploration=0.1..2.0", "only Search=mcts uses it"),
    ] {
        dir.refused(
            &format!("calibrate {bot} --against random --vary {vary} --target elo=0 --out no.toml"),
            cause,
        );
    }
}

#[test]
fn calibrate_drives_an_outside_engine_at_a_table_of_three() {
    let dir = Workdir::new();
    let engine = toml::Value::from(env!("CARGO_BIN_EXE_yote-engine"));
    dir.write("bot.toml", format!("command = [{engine}]\n[options]\nSearch = 'random'"));
    let command = "calibrate bot.toml --against random --game yut --rule Players=3 --rule Pieces=1 --seed 1";
    dir.refused(&format!("{command} --vary Hash=1..4 --target win=0.8 --out no.toml"), "out of range");
    dir.refused(&format!("{command} --vary Hush=1..4 --target win=0.8 --out no.toml"), "Hush");
}

#[test]
fn a_tuning_cut_anywhere_resumes_to_the_same_files_on_any_threads() {
    let dir = Workdir::new();
    dir.write("bot.toml", QUICK);
    let vary = "--vary standingmargin,Contempt=0..40:5:2";
    let command = format!("tune bot.toml {vary} --nodes 40 --games 40 --batch 4 --seed 3");
    dir.run(&format!("{command} --threads 1 --out whole"));
    let journal = dir.read("whole/tune.csv");
    assert!(journal.starts_with("iteration,games,wins,draws,losses,forfeits,StandingMargin,Contempt\n"));
    assert_eq!(journal.lines().count(), 11);
    for cut in [9, journal.len() / 2, journal.len()] {
        dir.write(&format!("{cut}/tune.toml"), dir.read("whole/tune.toml"));
        dir.write(&format!("{cut}/tune.csv"), &journal[..cut]);
        dir.run(&format!("tune --resume {cut} --threads 3"));
        for file in ["tune.csv", "tune.svg", "tuned.toml"] {
            assert_eq!(dir.read(&format!("{cut}/{file}")), dir.read(&format!("whole/{file}")));
        }
    }
    assert!(dir.run("run whole/tuned.toml random --nodes 40 --games 2 --out run").contains("bot-tuned"));
    dir.refused(&format!("{command} --out whole"), "already holds a tuning");
    dir.write("whole/tune.toml", dir.read("whole/tune.toml").replace("start = 5.0", "start = 6.0"));
    dir.refused("tune --resume whole --force", "line 2: this does not follow");
    dir.refused("tune bot.toml --vary Standing --out no", "needs a range");
    dir.refused("tune bot.toml --vary Hash=1..8:9 --out no", "starts at 9, outside 1..8");
}

#[test]
fn a_tuning_starts_from_the_defaults_of_the_bots_own_evaluation() {
    let dir = Workdir::new();
    dir.write("classical.toml", QUICK);
    for (bot, start) in [("classical.toml", 24), ("alphabeta", 16)] {
        let out =
            dir.run(&format!("tune {bot} --vary StandingMargin --nodes 5 --games 2 --batch 2 --out {start}"));
        assert!(out.contains(&format!("StandingMargin: {start} to ")), "{out}");
    }
}

#[test]
fn a_tuning_refuses_an_option_that_does_nothing_for_its_bot() {
    let dir = Workdir::new();
    let tune = |options: &str, vary: &str| {
        dir.write("bot.toml", format!("[options]\n{options}"));
        format!("tune bot.toml --nodes 5 --games 2 --batch 2 --out out --vary {vary}")
    };
    for (options, vary, cause) in [
        ("", "Aspiration,ThreatOrder", "ThreatOrder does nothing for bot, because the net's policy"),
        ("", "HangingOrder", "policy orders"),
        ("Eval = 'classical'", "ReductionDoubt", "no policy"),
        ("Level = 5", "Contempt", "limited level"),
        ("Elo = 900", "Hash=1..4", "limited level"),
        ("Elo = 900", "Level=1..9", "Elo overrides"),
        ("", "Contempt,Level=1..9", "limited level"),
        ("", "Exploration=0.1..2.0", "only Search=mcts"),
        ("Search = 'mcts'", "Aspiration", "does not use it"),
        ("Search = 'random'", "nodes=1..9", "at random"),
        ("", "Aspiration --game yut", "another game"),
        ("", "SplitDepth", "one thread"),
        ("LateDepth = 0", "LateBase", "LateDepth is 0"),
        ("", "MoveOverhead=0..50", "no time limit"),
    ] {
        dir.refused(&tune(options, vary), cause);
        assert!(!dir.path("out").exists());
    }
    dir.run(&tune("Eval = 'classical'\nLateDepth = 0", "ThreatOrder,LateDepth,LateBase"));
}

#[test]
fn the_stored_sample_of_a_tuning_can_be_resumed() {
    let dir = Workdir::new();
    dir.write("old/tune.toml", include_str!("../formats/tune-1/tune.toml"));
    dir.write("old/tune.csv", include_str!("../formats/tune-1/tune.csv"));
    dir.refused("tune --resume old", "has changed since the tuning began");
    assert!(dir.run("tune --resume old --force").contains("After 16 games"));
    assert!(dir.read("old/tune.csv").starts_with(include_str!("../formats/tune-1/tune.csv")));
}

#[test]
fn a_runs_report_gives_each_bot_its_time_and_the_causes_of_its_forfeits() {
    let dir = Workdir::new();
    let script = "while read -r word _; do case $word in ugi) echo ugiok;; isready) echo readyok;; go) echo 'bestmove <z9>';; esac; done";
    dir.write("wild.toml", format!("command = ['sh', '-c', {}]", toml::Value::from(script)));
    dir.run("run wild.toml alphabeta --nodes 100 --games 2 --seed 1 --out run");
    dir.run("resume run --games 12");
    let page = dir.read("run/report.html");
    let part = |name| page.split("<details").find(|part| part.contains(&format!(". {name}</b>"))).unwrap();
    assert_eq!(part("wild").matches("&lt;z9&gt;").count(), 10, "{}", part("wild"));
    assert!(part("wild").contains("12 illegal.") && part("wild").contains("These are the first."));
    assert!(part("alphabeta").contains("<th>Mean depth</th></tr>\n<tr><td>6</td>"), "{}", part("alphabeta"));
}
