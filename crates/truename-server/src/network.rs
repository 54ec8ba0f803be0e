//! The thread that owns the sockets.

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::time::{Duration, SystemTime};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tracing::{debug, warn};
use truename_world::Game;

use crate::admission::{Admission, MOST_CONNECTIONS, Pass};
use crate::host::Mail;
use crate::post::{Input, Mailbox};
use crate::proxies::{self, Proxies};
use crate::session::{self, Shared};
use crate::telnet::TelnetLink;
use crate::web::{Origins, Site};
use crate::{Config, ServerError, Tls};

const HASHERS: usize = 2;
/// Files that connections may not take from the database, the log and the world's own.
const SPARE_FILES: u64 = 64;
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(10);
/// How long players have to take their last output when the server stops.
const LAST_CALL: Duration = Duration::from_secs(1);

const TOO_MANY_CONNECTIONS: &[u8] = b"There are too many connections. Try again later.\r\n";

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

/// What a listener's connections are for.
#[derive(Clone)]
enum Service {
    Telnet(Arc<Shared>),
    Web(Site),
}

pub struct Network {
    runtime: Runtime,
    shared: Arc<Shared>,
    addresses: [Option<SocketAddr>; 2],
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
        let addresses = [
            open(config.telnet, Service::Telnet(Arc::clone(&shared)))?,
            open(config.web, Service::Web(Site::new(Arc::clone(&shared), origins)))?,
        ];
        if config.handles_signals {
            let (signalled, inputs) =
                (signalled().map_err(ServerError::System)?, shared.inputs.clone());
            runtime.spawn(async move {
                signalled.await;
                inputs.send(Input::Stop).ok();
            });
        }
        runtime.spawn(async move {
            loop {
                sleep(Duration::from_secs(60)).await;
                admission.tidy();
            }
        });
        drop(entered);
        Ok(Self { runtime, shared, addresses })
    }

    pub fn addresses(&self) -> [Option<SocketAddr>; 2] {
        self.addresses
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
            timeout(LAST_CALL, emptied).await.ok();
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

fn acceptor(Tls { certificate, key }: &Tls) -> Result<TlsAcceptor, ServerError> {
    let fault = |path: &Path, cause: String| ServerError::Tls(path.to_owned(), cause);
    let chain: Vec<_> = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect)
        .map_err(|error| fault(certificate, format!("cannot read a PEM certificate: {error}")))?;
    if chain.is_empty() {
        return Err(fault(certificate, "it holds no PEM certificate".to_owned()));
    }
    let secret = PrivateKeyDer::from_pem_file(key)
        .map_err(|error| fault(key, format!("cannot read a PEM private key: {error}")))?;
    let config = rustls::ServerConfig::builder_with_provider(Arc::new(
        rustls::crypto::aws_lc_rs::default_provider(),
    ))
    .with_safe_default_protocol_versions()
    .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, secret))
    .map_err(|error| fault(key, format!("cannot use this key with that certificate: {error}")))?;
    Ok(Arc::new(config).into())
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
        match listener.accept().await {
            Ok((socket, peer)) => match admission.admit(peer.ip()) {
                Some(pass) => {
                    let (service, tls) = (service.clone(), tls.clone());
                    tokio::spawn(async move {
                        serve(socket, service, tls, pass)
                            .await
                            .inspect_err(|error| debug!(%peer, %error, "dropped"))
                            .ok();
                    });
                }
                None => {
                    debug!(%peer, "turned away");
                    if tls.is_none() && matches!(service, Service::Telnet(_)) {
                        SockRef::from(&socket).send(TOO_MANY_CONNECTIONS).ok();
                    }
                }
            },
            Err(error) => {
                warn!(%error, "could not accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn serve(
    socket: TcpStream,
    service: Service,
    tls: Option<TlsAcceptor>,
    pass: Pass,
) -> io::Result<()> {
    socket.set_nodelay(true)?;
    // So that a player whose network has vanished does not stand in the room for ever.
    SockRef::from(&socket)
        .set_tcp_keepalive(&TcpKeepalive::new().with_time(Duration::from_secs(120)))?;
    let (mut stream, pass): (Box<dyn Stream>, Pass) = match service {
        Service::Telnet(_) if pass.is_a_proxys() => {
            Box::pin(admit_through_proxy(socket, pass, tls.is_some())).await?
        }
        _ => (Box::new(socket), pass),
    };
    if let Some(tls) = tls {
        stream = Box::new(timeout(LONGEST_HANDSHAKE, Box::pin(tls.accept(stream))).await??);
    }
    match service {
        Service::Telnet(shared) => {
            session::run(TelnetLink::new(stream, Arc::clone(&shared)), shared, Arc::new(pass)).await
        }
        Service::Web(site) => Box::pin(site.serve(stream, pass)).await,
    }
    Ok(())
}

/// Changes a proxy's pass for that of the client whom it names.
async fn admit_through_proxy(
    socket: TcpStream,
    pass: Pass,
    is_secure: bool,
) -> io::Result<(Box<dyn Stream>, Pass)> {
    let (mut stream, client) = proxies::read_header(socket).await.inspect_err(|error| {
        if error.kind() == io::ErrorKind::InvalidData {
            warn!(proxy = %pass.address, %error, "no PROXY header on telnet");
        }
    })?;
    let Some(client) = client else { return Ok((Box::new(stream), pass)) };
    if let Some(pass) = pass.admission.admit(client) {
        return Ok((Box::new(stream), pass));
    }
    if !is_secure {
        stream.write_all(TOO_MANY_CONNECTIONS).await?;
    }
    Err(io::ErrorKind::ConnectionRefused.into())
}
