//! The `yote-board` command line.
