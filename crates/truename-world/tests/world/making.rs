//! Spawning, resetting, and forgetting what is destroyed.

use std::path::Path;

use crate::support::{
    HALL, Play, Server, load_sources, scratch, scripted, scripted_sources, solo, sources,
};

const DEN: &str = "[rooms.den]
name = 'Den'
exits.out = { to = 'hall', door = 'gate' }
[things]
gate = { name = 'a gate', flags = ['locked'], key = 'key' }
chest = { name = 'a chest', in = 'den', flags = ['container', 'openable'], description = 'Oak.' }
key = { name = 'a key', in = 'chest' }
bun = { name = 'a bun', in = 'den', flags = ['edible'] }
hat = { name = 'a hat', in = 'den' }
rock = { name = 'a rock', in = 'player' }\n";

const SCRIPT: &str = "command { key = 'tidy', run = function() reset('den') say('Tidied.') end }
    command { key = 'clone', run = function(call) spawn('chest', call.actor.room) say(`{#copies('chest')}`) end }
    after('open', 'chest', function(_, chest) say(chest.id) end)";

#[test]
fn a_reset_puts_a_room_back_but_takes_nothing_from_a_player() {
    let mut game = solo(load_sources(&sources(&format!("{HALL}{DEN}"), SCRIPT)));
    game.types("@tel den");
    game.types("eat bun. take hat. drop rock. open chest. unlock gate with key. drop key. @link up = $hall");
    game.types("@describe chest = Pine.");
    let played = game.world().snapshot();
    game.transcript(
        "> tidy. look. x chest. out
        Tidied.
        Den
        You can see a gate (closed), a chest (closed), a bun and a rock here.
        Exits: out.
        Oak.
        The chest is closed.
        The gate is locked.",
    );
    assert_eq!([game.inside("chest"), game.inside("player")], ["key", "hat"]);
    game.types("undo");
    assert_eq!(game.world().snapshot(), played);
}

#[test]
fn a_spawned_copy_has_its_originals_contents_hooks_and_later_edits() {
    let (_folder, path) = scratch();
    let start = |things: &str| Server::start(&path, &sources(&format!("{HALL}{things}"), SCRIPT));
    let mut server = start(DEN);
    assert_eq!(server.types("clone. clone"), "1\n2");
    assert!(server.types("open first chest").ends_with("you can see a key.\nchest#13"));
    server.types("@destroy second chest");
    server.types("take key. @tel den");
    assert_eq!(server.types("unlock gate with key"), "You unlock the gate.");
    drop(server);

    let mut server = start(&DEN.replace("Oak.", "Elm."));
    server.types("out");
    assert!(server.types("x chest. clone").starts_with("Elm.\nThe chest is open.\n2"));
}

const DUEL: &str = "command { key = 'duel', run = function()
        local a, b = make { name = 'a rat', place = 'hall' }, spawn('box', 'hall')
        a.foe, b.foe, world.last, world.both = b, a, a, { a, b }
        start_timer('nag', { seconds = 1, subject = a })
        a:destroy() b:destroy()
        say(`{a.The} fought {a.foe.the}.`)
    end }
    timer('nag', function(_, rat) start_timer('nag', { seconds = 1, subject = rat }) end)
    command { key = 'recall', run = function()
        local rat = world.last
        rat.name = 'a ghost' rat:destroy()
        say(`{rat.exists} {rat.name} {rat.foe} {rat.location} {rat == world.both[1]} {rat == world.both[2]}`)
    end }";

fn rows(path: &Path) -> i64 {
    let database = rusqlite::Connection::open(path).unwrap();
    let count = |table| {
        database.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get::<_, i64>(0))
    };
    ["things", "flags", "properties", "items", "timers"]
        .map(|table| count(table).unwrap())
        .iter()
        .sum()
}

#[test]
fn what_is_destroyed_is_forgotten_even_when_dead_things_name_each_other() {
    let (_folder, path) = scratch();
    let mut server = Server::start(&path, &scripted_sources(DUEL));
    let mut duels = |count| {
        (0..count).for_each(|_| assert_eq!(server.types("duel"), "The rat fought the box."));
        server.wait(1);
        (server.world().all().count(), rows(&path))
    };
    assert_eq!(duels(1), duels(20));
    assert_eq!(server.types("recall"), "false something nil nil true false");
    drop(server);

    let mut server = Server::start(&path, &scripted_sources(DUEL));
    server.types("@create a new rat");
    assert_eq!(
        (server.notes.clone(), server.types("recall")),
        (String::new(), "false something nil nil true false".into())
    );
}

#[test]
fn undo_brings_back_what_was_forgotten() {
    let mut game = solo(scripted(""));
    game.types("@create a plum = fruit");
    assert!(game.types("eat plum. @examine #6").ends_with("Nothing answers to \"#6\"."));
    game.types("undo");
    assert_eq!(game.inside("player"), "cup fruit#6");
}

#[test]
fn a_characters_own_starting_thing_stays_destroyed() {
    let (_folder, path) = scratch();
    let script = "command { key = 'query', run = function() say(`{thing('cup').exists}`) end }";
    Server::start(&path, &scripted_sources(script)).types("@destroy cup");
    assert_eq!(Server::start(&path, &scripted_sources(script)).types("query"), "false");
}
