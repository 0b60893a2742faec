//! What the net sees. Every jump runs along a rank or a file, so the board is given as the content
//! of its eleven lines: one input for each way to fill each line, threats and all.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::cpu::lanes::Lanes;
use crate::cpu::{Cpu, Portable};
use crate::game::Seat;
use crate::yote::rules::Blocked;
use crate::yote::rules::board::{FILE_A, FILES, RANK_1, RANKS, SYMMETRIES, reflect};
use crate::yote::{HouseRules, PIECES, Position};

pub const LINES: usize = (RANKS + FILES) as usize;

/// The squares of each rank, then of each file.
const MASKS: [u32; LINES] = {
    let mut masks = [0; LINES];
    let mut line = 0;
    while line < LINES as u32 {
        masks[line as usize] = if line < RANKS { RANK_1 << (FILES * line) } else { FILE_A << (line - RANKS) };
        line += 1;
    }
    masks
};

/// The number of each line's first pattern, then the number of patterns.
const FIRST_PATTERN: [u16; LINES + 1] = {
    let mut first = [0; LINES + 1];
    let mut line = 0;
    while line < LINES {
        first[line + 1] = first[line] + 3u16.pow(MASKS[line].count_ones());
        line += 1;
    }
    first
};

pub const PATTERNS: usize = FIRST_PATTERN[LINES] as usize;
pub const RANK_PATTERNS: usize = FIRST_PATTERN[1] as usize;

/// The patterns of each line.
pub fn line_patterns() -> impl Iterator<Item = Range<usize>> {
    (0..LINES).map(|line| FIRST_PATTERN[line].into()..FIRST_PATTERN[line + 1].into())
}

/// A pattern for each line, and zeros to fill a vector.
pub(crate) type Patterns = [u16; 16];

const EMPTY_PATTERNS: Patterns = {
    let (mut patterns, mut line) = ([0; _], 0);
    while line < LINES {
        patterns[line] = FIRST_PATTERN[line];
        line += 1;
    }
    patterns
};

/// What the pieces on each rank add to each line's pattern, whose squares are its digits in base 3.
#[repr(align(32))]
struct Digits([[Patterns; 1 << FILES]; RANKS as usize]);

static DIGITS: Digits = {
    let mut digits = [[[0; _]; _]; _];
    let mut at = 0;
    while at < (RANKS * FILES) << FILES {
        let (rank, file, pieces) = ((at >> FILES) / FILES, (at >> FILES) % FILES, at as usize % (1 << FILES));
        if pieces >> file & 1 != 0 {
            digits[rank as usize][pieces][rank as usize] += 3u16.pow(file);
            digits[rank as usize][pieces][(RANKS + file) as usize] += 3u16.pow(rank);
        }
        at += 1;
    }
    Digits(digits)
};

#[inline(always)]
fn patterns(cpu: impl Cpu, us: u32, them: u32) -> Patterns {
    let lanes = |patterns: &Patterns| Lanes::new(cpu, bytemuck::cast(*patterns));
    let mut patterns = lanes(&EMPTY_PATTERNS);
    for (rank, digits) in DIGITS.0.iter().enumerate() {
        let on_rank = |side: u32| lanes(&digits[(side >> (FILES as usize * rank) & RANK_1) as usize]);
        patterns = patterns.add(on_rank(us)).add(on_rank(them).add(on_rank(them)));
    }
    bytemuck::cast(patterns.0)
}

/// Visits every pattern in order, as its line and the squares of each side.
pub fn for_each_pattern(mut visit: impl FnMut(usize, u32, u32)) {
    for (line, &mask) in MASKS.iter().enumerate() {
        for mut digits in 0..FIRST_PATTERN[line + 1] - FIRST_PATTERN[line] {
            let mut sides = [0; 3];
            for square in crate::yote::rules::board::squares(mask) {
                sides[usize::from(digits % 3)] |= square.bit();
                digits /= 3;
            }
            visit(line, sides[1], sides[2]);
        }
    }
}

/// What each pattern becomes under each symmetry of the board.
pub fn reflections() -> Vec<[u16; SYMMETRIES]> {
    let images = MASKS.map(|mask| -> [usize; SYMMETRIES] {
        std::array::from_fn(|symmetry| {
            MASKS.iter().take_while(|&&other| other != reflect(mask, symmetry)).count()
        })
    });
    let mut reflections = Vec::with_capacity(PATTERNS);
    for_each_pattern(|line, us, them| {
        reflections.push(std::array::from_fn(|symmetry| {
            patterns(Portable, reflect(us, symmetry), reflect(them, symmetry))[images[line][symmetry]]
        }));
    });
    reflections
}

const COUNTS: usize = PIECES as usize + 1;
/// Plies left to the quiet limit count in steps of this many, up to `CLOCKS` steps.
const CLOCK_STEP: u16 = 10;
const CLOCKS: usize = 9;
const HOUSE_RULES: usize = 4;

/// The inputs that no symmetry changes: hands in each variant, piece totals, clock and house rules.
pub const FACTS: usize = 3 * COUNTS * COUNTS + CLOCKS + HOUSE_RULES;
/// The game's stages, which each have their own later layers.
pub const STAGES: usize = 4;

#[inline(always)]
pub(super) fn clock(position: &Position) -> u8 {
    (position.rules().quiet_limit.saturating_sub(position.quiet()) / CLOCK_STEP).min(CLOCKS as u16 - 1) as u8
}

/// A position reduced to what the net sees, from the mover's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Inputs {
    pub(crate) us: u32,
    pub them: u32,
    hands: [u8; 2],
    clock: u8,
    /// A bit for each house rule that the net knows, then one for placing in `yote-phased`.
    flags: u8,
}

impl Inputs {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let rules = position.rules();
        let flags = u8::from(rules.mandatory_capture())
            | u8::from(rules.remove_from_hand() && position.our_hand() | position.their_hand() != 0) << 1
            | u8::from(rules.three_piece_draw()) << 2
            | u8::from(rules.blocked() != Blocked::Pass) << 3
            | u8::from(position.must_place()) << HOUSE_RULES;
        let hands = [position.our_hand(), position.their_hand()];
        Self { us: position.us(), them: position.them(), hands, clock: clock(position), flags }
    }

    /// A position with the same placements and steps, whatever its house rules were.
    #[inline(always)]
    pub fn position(&self) -> Position {
        Position::from_parts(HouseRules::plain(self.placing()), [self.us, self.them], self.hands, Seat::P1, 0)
    }

    #[inline(always)]
    pub fn patterns(&self, cpu: impl Cpu) -> Patterns {
        patterns(cpu, self.us, self.them)
    }

    #[inline(always)]
    fn totals(&self) -> [usize; 2] {
        let total = |board: u32, hand: u8| board.count_ones() as usize + usize::from(hand);
        [total(self.us, self.hands[0]), total(self.them, self.hands[1])]
    }

    /// How many more pieces the mover has.
    #[inline(always)]
    pub fn lead(&self) -> i32 {
        let [ours, theirs] = self.totals();
        ours as i32 - theirs as i32
    }

    #[inline(always)]
    fn placing(&self) -> bool {
        self.flags >> HOUSE_RULES != 0
    }

    #[inline(always)]
    pub fn for_each_fact(&self, mut visit: impl FnMut(usize)) {
        let pair = |table: usize, [ours, theirs]: [usize; 2]| (table * COUNTS + ours) * COUNTS + theirs;
        visit(pair(usize::from(self.placing()), [self.hands[0].into(), self.hands[1].into()]));
        visit(pair(2, self.totals()));
        visit(3 * COUNTS * COUNTS + usize::from(self.clock));
        let mut rules = self.flags % (1 << HOUSE_RULES);
        while rules != 0 {
            visit(FACTS - HOUSE_RULES + rules.trailing_zeros() as usize);
            rules &= rules - 1;
        }
    }

    #[inline(always)]
    pub fn stage(&self) -> usize {
        let crowded = (self.us | self.them).count_ones() > 11;
        if self.hands != [0, 0] { usize::from(!self.placing()) } else { 3 - usize::from(crowded) }
    }
}
