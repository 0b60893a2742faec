//! What a house rule is worth: the engine against itself with the rule hidden from its search.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use yote_engine::engine::{Engine, Limits, Options};
use yote_engine::game::{Game, History, Outcome, Rules, Seat, Turn};
use yote_engine::stats::{Difference, Pentanomial};
use yote_engine::yut::{Move, Position};

use crate::rules;

/// An engine, and the rules that it believes in.
struct Player(Engine<Position>, Rules);

impl Player {
    fn new(options: &str) -> Self {
        Self(Engine::new(&Options::from(rules(options))).unwrap(), rules(options))
    }

    fn choose(&mut self, position: &Position) -> Move {
        let Self(engine, rules) = self;
        let text = position.to_string();
        let unmarked =
            || Position::parse(&text.replace("b,", ",").replace("b/", "/").replace("b ", " "), rules);
        let seen = Position::parse(&text, rules).or_else(|_| unmarked()).unwrap();
        let best = engine.search(&History::new(seen), &Limits::depth(2)).unwrap().best;
        position.parse_move(&best.to_string()).unwrap()
    }
}

/// Whether the first player wins from `seat`. Each seat's throws follow from `seed`.
fn wins(players: &mut [Player; 2], seat: usize, seed: u64) -> bool {
    let mut sticks = [0, 1].map(|seat| ChaCha8Rng::seed_from_u64(2 * seed + seat));
    let mut game = History::new(Position::start(&players[0].1));
    players.iter_mut().for_each(|player| player.0.new_game(seed));
    while game.ending().is_none() {
        let position = *game.position();
        let mv = match (position.turn(), &position.moves()[..]) {
            (Turn::Chance(thrower), _) => {
                let tickets = position.odds().into_iter();
                let mut tickets = tickets.flat_map(|(mv, weight)| std::iter::repeat_n(mv, weight as usize));
                tickets.nth(sticks[thrower.index()].random_range(0..625)).unwrap()
            }
            (_, &[only]) => only,
            _ => players[position.mover().index() ^ seat].choose(&position),
        };
        game.play_text(&mv.to_string()).unwrap();
    }
    matches!(game.ending().unwrap().outcome, Outcome::Win(winner) if (winner == Seat::P1) == (seat == 0))
}

fn lead(options: &str, hidden: &str, pairs: u64) -> Difference {
    let (mut players, mut results) = ([options, hidden].map(Player::new), Pentanomial::default());
    for seed in 0..pairs {
        results.add((0..2).map(|seat| 2 * usize::from(wins(&mut players, seat, seed))).sum());
    }
    let lead = results.difference();
    println!("{options}: {:+.1} ± {:.1} Elo in {} games", lead.elo, lead.error95, 2 * pairs);
    lead
}

#[test]
#[ignore = "plays 10,000 games"]
fn it_pays_to_know_that_shortcuts_are_optional() {
    let lead = lead("Shortcuts=optional", "", 5000);
    assert!(lead.elo > lead.error95);
}

#[test]
fn the_search_follows_a_mark_that_its_own_plan_makes() {
    const RETRACE: &str = "Pieces=1 BackDo=true Retrace=true";
    // `gae` takes the piece to 15, and `backdo` then captures on 24 with the rule, and on 14 without it.
    for (rival, informed, ignorant) in [(24, "gae@23", "backdo@23"), (14, "backdo@23", "gae@23")] {
        let position = Position::parse(&format!("23/{rival} 1 gae,backdo move"), &rules(RETRACE)).unwrap();
        let choices =
            [RETRACE, "Pieces=1 BackDo=true"].map(|known| Player::new(known).choose(&position).to_string());
        assert_eq!(choices, [informed, ignorant], "{position}");
    }
}

#[test]
fn the_search_follows_a_rivals_mark_through_a_throw() {
    let chance = |rival: &str| {
        let mut player = Player::new("Pieces=1 BackDo=true Retrace=true");
        let game = History::new(Position::parse(&format!("23/{rival} 1 do move"), &player.1).unwrap());
        player.0.search(&game, &Limits::depth(6)).unwrap().chances.unwrap()[0]
    };
    // The piece steps to 24, where only a marked rival's `backdo`, one throw in 26, can catch it.
    let (marked, unmarked) = (chance("15b"), chance("15"));
    assert!((0.01..0.04).contains(&(unmarked - marked)), "{marked} and {unmarked}");
}
