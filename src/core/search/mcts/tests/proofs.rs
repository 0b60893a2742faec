use super::*;
use crate::cpu::Portable;
use crate::game::{Internals, Outcome, Seat};
use crate::seed::Quick;

/// Plain minimax: whether `seat` can force a win within `plies`.
fn forces_win(position: &Position, seat: Seat, plies: i32) -> bool {
    let wins_after = |&mv: &_| forces_win(&position.play(mv), seat, plies - 1);
    match position.turn() {
        Turn::Over(ending) => ending.outcome == Outcome::Win(seat),
        _ if plies == 0 => false,
        _ if position.mover() == seat => position.moves().iter().any(wins_after),
        _ => position.moves().iter().all(wins_after),
    }
}

/// The positions a few plies before the ends of random games.
fn endings(rules: &str, games: u64) -> Vec<Position> {
    let mut found = Vec::new();
    for seed in 0..games {
        let (mut rng, mut line) = (Quick::new(seed), Vec::new());
        let mut position: Position = *game(rules, "w1b1w1/1b1w1b/6/b1w1b1/1w4 w 0 0 0", "").position();
        while position.ending().is_none() && line.len() < 300 {
            line.push(position.with_quiet(0));
            position = position.play(position.random_move(Portable, rng.next()));
        }
        for position in line.iter().rev().take(4) {
            // Random play seldom leaves the mover lost, so a move that does is looked for.
            let is_lost =
                |child: &Position| child.ending().is_none() && forces_win(child, position.mover(), 2);
            found.push(*position);
            found.extend(position.moves().iter().map(|&mv| position.play(mv)).find(is_lost));
        }
    }
    found
}

#[test]
fn wins_and_losses_agree_with_plain_minimax() {
    let (mut wins, mut losses) = (0, 0);
    for rules in ["", "MandatoryCapture=true", "Blocked=loss RemoveFromHand=true"] {
        for position in endings(rules, 36) {
            let (us, them) = (position.mover(), Seat::at(1 - position.mover().index()));
            let (won, lost) = (forces_win(&position, us, 3), forces_win(&position, them, 4));
            (wins, losses) = (wins + u32::from(won), losses + u32::from(lost));
            let with_priors: Box<dyn Search<Position>> = Box::new(with_evaluator(net_evaluator(), 4));
            for (form, mut search) in both_forms(4).into_iter().chain([with_priors]).enumerate() {
                let threads = 1 + (wins as usize + form) % 2;
                let budget = if won || lost { 200_000 } else { 200 };
                let choice = Go { threads, ..nodes(budget) }.run(&mut *search, &History::new(position));
                let plies = if let Some(Score::Mate(plies)) = choice.score { plies } else { 0 };
                assert!((plies > 0 || !won) && (plies < 0 || !lost), "{position}: {choice:?}");
                match plies {
                    1..=7 => assert!(forces_win(&position.play(choice.best), us, plies - 1), "{position}"),
                    -7..=-1 => assert!(forces_win(&position, them, -plies), "{position}"),
                    _ => {}
                }
            }
        }
    }
    assert!(wins > 20 && losses > 5, "only {wins} wins and {losses} losses were tried");
}

#[test]
fn a_win_in_one_ends_the_search_at_once() {
    for mut search in both_forms(1) {
        let choice = nodes(1_000_000).run(&mut *search, &game("", "5b/6/1wb3/6/6 w 0 0 0", ""));
        assert_eq!((choice.best.to_string().as_str(), choice.score), ("b3d3xf5", Some(Score::Mate(1))));
        assert_eq!(choice.nodes, 1);
    }
}

#[test]
fn a_proven_win_is_played_out_in_no_more_plies_than_announced() {
    let mut history = game::<Position>("", "b5/6/w1w3/1w4/6 w 1 0 0", "");
    let (mut winner, mut loser) = (guided(16), guided(1));
    let mut promised = None;
    while history.ending().is_none() {
        let winning = history.position().mover() == Seat::P1;
        let choice = if winning {
            nodes(20_000).run(&mut winner, &history)
        } else {
            nodes(300).run(&mut loser, &history)
        };
        if let (true, Some(Score::Mate(plies))) = (winning, choice.score) {
            promised.get_or_insert(history.moves().len() + plies as usize);
        }
        history.play(choice.best);
    }
    assert_eq!(history.ending().unwrap().outcome, Outcome::Win(Seat::P1));
    assert!(history.moves().len() <= promised.unwrap());
}

#[test]
fn the_removal_that_stops_the_recapture_is_found() {
    let choice = nodes(500).run(&mut guided(1), &game("", "b4b/6/1wb1b1/6/w4w w 0 0 0", ""));
    assert_eq!(choice.best.to_string(), "b3d3xe3");
}

#[test]
fn the_side_behind_takes_a_third_repetition_and_the_side_ahead_avoids_it() {
    let shuffle = "a1a2 f5f4 a2a1 f4f5 a1a2 f5f4 a2a1";
    let choice = nodes(500).run(&mut guided(1), &game("", "4bb/6/6/6/wwww2 w 2 0 0", shuffle));
    assert_eq!((choice.best.to_string().as_str(), choice.score), ("f4f5", Some(Score::Centipieces(0))));

    let ahead = game("", "2bbbb/6/6/6/ww4 w 0 2 0", shuffle);
    let repeating = Go { only: "f4f5", ..nodes(500) }.run(&mut guided(1), &ahead);
    assert_eq!(repeating.score, Some(Score::Centipieces(0)));
    assert_ne!(nodes(500).run(&mut guided(1), &ahead).best, repeating.best);
}

#[test]
fn the_quiet_limit_is_a_draw_that_only_a_placement_or_capture_puts_off() {
    let ahead = game("QuietLimit=10", "4bb/6/6/6/wwww2 w 1 0 9", "");
    assert!(nodes(500).run(&mut guided(1), &ahead).best.is_placement());
    for mut search in both_forms(1) {
        let choice =
            nodes(1_000_000).run(&mut *search, &game("QuietLimit=10", "4bb/6/6/6/wwww2 w 0 0 8", ""));
        assert_eq!(choice.score, Some(Score::Centipieces(0)));
        assert!(choice.nodes < 1000, "the draw is proven, so the search ends");
    }
}

#[test]
fn a_game_that_goes_on_past_a_draw_is_still_searched() {
    let choice = nodes(500).run(&mut guided(1), &game("QuietLimit=10", "4bb/6/6/6/wwww2 w 0 0 50", ""));
    assert!(matches!(choice.score, Some(Score::Centipieces(lead)) if lead > 100), "{choice:?}");
}
