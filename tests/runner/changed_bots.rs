//! One name is one player: an outside bot's files are known again, wherever they lie.

use std::fs;
use std::process::Command;

use crate::rogues::engine_file;
use crate::support::{Scratch, side_by_side, wait_until};

/// Only a trusted bot can write beside its weights.
const SHORT: &str = "--game yut --rule Pieces=1 --seed 1 --threads 1 --trust";

/// It reads its weights by a name of its own, keeps a history, and counts its games in a file as it ends.
const BOT: &str = r#"read -r weight <weights.txt
while read -r command rest; do
    case $command in
    ugi) echo 'option name Table type string default none'; echo 'option name Mood type spin default 1 min 1 max 9'; echo ugiok ;;
    isready) echo readyok ;;
    go) echo "$rest" >>history.txt; move=${rest#*searchmoves }; echo "bestmove ${move%% *}" ;;
    quit) echo $$ >seen.bin; exit ;;
    esac
done 2>/dev/null
"#;

fn add_bot(dir: &Scratch, folder: &str) {
    let file = "command = ['sh', 'bot.sh', '--book=first.dat']\nassist = true\nignore = ['history.txt', 'seen.bin']\n\
         [options]\nTable = 'second.dat'";
    for (name, text) in [("bot.toml", file), ("bot.sh", BOT)] {
        dir.write(&format!("{folder}/{name}"), text);
    }
    for name in ["weights.txt", "first.dat", "second.dat", "history.txt", "seen.bin", "notes.txt"] {
        dir.write(&format!("{folder}/{name}"), "1\n");
    }
}

#[test]
fn changed_weights_need_force_everywhere_and_the_bots_own_writes_do_not() {
    let dir = Scratch::new();
    add_bot(&dir, "b");
    let run = format!("run b/bot.toml random {SHORT}");
    dir.succeed(&format!("{run} --games 2 --out o"));
    dir.succeed(&format!("{run} --games 4 --shard 1/2 --out s1"));
    dir.write("b/notes.txt", "2\n");
    dir.succeed("resume o --games 4 --trust");
    dir.succeed("run --config o --out same");
    dir.succeed(&format!("{run} --games 4 --shard 2/2 --out s2"));
    dir.succeed("merge s1 s2 --out whole");

    for name in ["first.dat", "second.dat", "weights.txt"] {
        dir.write(&format!("b/{name}"), "2\n");
        dir.refuse("resume o --games 6", &[&format!("hashes.bot.{name}"), "--force"]);
    }
    dir.succeed(&format!("{run} --games 4 --shard 2/2 --out other"));
    for line in ["run --config o --out x", "join o random --out x", "merge s1 other --out x"] {
        dir.refuse(line, &["hashes.bot.weights.txt", "--force"]);
    }
    assert!(!dir.path("x").exists() && dir.games("o").len() == 4);

    for line in ["merge s1 other --out x --force", "resume o --games 6 --force", "resume o --games 8"] {
        assert!(dir.succeed(line).out.contains("mix two engines: bot"), "{line}");
    }
    dir.write("b/weights.txt", "3\n");
    dir.refuse("resume o --games 10", &["hashes.bot.weights.txt", "--force"]);
}

/// It plays legal moves for as long as its weights are 1.
fn add_fragile_bot(dir: &Scratch) {
    let weights = dir.path("b/weights.txt");
    let check =
        format!("go) read -r weight <'{}'; [ \"$weight\" = 1 ] || rest='searchmoves z9';", weights.display());
    add_bot(dir, "b");
    dir.edit("b/bot.sh", "go)", &check);
}

/// Changes `file` once `log` has some rows, and expects the command to stop for it.
#[track_caller]
fn change_in_mid_run(dir: &Scratch, line: &str, log: &str, file: &str) {
    let mut runner = dir.command(line).spawn().unwrap();
    wait_until(|| fs::read_to_string(dir.path(log)).is_ok_and(|rows| rows.lines().count() > 6));
    dir.write(file, "22\n");
    wait_until(|| runner.try_wait().unwrap().is_some());
    let output = runner.wait_with_output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    let file = file.strip_prefix("tables/").map_or(file, |_| "tables");
    assert!(
        output.status.code() == Some(1) && message.contains(&format!("{file} has changed in mid-run")),
        "{message}"
    );
}

#[test]
fn weights_that_change_in_mid_run_stop_it_before_a_game_with_them_is_recorded() {
    side_by_side(["", "--trust"], |trust| {
        let dir = Scratch::new();
        add_fragile_bot(&dir);
        let run = format!(
            "run b/bot.toml random --game yut --rule Pieces=1 --games 1000000 --threads 2 {trust} --out o"
        );
        change_in_mid_run(&dir, &run, "o/games.csv", "b/weights.txt");
        assert!(dir.games("o").iter().all(|game| game["forfeits"].is_empty()));
        assert!(!fs::read_to_string(dir.path("o/ahead.csv")).unwrap_or_default().contains("illegal"));
        dir.refuse("resume o", &["hashes.bot.weights.txt", "--force"]);
    });
}

#[test]
fn weights_that_change_in_the_first_game_stop_a_run_and_a_tuning_too() {
    for command in ["run b/bot.toml random", "tune b/bot.toml --vary Mood=1..9 --batch 2"] {
        let dir = Scratch::new();
        add_bot(&dir, "b");
        dir.edit("b/bot.sh", "go)", "go) echo 22 >weights.txt;");
        let ran = dir.run(&format!("{command} --games 8 {SHORT} --out o"));
        assert!(
            ran.err.contains("weights.txt has changed in mid-run") && ran.err.contains("'ignore'"),
            "{}",
            ran.err
        );
        assert!(dir.rows(if command.starts_with("run") { "o/games.csv" } else { "o/tune.csv" }).is_empty());
    }
}

#[test]
fn new_weights_that_a_bot_names_need_force_and_others_beside_it_do_not() {
    let dir = Scratch::new();
    add_bot(&dir, "b");
    dir.succeed(&format!("run b/bot.toml random {SHORT} --games 2 --out o"));
    dir.write("b/unrelated.pt", "1");
    dir.succeed("resume o --games 4 --trust");
    dir.write("b/weights-2.pt", "1");
    dir.refuse("resume o --games 6", &["list of files", "weights-2.pt", "--force"]);
}

#[test]
fn a_file_that_a_bot_surely_means_counts_though_it_is_empty_new_or_among_logs() {
    let cases = [
        ("weights.txt", Some("")),
        ("weights.txt", None),
        ("logs/best.zip", Some("1")),
        ("logs/2.zip", None),
        ("logs/out.json", Some("1")),
        ("output.txt", Some("1")),
    ];
    side_by_side(cases, |(file, before)| {
        let dir = Scratch::new();
        add_bot(&dir, "b");
        dir.edit("b/bot.toml", "ignore = [", "read = ['output.txt', 'logs']\nignore = [");
        dir.write("b/logs/1.zip", "1");
        fs::remove_file(dir.path("b/weights.txt")).unwrap();
        before.inspect(|text| dir.write(&format!("b/{file}"), text));
        let run = format!("run b/bot.toml random {SHORT} --games 4");
        dir.succeed(&format!("{run} --shard 1/2 --out s1"));
        dir.write(&format!("b/{file}"), "2");
        dir.succeed(&format!("{run} --shard 2/2 --out s2"));
        for line in ["run --config s1 --out x", "merge s1 s2 --out x", "merge s2 s1 --out x"] {
            dir.refuse(line, &[file, "--force"]);
        }
    });
}

#[test]
fn a_new_checkpoint_or_a_link_to_another_stops_a_run() {
    for change in ["echo 2 >weights-2.pt", "ln -sf b.pt latest.pt"] {
        let dir = Scratch::new();
        add_bot(&dir, "b");
        ["b/q.pt", "b/b.pt"].into_iter().for_each(|file| dir.write(file, file));
        std::os::unix::fs::symlink("q.pt", dir.path("b/latest.pt")).unwrap();
        dir.write("change", change);
        dir.edit("b/bot.sh", "go)", "go) : latest; sh \"$(dirname \"$PWD\")\"/chang?;");
        let ran = dir.run(&format!("run b/bot.toml random --games 8 {SHORT} --out o"));
        assert!(ran.err.contains(".pt has changed in mid-run") && dir.games("o").is_empty(), "{}", ran.err);
    }
}

#[test]
fn a_change_in_mid_run_stops_a_tuning_and_a_run_with_a_net_or_tablebases_too() {
    let dir = Scratch::new();
    add_fragile_bot(&dir);
    let tune = format!("tune b/bot.toml --vary Mood=1..9 --games 1000000 --batch 2 {SHORT} --out t");
    change_in_mid_run(&dir, &tune, "t/tune.csv", "b/weights.txt");
    assert!(dir.rows("t/tune.csv").iter().all(|row| row["forfeits"] == "0"));
    dir.write("my.net", include_bytes!("../formats/yut-v2.net"));
    dir.write("own.toml", "[options]\nEvalFile = 'my.net'\nHash = 1");
    let run = format!("run own.toml random {SHORT} --nodes 5 --games 1000000 --out o");
    change_in_mid_run(&dir, &run, "o/games.csv", "my.net");
    dir.write("tables/yut_Pieces=1.yts", include_bytes!("../formats/yut-solution-1/yut_Pieces=1.yts"));
    dir.write("own.toml", "[options]\nTablebasePath = 'tables'\nHash = 1");
    change_in_mid_run(&dir, &run.replace("--out o", "--out p"), "p/games.csv", "tables/yut_Pieces=2.yts");
}

#[test]
fn the_runners_own_output_beside_a_bot_is_not_taken_for_its_weights() {
    let dir = Scratch::new();
    add_bot(&dir, "b");
    dir.write("b/type.txt", "earlier output");
    let run = "run b/bot.toml random --game yut --rule Pieces=1 --games 6 --out o";
    for (line, file) in [(run, "b/option.txt"), ("resume o --games 8", "b/type.txt")] {
        let output = fs::File::create(dir.path(file)).unwrap();
        assert!(dir.command(line).stdout(output).output().unwrap().status.success(), "{line}");
    }
}

#[test]
fn a_tuning_and_a_calibration_know_the_weights_from_the_bots_own_writes_too() {
    let dir = Scratch::new();
    add_bot(&dir, "b");
    dir.succeed(&format!("tune b/bot.toml --vary Mood=1..9 --games 2 --batch 2 {SHORT} --out t"));
    dir.run(&format!(
        "calibrate b/bot.toml --against random --vary Mood=1..9 --target elo=0 --games 2 {SHORT} --out c"
    ));
    dir.succeed("tune --resume t --trust");
    assert!(dir.run("calibrate --resume c").err.contains("too few"));
    dir.write("b/weights.txt", "2\n");
    for line in ["tune --resume t", "calibrate --resume c"] {
        dir.refuse(line, &["weights.txt", "--force"]);
    }
}

#[test]
fn a_merged_run_is_extended_once_the_folders_of_its_shards_are_gone() {
    let dir = Scratch::new();
    for shard in 1..=2 {
        add_bot(&dir, &format!("node{shard}/b"));
        dir.write(&format!("node{shard}/my.net"), include_bytes!("../formats/yut-v2.net"));
        dir.write(&format!("node{shard}/own.toml"), "[options]\nEvalFile = 'my.net'\nHash = 1");
        let bots = format!("node{shard}/b/bot.toml node{shard}/own.toml");
        dir.succeed(&format!("run {bots} {SHORT} --nodes 5 --games 4 --shard {shard}/2 --out node{shard}/s"));
    }
    dir.succeed("merge node1/s node2/s --out m");
    fs::rename(dir.path("node1/my.net"), dir.path("my.net")).unwrap();
    fs::remove_dir_all(dir.path("node1")).unwrap();
    dir.refuse("resume m --games 6", &["node1/b, which is gone", "'folder' in run.toml"]);
    fs::remove_dir_all(dir.path("node2")).unwrap();
    add_bot(&dir, "b");
    dir.succeed("resume m --games 6");
    assert_eq!(dir.games("m").len(), 6);
}

#[test]
fn a_larger_set_of_tablebases_for_other_rules_is_passed_over() {
    let dir = Scratch::new();
    for flags in ["--pieces 2", "--pieces 3 --rule QuietLimit=50"] {
        let mut solver = Command::new(env!("CARGO_BIN_EXE_yote-engine"));
        solver.args(["tablebase", "--out", "tables"]).args(flags.split(' ')).current_dir(dir.path(""));
        assert!(solver.output().unwrap().status.success());
    }
    dir.write("outside.toml", engine_file("[options]\nTablebasePath = 'tables'\nHash = 1"));
    dir.succeed("run outside.toml random --games 2 --nodes 5 --threads 1 --out o");
    assert!(dir.games("o").iter().all(|game| game["forfeits"].is_empty()));
}
