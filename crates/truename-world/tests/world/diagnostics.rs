//! Mistakes in world files. Those in scripts are in `scripts`, and what only `check` finds is in `tools`.

use std::fs;

use truename::names::Diagnostic;
use truename_world::{Game, Sources};

use crate::support::{HALL, Play, load};

fn diagnose(sources: &Sources) -> Vec<Diagnostic> {
    Game::load(sources).map_or_else(Vec::from, |loaded| loaded.warnings)
}

#[test]
fn each_mistake_has_an_id_a_place_and_a_way_to_mend_it() {
    let thing = "[things.cup]\nname = 'a cup'\n";
    for (text, id, at, help) in [
        ("[things.cup]\nname = “a cup”", "syntax", "“a cup”", "straight quotes"),
        ("[things.cup]\nname\u{a0}= 'a cup'", "syntax", "\u{a0}", "non-breaking"),
        ("[thing.cup]", "unknown-key", "thing", "`things`"),
        ("[things.cup]\nnmae = 'a cup'", "unknown-key", "nmae", "`name`"),
        ("[things.cup]\nin = 'hall'", "missing-key", "cup", ""),
        ("[things.cup]\nname = 7", "wrong-type", "7", ""),
        ("[things.cup]\nname = ' ... '", "empty", "' ... '", ""),
        ("[things.hall]\nname = 'a hall'", "duplicate-id", "hall", "world.toml"),
        ("[things.player]\nname = 'a flautist'", "reserved-id", "player", "another id"),
        ("fixed = true", "unknown-key", "fixed", "flags = ["),
        ("[rooms.a]\nname = 'A'\nexits.nroth = 'a'", "misspelt-exit", "nroth", "`north`"),
        ("in = 'Hall'", "unknown-id", "'Hall'", "`hall`"),
        ("key = 'yard'", "wrong-sort", "'yard'", ""),
        ("flags = ['edibel']", "unknown-flag", "'edibel'", "`edible`"),
        ("flags = 'light, on'", "unknown-flag", "'light, on'", "its own quotes"),
        ("kind = 'vessel'", "unknown-kind", "'vessel'", "[kinds.vessel]"),
        ("pronoun = 'him'", "unknown-pronoun", "'him'", "`he`"),
        ("in = 'cup'\nflags = 'supporter'", "containment-cycle", "'cup'", ""),
        ("flags = ['open', 'locked']", "contradiction", "flags", "drop one"),
        ("in = 'hall'\nflags = ['container']", "contradiction", "flags", "`openable`"),
        (
            "[things.a]\nname = 'a'\n[things.b]\nname = 'b'\nin = 'a'",
            "not-a-holder",
            "'a'",
            "`container`",
        ),
        ("replies = { kcik = 'Ow.' }", "unknown-verb", "kcik", "`kick`"),
        ("replies = { kick = '{driect}' }", "unknown-placeholder", "'{driect}'", "`direct`"),
        ("properties = { open = 1 }", "reserved-property", "open", "another name"),
        ("properties = { move = 5 }", "reserved-property", "move", "another name"),
        ("[kinds.a]\nwas = 'b'\n[kinds.b]", "duplicate-id", "'b'", "no longer"),
        ("description = { opne = 'Ajar.' }", "bad-condition", "opne", "`open`"),
        ("description = { 'open and' = 'Ajar.' }", "bad-condition", "'open and'", "joined by"),
        ("[kinds.a]\nis = 'a'", "kind-cycle", "a", "`a`"),
        ("[rooms.a]\nname = 'A'\nexits = { n = 'a', North = 'a' }", "duplicate-exit", "North", ""),
        ("[messages]\ntkae = 'Got.'", "unknown-message", "tkae", "`take`"),
        ("in = 'hall'\nunder = 'cup'", "contradiction", "under", "one place"),
        ("flags = ['container', 'open', 'supporter']", "contradiction", "flags", "two things"),
        ("flags = ['worn']", "contradiction", "flags", "the player"),
        ("was = 'hall'", "duplicate-id", "'hall'", "no longer"),
        ("obeys = ['tkae']", "unknown-verb", "'tkae'", "`take`"),
        ("capacity = 1.5", "wrong-type", "1.5", ""),
        ("likely = 'opne'", "bad-condition", "'opne'", "`open`"),
        ("sheet = {}", "no-rulebook", "sheet", "`[world]`"),
        ("description = '{random: a|b'", "unknown-placeholder", "'{random: a|b'", ""),
        ("description = '{b}Big.'", "unknown-placeholder", "'{b}Big.'", "`{/b}`"),
        ("in = 'sky'\n[kinds.sky]", "empty", "'sky'", "region"),
        ("[kinds.a]\nscenery = true", "unknown-key", "scenery", "flags = ["),
        ("[rooms.a]\nname = 'A'\nexits.up = {}", "missing-key", "up", "`refusal`"),
        ("[rooms.a]\nname = 'A'\nexits.'' = 'a'", "empty", "''", ""),
        ("[rooms.a]\nname = 'A'\nscenery.'?' = 'B'", "empty", "'?'", ""),
        (
            "[rooms.a]\nname = 'A'\nscenery = { b = '', 'a b' = '' }",
            "duplicate-id",
            "'a b'",
            "different",
        ),
        ("[names]\nhome = 'hal'", "unknown-id", "'hal'", "`hall`"),
        ("[messages]\nempty = '{actor}?'", "unknown-placeholder", "'{actor}?'", ""),
    ] {
        let text = format!("{HALL}{}{text}", if text.starts_with('[') { "" } else { thing });
        let found = diagnose(&Sources::from_iter([("world.toml", &*text)]));
        assert_eq!(found.iter().map(|one| one.id).collect::<Vec<_>>(), [id], "{text}");
        assert!(at.starts_with(&text[found[0].span.clone().unwrap()]), "{found:?}");
        assert!(found[0].help.as_deref().unwrap_or_default().contains(help), "{found:?}");
    }
}

#[test]
fn so_has_each_mistake_in_the_worlds_own_table() {
    for (line, id, at, help) in [
        ("tense = 'psat'", "unknown-value", "'psat'", "`past`"),
        ("channels = ['take']", "bad-channel", "'take'", "typing its name"),
        ("channels = ['two words']", "bad-channel", "'two words'", ""),
        ("cover = '../a.png'", "bad-cover", "'../a.png'", "copy it"),
        ("ifid = 'short'", "bad-ifid", "'short'", "publish"),
        ("repairs.slip = false", "unknown-key", "slip", "`slips`"),
        ("status = '{b}Hi{/b}'", "unknown-placeholder", "'{b}Hi{/b}'", "{world.score}"),
        ("rulebook = 'absent'", "no-rulebook", "'absent'", "folder"),
        ("rulebook = { learn = [] }", "missing-key", "rulebook", ""),
        ("rulebook = { path = 'good', lern = [] }", "unknown-key", "lern", "`learn`"),
        ("rulebook = { path = 'good', learn = 'faet' }", "unknown-kind", "'faet'", "`feat`"),
        ("rulebook = 'good'\n[player]\nsheet.has = 'Knak'", "bad-sheet", "'Knak'", ""),
        ("rulebook = 'good'\n[player]\nsheet.numbers.Knak = 1", "bad-sheet", "Knak", ""),
        ("rulebook = 'bad'", "bad-rulebook", "'bad'", "rulebook.toml:1"),
        ("rulebook = 'untidy'", "untidy-rulebook", "'untidy'", "a.md:2"),
    ] {
        let text = HALL.replace("[rooms.hall]", &format!("{line}\n[rooms.hall]"));
        let found = diagnose(&Sources::from_iter([
            ("world.toml", &*text),
            ("good/rulebook.toml", ""),
            ("good/a.md", "# Knack {.feat}"),
            ("bad/rulebook.toml", "title ="),
            ("untidy/rulebook.toml", ""),
            ("untidy/a.md", "# Knack {.feat}\n# Luck {.feat"),
        ]));
        assert_eq!(found.iter().map(|one| one.id).collect::<Vec<_>>(), [id], "{line}");
        assert_eq!(&text[found[0].span.clone().unwrap()], at);
        assert!(found[0].help.as_deref().unwrap_or_default().contains(help), "{found:?}");
    }
}

#[test]
fn a_text_has_markup_or_else_a_warning_that_it_is_too_long_for_any() {
    for (length, is_read) in [(64 << 10, true), ((64 << 10) + 1, false)] {
        let description = format!("{{b}}x{{/b}}{}", "y".repeat(length - "{b}x{/b}".len()));
        let text = format!("{HALL}[player]\ndescription = '{description}'");
        let mut loaded = Game::load(&Sources::from_iter([("world.toml", text)])).unwrap();
        assert_eq!(loaded.game.types("x me").starts_with("xy"), is_read);
        assert_eq!(loaded.warnings.iter().any(|one| one.message.contains("64 KiB")), !is_read);
    }
}

#[test]
fn one_run_reports_every_mistake_as_a_compiler_would() {
    let sources = Sources::from_iter([
        ("more.toml", "[things.cup]\nname = 'a cup'\nin = 'hal'\ncolour = 1"),
        ("world.toml", &HALL.replace("\"yard\" }", "\"garden\" }")),
    ]);
    let found = diagnose(&sources);
    assert_eq!(
        found.iter().map(|one| (&*one.file, one.id)).collect::<Vec<_>>(),
        [("world.toml", "unknown-id"), ("more.toml", "unknown-id"), ("more.toml", "unknown-key")]
    );
    let expected = "\
error[unknown-id]: there is no room or thing with the id `hal`
 --> more.toml:3:6
  |
3 | in = 'hal'
  |      ^^^^^
  |
  = help: did you mean `hall`?";
    assert_eq!(sources.render(&found[1], false), expected);
}

#[test]
fn a_world_reads_the_same_however_it_was_saved() {
    let text = format!(
        "{HALL}[things.cup]\nname = 'a café cup'\nin = 'hall'\nflags = ['container', 'open']\ndescription = '''\n  Chipped\n  and old.\n\n  Blue.'''"
    );
    let crlf = text.replace('\n', "\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cased = text.replace("north", "N").replace("'open'", "'Open'");
    let expected = load(&text).types("x cafe. search it. n");
    assert!(
        expected.starts_with("Chipped and old.\n\nBlue.\nThe café cup is empty.\nYard"),
        "{expected}"
    );
    for bytes in
        [format!("\u{feff}{text}").into_bytes(), crlf.into_bytes(), utf16, cased.into_bytes()]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("world.toml"), bytes).unwrap();
        fs::write(folder.path().join("._world.toml"), [0, 5, 22]).unwrap();
        assert_eq!(
            Game::load(&Sources::read(folder.path())).unwrap().game.types("x cafe. search it. n"),
            expected
        );
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let ids = |path: &std::path::Path| {
        diagnose(&Sources::read(path)).iter().map(|one| one.id).collect::<Vec<_>>()
    };
    assert_eq!(ids(&folder.path().join("absent")), ["unreadable"]);
    assert_eq!(ids(folder.path()), ["no-world"]);
    fs::write(folder.path().join("world.toml"), b"[world]\ntitle = 'caf\xe9'").unwrap();
    assert_eq!(ids(&folder.path().join("world.toml")), ["encoding"]);
    fs::write(folder.path().join("world.toml"), HALL).unwrap();
    fs::write(folder.path().join("game.lua"), "").unwrap();
    assert_eq!(ids(folder.path()), ["not-luau"]);
}

#[test]
fn a_large_file_means_what_a_small_one_would() {
    let padding = format!("# {}\n", "x".repeat(1 << 20));
    let (cup, mug) = (
        "[things.cup]\nname = 'a cup'\nin = 'hall'\n",
        "[things.mug]\nname = 'a mug'\nin = 'hall'\n",
    );
    let quoted = format!("{HALL}{cup}text = '''{padding}[things.pot]'''");
    let reopened = format!("{HALL}{cup}{padding}{mug}[things.cup.replies]\nkick = 'Ow.'");
    assert!(load(&quoted).types("read cup").ends_with("x [things.pot]"));
    assert_eq!(load(&reopened).types("kick cup"), "Ow.");

    let rooms =
        format!("{HALL}{padding}[rooms.hut]\nname = 'Hut'\n[rooms.hall.replies]\nlisten = 'Rain.'");
    assert_eq!(load(&rooms).types("listen"), "Rain.");

    let mistaken = format!("{HALL}{cup}{padding}{mug}key = 'kye'");
    let found = diagnose(&Sources::from_iter([("world.toml", &*mistaken)]));
    assert_eq!(&mistaken[found[0].span.clone().unwrap()], "'kye'");
}

#[test]
fn a_tower_of_kinds_is_one_error() {
    let kinds = (1..5000).map(|level| format!("kinds.k{level}.is = 'k{}'\n", level - 1));
    let text = format!("kinds.k0 = {{}}\n{}{HALL}", kinds.collect::<String>());
    let found = diagnose(&Sources::from_iter([("world.toml", text)]));
    assert_eq!(found.iter().map(|one| one.id).collect::<Vec<_>>(), ["too-deep"]);
}

#[test]
fn a_long_ring_of_things_is_an_error() {
    let ring = (0..150)
        .map(|at| format!("things.b{at} = {{ name = 'a box', in = 'b{}' }}\n", (at + 1) % 150));
    let text = format!("{}{HALL}", ring.collect::<String>());
    assert!(
        diagnose(&Sources::from_iter([("world.toml", text)]))
            .iter()
            .any(|one| one.id == "too-deep")
    );
}

#[test]
fn a_broken_script_casts_no_blame_on_the_texts_that_use_it() {
    let world = format!("{HALL}description = 'It is {{hour}}.'");
    let found = diagnose(&Sources::from_iter([
        ("world.toml", &*world),
        ("game.luau", "placeholder('hour',"),
    ]));
    assert_eq!(found.iter().map(|one| one.id).collect::<Vec<_>>(), ["script-syntax"]);
}
