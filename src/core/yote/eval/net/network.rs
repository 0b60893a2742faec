//! A net that is ready to evaluate, and where it comes from.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::orbits::Orbits;
use super::weights::Weights;
use crate::container::{self, FileError};
use crate::search::net_file;

/// A checked net, shared by every thread that evaluates with it.
pub struct Net {
    pub weights: Box<Weights>,
    pub(super) orbits: Orbits,
    /// Nets of format 1 have none.
    pub(super) has_policy: bool,
}

impl Net {
    pub(crate) fn embedded_file() -> Cow<'static, [u8]> {
        net_file::built_in!("yote.net")
    }

    pub fn embedded() -> Result<Arc<Self>, FileError> {
        static NET: OnceLock<Arc<Net>> = OnceLock::new();
        match NET.get() {
            Some(net) => Ok(net.clone()),
            None => Self::from_file(&Self::embedded_file()).map(|net| NET.get_or_init(|| net).clone()),
        }
    }

    pub fn load(path: &Path) -> Result<Arc<Self>, FileError> {
        Self::from_file(&container::read(path)?)
    }

    pub fn from_file(bytes: &[u8]) -> Result<Arc<Self>, FileError> {
        let weights = Weights::decode(bytes)?;
        Ok(Arc::new(Self {
            has_policy: bytemuck::bytes_of(&weights.policies).iter().any(|&byte| byte != 0),
            orbits: Orbits::new(&weights.patterns),
            weights,
        }))
    }
}
