//! Takes the organiser's folders out of a message that is to be published.

use std::path::{Path, is_separator};

/// `text` with each absolute path cut down to its last name.
pub(crate) fn without_folders(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        let may_begin = kept.is_empty() || kept.ends_with(ends_word) || kept.ends_with("file://");
        let is_path =
            Path::new(rest).is_absolute() && !rest.chars().nth(1).is_none_or(|next| " /*".contains(next));
        match may_begin && is_path {
            true => rest = rest[folders(rest)..].trim_start_matches(is_separator),
            false => {
                kept.push(letter);
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    kept
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || "'\"`‘’“”()[]=,".contains(letter)
}

/// The length of the folders with which `text` begins. Only the disk can tell a space in one from the path's end.
fn folders(text: &str) -> usize {
    let line = text.lines().next().unwrap_or_default();
    let ends = || line.match_indices(is_separator).map(|(at, _)| at + 1);
    let known = ends().take_while(|&end| Path::new(&line[..end]).is_dir()).last().unwrap_or(0);
    let word = known + line[known..].find(ends_word).unwrap_or(line.len() - known);
    ends().take_while(|&end| end <= word).last().unwrap_or(line.len())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn paths_lose_their_folders_and_all_else_stays() {
        let home = tempfile::Builder::new().prefix("Ann Lee (2)").tempdir().unwrap();
        let text = format!(
            "{}/cy.toml, line 1: File \"/gone/bob/a.py\" in a/b /* c / d */ //e",
            home.path().display()
        );
        assert_eq!(without_folders(&text), "cy.toml, line 1: File \"a.py\" in a/b /* c / d */ //e");
    }
}
