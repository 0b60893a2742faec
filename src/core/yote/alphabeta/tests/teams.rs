use super::*;
use crate::yote::alphabeta::teams::Team;
use crate::yote::rules::tests::random_positions;

/// A depth, a score and the moves.
type Reported = (u32, Score, Vec<Move>);

fn search(
    history: &History<Position>,
    root_moves: &[Move],
    params: Params,
    limits: Limits,
    threads: usize,
) -> (Vec<Reported>, Choice<Move>) {
    let (host, mut lines) = (Signals::default(), Vec::new());
    let clock = Clock::start(&limits, history.position().mover(), Duration::ZERO, &host);
    let job = Job { history, root_moves, multipv: 1, threads, clock: &clock };
    let mut search = AlphaBeta::new(net(), 1, params).unwrap();
    let choice = search.search(&job, &mut |line| {
        assert!(line.seldepth >= Some(line.pv.len() as u32));
        lines.push((line.depth, line.score, line.pv.to_vec()));
    });
    (lines, choice.unwrap())
}

fn opening() -> History<Position> {
    game("yote", "6/6/6/6/6 w 12 12", "a1 f5 b1 e5 a2 f4")
}

#[test]
fn every_place_in_a_team_has_one_thread_and_the_callers_is_at_the_root() {
    for (threads, count) in [(1, 1), (7, 1), (8, 2), (9, 3), (11, 3), (16, 4), (255, 4)] {
        let mut teams: Vec<_> =
            (0..threads).map(|thread| Team::of(thread, threads, &Params::defaults(true))).collect();
        assert_eq!(teams[0].first_ply, 0);
        teams.sort_by_key(|team| team.first_ply);
        let teams: Vec<_> = teams.chunk_by(|a, b| a.first_ply == b.first_ply).collect();
        assert_eq!(teams.len(), count);
        for team in teams {
            assert!(
                team.iter().zip(0..).all(|(it, at)| (it.member, it.size) == (at, team.len())),
                "{team:?}"
            );
        }
    }
}

#[test]
fn teams_reach_a_greater_depth_than_one_team_of_as_many_threads() {
    let depth = |team_plies| {
        let params = Params { team_plies, ..Params::defaults(true) };
        search(&opening(), &[], params, Limits::nodes(90_000), 9).0.last().unwrap().0
    };
    assert!(depth(3) > depth(0), "{} and {}", depth(3), depth(0));
}

#[test]
fn teams_repeat_exactly_and_give_legal_lines_that_begin_with_an_allowed_move() {
    let live = random_positions(3, 2).into_iter().map(|(_, position)| History::new(position.with_quiet(0)));
    let searched =
        live.filter(|history| history.ending().is_none()).step_by(23).take(12).inspect(|history| {
            let allowed: Vec<_> = history.position().moves().into_iter().step_by(2).collect();
            for limits in [Limits::nodes(12_001), Limits::depth(7)] {
                let once = || search(history, &allowed, Params::defaults(true), limits, 10);
                let ((lines, choice), (again, second)) = (once(), once());
                assert_eq!((&lines, choice.nodes), (&again, second.nodes), "{}", history.position());
                for (_, _, line) in lines {
                    assert!(allowed.contains(&line[0]), "{}", history.position());
                    let mut played = history.clone();
                    line.iter().for_each(|mv| _ = played.play_text(&mv.to_string()).unwrap());
                }
            }
        });
    assert_eq!(searched.count(), 12);
}

#[test]
fn teams_meet_a_node_limit_exactly() {
    for (threads, nodes) in [(8, 1), (8, 20_001), (16, 30_000)] {
        assert_eq!(
            search(&opening(), &[], Params::defaults(true), Limits::nodes(nodes), threads).1.nodes,
            nodes
        );
    }
}

#[test]
fn teams_count_the_plies_of_a_win_as_one_thread_does() {
    let (rules, mut rng, mut wins) = (HouseRules::of(&Rules::default()), Quick::new(8), 0);
    for _ in 0..500 {
        let history = History::new(scattered(rules, 4, &mut rng));
        let score =
            |threads| search(&history, &[], Params::defaults(true), Limits::depth(14), threads).1.score;
        if let Some(Score::Mate(plies @ 3..=5)) = history.ending().is_none().then(|| score(1)).flatten() {
            assert_eq!(score(8), Some(Score::Mate(plies)), "{}", history.position());
            wins += 1;
        }
    }
    assert!(wins >= 3, "{wins}");
}

#[test]
fn a_team_that_leaves_replies_out_stores_nothing_above_them() {
    let (history, host, limits) = (opening(), Signals::default(), Limits::default());
    let clock = Clock::start(&limits, history.position().mover(), Duration::ZERO, &host);
    let params = Params { near_depth: 0, ..Params::defaults(true) };
    let mut search = AlphaBeta::new(net(), 1, params).unwrap();
    let job = Job { history: &history, root_moves: &[], multipv: 1, threads: 1, clock: &clock };
    search.prepare_threads(&job).unwrap();
    let shared = Shared {
        table: &search.table,
        reductions: &search.reductions,
        params,
        tablebases: None,
        has_tablebases: false,
        clock: &clock,
        root: *history.position(),
        seen_twice: Vec::new(),
        key_salt: 0,
        multipv: 1,
        threads: 8,
        lockstep: None,
        finished: false.into(),
        counts: Counts::default(),
    };
    // The table is empty, so the second team finds no line to follow at first.
    let mut ahead = Searcher::new(Portable, &shared, &mut search.thread_data[0], 1);
    ahead.search_ahead(6);
    let child = history.position().play(ahead.data.root_moves[0].line[0]);
    let is_stored = |position: &Position| shared.table.probe(ahead.table_key(position)).is_some();
    assert!(!is_stored(&child) && child.moves().into_iter().any(|mv| is_stored(&child.play(mv))));
}
