//! Tools built on matches and their results.

pub(crate) mod books;
