//! What the stock verbs do, and how it reads.

use truename::command::{Object, stock};
use truename_world::LineOutcome;

use crate::support::{HALL, Play, hall_with, load};

#[test]
fn lists_count_like_things_and_a_plural_is_one_sentence() {
    hall_with("a: a gold coin; b: a knife; c: a gold coin; d: a gold coin; e: a knife; urn: an urn @hall container open fixed; mural: a mural @hall scenery; ann: Ann @hall person").transcript(
        "> look
        Hall
        You can see three gold coins, two knives and an urn here.
        Ann is here.
        Exits: north.
        > take coin
        You take a gold coin.
        > put coins and knives in urn
        (first taking two knives)
        You put a gold coin and two knives in the urn.
        > take all
        You take a gold coin and two knives from the urn.
        You take two gold coins.
        > take urn, mural and Ann
        The urn is fixed in place.
        You can't carry the mural about.
        Ann wouldn't care for that.",
    );
}

#[test]
fn steps_taken_for_a_refused_call_are_taken_back() {
    let mut game =
        hall_with("bowl: a bowl @hall container open; jar: a jar @bowl container openable");
    game.transcript(
        "> put bowl in jar\nNothing can go inside itself.\n> x jar\nThe jar is closed.",
    );
    assert_eq!(game.inside("hall"), "bowl");
}

#[test]
fn what_is_so_already_does_not_stop_a_chain_but_a_refusal_does() {
    let mut game = hall_with("cup: a cup @player; anvil: an anvil @hall fixed");
    assert_eq!(game.play(game.player(), "take anvil. drop cup").outcome, LineOutcome::Refused);
    assert_eq!(game.types("take cup. drop cup"), "You already have the cup.\nYou drop the cup.");
}

#[test]
fn a_closed_transparent_container_shows_what_it_keeps_from_reach() {
    hall_with("case: a case @hall container openable transparent; pie: a pie @case edible")
        .transcript(
            "> x case
        The case is closed.
        In the case you can see a pie.
        > eat pie
        (first taking the pie)
        You can't reach the pie: the case is closed.
        > open case and eat pie
        You open the case.
        (first taking the pie)
        You eat the pie.
        > x pie
        You see no \"pie\" here.",
        );
}

const HOUSE: &str = r#"
[world]
title = "House"
start = "porch"
[rooms.porch]
name = "Porch"
exits = { North = { to = "hall", door = "door" }, s = { refusal = "Not in this rain." }, hatch = "cellar" }
replies = { listen = "Rain." }
[rooms.hall]
name = "Hall"
description = { "door.open" = "A draught blows.", otherwise = "All is still." }
exits = { south = { to = "porch", door = "door" }, up = { to = "cellar", if = "lamp.held" } }
[rooms.cellar]
name = "Cellar"
dark = true
exits = { up = "porch" }
[things.door]
name = "an oak door"
key = "key"
flags = ["locked"]
[things.key]
name = "a key"
in = "player"
[things.pin]
name = "a pin"
in = "player"
[things.lamp]
name = "a lamp"
in = "porch"
listing = "A lamp hangs from a nail."
flags = ["light", "switchable"]
[things.crate]
name = "a crate"
in = "porch"
flags = ["container", "openable", "open", "enterable"]
replies = { get = "{Direct} {are|is} too heavy.", kick = "Ow." }
[things.wine]
name = "some wine"
in = "cellar"
flags = ["drinkable"]
"#;

#[test]
fn doors_locks_and_conditions() {
    load(HOUSE).transcript(
        "> s
        Not in this rain.
        > n
        The oak door is locked.
        > unlock door with pin
        The pin doesn't fit the oak door.
        > unlock door with key and go through it
        You unlock the oak door.
        (first opening the oak door)
        Hall
        A draught blows.
        You can see an oak door here.
        Exits: south.
        > lock door with key. up
        (first closing the oak door)
        You lock the oak door.
        You can't go that way.
        > open door with key. go back
        (first unlocking the oak door)
        You open the oak door.
        Porch
        A lamp hangs from a nail.
        You can see an oak door and a crate here.
        Exits: north, hatch.",
    );
}

#[test]
fn darkness_hides_all_but_what_is_carried() {
    load(HOUSE).transcript(
        "> take lamp then hatch
        You take the lamp.
        Darkness
        It is pitch dark, and you can see nothing.
        > drink wine
        It's too dark to find any \"wine\".
        > take all
        There is nothing to do that with.
        > light lamp
        You switch on the lamp.
        Cellar
        You can see some wine here.
        Exits: up.
        > drink wine. put out lamp
        You drink the wine.
        You switch off the lamp.
        It is now pitch dark.",
    );
}

#[test]
fn getting_into_things() {
    load(HOUSE).transcript(
        "> get in crate. drop pin. close crate
        You get into the crate.
        You drop the pin.
        You close the crate.
        It is now pitch dark.
        > take lamp
        It's too dark to find any \"lamp\".
        > open crate
        You open the crate.
        Porch (in the crate)
        A lamp hangs from a nail.
        You can see an oak door (closed) here.
        In the crate you can see a pin.
        Exits: north, hatch.
        > hatch
        (first leaving the crate)
        Darkness
        It is pitch dark, and you can see nothing.",
    );
}

#[test]
fn a_world_overrides_replies_by_thing_by_room_and_for_all() {
    load(&format!(
        "{HOUSE}[messages]\nkick = 'You spare {{direct}}.'\nunknown-verb = 'Eh? {{words}}?'"
    ))
    .transcript(
        "> take crate
        The crate is too heavy.
        > kick crate and lamp
        Ow.
        You spare the lamp.
        > listen
        Rain.
        > xyzzy
        Eh? xyzzy?",
    );
}

#[test]
fn things_inherit_from_their_kinds() {
    let kinds = "[kinds.food]\nflags = ['edible']\ndescription = 'Tasty.'\n[kinds.fruit]\nis = 'food'\nplural = 'fruit'\nadjectives = 'ripe'\n";
    let things = "[things]\nfig = { name = 'a fig', in = 'hall', kind = 'fruit' }\nplum = { name = 'a plum', in = 'player', kind = 'Fruit', description = 'Sour.' }";
    load(&format!("{HALL}{kinds}{things}"))
        .transcript("> x ripe fruit\nTasty.\nSour.\n> eat food\nYou eat the plum.");
}

#[test]
fn every_stock_verb_has_something_of_its_own_to_say() {
    let commands = stock::verbs::<()>();
    for command in commands.commands().iter().filter(|command| !command.is_builtin()) {
        for object in ["", " cup", " ann", " me", " cup with cup", " cup in here"] {
            let line = format!("{}{object}", command.key());
            let reply = hall_with("cup: a cup @player; ann: Ann @hall person").types(&line);
            let reads_badly =
                ["{", "  ", " .", "Nothing comes of that"].iter().any(|flaw| reply.contains(flaw));
            assert!(
                !reply.is_empty() && (!reads_badly || command.key() == "help"),
                "{line}: {reply}"
            );
        }
    }
}

#[test]
fn help_comes_from_the_commands_in_force() {
    let mut game = hall_with("");
    assert!(game.types("help").contains("Carrying: take, drop"));
    assert!(game.types("help dr").contains("dr THING in THING  (means insert)"));
    game.declare(
        truename::command::CommandSet::new("bound")
            .merge(truename::command::Merge::Remove)
            .with(truename::command::Command::new("take")),
    );
    let player = game.player();
    game.state_mut().add_set(player, "bound");
    assert!(game.types("help").contains("Carrying: drop"));
    assert!(game.types("help take").starts_with("There is no command \"take\"."));
}

#[test]
fn a_button_obeys_the_same_scope() {
    let mut game = hall_with("cup: a cup; gem: a gem @yard");
    for (id, outcome) in [("gem", LineOutcome::Refused), ("cup", LineOutcome::Done)] {
        assert_eq!(
            game.submit(game.player(), "take", Some(Object::Thing(game.id(id))), None).outcome,
            outcome
        );
    }
    assert_eq!(game.inside("player"), "cup");
}

#[test]
fn a_light_with_no_switch_is_lit() {
    hall_with("a: a red torch @hall light switchable; b: a blue torch @hall light").transcript(
        "> take lit torch\nYou take the blue torch.\n> take unlit torch\nYou take the red torch.",
    );
}
