//! Gives an engine the options of its bot file. They may name files, so they never pass through the page.

use crate::arena::{Bot, Declared};

pub(super) struct BotOptions<'a> {
    bot: &'a Bot,
    declared: Declared,
    is_given: bool,
}

impl<'a> BotOptions<'a> {
    pub(super) fn new(bot: &'a Bot) -> Self {
        Self { bot, declared: Declared::default(), is_given: bot.options.is_empty() }
    }

    /// Takes note of the options that the engine's `lines` declare.
    pub(super) fn read_declared(&mut self, lines: &str) {
        for line in lines.lines().filter(|line| line.trim_start().starts_with("option")) {
            self.declared.read(line);
        }
    }

    /// What to send for one of the page's lines. As in the runner, the options come before the first
    /// `isready`, and a seed is folded into the range that the engine declares.
    pub(super) fn amend(&mut self, line: String) -> Result<String, String> {
        if line == "isready" && !self.is_given {
            let options = self.bot.options.iter().map(|(name, value)| self.option(name, value));
            let lines = options.chain([Ok(line)]).collect::<Result<Vec<_>, _>>()?;
            self.is_given = true;
            return Ok(lines.join("\n"));
        }
        let seed = line.strip_prefix("setoption name Seed value ").and_then(|seed| seed.parse().ok());
        Ok(seed.and_then(|seed| self.declared.seed_command(seed)).unwrap_or(line))
    }

    fn option(&self, name: &str, value: &str) -> Result<String, String> {
        // The built-in engine's were checked as the file was read, and it takes more than it declares.
        if self.bot.is_built_in() {
            return Ok(format!("setoption name {name} value {value}"));
        }
        let place = self.bot.places.get(name).map(|place| format!(" ({place})")).unwrap_or_default();
        self.declared.command(name, value).map_err(|cause| format!("{}: {cause}{place}", self.bot.name))
    }
}
