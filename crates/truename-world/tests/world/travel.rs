//! Going to a room, brief descriptions, vehicles, walking characters and changing the player.

use std::time::Duration;

use truename_world::{Game, Solo};

use crate::support::{Play, load_sources, scratch, serve, solo, sources};

const ROW: &str = "
world = { title = 'T', start = 'a' }
[rooms]
a = { name = 'Porch', description = 'Ivy.', exits = { east = 'b' } }
b = { name = 'West Hall', description = 'Oak.', exits = { west = 'a', east = { to = 'c', door = 'gate' } } }
c = { name = 'East Hall', description = 'Elm.', exits = { west = { to = 'b', door = 'gate' }, east = 'd' } }
d = { name = 'Vault', description = 'Gold.', exits = { west = 'c' } }
[things]
gate = { name = 'a gate', flags = ['scenery'] }
";

fn row(things: &str, script: &str) -> Solo {
    solo(load_sources(&sources(&format!("{ROW}{things}"), script)))
}

fn room(game: &Game, id: &str) -> String {
    let state = game.state();
    state.id(state.room_of(state.find(id).unwrap()).unwrap()).to_owned()
}

#[test]
fn go_to_takes_a_turn_for_each_move_and_knows_only_what_has_been_seen() {
    let mut game = row("", "each_turn(function() world.turns = (world.turns or 0) + 1 end)");
    assert!(game.types("go to vault").starts_with("You'll have to find that"));
    game.types("e. e. e");
    game.transcript(
        "> go to the porch, then wait
        East Hall
        Exits: west, east.
        West Hall
        Exits: west, east.
        Porch
        Ivy.
        Exits: east.
        Time passes.",
    );
    let turns = game.world().property(game.id("world"), "turns").unwrap().number();
    assert_eq!(turns, Some(8.0));
    assert_eq!(game.types("go to porch"), "You are there already.");
    game.types("undo");
    game.types("undo");
    assert_eq!(room(game.game(), "player"), "d");
}

#[test]
fn a_journey_stops_at_an_obstacle_with_the_rest_of_its_line() {
    let mut game = row(
        "",
        "after('wait', function() thing('gate').open, thing('gate').locked = false, true end)",
    );
    game.types("e. e. e. go to porch. z");
    assert_eq!(
        game.types("go to vault. jump"),
        "West Hall\nExits: west, east.\nThe gate is locked."
    );
}

#[test]
fn brief_leaves_out_only_what_has_been_seen() {
    let mut game = row("", "");
    game.types("brief");
    let replies = ["e", "w", "look"].map(|line| game.types(line).lines().count());
    assert_eq!(replies, [3, 2, 3]);
    game.types("verbose");
    assert!(game.types("e").contains("Oak."));
}

#[test]
fn a_worlds_own_visited_is_left_to_it() {
    let script = "on_enter(function(_, _) local room = thing('b') say(tostring(room.visited)) room.visited = 'mine' end)";
    let mut game = row("", script);
    assert!(game.types("e").ends_with("nil") && game.types("w").ends_with("mine"));
}

#[test]
fn a_vehicle_carries_its_passengers() {
    let (_folder, path) = scratch();
    let mut table = serve(&path, "[things.cart]\nname = 'a cart'\nin = 'hall'\nvehicle = true", "");
    let [ann, bob, cy] = ["ann", "bob", "cyd"].map(|name| table.enter(name));
    table.types(ann, "get in cart");
    table.types(bob, "get in cart");
    let heard = table.0.play(ann, "n").heard;
    let to = |who| {
        heard.iter().filter(|(one, _)| *one == who).map(|(_, text)| &**text).collect::<Vec<_>>()
    };
    assert_eq!(to(cy), ["Ann goes north in the cart."]);
    assert_eq!(to(bob)[0], "Yard (in the cart)");
}

#[test]
fn an_errand_goes_a_room_a_turn_and_is_saved() {
    let mut game = row(
        "maid = { name = 'a maid', in = 'a', flags = ['person'] }",
        "before('pray', function() walk_to('maid', { 'c', 'b' }) instead() end)",
    );
    let mut rooms = Vec::new();
    for line in ["pray", "save", "z", "restore", "yes", "z", "z", "z"] {
        game.types(line);
        rooms.push(room(game.game(), "maid"));
    }
    assert_eq!(rooms.join(""), "bbccbcbb");
}

#[test]
fn on_a_server_a_round_goes_by_the_clock_and_a_follower_goes_with_any_player() {
    let (_folder, path) = scratch();
    let things = "[things]\nguard = { name = 'a guard', in = 'hall', flags = ['person'], route = ['hall', 'yard'] }\n\
                  dog = { name = 'a dog', in = 'hall', flags = ['person'], follows = 'player' }";
    let mut table = serve(&path, things, "");
    let ann = table.enter("ann");
    assert!(table.types(ann, "z. z. n").ends_with("The dog arrives."));
    let mut rooms = Vec::new();
    for _ in 0..3 {
        rooms.push(room(table.0.game(), "guard"));
        table.0.game_mut().advance(Duration::from_secs(10));
    }
    assert_eq!(rooms, ["hall", "yard", "hall"]);
}

#[test]
fn a_change_of_player_keeps_timers_and_is_undone_and_saved() {
    let script = "
        timer('bell', function(call) say(`{call.actor.id} hears a bell.`) end)
        before('sleep', function() start_timer('bell', { turns = 2 }) play_as('maid') instead() end)";
    let mut game = row("maid = { name = 'a maid', in = 'd', flags = ['person'] }", script);
    assert_eq!(game.types("sleep. jump"), "Vault\nGold.\nExits: west.");
    assert_eq!(game.types("z. z"), "Time passes.\nTime passes.\nmaid hears a bell.");
    game.types("save");
    game.types("undo");
    assert_eq!(game.types("undo"), "Undone: sleep. jump");
    assert!(game.types("look").starts_with("Porch"));
    game.types("restore");
    assert!(game.types("yes").contains("Vault"));
    assert_eq!(game.game().player(), game.id("maid"));
}

#[test]
fn a_comment_takes_no_turn_and_says_whether_it_was_kept() {
    let mut game = row("", "each_turn(function() say('Tick.') end)");
    assert!(game.types("* a typo here").starts_with("That comment was not kept."));
    game.types("script on");
    assert_eq!(game.types("*typo"), "Noted.");
    assert_eq!(game.types("script off"), "The transcript is over.");
}

#[test]
fn the_first_character_outlasts_a_reset_and_does_not_lead_the_player() {
    let script = "
        before('sleep', function(call) play_as(if call.actor.id == 'cat' then 'player' else 'cat') instead() end)
        before('pray', function() reset('a') walk_to('player', 'b') instead() end)";
    let mut game =
        row("cat = { name = 'a cat', in = 'a', flags = ['person'], follows = 'player' }", script);
    game.types("sleep");
    game.types("pray");
    assert_eq!([room(game.game(), "cat"), room(game.game(), "player")], ["a", "b"]);
    game.types("sleep");
    assert_eq!(game.game().players().collect::<Vec<_>>(), [game.id("player")]);
}

#[test]
fn a_long_line_of_followers_all_come() {
    let duck = |number: usize| {
        let leader = number.checked_sub(1).map_or("player".to_owned(), |one| format!("d{one}"));
        format!(
            "d{number} = {{ name = 'a duck', in = 'a', flags = ['person'], follows = '{leader}' }}\n"
        )
    };
    let mut game = row(&(0..40).map(duck).collect::<String>(), "");
    game.types("e");
    assert_eq!(room(game.game(), "d39"), "b");
}

#[test]
fn a_vehicle_is_driven_and_has_only_so_much_room() {
    let things = "cart = { name = 'a cart', in = 'a', vehicle = true, capacity = 1 }\nhat = { name = 'a hat', in = 'player' }";
    let mut game = row(things, "");
    assert_eq!(game.types("drive east"), "You have nothing to steer.");
    game.types("get in cart. drive the cart east. ride west");
    assert_eq!(game.game().status(game.id("player")).room.unwrap().0, "Porch");
    assert_eq!(
        ["drive cart", "drop hat"].map(|line| game.types(line)),
        ["Say which way to go.", "There is no room for the hat."]
    );
}

#[test]
fn a_script_may_have_a_follow_of_its_own_as_well() {
    for script in [
        "local Dog = {} function Dog.follow() follow('dog', 'player') end on_start(Dog.follow)",
        "local follow = follow on_start(function() follow('dog', 'player') end)",
    ] {
        let mut game = row("dog = { name = 'a dog', in = 'a', flags = ['person'] }", script);
        game.types("e");
        assert_eq!(room(game.game(), "dog"), "b", "{script}");
    }
}

#[test]
fn a_move_that_cannot_be_made_is_not_reported_as_made() {
    let mut game = row("", "after('open', 'gate', function() thing('c'):destroy() end)");
    assert!(game.types("e. e. jump").ends_with("You can't go that way."));

    let off_stage = "pod = { name = 'a pod', flags = ['container', 'open', 'enterable'] }\n[player]\nin = 'pod'";
    assert_eq!(row(off_stage, "").types("exit"), "You can't go that way.");
}
