//! A repeated game adds no certainty in `rate`, `calibrate` or `tune`.

use crate::matches::QUICK;
use crate::workdir::Workdir;

/// Each bot's rating and interval.
fn ratings(dir: &Workdir, files: &str, out: &str) -> Vec<String> {
    dir.run(&format!("rate {files} --out {out}"));
    let rating = |row: &str| row.split(',').take(4).collect();
    dir.read(&format!("{out}/elo.csv")).lines().map(rating).collect()
}

#[test]
fn a_copy_of_a_run_narrows_no_interval() {
    let dir = Workdir::new();
    for game in ["yote", "yut"] {
        dir.run(&format!("run random random --game {game} --games 20 --seed 1 --out {game}"));
        let once = ratings(&dir, game, &format!("{game}-once"));
        for form in ["csv", "pgn"] {
            dir.write(&format!("copy.{form}"), dir.read(&format!("{game}/games.{form}")));
            let files = format!("{game}/games.{form} copy.{form}");
            assert_eq!(ratings(&dir, &files, &format!("{game}-{form}")), once);
            assert!(
                dir.exit(0, &format!("rate {files}")).1.contains("20 of its games are in an earlier file")
            );
        }
    }
}

#[test]
fn games_that_are_alike_by_chance_or_for_want_of_moves_all_count() {
    let dir = Workdir::new();
    let rows = (1..=20).map(|game| format!("{game},yut,a,b,p1win,mo mo@0\n"));
    dir.write(
        "yut.csv",
        String::from_iter(["game,rules,p1,p2,result,moves\n".into()].into_iter().chain(rows)),
    );
    let chess =
        |moves| format!("[White \"a\"]\n[Black \"b\"]\n[Result \"1-0\"]\n\n{moves} 1-0\n\n").repeat(20);
    dir.write("stubs.pgn", chess("1. e4 e5"));
    dir.write("same.pgn", chess("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7"));
    assert!(!dir.run("rate yut.csv").contains("repeat") && !dir.run("rate stubs.pgn").contains("repeat"));
    assert!(dir.run("rate same.pgn").contains("19 of 20 groups only repeat"));
}

#[test]
fn rate_gives_a_run_on_a_reused_book_the_figures_that_it_gave_itself() {
    let dir = Workdir::new();
    dir.write("bot.toml", QUICK);
    // These endings leave so little choice that even random play repeats itself.
    let ending = |at| format!("6/6/6/{at}bw{}/6 w 0 0 0\n", 4 - at);
    dir.write("book.txt", String::from_iter((1..4).map(ending)) + "a1 f5 b1 e5\nc3\n");
    let out = dir.run("run bot.toml random --nodes 10 --openings book.txt --games 60 --seed 1 --out run");
    assert!(out.contains("groups only repeat"), "{out}");
    for form in ["csv", "pgn"] {
        dir.run(&format!("rate run/games.{form} --out {form}"));
        for file in ["elo.csv", "winrates.csv"] {
            assert_eq!(dir.read(&format!("{form}/{file}")), dir.read(&format!("run/{file}")));
        }
    }
}

#[test]
fn without_moves_a_reused_opening_is_known_by_its_name() {
    let dir = Workdir::new();
    let games = |passes: usize| {
        let results = ["1-0", "0-1", "1-0", "1/2-1/2", "1-0", "1-0"];
        (0..6 * passes)
            .map(move |at| (at / 2, at / 2 % 3, ["a", "b"][at % 2], ["b", "a"][at % 2], results[at % 6]))
    };
    for passes in [1, 9] {
        let rows =
            games(passes).map(|(pair, line, p1, p2, result)| format!("{pair},L{line},{p1},{p2},{result}\n"));
        dir.write(
            &format!("{passes}.csv"),
            String::from("group,opening,p1,p2,result\n") + &String::from_iter(rows),
        );
        let pgn = games(passes).map(|(_, line, p1, p2, result)| {
            format!("[White \"{p1}\"]\n[Black \"{p2}\"]\n[Opening \"L{line}\"]\n[Result \"{result}\"]\n\n{result}\n\n")
        });
        dir.write(&format!("{passes}.pgn"), String::from_iter(pgn));
    }
    for form in ["csv", "pgn"] {
        let [once, often] =
            [1, 9].map(|passes| ratings(&dir, &format!("{passes}.{form}"), &format!("{form}{passes}")));
        assert_eq!(once, often);
        assert!(!dir.run(&format!("rate 9.{form} --sprt 0,100")).contains("accepted"));
    }
}

#[test]
fn a_calibration_takes_up_stored_groups_at_values_that_it_would_not_choose() {
    let dir = Workdir::new();
    dir.write("bot.toml", QUICK);
    let command =
        "calibrate bot.toml --against bot.toml --nodes 9 --vary nodes=3..300 --target elo=0 --seed 1";
    dir.exit(1, &format!("{command} --games 20 --out even.toml"));
    let path = "even.toml.calibration/groups.csv";
    let groups = dir.read(path).replacen("\n3,", "\n4,", 3);
    dir.write(path, &groups);
    let errors = dir.exit(1, &format!("{command} --games 24 --out even.toml")).1;
    assert!(errors.contains("nodes=4: ") && errors.contains("24 games are too few"), "{errors}");
    assert!(dir.read(path).starts_with(&groups) && dir.read(path).lines().count() == 13);
}

#[test]
fn calibrate_and_tune_give_no_result_from_one_opening() {
    let dir = Workdir::new();
    dir.write("bot.toml", QUICK);
    let terms = "--nodes 40 --openings startpos --seed 1";
    dir.refused(
        &format!(
            "calibrate bot.toml --against bot.toml --vary nodes=10..200 --target elo=0 {terms} --out no.toml"
        ),
        "only repeat earlier games",
    );
    dir.refused(
        &format!("tune bot.toml --vary Aspiration {terms} --out tuning"),
        "only repeat earlier games",
    );
    assert!(!dir.path("no.toml").exists() && !dir.path("tuning/tuned.toml").exists());
    let journal = dir.read("tuning/tune.csv");
    let counted =
        journal.lines().nth(1).unwrap().split(',').skip(2).take(3).map(|cell| cell.parse::<u32>().unwrap());
    assert_eq!(counted.sum::<u32>(), 16);
    dir.refused("tune --resume tuning", "only repeat earlier games");
    assert_eq!(dir.read("tuning/tune.csv"), journal);

    let yut =
        format!("tune expectimax --game yut --rule Pieces=1 --vary nodes=1..2 --games 200 {terms} --out yut");
    assert!(!dir.exit(0, &yut).1.contains("repeat"));
}

#[test]
fn a_resumed_tuning_remembers_the_games_that_it_has_seen() {
    let dir = Workdir::new();
    dir.write("bot.toml", QUICK);
    dir.write("book.txt", "a1 f5\nb2 e4\nc1 d5\n");
    let command = "tune bot.toml --vary SingularMargin --nodes 40 --games 24 --batch 4 --openings book.txt";
    assert!(dir.exit(0, &format!("{command} --out whole")).1.contains("9 of 12 groups only repeat"));
    let journal = dir.read("whole/tune.csv");
    ["tune.toml", "seen.csv"]
        .iter()
        .for_each(|file| dir.write(&format!("cut/{file}"), dir.read(&format!("whole/{file}"))));
    dir.write("cut/tune.csv", journal.split_inclusive('\n').take(2).collect::<String>());
    dir.run("tune --resume cut");
    assert_eq!((dir.read("cut/tune.csv"), dir.read("cut/seen.csv")), (journal, dir.read("whole/seen.csv")));
}
