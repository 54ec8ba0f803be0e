//! The web server, on loopback. It answers from the latest edition, and never reads the disk.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use axum::Router;
use axum::extract::State;
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;
use serde_json::json;
use tokio::sync::watch;

use super::Status;
use crate::failure::{Failure, warn};

/// A fixed port, so that a bookmark or an open page still works in the next run.
const USUAL_PORT: u16 = 4700;

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

/// Without `port`, the usual one, or any if that is taken.
pub fn listen(port: Option<u16>) -> Result<TcpListener, Failure> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let bound = match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(0)),
    };
    let port = port.unwrap_or(USUAL_PORT);
    bound.map_err(|error| {
        Failure::Message(format!(
            "cannot listen on port {port}: {error}; choose another with --port"
        ))
    })
}

pub fn start(listener: TcpListener, status: watch::Receiver<Status>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let router = Router::new().fallback(get(answer)).with_state(status);
    let serve = async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await };
    thread::spawn(move || {
        if let Err(error) = runtime.block_on(serve) {
            warn(&format!("error: the server has stopped: {error}"));
        }
    });
    Ok(())
}

/// The script that reloads a page when its edition is no longer the latest.
pub fn script_address(edition: u128) -> String {
    format!("/-/watch.js?edition={edition}")
}

async fn answer(
    State(status): State<watch::Receiver<Status>>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    if !is_to_loopback(&headers) {
        return reply(StatusCode::FORBIDDEN, TEXT, "This site answers only to localhost.");
    }
    let name = match uri.path() {
        "/-/watch.js" => {
            return reply(StatusCode::OK, SCRIPT, include_str!("../../../data/watch.js"));
        }
        "/-/status" => return next_status(status, uri.query()).await,
        "/" => "index.html".to_owned(),
        path => percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy().into_owned(),
    };
    let Some(edition) = status.borrow().edition.clone() else {
        return placeholder(StatusCode::SERVICE_UNAVAILABLE, "The book has not loaded yet.", 0);
    };
    let media_type = content_type(&name);
    match edition.get(name).await {
        Some(bytes) => reply(StatusCode::OK, media_type, bytes),
        None => {
            placeholder(StatusCode::NOT_FOUND, "The site has no such page now.", edition.number)
        }
    }
}

/// Another site can point its own name at this machine, but cannot make a browser send ours. The
/// port may be any, since a tunnel changes it.
fn is_to_loopback(headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|local| name.eq_ignore_ascii_case(local))
}

/// Answers as soon as the status is not the one that the page has `seen`.
async fn next_status(mut status: watch::Receiver<Status>, seen: Option<&str>) -> Response {
    let Ok(now) = status.wait_for(|now| seen != Some(&digest(now))).await else {
        return reply(StatusCode::SERVICE_UNAVAILABLE, TEXT, "Stopping.");
    };
    let body = json!({
        "mark": digest(&now),
        "edition": now.edition_number().to_string(),
        "mistake": now.errors,
        "news": now.warnings,
    });
    reply(StatusCode::OK, "application/json", body.to_string())
}

/// What a page sends back to say which status it has seen.
fn digest(status: &Status) -> String {
    let mut hasher = DefaultHasher::new();
    (status.edition_number(), &status.errors, &status.warnings).hash(&mut hasher);
    hasher.finish().to_string()
}

/// A page that reloads like any other, since the next save may bring the real one.
fn placeholder(code: StatusCode, words: &str, edition: u128) -> Response {
    let script = script_address(edition);
    let page = format!(
        "<!DOCTYPE html><title>truename</title><link rel=\"icon\" href=\"data:,\">\
         <script src=\"{script}\" defer></script><p>{words} <a href=\"/\">Go to the front page.</a>"
    );
    reply(code, HTML, page)
}

fn reply(code: StatusCode, media_type: &'static str, body: impl IntoResponse) -> Response {
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
        // The book's data are scripts, which any site could otherwise load and read.
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    (code, headers, body).into_response()
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => HTML,
        "js" => SCRIPT,
        "txt" => TEXT,
        "css" => "text/css; charset=utf-8",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "avif" => "image/avif",
        "svg" => "image/svg+xml",
        "pdf" => "application/pdf",
        _ => "application/octet-stream",
    }
}
