//! Hints for misspelt names.

/// The valid name closest to `word`, ignoring case.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    names.into_iter().min_by_key(|name| strsim::damerau_levenshtein(&word, &name.to_lowercase()))
}

/// `word` made fit to quote in a message: short, and without control characters.
pub fn excerpt(word: &str) -> String {
    const LONGEST: usize = 60;
    let mut short: String =
        word.chars().take(LONGEST).map(|c| if c.is_control() { '?' } else { c }).collect();
    if word.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}
