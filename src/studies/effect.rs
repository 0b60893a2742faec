//! Whether varying an option can change how a bot plays.

use crate::arena::{Bot, MatchConfig, Result, refuse};

/// `Options::effect_of` for a built-in bot in this match. Bad options are reported when it is started.
pub(super) fn effect(bot: &Bot, name: &str, play: &MatchConfig) -> Result<Option<i32>, &'static str> {
    if name.eq_ignore_ascii_case("MoveOverhead") && !bot.limit_or(play.limit).is_timed() {
        return Err("it has no time limit");
    }
    bot.engine_options(&play.rules).map_or(Ok(None), |options| options.effect_of(name))
}

/// Refuses an option of the built-in engine that does nothing for any of these `variants` of one bot.
pub(super) fn check_effect(variants: &[Bot], name: &str, play: &MatchConfig) -> Result<()> {
    let causes = variants.iter().map(|bot| effect(bot, name, play).err().filter(|_| bot.is_built_in()));
    match causes.collect::<Option<Vec<_>>>().as_deref() {
        Some([cause, ..]) => refuse!("{name} does nothing for {}, because {cause}", variants[0].name),
        _ => Ok(()),
    }
}
