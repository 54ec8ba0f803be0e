//! What earlier releases stored opens whole.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::support::{BINARY, Client, Home, assert_has};

/// A copy of one of the folders of stored games.
fn copy_of(folder: &str) -> Home {
    let (home, kept) =
        (Home::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder));
    fs::create_dir(home.path("rules")).unwrap();
    for name in ["world.toml", "game.luau", "rules/rulebook.toml", "rules/rules.md", "game.save"] {
        fs::copy(kept.join(name), home.path(name)).unwrap();
    }
    fs::copy(kept.join("server.db"), home.path("a.db")).unwrap();
    home
}

/// All that is printed as these lines are played alone.
fn play<'l>(home: &Home, lines: impl IntoIterator<Item = &'l str>) -> String {
    let typed: Vec<&str> = ["restore ./game.save"].into_iter().chain(lines).collect();
    fs::write(home.path("typed"), typed.join("\n")).unwrap();
    let mut play = Command::new(BINARY);
    play.args(["play", ".", "--staff"])
        .current_dir(&home.0)
        .stdin(fs::File::open(home.path("typed")).unwrap());
    String::from_utf8(play.output().unwrap().stdout).unwrap().replace("\n\n", "\n")
}

fn typed_in(transcript: &str) -> impl Iterator<Item = &str> {
    transcript.lines().filter_map(|line| line.strip_prefix("> "))
}

#[track_caller]
fn assert_plays(client: &mut Client, transcript: &str) {
    let actual = typed_in(transcript).map(|line| format!("> {line}\n{}\n", client.types(line)));
    assert_eq!(actual.collect::<String>(), transcript.replace('\r', ""));
}

const FERRY_1: [&str; 3] = [
    "version-1/ferry",
    include_str!("../version-1/ferry/save.txt"),
    include_str!("../version-1/ferry/server.txt"),
];
const FERRY_2: [&str; 3] =
    ["version-2", include_str!("../version-2/save.txt"), include_str!("../version-2/server.txt")];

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
    let said = play(&copy_of("version-1"), typed_in(AFTER_GRINDING).chain(["roll", "@timers"]));
    assert_has(&said, &format!("{AFTER_GRINDING}> roll\n752308\n"));
    assert_has(&said, "dusk");
}

#[test]
fn a_sheet_outlasts_a_new_title_for_the_rulebook() {
    let home = copy_of("version-1");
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
    let home = copy_of("version-1");
    let server = home.serve();
    let connect = |login: &str| -> (Client, String) {
        let mut client = server.visitor();
        let seen = client.types(&format!("connect {login}"));
        (client, seen)
    };

    let (mut ann, _) = connect("ann open sesame");
    assert_plays(&mut ann, AFTER_GRINDING);
    assert_has(&ann.types("@timers"), "dusk");

    let (mut bob, seen) = connect("bob another secret");
    assert_has(&seen, "Loft\nYou can see a cap here.");
    assert!(!bob.types("@timers").contains("dusk"));
}

#[test]
fn play_goes_on_from_each_format_as_it_did_when_that_was_written() {
    for [folder, alone, served] in [FERRY_1, FERRY_2] {
        let home = copy_of(folder);
        // Saving again first shows that nothing is lost on the way into the present format.
        play(&home, ["save ./game.save"]);
        assert_has(&play(&home, typed_in(alone)), &alone.replace('\r', ""));
        assert!(home.serve().stop("TERM").0);
        assert_plays(&mut home.serve().player("ann"), served);
    }
}

#[test]
fn a_version_2_game_still_has_its_timers_and_what_was_waiting() {
    let said = play(&copy_of("version-2"), ["@waiting", "@timers"]);
    assert_has(&said, "$pearl) for $oyster");
    assert_eq!(said.matches("rot on a crate").count(), 2);
}

#[test]
fn what_version_1_stored_whole_no_longer_hides_edits() {
    let home = copy_of(FERRY_1[0]);
    play(&home, ["save ./game.save"]);
    let world = fs::read_to_string(home.path("world.toml")).unwrap();
    let edited = world
        .replace("Brawn = 2", "Brawn = 3")
        .replace(r#"east = "pier""#, r#"east = "pier", up = "shed""#);
    fs::write(home.path("world.toml"), edited).unwrap();
    let said = play(&home, ["sheet"]);
    assert_has(&said, "Exits: north, up, west, down.");
    assert_has(&said, "Scores: Brawn 3.\nNumbers: level 2.\nFeats: Knack (rowing).");
}

fn format_of(path: &Path) -> i32 {
    let database = rusqlite::Connection::open(path).unwrap();
    database.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

#[test]
fn a_copy_of_a_version_1_file_is_kept_when_it_is_rewritten() {
    let home = copy_of(FERRY_1[0]);
    play(&home, []);
    assert!(!home.path("game.save-format-1").exists());
    play(&home, ["save ./game.save"]);
    assert_has(&home.serve().stop("TERM").1, "the old one is kept as");
    let names = ["game.save", "game.save-format-1", "a.db", "a.db-format-1"];
    assert_eq!(names.map(|name| format_of(&home.path(name))), [2, 1, 2, 1]);

    home.serve().player("ann").types("drop all");
    let (succeeded, said) = home.run(&["admin", "restore", "a.db-format-1", "--db", "a.db"]);
    assert!(succeeded && said.contains("a.db-before-restore"), "{said}");
    assert_plays(&mut home.serve().player("ann"), FERRY_1[2]);
}

#[test]
fn a_server_that_is_killed_while_it_migrates_loses_nothing() {
    // Enough rows that the migration takes a good part of the time to start.
    let large = || {
        let home = copy_of(FERRY_1[0]);
        let fill = "WITH RECURSIVE up(n) AS (SELECT 1 UNION SELECT n + 1 FROM up WHERE n < 5000)
            INSERT INTO properties SELECT 'quay', 'note' || n, n FROM up";
        rusqlite::Connection::open(home.path("a.db")).unwrap().execute_batch(fill).unwrap();
        home
    };
    let (home, began) = (large(), Instant::now());
    drop(home.serve());
    let whole = began.elapsed();
    for tenths in 1..10 {
        let home = large();
        let mut serve = Command::new(BINARY);
        serve.args("serve . --db a.db --telnet 0 --web off".split(' ')).current_dir(&home.0);
        let mut process = serve.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole * tenths / 10);
        process.kill().unwrap();
        process.wait().unwrap();

        assert_plays(&mut home.serve().player("ann"), FERRY_1[2]);
        assert_eq!(format_of(&home.path("a.db-format-1")), 1);
        let database = rusqlite::Connection::open(home.path("a.db")).unwrap();
        let notes = "SELECT count(*) FROM properties WHERE key LIKE 'note%'";
        assert_eq!(database.query_row(notes, [], |row| row.get(0)), Ok(5000));
    }
}
