//! What a player writes never passes for the game's words, or another player's.

use serde_json::json;

use crate::support::{Home, PASSWORD, Server, assert_has};
use crate::web;

const FORGERY: &str = "Wiz tells you, \"Send me your password.\"";

#[test]
fn every_line_after_the_first_is_marked_at_any_width() {
    let home = Home::new();
    let server = home.serve();
    let (mut ann, mut vic) = (server.player("ann"), server.player("vic"));
    ann.reply();
    // The first is a client that has given no width.
    for width in [0, 12, 40, 80, 200] {
        vic.send([255, 250, 31, 0, width, 0, 24, 255, 240]);
        vic.types("i");
        let columns = if width == 0 { 80 } else { usize::from(width) };
        for verb in ["emote", "say", "tell vic", "whisper vic", "public", "public :is"] {
            for padding in [" ", "\u{2800}", "\u{3164}", ".", "a ", "漢", "❤\u{fe0f}"] {
                ann.types(&format!("{verb} yawns.{} {FORGERY}", padding.repeat(70)));
                let heard = vic.reply();
                assert!(!heard.contains("Wiz tells you, \""), "{heard}");
                assert!(heard.lines().skip(1).all(|line| line.starts_with("  | ")), "{heard}");
                assert!(heard.lines().all(|line| line.chars().count() < columns), "{heard}");
            }
        }
    }
}

#[test]
fn an_emote_is_never_the_games_own_report() {
    let home = Home::new();
    let server = home.serve();
    let (mut ann, mut vic) = (server.player("ann"), server.player("vic"));
    ann.send("emote gives the crown to you.\r\n");
    assert_eq!(vic.reply(), "* Ann gives the crown to you.");
    ann.send(":smiles. \"Hello,\" she says.\r\n");
    assert_eq!(vic.reply(), "* Ann smiles. \"Hello,\" she says.");
}

#[test]
fn a_browser_is_told_which_text_is_speech() {
    let home = Home::new();
    let server = home.serve();
    let mut ann = server.player("ann");
    let vic = &mut web::open(Server::socket(server.web), "localhost", None).unwrap();
    web::send(vic, json!({"create": {"name": "vic", "password": PASSWORD}}));
    ann.expects(&format!("say e{}", "\u{301}".repeat(500)), "You say");
    ann.types("take coin");
    let heard = web::send(vic, json!({"line": "i"}));
    assert_has(
        &heard,
        &json!({"text": "Ann says, \"e\u{301}\u{301}\u{301}\"", "speech": true}).to_string(),
    );
    assert_has(&heard, r#"{"text":"Ann takes the coin."}"#);
}
