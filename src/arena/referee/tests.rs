use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::*;
use crate::arena::adjudication::Trust;
use crate::arena::players::Contestant;
use crate::arena::timer::Load;
use crate::arena::{Adjudication, Limit, Openings};
use crate::engine::Score;
use crate::game::{Game, Reason};
use crate::{yote, yut};

/// It plays a move with the shortest text, so in Yote it places while it can, and always reports a level game.
struct Scripted {
    suspends: Arc<SuspendDetector>,
    /// What each move is charged, exactly.
    cost: Duration,
    load: Load,
}

impl<G: Game> Contestant<G> for Scripted {
    fn new_game(&mut self, _: u64, _: u32, _: &Signals) -> Result<(), Mishap> {
        Ok(())
    }

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, Mishap> {
        let timer = Timer::start(Load::default(), &self.suspends);
        while timer.read(Load::default, &self.suspends).1 < 5 * self.cost {
            thread::sleep(self.cost);
        }
        // All the rest of the time was spent waiting for a core.
        self.load.computed += self.cost;
        self.load.waited += Duration::from_secs(3600);
        let best =
            question.history.position().moves().into_iter().min_by_key(|own| own.to_string().len()).unwrap();
        Ok(Answer { best, score: Some(Score::Centipieces(0)), nodes: 1, depth: 1 })
    }

    fn load(&mut self) -> Load {
        self.load
    }
}

fn config(rules: &str, opening: &str) -> MatchConfig {
    let config = MatchConfig::new(rules.parse().unwrap(), Limit::nodes(1), 1);
    MatchConfig { openings: Openings::from_text(opening, &config.rules).unwrap(), ..config }
}

/// Hands `act` the referee of a game in which the first seat's moves cost so much.
fn with_referee<G: Playable, T>(
    config: &MatchConfig,
    cost: Duration,
    act: impl FnOnce(Referee<G>) -> T,
) -> T {
    let (suspends, halt, seats) =
        (SuspendDetector::start(), Signals::default(), Vec::from_iter(0..config.seats()));
    let state = |&seat: &usize| {
        let cost = if seat == 0 { cost } else { Duration::ZERO };
        let player = Scripted { suspends: Arc::clone(&suspends), cost, load: Load::default() };
        SeatState::new(Box::new(player), config.limit, None)
    };
    let mut states = Vec::from_iter(seats.iter().map(state));
    let fixture = Fixture { trust: Trust { wins: true, draws: true }, ..Fixture::new(0, 0, &seats, 0) };
    let picker = OpeningPicker::new(&config.openings, config.seed, true);
    act(Referee::new(config, &picker, &fixture, &mut states, &suspends, &halt))
}

fn play(config: &MatchConfig, cost: Duration) -> Finished {
    with_referee::<yote::Position, _>(config, cost, |referee| referee.play(true).unwrap())
}

#[test]
fn each_decision_after_the_opening_is_kept_with_its_ply() {
    let game = play(&config("yote QuietLimit=10", "c3 f5"), Duration::ZERO);
    let decisions = Vec::from_iter(game.decisions.iter().map(|own| (own.ply, &*own.chosen)));
    assert_eq!(decisions, Vec::from_iter((1..).zip(game.record.moves.split(' ')).skip(2)));
    assert!(decisions.len() > 20);
}

#[test]
fn level_scores_make_no_draw_while_pieces_are_being_placed() {
    let adjudication = Some(Adjudication { draw_plies: 2, ..Adjudication::STANDARD });
    let config = MatchConfig { adjudication, ..config("yote", "5b/6/6/6/w5 w 2 2 0") };
    let GameRecord { cause, outcome, plies, .. } = play(&config, Duration::ZERO).record;
    assert_eq!((cause, outcome, plies), (Cause::Adjudicated, Outcome::Draw, 4 + 2));
}

#[test]
fn a_move_forfeits_only_if_it_takes_longer_than_its_time_and_the_margin() {
    let mut config = MatchConfig { margin_ms: 1, ..config("yote QuietLimit=10", "5b/6/6/6/w5 w 0 0 8") };
    config.limit.set("movetime", "1").unwrap();
    let allowance = Duration::from_millis(2);
    assert_eq!(play(&config, allowance).record.forfeits[0], None);
    let late = play(&config, allowance + Duration::from_nanos(1)).record;
    assert_eq!(
        (late.cause, late.outcome, late.plies),
        (Cause::Forfeit(Forfeit::Time), Outcome::Win(Seat::P2), 0)
    );
}

#[test]
fn a_win_passes_to_the_nearest_rival_only_from_a_forfeit_seat() {
    let config = config("yut Players=3 Pieces=1", "28/14/22 1 do move");
    let reason = Reason::Home;
    let winners = with_referee::<yut::Position, _>(&config, Duration::ZERO, |referee| {
        referee.states[0].fault = Some((Forfeit::Crash, String::new()));
        [0, 1, 2].map(|seat| {
            referee.outcome_with_forfeits(Some(Ending { outcome: Outcome::Win(Seat::at(seat)), reason }))
        })
    });
    assert_eq!(winners, [2, 1, 2].map(|seat| Some(Outcome::Win(Seat::at(seat)))));
}
