//! The groups that a league has chosen so far.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::arena::as_text::stored_as_text;
use crate::arena::lineups::Lineup;
use crate::seed;
use crate::suggest::excerpt;

/// The line-up of each group, in order. As text, bots count from 1: `1-2 1-3 2-3`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pairings(pub(crate) Vec<Lineup>);

impl fmt::Display for Pairings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const IN_A_LINE: usize = 12;
        let word = |lineup: &Lineup| Vec::from_iter(lineup.iter().map(|bot| (bot + 1).to_string())).join("-");
        self.0
            .chunks(IN_A_LINE)
            .try_for_each(|line| writeln!(f, "{}", Vec::from_iter(line.iter().map(word)).join(" ")))
    }
}

impl FromStr for Pairings {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lineup = |word: &str| {
            let mut lineup = Lineup::new();
            for bot in word.split('-') {
                lineup.try_push(bot.parse::<u16>().ok()?.checked_sub(1)?).ok()?;
            }
            lineup.is_sorted_by(|a, b| a < b).then_some(lineup)
        };
        let read = |word| lineup(word).ok_or_else(|| format!("'{}' is no line-up", excerpt(word)));
        text.split_whitespace().map(read).collect::<Result<_, _>>().map(Self)
    }
}

stored_as_text!(Pairings);

impl Pairings {
    /// Each group's line-up and round. A line-up's rounds follow one another from a start of its own, so
    /// that it goes through a whole book, and no published game shows the opening of a later one.
    pub(crate) fn with_rounds(&self) -> impl Iterator<Item = (&Lineup, Range<u64>)> {
        let mut next = HashMap::new();
        (0..).zip(&self.0).map(move |(group, lineup)| {
            let round = next.entry(lineup).or_insert(seed::mix(group + 1) >> 16);
            *round += 1;
            (lineup, *round - 1..*round)
        })
    }
}
