//! Opponents and endings that show how a Yote level feels to play against.

use std::fmt;
use std::ops::Range;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use yote_engine::engine::{Engine, Limits, Options};
use yote_engine::game::{Game, History, Outcome, Rules, Seat};
use yote_engine::yote::{Move, Parts, Position};

pub const GAMES: [&str; 2] = ["yote", "yote-phased"];

pub enum Bot {
    Engine(Box<Engine<Position>>, Limits),
    /// Plays the first move that the rules list.
    FirstMove,
    /// Takes a capture if there is one, and leaves none if it can; otherwise it moves at random.
    Beginner,
    /// The same, but takes any capture without a look at the reply.
    #[allow(dead_code, reason = "the benchmark of the levels uses it")]
    HastyBeginner,
}

pub fn options(game: &str, settings: &[(&str, u32)]) -> Options {
    let mut options = Options::default();
    options.set("Game", game).unwrap();
    options.set("Hash", 1).unwrap();
    settings.iter().for_each(|(name, value)| options.set(name, value).unwrap());
    options
}

impl Bot {
    pub fn engine(options: &Options, nodes: u64) -> Self {
        Self::Engine(Box::new(Engine::new(options).unwrap()), Limits::nodes(nodes))
    }

    pub fn level(game: &str, level: u32) -> Self {
        Self::engine(&options(game, &[("Level", level)]), 100_000_000)
    }

    /// The full engine at 300 nodes, which runs away well.
    pub fn defender() -> Self {
        Self::engine(&options("yote", &[]), 300)
    }

    fn choose(&mut self, game: &History<Position>, rng: &mut ChaCha8Rng) -> Move {
        let position = game.position();
        match self {
            Self::Engine(engine, limits) => engine.search(game, limits).unwrap().best,
            Self::FirstMove => position.moves()[0],
            Self::Beginner | Self::HastyBeginner => {
                let is_hasty = matches!(self, Self::HastyBeginner);
                let seems_safe = |mv| is_hasty && is_capture(mv) || !can_capture(&position.play(mv));
                let merit = |mv| (is_capture(mv), seems_safe(mv), rng.next_u32());
                position.moves().into_iter().map(merit).zip(position.moves()).max_by_key(|it| it.0).unwrap().1
            }
        }
    }
}

pub fn is_capture(mv: Move) -> bool {
    matches!(mv.parts(), Parts::Jump { .. })
}

pub fn can_capture(position: &Position) -> bool {
    position.moves().into_iter().any(is_capture)
}

/// A whole game, with `bots` as White and Black.
pub fn play(mut bots: [&mut Bot; 2], mut game: History<Position>, seed: u64) -> History<Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for bot in &mut bots {
        if let Bot::Engine(engine, _) = bot {
            engine.new_game(rng.next_u64());
        }
    }
    while game.ending().is_none() {
        game.play(bots[game.position().mover().index()].choose(&game, &mut rng));
    }
    game
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Tally {
    pub fn add(&mut self, game: &History<Position>, seat: Seat) {
        match game.ending().unwrap().outcome {
            Outcome::Win(winner) if winner == seat => self.wins += 1,
            Outcome::Win(_) => self.losses += 1,
            _ => self.draws += 1,
        }
    }

    fn percent(self, count: f64) -> f64 {
        100.0 * count / f64::from(self.wins + self.draws + self.losses)
    }

    /// In per cent.
    pub fn won(self) -> f64 {
        self.percent(self.wins.into())
    }

    /// In per cent, a draw counting half.
    pub fn score(self) -> f64 {
        self.percent(f64::from(self.wins) + f64::from(self.draws) / 2.0)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

/// How `bot` fares from the start of `game`, a game for each seed, with colours in turn.
pub fn duel(game: &str, bot: &mut Bot, rival: &mut Bot, seeds: Range<u64>) -> Tally {
    let (start, mut tally) = (Position::start(options(game, &[]).rules()), Tally::default());
    for seed in seeds {
        let (bots, seat) = if seed % 2 == 0 {
            ([&mut *bot, &mut *rival], Seat::P1)
        } else {
            ([&mut *rival, &mut *bot], Seat::P2)
        };
        tally.add(&play(bots, History::new(start), seed), seat);
    }
    tally
}

/// White's and Black's pieces on random squares, with empty hands and no jump for either side.
pub fn quiet_ending([white, black]: [usize; 2], seed: u64) -> Position {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    loop {
        let mut squares: Vec<char> =
            ["w".repeat(white), "b".repeat(black), "1".repeat(30 - white - black)].concat().chars().collect();
        squares.sort_by_cached_key(|_| rng.next_u32());
        let ranks: Vec<String> = squares.chunks(6).map(String::from_iter).collect();
        let board = (2..=6)
            .rev()
            .fold(ranks.join("/"), |board, run| board.replace(&"1".repeat(run), &run.to_string()));
        let sides = ["w", "b"]
            .map(|mover| Position::parse(&format!("{board} {mover} 0 0 0"), &Rules::default()).unwrap());
        if !sides.iter().any(can_capture) {
            return sides[0];
        }
    }
}

/// How `bot` fares as White against the defender, from the position that `start` gives for each seed.
pub fn hunt(bot: &mut Bot, start: impl Fn(u64) -> Position, seeds: Range<u64>) -> Tally {
    let (mut defender, mut tally) = (Bot::defender(), Tally::default());
    seeds.for_each(|seed| tally.add(&play([bot, &mut defender], History::new(start(seed)), seed), Seat::P1));
    tally
}

pub fn seven_or_eight_against_three(seed: u64) -> Position {
    quiet_ending([7 + seed as usize % 2, 3], seed)
}
