//! The headers and words of other people's tables. A list is text with spaces between its words, each
//! written as `key` makes it. In a form, `#` stands for a word for one side.

/// Families of sides: for each seat, the words that stand for it.
pub(super) const SIDES: &[&[&str]] = &[
    &["0 p0", "1 p1", "2 p2", "3 p3"],
    &["1 p1 one first", "2 p2 two second", "3 p3 three third", "4 p4 four fourth"],
    &["a", "b", "c", "d"],
    &["white w weiß weiss blancs blancas", "black b schwarz noirs negras"],
    &["home h homeneutral heim", "away a visitor visitorneutral visiting v road guest gast"],
    &["host", "guest"],
    &["local", "visitante"],
    &["red r", "blue b"],
    &["challenger", "defender challenged opponent"],
    &["player team name", "opponent opp"],
    &["winnertie", "losertie"],
];

/// The sides of a table that has no other, and the columns that name them in one that has.
pub(super) const WINNER: &str = "winner winning w victor wonby sieger";
pub(super) const LOSER: &str = "loser losing runnerup l verlierer";

/// The headers of a side's name. Those that end in `id` serve only where there is no other.
pub(super) const NAME_FORMS: &str = "# #name name# player# #player player#name #playername team# #team \
    team#name #teamname model# #model model#name bot# #bot agent# engine# #fighter fighter# #username \
    spieler# #id player#id #playerid team#id #teamid teamid#";

/// Where a table has these, no other columns are taken for the sides.
pub(super) const PLAIN_SIDES: &str = "p0 p1 p2 p3 p4 player0 player1 player2 player3 player4 white black";

/// The headers of what a side scored in the game.
pub(super) const SCORE_FORMS: &str =
    "#score score# #goals #goal goals# ft#g #g #runs #result #won winner# #winner";
/// Points may be the standings too, so these count only where no column gives the result.
pub(super) const POINTS_FORMS: &str = "#points points# #pts pts#";
/// Two columns with one of these headers belong to the two sides, in their order.
pub(super) const REPEATED_SCORES: &str = "score pts points goals g runs";

pub(super) const RESULT: &str = "result ftr res results outcome fulltimeresult ftresult matchresult gameresult ergebnis resultado résultat";
/// Both scores in one cell. They may be the winner's first, so they count only where nothing else does.
pub(super) const SCORE_CELL: &str = "score scores ft finalscore fulltime";

/// The columns that add to a game, and their headers.
pub(super) const DETAILS: [(&str, &str); 10] = [
    ("game", "game"),
    ("group", "group"),
    ("rules", "rules"),
    ("reason", "reason termination victorystatus status"),
    ("plies", "plies plycount"),
    ("forfeits", "forfeits"),
    ("opening", "opening"),
    ("start", "start"),
    ("moves", "moves"),
    ("draw", "draw tie isdraw drawn"),
];

pub(super) const DRAW: &str = "draw drawn tie tied remis stalemate tiebothbad bothbad unentschieden d t x";
pub(super) const WIN: &str = "win won w true";
pub(super) const LOSS: &str = "loss lost lose l false";
pub(super) const YES: &str = "true yes y x draw tie";
/// chess.com gives each side a word for its result.
pub(super) const DRAWN_BY: &str = "agreed repetition insufficient 50move timevsinsufficient";
pub(super) const LOST_BY: &str = "checkmated resigned timeout abandoned";

/// What data tools and people write for a missing value.
pub(super) const MISSING: &str = "none na nan null tbd";
pub(super) const UNPLAYED: &str = "postponed pp cancelled canceled scheduled notplayed unplayed notstarted \
    upcoming inprogress ongoing nostart aborted void noresult nocontest";
pub(super) const BYE: &str = "bye spielfrei";
/// What may follow a score without changing who won.
pub(super) const AFTER_SCORE: &str = "aet et ot 2ot 3ot so nv f ff";

/// `text` in lower case, with nothing but its letters and digits.
pub(super) fn key(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn is_in(list: &str, key: &str) -> bool {
    !key.is_empty() && list.split(' ').any(|word| word == key)
}

/// What stands for `#` if `key` has this form.
pub(super) fn side_in<'a>(form: &str, key: &'a str) -> Option<&'a str> {
    let (before, after) = form.split_once('#')?;
    key.strip_prefix(before)?.strip_suffix(after)
}

/// Whether a header is that of the name of a side with these words. One letter alone is not: `H` and
/// `A` are odds as often as teams, and `1` and `2` head a cross-table.
pub(super) fn names_side(key: &str, side: &str) -> bool {
    let is_side = |form| side_in(form, key).is_some_and(|word| is_in(side, word));
    key.len() > 1 && NAME_FORMS.split(' ').any(is_side)
}
