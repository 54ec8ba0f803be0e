//! Hosts a [`truename_world`] game for many players, over telnet and in the browser.
//!
//! The thread that calls [`Server::run`] owns the world. It takes the lines that are waiting, runs
//! them, commits what they changed, and only then lets their output go. Sockets and passwords are
//! dealt with on other threads.
//!
//! ```no_run
//! use truename_server::{Config, Server};
//! use truename_world::{Game, Sources};
//!
//! let game = Game::load(&Sources::read("my-world".as_ref())).expect("it has no mistakes").game;
//! let server = Server::start(game, Config::new("my-world.db"))?;
//! println!("telnet is at {:?}", server.telnet_address());
//! server.run()?;
//! # Ok::<(), truename_server::ServerError>(())
//! ```

mod admission;
mod config;
mod error;
mod host;
mod messages;
mod network;
#[doc(hidden)]
pub mod passwords;
mod proxies;
mod server;
mod session;
mod telnet;
mod tls;
mod web;

pub use config::{Config, Tls};
pub use error::ServerError;
#[doc(no_inline)]
pub use ipnet::IpNet;
pub use server::{Server, Stopper};
pub use {truename, truename_world};
