//! What a published page or a web client needs of a world.

use std::fs;
use std::io::Write;
use std::time::Duration;

use truename_world::internal::check;
use truename_world::{Game, SaveFolder, SavesInMemory, Solo, Sources};

use crate::support::{HALL, Play, hall_with, load, load_sources, scratch, scripted, serve};

fn hall_and(keys: &str) -> String {
    HALL.replace("[world]", &format!("[world]\n{keys}"))
}

#[test]
fn a_world_says_who_wrote_it_and_keeps_properties_of_the_same_names() {
    let keys = "author = 'A {b} Keeper'\nversion = 1.10\nifid = 'abcd-1234'\nblurb = '''One\ntwo.'''\n\
        intro = 'Begin.'\nstatus = '{world.version}'\nproperties = { version = 'own' }";
    let mut game = load(&hall_and(keys));
    let about = game.about();
    assert_eq!([&about.version, &about.ifid, &about.blurb], ["1.10", "ABCD-1234", "One two."]);
    assert_eq!(game.status(game.player()).line, "own");
    let opening = game.opening(game.player()).text();
    assert!(opening.starts_with("Test\nby A {b} Keeper\n\nBegin.\n\nHall"), "{opening}");
}

#[test]
fn a_bad_ifid_or_cover_is_reported() {
    let (folder, _) = scratch();
    for (keys, id) in [
        ("ifid = 'my game'", "bad-ifid"),
        ("cover = '../secret.png'", "bad-cover"),
        ("cover = '/etc/hosts'", "bad-cover"),
        ("cover = 'absent.png'", "bad-cover"),
    ] {
        fs::write(folder.path().join("world.toml"), hall_and(keys)).unwrap();
        let found: Vec<_> = check(&Sources::read(folder.path())).iter().map(|one| one.id).collect();
        assert_eq!(found, [id], "{keys}");
    }
}

#[test]
fn a_packed_world_has_its_rulebook_and_nothing_of_its_disk() {
    let (folder, _) = scratch();
    let book = folder.path().join("book");
    let files = [
        ("world/world.toml", hall_and(&format!("rulebook = '{}'", book.display()))),
        ("book/rulebook.toml", "uses = ['../core']\n[kinds.feat]\n[files.'*.csv']\nkind = 'feat'\n[files.'notes.md']\nignore = true".into()),
        ("book/feats.csv", "Name,Prerequisites,Text\nRigger,Sea Legs,You climb.".into()),
        ("book/notes.md", "The butler did it.".into()),
        ("core/core.md", "# Sea Legs {.feat}\nYou never stumble.".into()),
    ];
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut loaded = Game::load(&Sources::read(&folder.path().join("world"))).unwrap();
    let packed = loaded.pack();
    let mut unpacked = load_sources(&Sources::unpack(&packed).unwrap());
    for line in ["rules rigger", "rules sea legs"] {
        assert_eq!(unpacked.types(line), loaded.game.types(line));
    }
    assert!(unpacked.types("rules rigger").contains("You climb."));
    let text = String::from_utf8_lossy(&packed);
    // The one mention is the author's own, in `world.toml`.
    assert_eq!(text.matches(folder.path().to_str().unwrap()).count(), 1);
    assert!(!text.contains("butler"));
    assert!(Sources::unpack(&packed[..packed.len() / 2]).is_none());
}

#[test]
fn a_prompt_names_only_what_is_both_said_and_in_sight() {
    let mut game = hall_with(
        "lamp: a brass lamp; key: a key @hall hidden; cup: a cup @player; rake: a rake @yard",
    );
    let player = game.player();
    let reply = game.play(player, "say brass lamp, key, rake, cupboard");
    assert_eq!(game.prompt(player, &reply).names, ["brass lamp", "lamp"]);
}

#[test]
fn like_things_are_counted_in_the_status() {
    let game = hall_with("a: a coin @player; cup: a cup @player; b: a coin @player");
    assert_eq!(game.counted_inventory(game.player()), ["two coins", "a cup"]);
}

#[test]
fn a_players_name_is_completed_where_it_could_be_used() {
    let (_folder, path) = scratch();
    let mut served = serve(&path, "", "");
    let [ann, _, cyd] = ["ann", "cyril", "cyd"].map(|name| served.enter(name));
    served.types(cyd, "north");
    for (line, names) in
        [("whisper Cy", "cyril"), ("tell cy", "cyd cyril"), ("page cyd cy", ""), ("say cy", "")]
    {
        assert_eq!(served.0.complete(ann, line).words.join(" "), names, "{line}");
    }
}

#[test]
fn a_pages_save_is_restored_and_never_written_over() {
    let (folder, _) = scratch();
    let mut game = hall_with("cup: a cup");
    game.types("take cup");
    let (path, json) = (folder.path().join("sent.save"), game.state().snapshot().to_json());
    fs::write(&path, &json).unwrap();
    let saves = SaveFolder { folder: folder.path().to_owned(), anywhere: false };
    let mut solo = Solo::new(hall_with("cup: a cup"), saves);
    solo.types("restore sent");
    assert_eq!(solo.types("i"), "You are carrying a cup.");
    assert!(solo.types("save sent").contains("choose another name"));
    assert_eq!(fs::read_to_string(path).unwrap(), json);
}

#[test]
fn undo_gives_back_the_seconds_that_a_timer_had_left() {
    let script = "timer('boom', function() finish('Boom.') end)
        command { key = 'arm', run = function() start_timer('boom', { seconds = 10 }) end }";
    let mut solo = Solo::new(scripted(script), SavesInMemory::default());
    solo.types("arm");
    solo.advance(Duration::from_secs(4));
    solo.types("north");
    assert!(solo.advance(Duration::from_secs(60)).text().starts_with("Boom."));
    assert_eq!(solo.types("undo"), "Undone: north");
    assert_eq!(solo.game().next_timer(), Some(Duration::from_secs(6)));
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_the_reason() {
    let utf_16 = b"a\0=\0b\0".as_slice();
    for (name, bytes, length, id, reason) in [
        ("big.toml", b"".as_slice(), (64 << 20) + 1, "unreadable", "over the limit of 64 MiB"),
        ("wide.toml", utf_16, 6, "encoding", "not in UTF-8"),
        ("old.lua", b"", 0, "not-luau", "not run"),
    ] {
        let (folder, _) = scratch();
        fs::write(folder.path().join("world.toml"), HALL).unwrap();
        let mut file = fs::File::create(folder.path().join(name)).unwrap();
        file.write_all(bytes).unwrap();
        file.set_len(length).unwrap();
        let found = check(&Sources::read(folder.path())).remove(0);
        assert_eq!((found.id, found.file.as_str()), (id, name));
        assert!(found.message.contains(reason), "{}", found.message);
    }
}
