//! What earlier releases stored opens whole.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, Client, Home, assert_has};

fn home() -> Home {
    let (home, kept) = (Home::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1"));
    fs::create_dir(home.path("rules")).unwrap();
    for name in ["world.toml", "game.luau", "rules/rulebook.toml", "rules/rules.md", "game.save"] {
        fs::copy(kept.join(name), home.path(name)).unwrap();
    }
    fs::copy(kept.join("server.db"), home.path("a.db")).unwrap();
    home
}

const AFTER_GRINDING: &str = "\
> i
You are wearing a cap.
> look
Yard
You can see a bin here.
In the bin you can see a floury scoop.
Exits: north, down.
> sheet
Scores: Brawn 2.
Feats: Heave.
> ledger
The sack in Cellar: 2.5, Zoë's ✓, false, 1 -2 3.
> sneeze
Atishoo.
Dust settles on the sack.
> crank
It turns.
> down
Cellar
You can see a sack here.
";

#[test]
fn a_version_1_save_opens_whole() {
    let home = home();
    let typed = AFTER_GRINDING.lines().filter_map(|line| line.strip_prefix("> "));
    let typed: Vec<_> = ["restore ./game.save"]
        .into_iter()
        .chain(typed)
        .chain(["roll", "@examine $world"])
        .collect();
    fs::write(home.path("typed"), typed.join("\n")).unwrap();
    let mut play = Command::new(BINARY);
    play.args(["play", ".", "--staff"])
        .current_dir(&home.0)
        .stdin(fs::File::open(home.path("typed")).unwrap());
    let said = String::from_utf8(play.output().unwrap().stdout).unwrap().replace("\n\n", "\n");
    assert_has(&said, &format!("{AFTER_GRINDING}> roll\n752308\n"));
    assert_has(&said, "dusk");
}

#[test]
fn a_sheet_outlasts_a_new_title_for_the_rulebook() {
    let home = home();
    fs::write(home.path("rules/rulebook.toml"), "title = 'Milling, Revised'").unwrap();
    let script = "command { key = 'age', run = function(call)
        rulebook.grant(call.actor, 'Brawn', 1)
        rulebook.revoke(call.actor, 'Heave')
    end }";
    fs::write(home.path("more.luau"), script).unwrap();
    let server = home.serve();
    let mut ann = server.player("Ann");
    assert_eq!(ann.types("sheet"), "Scores: Brawn 2.\nFeats: Heave.");
    ann.types("age");
    assert_eq!(ann.types("sheet"), "Scores: Brawn 1.");
}

#[test]
fn a_version_1_database_opens_whole() {
    let home = home();
    let server = home.serve();
    let connect = |login: &str| -> (Client, String) {
        let mut client = server.visitor();
        let seen = client.types(&format!("connect {login}"));
        (client, seen)
    };

    let (mut ann, _) = connect("ann open sesame");
    for exchange in AFTER_GRINDING.split("> ").skip(1) {
        let (line, reply) = exchange.split_once('\n').unwrap();
        assert_eq!(ann.types(line), reply.trim_end());
    }
    assert_has(&ann.types("@examine $world"), "dusk");

    let (mut bob, seen) = connect("bob another secret");
    assert_has(&seen, "Loft\nYou can see a cap here.");
    assert!(!bob.types("@examine $world").contains("dusk"));
}
