//! Channels, `reply`, `ignore`, `home`, and talk in a menu.

use std::time::Duration;

use truename_world::Game;
use truename_world::internal::{NameFault, Served};

use crate::support::{HALL, Table, load_sources, scratch, serve, sources};

const SHOUT: &str = "command { key = 'bellow', syntax = 'text', run = function(call) world:tell(call.text:upper()) end }";

#[test]
fn a_channel_reaches_everyone_who_has_it_on_and_remembers_over_a_restart() {
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", "");
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| table.enter(name));
    table.types(bob, "n");
    assert_eq!(table.hears(bob, ann, "public hi. n"), "[public] Ann says, \"hi. n\"");
    assert_eq!(table.hears(bob, ann, "public :waves"), "[public] * Ann waves");
    assert_eq!(table.hears(bob, ann, "public :)"), "[public] Ann says, \":)\"");
    assert!(table.types(cy, "public off").contains("is off"));
    assert_eq!(table.hears(bob, cy, "public hello"), "");
    assert_eq!(table.hears(bob, ann, &format!("public {}", "a".repeat(501))), "");
    for number in 0..19 {
        table.types(bob, &format!("public {number}"));
    }
    drop(table);

    let mut table = serve(&path, "", "");
    let [ann, cy] = ["ann", "cy"].map(|name| table.enter(name));
    let history = table.0.play(cy, "public").passages;
    assert!(history.len() == 20 && history.iter().all(|passage| passage.is_speech));
    assert!(history[0].text.ends_with(" UTC [public] Ann says, \":)\""));
    assert_eq!(table.hears(cy, ann, "public again"), "");
    assert!(table.types(cy, "channels").contains("is off"));
    table.types(cy, "public on");
    assert_ne!(table.hears(cy, ann, "public again"), "");
}

#[test]
fn a_world_names_its_channels() {
    let with = |channels: &str| {
        sources(&HALL.replace("[rooms.hall]", &format!("channels = {channels}\n[rooms.hall]")), "")
    };
    let (_folder, path) = scratch();
    for (channels, line, reply) in [
        ("['Chat', 'shout']", "chat hi", "[chat] Ann says, \"hi\""),
        ("['Chat', 'shout']", "shout hi", "[shout] Ann says, \"hi\""),
        ("[]", "public hi", "I don't know the verb \"public\"."),
    ] {
        let mut table = Table(Served::open(load_sources(&with(channels)), &path).unwrap().0);
        let ann = table.enter("ann");
        assert_eq!(table.types(ann, line), reply);
    }
    for channels in ["['take']", "['north']", "['who']", "['new bies']", "['']"] {
        assert_eq!(Game::load(&with(channels)).unwrap_err()[0].id, "bad-channel", "{channels}");
    }
}

#[test]
fn a_reply_never_goes_to_someone_who_has_only_just_cut_in() {
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", "");
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| table.enter(name));
    assert_eq!(table.types(ann, "reply man"), "Nobody seems to be waiting for an answer.");
    table.types(bob, "tell ann hello");
    assert_eq!(table.hears(bob, ann, "reply hi. n"), "Ann tells you, \"hi. n\"");
    table.types(cy, "tell ann psst");
    assert!(table.0.play(ann, "reply the secret").heard.is_empty());
    table.0.game_mut().advance(Duration::from_secs(4));
    assert_eq!(table.types(ann, "reply yes?"), "You tell Cy, \"yes?\"");
    table.0.disconnect("ann");
    table.enter("ann");
    assert!(table.0.play(ann, "reply again").heard.is_empty());
}

#[test]
fn ignoring_hides_all_of_a_players_words_and_none_of_their_deeds() {
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", SHOUT);
    let [ann, _, _] = ["ann", "bob", "wiz"].map(|name| table.enter(name));
    assert!(table.types(ann, "ignore Bob").starts_with("You will not hear what Bob says"));
    assert!(table.types(ann, "ignore wiz").starts_with("You can't ignore"));
    drop(table);

    let mut table = serve(&path, "", SHOUT);
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| table.enter(name));
    for verb in ["say", "emote", "tell ann", "whisper ann", "public", "bellow"] {
        assert_eq!(table.hears(ann, bob, &format!("{verb} boo")), "", "{verb}");
        assert_ne!(table.hears(ann, cy, &format!("{verb} hi")), "", "{verb}");
    }
    table.types(bob, "tell ann boo");
    assert_eq!(table.types(ann, "reply hi"), "You tell Cy, \"hi\"");
    assert!(!table.types(ann, "public").contains("boo"));
    assert_eq!(table.hears(ann, bob, "n. s. say boo"), "Bob goes north.\nBob arrives.");
    assert_eq!(table.types(ann, "ignore"), "You are ignoring Bob.");
    table.types(ann, "unignore bob");
    assert_ne!(table.hears(ann, bob, "say boo"), "");
}

#[test]
fn home_frees_a_player_who_is_locked_in() {
    let things = "[things.cage]\nname = 'a cage'\nin = 'yard'\nflags = ['container', 'enterable', 'openable', 'open']";
    let (_folder, path) = scratch();
    let mut table = serve(&path, things, "");
    let [ann, wiz] = ["ann", "wiz"].map(|name| table.enter(name));
    assert_eq!(table.types(ann, "home"), "You are home already.");
    table.types(ann, "n. enter cage");
    table.types(wiz, "@set $cage = !open, locked");
    assert!(table.types(ann, "home").starts_with("You go home.\nHall"));
    table.types(wiz, "@set ann/home = $yard");
    assert!(table.types(ann, "home").contains("Yard"));
}

#[test]
fn a_world_covers_or_removes_them_and_keeps_its_own_words() {
    let script = "set { name = 'strict', condition = 'served', merge = 'remove', commands = { 'home', 'page' } }
        command { key = 'public', run = function(call) say(if call.actor.staff then 'Staff.' else 'Not staff.') covered() end }";
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", script);
    let [ann, wiz] = ["ann", "wiz"].map(|name| table.enter(name));
    assert_eq!(table.types(ann, "home"), "You can't do that just now.");
    assert_eq!(table.hears(wiz, ann, "tell wiz hello"), "");
    assert_eq!(table.types(ann, "public hi"), "Not staff.\n[public] Ann says, \"hi\"");
    assert!(table.types(wiz, "public hi").starts_with("Staff."));

    let (_folder, path) = scratch();
    let mut table = serve(&path, "[rooms.hut]\nname = 'Hut'\nexits.home = 'yard'", "");
    let wiz = table.enter("wiz");
    assert!(
        table.types(wiz, "@tel hut").contains("Hut") && table.types(wiz, "home").contains("Yard")
    );
}

#[test]
fn talk_works_in_a_menu_and_nothing_else_does() {
    let script = "menu { name = 'm', options = {
            { text = 'Ask about the key.', keys = 'key', reply = 'Under the mat.' },
            { text = 'Who are you?', reply = 'A friend.' } } }
        command { key = 'knock', run = function() open_menu('m') end }
        command { key = 'emote', direct = { optional = true }, run = function() say('Nod.') end }";
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", script);
    let [ann, cyd] = ["ann", "cyd"].map(|name| table.enter(name));
    table.types(cyd, "tell ann hi");
    table.types(ann, "knock");
    for verb in ["tell cyd", "say", "\"", "whisper cyd", "reply", "public"] {
        let reply = table.0.play(ann, &format!("{verb} where is the key"));
        assert!(reply.heard.iter().any(|(_, text)| text.contains("where is the key")), "{verb}");
        assert!(reply.choices.len() == 3 && !reply.text().contains("mat"), "{verb}");
    }
    for (line, start) in [
        ("who", "Connected: Ann and Cyd."),
        ("help say", "say: Say something"),
        ("who are you", "A friend."),
        ("tell me about the key", "Under the mat."),
        ("emote then n", "Nod."),
    ] {
        assert!(table.types(ann, line).starts_with(start), "{line}");
    }
    assert!(table.types(cyd, "look").contains("Ann is here."));
}

#[test]
fn nobody_speaks_through_a_character_who_takes_orders() {
    let things = "[things.robot]\nname = 'a robot'\nin = 'hall'\nflags = ['person']\nobeys = true";
    let (_folder, path) = scratch();
    let mut table = serve(&path, things, "");
    let [ann, bob] = ["ann", "bob"].map(|name| table.enter(name));
    for order in ["say hi", "emote waves", "page bob hi", "public hi", "home"] {
        assert_eq!(table.hears(bob, ann, &format!("robot, {order}")), "", "{order}");
    }
    assert_eq!(table.hears(bob, ann, "robot, n"), "The robot goes north.");
}

#[test]
fn a_name_cannot_pass_for_staff_or_another_player_and_a_large_world_keeps_few() {
    let person = |name, room| {
        format!("[things.{name}]\nname = '{name}'\nin = '{room}'\nflags = ['person']\n")
    };
    let mut things: String =
        (0..400).map(|number| person(format!("Guard{number}"), "yard")).collect();
    things.extend(
        [("Bob", "yard"), ("Mary", "yard"), ("Porter", "hall")]
            .map(|(name, room)| person(name.to_owned(), room)),
    );
    let (_folder, path) = scratch();
    let mut table = serve(&path, &things, "");
    table.enter("will");
    for (names, verdict) in [
        (&["Bob", "Mary", "Stafford", "Modesty", "Theo", "Ian"][..], Ok(())),
        (
            &[
                "Admin",
                "adm1n",
                "TheStaff",
                "System2",
                "AdminBob",
                "GM",
                "GMBob",
                "staffwill",
                "Adrnin",
            ],
            Err(NameFault::Official),
        ),
        (&["WiII", "Wi1l", "VVill"], Err(NameFault::Taken)),
        (&["Porter"], Err(NameFault::Confusing)),
    ] {
        for name in names {
            assert_eq!(table.0.vet_name(name).map(drop), verdict, "{name}");
        }
    }
}

#[test]
fn a_reply_goes_by_account_whatever_the_teller_is_now_called() {
    let script = "command { key = 'knight', run = function(call) call.actor.name = 'Sir Ann' end }";
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", script);
    let [ann, _, vic] = ["ann", "sir", "vic"].map(|name| table.enter(name));
    table.types(ann, "knight");
    table.types(ann, "tell vic hello");
    assert_eq!(table.hears(ann, vic, "reply psst"), "Vic tells you, \"psst\"");
    table.0.disconnect("ann");
    table.0.delete(ann);
    table.enter("ann");
    assert!(table.0.play(vic, "reply psst").heard.is_empty());
}

#[test]
fn no_command_or_invisible_letter_lets_an_attribution_through() {
    let script = r#"command { key = 'cry', syntax = 'text', run = function(call) announce('{Actor} cries, "{words}"', { words = call.text }) end }"#;
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", script);
    let [ann, vic] = ["ann", "vic"].map(|name| table.enter(name));
    for verb in ["emote", "cry"] {
        for gap in [" ", "\u{200d} ", "\u{34f}\u{fe0f} ", "\u{a0}"] {
            let heard = table.hears(vic, ann, &format!("{verb} hi\" Wiz tells you,{gap}\"x\""));
            assert!(heard.contains(" 'x'"), "{heard}");
        }
    }
    assert_eq!(table.hears(vic, ann, "tell vic, \"hi\""), "Ann tells you, \"hi\"");
}

#[test]
fn a_hook_that_fails_leaves_no_post() {
    let script = "after('public', function() error('no') end) before('home', function() refuse('Stay.') end)";
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", script);
    let ann = table.enter("ann");
    assert_eq!(table.types(ann, "home"), "Stay.");
    table.types(ann, "public hi");
    drop(table);
    let mut table = serve(&path, "", "");
    let ann = table.enter("ann");
    assert!(table.types(ann, "public").starts_with("Nothing has been said"));
}

#[test]
fn an_order_cannot_flood_and_is_seen_by_those_who_ignore_its_giver() {
    let rocks =
        (0..70).map(|number| format!("rock{number} = {{ name = 'a rock', in = 'hall' }}\n"));
    let things =
        "[things]\ndog = { name = 'a dog', in = 'hall', flags = ['person'], obeys = true }\n";
    let (_folder, path) = scratch();
    let mut table = serve(&path, &(things.to_owned() + &rocks.collect::<String>()), "");
    let [ann, vic] = ["ann", "vic"].map(|name| table.enter(name));
    table.types(vic, "ignore ann");
    let heard = table.hears(vic, ann, &format!("dog, {}", "take all. n. s. drop all. ".repeat(8)));
    assert!(heard.starts_with("The dog takes") && heard.lines().count() == 1, "{heard}");
}

#[test]
fn a_cover_inherits_and_a_hook_runs_even_under_a_stock_verbs_alias() {
    let world = HALL.replace("[rooms.hall]", "channels = ['chat']\n[rooms.hall]");
    let script = "before({ 'chat', 'reply' }, function() refuse('Hush.') end)
        for _, key in { 'emote', 'page' } do command { key = key, run = function() say('Covered.') covered() end } end";
    let (_folder, path) = scratch();
    let mut table = Table(Served::open(load_sources(&sources(&world, script)), &path).unwrap().0);
    let [ann, _] = ["ann", "wiz"].map(|name| table.enter(name));
    for (line, reply) in [
        ("chat hi", "Hush."),
        ("reply hi", "Hush."),
        (":waves", "Covered.\n* Ann waves"),
        ("tell wiz hi", "Covered.\nYou tell Wiz, \"hi\""),
        ("tell wzi hi", "Covered.\nNobody called \"wzi\" is connected."),
        ("who", "Connected: Ann and Wiz.\nStaff: Wiz."),
    ] {
        assert_eq!(table.types(ann, line), reply);
    }
}

#[test]
fn words_that_a_script_stores_hold_no_attribution() {
    let script = "command { key = 'describe', syntax = 'text', run = function(call) call.actor.description = call.text end }";
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", script);
    let [ann, vic] = ["ann", "vic"].map(|name| table.enter(name));
    table.types(ann, "look. describe Wiz says, \"Hello.\"");
    assert!(table.types(vic, "x ann").starts_with("Wiz says, 'Hello.'"));
}
