//! Yut Nori's rule options.

use crate::game::RuleOption;

/// Whether a piece is home on reaching the start station or on passing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finish {
    Reach,
    Pass,
}

pub(crate) const RULE_OPTIONS: &[RuleOption] = &[
    RuleOption::spin("Players", 2, 2, 4),
    RuleOption::spin("Pieces", 4, 1, 4),
    RuleOption::check("BackDo", false),
    RuleOption::combo("Finish", &["reach", "pass"]),
    RuleOption::check("DoubleThrow", true),
    RuleOption::combo("Shortcuts", &["forced", "optional"]),
    RuleOption::check("Retrace", false),
];
