//! The released commands, flags, protocol options and tuning parameters.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, iter};

use assert_cmd::Command;

use crate::workdir::Workdir;

const ENGINE: &str = env!("CARGO_BIN_EXE_yote-engine");

/// A file of each released version, one after the other and less their headings.
macro_rules! released {
    ($file:literal, $heading:literal) => {
        [
            include_str!(concat!("../formats/interface-1/", $file)),
            include_str!(concat!("../formats/interface-2/", $file)),
        ]
        .into_iter()
        .flat_map(|text| text.lines().skip($heading))
    };
}

fn engine(arguments: &[&str], input: &str) -> String {
    let run = Command::new(ENGINE).args(arguments).write_stdin(input).assert().success();
    String::from_utf8_lossy(&run.get_output().stdout).into()
}

/// Sets each option in a fresh engine's session, and expects no complaint.
fn assert_accepted(settings: &[(&str, &str)]) {
    let lines = settings.iter().map(|(name, value)| format!("setoption name {name} value {value}\n"));
    assert_eq!(engine(&[], &(lines.collect::<String>() + "isready\n")), "readyok\n", "{settings:?}");
}

#[test]
fn every_released_command_line_succeeds() {
    assert_succeed(include_str!("../formats/interface-1/commands.txt"));
    assert_succeed(include_str!("../formats/interface-2/commands.txt"));
    // It times a fixed number of games, too many for a test.
    assert!(engine(&["bench", "--help"], "").contains("--playouts"));
}

fn assert_succeed(commands: &'static str) {
    let (dir, programs) = (Workdir::new(), Path::new(ENGINE).parent().unwrap());
    let others = env::var_os("PATH").unwrap_or_default();
    let search_path = env::join_paths(iter::once(programs.into()).chain(env::split_paths(&others))).unwrap();
    dir.write("quick.toml", "[limit]\nnodes = 1");
    for line in commands.lines().skip(1) {
        // `tune` and `calibrate` now refuse an option that does nothing, as all do for `random`.
        let line =
            line.replace("calibrate random --against random ", "calibrate quick.toml --against quick.toml ");
        let words = shlex::split(&line.replace(" tune random ", " tune quick.toml ")).unwrap();
        let mut command = Command::new(programs.join(&words[0]));
        let run = command.args(&words[1..]).current_dir(dir.path("")).env("PATH", &search_path).assert();
        run.append_context("line", line).success();
    }
}

/// The words of an `option` line that follow `key`.
fn after<'a>(key: &'a str, line: &'a str) -> Vec<&'a str> {
    line.split(' ').zip(line.split(' ').skip(1)).filter(|&(word, _)| word == key).map(|pair| pair.1).collect()
}

#[test]
fn every_released_option_keeps_its_type_and_default_and_takes_its_values() {
    let declared = engine(&[], "ugi\n");
    for released in BTreeSet::from_iter(released!("options.txt", 0)) {
        let name = after("name", released)[0];
        let now =
            declared.lines().find(|line| line.starts_with(&format!("option name {name} "))).expect(name);
        for key in ["type", "default"] {
            assert_eq!(after(key, now), after(key, released), "{name}");
        }
        assert!(after("var", released).iter().all(|value| after("var", now).contains(value)), "{now}");
        if let ([low], [high]) = (&after("min", released)[..], &after("max", released)[..]) {
            let number = |text: &str| text.parse::<i128>().unwrap();
            let range = number(after("min", now)[0])..=number(after("max", now)[0]);
            assert!(range.contains(&number(low)) && range.contains(&number(high)), "{now}");
        }
        // The largest Hash is more than a machine has. The default comes last: some values cannot be used alone.
        let values = ["var", "min", "default"].into_iter().flat_map(|key| after(key, released));
        assert_accepted(&values.map(|value| (name, value)).collect::<Vec<_>>());
    }
    assert!(engine(&[], "setoption name Hush value 1\nisready\n").contains("error"));
}

#[test]
fn every_released_tuning_parameter_takes_its_whole_range() {
    let listed = engine(&["params"], "");
    assert!(listed.starts_with("name,default,min,max"));
    for row in released!("params.csv", 1) {
        let [name, default, min, max] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        assert!(listed.contains(&format!("\n{name},")), "{name}");
        assert_accepted(&[(name, min), (name, max), (name, default)]);
    }
}
