//! The web client's files, and its WebSocket.
//!
//! A request for `/socket` must come from a page that is allowed, and is counted against the client
//! that a trusted proxy names. It then runs the same session as telnet does, in JSON:
//! `{"line": "look"}` goes in, and a list of events comes out.

mod origins;
mod socket;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{State, WebSocketUpgrade};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use truename::internal::MOST_LINE_BYTES;
use truename_web::served;
use truename_world::internal::NameFault;

pub use self::origins::Origins;
use self::socket::SocketLink;
use crate::admission::Permit;
use crate::passwords;
use crate::session::{self, Shared, Stream};

/// How long a connection may last without becoming a WebSocket.
const LONGEST_VISIT: Duration = Duration::from_secs(30);
/// JSON can spell one byte of a line with six.
const LONGEST_MESSAGE: usize = 8 * MOST_LINE_BYTES;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Clone)]
pub struct WebService(Router);

#[derive(Clone)]
struct SocketState {
    shared: Arc<Shared>,
    origins: Arc<Origins>,
}

fn file(sort: &'static str, text: impl IntoResponse) -> impl IntoResponse {
    let headers: [(HeaderName, &str); 4] = [
        (header::CONTENT_TYPE, sort),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, text)
}

impl WebService {
    pub fn new(shared: Arc<Shared>, origins: Origins) -> Self {
        let (name_rule, password_rule) = (NameFault::Shape.to_string(), passwords::rule());
        let page = served::page(&shared.title, &shared.about, &name_rule, &password_rule);
        let router = Router::new()
            .route("/", get(async move || file("text/html; charset=utf-8", page)))
            .route("/client.css", get(async || file("text/css; charset=utf-8", served::STYLE)))
            .route(
                "/client.js",
                get(async || file("text/javascript; charset=utf-8", served::script())),
            )
            .route("/socket", get(upgrade));
        Self(router.with_state(SocketState { shared, origins: Arc::new(origins) }))
    }

    pub async fn serve(self, stream: Box<dyn Stream>, permit: Permit) {
        let (permit, router) = (Arc::new(permit), TowerToHyperService::new(self.0));
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            request.extensions_mut().insert(Arc::clone(&permit));
            router.call(request)
        });
        let visit = http1::Builder::new()
            .max_buf_size(32 << 10)
            .serve_connection(TokioIo::new(stream), service);
        tokio::time::timeout(LONGEST_VISIT, visit.with_upgrades()).await.ok();
    }
}

async fn upgrade(
    State(state): State<SocketState>,
    Extension(mut permit): Extension<Arc<Permit>>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    if !state.origins.allow(&headers, permit.is_from_a_proxy()) {
        tracing::info!(origin = ?headers.get(header::ORIGIN), "refused a page that --origin does not name");
        return (StatusCode::FORBIDDEN, "Pages from that origin may not connect.").into_response();
    }
    if permit.is_from_a_proxy() {
        if let Some(client) = permit.admission.proxies.forwarded_client(&headers) {
            let Some(own) = permit.admission.admit(client) else {
                return StatusCode::TOO_MANY_REQUESTS.into_response();
            };
            permit = Arc::new(own);
        } else {
            tracing::warn!(proxy = %permit.address, "no X-Forwarded-For from a trusted proxy");
        }
    }
    // The buffers start small, since ten thousand idle players each have them.
    request
        .max_message_size(LONGEST_MESSAGE)
        .max_frame_size(LONGEST_MESSAGE)
        .read_buffer_size(2048)
        .write_buffer_size(0)
        .max_write_buffer_size(8 << 20)
        .on_upgrade(|socket| session::run(SocketLink(socket), state.shared, permit))
}
