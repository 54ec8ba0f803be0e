//! Parts, hiding places, backdrops, windows and listings.

use truename_world::Game;

use crate::support::{HALL, Play, load_sources, scratch, serve, solo, sources};

fn with(things: &str, script: &str) -> Game {
    load_sources(&sources(&format!("{HALL}[things]\n{things}"), script))
}

const SAFE: &str = "
safe = { name = 'a safe', in = 'hall', flags = ['container', 'openable'] }
dial = { name = 'a dial', part_of = 'safe', flags = ['switchable'] }
gem = { name = 'a gem', in = 'safe' }
note = { name = 'a note', under = 'safe' }
chin = { name = 'a chin', part_of = 'player' }
";

#[test]
fn what_is_outside_a_shut_thing_is_seen_and_what_is_inside_is_not() {
    with(SAFE, "").transcript(
        "> turn on the dial of the safe. x safe. x gem
        You switch on the dial.
        The safe is closed.
        You see no \"gem\" here.
        > x note
        You see no \"note\" here.
        > peer beneath safe. look
        Under the safe you can see a note.
        Hall
        You can see a safe (closed) here.
        Under the safe you can see a note.
        Exits: north.
        > x the note behind the safe
        You see no \"note\" behind the safe. Did you mean: x the note?
        > take all from under the safe. put it in the safe
        You take the note from under the safe.
        (first opening the safe)
        You put the note in the safe.",
    );
}

#[test]
fn a_part_of_the_player_is_not_carried() {
    with(SAFE, "").transcript(
        "> i. x my chin. drop all
        You are empty-handed.
        You see nothing special about the chin.
        There is nothing to do that with.
        > drop chin
        (first taking the chin)
        The chin is part of yourself.",
    );
}

#[test]
fn copies_resets_and_destruction_keep_relations() {
    let script = "
        command { key = 'copy', run = function() spawn('safe', 'yard') end }
        command { key = 'renew', run = function() reset('hall') end }
        command { key = 'melt it', run = function() thing('safe'):destroy() end }
        command { key = 'snap', run = function() thing('dial'):move('hall') say(tostring(thing('dial').placement)) end }";
    let mut game = with(SAFE, script);
    game.types("copy. n");
    assert_eq!(game.types("take dial"), "The dial is part of the safe.");
    assert_eq!(game.types("look under safe"), "Under the safe you can see a note.");
    game.types("s. look under safe. take note. drop note. renew");
    assert_eq!(game.types("x note"), "You see no \"note\" here.");
    assert_eq!(
        game.types("snap. take dial. drop dial. renew"),
        "nil\nYou take the dial.\nYou drop the dial."
    );
    game.types("melt it");
    assert_eq!(game.inside("hall"), "gem note");
    assert_eq!(game.types("take note"), "You take the note.");
}

#[test]
fn a_hiding_place_is_undone_saved_and_kept_over_a_restart() {
    let things = "bed = { name = 'a bed', in = 'hall', flags = ['fixed'] }\ncoin = { name = 'a coin', in = 'player' }";
    let mut game = solo(with(things, ""));
    game.types("hide coin behind bed. save");
    game.types("take coin");
    game.types("undo");
    assert_eq!(game.types("look behind bed"), "Behind the bed you can see a coin.");
    game.types("restore");
    assert_eq!(game.types("take coin"), "You take the coin from behind the bed.");

    let (_folder, path) = scratch();
    let things = format!("[things]\n{things}\nnose = {{ name = 'a nose', part_of = 'player' }}");
    let mut table = serve(&path, &things, "");
    let ann = table.enter("ann");
    table.types(ann, "put coin under bed");
    drop(table);
    let mut table = serve(&path, &things, "");
    let ann = table.enter("ann");
    assert_eq!(
        table.types(ann, "i. look under bed"),
        "You are empty-handed.\nUnder the bed you can see a coin."
    );
}

#[test]
fn a_backdrop_shares_its_contents_and_its_light() {
    let world = HALL.replace("name = \"Yard\"", "name = \"Yard\"\ndark = true");
    let things = "[things]\nstream = { name = 'a stream', in = ['hall', 'yard'], flags = ['container', 'open', 'light'] }\n\
                  leaf = { name = 'a leaf', in = 'player' }";
    load_sources(&sources(&format!("{world}{things}"), "")).transcript(
        "> put leaf in stream. n. take all
        You put the leaf in the stream.
        Yard
        You can see a stream here.
        In the stream you can see a leaf.
        Exits: south.
        You take the leaf from the stream.",
    );
}

#[test]
fn a_window_shows_what_no_verb_can_touch() {
    let things = "
        hatch = { name = 'a hatch', in = 'hall', view = 'yard', flags = ['openable', 'fixed'] }
        far = { name = 'a red ball', in = 'yard', description = 'Far.' }
        near = { name = 'a blue ball', in = 'hall', description = 'Near.' }
        tub = { name = 'a tub', in = 'yard', flags = ['container', 'open', 'enterable'] }";
    let mut game = with(things, "");
    assert_eq!(game.types("x tub"), "You see no \"tub\" here.");
    game.types("open hatch");
    assert_eq!(game.types("x ball. x red ball. take all"), "Near.\nFar.\nYou take the blue ball.");
    for line in [
        "take tub",
        "get in tub",
        "put blue ball in tub",
        "kick tub",
        "look under tub",
        "go to tub",
    ] {
        assert_eq!(game.types(line), "The tub is too far away.", "{line}");
    }
}

#[test]
fn a_listing_lasts_until_the_thing_is_taken_and_an_empty_one_says_nothing() {
    let things = "
        pearl = { name = 'a pearl', listing = 'A pearl gleams.' }
        grate = { name = 'a grate', in = 'hall', flags = ['openable', 'fixed'], listing = { open = 'It gapes.', otherwise = '' } }";
    with(things, "after('wait', function() thing('pearl'):move('hall') end)").transcript(
        "> z. look
        Time passes.
        Hall
        A pearl gleams.
        Exits: north.
        > take pearl. drop it. z. open grate. look
        You take the pearl.
        You drop the pearl.
        Time passes.
        You open the grate.
        Hall
        It gapes.
        You can see a pearl here.
        Exits: north.",
    );
}

#[test]
fn a_regions_scenery_is_in_each_of_its_rooms_and_can_be_hooked() {
    let world = HALL.replace("name = \"Yard\"", "name = \"Yard\"\nkind = \"wood\"");
    let kinds = "[kinds.wild.scenery]\n'tall trees, oaks' = 'Old.'\n[kinds.wood]\nis = 'wild'";
    let script = "before('climb', 'wild/tall-trees', function() instead('Up you go.') end)";
    let mut game = load_sources(&sources(&format!("{world}{kinds}"), script));
    assert_eq!(game.types("x oaks"), "You see no \"oaks\" here.");
    game.types("n");
    assert_eq!(game.types("x oaks. climb them"), "Old.\nUp you go.");
}

#[test]
fn no_hook_reply_or_command_acts_through_a_window() {
    let things = "
        hatch = { name = 'a hatch', in = 'hall', view = 'yard' }
        lever = { name = 'a lever', in = 'yard', replies.rub = 'Shiny.' }";
    let script = "
        before('pull', 'lever', function() instead('Clunk.') end)
        early('drop', 'lever', function() instead('Gone.') end)
        command { key = 'frob', direct = 'nearby', run = function() say('Frobbed.') end }
        command { key = 'admire', direct = 'nearby', passive = true, run = function() say('Fine.') end }";
    let mut game = with(things, script);
    for verb in ["pull", "rub", "drop", "frob"] {
        assert_eq!(game.types(&format!("{verb} lever")), "The lever is too far away.");
    }
    assert_eq!(
        game.types("admire lever. look out of the hatch"),
        "Fine.\nThrough the hatch you can see a lever."
    );
}

#[test]
fn someone_shut_in_cannot_get_at_what_is_behind() {
    let things = "
        chest = { name = 'a chest', in = 'hall', flags = ['container', 'openable', 'enterable', 'light'] }
        sock = { name = 'a sock', behind = 'chest' }
        pen = { name = 'a pen', in = 'player' }";
    let mut game = with(things, "");
    game.types("look behind chest. get in chest. close chest");
    assert_eq!(game.types("take sock"), "You see no \"sock\" here.");
    assert!(!game.types("look").contains("sock"));
    assert_eq!(
        ["look behind chest", "put pen under chest"].map(|line| game.types(line)),
        ["The chest is closed."; 2]
    );
}

#[test]
fn a_thing_is_one_of_several_only_if_a_namesake_is_in_sight() {
    for (others, taken) in [
        ("other = { name = 'a cup', in = 'yard' }", "the cup"),
        ("other = { name = 'a cup', in = 'hall', flags = ['hidden'] }", "the cup"),
        ("other = { name = 'a cup', in = 'player' }", "a cup"),
        ("other = { name = 'a cup', in = ['yard', 'hall'] }", "a cup"),
        (
            "other = { name = 'a cup', in = 'yard' }\nhatch = { name = 'a hatch', in = 'hall', view = 'yard' }",
            "a cup",
        ),
    ] {
        let things =
            format!("cup = {{ name = 'a cup', adjectives = ['tin'], in = 'hall' }}\n{others}");
        assert_eq!(
            with(&things, "").types("take tin cup"),
            format!("You take {taken}."),
            "{others}"
        );
    }
}
