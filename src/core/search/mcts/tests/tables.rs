use std::sync::Arc;

use super::*;
use crate::game::{Outcome, Seat};
use crate::yote::tablebase::{Builder, MIN_PIECES, Tablebases, Verdict};

fn three_pieces() -> Arc<Tablebases> {
    let (folder, rules) = (tempfile::tempdir().unwrap(), &Rules::default());
    let mut builder = Builder::for_play(rules);
    for pieces in MIN_PIECES..=3 {
        builder.solve(pieces, |_| {}).unwrap();
        builder
            .write(&mut std::fs::File::create(builder.path(folder.path(), pieces)).unwrap(), pieces)
            .unwrap();
    }
    Arc::new(Tablebases::open(folder.path(), rules, &mut Vec::new()))
}

#[test]
fn a_capture_into_a_won_table_is_proven_and_then_converted() {
    let tablebases = three_pieces();
    let mut search = with_evaluator(CaptureSearch::new(Classical).with_tablebases(tablebases.clone()), 1);
    let mut history = game::<Position>("", "b4b/6/1wb3/6/w5 w 0 0 0", "");
    let choice = nodes(1000).run(&mut search, &history);
    assert!(matches!(choice.score, Some(Score::Centipieces(19_000..))), "{choice:?}");
    assert!(matches!(tablebases.probe(&history.position().play(choice.best)), Some(Verdict::Loss(_))));

    while history.ending().is_none() {
        history.play(nodes(1000).run(&mut search, &history).best);
    }
    assert_eq!(history.ending().unwrap().outcome, Outcome::Win(Seat::P1));
}
