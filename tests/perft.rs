//! Leaf counts from independent implementations of the rules.

use yote_engine::game::{Game, Rules};

/// Rows above this many leaves run only with `--ignored`.
const QUICK_LEAVES: u64 = 200_000_000;

fn check_rows<G: Game>(game: &str, wanted: impl Fn(u64) -> bool) {
    let mut checked = 0;
    for row in csv::Reader::from_reader(&include_bytes!("data/perft.csv")[..]).deserialize() {
        let (rules, text, depth, leaves): (String, String, u32, u64) = row.unwrap();
        if rules.starts_with(game) && wanted(leaves) {
            let position = G::parse(&text, &rules.parse::<Rules>().unwrap()).unwrap();
            assert_eq!(position.to_string(), text);
            assert_eq!(position.perft(depth), leaves, "{rules}: {text} at depth {depth}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn yote_counts_match() {
    check_rows::<yote_engine::yote::Position>("yote", |leaves| leaves <= QUICK_LEAVES);
}

#[test]
#[ignore = "28 billion leaves"]
fn the_deepest_yote_counts_match() {
    check_rows::<yote_engine::yote::Position>("yote", |leaves| leaves > QUICK_LEAVES);
}

#[test]
fn yut_nori_counts_match() {
    check_rows::<yote_engine::yut::Position>("yut", |_| true);
}
