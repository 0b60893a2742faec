//! Options, levels, and the session that turns commands into replies.

mod yote;
mod yut;
