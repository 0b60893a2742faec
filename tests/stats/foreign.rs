//! `rate` on PGN, on a column of winners, and on names as other programs spell them.

use crate::rate::columns;
use crate::workdir::Workdir;

fn game(round: &str, white: &str, black: &str, result: &str, moves: &str) -> String {
    format!(
        "[Event \"Club\"]\n[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\
         [Result \"{result}\"]\n\n{moves} {result}\n\n"
    )
}

#[test]
fn a_win_and_a_draw_rate_the_same_however_the_pgn_was_written() {
    let dir = Workdir::new();
    let annotated = "1. e4 {best\n[%clk 0:01] 0-1} e5 (1... c5 $1 (1... e6)) ; a note 0-1\n2. Nf3";
    let plain =
        game("1", "Zoé", "B", "1-0", annotated) + &game("2", "B", "Zoé", "1/2-1/2", "1. c3 c4 2. c3c5xf1");
    let lines = |keep: fn(&&str) -> bool| plain.lines().filter(keep).collect::<Vec<_>>().join("\n");
    let texts = [
        plain.clone(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        plain.replace('\n', "\r"),
        format!("Our games\n% exported\n\n{}", plain.replace("2. ", "\n\n2. ")),
        plain.replace("\n\n[Event", "\n\n\u{feff}[Event"),
        lines(|line| !line.is_empty()),
        lines(|line| !line.starts_with("[Result")),
        lines(|line| line.starts_with('[') && line.ends_with("\"]")),
    ];
    let wide = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = plain.chars().map(|c| c as u8).collect();
    for (at, bytes) in texts.map(String::into_bytes).into_iter().chain([wide, latin]).enumerate() {
        let guesses = usize::from(bytes.windows(3).any(|name| name == b"Zo\xe9"));
        dir.write("games.txt", bytes);
        let warnings = dir.exit(0, &format!("rate games.txt --out {at}")).1;
        assert_eq!(warnings.lines().count(), guesses, "{warnings}");
        assert_eq!(warnings.matches("guessed the encoding").count(), guesses);
        let ratings = columns(&dir.read(&format!("{at}/elo.csv")), &["bot", "elo", "games"]);
        assert_eq!(ratings, ["Zoé,95.42,2", "B,-95.42,2"], "{at}");
    }
}

#[test]
fn pgn_that_cannot_be_rated_is_left_out_or_refused_with_its_game() {
    let dir = Workdir::new();
    let good = game("1", "A", "B", "1-0", "1. e4");
    let cut = "[Event \"Club\"]\n[White \"A";
    dir.write("a.pgn", good.clone() + &game("2", "A", "B", "*", "") + &game("3", "A", "?", "1-0", "") + cut);
    let warnings = dir.exit(0, "rate a.pgn").1;
    for warning in ["game 2: left out a game with no result", "game 3: left out", "game 4: left out a last"] {
        assert!(warnings.contains(warning), "{warnings}");
    }
    for (text, cause) in [
        (good.clone() + &game("2", "A", "B", "2-0", ""), "game 2: '2-0' is not a result"),
        (game("1", "A", "B", "1-0", "{open") + &good, "game 1: a comment runs into the next game"),
        ("p1,p2,result\n".into(), "no finished games"),
    ] {
        dir.write("bad.pgn", text);
        dir.refused("rate bad.pgn", cause);
    }
}

#[test]
fn the_two_games_of_a_round_are_a_pair_wherever_they_lie() {
    let dir = Workdir::new();
    let games =
        [("1", "A", "B", "1-0"), ("2", "A", "B", "1-0"), ("2", "B", "A", "1-0"), ("1", "B", "A", "0-1")];
    dir.write(
        "a.pgn",
        games.map(|(round, white, black, result)| game(round, white, black, result, "")).concat(),
    );
    assert!(dir.run("rate a.pgn --sprt 0,5").contains("pairs [0, 0, 1, 0, 1]"));
}

#[test]
fn our_own_pgn_uses_standard_terminations_and_rates_as_the_run_did() {
    let dir = Workdir::new();
    dir.run("run random random easy --games 12 --seed 2 --out run");
    let pgn = dir.read("run/games.pgn");
    assert_eq!(pgn.matches("[Termination \"normal\"]\n[Reason \"").count(), 36);
    dir.run("rate run/games.pgn --out again");
    for table in ["elo.csv", "winrates.csv"] {
        assert_eq!(dir.read(&format!("run/{table}")), dir.read(&format!("again/{table}")));
    }
}

#[test]
fn a_winner_is_a_name_or_a_seat() {
    let dir = Workdir::new();
    let rate = |header: &str, rows: &str| {
        dir.write("games.csv", format!("{header}\n{rows}\n"));
        dir.run("rate games.csv")
    };
    let expected = rate("p1,p2,result", "Ann,Bo,p1win\nBo,Ann,p2win\nBo,Ann,p1win\nAnn,Bo,draw");
    for [a, b, c, d] in [["Ann", "ann", "Bo", "draw"], ["1", "2", "1", "0"], ["1.0", "Player 2", "p1", "Tie"]]
    {
        let rows = format!("Ann,Bo,{a}\nBo,Ann,{b}\nBo,Ann,{c}\nAnn,Bo,{d}");
        assert_eq!(rate("Player 1,player2,Winner", &rows), expected);
    }
    // Where players are numbers too, the last row shows how to read the first.
    let expected = rate("p1,p2,result", "2,1,p2win\n1,7,p2win");
    assert_eq!(rate("player1,player2,winner", "2,1,1\n1,7,7"), expected);
    assert_eq!(rate("player1,player2,winner", "2,1,2\n1,7,2"), expected);
    for (rows, cause) in
        [("2,1,1", "line 2: the winner is one player's name"), ("a,b,c", "none of the players")]
    {
        dir.write("bad.csv", format!("player1,player2,winner\n{rows}\n"));
        dir.refused("rate bad.csv", cause);
    }
    dir.write("open.csv", "player1,player2,winner\na,b,a\na,b,\n");
    assert!(dir.exit(0, "rate open.csv").1.contains("line 3: left out a row with no winner"));
}

#[test]
fn accents_stored_either_way_are_one_name_and_near_names_get_a_warning() {
    let dir = Workdir::new();
    dir.write("a.csv", "p1,p2,winner\nJos\u{e9},b,Jose\u{301}\nJose\u{301},b,b\n");
    assert_eq!(dir.exit(0, "rate a.csv --anchor Jose\u{301} --out a").1, "");
    assert_eq!(columns(&dir.read("a/elo.csv"), &["bot", "games"]), ["Jos\u{e9},2", "b,2"]);

    dir.write("b.csv", "p1,p2,result\nDeep Blue,b,1-0\ndeep blue,b,1-0\nDeep  Blue,b,1-0\nDeepBlue,b,1-0\n");
    let warnings = dir.exit(0, "rate b.csv").1;
    assert!(warnings.contains("line 3: took 'deep blue' for 'Deep Blue'"), "{warnings}");
    assert_eq!(warnings.matches("differ only in spacing").count(), 2, "{warnings}");

    dir.write("c.csv", "p1,p2,result\nBob,b,1-0\nBob.,b,1-0\n\u{ff22}ob,b,1-0\n");
    assert_eq!(dir.exit(0, "rate c.csv").1.matches("rated as two players").count(), 2);
}

#[test]
fn pairs_are_found_however_the_rounds_are_numbered() {
    let dir = Workdir::new();
    for rounds in [["1", "1", "1", "1"], ["1.1", "1.2", "1.3", "1.4"], ["1", "2", "3", "4"], ["?"; 4]] {
        let games = [("A", "B", "1-0", 1), ("A", "B", "1-0", 2), ("B", "A", "1-0", 2), ("B", "A", "0-1", 1)];
        let text = rounds.iter().zip(games).map(|(round, (white, black, result, opening))| {
            format!("[FEN \"k7/8/8/8/8/8/8/{opening}K{} w - - 0 1\"]\n", 7 - opening)
                + &game(round, white, black, result, "")
        });
        dir.write("a.pgn", text.collect::<String>());
        assert!(dir.run("rate a.pgn --sprt 0,5").contains("pairs [0, 0, 1, 0, 1]"), "{rounds:?}");
    }
}

#[test]
fn other_programs_words_for_a_forfeit_count_in_pgn_and_in_tables() {
    let dir = Workdir::new();
    let endings =
        ["Time forfeit", "A won on time", "abandoned", "stalled connection", "Rules infraction", "Normal"];
    let tagged = |ending| format!("[Termination \"{ending}\"]\n") + &game("?", "A", "B", "1-0", "");
    dir.write("a.pgn", endings.map(tagged).concat());
    dir.write("a.csv", "white,black,winner,termination\nB,A,2,outoftime\nA,B,1,abandoned\nA,B,1,mate\n");
    for (file, forfeits) in [("a.pgn", "B,5"), ("a.csv", "B,2")] {
        dir.run(&format!("rate {file} --out {file}.out"));
        assert_eq!(
            columns(&dir.read(&format!("{file}.out/elo.csv")), &["bot", "forfeits"]),
            ["A,0", forfeits]
        );
    }
}

#[test]
fn a_game_that_several_files_hold_counts_once() {
    let dir = Workdir::new();
    for name in ["yote", "yut"] {
        dir.run(&format!("run random random --game {name} --games 20 --seed 1 --out {name}"));
        dir.write(
            "early.csv",
            dir.read(&format!("{name}/games.csv")).split_inclusive('\n').take(7).collect::<String>(),
        );
        let pgn = format!("{name}/games.pgn");
        for (at, files) in [format!("{name} {pgn}"), format!("early.csv {pgn} {name}")].iter().enumerate() {
            let warnings = dir.exit(0, &format!("rate {files} --out {name}{at}")).1;
            assert!(warnings.contains("20 of its games are in an earlier file too"), "{warnings}");
            assert_eq!(dir.read(&format!("{name}{at}/elo.csv")), dir.read(&format!("{name}/elo.csv")));
        }
    }
}

#[test]
fn games_that_different_files_share_by_chance_all_count() {
    let dir = Workdir::new();
    let run =
        |moves| format!("game,rules,p1,p2,result,moves\n1,yote,a,b,p1win,c3\n2,yote,b,a,p1win,{moves}\n");
    dir.write("one.csv", run("a1"));
    dir.write("two.csv", run("b2"));
    ["monday.csv", "tuesday.csv"].iter().for_each(|file| dir.write(file, "p1,p2,result\na,b,1-0\n"));
    assert_eq!(dir.exit(0, "rate one.csv two.csv monday.csv tuesday.csv --out out").1, "");
    assert_eq!(columns(&dir.read("out/elo.csv"), &["bot", "games"]), ["a,6", "b,6"]);
}

#[test]
fn every_command_tells_once_of_an_encoding_that_it_guessed() {
    let dir = Workdir::new();
    dir.write("bot.toml", b"name = 'Fran\xe7ois M\xfcller'\n[options]\nSearch = 'random'\n");
    dir.write("book.txt", b"# Fran\xe7ois M\xfcller\nc3 d4\n");
    dir.write("games.csv", b"p1,p2,result,moves\nFran\xe7ois M\xfcller,b,draw,c3\n");
    for (command, file) in [
        ("run bot.toml bot.toml --games 2 --out a", "bot.toml"),
        ("run random random --openings book.txt --games 2 --out b", "book.txt"),
        ("show games.csv", "games.csv"),
        ("analyse games.csv --nodes 50 --out c", "games.csv"),
    ] {
        let warnings = dir.exit(0, command).1;
        assert_eq!(
            warnings.matches(&format!("{file}: guessed the encoding windows-1252")).count(),
            1,
            "{warnings}"
        );
    }
    dir.write(
        "wide.csv",
        Vec::from_iter("p1,p2,result\na,b,1-0\n".encode_utf16().flat_map(u16::to_le_bytes)),
    );
    dir.refused("rate wide.csv", "UTF-16 without a byte-order mark");
}
