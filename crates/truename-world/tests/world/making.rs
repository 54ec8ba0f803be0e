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
        world.id_of_last = a.id
        start_timer('nag', { seconds = 1, subject = a })
        a:destroy() b:destroy()
        say(`{a.The} fought {a.foe.the}.`)
    end }
    timer('nag', function(_, rat) start_timer('nag', { seconds = 1, subject = rat }) end)
    command { key = 'recall', run = function()
        local rat = thing(world.id_of_last)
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

#[test]
fn what_play_added_and_took_away_again_leaves_no_trace() {
    let script = "set { name = 'a' }
        command { key = 'add', direct = 'number', run = function(call)
            world[`hp {call.direct}`] = 1 thing('yard'):set_exit(`way {call.direct}`, 'hall') world:add_set('a') thing('box'):lend('a', 'held')
        end }
        command { key = 'cut', direct = 'number', run = function(call)
            world[`hp {call.direct}`] = nil thing('yard'):set_exit(`way {call.direct}`, nil) world:remove_set('a') thing('box'):lend('a', nil)
        end }";
    let (_folder, path) = scratch();
    let mut server = Server::start(&path, &scripted_sources(script));
    server.types("z");
    let before = rows(&path);
    for line in ["add 1. add 2", "cut 1", "cut 2"] {
        server.types(line);
    }
    assert_eq!(rows(&path), before);
}

#[test]
fn a_spawned_room_takes_its_parts_with_it_and_a_spawned_thing_drops_its_loot() {
    let script = "command { key = 'delve', run = function() arrive(spawn('den')) end }
        command { key = 'clone', run = function() spawn('chest'):destroy() spawn('chest', 'yard'):destroy() end }";
    let mut game = solo(load_sources(&sources(&format!("{HALL}{DEN}"), script)));
    let before = game.world().all().count();
    game.types("delve. take hat. drop rock. @destroy here");
    game.types("clone");
    assert_eq!(
        [game.inside("hall"), game.inside("player"), game.inside("yard")],
        ["rock", "hat#15", "key#19"]
    );
    assert_eq!(game.world().all().count(), before + 2);
}

#[test]
fn a_reset_spares_what_a_player_who_is_away_is_in() {
    let boat =
        "[things]\nboat = { name = 'a boat', in = 'hall', flags = ['supporter', 'enterable'] }";
    let (_folder, path) = scratch();
    let script = "on_load(function() reset('hall') end)";
    let start = || Server::start(&path, &sources(&format!("{HALL}{boat}"), script));
    start().types("take boat. n. drop boat. enter boat");
    assert!(start().types("look").starts_with("Yard (on the boat)"));
}

#[test]
fn an_original_that_is_nowhere_is_passed_over_by_its_kinds_timers() {
    let rat = "[kinds.rat]\n[things]\nrat = { name = 'a rat', kind = 'rat' }";
    let script =
        "timer('squeak', { seconds = 5, on = 'rat' }, function(_, rat) rat.room:tell(rat.id) end)
        on_start(function() spawn('rat', 'hall') end)";
    let mut game = solo(load_sources(&sources(&format!("{HALL}{rat}"), script)));
    let reply = game.advance(std::time::Duration::from_secs(10));
    assert_eq!((reply.text().as_str(), reply.script_failed), ("rat#5\nrat#5", false));
}

#[test]
fn resetting_a_spawned_room_refills_it() {
    let script = "command { key = 'delve', run = function() arrive(spawn('den')) end }
        command { key = 'tidy', run = function(call) reset(call.actor.room) end }";
    let mut game = solo(load_sources(&sources(&format!("{HALL}{DEN}"), script)));
    let fresh = game.types("delve");
    game.types("eat bun. open chest. take key. tidy");
    assert_eq!(game.types("look"), fresh.replace("a bun and a hat", "a hat and a bun"));
    assert!(game.types("open chest").contains("a key"));
}

#[test]
fn a_player_who_has_become_a_spawned_rooms_own_character_outlives_it() {
    let troll = "troll = { name = 'a troll', in = 'den', flags = ['person'] }";
    let script =
        "command { key = 'delve', run = function() spawn('den') play_as(copies('troll')[1]) end }
        command { key = 'collapse', run = function(call) call.actor.room:destroy() end }";
    let mut game = solo(load_sources(&sources(&format!("{HALL}{DEN}{troll}"), script)));
    assert!(game.types("delve").starts_with("Den"));
    assert!(game.types("collapse. look").starts_with("Hall"));
}

#[test]
fn a_set_is_lent_by_a_thing_whose_kind_had_no_members_at_first() {
    let script = "set { name = 'peeling', lent_by = 'fruit', commands = { { key = 'zap', run = function() say('Peeled.') end } } }
        command { key = 'pluck', run = function(call) make { name = 'a plum', kind = 'fruit', place = call.actor } end }";
    let mut game = scripted(script);
    assert_ne!(game.types("zap"), "Peeled.");
    assert_eq!(game.types("pluck. zap"), "Peeled.");
}
