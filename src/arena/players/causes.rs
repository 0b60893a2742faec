//! Says why an outside engine gave no answer.

use crate::arena::Bot;
use crate::suggest::excerpt;

/// Marks a cause in which the engine did answer, in a way that the protocol does not hear.
pub(crate) const UNHEARD: &str = "which does not count";
/// Marks a cause that names the sandbox.
pub(crate) const CONFINED: &str = "It is confined";

/// How programs report a denied access, and a file that is not in their working folder.
const DENIED: [&str; 5] =
    ["permission denied", "permissiondenied", "not permitted", "eacces", "accessdenied"];
const MISSING: [&str; 6] =
    ["no such file", "no module named", "not found", "cannot find", "cannot open", "name resolution"];

pub(super) fn mentions(line: &str, word: &str) -> bool {
    line.to_ascii_lowercase().contains(word)
}

/// An engine's words, made fit for a message.
pub(super) fn quote(text: &str) -> String {
    text.chars().take(300).map(|c| if c.is_control() { '?' } else { c }).collect()
}

/// What the user can do for a confined bot that needs more.
pub(super) fn remedy(bot: &Bot) -> &'static str {
    match bot.class {
        None => "list what else it must read in its bot file, as read = [\"PATH\"], or give --trust",
        Some(_) => "put what it must read into its own entry, or give --trust",
    }
}

/// A sentence to add to the cause of a confined bot's fault, if its `errors` point to the sandbox.
pub(super) fn denial(errors: &str, remedy: &str) -> Option<String> {
    let shows = |signs: &[&str]| signs.iter().any(|sign| mentions(errors, sign));
    let how_sure = match () {
        () if shows(&DENIED) => "a denied access is the likely cause",
        () if shows(&MISSING) => "may have missed a file that it is denied",
        () => return None,
    };
    Some(format!(
        ". {CONFINED}, and {how_sure}. It has no network and writes only to its working folder; {remedy}"
    ))
}

/// Whether the start of a line is a whole answer but for its line end.
pub(super) fn is_answer(begun: &str, awaited: &str) -> bool {
    let lacks_move = begun.trim_end().to_ascii_lowercase().ends_with("bestmove");
    mentions(begun, awaited) && !begun.starts_with("info ") && !lacks_move
}

/// Why `awaited` was not heard, if the engine believes that it has sent it.
pub(super) fn unheard(
    awaited: &str,
    stray: Option<String>,
    unended: Option<String>,
    errors: &str,
) -> Option<String> {
    match (stray, unended) {
        (Some(line), _) => {
            Some(format!("it sent '{line}', {UNHEARD}: '{awaited}' must begin its line, in lower case"))
        }
        (_, Some(line)) => Some(format!("it sent '{}', {UNHEARD} without a line end", excerpt(&line))),
        _ => (errors.lines().any(|line| line.starts_with(awaited)))
            .then(|| format!("it wrote '{awaited}' to standard error, {UNHEARD}")),
    }
}
