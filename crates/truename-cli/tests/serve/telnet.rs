use crate::support::{Client, Home, PASSWORD, Server, assert_has};

const AGREEMENTS: &[u8] =
    b"\xff\xfd\x19\xff\xfd\xc9\xff\xfd\x46\xff\xfb\x1f\xff\xfa\x1f\x00\x1e\x00\x18\xff\xf0\
    \xff\xfb\x18\xff\xfa\x18\x00MTTS 5\xff\xf0\xff\xfd\x56\xff\xfb\x22\xff\xfc\x22";

#[test]
fn negotiation_split_at_every_byte_means_the_same() {
    let home = Home::new();
    let server = home.serve();
    drop(server.player("ann"));
    let script = [
        AGREEMENTS,
        format!("connect ann {PASSWORD}\r\0").as_bytes(),
        "say a café by the sea, with a view\n".as_bytes(),
    ]
    .concat();
    let [whole, split] = [script.len(), 1].map(|size| {
        let mut client = server.visitor();
        for chunk in script.chunks(size) {
            client.send(chunk);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let replies = [client.reply(), client.reply()];
        for (bytes, what) in [
            (&b"> \xff\xef"[..], "an end of record"),
            (b"\xff\xfa\x46\x01NAME\x02Test <World>\x01PLAYERS\x02", "MSSP"),
            (b"\xff\xfa\xc9Room.Info {\"num\":", "GMCP"),
            (b"\xff\xfc\x56", "a refusal to compress"),
        ] {
            assert!(client.has_received(bytes), "{what}");
        }
        assert_eq!(client.received.windows(3).filter(|bytes| bytes == b"\xff\xfe\x22").count(), 1);
        replies
    });
    assert_eq!(whole, split);
    assert!(whole[0].starts_with("\x1b[1mHall\x1b[0m"));
    assert_eq!(whole[1], "You say, \"a café by the sea,\nwith a view\"");
}

#[test]
fn a_style_is_sent_only_to_a_client_that_can_show_it() {
    let home = Home::new();
    let server = home.serve();
    let (mut ann, mut bob) = (server.player("ann"), server.player("bob"));
    ann.send(AGREEMENTS);
    ann.expects("blush", "You go \x1b[31mred\x1b[0m.");
    bob.expects("blush", "You go red.");
    ann.expects("z", "Bob goes \x1b[31mred\x1b[0m.");
}

#[test]
fn a_client_may_choose_latin_1_and_others_still_get_utf_8() {
    let home = Home::new();
    let server = home.serve();
    let mut bob = server.player("bob");
    let mut ann = Client::new(Server::socket(server.telnet));
    ann.reply();
    ann.send(b"\xff\xfd\x2a\xff\xfd\xc9\xff\xfa\x2a\x02ISO-8859-1\xff\xf0");
    ann.types(&format!("create ann {PASSWORD}"));
    assert!(ann.has_received(b"\xff\xfa\x2a\x01;UTF-8;"));
    ann.send(b"say \xe9\xff\xff\r\ntake coin\r\n");
    assert_eq!(bob.awaits(&["says"]).unwrap(), "Ann says, \"éÿ\"");
    ann.awaits(&["You take"]);
    assert!(ann.has_received(b"You say, \"\xe9\xff\xff\""));
    bob.send(b"say \xe9\r\n");
    assert_has(&bob.awaits(&["That line"]).unwrap(), "not in UTF-8");
}

const ASK_TERMINAL: &[u8] = b"\xff\xfa\x18\x01\xff\xf0";

fn terminal(name: &str) -> Vec<u8> {
    [b"\xff\xfa\x18\x00", name.as_bytes(), b"\xff\xf0"].concat()
}

#[test]
fn a_terminal_is_asked_again_unless_it_is_windows_and_gets_only_what_it_can_show() {
    let home = Home::new();
    let server = home.serve();
    for (answers, times_asked, is_bold) in [
        (&["ANSI"][..], 1, true),
        (&["XTERM", "VT100", "VT52"], 3, false),
        (&["TINTIN++", "ANSI", "MTTS 5"], 3, true),
    ] {
        let mut ann = server.visitor();
        ann.send(b"\xff\xfb\x18");
        answers.iter().for_each(|name| ann.send(terminal(name)));
        let room = ann.types(&format!("create ann{times_asked}{is_bold} {PASSWORD}"));
        let asked = ann.received.windows(6).filter(|bytes| *bytes == ASK_TERMINAL).count();
        assert_eq!((asked, room.contains('\x1b')), (times_asked, is_bold), "{answers:?}");
    }
}

#[test]
fn a_client_that_lacks_utf_8_gets_ascii() {
    let home = Home::new();
    let server = home.serve();
    let rejected = b"\xff\xfa\x2a\x03\xff\xf0".to_vec();
    for (said, expected) in [
        (terminal("MTTS 0"), "cafe - ?"),
        (rejected.clone(), "cafe - ?"),
        ([rejected, terminal("MTTS 4")].concat(), "café — ☃"),
        ([terminal("MTTS 0"), b"\xff\xfa\x2a\x02UTF-8\xff\xf0".to_vec()].concat(), "café — ☃"),
    ] {
        let mut ann = server.player("ann");
        ann.send(said);
        assert_eq!(ann.types("say café — ☃"), format!("You say, \"{expected}\""));
    }
}

#[test]
fn items_keep_their_ids_and_can_be_asked_for() {
    let home = Home::new();
    let server = home.serve();
    let mut ann = server.player("ann");
    ann.send(b"\xff\xfd\xc9");
    let mut items_after = |sent: &[u8]| {
        ann.received.clear();
        ann.send(sent);
        ann.reply();
        let text = String::from_utf8_lossy(&ann.received).into_owned();
        let list = text.split("Char.Items.List ").nth(1).unwrap().split('\u{fffd}').next().unwrap();
        serde_json::from_str::<serde_json::Value>(list).unwrap()["items"].clone()
    };
    let (one, two) = (items_after(b"take ruby\r\n"), items_after(b"take coin\r\n"));
    assert_eq!((&one[0], &two[0]["name"]), (&two[1], &"a coin".into()));
    assert_ne!(two[0]["id"], two[1]["id"]);
    assert_eq!(items_after(b"\xff\xfa\xc9Char.Items.Inv \"\"\xff\xf0wait\r\n"), two);
}
