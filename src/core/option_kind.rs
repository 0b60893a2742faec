//! The values that an option takes. Rule options and the engine's own are read and declared alike.

/// Each value is held as a number: 0 or 1, the number itself, or the index of a word.
#[derive(Clone, Copy, Debug)]
pub enum OptionKind {
    Check,
    Spin(i128, i128),
    Combo(&'static [&'static str]),
}

const CHECK_WORDS: &[&str] = &["false", "true"];

impl OptionKind {
    /// The value that `text` gives, in any letter case, or what the option takes instead.
    pub(crate) fn read(self, text: &str) -> Result<i128, String> {
        match self {
            Self::Check => Self::Combo(CHECK_WORDS).read(text),
            Self::Spin(min, max) => (text.parse().ok())
                .filter(|number| (min..=max).contains(number))
                .ok_or_else(|| format!("a whole number from {min} to {max}")),
            Self::Combo(words) => (words.iter().position(|word| word.eq_ignore_ascii_case(text)))
                .map(|index| index as i128)
                .ok_or_else(|| format!("one of {}", words.join(", "))),
        }
    }

    pub(crate) fn text(self, value: i128) -> String {
        match self {
            Self::Check => CHECK_WORDS[value as usize].into(),
            Self::Spin(..) => value.to_string(),
            Self::Combo(words) => words[value as usize].into(),
        }
    }

    /// The words of an `option` line from `type` on.
    pub(crate) fn declaration(self, default: &str) -> String {
        match self {
            Self::Check => format!("type check default {default}"),
            Self::Spin(min, max) => format!("type spin default {default} min {min} max {max}"),
            Self::Combo(words) => format!("type combo default {default} var {}", words.join(" var ")),
        }
    }
}
