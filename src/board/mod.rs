//! The local web board.
