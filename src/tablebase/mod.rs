//! Solved Yote endgames.
