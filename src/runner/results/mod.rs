//! From finished games to ratings, tables and reports.
