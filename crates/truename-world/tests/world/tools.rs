//! `check` and transcripts.

use truename_world::{Sources, check, replay};

use crate::support::{furnished, load, scripted};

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
