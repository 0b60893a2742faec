//! The options that an engine declares in its handshake.

use std::ops::RangeInclusive;

use crate::suggest::{excerpt, nearest};

/// Beyond this the handshake is a flood.
const MOST_OPTIONS: usize = 10_000;
const LONGEST_DECLARATION: usize = 4096;

#[derive(Debug)]
enum Values {
    Check,
    Spin(RangeInclusive<i128>),
    Combo(Vec<String>),
    Any,
}

#[derive(Debug, Default)]
pub(crate) struct Declared {
    options: Vec<(String, Values)>,
    /// The name, least, most and default of each that gives all three, as it writes them.
    ranges: Vec<[String; 4]>,
}

impl Declared {
    /// Takes note of an `option` line, and says whether `line` was a well-formed one.
    pub(crate) fn read(&mut self, line: &str) -> bool {
        if line.len() > LONGEST_DECLARATION || self.options.len() == MOST_OPTIONS {
            return false;
        }
        let words: Vec<_> = line.split_whitespace().collect();
        let ["option", "name", rest @ ..] = &words[..] else { return false };
        let (name, kind) = rest.split_at(rest.iter().position(|&word| word == "type").unwrap_or(rest.len()));
        let word = |key| kind.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
        let bound = |key| word(key)?.parse().ok();
        if let [Some(least), Some(most), Some(default)] = ["min", "max", "default"].map(word) {
            self.ranges.push([name.join(" "), least.into(), most.into(), default.into()]);
        }
        let values = match kind.get(1) {
            Some(&"check") => Values::Check,
            Some(&"spin") => {
                Values::Spin(bound("min").unwrap_or(i128::MIN)..=bound("max").unwrap_or(i128::MAX))
            }
            Some(&"combo") if kind.contains(&"var") => Values::Combo(
                kind.split(|&word| word == "var").skip(1).map(|choice| choice.join(" ")).collect(),
            ),
            _ => Values::Any,
        };
        self.options.push((name.join(" "), values));
        !name.is_empty() && kind.len() > 1
    }

    fn find(&self, name: &str) -> Option<&(String, Values)> {
        self.options.iter().find(|(declared, _)| declared.eq_ignore_ascii_case(name))
    }

    /// An option's range as `LOW..HIGH`, and its default.
    pub(crate) fn range(&self, name: &str) -> Option<(String, f64)> {
        let [_, least, most, default] = self.ranges.iter().find(|own| own[0].eq_ignore_ascii_case(name))?;
        Some((format!("{least}..{most}"), default.parse().ok()?))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The line that sets an option, in the engine's own spelling, or why it cannot be set.
    pub(crate) fn command(&self, name: &str, value: &str) -> Result<String, String> {
        let Some((name, values)) = self.find(name) else {
            let nearest = nearest(name, self.options.iter().map(|(name, _)| name.as_str()));
            let hint = nearest.map(|name| format!("; the nearest is '{}'", excerpt(name)));
            return Err(format!(
                "it does not declare the option '{}'{}",
                excerpt(name),
                hint.unwrap_or_default()
            ));
        };
        let value = values.admit(value).map_err(|expected| {
            format!("it does not declare {}={}: it takes {expected}", excerpt(name), excerpt(value))
        })?;
        Ok(format!("setoption name {name} value {value}"))
    }

    /// The line that sets `Seed` to `seed`, folded into its range, if there is such an option.
    pub(crate) fn seed_command(&self, seed: u32) -> Option<String> {
        let (name, values) = self.find("Seed")?;
        let seed = match (i128::from(seed), values) {
            (seed, Values::Spin(range)) if !range.contains(&seed) && !range.is_empty() => {
                range.start() + seed % range.end().saturating_sub(*range.start()).saturating_add(1)
            }
            (seed, _) => seed,
        };
        Some(format!("setoption name {name} value {seed}"))
    }
}

impl Values {
    fn admit<'a>(&'a self, value: &'a str) -> Result<&'a str, String> {
        let same = |choice: &&str| choice.eq_ignore_ascii_case(value);
        match self {
            Self::Check => ["true", "false"].into_iter().find(same).ok_or_else(|| "true or false".into()),
            Self::Spin(range) if value.parse().is_ok_and(|number| range.contains(&number)) => Ok(value),
            Self::Spin(range) => Err(format!("a whole number from {} to {}", range.start(), range.end())),
            Self::Combo(choices) => (choices.iter().map(String::as_str).find(same))
                .ok_or_else(|| format!("one of {}", excerpt(&choices.join(", ")))),
            Self::Any => Ok(value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_checked_and_sent_as_the_engine_spells_them() {
        let mut declared = Declared::default();
        assert!(declared.read("option name Play Style type combo default Calm var Calm var Very Wild"));
        assert!(declared.read("option name seed type spin default 1 min 1 max 100"));
        assert_eq!(
            declared.command("play style", "very wild").as_deref(),
            Ok("setoption name Play Style value Very Wild")
        );
        assert!(declared.command("Play Style", "odd").is_err_and(|error| error.contains("Calm, Very Wild")));
        assert!(declared.command("Sead", "1").is_err_and(|error| error.contains("nearest is 'seed'")));
        assert_eq!(declared.seed_command(1234).as_deref(), Some("setoption name seed value 35"));
    }
}
