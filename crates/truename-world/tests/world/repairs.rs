//! What a world lends to the parser's repairs, and what its author can forbid.

use truename_world::{Game, LineOutcome, Sources};

use crate::support::{Play, load, load_sources};

const HOUSE: &str = r#"
[world]
title = "Test"
start = "hall"
[rooms.hall]
name = "Hall"
description = "Sand has blown in."
exits = { east = { to = "study", door = "door" }, down = "cellar", north = { to = "vault", if = "lamp.on" } }
[rooms.study]
name = "Study"
[rooms.vault]
name = "Vault"
[rooms.cellar]
name = "Cellar"
description = "Cobwebs hang here."
dark = true
[things]
door = { name = "an oak door", flags = ["locked"], key = ["brass", "pin"] }
brass = { name = "a brass key", in = "hall" }
iron = { name = "an iron key", in = "hall" }
pin = { name = "a hairpin", in = "hall" }
lamp = { name = "a lamp", in = "player", flags = ["switchable"], description = "A dented copper lantern." }
radio = { name = "a radio", in = "hall", flags = ["switchable", "on"], replies = { stop = "It plays on." } }
pear = { name = "a pear", in = "hall", flags = ["edible"], listing = "A bruised green pear lies here." }
sandwich = { name = "a sandwich", in = "player", flags = ["edible"] }
parrot = { name = "a parrot", in = "hall", flags = ["person"], obeys = true }
"#;

fn house_with(from: &str, to: &str) -> Game {
    load(&HOUSE.replace(from, to))
}

#[test]
fn the_parser_knows_doors_keys_and_texts() {
    load(HOUSE).transcript(
        "> eat sand
        That isn't important.
        > take green pear
        (take the pear)
        You take the pear.
        > take the key of the door
        You take the brass key.
        > unlock east with it
        (unlock the oak door with it)
        You unlock the oak door.
        > enter the study
        (first opening the oak door)
        Study",
    );
}

#[test]
fn nothing_gives_away_a_secret_or_sees_in_the_dark() {
    load(HOUSE).transcript(
        "> take the one for the door
        You take the brass key.
        > go to the vault
        You'll have to find that for yourself. Type \"exits\" to see where you can go.
        > d
        Darkness
        It is pitch dark, and you can see nothing.
        > x cobwebs
        It's too dark to find any \"cobwebs\".
        > x cellar
        It's too dark to find any \"cellar\".
        > drop copper lantern
        You have no \"copper lantern\". Did you mean: drop lamp?",
    );
}

#[test]
fn a_vague_verb_does_what_it_plainly_means_unless_the_world_has_a_reply() {
    load(HOUSE).transcript(
        "> use iron key on door
        (unlock the oak door with the iron key)
        The iron key doesn't fit the oak door.
        > use brass key on door
        (unlock the oak door with the brass key)
        (first taking the brass key)
        You unlock the oak door.
        > use lamp
        (switch on the lamp)
        You switch on the lamp.
        > close lamp
        (switch off the lamp)
        You switch off the lamp.
        > stop radio
        It plays on.
        > sit on the door
        You can't settle on the oak door.
        > walk over to the radio and take the radio
        The radio is right here.
        You take the radio.",
    );
    let mut game =
        house_with("flags = [\"switchable\"]", "flags = [\"switchable\", \"unobvious\"]");
    assert_eq!(game.play(game.player(), "use lamp").outcome, LineOutcome::Refused);
}

#[test]
fn an_offer_is_in_the_reply_and_takes_no_turn() {
    let mut game = load(HOUSE);
    let reply = game.play(game.player(), "take the shiny hairpin");
    assert_eq!(reply.offer.as_deref(), Some("take the hairpin"));
    assert_eq!((reply.outcome, reply.calls.len()), (LineOutcome::NotUnderstood, 0));
    assert_eq!(game.types("yes"), "You take the hairpin.");
}

#[test]
fn an_order_is_never_repaired() {
    let mut game = load(HOUSE);
    game.types("parrot, take teh pear");
    assert_eq!(game.inside("parrot"), "");
    assert!(!game.types("parrot, close radio").contains("switches off"));
}

#[test]
fn a_world_can_turn_repairs_off() {
    let with = |setting: &str| {
        house_with("start = \"hall\"", &format!("start = \"hall\"\nrepairs = {setting}"))
    };
    assert_eq!(with("false").types("take paer"), "You see no \"paer\" here.");
    assert_eq!(with("{ inference = false }").types("talk"), "Whom do you want to talk to?");
    assert_eq!(
        with("{ unasked = false }").types("take paer"),
        "You see no \"paer\" here. Did you mean: take pear?"
    );

    let text = HOUSE.replace("start = \"hall\"", "start = \"hall\"\nrepairs.slip = false");
    let sources = Sources::from_iter([("world.toml", text)]);
    let faults = Game::load(&sources).unwrap_err();
    assert!(sources.render(&faults[0], false).contains("`slips`"));
}

#[test]
fn a_command_can_forbid_inference_or_say_that_it_is_harmless() {
    let script = "command { key = 'talk', infers = false }
        command { key = 'weigh', direct = 'nearby', passive = true, run = function() say('Light.') end }
        command { key = 'order', syntax = 'text', run = function() say('The bar is shut.') end }";
    load_sources(&Sources::from_iter([("world.toml", HOUSE), ("game.luau", script)])).transcript(
        "> talk
        Whom do you want to talk to?
        > weigh hair
        Light.
        > order beer
        The bar is shut.
        > parrot, take hairpin
        The parrot takes the hairpin.",
    );
}
