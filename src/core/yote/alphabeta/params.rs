//! The search's tunable numbers, each declared once.

use super::teams::FEWEST_THREADS;
use crate::search::Tunable;

macro_rules! tunables {
    ($(
        $(#[$doc:meta])*
        $field:ident $name:literal = $default:literal $(else $unguided:literal)?, $min:literal ..= $max:literal;
    )*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Params { $($(#[$doc])* pub(crate) $field: i32),* }

        pub const TUNABLES: &[Tunable] =
            &[$(Tunable { name: $name, default: $default, min: $min, max: $max }),*];

        impl Params {
            /// The defaults for an evaluation with or without a policy, replaced by whatever `chosen` gives
            /// for a name.
            pub fn with(has_policy: bool, chosen: impl Fn(&str) -> Option<i32>) -> Self {
                Self { $($field: chosen($name).unwrap_or($(if !has_policy { $unguided } else)? { $default })),* }
            }

            fn get(&self, name: &str) -> Option<i32> {
                match name { $($name => Some(self.$field),)* _ => None }
            }
        }
    };
}

// Margins are in centipieces. A `…Depth` is the deepest at which a pruning rule acts: 0 turns it off.
// A number after `else` is the default without a policy, where moves are ordered too poorly to prune as much.
tunables! {
    /// Half the width of the first window round the last iteration's score.
    aspiration "Aspiration" = 14, 1..=1000;
    /// How much less than 0 a draw is worth to the side that is searching.
    contempt "Contempt" = 25, -100..=100;
    /// A node whose evaluation beats beta by `base + margin * depth` is not searched.
    reverse_futility_depth "StandingDepth" = 16 else 6, 0..=16;
    reverse_futility_base "StandingBase" = 14 else 0, -100..=100;
    reverse_futility_margin "StandingMargin" = 16 else 24, 0..=300;
    /// That grows by this many 16ths in a level position, and shrinks by as many at 200 centipieces either way.
    reverse_futility_level "StandingLevel" = 6 else 0, 0..=16;
    /// It gains `curve * depth * (depth - 4) / 16`, and `threat` when the mover is threatened.
    reverse_futility_curve "StandingCurve" = 6 else 0, 0..=64;
    reverse_futility_threat "StandingThreat" = 25 else 0, 0..=300;
    /// Only `base + growth * depth² / 16` quiet moves are tried.
    late_depth "LateDepth" = 8, 0..=16;
    late_base "LateBase" = 2 else 3, 1..=40;
    late_growth "LateGrowth" = 4 else 13, 0..=100;
    /// Only `base + depth` captures are tried.
    removal_depth "RemovalDepth" = 5, 0..=16;
    removal_base "RemovalBase" = 2, 0..=20;
    /// Late moves lose `base + growth * ln(depth) * ln(moves)` 256ths of a ply; 0 growth turns it off.
    reduction_base "ReductionBase" = 100 else 145, -256..=512;
    reduction_growth "ReductionGrowth" = 160 else 116, 0..=400;
    /// They lose more where a cutoff is expected, and for leaving a jump or threatening one; less in
    /// the principal line, when threatened, and for a good history.
    reduction_cut "ReductionCut" = 260 else 200, 0..=768;
    reduction_pv "ReductionPv" = 300 else 256, 0..=768;
    reduction_hanging "ReductionHanging" = 350 else 360, 0..=1024;
    reduction_threat "ReductionThreat" = -30 else 160, -512..=768;
    reduction_forced "ReductionForced" = 175, -512..=768;
    reduction_history "ReductionHistory" = 45 else 32, 0..=100;
    /// They lose this much more when the evaluation has not risen since the mover's last turn.
    reduction_worsening "ReductionWorsening" = 128 else 0, 0..=512;
    /// The whole plies that all later moves lose each time that one raises alpha.
    reduction_after_gain "ReductionAfterGain" = 1 else 0, 0..=4;
    /// A move that lost this many plies or more gets one back if it raised the evaluation; 0 turns that off.
    reduction_hindsight "ReductionHindsight" = 3 else 0, 0..=16;
    /// They lose this many 16ths more for each centipiece, up to 100, that the evaluation is short of alpha.
    reduction_deficit "ReductionDeficit" = 90 else 0, 0..=512;
    /// And this much more for each unit of policy gap: the log-odds by which the policy rates them below the best.
    reduction_policy_gap "ReductionDoubt" = 170, 0..=512;
    /// Outside the principal line, a quiet move is skipped when its policy gap, in 256ths, is above
    /// `base + growth * depth - deficit * centipieces short of alpha / 16`.
    policy_gap_base "DoubtBase" = 500, 0..=32767;
    policy_gap_growth "DoubtGrowth" = 90, 0..=1024;
    policy_gap_deficit "DoubtDeficit" = 70, 0..=512;
    /// From this depth, a table move far better than every other gains a ply.
    singular_depth "SingularDepth" = 7 else 6, 3..=64;
    singular_margin "SingularMargin" = 4, 0..=50;
    /// Outside the principal line it gains two, when it is better by this much more.
    singular_double "SingularDouble" = 20 else 32767, 0..=32767;
    /// The plies that it loses where a cutoff is expected, when another move is about as good.
    singular_reduction "SingularReduction" = 1 else 0, 0..=2;
    /// The ordering penalty for each 256th of policy gap.
    policy_gap_order "DoubtOrder" = 18, 1..=64;
    /// The ordering bonus for the move that last cut off at this ply.
    killer_order "KillerOrder" = 1000 else 6000, 0..=20000;
    /// Without a policy, the ordering bonus for a quiet move that threatens a jump.
    threat_order "ThreatOrder" = 2300, -8000..=8000;
    /// The ordering penalty for one that leaves the enemy a jump.
    hanging_order "HangingOrder" = 10000, 0..=20000;
    /// What a cutoff adds to a move's history, for each ply of depth.
    history_bonus "HistoryBonus" = 100, 1..=1000;
    /// How far the evaluation follows what searches found in like positions: by up to 12 centipieces for each unit.
    correction_weight "CorrectionWeight" = 8 else 0, 0..=32;
    /// Nodes up to this depth use the thread's own small table.
    near_depth "NearDepth" = 2, 0..=16;
    /// From this depth, threads share out the moves of a node.
    split_depth "SplitDepth" = 2, 1..=64;
    /// From eight threads, each further team starts this many plies further down the principal line; 0 makes one team.
    team_plies "TeamPlies" = 3 else 0, 0..=16;
    /// Those teams search at least this many plies deeper than the root's last iteration.
    team_lead "TeamLead" = 3, 1..=16;
    /// `NearDepth` with several threads, which gain by sharing more.
    threaded_near_depth "ThreadedNearDepth" = 0, 0..=16;
    /// How many captures quiescence tries in a position; 0 turns quiescence off.
    quiescence_captures "QuiescenceCaptures" = 1 else 2, 0..=300;
}

impl Params {
    pub fn defaults(has_policy: bool) -> Self {
        Self::with(has_policy, |_| None)
    }

    /// The value of the parameter with this declared name, or why the search never reads it.
    pub(crate) fn in_use(&self, name: &str, has_policy: bool, threads: usize) -> Result<i32, &'static str> {
        match name {
            "ThreatOrder" | "HangingOrder" if has_policy => Err("the net's policy orders the moves"),
            _ if name.contains("Doubt") && !has_policy => Err("its evaluation has no policy"),
            "SplitDepth" | "ThreadedNearDepth" if threads == 1 => Err("it has one thread"),
            "TeamPlies" | "TeamLead" if threads < FEWEST_THREADS => Err("it has fewer than eight threads"),
            "TeamLead" if self.team_plies == 0 => Err("TeamPlies is 0"),
            "NearDepth" if threads > 1 => Err("several threads use ThreadedNearDepth"),
            _ if name.starts_with("Standing")
                && name != "StandingDepth"
                && self.reverse_futility_depth == 0 =>
            {
                Err("StandingDepth is 0")
            }
            "LateBase" | "LateGrowth" if self.late_depth == 0 => Err("LateDepth is 0"),
            "RemovalBase" if self.removal_depth == 0 => Err("RemovalDepth is 0"),
            _ if name.starts_with("Reduction") && name != "ReductionGrowth" && self.reduction_growth == 0 => {
                Err("ReductionGrowth is 0")
            }
            _ => self.get(name).ok_or("it belongs to another game"),
        }
    }
}

/// Those for an evaluation with no policy.
impl Default for Params {
    fn default() -> Self {
        Self::defaults(false)
    }
}
