//! `wdl` against the outcomes of self-play.

use yote_engine::engine::Score;

use crate::self_play::{Forecast, self_play};

#[test]
fn the_chances_of_a_few_games_add_up_and_follow_the_score() {
    // One long game that slips from a win to a draw would outweigh a dozen.
    let forecasts: Vec<_> = (0..72).flat_map(|number| self_play(number, 100)).collect();
    for Forecast { position, score, wdl: [win, draw, loss], .. } in &forecasts {
        assert!((win + draw + loss - 1.0).abs() < 1e-5 && draw >= &0.0, "{position}");
        match score {
            Score::Centipieces(100..) | Score::Mate(1..) => assert!(win > loss, "{position}"),
            Score::Centipieces(..-100) | Score::Mate(_) => assert!(win < loss, "{position}"),
            _ => {}
        }
    }
    let sure: Vec<_> = forecasts.iter().filter(|forecast| forecast.wdl[0] > 0.95).collect();
    assert!(sure.len() > 20 && sure.iter().filter(|it| it.outcome == 0).count() * 10 > sure.len() * 8);
}
