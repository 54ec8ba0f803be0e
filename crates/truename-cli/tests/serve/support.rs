use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub const BINARY: &str = env!("CARGO_BIN_EXE_truename");
pub const PASSWORD: &str = "open sesame";
/// Only so that a broken server fails a test and does not hang it.
pub const PATIENCE: Duration = Duration::from_secs(30);

const WORLD: &str = "world = { title = 'Test <World>', start = 'hall' }
rooms.hall = { name = 'Hall', exits.north = 'yard' }
rooms.yard = { name = 'Yard', exits.south = 'hall' }
rooms.vault.name = 'Vault'
[things]
coin = { name = 'a coin', in = 'hall' }
ruby = { name = 'a ruby', in = 'hall' }
opal = { name = 'an opal', in = 'hall' }
jade = { name = 'a jade', in = 'hall' }
trap = { name = 'a trap', in = 'hall', flags = ['hidden'] }
crown = { name = 'a crown', in = 'vault' }";

const SCRIPT: &str = "command { key = 'spin', run = function() while true do end end }
command { key = 'mint', run = function(call)
    call.actor.minted = (call.actor.minted or 0) + 1
    make { name = 'a medal', place = 'vault', motto = string.rep('x', 500) }
    say(`Minted {call.actor.minted}.`)
end }
command { key = 'tally', run = function(call) say(`{call.actor.minted or 0} {#thing('vault').contents - 1}`) end }
command { key = 'doze', run = function() start_timer('wake', { seconds = 0.1 }) end }
timer('wake', function() say('You wake.') end)
command { key = 'echo', syntax = 'text', run = function(call) world.echo = call.text start_timer('echo', { seconds = 0.1 }) end }
timer('echo', function() world:tell(world.echo) end)
command { key = 'blush', run = function() announce('{Actor} {go|goes} {red}red{/red}.') end }
command { key = 'burrow', run = function() thing('hall'):set_exit('down', 'vault') end }";

/// A world's folder, with its database in it.
pub struct Home(pub tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::write(home.path("world.toml"), WORLD).unwrap();
        fs::write(home.path("game.luau"), SCRIPT).unwrap();
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn serve(&self) -> Server {
        self.serve_with("", &["--no-throttle"])
    }

    /// `limits` are shell commands to run first.
    pub fn serve_with(&self, limits: &str, options: &[&str]) -> Server {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{limits} exec \"$@\""), "sh", BINARY]);
        command.args(["serve", ".", "--db", "a.db", "--telnet", "0", "--web", "0"]).args(options);
        let mut process = command
            .current_dir(self.0.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let lines: Vec<String> = lines.take(4).collect();
        let port = |at: usize| {
            lines[at]
                .rsplit(':')
                .next()
                .unwrap()
                .trim_end_matches(|mark: char| !mark.is_ascii_digit())
                .parse()
                .unwrap()
        };
        assert!(lines[3].ends_with("a.db"));
        Server { telnet: port(1), web: port(2), process }
    }

    /// Makes a character who is staff.
    pub fn staff(&self, server: &Server, name: &str) -> Client {
        let client = server.player(name);
        assert!(self.run(&["admin", "staff", name, "--db", "a.db"]).0);
        client
    }

    /// Whether a command succeeded, and all that it printed.
    pub fn run(&self, arguments: &[&str]) -> (bool, String) {
        let output =
            Command::new(BINARY).current_dir(self.0.path()).args(arguments).output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }
}

pub struct Server {
    pub process: Child,
    pub telnet: u16,
    pub web: u16,
}

impl Server {
    pub fn socket(port: u16) -> TcpStream {
        let socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.set_nodelay(true).unwrap();
        socket
    }

    /// A client that has read the banner.
    pub fn visitor(&self) -> Client {
        let mut client = Client::new(Self::socket(self.telnet));
        client.reply();
        client
    }

    /// A client that is playing, as a new character if need be.
    pub fn player(&self, name: &str) -> Client {
        let mut client = self.visitor();
        if client.types(&format!("create {name} {PASSWORD}")).contains("taken") {
            client.types(&format!("connect {name} {PASSWORD}"));
        }
        client
    }

    /// Sends a signal, and returns whether it ended well and what it logged.
    pub fn stop(mut self, signal: &str) -> (bool, String) {
        Command::new("kill").args(["-s", signal, &self.process.id().to_string()]).status().unwrap();
        let log = io::read_to_string(self.process.stderr.take().unwrap()).unwrap();
        (self.process.wait().unwrap().success(), log)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub struct Client<S = TcpStream> {
    pub stream: BufReader<S>,
    /// Every byte received.
    pub received: Vec<u8>,
}

impl<S: Read + Write> Client<S> {
    pub fn new(stream: S) -> Self {
        Self { stream: BufReader::new(stream), received: Vec::new() }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream.get_mut().write_all(bytes.as_ref()).unwrap();
    }

    fn byte(&mut self) -> io::Result<u8> {
        let mut byte = [0];
        self.stream.read_exact(&mut byte)?;
        self.received.push(byte[0]);
        Ok(byte[0])
    }

    /// The text up to the next prompt's mark. The error has what came before the end.
    pub fn try_reply(&mut self) -> Result<String, String> {
        let mut text = Vec::new();
        let mut read = || -> io::Result<()> {
            loop {
                match self.byte()? {
                    255 => match self.byte()? {
                        249 | 239 => return Ok(()),
                        255 => text.push(255),
                        250 => {
                            while !self.received.ends_with(&[255, 240]) {
                                self.byte()?;
                            }
                        }
                        _ => drop(self.byte()?),
                    },
                    b'\r' => {}
                    byte => text.push(byte),
                }
            }
        };
        let is_whole = read().is_ok();
        let text = String::from_utf8_lossy(&text).trim_end_matches("> ").trim().to_owned();
        if is_whole { Ok(text) } else { Err(text) }
    }

    #[track_caller]
    pub fn reply(&mut self) -> String {
        self.try_reply().unwrap()
    }

    #[track_caller]
    pub fn types(&mut self, line: &str) -> String {
        self.send(format!("{line}\r\n"));
        self.reply()
    }

    /// Types a line, and reads past what others do until a line of the reply has `part`.
    #[track_caller]
    pub fn expects(&mut self, line: &str, part: &str) -> String {
        self.send(format!("{line}\r\n"));
        let found = self.awaits(&[part]);
        found
            .unwrap_or_else(|| panic!("no {part:?} in {}", String::from_utf8_lossy(&self.received)))
    }

    /// Reads on until a line has one of these, and returns that line.
    pub fn awaits(&mut self, parts: &[&str]) -> Option<String> {
        loop {
            let text = self.try_reply().ok()?;
            if let Some(line) =
                text.lines().find(|line| parts.iter().any(|part| line.contains(part)))
            {
                return Some(line.to_owned());
            }
        }
    }

    /// All that comes before the server closes the connection.
    pub fn farewell(mut self) -> String {
        loop {
            if let Err(text) = self.try_reply() {
                return text;
            }
        }
    }

    pub fn has_received(&self, bytes: &[u8]) -> bool {
        self.received.windows(bytes.len()).any(|window| window == bytes)
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in {text:?}");
}
