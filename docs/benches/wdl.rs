//! Prints how far `wdl` lies from the outcomes of 24,000 games of self-play, in about 45 minutes of one core.

#[allow(dead_code)]
#[path = "../../tests/engine/self_play.rs"]
mod self_play;

use rayon::prelude::*;
use self_play::{Forecast, self_play};

fn main() {
    let games = (2_000_000..2_024_000).into_par_iter();
    let forecasts: Vec<_> = games.flat_map_iter(|number| self_play(number, 2000)).collect();
    for (outcome, errors) in ["win", "draw", "loss"].into_iter().zip(errors(&forecasts)) {
        println!("{outcome:<5}{errors:+.3?}");
    }
}

/// For wins, draws and losses, in each of ten bins: how much oftener it happened than was said.
fn errors(forecasts: &[Forecast]) -> [[f64; 10]; 3] {
    [0, 1, 2].map(|outcome| {
        let mut bins = [(0.0, 0.0); 10];
        for forecast in forecasts {
            let said = f64::from(forecast.wdl[outcome]);
            let (count, surplus) = &mut bins[((said * 10.0) as usize).min(9)];
            *count += 1.0;
            *surplus += f64::from(forecast.outcome == outcome) - said;
        }
        bins.map(|(count, surplus)| surplus / count)
    })
}
