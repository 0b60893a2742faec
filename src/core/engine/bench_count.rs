//! The signature of the search: it changes whenever play does.

/// The node count that `yote-engine bench` ends with.
pub const BENCH_NODES: u64 = 1_775_663;
