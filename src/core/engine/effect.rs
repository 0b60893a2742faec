//! Which options can change how the engine plays, as it is set up.

use crate::games::{tunables, with_game};
use crate::search::levels::{DIAL, is_limited};
use crate::search::{Options, SearchName, Searchable};

impl Options {
    /// Why `name` cannot change a move. Otherwise it gives the value in use, if that is a parameter of a search.
    #[doc(hidden)]
    pub fn effect_of(&self, name: &str) -> Result<Option<i32>, &'static str> {
        let is = |names: &[&str]| names.iter().any(|other| name.eq_ignore_ascii_case(other));
        let parameter = tunables().find(|tunable| is(&[tunable.name]));
        let search = match self.search {
            SearchName::Auto => with_game!(self.rules, G => G::SEARCH),
            named => named,
        };
        let has_dial = self.params.get(DIAL.name).is_some_and(|&dial| dial >= 0);
        match parameter {
            _ if search == SearchName::Random => Err("it moves at random"),
            _ if is(&["Seed"]) => Err("every game has a seed of its own"),
            _ if is(&["Level", "Elo"]) && has_dial => Err("Strength overrides it"),
            _ if is(&["Level"]) && self.elo.is_some() => Err("Elo overrides it"),
            _ if is(&["Style"]) && !is_limited(self) => Err("only a limited level has a style"),
            _ if is_limited(self)
                && (parameter.is_some() || is(&["Exploration", "Hash", "Threads", "MultiPV"])) =>
            {
                Err("a limited level has its own fixed search")
            }
            _ if is(&["Exploration"]) && search != SearchName::Mcts => Err("only Search=mcts uses it"),
            Some(_) if search == SearchName::Mcts => Err("Search=mcts does not use it"),
            Some(tunable) => with_game!(self.rules, G => G::tunable(self, tunable.name)).map(Some),
            None => Ok(None),
        }
    }
}
