//! Starting and stopping a server.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use truename_world::Game;
use truename_world::internal::Served;

use crate::config::Config;
use crate::error::ServerError;
use crate::host::Host;
use crate::messages::Input;
use crate::network::{Addresses, Network};
use crate::web::Origins;

/// Stops a [`Server`] from any thread.
#[derive(Clone, Debug)]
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
    addresses: Addresses,
    stopper: Stopper,
}

impl Server {
    /// Takes the game up from its database, and opens the listeners.
    pub fn start(game: Game, config: Config) -> Result<Self, ServerError> {
        let origins = Origins::new(&config)?;
        let (world, notes) = Served::open(game, &config.database).map_err(ServerError::Database)?;
        for note in notes {
            tracing::warn!(note, "from the world");
        }
        let (inputs, waiting) = mpsc::channel();
        let (mail, posted) = tokio::sync::mpsc::unbounded_channel();
        let network = Network::open(&config, origins, world.game(), inputs.clone())?;
        let addresses = network.addresses;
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
        self.addresses.telnet
    }

    /// Where it listens for browsers.
    pub fn web_address(&self) -> Option<SocketAddr> {
        self.addresses.web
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
