//! Under the default limits, it is a flood's sender who waits.

use std::time::Instant;

use crate::support::{Client, Home, Server};

/// Reads until `count` texts have ended in a mark, and checks that they came no faster than allowed.
/// A slow machine can only make this easier to pass.
#[track_caller]
fn is_paced(victim: &mut Client, began: Instant, count: usize) {
    let before = victim.received.len();
    for _ in 0..count {
        victim.awaits(&["zz"]).unwrap();
        let allowed = 13_000.0 + 4096.0 * began.elapsed().as_secs_f64();
        assert!(((victim.received.len() - before) as f64) < allowed);
    }
}

fn table() -> (Home, Server, Client, Client) {
    let home = Home::new();
    let server = home.serve_with("", &[]);
    let (ann, vic) = (server.player("ann"), server.player("vic"));
    (home, server, ann, vic)
}

fn words() -> String {
    "la ".repeat(1800) + "zz"
}

#[test]
fn a_chain_waits_between_its_commands_and_none_is_lost() {
    let (_home, _server, mut ann, mut vic) = table();
    let began = Instant::now();
    ann.send(format!("tell vic {}\r\ng. g. g. take coin\r\n", words()));
    is_paced(&mut vic, began, 4);
    assert_eq!(vic.reply(), "Ann takes the coin.");
}

#[test]
fn connecting_again_clears_no_debt() {
    let (_home, server, _ann, mut vic) = table();
    let began = Instant::now();
    let sender = std::thread::spawn(move || {
        for _ in 0..4 {
            server.player("ann").types(&format!("say {}", words()));
        }
        server
    });
    is_paced(&mut vic, began, 4);
    sender.join().unwrap();
}

#[test]
fn what_a_timer_says_is_charged_to_whoever_started_it() {
    let (_home, _server, mut ann, mut vic) = table();
    let began = Instant::now();
    for _ in 0..4 {
        ann.send(format!("echo {}\r\n", words()));
        vic.awaits(&["zz"]).unwrap();
    }
    assert!(4.0 * 5400.0 < 13_000.0 + 4096.0 * began.elapsed().as_secs_f64());
}

#[test]
fn a_ban_ends_a_line_that_is_waiting() {
    let (home, server, mut ann, mut vic) = table();
    let mut wiz = home.staff(&server, "wiz");
    ann.send(format!("tell vic {}\r\n{}\r\n", words(), "g. ".repeat(49)));
    vic.awaits(&["zz"]);
    wiz.expects("@ban ann", "Ann is banned");
    vic.awaits(&["Ann fades away."]).unwrap();
    assert!(vic.types("who").starts_with("Connected: Vic and Wiz."));
}

#[test]
fn noisy_characters_at_one_address_take_turns() {
    let (_home, server, ann, mut vic) = table();
    let mut flooders = [ann, server.player("bob"), server.player("cyd")];
    let mut latecomer = server.player("dee");
    for flooder in &mut flooders {
        flooder.send(format!("tell vic {}\r\n{}\r\n", words(), "g. ".repeat(20)));
    }
    latecomer.send(format!("tell vic {} done\r\n", "hm ".repeat(500)));
    let mut heard = std::iter::from_fn(|| vic.awaits(&["zz", "done"]));
    // All 63 would come first if the oldest connection always won.
    assert!(heard.position(|line| line.contains("done")).unwrap() < 20);
}
