//! A Yote position, and how a move changes it.

use super::Move;
use super::board::{ALL, jumpable, neighbours};
use super::moves::HAND;
use super::options::Blocked;
use crate::game::{Ending, GameName, Outcome, Reason, Rules, Seat};
use crate::seed::mix;

/// The pieces that each side starts with.
pub const PIECES: u8 = 12;

/// The rule options that Yote reads, small enough to travel in every position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed)]
pub struct HouseRules {
    pub(crate) quiet_limit: u16,
    flags: u8,
}

impl HouseRules {
    const PHASED: u8 = 1;
    const MANDATORY_CAPTURE: u8 = 2;
    const REMOVE_FROM_HAND: u8 = 4;
    const THREE_PIECE_DRAW: u8 = 8;
    const BLOCKED_LOSS: u8 = 16;
    const BLOCKED_COUNT: u8 = 32;

    pub fn of(rules: &Rules) -> Self {
        let flags = [
            (rules.game() == GameName::YotePhased, Self::PHASED),
            (rules.is_on("MandatoryCapture"), Self::MANDATORY_CAPTURE),
            (rules.is_on("RemoveFromHand"), Self::REMOVE_FROM_HAND),
            (rules.is_on("ThreePieceDraw"), Self::THREE_PIECE_DRAW),
            (rules.number("Blocked") == Blocked::Loss as u16, Self::BLOCKED_LOSS),
            (rules.number("Blocked") == Blocked::Count as u16, Self::BLOCKED_COUNT),
        ];
        let flags = flags.into_iter().filter(|&(on, _)| on).map(|(_, flag)| flag).sum();
        Self { quiet_limit: rules.number("QuietLimit"), flags }
    }

    /// No house rule, and no quiet limit.
    #[inline(always)]
    pub(crate) fn plain(phased: bool) -> Self {
        Self { quiet_limit: u16::MAX, flags: if phased { Self::PHASED } else { 0 } }
    }

    /// All but the quiet limit, for a key.
    #[inline(always)]
    pub(crate) fn bits(self) -> u8 {
        self.flags
    }

    #[inline(always)]
    pub(crate) fn phased(self) -> bool {
        self.flags & Self::PHASED != 0
    }

    #[inline(always)]
    pub(crate) fn mandatory_capture(self) -> bool {
        self.flags & Self::MANDATORY_CAPTURE != 0
    }

    #[inline(always)]
    pub(crate) fn remove_from_hand(self) -> bool {
        self.flags & Self::REMOVE_FROM_HAND != 0
    }

    #[inline(always)]
    pub(crate) fn three_piece_draw(self) -> bool {
        self.flags & Self::THREE_PIECE_DRAW != 0
    }

    #[inline(always)]
    pub(crate) fn blocked(self) -> Blocked {
        match self.flags & (Self::BLOCKED_LOSS | Self::BLOCKED_COUNT) {
            0 => Blocked::Pass,
            Self::BLOCKED_LOSS => Blocked::Loss,
            _ => Blocked::Count,
        }
    }

    #[inline(always)]
    fn only_capture_ends_the_game(self) -> bool {
        self.flags & (Self::THREE_PIECE_DRAW | Self::BLOCKED_LOSS | Self::BLOCKED_COUNT) == 0
    }

    /// Whether this is `yote` with no house rule that changes moves or endings.
    #[inline(always)]
    pub(super) fn is_plain(self) -> bool {
        self.flags == 0
    }
}

/// A position of `yote` or `yote-phased`. Use it through [`Game`](crate::game::Game).
//
// "We" are the side to move throughout.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    us: u32,
    them: u32,
    quiet: u16,
    our_hand: u8,
    their_hand: u8,
    black_to_move: bool,
    rules: HouseRules,
}

impl Position {
    /// A position from unchecked parts, each pair with the mover's first.
    #[inline(always)]
    pub(crate) fn from_parts(
        rules: HouseRules,
        boards: [u32; 2],
        hands: [u8; 2],
        mover: Seat,
        quiet: u16,
    ) -> Self {
        let ([us, them], [our_hand, their_hand]) = (boards, hands);
        Self { us, them, quiet, our_hand, their_hand, black_to_move: mover == Seat::P2, rules }
    }

    #[inline(always)]
    pub(crate) fn us(&self) -> u32 {
        self.us
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn them(&self) -> u32 {
        self.them
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn empty(&self) -> u32 {
        ALL ^ (self.us | self.them)
    }

    #[inline(always)]
    pub(crate) fn our_hand(&self) -> u8 {
        self.our_hand
    }

    #[inline(always)]
    pub(crate) fn their_hand(&self) -> u8 {
        self.their_hand
    }

    /// Our pieces, board and hand together.
    #[inline(always)]
    #[doc(hidden)]
    pub fn our_pieces(&self) -> u32 {
        self.us.count_ones() + u32::from(self.our_hand)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn their_pieces(&self) -> u32 {
        self.them.count_ones() + u32::from(self.their_hand)
    }

    /// Plies since the last placement or capture.
    #[inline(always)]
    #[doc(hidden)]
    pub fn quiet(&self) -> u16 {
        self.quiet
    }

    #[inline(always)]
    pub(crate) fn rules(&self) -> HouseRules {
        self.rules
    }

    /// The side to move, also when the game is over.
    #[inline(always)]
    pub fn mover(&self) -> Seat {
        Seat::at(self.black_to_move.into())
    }

    /// Whether the mover may only place.
    #[inline(always)]
    #[doc(hidden)]
    pub fn must_place(&self) -> bool {
        self.rules.phased() && self.our_hand > 0
    }

    /// The enemy pieces that we can jump now.
    #[inline(always)]
    #[doc(hidden)]
    pub fn targets(&self) -> u32 {
        if self.must_place() { 0 } else { jumpable(self.us, self.them, self.empty()) }
    }

    /// Our pieces that the enemy could jump if we passed.
    #[inline(always)]
    #[doc(hidden)]
    pub fn threatened(&self) -> u32 {
        if self.rules.phased() && self.their_hand > 0 {
            0
        } else {
            jumpable(self.them, self.us, self.empty())
        }
    }

    #[inline(always)]
    pub(super) fn is_blocked(&self) -> bool {
        self.our_hand == 0 && neighbours(self.us) & self.empty() == 0 && self.targets() == 0
    }

    /// The ending that leaves no legal move, if there is one.
    #[inline(always)]
    pub fn ending(&self) -> Option<Ending> {
        let both_have_pieces =
            (self.us | u32::from(self.our_hand) != 0) & (self.them | u32::from(self.their_hand) != 0);
        if both_have_pieces & self.rules.only_capture_ends_the_game() {
            return None;
        }
        let (ours, theirs) = (self.our_pieces(), self.their_pieces());
        let we_win = Outcome::Win(self.mover());
        let they_win = Outcome::Win(Seat::at((!self.black_to_move).into()));
        let (outcome, reason) = match self.rules.blocked() {
            _ if ours == 0 => (they_win, Reason::Captured),
            _ if theirs == 0 => (we_win, Reason::Captured),
            _ if self.rules.three_piece_draw() && ours.max(theirs) <= 3 => {
                (Outcome::Draw, Reason::ThreePieces)
            }
            Blocked::Pass => return None,
            _ if !self.is_blocked() => return None,
            Blocked::Count if ours == theirs => (Outcome::Draw, Reason::Blocked),
            Blocked::Count if ours > theirs => (we_win, Reason::Blocked),
            _ => (they_win, Reason::Blocked),
        };
        Some(Ending { outcome, reason })
    }

    #[inline(always)]
    pub(super) fn after(&self, mv: Move) -> Self {
        let jumped = u32::from(mv.is_jump()) << mv.jumped().index();
        self.after_change(1 << mv.origin() | 1 << mv.destination(), jumped | 1 << mv.removed())
    }

    /// The position after we toggle the bits `moved` and take the bits `taken`; bit 30 is a hand.
    #[inline(always)]
    pub(super) fn after_change(&self, moved: u32, taken: u32) -> Self {
        let progress = (moved & 1 << HAND | taken & ALL) != 0;
        Self {
            us: self.them & !taken,
            them: (self.us ^ moved) & ALL,
            quiet: if progress { 0 } else { self.quiet.saturating_add(1) },
            our_hand: self.their_hand.wrapping_sub((taken >> HAND & 1) as u8),
            their_hand: self.our_hand.wrapping_sub((moved >> HAND & 1) as u8),
            black_to_move: !self.black_to_move,
            rules: self.rules,
        }
    }

    #[inline(always)]
    pub(crate) fn with_quiet(&self, quiet: u16) -> Self {
        Self { quiet, ..*self }
    }

    /// The same position with its rules rebuilt from a constant, so that the compiler drops every
    /// test of a house rule in the code that follows. The rules must be plain.
    #[inline(always)]
    pub(super) fn known_plain(&self) -> Self {
        Self { rules: HouseRules { flags: 0, ..self.rules }, ..*self }
    }

    #[inline(always)]
    pub(super) fn hash(&self) -> u64 {
        let boards = u64::from(self.us) << 32 | u64::from(self.them);
        let rest =
            u64::from(self.our_hand) << 9 | u64::from(self.their_hand) << 1 | u64::from(self.black_to_move);
        mix(boards ^ (rest + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}
