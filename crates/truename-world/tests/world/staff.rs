//! The staff commands.

use std::fs;

use truename_world::{Game, Sources};

use crate::support::{Play, furnished, load, load_sources, scripted, solo};

fn as_staff(mut game: Game) -> Game {
    game.set_staff(game.player(), true);
    game
}

#[test]
fn they_do_not_exist_for_players() {
    let mut game = load(&furnished());
    assert_eq!(game.types("@teleport $yard"), "I don't know the verb \"@teleport\".");
    assert!(!game.types("help all").contains('@'));
    game.state_mut().set_property(truename_world::ThingId::WORLD, "staff", true);
    assert_eq!(game.complete(game.player(), "@").words, [""; 0]);
}

#[test]
fn building() {
    as_staff(load(&format!("{}[names]\nhome = 'hall'", furnished()))).transcript(
        "> @create a red plum;damson = fruit
        Made a red plum (#6, $fruit#6).
        > @create a blue plum = fruit
        Made a blue plum (#7, $fruit#7).
        > @destroy plum
        That could be any of these, so give its number:
        a red plum (#6, $fruit#6)
        a blue plum (#7, $fruit#7)
        > @destroy #7
        Destroyed a blue plum (#7, $fruit#7).
        > @describe damson = Sour = good.
        Changed a red plum (#6, $fruit#6).
        > @set damson/owner = $box
        Changed a red plum (#6, $fruit#6).
        > @set damson = hidden, !edible
        Changed a red plum (#6, $fruit#6).
        > @examine damson
        a red plum (#6, $fruit#6)
        in: the player (#1, $player)
        flags: hidden
        aliases: [\"damson\"]
        description: \"Sour = good.\"
        kind: [\"fruit\"]
        name: \"a red plum\"
        owner: $box
        > @dig Cave = d, u
        Made Cave (#8, $thing#8).
        > @tel box = cave
        Moved a box (#5, $box) to Cave (#8, $thing#8).
        > d
        Cave
        You can see a box (closed) here.
        Exits: up.
        > @destroy here
        Destroyed Cave (#8, $thing#8).
        > @destroy $home
        Hall (#2, $hall) can't be destroyed.
        > @teleport box = box
        A box (#5, $box) can't go there.
        > l
        Hall
        You can see a box (closed) here.
        Exits: north.",
    );
}

#[test]
fn sets_says_what_is_merged_and_why() {
    let mut game = as_staff(scripted(
        "set { name = 'cup', lent_by = 'cup', when = 'held', condition = 'not edible', commands = { 'look' } }
        set { name = 'calm', condition = 'lit', commands = { 'look' } }",
    ));
    let reply = game.types("@sets l");
    assert!(reply.contains("calm: Union at 0, always, if lit; 1 in force (look)"), "{reply}");
    assert!(
        reply.contains(
            "cup: Union at -10, lent by a cup (#4, $cup) when held, if not edible; 0 in force"
        ),
        "{reply}"
    );
    assert!(
        reply.ends_with(
            "\"l\" is look from calm, covering look from cup, covering look from stock."
        ),
        "{reply}"
    );
}

#[test]
fn reload_keeps_the_state_and_survives_a_broken_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let script = |reply| format!("command {{ key = 'ping', run = function() say('{reply}') end }}");
    write("world.toml", &furnished());
    write("game.luau", &script("one"));
    let mut game = solo(load_sources(&Sources::read(folder.path())));
    game.types("put cup in box. n");

    write("game.luau", "command {");
    let reply = game.types("@reload");
    assert!(
        reply.contains("game.luau:1") && reply.ends_with("The world goes on as it was."),
        "{reply}"
    );
    assert_eq!(game.types("ping"), "one");

    write("game.luau", &script("two"));
    write(
        "world.toml",
        &furnished().replace("[things]\n", "[things]\nhoe = { name = 'a hoe', in = 'yard' }\n"),
    );
    assert_eq!(game.types("@reload"), "The world's files have been read again.");
    assert_eq!(game.types("ping. take hoe"), "two\nYou take the hoe.");
    assert_eq!(game.inside("box"), "cup");
}

#[test]
fn scenery_can_be_set_by_its_id() {
    let mut game = as_staff(load(&format!("{}[rooms.hall.scenery]\nmoss = 'Damp.'", furnished())));
    game.types("@set $hall/moss/description = Dry.");
    assert_eq!(game.types("x moss"), "Dry.");
    game.types("@set $hall/moss = hidden");
    assert_eq!(game.types("x moss"), "You see no \"moss\" here.");
}
