//! `truename serve`: hosting a world for many players.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::NonBlockingBuilder;
use truename_server::{Config, IpNet, Server, ServerError, Tls};
use truename_world::{Game, ThingId};

use crate::failure::{Failure, printable, warn};
use crate::worlds;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truename serve                                    host the built-in game on this machine
  truename serve my-world --db my-world.db          host a world of your own
  truename serve my-world --telnet 0.0.0.0:4000 --web 0.0.0.0:443 --cert chain.pem --key key.pem
  truename serve my-world --trusted-proxy 127.0.0.1  behind nginx or HAProxy")]
pub struct Options {
    /// The world's folder [default: the built-in game]
    world: Option<PathBuf>,
    /// Where to listen for MUD clients: an address, a port or `off`
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:4000", value_parser = Listener::parse)]
    telnet: Listener,
    /// Where to listen for browsers: an address, a port or `off`
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:4001", value_parser = Listener::parse)]
    web: Listener,
    /// The database of the world's state and its accounts [default: in your data folder]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// A PEM certificate chain, with which both listeners speak only TLS
    #[arg(long, value_name = "FILE", requires = "key")]
    cert: Option<PathBuf>,
    /// The certificate's private key
    #[arg(long, value_name = "FILE", requires = "cert")]
    key: Option<PathBuf>,
    /// Another site whose pages may connect, such as https://example.org
    #[arg(long, value_name = "URL")]
    origin: Vec<String>,
    /// A proxy, or a range of them, whose word is taken for who its clients are
    #[arg(long, value_name = "ADDR", value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// Lift the limits on connections, logins, new accounts, commands and talk, for a load test
    #[arg(long)]
    no_throttle: bool,
    /// How much to log: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
}

#[derive(Clone, Copy)]
struct Listener(Option<SocketAddr>);

impl Listener {
    fn parse(text: &str) -> Result<Self, String> {
        if text == "off" {
            return Ok(Self(None));
        }
        let whole = if text.contains(':') { text.to_owned() } else { format!("127.0.0.1:{text}") };
        // A name such as `localhost` has two addresses, and more clients can reach the IPv4 one.
        let found = whole.to_socket_addrs().into_iter().flatten();
        match found.min_by_key(SocketAddr::is_ipv6) {
            Some(address) => Ok(Self(Some(address))),
            None => Err("write it as 127.0.0.1:4000, 4000 or off".to_owned()),
        }
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let one = text.parse::<IpAddr>().map(|address| address.to_canonical().into());
    match one.or_else(|_| text.parse::<IpNet>()) {
        Ok(network) if network.prefix_len() == 0 => Err("that would let anyone claim any address"),
        Ok(network) => Ok(network),
        Err(_) => Err("write it as 127.0.0.1, ::1 or 10.0.0.0/8, with no port"),
    }
}

pub fn usual_database(game: &Game) -> PathBuf {
    worlds::data_path(game, "servers").join("world.db")
}

pub fn run(options: &Options) -> Result<(), Failure> {
    if options.telnet.0.is_none() && options.web.0.is_none() {
        return Err(Failure::Message("with both listeners off, nobody could connect".to_owned()));
    }
    let mut game = worlds::load(&worlds::sources(options.world.as_deref()))?;
    if options.db.is_none() && game.state().property(ThingId::WORLD, "id").is_none() {
        return Err(Failure::Message(format!(
            "a server's database is found by its world's id, so that the title can change; under [world], add: id = {:?}",
            game.world_id()
        )));
    }
    game.set_seed(RandomState::new().hash_one(()));
    let mut config = Config::new(options.db.clone().unwrap_or_else(|| usual_database(&game)));
    (config.telnet, config.web) = (options.telnet.0, options.web.0);
    if let (Some(certificate), Some(key)) = (options.cert.clone(), options.key.clone()) {
        config.tls = Some(Tls { certificate, key });
    }
    config.origins.clone_from(&options.origin);
    config.trusted_proxies.clone_from(&options.trusted_proxy);
    (config.throttles, config.handles_signals) = (!options.no_throttle, true);

    // A log that nobody is reading loses lines, and never stops the game.
    let (log, _flushes_on_drop) =
        NonBlockingBuilder::default().buffered_lines_limit(4096).finish(io::stderr());
    tracing_subscriber::fmt()
        .with_max_level(options.log)
        .with_target(false)
        .with_writer(log)
        .init();
    let title = printable(game.title());
    let failure = |error: ServerError| Failure::Message(printable(&error.to_string()));
    let server = Server::start(game, config.clone()).map_err(failure)?;
    announce(&server, &config, &title);
    server.run().map_err(failure)
}

fn announce(server: &Server, config: &Config, title: &str) {
    let (secure, scheme) = if config.tls.is_some() { (" (TLS)", "https") } else { ("", "http") };
    let mut lines = vec![format!("Serving {title}. Press Ctrl-C to stop.")];
    lines.extend(server.telnet_address().map(|address| format!("  telnet    {address}{secure}")));
    lines.extend(server.web_address().map(|address| format!("  web       {scheme}://{address}/")));
    lines.push(format!("  database  {}", config.database.display()));
    // The game goes on even if nobody is reading this.
    writeln!(io::stdout(), "{}", lines.join("\n")).ok();
    let is_public =
        [config.telnet, config.web].iter().flatten().any(|address| !address.ip().is_loopback());
    if is_public && config.tls.is_none() {
        warn("warning: without --cert and --key, passwords cross the network unencrypted");
    }
}
