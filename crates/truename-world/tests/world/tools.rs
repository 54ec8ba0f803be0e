//! `check`, transcripts, maps and the schema.

use truename_world::Sources;
use truename_world::internal::{check, find_markup, map, replay, schema};

use crate::support::{furnished, load, scripted, scripted_sources};

#[test]
fn check_finds_what_loads_but_cannot_be_meant() {
    let coins = "a = { name = 'a coin', in = 'hall' }\nb = { name = 'a coin', in = 'yard'";
    for (world, script, expected) in [
        (
            "[rooms.attic]\nname = 'Attic'\nexits.down = 'hall'",
            "on_enter('attic', print)",
            "unreachable-room",
        ),
        ("[rooms.attic]\nname = 'Attic'", "after('wait', function()\narrive('attic') end)", ""),
        ("[rooms.attic]\nname = 'Attic'", "after('wait', function() arrive('attic') end)", ""),
        ("[rooms.attic]\nname = 'Attic'", "afterlife = 'attic'", ""),
        ("[rooms.attic]\nname = 'Attic'", "early('wait', 'attic', print)", "unreachable-room"),
        (&format!("{coins} }}"), "", ""),
        (&format!("{coins}, flags = 'edible' }}"), "", "indistinguishable"),
        (&format!("{coins} }}\nslot = {{ name = 'a slot', key = 'b' }}"), "", "indistinguishable"),
        ("big = { name = 'a big cup', in = 'yard' }", "", "indistinguishable"),
        ("holder = { name = 'a cup holder', in = 'yard' }", "", ""),
        (
            "a = { name = 'a tree', in = 'hall', flags = 'scenery' }\nb = { name = 'a tall tree', in = 'yard', flags = 'scenery' }",
            "",
            "",
        ),
        ("", "command { key = 'nick', aliases = 'take', run = print }", "clashing-commands"),
        ("", "command { key = 'save', run = print }", "clashing-commands"),
        ("", "command { key = 'take', run = print }", ""),
        ("[rooms.yard.exits]", "", "syntax"),
    ] {
        let sources = Sources::from_iter([
            ("world.toml", &*format!("{}{world}", furnished())),
            ("game.luau", script),
        ]);
        assert_eq!(
            check(&sources).iter().map(|one| one.id).collect::<String>(),
            expected,
            "{world} {script}"
        );
    }
    let sources = Sources::from_iter([("world.toml", furnished().replace("south = ", "wait = "))]);
    assert_eq!(check(&sources)[0].message, "the exit `wait` of `yard` has the name of a command");
}

#[test]
fn a_transcript_keeps_its_comments_and_wrapping_and_changes_only_what_differs() {
    let written = "# Hello.\r\n\r\n> drop cup\r\nYou drop\r\n  the cup.\r\n\r\n# Now take it.\r\n> take cup\r\nTaken.\r\n\r\n>say x\r\n";
    let replayed = replay(load(&furnished()), written);
    assert_eq!(
        replayed.actual,
        format!("{}You say, \"x\"\r\n", written.replace("Taken.", "You take the cup."))
    );
    assert_eq!(replay(load(&furnished()), &replayed.actual), replayed);
}

#[test]
fn a_reply_that_looks_like_a_command_stays_a_reply() {
    let game = || scripted("message('wait', '> north')");
    let once = replay(game(), "> z");
    assert_eq!(once.actual, "> z\n > north\n");
    assert_eq!(replay(game(), &once.actual), once);
}

#[test]
fn a_failing_script_or_a_bad_directive_is_a_fault_with_its_line() {
    let faults =
        replay(scripted("before('wait', error)"), "#! stuff\n> look\n> z\n#! wait soon").faults;
    assert_eq!(faults.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [1, 3, 4]);
}

#[test]
fn checks_own_warnings_point_to_what_they_are_about() {
    for (world, script, id, at) in [
        ("[rooms.attic]\nname = 'Attic'", "", "unreachable-room", "attic"),
        ("big = { name = 'a big cup', in = 'yard' }", "", "indistinguishable", "cup"),
        (
            "",
            "\n  command { key = 'save', run = print }",
            "clashing-commands",
            "command { key = 'save', run = print }",
        ),
        ("", "on_start(function() sya('x') end)", "unknown-name", "sya"),
        ("", "on_start(function() open_menu('m') end)", "unknown-menu", "'m'"),
        ("", "on_start(function() world:add_set('s') end)", "unknown-set", "'s'"),
        ("", "on_start(function() world:is('k') end)", "unknown-kind", "'k'"),
        (
            "",
            "set { name = 'a', no_exits = 'false' }",
            "wrong-type",
            "set { name = 'a', no_exits = 'false' }",
        ),
        ("[player]\ndescription = '{b}Big{/b}'", "", "markup", "'{b}Big{/b}'"),
        ("", "on_start(function() say('{i}Hi{/i}') end)", "markup", "'{i}Hi{/i}'"),
    ] {
        let world = format!("{}{world}", furnished());
        let sources = Sources::from_iter([("world.toml", &*world), ("game.luau", script)]);
        let found = [check(&sources), find_markup(&sources)].concat();
        assert_eq!(found.iter().map(|one| one.id).collect::<Vec<_>>(), [id]);
        let text = if found[0].file == "game.luau" { script } else { &world };
        assert_eq!(&text[found[0].span.clone().unwrap()], at);
    }
}

#[test]
fn a_misspelt_assertion_never_passes() {
    for directive in ["#! lacks: cup", "#! lackscup", "#! lacks", "#! Lacks cup"] {
        let faults = replay(load(&furnished()), &format!("> drop cup\n{directive}")).faults;
        assert_eq!(faults.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [2], "{directive}");
    }
}

fn warnings_about(script: &str) -> Vec<String> {
    let found = check(&scripted_sources(script));
    found
        .into_iter()
        .map(|one| format!("{}; {}", one.message, one.help.unwrap_or_default()))
        .collect()
}

#[test]
fn check_finds_misspelt_methods_fields_and_ids_in_a_handler() {
    for (line, expected) in [
        ("cup:mvoe('yard')", "there is no method called `mvoe`; did you mean `move`?"),
        ("if cup.onn then end", "nothing ever sets `onn`; did you mean `on`?"),
        ("cup.opne = true", "nothing ever reads `opne`; did you mean `open`?"),
        ("print(call.drect)", "nothing ever sets `drect`; did you mean `direct`?"),
        ("arrive('hlal')", "there is no room or thing with the id `hlal`; did you mean `hall`?"),
        ("cup:move('yrad')", "there is no room or thing with the id `yrad`; did you mean `yard`?"),
        (
            "if cup.room.id == 'yrad' then end",
            "there is no room or thing with the id `yrad`; did you mean `yard`?",
        ),
        ("cup:is('friut')", "there is no kind `friut`; did you mean `fruit`?"),
        ("perform('exmaine', cup)", "there is no command `exmaine`; did you mean `examine`?"),
    ] {
        assert_eq!(
            warnings_about(&format!("after('drop', function(call, cup) {line} end)")),
            [expected]
        );
    }
}

#[test]
fn check_leaves_a_scripts_own_names_alone() {
    let script = "
        local Stack = { top = 0 }
        function Stack:pop() return self.top end
        after('drop', function(call, cup)
            cup.opens = (cup.opens or 0) + math.floor(Stack:pop()) + #call.text:upper()
            print(cup.room.exits.in_, cup.visited, cup.The, cup.nothing_like_it)
        end)";
    assert_eq!(warnings_about(script), [""; 0]);
}

#[test]
fn a_transcript_can_assert_some_words_of_a_reply() {
    let transcript = "> look\n#! contains EXITS:  north\n#! lacks yard\n> n\n#! contains hall\n";
    let replayed = replay(scripted(""), transcript);
    assert_eq!(replayed.actual, transcript);
    assert_eq!(
        replayed.faults,
        [(5, "the reply does not contain `hall`:\nYard\nExits: south.".to_owned())]
    );
}

#[test]
fn a_map_follows_the_compass_gives_each_room_a_place_and_keeps_names_as_text() {
    let world = "world = { title = 'T', start = 'a' }\n[rooms]
        a = { name = '<b>&', exits = { north = 'b', east = 'c', up = 'e', south = 'a' } }
        b = { name = 'B', exits = { east = 'd' } }
        c = { name = 'C', exits = { north = 'f' } }
        d = { name = 'D' }\ne = { name = 'E' }\nf = { name = 'F' }\ng = { name = 'G' }";
    let svg = map(&load(world));
    let place = |id: &str| {
        let rest = svg.split_once(&format!("({id})</title><rect")).unwrap().1;
        [1, 3].map(|index| rest.split('"').nth(index).unwrap().parse::<i32>().unwrap())
    };
    let [a, b, c, d, f] = ["a", "b", "c", "d", "f"].map(place);
    assert!(b[0] == a[0] && b[1] < a[1] && c[1] == a[1] && c[0] > a[0]);
    assert!(d[1] == b[1] && f[0] == c[0] && f[1] < c[1]);
    let places: std::collections::BTreeSet<_> =
        ["a", "b", "c", "d", "e", "f", "g"].map(place).into();
    assert!(places.len() == 7 && svg.contains("&lt;b&gt;&amp;"));
}

#[test]
fn the_schema_has_the_keys_that_a_world_has() {
    let schema: serde_json::Value = serde_json::from_str(&schema()).unwrap();
    let thing = &schema["properties"]["things"]["additionalProperties"];
    assert_eq!(thing["required"], serde_json::json!(["name"]));
    assert!(
        thing["properties"]["part_of"]["description"].is_string()
            && thing["properties"]["exits"].is_null()
    );
}
