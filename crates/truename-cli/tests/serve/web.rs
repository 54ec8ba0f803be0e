use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::json;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::{Client, Home, PASSWORD, Server, assert_has};

pub fn open<S: Read + Write>(stream: S, host: &str, origin: Option<&str>) -> Option<WebSocket<S>> {
    let mut request = format!("ws://{host}/socket").into_client_request().unwrap();
    request
        .headers_mut()
        .extend(origin.map(|origin| (tungstenite::http::header::ORIGIN, origin.parse().unwrap())));
    let mut socket = tungstenite::client(request, stream).ok()?.0;
    until_ready(&mut socket);
    Some(socket)
}

pub fn until_ready<S: Read + Write>(socket: &mut WebSocket<S>) -> String {
    let mut text = String::new();
    while !text.contains("\"ready\":true") {
        text += socket.read().unwrap().to_text().unwrap();
    }
    text
}

pub fn send<S: Read + Write>(socket: &mut WebSocket<S>, message: serde_json::Value) -> String {
    socket.send(Message::text(message.to_string())).unwrap();
    until_ready(socket)
}

/// Speaks TLS to a server that has this certificate for `localhost`.
pub fn secured(
    socket: TcpStream,
    certificate: &rcgen::Certificate,
) -> StreamOwned<ClientConnection, TcpStream> {
    let mut roots = RootCertStore::empty();
    roots.add(certificate.der().clone()).unwrap();
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let connection = ClientConnection::new(Arc::new(config), "localhost".try_into().unwrap());
    StreamOwned::new(connection.unwrap(), socket)
}

#[test]
fn a_websocket_plays_beside_telnet() {
    let home = Home::new();
    let server = home.serve();
    let mut bob = server.player("bob");
    let ann = &mut open(Server::socket(server.web), "localhost", None).unwrap();
    assert_has(
        &send(ann, json!({"create": {"name": "ann", "password": PASSWORD}})),
        r#"{"room":"Hall","exits":["north"],"inventory":[]}"#,
    );
    assert_has(&send(ann, json!({"complete": "take ru"})), r#"{"stem":"take ","words":["ruby"]}"#);
    assert_has(&send(ann, json!(["what"])), "Send a line as JSON");
    send(ann, json!({"line": "say one\r\nBob says, \"two\""}));
    assert_eq!(bob.awaits(&["says"]).unwrap(), "Ann says, \"one  Bob says, 'two'\"");
    ann.send(Message::text("a".repeat(1 << 20))).ok();
    assert_eq!(bob.reply(), "Ann fades away.");
}

#[test]
fn only_our_own_page_and_named_origins_may_connect() {
    let home = Home::new();
    let server = home.serve_with("", &["--origin", "https://friend.example/"]);
    for (host, origin, is_allowed) in [
        ("localhost:1", "http://localhost:1", true),
        ("127.0.0.1:1", "https://friend.example", true),
        ("localhost:1", "http://localhost:2", false),
        ("localhost:1", "null", false),
        ("stranger.example:1", "http://stranger.example:1", false),
    ] {
        assert_eq!(
            open(Server::socket(server.web), host, Some(origin)).is_some(),
            is_allowed,
            "{origin}"
        );
    }
}

#[test]
fn with_a_certificate_both_listeners_speak_only_tls() {
    let home = Home::new();
    let certified = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    fs::write(home.path("cert.pem"), certified.cert.pem()).unwrap();
    fs::write(home.path("key.pem"), certified.signing_key.serialize_pem()).unwrap();
    let (succeeded, said) =
        home.run(&["serve", ".", "--db", "a.db", "--cert", "cert.pem", "--key", "world.toml"]);
    assert!(!succeeded && said.contains("world.toml: cannot read a PEM private key"), "{said}");

    let server = home.serve_with("", &["--cert", "cert.pem", "--key", "key.pem"]);
    let secure = |port| secured(Server::socket(port), &certified.cert);
    let mut ann = Client::new(secure(server.telnet));
    ann.reply();
    assert_has(&ann.types(&format!("create ann {PASSWORD}")), "Hall");
    let bob = &mut open(secure(server.web), "localhost", Some("https://localhost")).unwrap();
    assert_has(
        &send(bob, json!({"create": {"name": "bob", "password": PASSWORD}})),
        "Ann is here.",
    );

    let (mut page, mut stream) = (String::new(), secure(server.web));
    stream.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut page).ok();
    assert_has(&page, "<h1>Test &lt;World&gt;</h1>");
    let mut plain = Client::new(Server::socket(server.telnet));
    plain.send("connect ann open sesame\r\n");
    assert!(!plain.farewell().contains("Hall"));
}

#[test]
fn an_origin_matches_as_a_browser_writes_it_or_is_refused_at_the_start() {
    let home = Home::new();
    let named = ["HTTPS://One.example:443/play/?a", "http://two.example:80", "http://[::1]:81/"];
    let server = home.serve_with("", &named.map(|origin| ["--origin", origin]).concat());
    for origin in ["https://one.example", "http://two.example", "http://[::1]:81"] {
        assert!(open(Server::socket(server.web), "localhost", Some(origin)).is_some(), "{origin}");
    }
    for origin in [
        "one.example",
        "one.example:443",
        "*",
        "https://*.example",
        "wss://a.example",
        "https://bü.example",
        "http://a.example:99999",
    ] {
        let (succeeded, said) = home.run(&["serve", ".", "--db", "b.db", "--origin", origin]);
        assert!(!succeeded && said.contains("no browser would give"), "{origin}: {said}");
    }
    assert!(!home.path("b.db").exists());
}

#[test]
fn a_line_is_sent_back_unless_it_came_to_mean_a_change_of_password() {
    let home = Home::new();
    let server = home.serve();
    let ann = &mut open(Server::socket(server.web), "localhost", None).unwrap();
    send(ann, json!({"create": {"name": "ann", "password": "secret-0"}}));
    assert_has(&send(ann, json!({"line": "i"})), r#"[{"typed":"i"},"#);
    let verbs = ["password", "/password", "@PASS", "look. @password"];
    for (number, verb) in verbs.into_iter().enumerate() {
        let line = format!("{verb} secret-{number} secret-{}", number + 1);
        let heard = send(ann, json!({"line": line})) + &send(ann, json!({"line": "g"}));
        assert!(heard.contains("password_changed") && !heard.contains("secret-"), "{heard}");
    }
    for verb in ["xyzzy. @password", "passwd"] {
        assert!(!send(ann, json!({"line": format!("{verb} secret-4 secret-5")})).contains("typed"));
    }
}
