//! The numbers that an option may take, written `LOW..HIGH`.

use std::fmt;
use std::str::FromStr;

use crate::arena::as_text::stored_as_text;
use crate::report::cell::decimal;
use crate::suggest::excerpt;

const LARGEST: f64 = 1e15;

/// Both ends are included. A range written with no decimal point holds only whole numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Range {
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) whole: bool,
}

impl Range {
    pub(crate) fn whole(low: i64, high: i64) -> Self {
        Self { low: low as f64, high: high as f64, whole: true }
    }

    pub(crate) fn width(self) -> f64 {
        self.high - self.low
    }

    pub(crate) fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub(crate) fn clamp(self, value: f64) -> f64 {
        value.clamp(self.low, self.high)
    }

    /// `value` as an engine is given it: whole, or to about five figures of itself or of the range.
    pub(crate) fn text(self, value: f64) -> String {
        if self.whole {
            return decimal(value.round(), 0);
        }
        let size = if self.low > 0.0 { value.min(self.width()) } else { self.width() };
        let text = decimal(value, (4.0 - libm::log10(size).floor()).max(1.0) as usize);
        let short = text.trim_end_matches('0');
        if short.ends_with('.') { format!("{short}0") } else { short.into() }
    }
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| word.trim().parse().ok().filter(|number: &f64| number.abs() <= LARGEST);
        let read = |(low, high): (&str, &str)| {
            let points = low.contains('.') || high.contains('.');
            let (low, high) = (number(low)?, number(high)?);
            let whole = !points && low.fract() == 0.0 && high.fract() == 0.0;
            (low < high).then_some(Self { low, high, whole })
        };
        text.split_once("..").and_then(read).ok_or_else(|| {
            format!(
                "'{}' is not a range: write LOW..HIGH with the lower first, such as 1..500 or 0.1..2.0",
                excerpt(text)
            )
        })
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, high, whole } = *self;
        let point = |end: f64| if !whole && end.fract() == 0.0 { ".0" } else { "" };
        write!(f, "{low}{}..{high}{}", point(low), point(high))
    }
}

stored_as_text!(Range);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_point_makes_a_range_continuous() {
        for (text, middle) in [("1..1e6", "1"), ("-5..5", "1"), ("0.0..2", "1.2346"), ("1e-3..100", "1.2346")]
        {
            let range: Range = text.parse().unwrap();
            assert_eq!(range.text(1.23456), middle);
            assert_eq!(range.to_string().parse(), Ok(range));
        }
        for text in ["5..1", "1..1", "1..", "1-5", "0..inf", "nan..1"] {
            assert!(text.parse::<Range>().is_err());
        }
    }
}
