//! A world as a server has it, without the sockets.

use std::path::Path;

use truename_world::internal::{NameFault, Served};
use truename_world::{Sources, StoreFault, ThingId};

use crate::support::{HALL, Table, load_sources, scratch, serve};

const THINGS: &str = "[player]\ndescription = 'Dusty.'\n[things]
bag = { name = 'a bag', in = 'player', flags = ['container', 'open', 'openable'] }
key = { name = 'a key', in = 'bag', description = 'Old.' }
cloak = { name = 'a cloak', in = 'player', flags = ['wearable', 'worn'] }
chest = { name = 'a chest', in = 'hall', flags = ['container', 'openable', 'locked', 'enterable'], key = 'key' }
gem = { name = 'a gem', in = 'hall', listing = { 'cloak.worn' = 'Cloaked.', served = 'Served.' } }\n";

#[test]
fn each_character_has_their_own_copy_of_what_the_player_starts_with() {
    let script = "local cloak = thing('cloak')
        before('examine', 'key', function(call) say(`{call.direct == thing('key')} {call.actor:has(cloak)} {call.actor == thing('player')}`) end)
        on_start(function(call) call.actor.mood = 'calm'; make { name = 'a note', place = call.actor } end)
        command { key = 'mood', run = function(call) say(call.actor.mood); cloak.adjectives = { 'torn' } end }";
    let (_folder, path) = scratch();
    let mut served = serve(&path, THINGS, script);
    let (ann, bob) = (served.enter("ann"), served.enter("bob"));
    assert_eq!(served.types(bob, "close bag"), "You close the bag.");
    assert_eq!(served.types(bob, "close ann's bag"), "Ann is holding on to a bag.");
    assert_eq!(served.types(ann, "x key"), "true true true\nOld.");
    assert!(served.types(ann, "unlock chest with key").ends_with("You unlock the chest."));
    assert_eq!(served.types(bob, "mood. remove torn cloak"), "calm\nYou take off the cloak.");
    assert!(
        served.types(ann, "look").contains("Cloaked.")
            && served.types(bob, "look").contains("Served.")
    );
    assert!(served.types(bob, "i").contains("a note"));
    assert_eq!(served.types(ann, "remove torn cloak"), "Bob is holding on to a cloak.");
}

#[test]
fn what_was_committed_comes_back_under_edited_files() {
    let (_folder, path) = scratch();
    let mut served = serve(&path, THINGS, "");
    let ann = served.enter("ann");
    served.types(ann, "take gem. put it in bag. n");
    served.0.play(ann, "drop bag");
    drop(served);

    let edited = THINGS.replace("Old.", "Bent.").replace("gem = {", "jewel = { was = 'gem',");
    let mut served = serve(&path, &edited, "");
    let ann = served.enter("ann");
    assert_eq!(served.types(ann, "x key"), "Bent.");
    served.types(ann, "drop gem");
    drop(served);

    let mut served =
        serve(&path, &edited.replace("bag = {", "sack = {").replace("'bag'", "'sack'"), "");
    let ann = served.enter("ann");
    assert!(served.types(ann, "look").contains("Yard\nYou can see a gem here."));
    assert_eq!(served.types(ann, "i"), "You are wearing a cloak.");
}

#[test]
fn a_character_who_is_away_is_nowhere_to_be_found() {
    let script = "on_connect(function(call) say(`{#players()} here`) end) on_disconnect(function(call) world.last = call.actor.name end)";
    let (_folder, path) = scratch();
    let mut served = serve(&path, THINGS, script);
    let (ann, bob) = (served.enter("ann"), served.enter("bob"));
    served.types(ann, "take gem. unlock chest with key. enter chest");
    assert_eq!(served.0.disconnect("ann").heard, [(bob, "Ann fades away.".to_owned())]);
    for line in [
        "x ann",
        "take gem",
        "x player",
        "whisper ann hello",
        "tell ann hello",
        "give cloak to ann",
    ] {
        assert_ne!(served.0.play(bob, line).outcome, truename_world::LineOutcome::Done, "{line}");
    }
    assert_eq!(served.types(bob, "who"), "Connected: Bob.");
    served.types(bob, "close chest. lock it with key");
    let back = served.0.connect("ann", false).unwrap().text();
    assert!(back.starts_with("2 here\nHall\n") && served.types(ann, "i").contains("gem"), "{back}");
    assert_eq!(served.0.game().state().property(ThingId::WORLD, "last"), Some(&"Ann".into()));
}

#[test]
fn a_name_must_be_plain_and_free() {
    let (_folder, path) = scratch();
    let mut served = serve(&path, THINGS, "");
    served.0.create_character("Zoë").unwrap();
    for (names, fault) in [
        (
            &[
                "A",
                "4th",
                "two words",
                "<b>",
                "A\u{1b}[1mnn",
                "Аnn",
                "Abcdefghijklmnopqrstu",
                "a#b",
            ][..],
            NameFault::Shape,
        ),
        (&["zoe", "ZOË"], NameFault::Taken),
        (&["All", "me", "North", "Someone", "Chest", "Third", "but"], NameFault::Confusing),
    ] {
        for name in names {
            assert_eq!(served.0.vet_name(name), Err(fault), "{name}");
        }
    }
}

#[test]
fn a_servers_database_and_a_save_are_never_taken_for_each_other() {
    let (folder, path) = scratch();
    let alone = || load_sources(&Sources::from_iter([("world.toml", HALL)]));
    let served = serve(&path, THINGS, "");
    assert!(matches!(Served::open(alone(), &path).unwrap_err().cause, StoreFault::InUse));
    drop(served);
    assert!(matches!(alone().save(&path).unwrap_err().cause, StoreFault::OfAServer));

    let save = folder.path().join("a.save");
    alone().save(&save).unwrap();
    let before = std::fs::read(&save).unwrap();
    assert!(matches!(Served::open(alone(), &save).unwrap_err().cause, StoreFault::OfOnePlayer));
    let other = load_sources(&Sources::from_iter([("world.toml", HALL.replace("Test", "Other"))]));
    assert!(matches!(Served::open(other, &path).unwrap_err().cause, StoreFault::OtherWorld(_)));
    assert_eq!(std::fs::read(&save).unwrap(), before);
}

#[test]
fn the_built_in_game_can_be_won_together_and_begins_again() {
    let (_folder, path) = scratch();
    let game = load_sources(&Sources::read(Path::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/gannet-light"
    ))));
    let mut served = Table(Served::open(game, &path).unwrap().0);
    let (ann, bob, cy) = (served.enter("ann"), served.enter("bob"), served.enter("cy"));
    let pass = |served: &mut Table, seconds| {
        assert!(!served.0.game_mut().advance(std::time::Duration::from_secs(seconds)).script_failed)
    };

    served.types(cy, "n. e. u. take rods");
    assert!(served.types(ann, "hint").contains("Cy has the sea rod."));
    served.0.disconnect("cy");
    pass(&mut served, 300);

    served.types(ann, "n. e. u. take rods. parrot, drop the crank");
    served.types(
        ann,
        "take crank. d. w. n. cast fly rod. s. s. w. enter boat. row. trawl. row. out. e. e",
    );
    served.types(bob, "n. w. learn glimmer. d. cast glimmer. take oil. u. e. s. e");
    served.types(ann, "unlock door with key. e. u. wind clock. u. give trout to cat");
    let ending = served.types(bob, "e. u. u. fill great lamp. light great lamp");
    assert!(ending.contains("Bob has lit Gannet Light"), "{ending}");
    pass(&mut served, 90);
    assert_eq!(served.types(bob, "light great lamp"), "Not with the cat on it.");
    assert!(!served.types(ann, "i").contains("rod"));
}

#[test]
fn an_id_given_as_text_means_the_actors_own() {
    let script = "command { key = 'fish', run = function() make { name = 'a trout', place = 'player' }; perform('drop', 'bag') end }";
    let (_folder, path) = scratch();
    let mut served = serve(&path, THINGS, script);
    let ann = served.enter("ann");
    assert_eq!(served.types(ann, "fish"), "You drop the bag.");
    let bob = served.enter("bob");
    assert!(served.types(ann, "i").contains("trout") && !served.types(bob, "i").contains("trout"));
}
