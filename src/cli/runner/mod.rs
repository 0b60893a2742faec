//! The `yote-runner` command line.
