//! The web client's files, and the door to its WebSocket.

mod page;
mod socket;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{State, WebSocketUpgrade};
use axum::http::header::{self, HeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use truename::command::limits::LINE_BYTES;

use self::socket::SocketLink;
use crate::Config;
use crate::admission::Pass;
use crate::network::Stream;
use crate::session::{self, Shared};

/// How long a connection may last without becoming a WebSocket.
const LONGEST_VISIT: Duration = Duration::from_secs(30);
/// JSON can spell one byte of a line with six.
const LONGEST_MESSAGE: usize = 8 * LINE_BYTES;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Clone)]
pub struct Site(Router);

#[derive(Clone)]
struct Door {
    shared: Arc<Shared>,
    origins: Arc<[String]>,
    is_local: bool,
    is_secure: bool,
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

impl Site {
    pub fn new(shared: Arc<Shared>, config: &Config) -> Self {
        let page = page::page(&shared.title);
        let origins = config
            .origins
            .iter()
            .map(|origin| origin.trim_end_matches('/').to_lowercase())
            .collect();
        let is_local = config.web.is_some_and(|address| address.ip().is_loopback());
        let router = Router::new()
            .route("/", get(async move || file("text/html; charset=utf-8", page)))
            .route(
                "/client.css",
                get(async || {
                    file("text/css; charset=utf-8", include_str!("../../data/client.css"))
                }),
            )
            .route(
                "/client.js",
                get(async || {
                    file("text/javascript; charset=utf-8", include_str!("../../data/client.js"))
                }),
            )
            .route("/socket", get(upgrade));
        Self(router.with_state(Door { shared, origins, is_local, is_secure: config.tls.is_some() }))
    }

    pub async fn serve(self, stream: Box<dyn Stream>, pass: Pass) {
        let (pass, router) = (Arc::new(pass), TowerToHyperService::new(self.0));
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            request.extensions_mut().insert(Arc::clone(&pass));
            router.call(request)
        });
        let visit = http1::Builder::new()
            .max_buf_size(32 << 10)
            .serve_connection(TokioIo::new(stream), service);
        tokio::time::timeout(LONGEST_VISIT, visit.with_upgrades()).await.ok();
    }
}

impl Door {
    /// A browser says which site's page is asking. Other programs do not, and act for nobody else.
    fn allows(&self, headers: &HeaderMap) -> bool {
        let text =
            |name| headers.get(name).map(|value| value.to_str().unwrap_or_default().to_lowercase());
        let Some(origin) = text(header::ORIGIN) else { return true };
        let host = text(header::HOST).unwrap_or_default();
        // Any site can point a name of its own at this machine, and so pass for our page.
        let is_this_machine = host.parse::<Authority>().is_ok_and(|authority| {
            let name = authority.host().trim_matches(['[', ']']);
            name == "localhost" || name.parse::<IpAddr>().is_ok()
        });
        let is_ours =
            origin == format!("{}://{host}", if self.is_secure { "https" } else { "http" });
        self.origins.contains(&origin)
            || (is_ours && (is_this_machine || !self.is_local || self.is_secure))
    }
}

async fn upgrade(
    State(door): State<Door>,
    Extension(pass): Extension<Arc<Pass>>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    if !door.allows(&headers) {
        tracing::info!(origin = ?headers.get(header::ORIGIN), "refused a page that --origin does not name");
        return (StatusCode::FORBIDDEN, "Pages from that origin may not connect.").into_response();
    }
    request
        .max_message_size(LONGEST_MESSAGE)
        .max_frame_size(LONGEST_MESSAGE)
        .read_buffer_size(2048)
        .write_buffer_size(0)
        .max_write_buffer_size(8 << 20)
        .on_upgrade(|socket| session::run(SocketLink(socket), door.shared, pass))
}
