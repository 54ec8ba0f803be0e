//! How to host a world.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use ipnet::IpNet;

/// How to host a world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where the world's state and its accounts are kept. It is made if it is not there.
    pub database: PathBuf,
    /// Where to listen for MUD clients.
    pub telnet: Option<SocketAddr>,
    /// Where to listen for browsers.
    pub web: Option<SocketAddr>,
    /// With this, both listeners speak only TLS.
    pub tls: Option<Tls>,
    /// Pages elsewhere that may open a WebSocket here, such as `https://example.org`.
    pub origins: Vec<String>,
    /// Proxies whose word is taken for who their clients are: `X-Forwarded-For` on the web, and the
    /// PROXY protocol on telnet, which they must then use.
    pub trusted_proxies: Vec<IpNet>,
    /// Whether to limit connections, logins, new accounts, commands and what players make others read.
    pub throttles: bool,
    /// Whether SIGINT and SIGTERM stop the server cleanly.
    pub handles_signals: bool,
}

impl Config {
    /// Telnet on port 4000 and the web on 4001, for this machine alone.
    pub fn new(database: impl Into<PathBuf>) -> Self {
        Self {
            database: database.into(),
            telnet: Some((Ipv4Addr::LOCALHOST, 4000).into()),
            web: Some((Ipv4Addr::LOCALHOST, 4001).into()),
            tls: None,
            origins: Vec::new(),
            trusted_proxies: Vec::new(),
            throttles: true,
            handles_signals: false,
        }
    }
}

/// A certificate, in PEM files.
#[derive(Clone, Debug)]
pub struct Tls {
    /// The certificate and its chain.
    pub certificate: PathBuf,
    /// Its private key.
    pub key: PathBuf,
}
