//! Clients that misbehave harm only themselves.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::support::{Client, Home, Server, assert_has};

/// Far more than the server needs, and far less than it is sent.
const MOST_GROWTH_KIB: usize = 16 << 10;

/// Nothing, where there is no /proc to ask.
fn resident_kib(server: &Server) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id()))
        .unwrap_or_default();
    status
        .split("VmRSS:")
        .nth(1)
        .map_or(0, |rest| rest.split_whitespace().next().unwrap().parse().unwrap())
}

/// Sends `bytes` over and over, at most `times`, while a bystander in another room plays on.
fn withstands(bytes: &[u8], times: usize, reads: bool) -> (Home, Server, Client) {
    let home = Home::new();
    let server = home.serve();
    let mut bystander = server.player("bystander");
    bystander.types("n");
    let rough = server.player("rough");
    let (before, is_over) = (resident_kib(&server), AtomicBool::new(false));
    let socket: &TcpStream = rough.stream.get_ref();
    socket.set_write_timeout(Some(Duration::from_millis(200))).unwrap();
    socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let rounds = (0..times).take_while(|_| !is_over.load(Ordering::Relaxed));
            rounds.for_each(|_| drop((&*socket).write_all(bytes)));
        });
        scope.spawn(|| {
            while reads && !is_over.load(Ordering::Relaxed) {
                std::io::copy(&mut socket.take(1 << 16), &mut std::io::sink()).ok();
            }
        });
        let replies: Vec<_> = (0..25)
            .map(|_| {
                std::thread::sleep(Duration::from_millis(20));
                bystander.send("look\r\n");
                bystander.try_reply()
            })
            .collect();
        is_over.store(true, Ordering::Relaxed);
        replies.into_iter().for_each(|reply| assert_has(&reply.unwrap(), "Yard"));
    });
    assert!(resident_kib(&server) <= before + MOST_GROWTH_KIB);
    (home, server, bystander)
}

#[test]
fn a_megabyte_line_is_refused_and_play_goes_on() {
    let line = [vec![b'a'; 1 << 20], b"\r\n".to_vec()].concat();
    let (_home, _server, mut player) = withstands(&line, 64, true);
    player.send(&line);
    assert_has(&player.reply(), "over the limit of 8 KiB");
    assert_has(&player.types("look"), "Yard");
}

#[test]
fn megabytes_with_no_line_end() {
    withstands(&vec![b'a'; 1 << 20], 64, true);
    withstands(&[&b"\xff\xfa\xc9"[..], &vec![b'a'; 1 << 20]].concat(), 64, true);
}

#[test]
fn invalid_utf_8_and_endless_negotiation() {
    withstands(&b"say \xc3\x28\xe2\x82\r\n".repeat(50_000), 64, true);
    withstands(&b"\xff\xfd\x46\xff\xfe\x46\xff\xfb\x63\xff\xf6".repeat(50_000), 64, false);
}

#[test]
fn a_flood_whether_or_not_its_replies_are_read() {
    for reads in [true, false] {
        withstands(&b"take all. drop all. help all\r\n".repeat(30_000), 64, reads);
    }
}

#[test]
fn a_looping_script() {
    let (_home, _server, mut player) = withstands(&b"spin\r\n".repeat(1000), 4, true);
    assert_has(&player.types("spin"), "something went wrong");
}

#[test]
fn a_client_that_never_reads_is_cut_off() {
    let home = Home::new();
    let server = home.serve();
    let (_deaf, mut talker) = (server.player("deaf"), server.player("talker"));
    let (before, speech) = (resident_kib(&server), format!("say {}", "la ".repeat(2600)));
    // The system's own buffers must fill first, which takes some megabytes.
    assert!((0..8000).any(|_| talker.types(&speech).contains("Deaf fades away.")));
    assert!(resident_kib(&server) <= before + MOST_GROWTH_KIB);
}
