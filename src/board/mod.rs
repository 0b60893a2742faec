//! The local web board.
//!
//! The server knows no game. It serves the page, and joins each WebSocket that the page opens to an
//! engine process of its own.

mod assets;
mod bot_options;
mod filter;
mod games_file;
mod guard;
mod owner;
mod program;
mod relay;
mod routes;

use std::io;
use std::net::TcpListener;

pub(crate) use games_file::GamesFile;
pub(crate) use owner::is_own_board;
pub(crate) use program::{AS_ENGINE, Program};

/// All that the page can reach. It comes from the command line, never from a request.
pub(crate) struct Board {
    /// Another engine that may take a seat.
    pub(crate) guest: Option<Program>,
    /// The built-in engine that analyses, gives hints and plays the top level.
    pub(crate) expert: Program,
    pub(crate) games: Option<GamesFile>,
    /// Whether the machine's other users are let in too.
    pub(crate) any_user: bool,
    /// Gets what the engines write to their standard error.
    pub(crate) on_stderr: fn(&[u8]),
}

impl Board {
    /// Serves until `stop` completes, then ends every engine.
    pub(crate) fn serve(self, listener: TcpListener, stop: impl Future<Output = ()>) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(listener)?;
            let service = routes::router(self).into_make_service_with_connect_info::<guard::Peer>();
            tokio::select! {
                result = axum::serve(listener, service) => result,
                () = stop => Ok(()),
            }
        })
    }
}
