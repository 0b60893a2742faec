//! Seeded games between two engines, in either game, and what advice says along them.

use std::fmt;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use yote_engine::engine::{Advice, Engine, Limits, Options, Playable};
use yote_engine::game::{History, Outcome, Rules, Seat, Turn};

/// Two engines. The first takes p1 in the games with even numbers, and p2 in the others.
pub struct Rivals<G: Playable> {
    pub rules: Rules,
    engines: [Engine<G>; 2],
    limits: Limits,
}

impl<G: Playable> Rivals<G> {
    /// Each engine's options are words such as `Level=4`. The levels cap their own `nodes`.
    pub fn new(rules: &str, settings: [&str; 2], nodes: u64) -> Self {
        let rules: Rules = rules.parse().unwrap();
        let engine = |words: &str| {
            let mut options = Options::from(rules);
            let pairs = words.split(' ').chain(["Hash=1"]).map(|word| word.split_once('=').unwrap());
            pairs.for_each(|(name, value)| options.set(name, value).unwrap());
            Engine::new(&options).unwrap()
        };
        Self { rules, engines: settings.map(engine), limits: Limits::nodes(nodes) }
    }

    /// The game with this number and the first engine's seat. Two games in turn share their throws.
    pub fn play(&mut self, number: u64, opening: &str) -> (History<G>, Seat) {
        let seat = [Seat::P1, Seat::P2][number as usize % 2];
        let mut rng = ChaCha8Rng::seed_from_u64(number / 2);
        self.engines.iter_mut().for_each(|engine| engine.new_game(rng.next_u64() ^ number));
        let mut sticks = [(); 4].map(|()| ChaCha8Rng::seed_from_u64(rng.next_u64()));
        let mut game = History::new(G::start(&self.rules));
        opening.split_whitespace().for_each(|word| _ = game.play_text(word).unwrap());
        while game.ending().is_none() {
            game.play(match game.position().turn() {
                Turn::Chance(thrower) => throw(game.position(), &mut sticks[thrower.index()]),
                turn => {
                    self.engines[usize::from(turn != Turn::Decide(seat))]
                        .search(&game, &self.limits)
                        .unwrap()
                        .best
                }
            });
        }
        (game, seat)
    }

    /// Asks the first engine before every entry of a finished game.
    pub fn review(&self, game: &History<G>, record: &mut AdviceRecord) {
        let outcome = game.ending().unwrap().outcome;
        let (mut replay, mut resigned, mut is_offered) = (History::new(*game.start()), Vec::new(), false);
        for &mv in game.moves() {
            if let Turn::Decide(seat) | Turn::Chance(seat) = replay.position().turn()
                && !resigned.contains(&seat)
            {
                match self.engines[0].advice(&replay).unwrap() {
                    Advice::Resign => {
                        resigned.push(seat);
                        record.saved += u32::from([Outcome::Draw, Outcome::Win(seat)].contains(&outcome));
                        record.spared += game.moves().len() - replay.moves().len();
                    }
                    Advice::Draw => is_offered = true,
                    _ => {}
                }
            }
            replay.play(mv);
        }
        record.games += 1;
        record.resigned += resigned.len() as u32;
        record.offered += u32::from(is_offered);
        record.decided += u32::from(is_offered && outcome != Outcome::Draw);
    }
}

fn throw<G: Playable>(position: &G, rng: &mut ChaCha8Rng) -> G::Move {
    let lots = position.odds().into_iter().flat_map(|(throw, weight)| (0..weight).map(move |_| throw));
    lots.into_iter().nth(rng.next_u32() as usize % 625).unwrap()
}

/// What became of the games in which the advice was not followed.
#[derive(Clone, Copy, Debug, Default)]
pub struct AdviceRecord {
    pub games: u32,
    pub resigned: u32,
    /// The resignations after which the player won or drew.
    pub saved: u32,
    /// The entries of the move list that came after a resignation.
    pub spared: usize,
    pub offered: u32,
    /// The games that somebody won after a draw was offered.
    pub decided: u32,
}

impl fmt::Display for AdviceRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, resigned, saved, spared, offered, decided } = *self;
        let early = spared / resigned.max(1) as usize;
        write!(
            f,
            "{games} games, {resigned} resigned {early} entries early, {saved} saved; {offered} draws offered, {decided} decided"
        )
    }
}
