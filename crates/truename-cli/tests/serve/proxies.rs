//! Clients behind a proxy. `public_server` does the same with nginx and HAProxy themselves.

use std::net::TcpStream;

use serde_json::json;
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

use crate::support::{Client, Home, PASSWORD, Server, assert_has};
use crate::web;

const TRUSTED: &[&str] = &["--trusted-proxy", "127.0.0.0/8"];

fn telnet_from(server: &Server, address: &str) -> Client {
    let mut client = Client::new(Server::socket(server.telnet));
    client.send(format!("PROXY TCP4 {address} 127.0.0.1 5000 4000\r\n"));
    client.reply();
    client
}

fn browser(server: &Server, headers: &[(&'static str, &str)]) -> Option<WebSocket<TcpStream>> {
    let mut request = "ws://game.example/socket".into_client_request().unwrap();
    for (name, value) in headers {
        request.headers_mut().append(*name, value.parse().unwrap());
    }
    let mut socket = tungstenite::client(request, Server::socket(server.web)).ok()?.0;
    web::until_ready(&mut socket);
    Some(socket)
}

fn creates(server: &Server, name: &str, forwarded: &str) -> String {
    let socket = &mut browser(server, &[("x-forwarded-for", forwarded)]).unwrap();
    web::send(socket, json!({"create": {"name": name, "password": PASSWORD}}))
}

#[test]
fn limits_apply_to_the_client_that_a_trusted_proxy_names() {
    let home = Home::new();
    let server = home.serve_with("", TRUSTED);
    let create = |letter: char, address: &str| {
        telnet_from(&server, address).types(&format!("create Tester{letter} {PASSWORD}"))
    };
    ('a'..='j').for_each(|letter| assert_has(&create(letter, "192.0.2.1"), "Hall"));
    assert_has(&create('k', "192.0.2.1"), "Too many characters");
    assert_has(&create('k', "192.0.2.2"), "Hall");
    // What the client itself put in the header comes first, and a second proxy last.
    assert_has(&creates(&server, "ann", "192.0.2.9, 192.0.2.1, 127.0.0.2"), "Too many characters");
    assert_has(&creates(&server, "ann", "192.0.2.1, [2001:db8::1]:443"), "Hall");

    let mut held: Vec<Client> = (0..100).map(|_| telnet_from(&server, "192.0.2.3")).collect();
    assert!(browser(&server, &[("x-forwarded-for", "192.0.2.3")]).is_none());
    held.push(telnet_from(&server, "192.0.2.4"));
}

#[test]
fn the_second_version_of_the_protocol_is_read_and_a_missing_header_is_explained() {
    let home = Home::new();
    let server = home.serve_with("", TRUSTED);
    let mut ann = Client::new(Server::socket(server.telnet));
    ann.send(b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x07\x7f\0\0\x01\x13\x88\x0f\xa0");
    ann.reply();
    assert_has(&ann.types(&format!("create ann {PASSWORD}")), "Hall");
    assert_has(&Client::new(Server::socket(server.telnet)).farewell(), "PROXY header");
    assert_has(&server.stop("TERM").1, "address=192.0.2.7");
}

#[test]
fn no_other_peer_is_believed() {
    let home = Home::new();
    let server = home.serve_with("", &["--trusted-proxy", "192.0.2.200"]);
    assert_has(&creates(&server, "ann", "192.0.2.1"), "Hall");
    let mut bob = telnet_from(&server, "192.0.2.1");
    bob.expects(&format!("create bob {PASSWORD}"), "Hall");
    let page = [("origin", "https://game.example"), ("x-forwarded-proto", "https")];
    assert!(browser(&server, &page).is_none());
    let log = server.stop("TERM").1;
    assert!(log.contains("address=127.0.0.1") && !log.contains("192.0.2.1"), "{log}");
}

#[test]
fn our_own_page_behind_a_trusted_proxy_needs_no_origin() {
    let home = Home::new();
    let server = home.serve_with("", TRUSTED);
    let page = |origin| browser(&server, &[("origin", origin), ("x-forwarded-proto", "https")]);
    assert!(page("https://game.example").is_some() && page("https://other.example").is_none());
    assert!(browser(&server, &[("origin", "http://game.example")]).is_none());
}
