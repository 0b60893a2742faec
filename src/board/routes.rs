//! What each address answers.

use std::sync::Arc;

use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use tokio::sync::Semaphore;

use super::{Board, Program, assets, filter, guard, relay};
use crate::suggest::excerpt;

/// Over all tabs. One tab runs two engines, and up to six with hints, analysis, a review and a guest.
const MAX_ENGINES: usize = 32;
/// Room for the longest game that the rules allow.
const MAX_MESSAGE_BYTES: usize = 256 << 10;

struct Shared {
    board: Board,
    engine_slots: Arc<Semaphore>,
}

pub(super) fn router(board: Board) -> Router {
    Router::new()
        .route("/config", get(config))
        .route("/games.csv", get(games))
        .route("/connect/{program}", get(connect))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn_with_state(board.any_user, guard::admit))
        .with_state(Arc::new(Shared { board, engine_slots: Arc::new(Semaphore::new(MAX_ENGINES)) }))
}

/// A name and its value on each line.
async fn config(State(shared): State<Arc<Shared>>) -> String {
    let Board { guest, games, .. } = &shared.board;
    let entries = [
        ("guest", guest.as_ref().map(|guest| guest.bot.name.clone())),
        ("games", games.as_ref().map(|games| games.name())),
        ("maxThreads", Some(filter::max_threads().to_string())),
        ("maxHash", Some(filter::MAX_HASH.to_string())),
    ];
    let entries = entries.into_iter().filter_map(|(name, value)| Some((name, excerpt(&value?))));
    let settings = guest.iter().flat_map(Program::settings);
    entries.chain(settings).map(|(name, value)| format!("{name} {value}\n")).collect()
}

/// Reads the file afresh each time, since a tournament may still be adding to it.
async fn games(State(shared): State<Arc<Shared>>) -> Response {
    let Some(file) = shared.board.games.clone() else {
        return (StatusCode::NOT_FOUND, "yote-board was started without a games file").into_response();
    };
    match tokio::task::spawn_blocking(move || file.read()).await {
        Ok(Ok(text)) => ([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], text).into_response(),
        Ok(Err(error)) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

async fn connect(
    State(shared): State<Arc<Shared>>,
    Path(name): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let program = match (name.as_str(), &shared.board.guest) {
        ("builtin", _) => Program::default(),
        ("expert", _) => shared.board.expert.clone(),
        ("guest", Some(guest)) => guest.clone(),
        _ => return (StatusCode::NOT_FOUND, "there is no such engine").into_response(),
    };
    let slot = Arc::clone(&shared.engine_slots).try_acquire_owned().ok();
    upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .on_upgrade(move |socket| relay::run(socket, program, slot, shared.board.on_stderr))
}
