//! Where a game's net comes from: the program itself, or `EvalFile`.

use std::borrow::Cow;

use super::{EngineError, EvalName, Options, levels};
use crate::container::{self, FileError};

/// The bytes of the net that lies beside the calling file. The web module leaves them to its host, so
/// that a page downloads only the net of the game being played.
macro_rules! built_in {
    ($name:literal) => {{
        #[cfg(all(feature = "web", target_family = "wasm"))]
        let bytes = $crate::search::net_file::from_host($name);
        #[cfg(not(all(feature = "web", target_family = "wasm")))]
        let bytes = &include_bytes!($name)[..];
        std::borrow::Cow::<[u8]>::from(bytes)
    }};
}
pub(crate) use built_in;

#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) fn from_host(name: &str) -> Vec<u8> {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Gives the net's size, and copies it if there is room.
        fn read_net(name: *const u8, length: usize, bytes: *mut u8, room: usize) -> usize;
    }
    // SAFETY: the host reads only the name, and writes no more than there is room for.
    let read =
        |bytes: &mut [u8]| unsafe { read_net(name.as_ptr(), name.len(), bytes.as_mut_ptr(), bytes.len()) };
    let mut bytes = vec![0; read(&mut [])];
    read(&mut bytes);
    bytes
}

pub(crate) fn refusal(options: &Options, cause: FileError) -> EngineError {
    let name = options.eval_file.as_ref().map(|path| format!("EvalFile {}", path.display()));
    EngineError::Other(format!("cannot use {}: {cause}", name.as_deref().unwrap_or("the built-in net")))
}

/// Names the net that `options` put to use. Every limited level uses one, whatever `Eval` says.
pub(crate) fn fingerprint(
    options: &Options,
    built_in: fn() -> Cow<'static, [u8]>,
) -> Option<(String, String)> {
    let is_used = options.eval == EvalName::Net || levels::is_limited(options);
    let bytes = match &options.eval_file {
        _ if !is_used => return None,
        Some(path) => container::read(path).ok()?.into(),
        None => built_in(),
    };
    Some(("net".into(), format!("{:08x}", container::checksum(&bytes))))
}
