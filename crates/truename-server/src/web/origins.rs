//! Which sites' pages may open the WebSocket.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri, header};

use crate::config::Config;
use crate::error::ServerError;

pub struct Origins {
    /// As browsers write them.
    named: Vec<String>,
    is_local: bool,
    is_secure: bool,
}

/// A site's address as a browser gives it: in lower case, with no path and no default port.
fn origin_of(address: &str) -> Option<String> {
    let address: Uri = address.trim().to_lowercase().parse().ok()?;
    let (scheme, authority) = (address.scheme_str()?, address.authority()?);
    let host = authority.host();
    let is_plain_host = !host.is_empty() && host.is_ascii() && !host.contains(['*', '%']);
    if !is_plain_host || ["ws", "wss", "file"].contains(&scheme) {
        return None;
    }
    match (scheme, authority.port_u16()) {
        // What follows the host is no port.
        (_, None) if !authority.as_str().ends_with(host) => None,
        (_, None) | ("http", Some(80)) | ("https", Some(443)) => Some(format!("{scheme}://{host}")),
        (_, Some(port)) => Some(format!("{scheme}://{host}:{port}")),
    }
}

impl Origins {
    pub fn new(config: &Config) -> Result<Self, ServerError> {
        let read = |address: &String| match address.as_str() {
            // That of a page which is opened from a file.
            "null" => Ok(address.clone()),
            _ => origin_of(address).ok_or_else(|| ServerError::Origin(address.clone())),
        };
        Ok(Self {
            named: config.origins.iter().map(read).collect::<Result<_, _>>()?,
            is_local: config.web.is_some_and(|address| address.ip().is_loopback()),
            is_secure: config.tls.is_some(),
        })
    }

    /// A browser says which site's page is asking. Other programs do not, and act for nobody else.
    pub fn allow(&self, headers: &HeaderMap, is_from_a_proxy: bool) -> bool {
        let text = |name: &str| {
            headers.get(name).map(|value| value.to_str().unwrap_or_default().to_lowercase())
        };
        let Some(origin) = text(header::ORIGIN.as_str()) else { return true };
        let host = text(header::HOST.as_str()).unwrap_or_default();
        // No page can add a header to a WebSocket's request, so this one is the proxy's.
        let forwarded = if is_from_a_proxy { text("x-forwarded-proto") } else { None };
        let scheme = forwarded.as_deref().unwrap_or(if self.is_secure { "https" } else { "http" });
        let is_ours = origin_of(&format!("{scheme}://{host}")).is_some_and(|ours| ours == origin);
        // Any site can point a name of its own at this machine, and so pass for our page.
        let is_this_machine = host.parse::<Authority>().is_ok_and(|authority| {
            let name = authority.host().trim_matches(['[', ']']);
            name == "localhost" || name.parse::<IpAddr>().is_ok()
        });
        let is_public = !self.is_local || self.is_secure || forwarded.is_some();
        self.named.contains(&origin) || (is_ours && (is_this_machine || is_public))
    }
}
