//! `rate` and `show`, and the files that are made from a tally.

use crate::reference;
use crate::workdir::Workdir;

const GAMES: &str = "group,p1,p2,result\n1,Zoé,윷,p1win\n1,윷,Zoé,draw\n2,Zoé,c,p2win\n2,c,Zoé,p2win\n\
                     3,c,윷,p1win\n3,윷,c,p1win\n4,Zoé,윷,p1win\n4,윷,Zoé,p2win\n";

#[test]
fn a_file_gives_the_same_ratings_however_it_was_saved() {
    let dir = Workdir::new();
    dir.write("plain.csv", GAMES);
    let expected = dir.run("rate plain.csv");
    let each_row = |change: fn(Vec<&str>) -> String| -> String {
        GAMES.lines().map(|row| change(row.split(',').collect()) + "\n").collect()
    };
    let mut interleaved: Vec<_> = GAMES.lines().collect();
    interleaved.swap(2, 7);
    let texts = [
        format!("\u{feff}{}", GAMES.replace('\n', "\r\n")),
        format!("sep=;\nClub night, \"May\n\n{}", GAMES.replace(',', ";").replace("\n2", "\n;;;\n\n2")),
        GAMES.replace(',', "\t").replace("p1\tp2\tresult", "White\tBlack\tRESULT").replace("p1win", "P1WIN"),
        GAMES.replace("p1win", "1-0").replace("p2win", "0 – 1").replace("draw", "½-½").trim_end().into(),
        each_row(|cells| {
            format!(" \"{}\" , {} ,{}, \"{}\",\"a, \"\"b\"\"\nc\"", cells[3], cells[2], cells[0], cells[1])
        })
        .replacen("\"a, \"\"b\"\"\nc\"", "note", 1),
        interleaved.join("\n"),
    ];
    let wide = format!("\u{feff}{GAMES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        dir.write("saved.csv", &bytes);
        assert_eq!(dir.exit(0, "rate saved.csv"), (expected.clone(), String::new()));
    }
}

#[test]
fn an_ambiguous_file_is_refused_with_its_line_and_cause() {
    let dir = Workdir::new();
    let crowd: String = (0..1001).map(|bot| format!("a,bot{bot},draw\n")).collect();
    for (text, cause) in [
        ("p1,p2,result\n\na,b,Jan-00\n", "bad.csv, line 3: 'Jan-00' is not a result"),
        ("Title\np1,p2,mark\na,b,1\n", "line 2: no column is known to hold the result"),
        ("p1,p2,result,Result\na,b,1-0,0-1\n", "line 1: columns 3 and 4 are both result"),
        ("p1,p2,result\nSmith, J,b,1-0\n", "line 2: 4 cells under 3 columns"),
        ("p1,p2,result,note\na,b,1-0,\"oops\na,b,1-0,\n", "line 2: a double quote opens"),
        ("p1,p2,result\na,b,p3win\n", "line 2: p3 won, but nobody sits there"),
        ("p1,p2,result\na,,1-0\n", "line 2: the name in column p2 is missing"),
        ("p1,p2,result\na,A,1-0\n", "line 2: 'a' and 'A'"),
        ("p1,p2,result\n", "no finished games"),
        (&format!("p1,p2,result\n{crowd}"), "line 1001: there are more bots than the limit of 1000"),
    ] {
        dir.write("bad.csv", text);
        dir.refused("rate bad.csv", cause);
    }
    dir.write("good.csv", GAMES);
    dir.refused("rate good.csv ./good.csv", "given twice");
    dir.refused("rate good.csv --anchor Zoe", "the nearest is 'Zoé'");
    dir.refused("rate good.csv --sprt 0,5", "needs two bots");
}

#[test]
fn rate_gives_the_reference_figures_and_ends_with_the_llr() {
    let dir = Workdir::new();
    for (row, (counts, [elo, error95, _, los, nelo0, nelo1, llr])) in
        reference::rows().into_iter().enumerate()
    {
        let results = [("0-1", "1-0"), ("draw", "1-0"), ("1-0", "1-0"), ("1-0", "draw"), ("1-0", "0-1")];
        let pairs = results.into_iter().zip(counts).flat_map(|(pair, count)| vec![pair; count as usize]);
        let rows =
            pairs.enumerate().map(|(group, (a, b))| format!("{group},new,old,{a}\n{group},old,new,{b}\n"));
        dir.write("match.csv", format!("group,p1,p2,result\n{}", rows.collect::<String>()));
        let out = dir.run(&format!("rate match.csv --sprt {nelo0},{nelo1} --out {row}"));
        let last: Vec<_> = out.lines().last().unwrap().split(' ').collect();
        assert!(last[0] == "LLR" && (last[1].parse::<f64>().unwrap() - llr).abs() < 1e-3, "{out}");
        let table = dir.read(&format!("{row}/winrates.csv"));
        let cells: Vec<_> = table.lines().find(|line| line.starts_with("new,")).unwrap().split(',').collect();
        for (cell, (expected, tolerance)) in
            cells[8..].iter().zip([(elo, 0.006), (error95, 0.006), (los, 6e-5)])
        {
            assert!((cell.parse::<f64>().unwrap() - expected).abs() < tolerance, "{table}");
        }
    }
}

#[test]
fn shut_outs_and_unconnected_bots_are_marked() {
    let dir = Workdir::new();
    dir.write("games.csv", "p1,p2,result\na,b,1-0\na,b,draw\nb,c,1-0\nx,y,draw\nx,y,*\n");
    let (out, warnings) = dir.exit(0, "rate games.csv --anchor b --out out");
    assert!(out.contains("no games link these pools") && warnings.contains("line 6: left out"));
    let table = dir.read("out/elo.csv");
    let summary = |row: &str| [1, 2, 10].map(|at| row.split(',').nth(at).unwrap()).join(",");
    let rows: Vec<_> = table.lines().skip(1).map(summary).collect();
    let apart = "0.00,not connected: pool 2";
    assert_eq!(
        rows,
        ["a,190.85,", "b,0.00,", "c,-190.85,prior", &format!("x,{apart}"), &format!("y,{apart}")]
    );
    assert_eq!(dir.read("out/winrates.csv").lines().count(), 1 + 5 * 4);
    dir.refused("rate games.csv --out out", "never overwritten");
    assert_eq!(dir.read("out/elo.csv"), table);
}

/// The cells of these columns, for each row.
pub fn columns(table: &str, names: &[&str]) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let headings = reader.headers().unwrap().clone();
    let place = |name: &&str| headings.iter().position(|heading| heading == *name).expect(name);
    let cells =
        |row: csv::StringRecord| names.iter().map(|name| &row[place(name)]).collect::<Vec<_>>().join(",");
    reader.records().map(|row| cells(row.unwrap())).collect()
}

#[test]
fn an_interval_shows_the_side_that_the_games_do_not_limit() {
    let dir = Workdir::new();
    dir.write("games.csv", "p1,p2,result\ntop,a,1-0\na,b,draw\nb,low,1-0\ntop,aside,1-0\n");
    let out = dir.run("rate games.csv --out body");
    let sides = |folder: &str| {
        let mut rows = columns(&dir.read(&format!("{folder}/elo.csv")), &["bot", "unbounded"]);
        rows.sort();
        rows
    };
    assert_eq!(sides("body"), ["a,", "aside,both", "b,", "low,below", "top,above"]);
    let line = |bot: &str| out.lines().find(|line| line.contains(bot)).unwrap();
    assert!(line(" top ").contains("/+∞") && !line(" top ").contains("-∞") && line(" low ").contains("-∞/"));
    let duels = columns(&dir.read("body/winrates.csv"), &["bot", "opponent", "unbounded"]);
    assert!(["top,a,above", "a,top,below", "a,b,"].iter().all(|row| duels.contains(&row.to_string())));
    assert!(dir.read("body/ranking.svg").contains("/+∞") && dir.read("body/report.html").contains("/+∞"));

    dir.run("rate games.csv --anchor low --out anchored");
    assert_eq!(sides("anchored"), ["a,above", "aside,both", "b,above", "low,", "top,above"]);
}

#[test]
fn anchors_hold_their_ratings_and_the_rest_are_fitted_between_them() {
    let dir = Workdir::new();
    let games = "a,x,draw\nx,n=5,draw\n".repeat(50);
    dir.write("games.csv", format!("p1,p2,result\n{games}far,y,1-0\nfar,y,draw\n"));
    let rated = |flags: &str, out: &str| {
        dir.run(&format!("rate games.csv {flags} --out {out}"));
        columns(&dir.read(&format!("{out}/elo.csv")), &["bot", "elo", "note"])
    };
    assert_eq!(
        rated("--anchor A=1000 --anchor n=5=1400 --anchor far=3000.5", "three"),
        ["far,3000.50,", "y,2809.65,", "n=5,1400.00,", "x,1200.00,", "a,1000.00,"]
    );
    let errors = columns(&dir.read("three/elo.csv"), &["error95"]);
    assert!([0, 2, 4].iter().all(|&row| errors[row] == "0.00") && errors[3] != "0.00", "{errors:?}");
    assert_eq!(rated("--anchor n=5", "named")[0], "a,0.00,");
    assert_eq!(rated("--anchor x=-150", "one")[0], "a,-150.00,");
    assert_eq!(rated("--anchor a=0 --anchor n=5=5000", "wide")[1], "x,2500.00,");
    dir.refused("rate games.csv --anchor a=high", "write BOT=ELO");
    dir.refused("rate games.csv --anchor a=1 --anchor A=2", "twice");

    dir.run(
        "run random random random --games 8 --seed 1 --anchor random=900 --anchor random-3=950 --out run",
    );
    dir.run("resume run --games 10");
    let ratings = columns(&dir.read("run/elo.csv"), &["bot", "elo"]);
    assert!(["random,900.00", "random-3,950.00"].iter().all(|row| ratings.contains(&row.to_string())));
}

#[test]
fn the_report_gives_each_bot_its_opponents_forfeits_and_telling_games() {
    let dir = Workdir::new();
    let games =
        "7,a,b,1-0,,40\n8,a,b,1-0,,30\n9,b,a,1-0,time,2\n10,a,c,0-1,,55\n11,b,c,1-0,,60\n12,b,c,1-0,,61\n";
    dir.write("games.csv", format!("game,p1,p2,result,reason,plies\n{games}"));
    dir.run("rate games.csv --out out");
    let page = dir.read("out/report.html");
    let part = page.split("<details").find(|part| part.contains(". a</b>")).unwrap();
    let text: Vec<_> =
        part.split(['<', '>']).skip(1).step_by(2).filter(|cell| !cell.trim().is_empty()).collect();
    for expected in
        ["|b|3|2|0|1|66.7%|", "|1 time.|", "|10|c|55|Its quickest loss|", "|8|b|30|Its quickest win"]
    {
        assert!(text.join("|").contains(expected), "{expected} in {text:?}");
    }
}

#[test]
fn a_third_bots_win_is_a_draw_between_the_other_two() {
    let dir = Workdir::new();
    dir.write("games.csv", "p1,p2,p3,result\na,b,c,p1win\nb,c,a,p3win\nc,a,b,p3win\na,b,c,p3win\n");
    dir.run("rate games.csv --out out");
    assert!(dir.read("out/winrates.csv").contains("\na,b,4,2,1,1,0.5000,0.6250,120.41,"));
}

#[test]
fn names_stay_text_everywhere_and_a_run_rates_as_it_ranked() {
    let dir = Workdir::new();
    dir.write("a.toml", "name = '=cmd|\"<script>\\ & 윷'\n[options]\nSearch = 'random'");
    dir.run("run a.toml random --games 40 --seed 1 --out run");
    dir.run("rate run --out again");
    for table in ["elo.csv", "winrates.csv"] {
        assert_eq!(dir.read(&format!("run/{table}")), dir.read(&format!("again/{table}")));
    }
    assert!(dir.read("run/elo.csv").contains(",\"'=cmd|\"\"<script>\\ & 윷\","));
    assert_eq!(dir.read("run/games.pgn").matches("[White \"=cmd|\\\"<script>\\\\ & 윷\"]").count(), 20);
    for page in ["run/report.html", "run/ranking.svg"].map(|name| dir.read(name)) {
        assert!(
            page.contains("=cmd|&quot;&lt;script&gt;\\ &amp; 윷")
                && !page.contains("<script")
                && !page.contains("NaN")
        );
    }
    dir.write("escape.csv", "p1,p2,result\n\u{1b}[2Ja,b,1-0\n");
    assert!(!dir.run("rate escape.csv").contains('\u{1b}'));
}

#[test]
fn the_torn_last_row_of_a_run_is_left_out() {
    let dir = Workdir::new();
    dir.run("run random random --game yut --games 4 --seed 1 --out run");
    let games = dir.read("run/games.csv");
    let last = games.trim_end().rfind('\n').unwrap() + 1;
    dir.write("whole.csv", &games[..last]);
    let expected = dir.run("rate whole.csv");
    for kept in [3, 14, 28, 45] {
        dir.write("torn.csv", &games[..last + kept]);
        let (out, warning) = dir.exit(0, "rate torn.csv");
        assert!(out == expected && warning.contains("line 5: left out"), "{out}{warning}");
    }
}

#[test]
fn show_replays_every_move_and_names_a_bad_one() {
    let dir = Workdir::new();
    let header = "game,rules,p1,p2,result,reason,start,moves\n";
    dir.write(
        "games.csv",
        format!("{header}7,yote,a,b,p2win,time,startpos,c3 c4 c3c5\n8,yote,a,b,draw,,,c3 c3\n"),
    );
    let out = dir.run("show games.csv 7");
    assert!(out.contains("\n3. a (p1) plays c3c5\n") && out.ends_with("b (p2) wins: time\n"), "{out}");
    dir.refused("show games.csv 8", "line 3: ply 2: illegal move 'c3'");
    dir.refused("show games.csv 9", "no game 9");
    dir.run("run random random random --game yut --rule Players=3 --games 3 --seed 1 --out run");
    let out = dir.run("show run 2");
    assert!(out.contains("(p3) throws ") && out.ends_with("wins: home\n"), "{out}");
}
