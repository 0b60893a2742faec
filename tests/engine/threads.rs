//! Under a count of work, a threaded search repeats exactly.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use yote_engine::engine::{Engine, Host, Limits, Options};
use yote_engine::game::{Game, History};
use yote_engine::yote::Position;

/// Holds up whichever thread asks, at every so many questions.
struct Hiccups {
    every: u64,
    questions: AtomicU64,
}

impl Host for Hiccups {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&self) -> bool {
        if self.questions.fetch_add(1, Relaxed) % self.every == 1 {
            std::thread::sleep(Duration::from_micros(300));
        }
        false
    }
}

/// All that is reported over three moves, so that what one search leaves for the next counts too.
fn transcript(settings: &[(&str, &str)], limits: &Limits, every: u64) -> String {
    let mut options = Options::default();
    settings
        .iter()
        .chain(&[("Hash", "1"), ("MultiPV", "2")])
        .for_each(|(name, value)| options.set(name, value).unwrap());
    let mut game = History::new(Position::parse("bb2b1/b5/3w1b/w5/ww2ww b 6 7 1", options.rules()).unwrap());
    let (mut engine, mut text) = (Engine::new(&options).unwrap(), String::new());
    for _ in 0..3 {
        let host = Hiccups { every, questions: 0.into() };
        let found = engine.search_with(&game, &[], limits, &host, &mut |line| text += &format!("{line:?}\n"));
        text += &format!("{found:?}\n");
        game.play(found.unwrap().best);
    }
    text
}

#[test]
fn alphabeta_repeats_however_its_threads_are_held_up() {
    for (threads, limits) in [("2", Limits::nodes(20_000)), ("5", Limits::depth(8))] {
        let [first, second] = [1, 7].map(|every| transcript(&[("Threads", threads)], &limits, every));
        assert_eq!(first, second);
        assert_ne!(first, transcript(&[], &limits, 1));
    }
}

#[test]
fn mcts_repeats_though_its_tree_fills() {
    for (threads, eval, nodes) in [("2", "classical", 6000), ("5", "classical", 3000), ("3", "rollout", 6000)]
    {
        let settings = [("Search", "mcts"), ("Eval", eval), ("Threads", threads)];
        let [first, second] = [1, 7].map(|every| transcript(&settings, &Limits::nodes(nodes), every));
        assert_eq!(first, second);
        assert_ne!(first, transcript(&settings[..2], &Limits::nodes(nodes), 1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_memory_gives_the_same_search_or_an_error() {
    use crate::pipe::{self, BINARY};

    for setup in
        ["name Search value alphabeta", "name Search value mcts", "name Game value yut\nmoves yut gae"]
    {
        let answer = |kibibytes: &str| {
            let mut shell = std::process::Command::new("sh");
            let mut engine =
                pipe::Engine::spawn(shell.args(["-c", r#"ulimit -v "$1" && exec "$0""#, BINARY, kibibytes]));
            let said =
                engine.search(&format!("setoption name Threads value 64\nsetoption {setup}\ngo nodes 4000"));
            assert!(engine.finish().is_empty());
            let info = &said[said.len() - 2];
            (info.split(" nps ").next().unwrap().to_owned(), said[said.len() - 1].clone())
        };
        let roomy = answer("8000000");
        assert!(roomy.0.ends_with("nodes 4000"), "{roomy:?}");
        assert_eq!(answer("600000"), roomy);
        let (error, best) = answer("200000");
        assert!(error.starts_with("info string error: cannot start the search's threads"), "{error}");
        assert_eq!(best, "bestmove none");
    }
}
