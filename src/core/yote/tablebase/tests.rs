//! The tables against the rules, the reference counts, and play.

use std::path::Path;
use std::sync::LazyLock;

use super::material::Material;
use super::*;
use crate::game::{Game, History, Outcome, Reason, Rules, Seat};
use crate::seed::Quick;
use crate::yote::{HouseRules, Move};

fn house_rules(text: &str) -> HouseRules {
    HouseRules::of(&text.parse().unwrap())
}

fn write_set(folder: &Path, rules: &str, pieces: u32) {
    let mut builder = Builder::for_play(&rules.parse().unwrap());
    for count in MIN_PIECES..=pieces {
        builder.solve(count, |_| {}).unwrap();
        builder.write(&mut std::fs::File::create(builder.path(folder, count)).unwrap(), count).unwrap();
    }
}

fn open(folder: &Path, rules: &str) -> (Tablebases, String) {
    let mut notes = Vec::new();
    (Tablebases::open(folder, &rules.parse().unwrap(), &mut notes), notes.join("\n"))
}

/// Goes through the files, so that every test also proves that they are read as written.
fn build(rules: &str, pieces: u32) -> Tablebases {
    let folder = tempfile::tempdir().unwrap();
    write_set(folder.path(), rules, pieces);
    let (tablebases, notes) = open(folder.path(), rules);
    assert_eq!(tablebases.max_pieces(), pieces, "{notes}");
    tablebases
}

/// `YOTE_TABLEBASE_PIECES` asks for a slower and more thorough run.
fn pieces_or(usual: u32) -> u32 {
    std::env::var("YOTE_TABLEBASE_PIECES").map_or(usual, |pieces| pieces.parse().unwrap())
}

static DEFAULT: LazyLock<Tablebases> = LazyLock::new(|| build("yote", pieces_or(4)));

fn materials(tablebases: &Tablebases, rules: HouseRules) -> Vec<Material> {
    (MIN_PIECES..=tablebases.max_pieces()).flat_map(|pieces| Material::all(pieces, rules)).collect()
}

fn position_at(material: Material, rules: HouseRules, index: usize, quiet: u16) -> Position {
    let boards = layout::Layout::new(material).boards(index);
    Position::from_parts(rules, boards, material.hand, Seat::P1, quiet)
}

/// One ply of minimax with the game's own move generator, which the solver does not use for steps.
fn from_successors(tablebases: &Tablebases, position: &Position) -> Verdict {
    let worth = |after: Position| {
        let verdict = tablebases.probe(&after).unwrap();
        if after.quiet() == 0 { verdict.at(0) } else { verdict }.one_ply_earlier()
    };
    let best = position.moves().into_iter().map(|mv| worth(position.play(mv))).max();
    best.or_else(|| Verdict::of_ending(position)).unwrap()
}

fn assert_consistent(tablebases: &Tablebases, text: &str, wanted: impl Fn(Material) -> bool) {
    let rules = house_rules(text);
    for material in materials(tablebases, rules).into_iter().filter(|&material| wanted(material)) {
        for index in 0..layout::Layout::new(material).entries() {
            for quiet in [0, (index % usize::from(rules.quiet_limit)) as u16] {
                let position = position_at(material, rules, index, quiet);
                assert_eq!(
                    tablebases.probe(&position),
                    Some(from_successors(tablebases, &position)),
                    "{text}: {position}"
                );
            }
        }
    }
}

#[test]
fn every_entry_agrees_with_its_successors() {
    assert_consistent(&DEFAULT, "yote", |_| true);
}

#[test]
fn every_entry_agrees_with_its_successors_under_the_capture_rules() {
    let rules = "yote MandatoryCapture=true RemoveFromHand=true";
    assert_consistent(&build(rules, pieces_or(4)), rules, |_| true);
}

#[test]
fn blocked_sides_agree_with_their_successors_under_each_ending_rule() {
    // It takes four pieces to block one. The other tables of five pieces would only add time.
    let wanted = |material: Material| {
        let pieces: u8 = material.board.iter().chain(&material.hand).sum();
        pieces != 5 || pieces_or(5) > 5 || material.board.contains(&4) && material.has_empty_hands()
    };
    for rules in [
        "yote-phased QuietLimit=20",
        "yote Blocked=loss QuietLimit=1000",
        "yote-phased ThreePieceDraw=true Blocked=count QuietLimit=10",
    ] {
        assert_consistent(&build(rules, pieces_or(5)), rules, wanted);
    }
}

#[test]
fn an_ending_solved_on_demand_agrees_with_its_successors_under_house_rules() {
    let mut rng = Quick::new(2);
    for text in [
        "yote RemoveFromHand=true MandatoryCapture=true QuietLimit=12",
        "yote-phased Blocked=count QuietLimit=11",
    ] {
        let rules = house_rules(text);
        // The most in hand first, so that little is solved already.
        for material in Material::all(4, rules).into_iter().rev() {
            for _ in 0..200 {
                let index = rng.below(layout::Layout::new(material).entries() as u32) as usize;
                let position = position_at(material, rules, index, rng.below(10) as u16);
                let both = |tables: &Tablebases| {
                    Some((tables.probe(&position)?, from_successors(tables, &position)))
                };
                let (stored, derived) = with_solved(&position, true, &|| false, both).unwrap().unwrap();
                assert_eq!(stored, derived, "{text}: {position}");
                let mut children = position.moves().into_iter().map(|mv| Material::of(&position.play(mv)));
                assert!(children.all(|child| material.may_lead_to(child)), "{text}: {position}");
            }
        }
    }
}

#[test]
fn a_distance_too_long_for_a_byte_is_stored_in_two() {
    let material = Material { board: [1, 1], hand: [0, 0] };
    let (rules, layout) = (house_rules("yote QuietLimit=1000"), layout::Layout::new(material));
    let planes = Verdict::Loss(999).code().to_le_bytes().map(|byte| vec![byte; layout.entries()]);
    let wide = table::Table { layout, storage: table::Storage::Owned(planes.concat()) };
    let named: Rules = "yote QuietLimit=1000".parse().unwrap();
    let mut builder = Builder::for_play(&named);
    builder.solve(2, |_| {}).unwrap();
    let mut tables: Vec<_> = builder.solved(2).map(|(_, table)| table).collect();
    tables[0] = &wide;
    let folder = tempfile::tempdir().unwrap();
    file::write(&mut std::fs::File::create(builder.path(folder.path(), 2)).unwrap(), &named, 2, &tables)
        .unwrap();

    let (tablebases, _) = open(folder.path(), "yote QuietLimit=1000");
    assert_eq!(tablebases.probe(&position_at(material, rules, 7, 1)), Some(Verdict::Loss(999)));
    assert_eq!(tablebases.probe(&position_at(material, rules, 7, 2)), Some(Verdict::Draw));
}

#[test]
fn the_census_equals_the_reference_counts() {
    let mut builder = Builder::for_census(&Rules::default());
    let mut rows = Vec::new();
    for pieces in MIN_PIECES..=5 {
        builder.solve(pieces, |_| {}).unwrap();
        rows.extend(builder.census(pieces).iter().map(|census| {
            let Census { pieces: [ours, theirs], wins, draws, losses, longest } = census;
            let longest = longest.map_or(0, |(plies, _)| plies);
            format!("{ours},{theirs},{},{wins},{draws},{losses},{longest}", census.positions())
        }));
    }
    rows.sort();
    assert_eq!(
        rows,
        include_str!("../../../../tests/data/yote-endgames.csv").lines().skip(1).collect::<Vec<_>>()
    );
}

fn best_moves(history: &History<Position>) -> (Verdict, Vec<Move>) {
    DEFAULT.best_moves(history, &history.position().moves()).unwrap()
}

fn play_out(history: &mut History<Position>, rng: &mut Quick) -> (Outcome, Reason) {
    loop {
        if let Some(ending) = history.ending() {
            return (ending.outcome, ending.reason);
        }
        let (_, moves) = best_moves(history);
        history.play(moves[rng.below(moves.len() as u32) as usize]);
    }
}

#[test]
fn a_thousand_wins_are_converted_with_no_ply_to_spare() {
    let (rules, mut rng) = (house_rules("yote"), Quick::new(5));
    let materials = materials(&DEFAULT, rules);
    let mut converted = 0;
    while converted < 1000 {
        let material = materials[rng.below(materials.len() as u32) as usize];
        let index = rng.below(layout::Layout::new(material).entries() as u32) as usize;
        let Some(Verdict::Win(plies @ 2..)) = DEFAULT.probe(&position_at(material, rules, index, 0)) else {
            continue;
        };
        let game = |quiet| History::new(position_at(material, rules, index, quiet));
        let in_time = rules.quiet_limit - plies;
        assert_eq!(play_out(&mut game(in_time), &mut rng), (Outcome::Win(Seat::P1), Reason::Captured));
        assert_eq!(best_moves(&game(in_time + 1)).0, Verdict::Draw);
        converted += 1;
    }
}

/// Games in which the side with two pieces has shuffled away from its best line and back, so that
/// the quickest way to win would repeat a position for the third time.
fn games_with_a_barred_best_line() -> impl Iterator<Item = History<Position>> {
    let (material, rules) = (Material { board: [1, 2], hand: [0, 0] }, house_rules("yote"));
    let back = |mv: Move| {
        let text = mv.to_string();
        format!("{}{}", &text[2..4], &text[..2])
    };
    (0..layout::Layout::new(material).entries()).filter_map(move |index| {
        let mut history = History::new(position_at(material, rules, index, 0));
        let Verdict::Loss(6..=30) = DEFAULT.probe(history.position())? else { return None };
        let out = best_moves(&history).1[0];
        history.play(out);
        let away = *history.position().moves().last()?;
        let round = [away.to_string(), back(out), back(away), out.to_string()];
        round.iter().cycle().take(6).try_for_each(|text| history.play_text(text).ok().map(drop))?;
        Some(history).filter(|history| matches!(DEFAULT.probe(history.position()), Some(Verdict::Win(_))))
    })
}

#[test]
fn the_root_keeps_its_word_when_positions_have_stood_twice() {
    let mut rng = Quick::new(6);
    let (mut detours, mut games) = (0, 0);
    for mut history in games_with_a_barred_best_line() {
        let (verdict, _) = best_moves(&history);
        detours += usize::from(Some(verdict) != DEFAULT.probe(history.position()));
        let promised = if verdict == Verdict::Draw { Outcome::Draw } else { Outcome::Win(Seat::P2) };
        assert_eq!(play_out(&mut history, &mut rng).0, promised, "{} {:?}", history.start(), history.moves());
        games += 1;
    }
    assert!(detours >= 10, "only {detours} of {games} games needed another way");
}

#[test]
fn a_lost_side_takes_a_draw_by_repetition() {
    let mut history = History::new(Position::parse("b5/6/6/6/3w1w b 0 0", &Rules::default()).unwrap());
    for text in ["a5a4", "f1f2", "a4a5", "f2f1", "a5a4", "f1f2", "a4a5", "f2f1"] {
        history.play_text(text).unwrap();
    }
    assert!(matches!(DEFAULT.probe(history.position()), Some(Verdict::Loss(_))));
    let (verdict, moves) = best_moves(&history);
    assert_eq!(verdict, Verdict::Draw);
    assert!(moves.contains(&history.position().parse_move("a5a4").unwrap()));
}

#[test]
fn any_damage_is_refused_by_name_and_smaller_files_stay_in_use() {
    let folder = tempfile::tempdir().unwrap();
    write_set(folder.path(), "yote", 3);
    let path = folder.path().join("yote-3.ytb");
    let whole = std::fs::read(&path).unwrap();
    for at in (0..48).chain([whole.len() / 2, whole.len() - 1]) {
        let mut flipped = whole.clone();
        flipped[at] ^= 4;
        for damaged in [&flipped[..], &whole[..at]] {
            std::fs::write(&path, damaged).unwrap();
            let (tablebases, notes) = open(folder.path(), "yote");
            assert!(
                tablebases.max_pieces() == 2 && notes.contains("yote-3.ytb' is refused"),
                "byte {at}: {notes}"
            );
        }
    }
}

#[test]
fn files_for_other_rules_or_beyond_a_gap_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    write_set(folder.path(), "yote", 3);
    let (tablebases, notes) = open(folder.path(), "yote QuietLimit=50");
    assert!(
        tablebases.max_pieces() == 0 && notes.contains("yote-2.ytb' is refused: it is for 'yote'"),
        "{notes}"
    );

    write_set(folder.path(), "yote QuietLimit=50", 3);
    let (beside, notes) = open(folder.path(), "yote QuietLimit=50");
    assert!(beside.max_pieces() == 3 && !notes.contains("refused"), "{notes}");
    assert_ne!(beside.fingerprint(), open(folder.path(), "yote").0.fingerprint());

    std::fs::remove_file(folder.path().join("yote-2.ytb")).unwrap();
    let (tablebases, notes) = open(folder.path(), "yote");
    assert!(tablebases.max_pieces() == 0 && notes.contains("needs the file for 2 pieces"), "{notes}");
}

#[test]
fn the_version_1_sample_still_reads_the_same() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/tablebase-1");
    let (sample, notes) = open(&samples, "yote");
    assert_eq!(sample.max_pieces(), 3, "{notes}");
    assert_consistent(&sample, "yote", |_| true);
}
