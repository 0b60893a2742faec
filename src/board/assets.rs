//! The page's files, built into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("assets/", $path)))),*] };
}

const FILES: &[(&str, &str)] = embed! {
    "app.js" "dom.js" "index.html" "main.js" "motion.js" "start.js" "text.js"
    "art/logo.svg" "art/stick-flat.svg" "art/stick-round.svg" "art/yote-1.svg" "art/yote-2.svg"
    "art/yote-board.svg" "art/yut-1.svg" "art/yut-2.svg" "art/yut-3.svg" "art/yut-4.svg" "art/yut-board.svg"
    "engine/connection.js" "engine/protocol-log.js" "engine/engine.js" "engine/referee.js" "engine/replies.js"
    "engine/socket.js"
    "game/analysis.js" "game/computer.js" "game/open-games.js" "game/controller.js" "game/evaluation.js"
    "game/games-file.js" "game/grades.js" "game/kinds.js" "game/match.js" "game/players.js" "game/record.js"
    "game/review.js" "game/stopwatch.js"
    "store/backup.js" "store/bookmark.js" "store/library.js" "store/settings.js" "store/migration.js"
    "store/outcome.js" "store/totals.js" "ui/download.js" "ui/storage-notices.js" "game/search.js"
    "game/view-state.js"
    "store/statistics.js" "store/storage.js"
    "style/base.css" "style/compact.css" "style/controls.css" "style/dialogs.css" "style/layout.css"
    "style/panels.css" "style/board.css" "style/yote.css" "style/yut.css"
    "ui/analysis-panel.js" "ui/chances-bar.js" "ui/dialog.js" "ui/games-dialog.js" "ui/header.js"
    "ui/health.js" "ui/help-dialog.js" "ui/icons.js" "ui/input.js" "ui/library-dialog.js" "ui/links.js"
    "ui/marks.js" "ui/messages.js" "ui/moves-panel.js" "ui/new-game.js" "ui/protocol-panel.js" "ui/retry.js"
    "ui/review-figures.js" "ui/review-graph.js" "ui/review-panel.js" "ui/rule-fields.js"
    "ui/settings-dialog.js" "ui/statistics-dialog.js" "ui/status.js" "ui/tabs.js" "ui/toast.js" "ui/token.js"
    "ui/toolbar.js" "ui/transfer.js"
    "yote/grid.js" "yote/guide.js" "yote/hand.js" "yote/kind.js" "yote/notation.js" "yote/picker.js"
    "yote/view.js"
    "yut/track.js" "yut/guide.js" "yut/kind.js" "yut/notation.js" "yut/picker.js" "yut/stations.js"
    "yut/sticks.js" "yut/view.js" "yut/tray.js"
};

pub(super) async fn serve(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    match FILES.iter().find(|(name, _)| *name == path) {
        Some((_, text)) => ([(header::CONTENT_TYPE, media_type(path))], *text).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such page").into_response(),
    }
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}
