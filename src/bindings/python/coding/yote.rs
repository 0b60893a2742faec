//! The coding of Yote.

use super::{Action, Coded};
use crate::game::{History, Seat};
use crate::yote::{Move, PIECES, Parts, Position, Removal, Square};

const TRAVEL: Action = 30;
const REMOVE: Action = 150;
const REMOVE_FROM_HAND: Action = 180;
const PASS: Action = 181;
const PLANES: usize = 8;
/// How a step east, west, north or south changes the square's number.
const STEPS: [isize; 4] = [1, -1, 6, -6];

#[inline(always)]
fn travel(from: Square, to: Square) -> Action {
    let (from, to) = (from.index() as Action, to.index() as Action);
    TRAVEL + 4 * from + 2 * Action::from(from.abs_diff(to) > 2) + Action::from(to < from)
}

impl Coded for Position {
    const ACTIONS: usize = PASS as usize + 1;

    fn shape(&self) -> Vec<usize> {
        vec![5, 6, PLANES]
    }

    #[inline(always)]
    fn spell(mv: Move) -> (Action, Option<Action>) {
        match mv.parts() {
            Parts::Place { to } => (to.index() as Action, None),
            Parts::Step { from, to } => (travel(from, to), None),
            Parts::Jump { from, to, removal, .. } => match removal {
                Removal::Board(square) => (travel(from, to), Some(REMOVE + square.index() as Action)),
                Removal::Hand => (travel(from, to), Some(REMOVE_FROM_HAND)),
                _ => (travel(from, to), None),
            },
            _ => (PASS, None),
        }
    }

    fn observe(history: &History<Self>, seat: Seat, begun: Option<Action>, out: &mut [f32]) {
        let (position, enemy) = (history.position(), Seat::at(1 - seat.index()));
        let hand = |seat| position.in_hand(seat) as f32 / f32::from(PIECES);
        // A jump is progress, so it ends the quiet plies and every repetition.
        let unless_begun = |share: f32| if begun.is_some() { 0.0 } else { share.min(1.0) };
        let vacant = [
            0.0,
            0.0,
            hand(seat),
            hand(enemy),
            f32::from(position.mover() == seat),
            f32::from(begun.is_some()),
            unless_begun(position.quiet_plies() as f32 / position.quiet_limit() as f32),
            unless_begun((history.repetitions() - 1) as f32 / 2.0),
        ];
        let (squares, _) = out.as_chunks_mut::<PLANES>();
        squares.fill(vacant);
        for (plane, owner) in [seat, enemy].into_iter().enumerate() {
            position.squares(owner).for_each(|square| squares[square.index()][plane] = 1.0);
        }
        if let Some(jump) = begun.map(|action| usize::from(action - TRAVEL)) {
            let [from, over, to] =
                [0, 1, 2].map(|steps| (jump / 4).wrapping_add_signed(steps * STEPS[jump % 4]));
            (squares[to], squares[from], squares[over]) = (squares[from], vacant, vacant);
        }
    }
}
