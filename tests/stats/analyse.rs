//! `analyse`.

use std::collections::HashMap;

use yote_engine::game::{Game, History, Rules};
use yote_engine::yote::Position;

use crate::workdir::Workdir;

type Row = HashMap<String, String>;

fn rows(dir: &Workdir, name: &str) -> Vec<Row> {
    csv::Reader::from_path(dir.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn every_move_after_the_opening_is_graded_and_the_weaker_bot_loses_more() {
    let dir = Workdir::new();
    dir.run("run alphabeta random --nodes 300 --games 2 --seed 1 --out run");
    let out = dir.run("analyse run --nodes 300 --out graded");
    assert!(
        dir.read("graded/moves.csv").starts_with("game,ply,seat,bot,position,move,best,chance,loss,grade,")
    );
    let moves = rows(&dir, "graded/moves.csv");
    let mut graded = moves.iter();
    for game in rows(&dir, "run/games.csv") {
        let mut history = History::new(Position::start(&Rules::default()));
        for (ply, word) in (1..).zip(game["moves"].split(' ')) {
            if ply > 4 {
                let (row, position) = (graded.next().unwrap(), history.position());
                let place = ["game", "ply", "bot", "position", "move"].map(|column| row[column].as_str());
                let bot = &game[["p2", "p1"][ply % 2]];
                assert_eq!(place, [&game["game"], &ply.to_string(), bot, &position.to_string(), word]);
                assert!(position.parse_move(&row["best"]).is_ok());
                assert!((0.0..=number(row, "chance")).contains(&number(row, "loss")), "{row:?}");
                assert_eq!(row["grade"] == "best", row["best"] == word);
            }
            history.play_text(word).unwrap();
        }
    }
    assert!(graded.next().is_none() && !dir.path("graded/luck.csv").exists());

    let bots = rows(&dir, "graded/accuracy.csv");
    assert_eq!([&bots[0]["bot"], &bots[1]["bot"]], ["alphabeta", "random"]);
    for bot in &bots {
        let own = || moves.iter().filter(|row| row["bot"] == bot["bot"]);
        let count = |grade| own().filter(|row| row["grade"] == grade).count() as f64;
        let mean = own().map(|row| number(row, "loss")).sum::<f64>() / own().count() as f64;
        let counts = ["moves", "mistakes", "blunders"].map(|column| number(bot, column));
        assert_eq!(counts, [own().count() as f64, count("mistake"), count("blunder")]);
        assert!((number(bot, "mean_loss") - mean).abs() < 1e-6);
    }
    assert!(out.contains(&format!("game {}, ply {}", bots[1]["worst_game"], bots[1]["worst_ply"])), "{out}");
}

#[test]
fn a_missed_win_is_a_blunder_and_tables_give_exact_losses() {
    let dir = Workdir::new();
    let mut tables = std::process::Command::new(env!("CARGO_BIN_EXE_yote-engine"));
    assert!(
        tables
            .args(["tablebase", "--pieces", "3", "--out"])
            .arg(dir.path("tables"))
            .output()
            .unwrap()
            .status
            .success()
    );
    dir.write("judge.toml", "[options]\nTablebasePath = 'tables'");
    // White can take both pieces. Stepping next to the corner one instead leaves one against two.
    let start = "6/6/2wb2/6/5b w 0 0";
    dir.write(
        "games.csv",
        format!("p1,p2,result,start,moves\n=a,b,p1win,{start},c3e3xf1\n=a,b,p2win,{start},c3c2\n"),
    );
    let (_, warnings) = dir.exit(0, "analyse games.csv --bot judge.toml --nodes 50 --out graded");
    assert!(warnings.contains("no run.toml"), "{warnings}");
    let verdicts = rows(&dir, "graded/moves.csv");
    let cells =
        |row: usize| ["bot", "best", "chance", "loss", "grade"].map(|column| verdicts[row][column].as_str());
    assert_eq!(cells(0), ["'=a", "c3e3xf1", "1.0000", "0.0000", "best"]);
    assert_eq!(cells(1), ["'=a", "c3e3xf1", "1.0000", "1.0000", "blunder"]);
}

#[test]
fn small_endings_are_graded_exactly_with_no_set_up() {
    let dir = Workdir::new();
    // Every move wins, but this one is too slow once the quiet limit is near.
    let late = "\n2,yote,Ada,Bo,draw,5w/6/4b1/6/3w2 w 0 0 60,f5f4\n";
    // Two against two, where nobody can force a capture.
    let drawn = "3,yote,Ada,Bo,draw,b4b/6/6/6/w4w w 0 0 0,a1a2\n";
    dir.write("games.csv", include_str!("../data/slower-win.csv").trim_end().to_owned() + late + drawn);
    dir.run("analyse games.csv --nodes 200 --out graded");
    let moves = rows(&dir, "graded/moves.csv");
    let cells = |row: usize| ["chance", "loss", "grade"].map(|column| moves[row][column].as_str());
    assert_eq!([cells(0), cells(1)], [["1.0000", "0.0000", "good"], ["1.0000", "0.5000", "blunder"]]);
    assert_eq!(cells(2)[..2], ["0.5000", "0.0000"]);
}

#[test]
fn luck_and_play_add_up_to_each_result() {
    let dir = Workdir::new();
    dir.run("run expectimax random random --game yut --rule Players=3 --rule Pieces=2 --nodes 100 --games 3 --seed 1 --out run");
    dir.run("analyse run/games.csv --nodes 100 --out graded");
    let seats = rows(&dir, "graded/luck.csv");
    assert_eq!(seats.len(), 9);
    for seat in &seats {
        let parts: f64 = ["luck", "own", "rivals"].map(|column| number(seat, column)).iter().sum();
        assert!((1.0 / 3.0 + parts - number(seat, "score")).abs() < 1e-3, "{seat:?}");
        assert!(number(seat, "own") <= 0.0 && number(seat, "luck") != 0.0);
    }
    assert_eq!(rows(&dir, "graded/accuracy.csv")[0]["bot"], "expectimax");
    // A search too small to judge is made again with more nodes.
    assert!(dir.exit(0, "analyse run --nodes 1 --bot easy --out rough").1.contains("misjudges on purpose"));
}

#[test]
fn an_analysis_cut_anywhere_ends_in_the_same_files_on_any_threads() {
    let dir = Workdir::new();
    dir.run("run random random --game yut --games 6 --seed 1 --out run");
    dir.run("analyse run --nodes 50 --threads 1 --out whole");
    let moves = dir.read("whole/moves.csv");
    for cut in [9, moves.len() / 2, moves.len()] {
        dir.write(&format!("{cut}/analyse.toml"), dir.read("whole/analyse.toml"));
        dir.write(&format!("{cut}/moves.csv"), &moves[..cut]);
        dir.run(&format!("analyse run --nodes 50 --threads 3 --out {cut}"));
        for file in ["moves.csv", "accuracy.csv", "luck.csv"] {
            assert_eq!(dir.read(&format!("{cut}/{file}")), dir.read(&format!("whole/{file}")));
        }
    }

    let luck = dir.read("whole/luck.csv");
    dir.run("run random random --game yut --games 6 --seed 2 --out other");
    dir.run("run random random --game yut --games 2 --seed 1 --out shorter");
    dir.refused("analyse other --nodes 50 --out whole", "does not follow from");
    dir.refused("analyse shorter --nodes 50 --out whole", "does not follow from");
    dir.refused("analyse run --nodes 60 --out whole", "judge.limit.nodes: 50 against 60");
    assert!(dir.read("whole/moves.csv") == moves && dir.read("whole/luck.csv") == luck);

    dir.run("resume run --games 8");
    assert!(dir.run("analyse run --nodes 50 --out whole").contains("of 8 games"));
    assert!(dir.read("whole/moves.csv").starts_with(&(moves + "7,")));
}

#[test]
fn each_line_of_a_book_is_judged_and_its_moves_are_no_bots() {
    let dir = Workdir::new();
    dir.write("book.txt", "# Two lines\nc3 d3 a1 f5 a2 f4\n6/6/2wb2/6/5b w 0 0\n");
    dir.run("analyse book.txt --nodes 200 --out book");
    let lines = rows(&dir, "book/moves.csv");
    assert_eq!(
        (lines.len(), lines[1]["best"].as_str(), lines[1]["chance"].as_str()),
        (2, "c3e3xf1", "1.0000")
    );

    dir.run("run random random --openings book.txt --games 4 --seed 1 --out run");
    dir.run("analyse run --nodes 20 --out graded");
    let mut firsts = rows(&dir, "graded/moves.csv");
    firsts.dedup_by_key(|row| row["game"].clone());
    assert_eq!(firsts.len(), 4);
    assert!(firsts.iter().all(|first| lines.iter().any(|line| line["position"] == first["position"])));

    // From the start, the first of two players with two pieces each wins 50.54%.
    dir.write("yut.txt", "startpos\n");
    dir.run("analyse yut.txt --game yut --rule Pieces=2 --nodes 500 --out yut");
    let start = &rows(&dir, "yut/moves.csv")[0];
    assert!(start["best"].is_empty() && (number(start, "chance") - 0.5054).abs() < 0.03, "{start:?}");
}

#[test]
fn what_cannot_be_analysed_is_refused_before_anything_is_written() {
    let dir = Workdir::new();
    dir.write("bad.csv", "p1,p2,result,moves\na,b,draw,c3\na,b,draw,c3 c3\n");
    dir.write("bare.csv", "p1,p2,result\na,b,draw\n");
    dir.write("mixed.csv", "p1,p2,result,rules,moves\na,b,draw,yote,c3\na,b,draw,yut,gae\n");
    dir.write("good.csv", "p1,p2,result,rules,moves\na,b,draw,yote,c3\n");
    dir.write("timed.toml", "[limit]\nmovetime = 5");
    dir.write("taken/moves.csv", "mine");
    for (arguments, cause) in [
        ("bad.csv", "line 3: ply 2"),
        ("bare.csv", "missing: moves"),
        ("mixed.csv", "line 3: this game is of yut"),
        ("absent", "cannot read absent"),
        ("good.csv --game yut", "these games are of yote"),
        ("good.csv --bot random", "cannot judge"),
        ("good.csv --bot timed.toml", "give --nodes"),
    ] {
        dir.refused(&format!("analyse {arguments} --out no"), cause);
    }
    dir.refused("analyse good.csv --out taken", "never overwritten");
    assert!(!dir.path("no").exists() && dir.read("taken/moves.csv") == "mine");
}
