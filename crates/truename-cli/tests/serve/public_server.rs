//! The manual's settings for a public server, under Debian's own programs. Only their ports and paths
//! are changed. Clients come from other loopback addresses than the proxy's.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::json;
use socket2::{Domain, Socket, Type};
use tungstenite::client::IntoClientRequest;

use crate::support::{BINARY, Client, Home, PASSWORD, PATIENCE, assert_has};
use crate::web;

fn blocks(language: &str) -> Vec<String> {
    let manual = include_str!("../../../../docs/hosting.md").replace("\r\n", "\n");
    let starts = manual.split(&format!("```{language}\n")).skip(1).collect::<Vec<_>>();
    starts.iter().map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

struct Proxy(Child);

impl Drop for Proxy {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Connects from 127.0.0.`host`, once the proxy is listening.
fn socket(host: u8, port: u16) -> TcpStream {
    let began = Instant::now();
    loop {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, host], 0)).into()).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        match socket.connect(&SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into()) {
            Ok(()) => return socket.into(),
            Err(error) => assert!(began.elapsed() < PATIENCE, "{error}"),
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// `command` is given the proxy's settings as `proxy.conf`.
fn plays_behind(settings: &str, command: &[&str]) {
    let home = Home::new();
    let server = home.serve_with("", &["--trusted-proxy", "127.0.0.1"]);
    let certified = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let pem = home.path("game.pem").display().to_string();
    fs::write(&pem, certified.cert.pem() + &certified.signing_key.serialize_pem()).unwrap();
    let free = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let [web, telnet, secure_telnet] = free.map(|listener| listener.local_addr().unwrap().port());
    let mut settings = settings.to_owned();
    for (public, own) in [(443, web), (4000, telnet), (4443, secure_telnet)] {
        settings =
            settings.replace(&format!("listen {public}"), &format!("listen 127.0.0.1:{own}"));
        settings = settings.replace(&format!("bind :{public}"), &format!("bind 127.0.0.1:{own}"));
    }
    let settings = settings
        .replace("127.0.0.1:14000", &format!("127.0.0.1:{}", server.telnet))
        .replace("127.0.0.1:14001", &format!("127.0.0.1:{}", server.web))
        .replace("/etc/letsencrypt/live/game.example.org/fullchain.pem", &pem)
        .replace("/etc/letsencrypt/live/game.example.org/privkey.pem", &pem)
        .replace("/etc/haproxy/game.pem", &pem);
    fs::write(home.path("proxy.conf"), settings).unwrap();
    let proxy = Command::new(command[0]).args(&command[1..]).current_dir(home.0.path()).spawn();
    let _proxy = Proxy(proxy.unwrap());

    let visitor = |host| {
        let mut client = Client::new(socket(host, telnet));
        client.reply();
        client
    };
    let browser = |host, name: &str| {
        let mut request = "ws://game.example.org/socket".into_client_request().unwrap();
        request.headers_mut().insert("origin", "https://game.example.org".parse().unwrap());
        request.headers_mut().insert("x-forwarded-for", "192.0.2.66".parse().unwrap());
        let stream = web::secured(socket(host, web), &certified.cert);
        let mut page =
            tungstenite::client(request, stream).map_err(|error| error.to_string()).unwrap().0;
        web::until_ready(&mut page);
        web::send(&mut page, json!({"create": {"name": name, "password": PASSWORD}}))
    };

    let mut wiz = Client::new(web::secured(socket(2, secure_telnet), &certified.cert));
    wiz.reply();
    wiz.expects(&format!("create wiz {PASSWORD}"), "Hall");
    home.run(&["admin", "staff", "wiz", "--db", "a.db"]);
    for letter in 'a'..='j' {
        assert_has(&visitor(3).types(&format!("create Tester{letter} {PASSWORD}")), "Hall");
    }
    assert_has(&browser(3, "ann"), "Too many characters");
    assert_has(&browser(4, "ann"), "Wiz");

    assert!((0..40).any(|_| visitor(5).types("connect ann whatever1").contains("too many tries")));
    assert_has(&visitor(6).types(&format!("connect ann {PASSWORD}")), "Hall");

    wiz.expects("@ban/address ann", "127.0.0.6 is banned for good.");
    assert_has(&browser(6, "bob"), "You are banned");
    assert_has(&browser(7, "bob"), "Wiz");
    let log = server.stop("TERM").1;
    assert!(!log.contains("192.0.2.66") && !log.contains("address=127.0.0.1 "), "{log}");
}

#[test]
#[ignore = "needs nginx, with its stream module"]
fn behind_nginx() {
    let [site, stream] = &blocks("nginx")[..] else { panic!("the manual has two blocks") };
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let folders = folders.map(|name| format!("{name}_temp_path {name};")).concat();
    let settings = format!(
        "load_module /usr/lib/nginx/modules/ngx_stream_module.so; daemon off; master_process off;
        pid nginx.pid; events {{}} http {{ access_log off; {folders} {site} }} {stream}"
    );
    plays_behind(&settings, &["nginx", "-p", ".", "-c", "proxy.conf", "-e", "stderr"]);
}

#[test]
#[ignore = "needs HAProxy"]
fn behind_haproxy() {
    plays_behind(&blocks("haproxy")[0], &["haproxy", "-db", "-f", "proxy.conf"]);
}

#[test]
#[ignore = "needs systemd-analyze"]
fn the_unit_is_sound() {
    let home = Home::new();
    let unit = blocks("ini")[0].replace("/usr/local/bin/truename", BINARY);
    fs::write(home.path("truename.service"), unit).unwrap();
    let mut check = Command::new("systemd-analyze");
    let output = check.arg("verify").arg(home.path("truename.service")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !said.contains("truename.service"), "{said}");
}
