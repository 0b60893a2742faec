//! The `yote-engine` command line.
