//! Saving, restoring, undoing and restarting.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;
use truename::command::World;
use truename_world::{Game, LineOutcome, SaveFolder, Snapshot, Solo, State};

use crate::support::{Play, Server, furnished, load, scratch, scripted, scripted_sources};

fn alone(game: Game, folder: &TempDir) -> Solo {
    let mut solo =
        Solo::new(game, SaveFolder { folder: folder.path().to_owned(), anywhere: false });
    solo.opening();
    solo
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
        A save's name can have only letters, digits, spaces and hyphens, and must be short.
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
        ["pitchfork", "broom lamp", "egg"]
    );
    assert_eq!(new.world().text(new.id("egg"), "description", new.id("player")), Some("Brown."));
    // The lamp was switched off in play, which outranks the file even though the old file agreed.
    assert!(new.types("w. x lamp. save").contains("The lamp is switched off."));

    // What was stored about the bin has been carried along.
    let mut old = alone(load(&FIRST_EDITION.replace("fork = {", "pitchfork = {")), &folder);
    old.types("restore");
    assert_eq!(old.types("x bin"), "The bin is closed.");
    assert_eq!([old.inside("bin"), old.inside("loft")], ["sack", "nail"]);
}

#[test]
fn edits_that_would_strand_something_leave_it_reachable() {
    for (played, from, to, thing, room) in [
        ("u", "loft", "attic", "player", "barn"),
        ("put sack in bin", "a bin\", in = \"barn\"", "a bin\", in = \"sack\"", "sack", "barn"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        alone(load(FIRST_EDITION), &folder).types(&format!("{played}. save"));
        let mut game = alone(load(&FIRST_EDITION.replace(from, to)), &folder);
        game.types("restore");
        assert_eq!(game.world().room_of(game.id(thing)), Some(game.id(room)), "{played}");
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
        (with_sql("PRAGMA user_version = 3"), "a newer truename wrote it (format 3"),
        (with_sql("UPDATE game SET world = 'zork'"), "another world, \"zork\""),
        (with_sql("UPDATE game SET next_number = -1"), "impossible"),
        (with_sql("UPDATE game SET clock = -1"), "impossible"),
        (
            with_sql(
                "INSERT INTO things (id, made, moved, turns) VALUES ('rat#18446744073709551615', 20, 0, 0)",
            ),
            "impossible",
        ),
        (with_sql("INSERT INTO properties VALUES ('egg', 'x', '{')"), "damaged"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let mut game = alone(load(FIRST_EDITION), &folder);
        game.types("take lamp");
        let before = game.world().snapshot();
        for line in ["restore", "save"] {
            let reply = game.play(line);
            assert!(
                reply.outcome == LineOutcome::Refused
                    && reply.text().contains("game.save")
                    && reply.text().contains(cause),
                "{}",
                reply.text()
            );
        }
        assert_eq!((fs::read(&path).unwrap(), game.world().snapshot()), (bytes, before));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_part_that_a_save_has_destroyed_but_left_in_place_is_no_obstacle() {
    let folder = tempfile::tempdir().unwrap();
    let world = furnished() + "lid = { name = 'a lid', part_of = 'box' }";
    alone(load(&world), &folder).types("save");
    let sql = "INSERT INTO things (id, moved, turns) VALUES ('lid', 0, 0);
        INSERT INTO flags VALUES ('lid', 'destroyed', 1)";
    rusqlite::Connection::open(folder.path().join("game.save"))
        .unwrap()
        .execute_batch(sql)
        .unwrap();
    let mut game = alone(load(&world), &folder);
    game.types("restore");
    let whole = game.id("box");
    assert!(game.game_mut().state_mut().destroy(whole));
    assert_eq!([game.inside("hall"), game.inside("box")], ["", ""]);
}

#[test]
fn undo_goes_back_a_thousand_lines() {
    let mut game = alone(load(&furnished()), &tempfile::tempdir().unwrap());
    for line in ["drop cup", "take cup"].into_iter().cycle().take(1001) {
        game.types(line);
    }
    let undone = std::iter::repeat_with(|| game.play("undo").outcome);
    assert_eq!(undone.take_while(|outcome| *outcome == LineOutcome::Done).count(), 1000);
    assert_eq!(game.inside("hall"), "cup box");
}

#[test]
fn a_save_holds_any_number_of_characters() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("many.save");
    let mut game = load(FIRST_EDITION);
    let (ann, bob) = (game.join("Ann"), game.join("Bob"));
    game.play(ann, "take lamp. u");
    game.play(bob, "take sack. e");
    let ann = game.world().id(ann).to_owned();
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
    timer('tick', { turns = 2 }, function(_, thing) thing.ticks = (thing.ticks or 0) + 1 end)
    timer('age', { seconds = 5, on = 'box' }, function(_, box) box.age = clock() end)
    command { key = 'wind', direct = 'nearby', run = function(call) start_timer('tick', { subject = call.direct }) world.last = call.direct end }
    command { key = 'clone', run = function(call) spawn('box', call.actor.room):lend('giddy', 'held') end }
    command { key = 'tidy', run = function() reset('hall') end }
    command { key = 'choose', run = function() open_menu('choice') end }
    command { key = 'crash', run = function() thing('box'):destroy() error('x') end }";

fn busy_line() -> impl Strategy<Value = String> {
    let commands = "n,s,z,whirl,pluck,wind plum,wind box,clone,tidy,@link north =,@link north = $yard,eat plum,tag cup,tag plum,choose,1,bye,crash,drop all,take all,put all in box,close box,\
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
                properties,
                state.exits(thing).collect::<Vec<_>>(),
                state.sets(thing).collect::<Vec<_>>(),
                state.lent_by(thing).collect::<Vec<_>>(),
            )
        )
    };
    state.all().map(describe).collect()
}

fn busy(folder: &TempDir) -> Solo {
    let mut game = scripted(BUSY);
    game.set_staff(game.player(), true);
    alone(game, folder)
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn undo_restores_the_state_exactly(lines in proptest::collection::vec(busy_line(), 1..25)) {
        let mut game = busy(&tempfile::tempdir().unwrap());
        let mut history = vec![(describe(game.world()), game.world().snapshot())];
        for line in &lines {
            game.types(line);
            history.push((describe(game.world()), game.world().snapshot()));
        }
        // A line that changed nothing is no step, and one may write what was there already.
        history.dedup();
        let mut undone = vec![history[history.len() - 1].clone()];
        while game.play("undo").text().starts_with("Undone") {
            undone.push((describe(game.world()), game.world().snapshot()));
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
        game.game().save(path).unwrap();
        let saved = (describe(game.world()), game.world().snapshot());
        prop_assert_eq!(&Snapshot::from_json(&saved.1.to_json()).unwrap(), &saved.1);
        let sequel: Vec<String> = after.iter().map(|line| game.types(line)).collect();

        for mut game in [game, busy(&folder)] {
            prop_assert_eq!(game.game_mut().restore(path).unwrap(), Vec::<String>::new());
            prop_assert_eq!(&(describe(game.world()), game.world().snapshot()), &saved);
            prop_assert_eq!(&after.iter().map(|line| game.types(line)).collect::<Vec<_>>(), &sequel);
        }
    }

    #[test]
    fn a_database_kept_up_change_by_change_holds_the_whole_state(lines in proptest::collection::vec((busy_line(), any::<bool>()), 1..25)) {
        let (_folder, path) = scratch();
        let mut server = Server::start(&path, &scripted_sources(BUSY));
        for (line, is_committed) in &lines {
            server.served.play(server.ann, line);
            if *is_committed {
                server.wait(3);
            }
        }
        server.served.commit(None).unwrap();
        let mut before: serde_json::Value = serde_json::from_str(&server.world().snapshot().to_json()).unwrap();
        drop(server);
        let (served, _) = truename_world::internal::Served::open(scripted(BUSY), &path).unwrap();
        let after: serde_json::Value = serde_json::from_str(&served.game().state().snapshot().to_json()).unwrap();
        // With nothing else to store, a commit does not store the time.
        before["game"]["clock"] = after["game"]["clock"].clone();
        prop_assert_eq!(before, after);
    }
}
