//! Builds the Yut Nori search that the options ask for.

use super::{EngineError, Options, Playable};
use crate::search::{Random, Search};
use crate::yut::Position;

impl Playable for Position {
    fn build_search(options: &Options, _: &mut Vec<String>) -> Result<Box<dyn Search<Self>>, EngineError> {
        Ok(Box::new(Random::new(options.seed)))
    }

    fn fingerprints(_: &Options) -> Vec<(String, String)> {
        Vec::new()
    }
}
