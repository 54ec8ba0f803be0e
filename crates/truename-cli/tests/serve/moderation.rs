//! Bans, mutes and deletion, over the wire and over a restart.

use serde_json::json;

use crate::support::{Home, PASSWORD, Server, assert_has};
use crate::web;

fn tries(server: &Server, verb: &str, name: &str) -> String {
    server.visitor().types(&format!("{verb} {name} {PASSWORD}"))
}

#[test]
fn a_ban_ends_a_session_and_outlasts_a_crash() {
    let home = Home::new();
    let server = home.serve();
    let (mut wiz, bob) = (home.staff(&server, "wiz"), server.player("bob"));
    assert_has(&wiz.expects("@ban bob = 7d spamming", "Bob is banned until"), "UTC (spamming).");
    assert_has(&bob.farewell(), "You are banned from this game until");
    drop(server);

    let server = home.serve();
    assert_has(&tries(&server, "connect", "Bob"), "(spamming)");
    let mut wiz = server.player("wiz");
    assert_has(&wiz.types("@bans"), "ban: Bob until");
    assert_eq!(wiz.types("@unban BOB"), "The ban on Bob is lifted.");
    assert_has(&tries(&server, "connect", "bob"), "Hall");
}

#[test]
fn a_ban_on_an_address_keeps_out_new_characters_but_never_staff() {
    let home = Home::new();
    let server = home.serve();
    let (mut wiz, bob) = (home.staff(&server, "wiz"), server.player("bob"));
    wiz.expects("@ban/address bob", "the same address as you");
    wiz.expects("@ban 127.0.0.9/24", "127.0.0.0/24 is banned for good.");
    assert_has(&bob.farewell(), "You are banned");
    assert_has(&tries(&server, "create", "cyd"), "You are banned");
    assert_has(&tries(&server, "connect", "wiz"), "Hall");
    assert!(home.run(&["admin", "unban", "127.0.0.0/24", "--db", "a.db"]).0);
    assert_has(&tries(&server, "create", "cyd"), "Hall");
}

#[test]
fn an_operator_bans_and_reads_the_log() {
    let home = Home::new();
    let server = home.serve();
    let admin = |words: &[&str]| home.run(&[&["admin", "--db", "a.db"], words].concat());
    let (mut wiz, bob) = (home.staff(&server, "wiz"), server.player("bob"));
    wiz.expects("@announce Back in five.", "[Staff] Wiz announces, \"Back in five.\"");
    wiz.types("@find coin");
    for refused in
        [&["ban", "nobody"][..], &["ban", "wiz"], &["ban", "bob", "7"], &["unban", "bob"]]
    {
        assert!(!admin(refused).0, "{refused:?}");
    }
    assert!(admin(&["ban", "bob", "2", "hours", "rude"]).0);
    assert_has(&bob.farewell(), "(rude)");
    let log = admin(&["log"]).1;
    let actions: Vec<&str> = log.lines().map(|line| line.split_once(" UTC ").unwrap().1).collect();
    assert_eq!(
        actions,
        [
            "(operator): staff wiz",
            "wiz: @announce Back in five.",
            "(operator): ban bob 2 hours rude"
        ]
    );
    assert_has(&server.stop("TERM").1, "@announce Back in five.");
}

#[test]
fn a_deleted_account_is_gone_and_its_name_is_free() {
    let home = Home::new();
    let server = home.serve();
    let (mut wiz, mut bob) = (home.staff(&server, "wiz"), server.player("bob"));
    bob.types("take coin");
    wiz.expects("@delete bob", "Are you sure?");
    wiz.expects("yes", "Bob has been deleted.");
    assert_has(&bob.farewell(), "deleted your account");
    drop(server);

    let server = home.serve();
    assert_has(&tries(&server, "connect", "bob"), "do not match");
    assert_has(&tries(&server, "create", "bob"), "a coin");
    assert_eq!(server.player("bob").types("i"), "You are empty-handed.");
}

#[test]
fn a_client_is_sent_what_staff_and_scripts_change_around_it() {
    let home = Home::new();
    let server = home.serve();
    let mut wiz = home.staff(&server, "wiz");
    let bob = &mut web::open(Server::socket(server.web), "localhost", None).unwrap();
    web::send(bob, json!({"create": {"name": "bob", "password": PASSWORD}}));
    for (line, parts) in [
        ("@dig Shed = east, west", &["A new way opens: east.", r#""exits":["north","east"]"#][..]),
        ("burrow", &[r#""down""#]),
        ("@tel bob = yard", &["You are whisked away.", r#"{"room":"Yard","exits":["south"]"#]),
    ] {
        wiz.send(format!("{line}\r\n"));
        let mut heard = String::new();
        while !parts.iter().all(|part| heard.contains(part)) {
            heard += bob.read().unwrap().to_text().unwrap();
        }
    }
    assert_has(&web::send(bob, json!({"line": "s"})), "Wiz is here.");
}
