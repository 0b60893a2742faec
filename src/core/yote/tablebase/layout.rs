//! Numbering the boards of one material, with mirror images sharing a number.
//!
//! The side with fewer pieces on the board leads. Its set of squares is reflected to the smallest of
//! its four images, which picks a row. The other side's set, reflected alike, is ranked among the
//! squares left free, which picks a column.

use std::sync::LazyLock;

use super::MAX_PIECES;
use super::material::Material;
use crate::yote::rules::board::{SQUARES, SYMMETRIES, reflect, squares};

const MAX_LEADERS: usize = MAX_PIECES as usize / 2;

/// `CHOOSE[k][n]` is the number of ways to pick `k` of `n` squares.
static CHOOSE: [[u32; 32]; MAX_PIECES as usize] = {
    let mut choose = [[0; 32]; MAX_PIECES as usize];
    choose[0] = [1; 32];
    let mut k = 1;
    while k < choose.len() {
        let mut n = 1;
        while n < 32 {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    choose
};

/// How many sets of the same size are smaller numbers than `set`.
#[inline(always)]
fn rank(set: u32) -> usize {
    let (mut rank, mut size) = (0, 0);
    for square in squares(set) {
        size += 1;
        rank += CHOOSE[size % CHOOSE.len()][square.index() % 32];
    }
    rank as usize
}

/// The set of `size` squares with this rank.
#[inline(always)]
fn unrank(rank: usize, size: usize) -> u32 {
    let (mut rest, mut set) = (rank as u32, 0);
    for choose in CHOOSE[1..=size].iter().rev() {
        // Counting, unlike a search, has no branch to mispredict.
        let mut square = 0;
        for &sets in &choose[1..] {
            square += u32::from(sets <= rest);
        }
        rest -= choose[square as usize % 32];
        set |= 1 << square;
    }
    set
}

/// `set` renumbered as if the squares of `gaps` did not exist.
#[inline(always)]
fn close_gaps(mut set: u32, gaps: u32) -> u32 {
    let mut unseen = gaps;
    while unseen != 0 {
        let below = (unseen - 1) & !unseen;
        set = set & below | set >> 1 & !below;
        unseen = (unseen & (unseen - 1)) >> 1;
    }
    set
}

/// The inverse of `close_gaps`.
#[inline(always)]
fn open_gaps(mut set: u32, gaps: u32) -> u32 {
    for gap in squares(gaps) {
        let below = gap.bit() - 1;
        set = set & below | (set & !below) << 1;
    }
    set
}

/// Where a leading set belongs.
#[derive(Clone, Copy)]
struct Image {
    row: u16,
    /// A bit for each symmetry that turns the set into its row's.
    symmetries: u8,
}

/// The rows for one number of leading pieces.
struct Rows {
    sets: Vec<u32>,
    by_rank: Vec<Image>,
}

static ROWS: [LazyLock<Rows>; MAX_LEADERS + 1] = [
    LazyLock::new(|| Rows::new(0)),
    LazyLock::new(|| Rows::new(1)),
    LazyLock::new(|| Rows::new(2)),
    LazyLock::new(|| Rows::new(3)),
    LazyLock::new(|| Rows::new(4)),
];

impl Rows {
    fn new(size: usize) -> Self {
        let mut rows = Self { sets: Vec::new(), by_rank: Vec::new() };
        for set in (0..CHOOSE[size][SQUARES] as usize).map(|rank| unrank(rank, size)) {
            let images: [u32; SYMMETRIES] = std::array::from_fn(|symmetry| reflect(set, symmetry));
            let smallest = images.into_iter().fold(set, u32::min);
            // Sets come in ascending order, so a row's own set is met before its images.
            if smallest == set {
                rows.sets.push(set);
            }
            let row = rows.sets.partition_point(|&earlier| earlier < smallest) as u16;
            let symmetries =
                images.iter().zip(0..).map(|(&image, bit)| u8::from(image == smallest) << bit).sum();
            rows.by_rank.push(Image { row, symmetries });
        }
        rows
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    rows: &'static Rows,
    columns: usize,
    followers: usize,
    mover_leads: bool,
}

impl Layout {
    pub(super) fn new(material: Material) -> Self {
        let [ours, theirs] = material.board.map(usize::from);
        let (leaders, followers) = (ours.min(theirs), ours.max(theirs));
        let columns = CHOOSE[followers][SQUARES - leaders] as usize;
        Self { rows: &ROWS[leaders], columns, followers, mover_leads: ours <= theirs }
    }

    /// The number of entries, a few of which stand for no board.
    pub(super) fn entries(&self) -> usize {
        self.rows.sets.len() * self.columns
    }

    /// The entry for the mover's squares and the other side's.
    #[inline(always)]
    pub(super) fn index(&self, boards: [u32; 2]) -> usize {
        let [leading, following] = self.reorder(boards);
        let Image { row, symmetries } = self.rows.by_rank[rank(leading)];
        let mut smallest = reflect(following, symmetries.trailing_zeros() as usize);
        // A symmetric leading set leaves a choice of reflections, and the other side's set settles it.
        for symmetry in squares((symmetries & (symmetries - 1)).into()) {
            smallest = smallest.min(reflect(following, symmetry.index()));
        }
        let row = usize::from(row);
        row * self.columns + rank(close_gaps(smallest, self.rows.sets[row]))
    }

    /// The boards at an entry. `index` leads back here only when `weight` is not 0.
    #[inline(always)]
    pub(super) fn boards(&self, index: usize) -> [u32; 2] {
        let leading = self.rows.sets[index / self.columns];
        self.reorder([leading, open_gaps(unrank(index % self.columns, self.followers), leading)])
    }

    /// How many boards share the entry that `boards` came from; 0 when they use another entry.
    #[inline(always)]
    pub(super) fn weight(&self, boards: [u32; 2]) -> u64 {
        let [leading, following] = self.reorder(boards);
        let mut unchanged = 1;
        for symmetry in 1..SYMMETRIES {
            if reflect(leading, symmetry) == leading {
                let image = reflect(following, symmetry);
                if image < following {
                    return 0;
                }
                unchanged += u64::from(image == following);
            }
        }
        SYMMETRIES as u64 / unchanged
    }

    /// Turns a pair with the mover's first into one with the leader's first, or back.
    #[inline(always)]
    fn reorder(&self, [first, second]: [u32; 2]) -> [u32; 2] {
        if self.mover_leads { [first, second] } else { [second, first] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_has_one_entry_which_its_images_share() {
        for board in [[0, 0], [0, 3], [1, 1], [2, 1], [1, 3], [2, 2]] {
            let layout = Layout::new(Material { board, hand: [1, 1] });
            let mut covered = 0;
            for index in 0..layout.entries() {
                let boards = layout.boards(index);
                assert_eq!(boards.map(|set| set.count_ones() as u8), board);
                assert_eq!(layout.index(boards) == index, layout.weight(boards) > 0);
                for symmetry in 0..SYMMETRIES {
                    assert_eq!(layout.index(boards.map(|set| reflect(set, symmetry))), layout.index(boards));
                }
                covered += layout.weight(boards);
            }
            let [ours, theirs] = board.map(usize::from);
            assert_eq!(covered, u64::from(CHOOSE[ours][SQUARES] * CHOOSE[theirs][SQUARES - ours]));
        }
    }

    #[test]
    fn the_largest_materials_are_numbered_to_their_last_entry() {
        for board in [[4, 4], [5, 3], [2, 6], [7, 1], [0, 7]] {
            let layout = Layout::new(Material { board, hand: [0, 0] });
            for index in (0..layout.entries()).rev().step_by(layout.entries() / 2000) {
                let boards = layout.boards(index);
                assert_eq!((boards[0] | boards[1]).count_ones(), u32::from(board[0] + board[1]));
                assert_eq!(layout.index(boards) == index, layout.weight(boards) > 0);
            }
        }
    }
}
