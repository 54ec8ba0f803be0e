//! Editing a world's files under a live game loses nothing.

use std::path::Path;

use crate::support::{HALL, Play, Server, scratch, sources};

const GEM: &str =
    "[things]\ngem = { name = 'a gem', in = 'hall' }\nkey = { name = 'a key', in = 'player' }\n";
const CHEST: &str =
    "chest = { name = 'a chest', in = 'hall', flags = ['container', 'openable'], key = 'key' }";

fn start(path: &Path, more: &str) -> Server {
    Server::start(path, &sources(&format!("{HALL}{GEM}{more}"), ""))
}

fn lock_the_gem_away(path: &Path) {
    let reply = start(path, CHEST).types("put gem in chest. lock chest with key");
    assert!(reply.ends_with("You lock the chest."), "{reply}");
}

#[test]
fn what_was_in_a_missing_container_waits_for_it() {
    let renamed = CHEST.replace("chest = {", "coffer = {");
    let with_was = renamed.replace("{ ", "{ was = 'chest', ");
    for (meanwhile, afterwards, id) in [("", CHEST, "chest"), (&*renamed, &*with_was, "coffer")] {
        let (_folder, path) = scratch();
        lock_the_gem_away(&path);
        for _ in 0..2 {
            let mut server = start(&path, meanwhile);
            assert!(server.notes.contains("mentions \"chest\""), "{}", server.notes);
            assert_eq!(server.types("take gem"), "You see no \"gem\" here.");
            assert_eq!(server.types("@waiting"), "Waiting:\n  a gem (#4, $gem) for $chest");
            server.types("@set chest = transparent");
        }
        let mut server = start(&path, afterwards);
        assert_eq!((server.inside(id), server.notes.clone()), ("gem".to_owned(), String::new()));
        assert_eq!(server.types("open chest"), "The chest is locked.");
    }
}

#[test]
fn staff_can_release_what_is_waiting() {
    for name in ["chest", "$gem", "#4"] {
        let (_folder, path) = scratch();
        lock_the_gem_away(&path);
        let mut server = start(&path, "");
        assert!(server.types("@release key").starts_with("Nothing that is waiting"));
        assert_eq!(server.types(&format!("@release {name}")), "Brought here:\n  a gem (#4, $gem)");
        assert_eq!(server.types("@waiting"), "Nothing is waiting.");
        drop(server);
        assert_eq!(start(&path, CHEST).inside("hall"), "gem chest");
    }
}

#[test]
fn a_missing_room_keeps_its_things_and_those_who_stay_away() {
    let cave = "[rooms.cave]\nname = 'Cave'";
    let (_folder, path) = scratch();
    let mut server = start(&path, cave);
    let bob = server.served.create_character("bob").unwrap();
    let place = server.id("cave");
    assert!(server.served.game_mut().state_mut().move_to(bob, Some(place)));
    server.types("take gem. @link down = $cave");
    server.types("d. drop gem");
    drop(server);

    start(&path, "").transcript("> look. d\nHall\nExits: north.\nYou can't go that way.");
    let mut server = start(&path, cave);
    assert!(server.served.connect("bob", false).unwrap().text().starts_with("Cave"));
    assert_eq!(server.types("d"), "Cave\nYou can see a gem here.\nBob is here.");
}

#[test]
fn a_dug_exit_hides_no_edit_to_the_others() {
    let (_folder, path) = scratch();
    let mut server = start(&path, "");
    server.types("@dig Cave = down, up");
    server.types("n. @link south =");
    drop(server);
    let edited = HALL
        .replace(
            "north = \"yard\"",
            "north = { to = 'yard', if = 'gem.held', refusal = 'Barred.' }, east = 'yard'",
        )
        .replace("south = \"hall\"", "south = 'hall', west = 'hall'");
    Server::start(&path, &sources(&format!("{edited}{GEM}"), "")).transcript(
        "> exits. w. n
        Exits: west.
        Hall
        You can see a gem here.
        Exits: north, east, down.
        Barred.",
    );
}

#[test]
fn a_set_lent_in_play_hides_no_edit_to_the_others() {
    let (_folder, path) = scratch();
    let script = |lent: &str| {
        format!(
        "set {{ name = 'a', commands = {{ {{ key = 'aye', run = function() say('Aye.') end }} }} }}
        set {{ name = 'b', {lent} commands = {{ {{ key = 'bee', run = function() say('Bee.') end }} }} }}
        command {{ key = 'lend', run = function() thing('gem'):lend('a', 'nearby') end }}"
    )
    };
    let world = format!("{HALL}{GEM}");
    Server::start(&path, &sources(&world, &script(""))).types("lend");
    assert_eq!(
        Server::start(&path, &sources(&world, &script("lent_by = 'gem',"))).types("aye. bee"),
        "Aye.\nBee."
    );
}

#[test]
fn a_renamed_kind_is_reported_and_was_mends_it() {
    let (_folder, path) = scratch();
    start(&path, "[kinds.fruit]\nflags = ['edible']").types("@create a plum = fruit");
    let mut server = start(&path, "[kinds.food]\nflags = ['edible']");
    assert!(server.notes.contains("mentions \"fruit\""), "{}", server.notes);
    assert_eq!(server.types("eat plum"), "You can't eat the plum.");
    drop(server);

    assert_eq!(start(&path, "[kinds.food]\nwas = 'Fruit'\nflags = ['edible']").notes, "");
    assert_eq!(
        start(&path, "[kinds.food]\nflags = ['edible']").types("eat food"),
        "You eat the plum."
    );
}

#[test]
fn made_things_keep_apart_when_the_files_grow_into_their_numbers() {
    let (_folder, path) = scratch();
    let mut server = start(&path, "");
    for line in ["@create a bun", "@set me/lunch = #8", "@create a fig", "@destroy bun"] {
        server.types(line);
    }
    drop(server);
    let more: String = (0..6).map(|at| format!("pin{at}.name = 'a pin'\n")).collect();
    let mut server = start(&path, &more);
    server.types("@create a nut");
    assert!(server.types("@examine me").contains("which was destroyed"));
    assert_eq!(server.types("i"), "You are carrying a key, a fig and a nut.");
}

#[test]
fn a_starting_thing_comes_back_though_its_character_was_renumbered_meanwhile() {
    let bag = "bag = { name = 'a bag', in = 'player', flags = ['container', 'open'] }\n";
    let pins: String = (0..9).map(|at| format!("pin{at}.name = 'a pin'\n")).collect();
    let (_folder, path) = scratch();
    start(&path, bag).types("put gem in bag");
    assert_eq!(start(&path, &pins).types("i"), "You are carrying a key.");
    assert!(start(&path, &(pins + bag)).types("i").ends_with("In the bag you can see a gem."));
}

#[test]
fn what_an_edit_puts_in_a_destroyed_container_is_waiting() {
    let (_folder, path) = scratch();
    start(&path, CHEST).types("@destroy chest");
    let mut server = start(&path, &format!("{CHEST}\nmap = {{ name = 'a map', in = 'chest' }}"));
    assert!(server.notes.contains("mentions \"chest\""), "{}", server.notes);
    server.types("@release chest");
    assert_eq!(server.inside("hall"), "gem map");
}

#[test]
fn timers_on_destroyed_things_stay_apart_when_the_files_grow() {
    let script = "timer('rot', function() world:tell('Gone.') end)
        command { key = 'cull', run = function()
            for _ = 1, 3 do local rat = make { name = 'a rat' } start_timer('rot', { seconds = 9, subject = rat }) rat:destroy() end
        end }";
    let (_folder, path) = scratch();
    Server::start(&path, &sources(&format!("{HALL}{GEM}"), script)).types("cull");
    let pins: String = (0..9).map(|at| format!("pin{at}.name = 'a pin'\n")).collect();
    let mut server = Server::start(&path, &sources(&format!("{HALL}{GEM}{pins}"), script));
    assert_eq!(server.wait(9), "Gone.\nGone.\nGone.");
}

#[test]
fn the_timers_of_a_waiting_thing_wait_with_it() {
    let script =
        "timer('glint', { seconds = 5, on = 'gem' }, function(_, gem) gem.room:tell('Glint.') end)";
    let (_folder, path) = scratch();
    lock_the_gem_away(&path);
    let mut server = Server::start(&path, &sources(&format!("{HALL}{GEM}"), script));
    assert_eq!(server.wait(60), "");
    server.types("@release gem");
    assert_eq!(server.wait(1), "Glint.");
}

#[test]
fn a_player_whose_room_goes_in_a_reload_is_told() {
    let renamed = "[rooms.grotto]\nname = 'Cave'\nwas = 'cave'";
    for (edit, expected) in
        [("", "The place where you were is no more. Hall Exits: north."), (renamed, "")]
    {
        let (_folder, path) = scratch();
        let files = sources(&format!("{HALL}[rooms.cave]\nname = 'Cave'"), "");
        let mut server =
            Server::start(&path, &files.reloaded_by(move || sources(&format!("{HALL}{edit}"), "")));
        server.types("@tel cave");
        let heard: Vec<String> =
            server.served.reload().heard.into_iter().map(|(_, text)| text).collect();
        assert_eq!(heard.join(" "), expected);
    }
}
