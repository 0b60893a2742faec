//! Numbers the arrangements of one player's pieces, and the positions that two of them make.

use std::ops::Range;

use crate::yut::rules::Finish;
use crate::yut::rules::MAX_PIECES;
use crate::yut::rules::board::{HOME, PLACES, Place, START, WAITING};
use crate::yut::{Team, Variant};

/// Every forward move goes to an earlier place in this list. A place's index is its rank.
const BY_RANK: [Place; 30] = [
    START, 19, 18, 17, 16, 15, 28, 27, 24, 23, 22, 26, 25, 21, 20, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3,
    2, 1, WAITING,
];
/// Stands for a piece that is home.
pub(super) const NO_RANK: u8 = PLACES as u8 - 1;

/// `TERMS[n][rank]` counts the ways to put `n + 1` pieces on the ranks below `rank`. Summed over pieces in
/// ascending order, these number an arrangement among those of as many pieces.
const TERMS: [[u16; PLACES]; MAX_PIECES] = {
    let mut terms = [[0; PLACES]; MAX_PIECES];
    let mut entry = 0;
    while entry < MAX_PIECES * PLACES {
        let (n, rank) = (entry / PLACES, entry % PLACES);
        if rank > 0 {
            terms[n][rank] = terms[n][rank - 1] + if n == 0 { 1 } else { terms[n - 1][rank] };
        }
        entry += 1;
    }
    terms
};

/// One player's pieces.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub(super) team: Team,
    /// Ascending, with `NO_RANK` for the pieces that are home.
    pub(super) ranks: [u8; MAX_PIECES],
    /// A bit for the rank of each station that it holds.
    pub(super) stations: u32,
    /// How many pieces are not home.
    pub(super) left: usize,
}

/// The positions in which one side is the rival, and so is not to throw.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// Each rank, counting only the places that the rival leaves free.
    free_ranks: [u8; PLACES],
    /// Where the movers with one piece left begin, those with two, and so on.
    starts: [usize; MAX_PIECES + 1],
}

impl Row {
    /// Where the positions lie in which the mover has at most `left` pieces left.
    #[inline(always)]
    pub(super) fn span(&self, left: usize) -> Range<usize> {
        self.starts[0]..self.starts[left]
    }

    /// The part of a mover's entry that is due to its foremost piece.
    #[inline(always)]
    pub(super) fn foremost(&self, mover: &Side) -> usize {
        self.free_ranks[usize::from(mover.ranks[0]) % PLACES].into()
    }

    /// The rest of it. A mover that shares a station with the rival gets the entry of some other mover.
    #[inline(always)]
    pub(super) fn followers(&self, mover: &Side) -> usize {
        let free_rank = |n: usize| usize::from(self.free_ranks[usize::from(mover.ranks[n]) % PLACES]);
        let term = |n: usize| usize::from(TERMS[n][free_rank(n) % PLACES]);
        self.starts[mover.left - 1] + term(1) + term(2) + term(3)
    }
}

/// Sides are numbered by pieces left and then by rank, so every forward move lowers the number, and 0 has won.
pub(super) struct Index {
    pub(super) variant: Variant,
    pub(super) sides: Vec<Side>,
    pub(super) rows: Vec<Row>,
    pub(super) positions: usize,
    ranks: [u8; PLACES],
    /// The number of the first side with so many pieces left.
    firsts: [usize; MAX_PIECES + 2],
}

impl Index {
    pub(super) fn new(variant: Variant) -> Self {
        let places = &BY_RANK[usize::from(variant.finish == Finish::Reach)..];
        let mut ranks = [NO_RANK; PLACES];
        (0..).zip(places).for_each(|(rank, &place)| ranks[usize::from(place)] = rank);
        let firsts = [0; MAX_PIECES + 2];
        let mut index = Self { variant, sides: Vec::new(), rows: Vec::new(), positions: 0, ranks, firsts };
        for left in 0..=usize::from(variant.pieces) {
            index.add_sides(places, [HOME; MAX_PIECES], left);
            index.firsts[left + 1] = index.sides.len();
        }
        for number in 0..index.sides.len() {
            index.add_row(index.sides[number], places.len());
        }
        index
    }

    /// Adds every way to put the first `unplaced` pieces on `places`, none above the piece after it.
    fn add_sides(&mut self, places: &[Place], mut pieces: [Place; MAX_PIECES], unplaced: usize) {
        let Some(piece) = unplaced.checked_sub(1) else {
            let side = self.side(Team::sorted(pieces));
            return self.sides.push(side);
        };
        for (rank, &place) in places.iter().enumerate() {
            pieces[piece] = place;
            self.add_sides(&places[..=rank], pieces, piece);
        }
    }

    fn add_row(&mut self, rival: Side, places: usize) {
        let taken_below = |rank: usize| (rival.stations & ((1 << rank) - 1)).count_ones() as usize;
        let free_ranks =
            std::array::from_fn(|rank| if rank < places { (rank - taken_below(rank)) as u8 } else { 0 });
        let mut starts = [self.positions; MAX_PIECES + 1];
        for left in 1..=MAX_PIECES {
            if rival.left > 0 && left <= self.variant.pieces.into() {
                self.positions += usize::from(TERMS[left - 1][places - taken_below(places)]);
            }
            starts[left] = self.positions;
        }
        self.rows.push(Row { free_ranks, starts });
    }

    #[inline]
    pub(super) fn side(&self, team: Team) -> Side {
        let ranks = Team::sorted(team.stations().map(|place| self.ranks[usize::from(place)])).stations();
        let off_board = 1 << NO_RANK | 1 << self.ranks[usize::from(WAITING)];
        let stations = ranks.iter().fold(0, |bits, rank| bits | 1 << rank) & !off_board;
        Side { team, ranks, stations, left: MAX_PIECES - team.count(HOME) }
    }

    #[inline]
    pub(super) fn number(&self, team: Team) -> usize {
        let Side { ranks, left, .. } = self.side(team);
        let terms = (0..left).map(|n| usize::from(TERMS[n][usize::from(ranks[n])]));
        self.firsts[left] + terms.sum::<usize>()
    }

    pub(super) fn rank(&self, place: Place) -> usize {
        self.ranks[usize::from(place)].into()
    }

    /// The numbers of the sides with `left` pieces left.
    pub(super) fn with_left(&self, left: usize) -> Range<usize> {
        self.firsts[left]..self.firsts[left + 1]
    }

    /// Where the value lies for `mover` about to throw. Neither has won.
    #[inline]
    pub(super) fn entry(&self, mover: Team, rival: Team) -> usize {
        let (row, mover) = (&self.rows[self.number(rival)], self.side(mover));
        row.foremost(&mover) + row.followers(&mover)
    }
}
