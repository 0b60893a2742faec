//! Games on their way to a worker and back, as tuples that pickle. Both ends have the same version.

use std::time::Duration;

use crate::arena::record::{Cause, Decision, Effort, Fault, Finished, GameRecord, Resources, parse_outcome};
use crate::arena::schedule::Fixture;
use crate::arena::{Forecasts, Forfeit, Trust};
use crate::engine::{Chances, Score};
use crate::game::Seat;

pub(super) trait Wire: Sized {
    type Sent;

    fn send(self) -> Self::Sent;

    /// `None` for what `send` did not make.
    fn receive(sent: Self::Sent) -> Option<Self>;
}

pub(super) type Sent<T> = <T as Wire>::Sent;

pub(super) fn send_all<T: Wire>(values: impl IntoIterator<Item = T>) -> Vec<T::Sent> {
    values.into_iter().map(T::send).collect()
}

pub(super) fn receive_all<T: Wire, All: FromIterator<T>>(sent: Vec<T::Sent>) -> Option<All> {
    sent.into_iter().map(T::receive).collect()
}

impl Wire for Fixture {
    type Sent = (u64, u64, u64, Vec<usize>, bool, bool);

    fn send(self) -> Self::Sent {
        let Self { game, group, round, bots, trust: Trust { wins, draws } } = self;
        (game, group, round, bots.to_vec(), wins, draws)
    }

    fn receive((game, group, round, bots, wins, draws): Self::Sent) -> Option<Self> {
        Some(Self { game, group, round, bots: bots[..].try_into().ok()?, trust: Trust { wins, draws } })
    }
}

impl Wire for Finished {
    type Sent = (
        Sent<GameRecord>,
        Vec<Sent<Effort>>,
        Vec<Sent<Fault>>,
        Vec<Sent<Decision>>,
        (Option<usize>, bool, bool),
        bool,
    );

    fn send(self) -> Self::Sent {
        let Self { record, efforts, faults, decisions, forecasts, is_timed, stands_from: _ } = self;
        let Forecasts { winner, draw, early_draw } = forecasts;
        let forecasts = (winner.map(Seat::index), draw, early_draw);
        (record.send(), send_all(efforts), send_all(faults), send_all(decisions), forecasts, is_timed)
    }

    fn receive(
        (record, efforts, faults, decisions, (winner, draw, early_draw), is_timed): Self::Sent,
    ) -> Option<Self> {
        Some(Self {
            record: GameRecord::receive(record)?,
            efforts: receive_all::<Effort, _>(efforts)?,
            faults: receive_all::<Fault, _>(faults)?,
            decisions: receive_all::<Decision, _>(decisions)?,
            forecasts: Forecasts { winner: winner.map(Seat::at), draw, early_draw },
            is_timed,
            stands_from: None,
        })
    }
}

impl Wire for GameRecord {
    type Sent = (u64, u64, Vec<usize>, String, String, [String; 4], u32, String, String);

    fn send(self) -> Self::Sent {
        let Self { game, group, bots, outcome, cause, forfeits, plies, start, moves } = self;
        let forfeits = forfeits.map(|kind| kind.map_or("", Forfeit::word).into());
        (game, group, bots.to_vec(), outcome.to_string(), cause.word().into(), forfeits, plies, start, moves)
    }

    fn receive(
        (game, group, bots, outcome, cause, forfeits, plies, start, moves): Self::Sent,
    ) -> Option<Self> {
        let (bots, forfeits) = (bots[..].try_into().ok()?, forfeits.map(|word| Forfeit::from_word(&word)));
        let (outcome, cause) = (parse_outcome(&outcome)?, Cause::from_word(&cause)?);
        Some(Self { game, group, bots, outcome, cause, forfeits, plies, start, moves })
    }
}

impl Wire for Effort {
    type Sent = ([u64; 4], [Duration; 3], Option<(Duration, u64)>);

    fn send(self) -> Self::Sent {
        let Self { moves, time, longest, nodes, depth, late_moves, lateness, resources } = self;
        (
            [moves, nodes, depth, late_moves],
            [time, longest, lateness],
            resources.map(|own| (own.cpu, own.peak_mib)),
        )
    }

    fn receive(
        ([moves, nodes, depth, late_moves], [time, longest, lateness], resources): Self::Sent,
    ) -> Option<Self> {
        let resources = resources.map(|(cpu, peak_mib)| Resources { cpu, peak_mib });
        Some(Self { moves, time, longest, nodes, depth, late_moves, lateness, resources })
    }
}

impl Wire for Fault {
    type Sent = (usize, String, String, Option<String>);

    fn send(self) -> Self::Sent {
        (self.seat.index(), self.kind.word().into(), self.cause, self.transcript)
    }

    fn receive((seat, kind, cause, transcript): Self::Sent) -> Option<Self> {
        Some(Self { seat: Seat::at(seat), kind: Forfeit::from_word(&kind)?, cause, transcript })
    }
}

impl Wire for Decision {
    /// The score is one of the last three: centipieces, plies to a mate, or chances.
    type Sent = (u32, usize, String, String, u32, u64, Option<i32>, Option<i32>, Option<Vec<f32>>);

    fn send(self) -> Self::Sent {
        let Self { ply, seat, position, chosen, score, depth, nodes } = self;
        let (centipieces, mate, chances) = match score {
            Some(Score::Centipieces(value)) => (Some(value), None, None),
            Some(Score::Mate(plies)) => (None, Some(plies), None),
            Some(Score::Chances(chances)) => (None, None, Some(chances.to_vec())),
            _ => (None, None, None),
        };
        (ply, seat.index(), position, chosen, depth, nodes, centipieces, mate, chances)
    }

    fn receive(
        (ply, seat, position, chosen, depth, nodes, centipieces, mate, chances): Self::Sent,
    ) -> Option<Self> {
        let chances = chances.map(|chances| Score::Chances(Chances::new(&chances)));
        let score = centipieces.map(Score::Centipieces).or(mate.map(Score::Mate)).or(chances);
        Some(Self { ply, seat: Seat::at(seat), position, chosen, score, depth, nodes })
    }
}
