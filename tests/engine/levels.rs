//! Yote's limited levels.

use std::collections::HashSet;

use yote_engine::engine::{self, Limits, Score};
use yote_engine::game::{Game, History, Outcome, Rules, Seat};
use yote_engine::yote::Position;

use crate::pipe::Engine;
use crate::sparring::*;

fn best_move(engine: &mut Engine, lines: &str) -> String {
    engine.search(lines).pop().unwrap().split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn a_level_plays_the_same_whatever_the_threads_the_hash_and_the_time() {
    let mut engine = Engine::start();
    for level in [1, 5, 9] {
        let mut search = |threads: u32, hash: u32, limit: &str| {
            let options = format!("setoption name Threads value {threads}\nsetoption name Hash value {hash}");
            let lines = format!(
                "setoption name Level value {level}\n{options}\nuginewgame\nposition startpos moves c3 d4 a1\ngo {limit}"
            );
            let output = engine.search(&lines);
            let nodes = output[output.len() - 2]
                .split(' ')
                .skip_while(|&word| word != "nodes")
                .nth(1)
                .map(String::from);
            (nodes.unwrap(), output.last().cloned())
        };
        assert_eq!(search(1, 1, "nodes 100000000"), search(4, 32, "movetime 3600000"), "level {level}");
    }
}

#[test]
fn elo_at_a_levels_measured_rating_plays_as_that_level_and_ends_at_level_9() {
    for game in ["yote", "yote-phased", "yut"] {
        let ladder = std::fs::read_to_string(format!("results/ladder-{game}/elo.csv")).unwrap();
        let mut engine = Engine::start();
        let mut lines = |level: u32, elo: f64| {
            let start =
                if game == "yut" { "fen 0,3,7,12/0,4,9,22 1 do,yut move" } else { "startpos moves c3 d4" };
            let options =
                format!("setoption name Level value {level}\nsetoption name Elo value {}", elo.round());
            let said = engine.search(&format!(
                "setoption name Game value {game}\nsetoption name MultiPV value 30\n{options}\nposition {start}\ngo depth 9"
            ));
            // A line's moves show the level's search; its times do not repeat.
            Vec::from_iter(said.iter().map(|line| line.split(" pv ").last().unwrap().to_owned()))
        };
        for level in 1..=9 {
            let rating = ladder.lines().find_map(|row| row.split_once(&format!(",level{level},"))).unwrap().1;
            let rating: f64 = rating.split(',').next().unwrap().parse().unwrap();
            assert_eq!(lines(10, rating), lines(level, -1.0), "{game}, level {level}");
            if level == 9 {
                assert!(lines(10, rating + 1.0)[0].ends_with(&format!("playing at {}", rating.round())));
            }
        }
    }
}

#[test]
fn every_level_varies_its_play_with_the_seed() {
    let mut engine = Engine::start();
    for level in 1..=9 {
        let mut reply = |seed| {
            let options = format!("setoption name Level value {level}\nsetoption name Seed value {seed}");
            best_move(&mut engine, &format!("{options}\nuginewgame\nposition startpos\ngo depth 60"))
        };
        assert!((0..8).map(&mut reply).collect::<HashSet<_>>().len() > 1, "level {level}");
    }
}

#[test]
fn the_lowest_level_finishes_a_won_ending_against_full_strength() {
    let start = "5b/6/6/6/wwww2 w 0 0 0";
    let mut engines = [Engine::start(), Engine::start()];
    engines[0].send("setoption name Level value 1");
    let mut game = History::new(Position::parse(start, &Rules::default()).unwrap());
    let mut line = format!("position fen {start} moves");
    while game.ending().is_none() {
        let word = best_move(&mut engines[game.moves().len() % 2], &format!("{line}\ngo nodes 5000"));
        game.play_text(&word).unwrap();
        line += &format!(" {word}");
    }
    assert_eq!(game.ending().unwrap().outcome, Outcome::Win(Seat::P1), "{line}");
}

/// In how many of 40 seeds `level` jumps in this position.
fn jumps(level: u32, position: &str) -> usize {
    let mut engine = Engine::start();
    let mut reply = |seed| {
        let options = format!("setoption name Level value {level}\nsetoption name Seed value {seed}");
        best_move(&mut engine, &format!("{options}\nposition fen {position}\ngo depth 60"))
    };
    (0..40).filter(|&seed| reply(seed).contains('x')).count()
}

#[test]
fn easy_mostly_takes_a_free_capture_even_when_far_ahead() {
    for position in ["b4b/2b3/2w3/6/w4w w 9 9", "b4b/2b3/2w3/6/ww2ww w 4 1"] {
        let taken = jumps(4, position);
        assert!(taken > 24, "{taken} in {position}");
    }
}

#[test]
fn the_named_levels_win_with_seven_or_eight_against_three() {
    for (level, games, least) in [(4, 40, 50.0), (6, 20, 80.0), (9, 20, 95.0)] {
        let tally = hunt(&mut Bot::level("yote", level), seven_or_eight_against_three, 0..games);
        assert!(tally.won() >= least, "level {level}: {tally}");
    }
}

#[test]
fn medium_does_not_shuffle_with_eight_against_three() {
    let start = Position::parse("3w1b/1w1w2/1ww3/w4b/1ww1b1 w 0 0 0", &Rules::default()).unwrap();
    let tally = hunt(&mut Bot::level("yote", 6), |_| start, 0..20);
    assert!(tally.wins >= 14, "{tally}");
}

#[test]
fn the_lowest_level_finishes_oftener_step_by_step_as_its_lead_grows() {
    let bot = &mut Bot::level("yote", 1);
    let wins =
        [[8, 3], [6, 2], [4, 1]].map(|pieces| hunt(bot, |seed| quiet_ending(pieces, seed), 0..30).wins);
    assert!(
        wins[0] > 0 && wins.windows(2).all(|pair| (pair[0]..pair[0] + 18).contains(&pair[1])),
        "{wins:?}"
    );
}

#[test]
fn easy_mostly_beats_the_first_legal_move() {
    let tally = duel("yote", &mut Bot::level("yote", 4), &mut Bot::FirstMove, 0..100);
    assert!(tally.won() >= 60.0, "{tally}");
}

#[test]
fn a_beginner_finds_easy_about_as_easy_in_both_variants() {
    let [free, phased] = GAMES.map(|game| duel(game, &mut Bot::Beginner, &mut Bot::level(game, 4), 0..150));
    assert!((free.score() - phased.score()).abs() <= 15.0, "{free} and {phased}");
    assert!(free.score().min(phased.score()) > 40.0, "{free} and {phased}");
}

#[test]
fn a_level_that_is_ahead_neither_repeats_nor_lets_its_rival_draw_so() {
    // In the first, a1a2 repeats. In the second, a2a1 is new, but then f4f5 repeats for the third time.
    for (moves, stale, fresh) in
        [("a1a2 f5f4 a2a1 f4f5", "a1a2", "a1b1"), ("a1b1 f5e5 b1a1 e5f5 a1a2 f5f4", "a2a1", "a2a3")]
    {
        let mut game = History::new(Position::parse("5b/6/6/6/w2ww1 w 0 0 0", &Rules::default()).unwrap());
        moves.split(' ').for_each(|word| _ = game.play_text(word).unwrap());
        let choices = [stale, fresh].map(|word| game.position().parse_move(word).unwrap());
        for level in 1..=9 {
            let mut engine = engine::Engine::new(&options("yote", &[("Level", level)])).unwrap();
            for seed in 0..8 {
                engine.new_game(seed);
                let found = engine.search_with(
                    &game,
                    &choices,
                    &Limits::depth(9),
                    &engine::Signals::default(),
                    &mut |_| {},
                );
                assert_eq!(found.unwrap().best, choices[1], "level {level} after {moves}");
            }
        }
    }
}

#[test]
fn every_level_gives_the_lines_asked_for_in_order_and_plays_the_same() {
    for level in 1..=9 {
        let options = [1, 4].map(|lines| options("yote", &[("Level", level), ("MultiPV", lines)]));
        let [mut one, mut four] = options.each_ref().map(|options| engine::Engine::new(options).unwrap());
        let mut game = History::new(Position::start(options[0].rules()));
        for nodes in [100_000, 20].repeat(8) {
            let [plain, found] =
                [&mut one, &mut four].map(|it| it.search(&game, &Limits::nodes(nodes)).unwrap());
            assert_eq!(plain.lines[..], found.lines[..1], "level {level}");
            assert_eq!(found.lines.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), 4);
            let worth =
                |score| if let Score::Centipieces(value) = score { value } else { panic!("{score:?}") };
            assert!(
                found.lines.is_sorted_by_key(|line| -worth(line.score)) && found.nodes <= nodes,
                "{found:?}"
            );
            game.play(found.best);
        }
    }
}
