//! The thread that owns the sockets.
//!
//! Each new connection is:
//!
//! 1. counted against its address, and turned away if that has too many;
//! 2. counted against its real client instead, if it is telnet from a trusted proxy;
//! 3. wrapped in TLS, if there is a certificate;
//! 4. given to a telnet session, or to the web service, which may make it a WebSocket's session.
//!
//! So telnet from the proxy `127.0.0.1` that begins `PROXY TCP4 192.0.2.7 …` is limited and banned as
//! `192.0.2.7`.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::time::{Duration, SystemTime};

use socket2::{SockRef, TcpKeepalive};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tracing::{debug, warn};
use truename_world::Game;

use crate::admission::{Admission, MOST_CONNECTIONS, Permit};
use crate::config::Config;
use crate::error::ServerError;
use crate::messages::{Input, Mail, Mailbox};
use crate::proxies::{self, Proxies};
use crate::session::{self, Shared, Stream};
use crate::telnet::TelnetLink;
use crate::tls::acceptor;
use crate::web::{Origins, WebService};

/// A hash takes 19 MiB and a whole core, so few are made at once.
const HASHERS: usize = 2;
/// Files that connections may not take from the database, the log and the world's own.
const SPARE_FILES: u64 = 64;
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(10);
/// How long players have to take their last output when the server stops.
const LONGEST_GOODBYE: Duration = Duration::from_secs(1);

const BETWEEN_TIDYINGS: Duration = Duration::from_secs(60);
/// After this long in silence the system probes a connection, so that a player whose network has
/// vanished does not stand in the room for ever.
const KEEPALIVE: Duration = Duration::from_secs(120);

const TOO_MANY_CONNECTIONS: &[u8] = b"There are too many connections. Try again later.\r\n";

/// What a listener's connections are for.
#[derive(Clone)]
enum Service {
    Telnet(Arc<Shared>),
    Web(WebService),
}

pub struct Network {
    runtime: Runtime,
    shared: Arc<Shared>,
    pub addresses: Addresses,
}

/// Where the listeners are, once the system has chosen any port that was given as 0.
#[derive(Clone, Copy)]
pub struct Addresses {
    pub telnet: Option<SocketAddr>,
    pub web: Option<SocketAddr>,
}

impl Network {
    /// Opens the listeners. Nothing is accepted until it is run.
    pub fn open(
        config: &Config,
        origins: Origins,
        game: &Game,
        inputs: Sender<Input>,
    ) -> Result<Self, ServerError> {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder
            .max_blocking_threads(HASHERS)
            .enable_all()
            .build()
            .map_err(ServerError::System)?;
        let entered = runtime.enter();
        let tls = config.tls.as_ref().map(acceptor).transpose()?;
        let files = rlimit::increase_nofile_limit(MOST_CONNECTIONS as u64 + SPARE_FILES)
            .map_err(ServerError::System)?;
        let capacity = MOST_CONNECTIONS
            .min(usize::try_from(files.saturating_sub(SPARE_FILES)).unwrap_or(usize::MAX));
        let admission =
            Admission::new(config.throttles, capacity, Proxies(config.trusted_proxies.clone()));
        let shared = Arc::new(Shared {
            title: game.title().to_owned(),
            about: game.about().clone(),
            started: SystemTime::now(),
            inputs,
            hashers: Arc::new(Semaphore::new(HASHERS)),
            last_id: 0.into(),
            playing: 0.into(),
        });
        let open = |address: Option<SocketAddr>, service: Service| {
            let Some(address) = address else { return Ok(None) };
            let listener = listen(address).map_err(|error| ServerError::Listen(address, error))?;
            let bound = listener.local_addr().ok();
            runtime.spawn(accept(listener, service, tls.clone(), Arc::clone(&admission)));
            Ok(bound)
        };
        let addresses = Addresses {
            telnet: open(config.telnet, Service::Telnet(Arc::clone(&shared)))?,
            web: open(config.web, Service::Web(WebService::new(Arc::clone(&shared), origins)))?,
        };
        if config.handles_signals {
            let signalled = signalled().map_err(ServerError::System)?;
            let inputs = shared.inputs.clone();
            runtime.spawn(async move {
                signalled.await;
                inputs.send(Input::Stop).ok();
            });
        }
        runtime.spawn(async move {
            loop {
                sleep(BETWEEN_TIDYINGS).await;
                admission.tidy();
            }
        });
        drop(entered);
        Ok(Self { runtime, shared, addresses })
    }

    /// Runs until there is no more mail to come. A commit's mail crosses to this thread in one
    /// piece, since waking each connection from another thread would cost a system call.
    pub fn run(self, mut posted: UnboundedReceiver<Mail>) {
        self.runtime.block_on(async {
            while let Some(mail) = posted.recv().await {
                Mailbox::deliver(mail);
                tokio::task::yield_now().await;
            }
            let emptied = async {
                while self.shared.playing.load(Ordering::Relaxed) > 0 {
                    sleep(Duration::from_millis(10)).await;
                }
            };
            timeout(LONGEST_GOODBYE, emptied).await.ok();
        });
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let another program take the port over.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

#[cfg(unix)]
fn signalled() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn signalled() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

async fn accept(
    listener: TcpListener,
    service: Service,
    tls: Option<TlsAcceptor>,
    admission: Arc<Admission>,
) {
    loop {
        let (socket, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                // It is most likely short of files, which trying again at once would not cure.
                warn!(%error, "could not accept a connection");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let Some(permit) = admission.admit(peer.ip()) else {
            debug!(%peer, "turned away");
            if tls.is_none() && matches!(service, Service::Telnet(_)) {
                SockRef::from(&socket).send(TOO_MANY_CONNECTIONS).ok();
            }
            continue;
        };
        let (service, tls) = (service.clone(), tls.clone());
        tokio::spawn(async move {
            if let Err(error) = serve(socket, service, tls, permit).await {
                debug!(%peer, %error, "dropped");
            }
        });
    }
}

async fn serve(
    socket: TcpStream,
    service: Service,
    tls: Option<TlsAcceptor>,
    permit: Permit,
) -> io::Result<()> {
    socket.set_nodelay(true)?;
    SockRef::from(&socket).set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEPALIVE))?;
    let (mut stream, permit): (Box<dyn Stream>, Permit) = match service {
        Service::Telnet(_) if permit.is_from_a_proxy() => {
            Box::pin(admit_through_proxy(socket, permit, tls.is_some())).await?
        }
        _ => (Box::new(socket), permit),
    };
    if let Some(tls) = tls {
        stream = Box::new(timeout(LONGEST_HANDSHAKE, Box::pin(tls.accept(stream))).await??);
    }
    match service {
        Service::Telnet(shared) => {
            session::run(TelnetLink::new(stream, Arc::clone(&shared)), shared, Arc::new(permit))
                .await
        }
        Service::Web(web) => Box::pin(web.serve(stream, permit)).await,
    }
    Ok(())
}

/// Changes a proxy's permit for that of the client whom it names.
async fn admit_through_proxy(
    socket: TcpStream,
    permit: Permit,
    is_secure: bool,
) -> io::Result<(Box<dyn Stream>, Permit)> {
    let (mut stream, client) = proxies::read_header(socket).await.inspect_err(|error| {
        if error.kind() == io::ErrorKind::InvalidData {
            warn!(proxy = %permit.address, %error, "no PROXY header on telnet");
        }
    })?;
    let Some(client) = client else { return Ok((Box::new(stream), permit)) };
    if let Some(permit) = permit.admission.admit(client) {
        return Ok((Box::new(stream), permit));
    }
    if !is_secure {
        stream.write_all(TOO_MANY_CONNECTIONS).await?;
    }
    Err(io::ErrorKind::ConnectionRefused.into())
}
