//! Yote's rule options.

use crate::game::RuleOption;

/// What happens to a side that has pieces but no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Blocked {
    Pass,
    Loss,
    Count,
}

pub(crate) const RULE_OPTIONS: &[RuleOption] = &[
    RuleOption::check("MandatoryCapture", false),
    RuleOption::check("RemoveFromHand", false),
    RuleOption::check("ThreePieceDraw", false),
    RuleOption::combo("Blocked", &["pass", "loss", "count"]),
    RuleOption::spin("QuietLimit", 100, 10, 1000),
];
