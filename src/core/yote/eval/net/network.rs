//! A net that is ready to evaluate, and where it comes from.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::orbits::Orbits;
use super::weights::{Layers, Weights};
use crate::container::{self, FileError};
use crate::search::net_file;

/// A checked net, shared by every thread that evaluates with it.
pub struct Net {
    pub(super) layers: Box<Layers>,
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
        Ok(Self::new(&*Weights::decode(bytes)?))
    }

    pub fn new(weights: &Weights) -> Arc<Self> {
        // Copied in place, since a host's thread may have a small stack.
        let mut layers: Box<Layers> = bytemuck::zeroed_box();
        bytemuck::bytes_of_mut(&mut *layers).copy_from_slice(bytemuck::bytes_of(&weights.layers));
        let has_policy = bytemuck::bytes_of(&layers.policies).iter().any(|&byte| byte != 0);
        Arc::new(Self { layers, orbits: Orbits::new(&weights.patterns), has_policy })
    }
}
