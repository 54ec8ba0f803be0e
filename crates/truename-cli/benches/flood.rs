//! One player does their worst, at the default limits, to 20 others who read at 128 kbit/s.
//!
//! `cargo bench --profile dist -p truename-cli --bench flood`. Linux only, since clients come from
//! several loopback addresses. Each victim asks for their inventory, waits for the reply, and asks
//! again a moment later.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use socket2::{Domain, Socket, Type};

const VICTIMS: u8 = 20;
const BYTES_A_SECOND: f64 = 16_000.0;
const LENGTH: Duration = Duration::from_secs(20);

fn world() -> String {
    let things: String = (0..200)
        .map(|number| {
            format!("things.t{number} = {{ name = 'a lump of ore {number}', in = 'hall' }}\n")
        })
        .collect();
    format!("world = {{ title = 'Flood', start = 'hall' }}\nrooms.hall.name = 'Hall'\n{things}")
}

/// Reads no faster than a slow link would. Time spent idle earns it nothing.
struct SlowLink(TcpStream);

impl Read for SlowLink {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(1400);
        let count = self.0.read(&mut buffer[..most])?;
        thread::sleep(Duration::from_secs_f64(count as f64 / BYTES_A_SECOND));
        Ok(count)
    }
}

fn enter(port: u16, host: u8, name: &str) -> io::Result<TcpStream> {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    socket.bind(&SocketAddr::from(([127, 0, 0, host], 0)).into())?;
    socket.connect(&SocketAddr::from(([127, 0, 0, 1], port)).into())?;
    let mut socket = TcpStream::from(socket);
    socket.set_read_timeout(Some(3 * LENGTH))?;
    socket.write_all(format!("create {name} open sesame\r\ni\r\n").as_bytes())?;
    await_inventory(&mut BufReader::new(&socket))?;
    Ok(socket)
}

/// Returns how many bytes came.
fn await_inventory(link: &mut impl BufRead) -> io::Result<usize> {
    let (mut line, mut total) = (Vec::new(), 0);
    while !String::from_utf8_lossy(&line).contains("You are empty-handed") {
        line.clear();
        match link.read_until(b'\n', &mut line)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => total += count,
        }
    }
    Ok(total)
}

/// The slowest reply, and the bytes received.
fn suffer(socket: TcpStream) -> io::Result<(Duration, usize)> {
    let (began, mut link) = (Instant::now(), BufReader::new(SlowLink(socket.try_clone()?)));
    let (mut slowest, mut total) = (Duration::ZERO, 0);
    while began.elapsed() < LENGTH {
        let asked = Instant::now();
        (&socket).write_all(b"i\r\n")?;
        total += await_inventory(&mut link)?;
        slowest = slowest.max(asked.elapsed());
        thread::sleep(Duration::from_millis(100));
    }
    Ok((slowest, total))
}

fn run(title: &str, characters: usize, lines: &str) -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("world.toml"), world())?;
    let mut server = Command::new(env!("CARGO_BIN_EXE_truename"))
        .args(["serve", ".", "--db", "a.db", "--telnet", "0", "--web", "off", "--log", "off"])
        .current_dir(folder.path())
        .stdout(Stdio::piped())
        .spawn()?;
    let announced = server.stdout.take().and_then(|out| BufReader::new(out).lines().nth(1)?.ok());
    let port = announced.and_then(|line| line.rsplit(':').next()?.parse().ok());
    let port = port.ok_or(io::ErrorKind::NotConnected)?;
    let victims = (0..VICTIMS).map(|number| enter(port, 10 + number, &format!("vic{number}x")));
    let victims: Vec<TcpStream> = victims.collect::<io::Result<_>>()?;
    let attackers = (0..characters).map(|number| enter(port, 2, &format!("pest{number}x")));
    let attackers: Vec<TcpStream> = attackers.collect::<io::Result<_>>()?;

    let results: Vec<_> = thread::scope(|scope| {
        for mut socket in &attackers {
            scope.spawn(move || while socket.write_all(lines.as_bytes()).is_ok() {});
            scope.spawn(move || io::copy(&mut socket, &mut io::sink()));
        }
        let victims: Vec<_> = victims.into_iter().map(|own| scope.spawn(|| suffer(own))).collect();
        let results = victims.into_iter().filter_map(|victim| victim.join().ok()?.ok()).collect();
        attackers.iter().for_each(|socket| drop(socket.shutdown(Shutdown::Both)));
        results
    });
    server.kill()?;
    server.wait()?;
    let slowest = results.iter().map(|(slowest, _)| *slowest).max().unwrap_or_default();
    let most = results.iter().map(|(_, total)| *total).max().unwrap_or_default();
    println!(
        "{title}: {} of {VICTIMS} stayed, slowest reply {} ms, at most {:.1} KB a second with their own replies",
        results.len(),
        slowest.as_millis(),
        most as f64 / 1000.0 / LENGTH.as_secs_f64()
    );
    Ok(())
}

fn main() -> io::Result<()> {
    let (long, again) = ("la ".repeat(2700), "g. ".repeat(50));
    let say_again = format!("say {long}\r\n{again}\r\n");
    run("say, and again 50 times", 1, &say_again)?;
    run("tell, and again 50 times", 1, &format!("tell vic0x {long}\r\n{again}\r\n"))?;
    let short = format!("say {}\r\n", "la ".repeat(400));
    run(
        "short lines to use up the credit, then a long one",
        1,
        &format!("{short}{short}say {long}\r\n"),
    )?;
    run("a channel", 1, &format!("public {}\r\n{again}\r\n", "漢".repeat(500)))?;
    run(
        "taking and dropping 200 things",
        1,
        &format!("{}\r\n", "take all. drop all. ".repeat(25)),
    )?;
    run("say and again, by ten characters at one address", 10, &say_again)
}
