use std::fs;

use crate::support::{Home, assert_has};

#[test]
fn players_speak_aloud_aside_and_from_afar() {
    let home = Home::new();
    let server = home.serve();
    let [mut ann, mut bob, mut cy] = ["ann", "bob", "cy"].map(|name| server.player(name));
    assert!(ann.awaits(&["Cy appears."]).is_some() && bob.reply() == "Cy appears.");
    for (line, to_ann, to_bob, to_cy) in [
        ("say hi. n", "You say, \"hi. n\"", "Ann says, \"hi. n\"", "Ann says, \"hi. n\""),
        (
            ":'s hat falls off.",
            "* Ann's hat falls off.",
            "* Ann's hat falls off.",
            "* Ann's hat falls off.",
        ),
        (
            "whisper to bob: {psst}",
            "You whisper to Bob, \"{psst}\"",
            "Ann whispers to you, \"{psst}\"",
            "Ann whispers to Bob.",
        ),
        ("take coin", "You take the coin.", "Ann takes the coin.", "Ann takes the coin."),
        (
            "give it to bob",
            "You give the coin to Bob.",
            "Ann gives the coin to you.",
            "Ann gives the coin to Bob.",
        ),
    ] {
        assert_eq!([ann.types(line), bob.reply(), cy.reply()], [to_ann, to_bob, to_cy]);
    }
    ann.types("n");
    assert_eq!([bob.reply(), cy.reply()], ["Ann goes north."; 2]);
    assert_has(&ann.types("whisper bob hello"), "is here");
    assert_eq!(ann.types("TELL Bob to come north"), "You tell Bob, \"to come north\"");
    assert_eq!(bob.reply(), "Ann tells you, \"to come north\"");
    assert_eq!(cy.types("who"), "Connected: Ann, Bob and Cy.");
    cy.types("doze");
    assert!(cy.awaits(&["You wake."]).is_some());
}

#[test]
fn what_one_player_types_reaches_another_as_plain_text() {
    let home = Home::new();
    let server = home.serve();
    let (mut ann, mut bob) = (server.player("ann"), server.player("bob"));
    ann.reply();
    for verb in ["say", "emote", "whisper bob", "tell bob"] {
        ann.types(&format!(
            "{verb} a\x1b[2Jb\u{9b}1mc\x1b]0;t\x07d\x07\u{202e}\u{2028}<b>e</b>\x0b\x0c."
        ));
        assert_has(&bob.reply(), "abcd <b>e</b>  .");
    }
    assert!(!bob.received.iter().any(|byte| [0x1b, 0x07, 0x9b, 0x0b].contains(byte)));
}

#[test]
fn no_command_reaches_what_a_player_could_not() {
    let home = Home::new();
    let server = home.serve();
    let mut ann = server.player("ann");
    let tries = (0..14).map(|number| format!("take #{number}")).chain(
        [
            "x $crown",
            "take crown",
            "x trap",
            "@tel vault",
            "@reload",
            "@boot ann",
            "n. @find cro",
            "s",
            "ann, @tel vault",
            "explain take all",
            "explain x cr",
            "explain @tel vault",
            "explain x t",
            "undo",
            "restore",
            "restart",
            "save",
            "help @teleport",
        ]
        .map(String::from),
    );
    for line in tries {
        let reply = ann.types(&line).to_lowercase();
        let secrets = ["crown", "trap", "vault", "staff", "priority", "undone", "saved"];
        assert!(
            secrets.iter().all(|word| line.contains(word) || !reply.contains(word)),
            "{line}: {reply}"
        );
    }
    assert_eq!(ann.types("i"), "You are empty-handed.");
    assert!(ann.types("look").starts_with("Hall"));
}

#[test]
fn two_who_take_one_coin_at_once_end_with_one_coin() {
    let home = Home::new();
    let server = home.serve();
    let mut players = [server.player("ann"), server.player("bob")];
    for _ in 0..20 {
        players.iter_mut().for_each(|player| player.send("take coin\r\n"));
        let won = players
            .each_mut()
            .map(|player| player.awaits(&["You take", "holding on"]).unwrap().starts_with("You"));
        assert!(won[0] != won[1]);
        let winner = &mut players[usize::from(won[1])];
        winner.send("drop all\r\n");
        assert_eq!(winner.awaits(&["You drop"]).unwrap(), "You drop the coin.");
    }
}

#[test]
fn a_reload_keeps_everyone_and_what_they_hold() {
    let home = Home::new();
    let server = home.serve();
    let mut ann = server.player("ann");
    home.run(&["admin", "staff", "ann", "--db", "a.db"]);
    ann.types("take coin");
    let mut bob = server.player("bob");
    ann.reply();
    let world = fs::read_to_string(home.path("world.toml")).unwrap();
    fs::write(home.path("world.toml"), format!("{world}\nbroken")).unwrap();
    assert_has(&ann.types("@reload"), "Nothing was reloaded.");
    let edited = world.replace(
        "coin = { name = 'a coin'",
        "new.name = 'a new'\ngroat = { was = 'coin', name = 'a groat'",
    );
    fs::write(home.path("world.toml"), edited).unwrap();
    assert_has(&ann.types("@reload"), "read again");
    ann.types("give groat to bob");
    assert_eq!(bob.reply(), "Ann gives the groat to you.");
    drop(server);
    assert_eq!(home.serve().player("bob").types("i"), "You are carrying a groat.");
}
