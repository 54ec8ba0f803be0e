//! Finding the real client behind a proxy that the operator trusts. No other peer is ever believed.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use axum::http::HeaderMap;
use ipnet::IpNet;
use proxy_header::ParseConfig;
use proxy_header::io::ProxiedStream;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::timeout;

/// A proxy sends its header at once.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
const NO_HEADER: &str = "this address is a trusted proxy's, so it must start with a PROXY header";

pub struct Proxies(pub Vec<IpNet>);

impl Proxies {
    pub fn has(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address.to_canonical()))
    }

    /// Each proxy adds its own peer to the end of `X-Forwarded-For`, after whatever that peer claimed.
    /// So the client is the last address that is no trusted proxy's.
    pub fn forwarded_client(&self, headers: &HeaderMap) -> Option<IpAddr> {
        let lines = headers.get_all("x-forwarded-for").iter();
        let entries: Vec<&[u8]> =
            lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b',')).collect();
        let mut client = None;
        for address in entries.into_iter().rev().map_while(address_in) {
            client = Some(address);
            if !self.has(address) {
                break;
            }
        }
        client
    }
}

/// Some proxies add the port.
fn address_in(entry: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(entry).ok()?.trim();
    entry.parse().or_else(|_| entry.parse::<SocketAddr>().map(|address| address.ip())).ok()
}

/// Reads either version of the PROXY protocol. There is no client if the proxy is checking our health.
pub async fn read_header(
    mut socket: TcpStream,
) -> io::Result<(ProxiedStream<TcpStream>, Option<IpAddr>)> {
    if timeout(LONGEST_WAIT, socket.peek(&mut [0])).await.is_err() {
        // It is most likely an operator, trying the port by hand.
        socket.write_all(format!("Refused: {NO_HEADER}.\r\n").as_bytes()).await?;
        return Err(io::Error::new(io::ErrorKind::InvalidData, NO_HEADER));
    }
    let reading = ProxiedStream::create_from_tokio(socket, ParseConfig::default());
    let stream = timeout(LONGEST_WAIT, reading).await??;
    let client = stream.proxy_header().proxied_address().map(|addresses| addresses.source.ip());
    Ok((stream, client))
}
