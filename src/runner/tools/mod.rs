//! Tools built on matches: opening books, tuning and calibration.
