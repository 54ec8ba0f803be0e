//! Saving, restoring, undoing and restarting.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;
use truename::command::World;
use truename_world::{Game, LineOutcome, Saves, State};

use crate::support::{Play, furnished, load, scripted};

fn alone(mut game: Game, folder: &TempDir) -> Game {
    game.play_alone(Saves { folder: folder.path().to_owned(), anywhere: false });
    game.opening(game.player());
    game
}

#[test]
fn nothing_is_lost_without_a_question() {
    let folder = tempfile::tempdir().unwrap();
    alone(load(&furnished()), &folder).transcript(
        "> restore
        There is no save at game.save.
        > drop cup. save Before the Storm
        You drop the cup.
        Saved to before-the-storm.save.
        > take cup. quit
        You take the cup.
        You have not saved your progress. Quit anyway? (yes or no)
        > no
        Carry on, then.
        > restart
        You have not saved your progress. Restart anyway? (yes or no)
        > restore
        There is no save at game.save. You have saved \"before-the-storm\".
        > yes
        Nobody asked, but it's good to be positive.
        > restore before the storm
        You have not saved your progress. Restore anyway? (yes or no)
        > y
        Restored from before-the-storm.save.
        Hall
        You can see a cup and a box (closed) here.
        Exits: north.
        > undo
        There is nothing to undo.
        > save ../elsewhere
        A save's name can have only letters, digits, spaces and hyphens.
        > take cup. undo. restart
        You take the cup.
        Undone: take cup. undo. restart
        Test

        Hall
        You can see a box (closed) here.
        Exits: north.
        > save before the storm
        before-the-storm.save holds another game. Save over it? (yes or no)
        > quit
        Goodbye.",
    );
}

const FIRST_EDITION: &str = r#"
world = { title = "Barn", id = "barn", start = "barn" }
[rooms]
barn = { name = "Barn", exits = { up = "loft", east = "field" } }
loft = { name = "Loft", exits = { down = "barn" } }
field = { name = "Field", exits = { west = "barn" } }
[things]
sack = { name = "a sack", in = "barn", flags = ["container", "open"] }
bin = { name = "a bin", in = "barn", flags = ["container", "openable", "open"] }
egg = { name = "an egg", in = "player", description = "White." }
nail = { name = "a nail", in = "player" }
fork = { name = "a fork", in = "player" }
lamp = { name = "a lamp", in = "barn", flags = ["switchable"] }
"#;

const SECOND_EDITION: &str = r#"
world = { title = "The Old Barn", id = "barn", start = "barn" }
[rooms]
cellar = { name = "Cellar" }
barn = { name = "Barn", description = "Rebuilt.", exits = { east = "meadow" } }
meadow = { name = "Meadow", was = "field", exits = { west = "barn" } }
[things]
broom = { name = "a broom", in = "barn" }
sack = { name = "a sack", in = "barn", flags = ["container", "open"] }
egg = { name = "an egg", in = "player", description = "Brown." }
nail = { name = "a nail", in = "player" }
pitchfork = { name = "a pitchfork", was = "fork", in = "player" }
lamp = { name = "a lamp", in = "barn", flags = ["switchable", "on"] }
"#;

#[test]
fn a_save_opens_after_the_world_is_edited_with_nothing_lost() {
    let folder = tempfile::tempdir().unwrap();
    let mut old = alone(load(FIRST_EDITION), &folder);
    old.types("put egg in sack. put sack in bin. close bin. switch lamp on. switch it off. u. drop nail. d. e. drop fork. save");

    let mut new = alone(load(SECOND_EDITION), &folder);
    let reply = new.types("restore");
    assert!(
        reply.contains("mentions \"bin\" and \"loft\", which the world no longer has")
            && reply.contains("Meadow"),
        "{reply}"
    );
    assert_eq!(
        [new.inside("meadow"), new.inside("barn"), new.inside("sack")],
        ["nail pitchfork", "broom sack lamp", "egg"]
    );
    // The lamp was switched off in play, which outranks the file even though the old file agreed.
    assert!(new.types("w. x egg. x lamp. save").contains("Brown.\nThe lamp is switched off."));

    // What was stored about the bin has been carried along.
    let mut old = alone(load(&FIRST_EDITION.replace("fork = {", "pitchfork = {")), &folder);
    old.types("restore");
    assert_eq!(old.types("x bin"), "The bin is closed.");
}

#[test]
fn edits_that_would_strand_something_leave_it_reachable() {
    for (played, from, to, thing, room) in [
        ("u", "loft", "attic", "player", "barn"),
        ("put sack in bin", "a bin\", in = \"barn\"", "a bin\", in = \"sack\"", "sack", "barn"),
        ("put egg in bin. e", "a bin\", in = \"barn\"", "a bin\"", "egg", "field"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        alone(load(FIRST_EDITION), &folder).types(&format!("{played}. save"));
        let mut game = alone(load(&FIRST_EDITION.replace(from, to)), &folder);
        game.types("restore");
        assert_eq!(game.state().room_of(game.id(thing)), Some(game.id(room)), "{played}");
    }
}

#[test]
fn a_bad_file_is_refused_by_name_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.save");
    alone(load(FIRST_EDITION), &folder).types("drop all. save");
    let good = fs::read(&path).unwrap();
    let with_sql = |sql: &str| {
        fs::write(&path, &good).unwrap();
        rusqlite::Connection::open(&path).unwrap().execute_batch(sql).unwrap();
        fs::read(&path).unwrap()
    };
    for (bytes, cause) in [
        (good[..good.len() / 2].to_vec(), "damaged or cut short"),
        (good[..good.len() - 1].to_vec(), "damaged or cut short"),
        (good[..4096].to_vec(), "damaged or cut short"),
        (Vec::new(), "not a truename save"),
        (b"Dear diary, today I was overwritten by a game.".to_vec(), "not a truename save"),
        (with_sql("PRAGMA application_id = 1"), "not a truename save"),
        (with_sql("PRAGMA user_version = 2"), "a newer truename wrote it (format 2"),
        (with_sql("UPDATE game SET world = 'zork'"), "another world, \"zork\""),
        (with_sql("INSERT INTO properties VALUES ('egg', 'x', '{')"), "damaged"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let mut game = alone(load(FIRST_EDITION), &folder);
        game.types("take lamp");
        let before = game.state().snapshot();
        for line in ["restore", "save"] {
            let reply = game.play(game.player(), line);
            assert!(
                reply.outcome == LineOutcome::Refused
                    && reply.text().contains("game.save")
                    && reply.text().contains(cause),
                "{}",
                reply.text()
            );
        }
        assert_eq!((fs::read(&path).unwrap(), game.state().snapshot()), (bytes, before));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_save_holds_any_number_of_characters() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("many.save");
    let mut game = load(FIRST_EDITION);
    let (ann, bob) = (game.join("Ann"), game.join("Bob"));
    game.play(ann, "take lamp. u");
    game.play(bob, "take sack. e");
    let ann = game.state().id(ann).to_owned();
    game.save(&path).unwrap();

    let mut game = load(SECOND_EDITION);
    game.restore(&path).unwrap();
    assert_eq!(
        game.play(game.id(&ann), "e. x bob. i").text().lines().skip(3).collect::<Vec<_>>(),
        ["Bob is carrying a sack.", "You are carrying a lamp."]
    );
}

const BUSY: &str = "
    set { name = 'giddy', commands = { { key = 'look', run = function() say('Whee.') end } } }
    menu { name = 'choice', options = { { text = 'More.', run = function() world.more = (world.more or 0) + 0.1 end } } }
    timer('calm', function(call) call.actor:remove_set('giddy') end)
    command { key = 'whirl', run = function(call) call.actor:add_set('giddy') start_timer('calm', { turns = 2 }) start_timer('calm', { seconds = 9, subject = 'box' }) end }
    command { key = 'pluck', run = function(call) make { name = `a plum {math.random(9)}`, kind = 'fruit', place = call.actor } end }
    command { key = 'tag', direct = 'nearby', run = function(call) call.direct.name = 'a thingy' call.direct.tags = { by = call.actor, at = { 1, 'x', {} } } end }
    command { key = 'choose', run = function() open_menu('choice') end }
    command { key = 'crash', run = function() thing('box'):destroy() error('x') end }";

fn busy_line() -> impl Strategy<Value = String> {
    let commands = "n,s,z,whirl,pluck,eat plum,tag cup,tag plum,choose,1,bye,crash,drop all,take all,put all in box,close box,\
        @dig/teleport Cave = hole,@create a rock,@destroy box,@destroy here,@set here = dark,@set me/hat = $cup,@set me/hat =";
    proptest::collection::vec(
        proptest::sample::select(commands.split(',').collect::<Vec<_>>()),
        1..3,
    )
    .prop_map(|line| line.join(". "))
}

/// Everything that can be asked of a state, independently of how it is stored.
fn describe(state: &State) -> Vec<String> {
    let describe = |thing| {
        let properties: Vec<_> = state
            .property_names(thing)
            .into_iter()
            .map(|key| (key, state.property(thing, key)))
            .collect();
        format!(
            "{:?}",
            (
                state.id(thing),
                state.name(thing),
                state.flags(thing),
                state.contents(thing).collect::<Vec<_>>(),
                state.has_moved(thing),
                properties
            )
        )
    };
    state.all().map(describe).collect()
}

fn busy(folder: &TempDir) -> Game {
    let mut game = alone(scripted(BUSY), folder);
    game.set_staff(game.player(), true);
    game
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn undo_restores_the_state_exactly(lines in proptest::collection::vec(busy_line(), 1..25)) {
        let mut game = busy(&tempfile::tempdir().unwrap());
        let mut history = vec![(describe(game.state()), game.state().snapshot())];
        for line in &lines {
            game.types(line);
            history.push((describe(game.state()), game.state().snapshot()));
        }
        // A line that changed nothing is no step, and one may write what was there already.
        history.dedup();
        let mut undone = vec![history[history.len() - 1].clone()];
        while game.play(game.player(), "undo").text().starts_with("Undone") {
            undone.push((describe(game.state()), game.state().snapshot()));
        }
        undone.dedup();
        undone.reverse();
        prop_assert_eq!(undone, history);
    }

    #[test]
    fn save_and_restore_give_back_the_state_exactly(before in proptest::collection::vec(busy_line(), 0..20), after in proptest::collection::vec(busy_line(), 0..8)) {
        let folder = tempfile::tempdir().unwrap();
        let path: &Path = &folder.path().join("game.save");
        let mut game = busy(&folder);
        before.iter().for_each(|line| drop(game.types(line)));
        game.save(path).unwrap();
        let saved = (describe(game.state()), game.state().snapshot());
        let sequel: Vec<String> = after.iter().map(|line| game.types(line)).collect();

        for mut game in [game, busy(&folder)] {
            prop_assert_eq!(game.restore(path).unwrap(), Vec::<String>::new());
            prop_assert_eq!(&(describe(game.state()), game.state().snapshot()), &saved);
            prop_assert_eq!(&after.iter().map(|line| game.types(line)).collect::<Vec<_>>(), &sequel);
        }
    }
}
