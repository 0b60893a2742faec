//! Which column of a table holds what.

use super::Columns;
use super::words::{self, is_in, key, names_side, side_in};
use crate::suggest::excerpt;

pub(super) const SEATS: [&str; 4] = ["p1", "p2", "p3", "p4"];
const VERDICTS: [&str; 4] = ["result", "winner", "loser", "score1"];

/// Why a row is no header of games. Of several rows, the one of the highest `rank` is reported.
pub(super) struct Mismatch {
    pub(super) rank: usize,
    pub(super) cause: String,
}

impl Mismatch {
    /// The rank of a row that surely is the header.
    pub(super) const CERTAIN: usize = usize::MAX;

    fn certain(cause: String) -> Self {
        Self { rank: Self::CERTAIN, cause }
    }
}

#[derive(Clone, Default)]
pub(super) struct Layout {
    headers: Vec<String>,
    keys: Vec<String>,
    roles: Vec<(&'static str, usize)>,
    /// The words for each seat, as far as its header shows them.
    sides: Vec<&'static str>,
    /// Whether `--columns` said which side is first.
    pub(super) is_ordered: bool,
    /// Whether `p1` and `p2` are the columns of the winner and the loser.
    pub(super) is_winner_first: bool,
}

impl Layout {
    pub(super) fn new(headers: &[String], columns: &Columns) -> Result<Self, Mismatch> {
        let keys = headers.iter().map(|header| key(header)).collect();
        let mut layout = Self { headers: headers.into(), keys, ..Self::default() };
        let given = columns.among(headers);
        layout.roles = given.iter().flatten().copied().collect();
        if let Some(cause) = given.into_iter().find_map(Result::err) {
            return Err(layout.lacks(&cause));
        }
        if let Some((role, at)) = layout.roles.iter().find(|&&(role, at)| layout.role_of(at) != Some(role)) {
            let header = excerpt(&headers[*at]);
            return Err(Mismatch::certain(format!(
                "--columns gives '{header}' for {role} and for another role"
            )));
        }
        let is_verdict_given = layout.has_verdict();
        layout.find_sides()?;
        if layout.has("score1") != layout.has("score2") {
            return Err(Mismatch::certain(
                "--columns needs both score1 and score2, or one cell as result".into(),
            ));
        } else if !is_verdict_given {
            layout.find_verdicts()?;
        }
        words::DETAILS.iter().try_for_each(|(role, headers)| layout.find(role, headers))?;
        if !layout.has_verdict() && !layout.is_winner_first {
            let advice = "give --columns with result=HEADER, winner=HEADER, or score1=HEADER,score2=HEADER";
            return Err(layout.lacks(&format!("no column is known to hold the result; {advice}")));
        }
        Ok(layout)
    }

    pub(super) fn column(&self, role: &str) -> Option<usize> {
        self.roles.iter().find(|(own, _)| *own == role).map(|&(_, at)| at)
    }

    pub(super) fn has(&self, role: &str) -> bool {
        self.column(role).is_some()
    }

    /// Fit to quote in a message.
    pub(super) fn header(&self, role: &str) -> String {
        self.column(role).map_or(role.into(), |at| excerpt(&self.headers[at]))
    }

    /// The seat that a word such as `home`, `H` or `model_a` stands for in this table.
    pub(super) fn seat_of(&self, key: &str) -> Option<usize> {
        let word = key.strip_suffix("team").unwrap_or(key);
        let headed = SEATS.iter().position(|seat| self.column(seat).is_some_and(|at| self.keys[at] == key));
        let is_number = word.contains(|c: char| c.is_ascii_digit());
        let worded = || self.sides.iter().position(|side| !is_number && is_in(side, word));
        headed.filter(|_| !key.is_empty()).or_else(worded).filter(|_| !self.is_winner_first)
    }

    /// Whether the first seat goes by this word of `words::SIDES`.
    pub(super) fn begins_with(&self, word: &str) -> bool {
        self.sides.first().is_some_and(|side| is_in(side, word))
    }

    /// Whether the sides' columns stand in another order than their seats, which the user has not given.
    pub(super) fn is_reversed(&self) -> bool {
        !self.is_ordered && !SEATS.iter().filter_map(|seat| self.column(seat)).is_sorted()
    }

    pub(super) fn numbers_seats(&self) -> bool {
        self.begins_with("0") || self.begins_with("1")
    }

    /// Whether the order of the sides says nothing of who moved first.
    pub(super) fn lacks_seats(&self) -> bool {
        let is_winner = self.column("p1").is_some_and(|at| self.keys[at].starts_with("winn"));
        self.is_winner_first || is_winner || self.begins_with("player")
    }

    fn has_verdict(&self) -> bool {
        VERDICTS.iter().any(|role| self.has(role))
    }

    fn role_of(&self, at: usize) -> Option<&'static str> {
        self.roles.iter().find(|&&(_, own)| own == at).map(|&(role, _)| role)
    }

    /// The columns that have no role yet, and a header that fits.
    fn free(&self, fits: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.keys.len()).filter(|&at| self.role_of(at).is_none() && fits(&self.keys[at])).collect()
    }

    fn lacks(&self, cause: &str) -> Mismatch {
        let headers = Vec::from_iter(self.headers.iter().filter(|header| !header.is_empty()));
        let shown = Vec::from_iter(headers.iter().take(30).map(|header| excerpt(header))).join(", ");
        let more = if headers.len() > 30 { ", …" } else { "" };
        let known = self.roles.iter().filter(|(role, _)| !words::DETAILS.iter().any(|(own, _)| own == role));
        Mismatch {
            rank: (known.count() << 20) + headers.len(),
            cause: format!("{cause}. The headers: {shown}{more}"),
        }
    }

    /// Gives `role` to the only one of these columns, if there is any.
    fn take(&mut self, role: &'static str, columns: &[usize]) -> Result<(), Mismatch> {
        match *columns {
            _ if self.has(role) => {}
            [] => {}
            [at] => self.roles.push((role, at)),
            [a, b, ..] => {
                let is_detail = words::DETAILS.iter().any(|(own, _)| *own == role);
                let advice = if is_detail { "remove one" } else { "choose with --columns" };
                let (a, b) = (a + 1, b + 1);
                return Err(Mismatch::certain(format!("columns {a} and {b} are both {role}; {advice}")));
            }
        }
        Ok(())
    }

    /// Gives `role` to the column with the earliest of these headers.
    fn find(&mut self, role: &'static str, headers: &str) -> Result<(), Mismatch> {
        headers.split(' ').try_for_each(|header| self.take(role, &self.free(|key| key == header)))
    }

    /// Gives `role` to the column of this side's name, or else to that of its id.
    fn find_name(&mut self, role: &'static str, side: &str) -> Result<(), Mismatch> {
        let wants_id = self.column("p1").is_some_and(|at| is_id(&self.keys[at]));
        let mut columns = self.free(|key| names_side(key, side));
        columns.sort_by_key(|&at| (is_id(&self.keys[at]) != wants_id, self.keys[at].len()));
        let best = columns.first().map(|&at| self.keys[at].clone());
        best.map_or(Ok(()), |header| self.find(role, &header))
    }

    fn find_sides(&mut self) -> Result<(), Mismatch> {
        self.is_ordered = SEATS.iter().any(|seat| self.has(seat));
        if self.is_ordered {
            for (number, seat) in (1..).zip(SEATS) {
                self.find(seat, &format!("{seat} player{number}"))?;
            }
            let family = |at: usize| {
                let key = &self.keys[at];
                words::SIDES.iter().filter_map(move |family| {
                    Some((family, family.iter().find(|side| names_side(key, side))?))
                })
            };
            if let (Some(p1), Some(p2)) = (self.column("p1"), self.column("p2")) {
                let mut shared = family(p1).filter_map(|(own, first)| {
                    family(p2)
                        .find(|&(other, second)| other == own && second != first)
                        .map(|(_, second)| [*first, *second])
                });
                // `p1` and `p2` also fit the family that counts from 0, which comes first.
                self.sides = shared.next_back().map_or(Vec::new(), Vec::from);
            }
        } else if !(self.has("winner") && self.has("loser")) {
            let tiers = [|key: &str| is_in(words::PLAIN_SIDES, key), |key: &str| !is_id(key), |_: &str| true];
            tiers
                .into_iter()
                .try_for_each(|tier| if self.has("p1") { Ok(()) } else { self.find_family(tier) })?;
        }
        if !self.has("p1") && !self.is_ordered {
            self.find_name("winner", words::WINNER)?;
            self.find_name("loser", words::LOSER)?;
            (self.is_winner_first, self.sides) = (true, vec![words::WINNER, words::LOSER]);
            for (role, _) in &mut self.roles {
                *role = match *role {
                    "winner" => "p1",
                    "loser" => "p2",
                    other => other,
                };
            }
        }
        if !self.has("p1") || !self.has("p2") {
            let advice = "give --columns with p1=HEADER,p2=HEADER or winner=HEADER,loser=HEADER";
            return Err(self.lacks(&format!("no two columns are known to hold the players; {advice}")));
        }
        Ok(())
    }

    fn find_family(&mut self, tier: fn(&str) -> bool) -> Result<(), Mismatch> {
        let seats = |family: &[&str]| {
            let columns = family.iter().map(|side| self.free(|key| tier(key) && names_side(key, side)));
            Vec::from_iter(columns.take_while(|columns| !columns.is_empty()))
        };
        let mut found =
            words::SIDES.iter().map(|family| (family, seats(family))).filter(|(_, seats)| seats.len() > 1);
        let Some((family, seats)) = found.next() else { return Ok(()) };
        // Seats that count from 0 hold those that count from 1.
        if let Some((_, rival)) =
            found.find(|(_, rival)| !rival.iter().all(|columns| seats.contains(columns)))
        {
            let [a, b, c, d] =
                [&seats[0], &seats[1], &rival[0], &rival[1]].map(|at| excerpt(&self.headers[at[0]]));
            return Err(Mismatch::certain(format!(
                "the players could be '{a}' and '{b}', or '{c}' and '{d}'; choose with --columns p1=HEADER,p2=HEADER"
            )));
        }
        self.sides = family[..seats.len()].into();
        SEATS.into_iter().zip(seats).try_for_each(|(seat, columns)| self.take(seat, &columns))
    }

    fn find_verdicts(&mut self) -> Result<(), Mismatch> {
        self.find("result", words::RESULT)?;
        if !self.is_winner_first && !self.begins_with("winnertie") {
            self.find_name("winner", words::WINNER)?;
        }
        if !self.has_verdict() && !self.is_winner_first {
            self.find_name("loser", words::LOSER)?;
        }
        let is_decided = self.has_verdict();
        let mut pairs = self.score_pairs(words::SCORE_FORMS);
        if !is_decided {
            // Where there are both goals and points, only a column called score settles which decide.
            if pairs.first().is_none_or(|&[at, _]| !self.keys[at].contains("score")) {
                pairs.extend(self.score_pairs(words::POINTS_FORMS));
                pairs.truncate(if pairs.len() > 1 { 0 } else { 1 });
            }
            if pairs.is_empty() {
                pairs.extend(self.repeated_scores()?);
            }
        }
        match pairs.first().filter(|_| !self.has("p3")) {
            Some(&[first, second]) => self.roles.extend([("score1", first), ("score2", second)]),
            None if !is_decided => self.find("result", words::SCORE_CELL)?,
            None => {}
        }
        Ok(())
    }

    /// The columns of the two sides in each of `forms` that the table has.
    fn score_pairs(&self, forms: &str) -> Vec<[usize; 2]> {
        let sides =
            if self.begins_with("winnertie") { &[words::WINNER, words::LOSER] } else { &self.sides[..] };
        let column = |form, seat: usize| {
            let is_side = |word: &str| {
                let is_known =
                    sides.get(seat).is_some_and(|side| is_in(side, word) || names_side(word, side));
                is_known || self.column(SEATS[seat]).is_some_and(|at| self.keys[at] == word)
            };
            <[usize; 1]>::try_from(self.free(|key| side_in(form, key).is_some_and(is_side))).ok()
        };
        forms.split(' ').filter_map(|form| Some([column(form, 0)?[0], column(form, 1)?[0]])).collect()
    }

    /// `PTS` and `PTS`, or `PTS` and `PTS.1` as pandas saves them, or `Score 1` and `Score 2`.
    fn repeated_scores(&self) -> Result<Option<[usize; 2]>, Mismatch> {
        let named = |header| self.free(|key| key.trim_end_matches(['1', '2']) == header).try_into().ok();
        let found = words::REPEATED_SCORES.split(' ').find_map(named);
        let Some([a, b]) = found.filter(|&[a, b]: &[usize; 2]| self.keys[a] <= self.keys[b]) else {
            return Ok(None);
        };
        let [first, second] = ["p1", "p2"].map(|seat| self.column(seat));
        // Each beside its side, the scores can only follow the columns.
        let is_beside = (Some(a)..Some(b)).contains(&first) || (Some(a)..Some(b)).contains(&second);
        if self.is_reversed() && self.keys[b].ends_with('2') && !is_beside {
            let (score, usual, other) = (excerpt(&self.headers[a]), self.header("p1"), self.header("p2"));
            return Err(Mismatch::certain(format!(
                "'{score}' could be that of '{other}' or of '{usual}'; give that side as p1, with score1 and score2, \
                 in --columns"
            )));
        }
        Ok(Some(if first < second { [a, b] } else { [b, a] }))
    }
}

fn is_id(key: &str) -> bool {
    key.ends_with("id") || key.starts_with("teamid")
}
