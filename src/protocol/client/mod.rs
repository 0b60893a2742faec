//! A child engine process, spoken to with deadlines.
