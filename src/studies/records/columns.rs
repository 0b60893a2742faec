//! `--columns`: the headers that the user gives for the roles of a table.

use std::str::FromStr;

use super::words::key;
use crate::suggest::excerpt;

const ROLES: [&str; 9] = ["p1", "p2", "p3", "p4", "result", "winner", "loser", "score1", "score2"];

/// Each role's header. It is read from `ROLE=HEADER,…`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns(Vec<(&'static str, String)>);

impl FromStr for Columns {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut columns = Self::default();
        for part in text.split(',').filter(|part| !part.trim().is_empty()) {
            match (part.split_once('='), columns.0.last_mut()) {
                (Some((role, header)), _) => columns.set(role, header)?,
                // A header may hold a comma.
                (None, Some((_, header))) => *header += &format!(",{part}"),
                (None, None) => return Err("write ROLE=HEADER, such as p1=Home,p2=Away,result=Score".into()),
            }
        }
        Ok(columns)
    }
}

impl Columns {
    pub(crate) fn set(&mut self, role: &str, header: &str) -> Result<(), String> {
        let Some(role) = ROLES.into_iter().find(|known| known.eq_ignore_ascii_case(role.trim())) else {
            return Err(format!("'{}' is no role; the roles are {}", excerpt(role), ROLES.join(", ")));
        };
        if self.0.iter().any(|&(other, _)| other == role) {
            return Err(format!("{role} is given twice"));
        }
        self.0.push((role, header.trim().into()));
        Ok(())
    }

    /// Each role with its place among `headers`, or else why it has none.
    pub(super) fn among(&self, headers: &[String]) -> Vec<Result<(&'static str, usize), String>> {
        self.0.iter().map(|(role, header)| Ok((*role, place(header, headers)?))).collect()
    }
}

/// A header is spelt as in the file or loosely, and `PTS#2` is the second column named `PTS`.
fn place(wanted: &str, headers: &[String]) -> Result<usize, String> {
    let named = |name: &str| {
        let exact = headers.iter().any(|header| header == name) || key(name).is_empty();
        let fits = |header: &str| if exact { header == name } else { key(header) == key(name) };
        Vec::from_iter((0..headers.len()).filter(|&at| fits(&headers[at])))
    };
    let nth =
        |(name, nth): (&str, &str)| named(name).get(nth.parse::<usize>().ok()?.checked_sub(1)?).copied();
    match (wanted.rsplit_once('#').and_then(nth), &named(wanted)[..], excerpt(wanted)) {
        (Some(at), ..) | (None, &[at], _) => Ok(at),
        (None, [], name) => Err(format!("--columns names '{name}', and there is no such column")),
        (None, _, name) => Err(format!("several columns are '{name}'; write '{name}#1' or '{name}#2'")),
    }
}
