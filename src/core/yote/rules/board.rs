//! Squares and bitboards. Bit `rank * 6 + file` stands for a square, so `a1` is bit 0.

use std::fmt;

pub(crate) const FILES: u32 = 6;
pub(crate) const RANKS: u32 = 5;
pub const SQUARES: usize = (FILES * RANKS) as usize;

pub(crate) const ALL: u32 = (1 << SQUARES) - 1;
pub(crate) const RANK_1: u32 = (1 << FILES) - 1;
pub(crate) const FILE_A: u32 = ALL / RANK_1;
pub(crate) const FILE_F: u32 = FILE_A << (FILES - 1);

/// One of the thirty squares. `Display` writes its name, such as `c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    #[inline(always)]
    #[doc(hidden)]
    pub const fn at(index: u32) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn bit(self) -> u32 {
        1u32.wrapping_shl(self.0 as u32)
    }

    /// The square `offset` bits away, which must be on the board.
    #[inline(always)]
    pub(crate) const fn offset(self, offset: i8) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }

    /// Reads two lower-case bytes such as `c3`.
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        match *text {
            [file @ b'a'..=b'f', rank @ b'1'..=b'5'] => Some(Self((rank - b'1') * FILES as u8 + file - b'a')),
            _ => None,
        }
    }

    pub(crate) fn letters(self) -> [u8; 2] {
        [b'a' + self.0 % FILES as u8, b'1' + self.0 / FILES as u8]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [file, rank] = self.letters().map(char::from);
        write!(f, "{file}{rank}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    East,
    West,
    North,
    South,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::East, Self::West, Self::North, Self::South];

    #[inline(always)]
    pub(crate) const fn offset(self) -> i8 {
        [1, -1, FILES as i8, -(FILES as i8)][self as usize]
    }

    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Moves every square of `set` one step; those that leave the board vanish.
    #[inline(always)]
    pub(crate) const fn shift(self, set: u32) -> u32 {
        match self {
            Self::East => (set & !FILE_F) << 1,
            Self::West => (set & !FILE_A) >> 1,
            Self::North => (set << FILES) & ALL,
            Self::South => set >> FILES,
        }
    }

    /// Where a piece of `jumpers` lands after jumping one of `targets` in this direction.
    #[inline(always)]
    pub(crate) const fn landings(self, jumpers: u32, targets: u32, empty: u32) -> u32 {
        self.shift(self.shift(jumpers) & targets) & empty
    }
}

/// Combines `each` over the four directions, unrolled.
#[inline(always)]
pub(crate) fn by_direction<T>(mut each: impl FnMut(Direction) -> T) -> [T; 4] {
    [each(Direction::East), each(Direction::West), each(Direction::North), each(Direction::South)]
}

/// The squares orthogonally beside any of `set`.
#[inline(always)]
pub(crate) const fn neighbours(set: u32) -> u32 {
    Direction::East.shift(set)
        | Direction::West.shift(set)
        | Direction::North.shift(set)
        | Direction::South.shift(set)
}

/// The pieces of `targets` that some piece of `jumpers` could jump.
#[inline(always)]
pub(crate) fn jumpable(jumpers: u32, targets: u32, empty: u32) -> u32 {
    use Direction::{East, North, South, West};
    let across = East.shift(jumpers) & West.shift(empty) | West.shift(jumpers) & East.shift(empty);
    let along = North.shift(jumpers) & South.shift(empty) | South.shift(jumpers) & North.shift(empty);
    (across | along) & targets
}

/// The squares of `set`, lowest first.
#[inline(always)]
pub fn squares(set: u32) -> Squares {
    Squares(set)
}

pub struct Squares(u32);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::at(self.0.trailing_zeros());
        self.0 &= self.0 - 1;
        Some(square)
    }
}

/// How many ways the board maps onto itself.
pub const SYMMETRIES: usize = 4;

/// `set` under a symmetry: bit 0 of `symmetry` mirrors the files, and bit 1 the ranks.
#[inline(always)]
pub(crate) const fn reflect(set: u32, symmetry: usize) -> u32 {
    const fn half_turn(set: u32) -> u32 {
        set.reverse_bits() >> (32 - SQUARES)
    }
    const fn mirror_ranks(set: u32) -> u32 {
        let outer = (set & RANK_1) << 24 | set >> 24 & RANK_1;
        let inner = (set & RANK_1 << 6) << 12 | set >> 12 & RANK_1 << 6;
        outer | inner | set & RANK_1 << 12
    }
    match symmetry % SYMMETRIES {
        0 => set,
        1 => half_turn(mirror_ranks(set)),
        2 => mirror_ranks(set),
        _ => half_turn(set),
    }
}
