//! Builds the Yote search that the options ask for.
