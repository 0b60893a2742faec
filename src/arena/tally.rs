//! The running totals of a tournament, in bounded memory.

use std::collections::BTreeMap;

use super::knockout::Bracket;
use super::open_group::OpenGroup;
use super::record::{Effort, Finished, Forfeit, Forfeits, GameRecord};
use super::repeats::{Repeats, game_hash, opening_hash};
use crate::game::{MAX_SEATS, Outcome, Seat};
use crate::stats::{Duel, Pentanomial, Samples, Sequential, Sprt, ordered_pairs};

/// The fit takes time with the cube of this, and `winrates.csv` space with its square.
pub(crate) const MAX_BOTS: usize = 1000;

/// Longer games are counted as this long in the plot of lengths.
const LONGEST_GAME: u32 = 10_000;
const MOST_CAUSES: usize = 10;

/// What is known of a tournament before its first game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    /// Distinct, and at most `MAX_BOTS`.
    pub(crate) names: Vec<String>,
    /// The bots whose ratings are given, with those ratings.
    pub(crate) anchors: Vec<(usize, f64)>,
    /// Tests the first bot against the second. There must be no others.
    pub(crate) sprt: Option<Sprt>,
    /// Whether the order of the players says nothing of who moved first, as in a table of winners and losers.
    pub(crate) lacks_seats: bool,
    /// The report's heading, such as the rules.
    pub(crate) title: String,
    /// Lines for the report: the limit, the seed, bots that were left out.
    pub(crate) notes: Vec<String>,
    /// Whether every group has throws of its own.
    pub(crate) has_chance: bool,
    /// The lines of the book, if it is known.
    pub(crate) openings: usize,
}

/// What the tally needs of a game. Other people's files may lack the reason and the length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Played<'a> {
    /// By which a reader can find it, if any.
    pub(crate) number: Option<u64>,
    pub(crate) bots: &'a [usize],
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<&'a str>,
    pub(crate) plies: Option<u32>,
    pub(crate) forfeits: Forfeits,
    /// `game_hash`, if the moves are known.
    pub(crate) key: Option<u64>,
    /// Equal for games with the same opening, if that is known.
    pub(crate) opening: Option<u64>,
}

/// A game that the report can point to. The shorter sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Example {
    pub(crate) plies: Option<u32>,
    pub(crate) number: u64,
}

/// A player's games by their result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The games that it won.
    pub wins: u64,
    /// The games that nobody won.
    pub draws: u64,
    /// The games that another won.
    pub losses: u64,
}

impl Record {
    /// All its games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games().max(1) as f64
    }

    /// A draw is half a point; with no games the score is even.
    pub fn score(&self) -> f64 {
        if self.games() == 0 {
            0.5
        } else {
            (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64
        }
    }

    fn add(&mut self, won: bool, lost: bool) {
        self.wins += u64::from(won);
        self.losses += u64::from(lost);
        self.draws += u64::from(!won && !lost);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub(crate) setup: Setup,
    pub(crate) records: Vec<Record>,
    pub(crate) forfeits: Vec<[u64; Forfeit::ALL.len()]>,
    /// By bot and opponent. A game that neither won is a draw between them.
    pub(crate) versus: BTreeMap<(usize, usize), Record>,
    /// By winner and loser, among games with no forfeit.
    pub(crate) quickest_wins: BTreeMap<(usize, usize), Example>,
    pub(crate) seats: [Record; MAX_SEATS],
    pub(crate) endings: BTreeMap<String, u64>,
    /// Decisive and drawn games by their plies.
    pub(crate) lengths: BTreeMap<u32, [u64; 2]>,
    pub(crate) sequential: Option<Sequential>,
    pub(crate) repeats: Repeats,
    /// The groups in which every game had the same moves.
    pub(crate) mirrored_groups: u64,
    /// The first seat's points against the second's, and each seat's wins against all other results.
    /// A group is one sample here too.
    pub(crate) first_seat: Duel,
    pub(crate) seat_wins: [Duel; MAX_SEATS],
    /// What each bot spent, where that is known.
    pub(crate) efforts: Vec<Effort>,
    /// For each bot, the game, the seat and the cause of its first few forfeits.
    pub(crate) causes: Vec<Vec<(u64, Seat, String)>>,
    pub(crate) bracket: Option<Bracket>,
    pairs: Pentanomial,
    samples: Samples,
    open: OpenGroup,
}

impl Tally {
    pub(crate) fn new(setup: Setup) -> Self {
        let bots = setup.names.len();
        Self {
            records: vec![Record::default(); bots],
            forfeits: vec![Default::default(); bots],
            versus: BTreeMap::new(),
            quickest_wins: BTreeMap::new(),
            seats: Default::default(),
            endings: BTreeMap::new(),
            lengths: BTreeMap::new(),
            pairs: Pentanomial::default(),
            sequential: setup.sprt.map(|sprt| Sequential::new(sprt, setup.openings)),
            repeats: Repeats::new(setup.has_chance),
            mirrored_groups: 0,
            first_seat: Duel::default(),
            seat_wins: Default::default(),
            efforts: vec![Effort::default(); bots],
            causes: vec![Vec::new(); bots],
            bracket: None,
            samples: Samples::new(bots as u16),
            open: OpenGroup::default(),
            setup,
        }
    }

    /// Counts the next game of a run. Games come in game order, and a group has as many as there are seats.
    pub(crate) fn add(&mut self, record: &GameRecord) {
        let GameRecord { ref bots, outcome, cause, forfeits, plies, .. } = *record;
        self.count(&Played {
            number: Some(record.game),
            bots,
            outcome,
            reason: Some(cause.word()),
            plies: Some(plies),
            forfeits,
            key: Some(game_hash(&record.start, &record.moves)),
            opening: Some(opening_hash(&record.start, &record.moves)),
        });
        if usize::from(self.open.games) == bots.len() {
            self.end_group();
        }
    }

    /// The same, with what each bot spent and why it forfeited.
    pub(crate) fn add_in_full(&mut self, Finished { record, efforts, faults, .. }: &Finished) {
        self.add(record);
        record.bots.iter().zip(efforts).for_each(|(&bot, effort)| self.efforts[bot].add(effort));
        for fault in faults {
            let causes = &mut self.causes[record.bots[fault.seat.index()]];
            causes
                .extend((causes.len() < MOST_CAUSES).then(|| (record.game, fault.seat, fault.cause.clone())));
        }
    }

    /// Counts a game towards the open group, or begins a new group if it has other bots.
    pub(crate) fn count(&mut self, game: &Played) {
        let winner = match game.outcome {
            Outcome::Win(seat) => Some(game.bots[seat.index()]),
            Outcome::Draw => None,
        };
        if !self.open.takes(game.bots) {
            self.end_group();
        }
        self.open.add(game.bots, game.outcome, game.key, game.opening);
        for (seat, &bot) in game.bots.iter().enumerate() {
            let (won, lost) = (winner == Some(bot), winner.is_some_and(|winner| winner != bot));
            self.records[bot].add(won, lost);
            self.seats[seat].add(won, lost);
            if let Some(forfeit) = game.forfeits[seat] {
                self.forfeits[bot][forfeit as usize] += 1;
            }
        }
        for (bot, opponent) in ordered_pairs(game.bots.len()).map(|(a, b)| (game.bots[a], game.bots[b])) {
            self.versus
                .entry((bot, opponent))
                .or_default()
                .add(winner == Some(bot), winner == Some(opponent));
        }
        if let Some((winner, number)) =
            winner.zip(game.number).filter(|_| game.forfeits == Forfeits::default())
        {
            let example = Example { plies: game.plies, number };
            for &loser in game.bots.iter().filter(|&&bot| bot != winner) {
                let quickest = self.quickest_wins.entry((winner, loser)).or_insert(example);
                *quickest = example.min(*quickest);
            }
        }
        if let Some(reason) = game.reason {
            match self.endings.get_mut(reason) {
                Some(count) => *count += 1,
                None => drop(self.endings.insert(reason.into(), 1)),
            }
        }
        if let Some(plies) = game.plies {
            self.lengths.entry(plies.min(LONGEST_GAME)).or_default()[usize::from(winner.is_none())] += 1;
        }
    }

    /// Makes one sample of the games counted since the last.
    pub(crate) fn end_group(&mut self) {
        self.end_sample(false);
    }

    /// Like `end_group`, for a game that has no group: the SPRT then takes it as a sample by itself.
    pub(crate) fn end_lone_game(&mut self) {
        self.end_sample(true);
    }

    fn end_sample(&mut self, is_lone: bool) {
        let mut group = std::mem::take(&mut self.open);
        if group.games == 0 {
            return;
        }
        self.mirrored_groups += u64::from(group.is_mirrored());
        let overlap = group.compare(&mut self.repeats);
        let OpenGroup { bots, wins, draws, games, seat_wins, .. } = group;
        let points = |seat: usize| f64::from(seat_wins[seat]) + f64::from(draws) / 2.0;
        self.first_seat.add(points(0), points(1), 1.0);
        for (duel, wins) in self.seat_wins.iter_mut().zip(seat_wins) {
            duel.add(wins.into(), (games - wins).into(), 1.0);
        }
        self.samples.add_overlapping(&bots, &wins[..bots.len()], draws, Some(&overlap));
        if is_lone {
            self.sequential.iter_mut().for_each(|test| test.add_single(&overlap));
        } else if self.setup.names.len() == 2 && games == 2 {
            self.pairs.add(usize::from(2 * wins[0] + draws));
            self.sequential.iter_mut().for_each(|test| test.add_pair(&overlap));
        }
    }

    /// How many groups are worth one independent group, on average.
    pub(crate) fn design_effect(&self) -> f64 {
        self.samples.design_effect()
    }

    /// From the first bot's side, when there are only two.
    pub(crate) fn pairs(&self) -> Pentanomial {
        self.pairs.with_design_effect(self.design_effect())
    }

    pub(crate) fn games(&self) -> u64 {
        self.seats[0].games()
    }

    /// Whether the SPRT has its verdict, or can never have one. A run stops as soon as `add` brings that about.
    pub(crate) fn is_settled(&self) -> bool {
        self.sequential.as_ref().is_some_and(Sequential::is_over)
    }

    /// What a reader must know about games that were the same.
    pub(crate) fn repeat_remarks(&self) -> impl Iterator<Item = String> {
        let (repeated, groups) =
            (self.repeats.remark(self.design_effect()).map(|remark| remark + "."), self.repeats.groups);
        let mirrored = Some(self.mirrored_groups).filter(|&count| count > 0).map(|count| {
            format!("In {count} of {groups} groups every game had the same moves: the bots played identically there.")
        });
        repeated.into_iter().chain(mirrored)
    }

    /// The SPRT's state as one line that starts `LLR ` and its value; cheap enough for a progress bar.
    pub(crate) fn llr_line(&self) -> Option<String> {
        self.sequential.as_ref().map(Sequential::line)
    }

    /// What the ratings rest on. A group that was cut short counts as a smaller sample.
    pub(crate) fn samples(&self) -> Samples {
        let (OpenGroup { bots, wins, draws, games, .. }, mut samples) = (&self.open, self.samples.clone());
        if *games > 0 {
            samples.add_group(bots, &wins[..bots.len()], *draws);
        }
        samples
    }
}
