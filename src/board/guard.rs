//! Keeps other sites and other users from driving or reading the board.

use axum::extract::connect_info::Connected;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::serve::IncomingStream;
use tokio::net::TcpListener;

use super::owner;

const SAFETY_HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

const OTHER_USER: &str = "yote-board answers only the user who started it, unless it is given --any-user";

/// What is known of a connection from the moment it is accepted.
#[derive(Clone, Copy)]
pub(super) struct Peer {
    is_own: bool,
}

impl Connected<IncomingStream<'_, TcpListener>> for Peer {
    fn connect_info(stream: IncomingStream<'_, TcpListener>) -> Self {
        // Nagle's algorithm would hold a move's short replies back for 40 ms.
        let _ = stream.io().set_nodelay(true);
        Self {
            is_own: stream.io().local_addr().is_ok_and(|local| owner::is_own(*stream.remote_addr(), local)),
        }
    }
}

pub(super) async fn admit(
    State(any_user): State<bool>,
    ConnectInfo(peer): ConnectInfo<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let verdict = if peer.is_own || any_user { check(request.headers()) } else { Err(OTHER_USER) };
    let mut response = match verdict {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    for (name, value) in SAFETY_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    // A site that points its own name at 127.0.0.1 still sends that name as the host.
    let host = (headers.get(header::HOST))
        .and_then(|host| host.to_str().ok())
        .filter(|host| is_loopback(host))
        .ok_or("yote-board answers only at 127.0.0.1 and localhost")?;
    match headers.get(header::ORIGIN) {
        Some(origin) if *origin == format!("http://{host}") => Ok(()),
        // Browsers leave the origin out of plain page loads, but never out of a WebSocket's handshake.
        None if !headers.contains_key(header::UPGRADE) => Ok(()),
        _ => Err("yote-board answers only its own page"),
    }
}

/// Any port will do, so that the board works through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}
