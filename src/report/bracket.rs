//! A knockout's bracket as a table.

use super::cell::printable;
use crate::arena::knockout::{Bracket, Tie};

impl Bracket {
    /// Rows of cells, the headings first.
    pub(super) fn table(&self, names: &[String]) -> Vec<Vec<String>> {
        let headings = ["Stage", "Bot", "Opponent", "Points", "Winner", "Note"].map(String::from).to_vec();
        [headings].into_iter().chain(self.ties.iter().map(|tie| cells(tie, names))).collect()
    }

    pub(super) fn verdict(&self, names: &[String]) -> String {
        match self.ties.last().filter(|tie| tie.places == 2).and_then(|tie| tie.winner) {
            Some(winner) => format!("{} wins the knockout.", printable(&names[winner])),
            None => "The knockout is not yet decided.".into(),
        }
    }
}

fn cells(tie: &Tie, names: &[String]) -> Vec<String> {
    let name = |bot: Option<usize>| bot.map(|bot| printable(&names[bot])).unwrap_or_default();
    let stage = match tie.places {
        2 => "Final".into(),
        4 => "Semi-final".into(),
        8 => "Quarter-final".into(),
        places => format!("Round of {places}"),
    };
    let [ours, theirs] = tie.half_points.map(|half_points| half_points as f64 / 2.0);
    let points = tie.bots.1.map(|_| format!("{ours} : {theirs}")).unwrap_or_default();
    let note = match 2 * tie.tie_breaks {
        _ if tie.bots.1.is_none() => "bye".into(),
        0 => String::new(),
        games if ours == theirs && tie.winner.is_some() => {
            format!("level after {games} tie-break games: the higher seed goes on")
        }
        games => format!("{games} tie-break games"),
    };
    vec![stage, name(Some(tie.bots.0)), name(tie.bots.1), points, name(tie.winner), note]
}
