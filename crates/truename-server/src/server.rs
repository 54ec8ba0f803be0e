//! Starting and stopping a server.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;
use std::{fmt, io};

use ipnet::IpNet;
use truename_world::internal::Served;
use truename_world::{Game, StoreError};

use crate::host::Host;
use crate::network::Network;
use crate::post::Input;
use crate::web::Origins;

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

/// Why a server could not start or could not stop cleanly.
#[derive(Debug)]
#[non_exhaustive]
pub enum ServerError {
    /// Its database could not be used.
    Database(StoreError),
    /// It could not listen at an address.
    Listen(SocketAddr, io::Error),
    /// A certificate or key could not be used.
    Tls(PathBuf, String),
    /// One of the origins is no site's address.
    Origin(String),
    /// The system would not give it a thread or a signal.
    System(io::Error),
}

impl fmt::Display for ServerError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Database(error) => error.fmt(formatter),
            Self::Listen(address, error) => {
                write!(formatter, "cannot listen at {address}: {error}")
            }
            Self::Tls(path, cause) => write!(formatter, "{}: {cause}", path.display()),
            Self::Origin(origin) => write!(
                formatter,
                "no browser would give the origin `{origin}`; write one site's address in ASCII, as in https://example.org"
            ),
            Self::System(error) => error.fmt(formatter),
        }
    }
}

impl std::error::Error for ServerError {}

/// Stops a [`Server`] from any thread.
#[derive(Clone)]
pub struct Stopper(Sender<Input>);

impl Stopper {
    /// Has the server finish what it has begun, tell its players, and return from `run`.
    pub fn stop(&self) {
        self.0.send(Input::Stop).ok();
    }
}

/// A server that is listening, and will answer once it is [run](Self::run).
pub struct Server {
    host: Host,
    network: JoinHandle<()>,
    addresses: [Option<SocketAddr>; 2],
    stopper: Stopper,
}

impl Server {
    /// Takes the game up from its database, and opens the listeners.
    pub fn start(game: Game, config: Config) -> Result<Self, ServerError> {
        let origins = Origins::new(&config)?;
        let (world, notes) = Served::open(game, &config.database).map_err(ServerError::Database)?;
        notes.iter().for_each(|note| tracing::warn!(note, "from the world"));
        let (inputs, waiting) = mpsc::channel();
        let (mail, posted) = tokio::sync::mpsc::unbounded_channel();
        let network = Network::open(&config, origins, world.game(), inputs.clone())?;
        let addresses = network.addresses();
        let thread = std::thread::Builder::new().name("network".to_owned());
        let network = thread.spawn(move || network.run(posted)).map_err(ServerError::System)?;
        Ok(Self {
            host: Host::new(world, waiting, mail, config.throttles),
            network,
            addresses,
            stopper: Stopper(inputs),
        })
    }

    /// Where it listens for MUD clients.
    pub fn telnet_address(&self) -> Option<SocketAddr> {
        self.addresses[0]
    }

    /// Where it listens for browsers.
    pub fn web_address(&self) -> Option<SocketAddr> {
        self.addresses[1]
    }

    /// The means to stop it.
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Runs the world until it is stopped.
    pub fn run(self) -> Result<(), ServerError> {
        let closed = self.host.run();
        self.network.join().ok();
        closed.map_err(ServerError::Database)
    }
}
