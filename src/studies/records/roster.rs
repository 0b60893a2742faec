//! The players of result files, however their names were spelt.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::arena::tally::MAX_BOTS;
use crate::report::name_key;
use crate::suggest::excerpt;

const LONGEST_NAME: usize = 500;

#[derive(Default)]
pub(super) struct Roster {
    names: Vec<String>,
    by_spelling: HashMap<String, u16>,
    by_key: HashMap<String, u16>,
    /// The first player of each key, with spacing, the width of letters and a last full stop left aside.
    by_letters: HashMap<String, u16>,
}

impl Roster {
    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    /// The player's number, and a warning the first time that a spelling comes close to another.
    pub(super) fn enter(&mut self, spelling: &str) -> Result<(u16, Option<String>), String> {
        if let Some(&bot) = self.by_spelling.get(spelling) {
            return Ok((bot, None));
        }
        let (name, key): (String, _) = (spelling.nfc().collect(), name_key(spelling));
        if name.chars().count() > LONGEST_NAME {
            return Err(format!("the name '{}' is over {LONGEST_NAME} characters", excerpt(&name)));
        }
        let (bot, doubt) = match self.by_key.get(&key) {
            Some(&bot) => {
                let known = &self.names[usize::from(bot)];
                let doubt = format!(
                    "took '{}' for '{}', which differs only in letter case",
                    excerpt(&name),
                    excerpt(known)
                );
                (bot, (*known != name).then_some(doubt))
            }
            None => self.add(name, key)?,
        };
        self.by_spelling.insert(spelling.into(), bot);
        Ok((bot, doubt))
    }

    fn add(&mut self, name: String, key: String) -> Result<(u16, Option<String>), String> {
        if self.names.len() == MAX_BOTS {
            return Err(format!("there are more bots than the limit of {MAX_BOTS}"));
        }
        let bot = self.names.len() as u16;
        let is_gap = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}');
        let letters: String = key.nfkc().filter(|&c| !is_gap(c)).collect();
        let twin = *self.by_letters.entry(letters.trim_end_matches('.').into()).or_insert(bot);
        let doubt = self.names.get(usize::from(twin)).map(|known| {
            let (name, known) = (excerpt(&name), excerpt(known));
            format!("'{name}' and '{known}' differ only in spacing, width or a last full stop, and are rated as two players")
        });
        self.by_key.insert(key, bot);
        self.names.push(name);
        Ok((bot, doubt))
    }
}
