//! Playing below full strength.
