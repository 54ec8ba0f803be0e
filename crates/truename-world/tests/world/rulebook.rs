//! A rulebook in play: looking entries up, learning them, and requiring them.

use truename_world::{Game, Sources};

use crate::support::{Play, load_sources};

const BOOK: &str = "# Brawn {.score}\n# Angling {.skill}\n# Fisher {.class}\n# Sea Legs {.feat}\nSteady on deck.\n# Knack {.feat}
# Long Cast {.feat}\nPrerequisites: Angling 3 ranks or Sea Legs\n# Old Hand {.feat}\nPrerequisites: Knack (Angling), forty years old
# Bane {.feat}\nA grudge.\n# Bane {.spell}\nA curse.\n# Bane, Greater {.spell}\nA worse curse.";

fn sources(toml: &str, script: &str, book: &str) -> Sources {
    let world = format!(
        "world = {{ title = 'T', start = 'hall', rulebook = 'rules' }}\nrooms.hall.name = 'Hall'\n\
         player.sheet.has = ['fisher']\nplayer.sheet.numbers.Angling = 2\nplayer.sheet.numbers.level = 4\n{toml}"
    );
    Sources::from_iter([
        ("world.toml", &*world),
        ("game.luau", script),
        ("rules/rulebook.toml", ""),
        ("rules/a.md", book),
    ])
}

fn game(script: &str) -> Game {
    load_sources(&sources("", script, BOOK))
}

#[test]
fn rules_shows_an_entry_and_asks_which() {
    game("").transcript(
        "> rules bane
        Which do you mean, Bane (feat) or Bane (spell)?
        > the spell
        Bane (spell)
        A curse.
        > rules bane, greater
        Bane, Greater (spell)
        A worse curse.
        > rules sea
        Sea Legs (feat)
        Steady on deck.
        It leads to Long Cast.",
    );
}

#[test]
fn learning_checks_prerequisites_and_says_what_is_missing() {
    game("").transcript(
        "> learn long cast
        To learn Long Cast you still need Angling 3 ranks or Sea Legs.
        > learn sea legs then learn long cast
        You learn Sea Legs.
        You learn Long Cast.
        > learn it
        You know Long Cast already.
        > learn fisher
        Fisher is not something that you can learn.
        > learn knack. learn old hand
        You learn Knack.
        To learn Old Hand you still need Knack (Angling).
        > learn knack in angling. learn old hand
        You learn Knack (angling).
        To learn Old Hand you need forty years old, which only a referee can judge.
        > sheet
        Classes: Fisher.
        Skills: Angling 2.
        Numbers: level 4.
        Feats: Sea Legs, Long Cast, Knack, Knack (angling).",
    );
}

#[test]
fn a_slot_takes_an_entry_of_its_kind() {
    let script = "command { key = 'cast', direct = { entry = 'spell' }, run = function(call) say(call.direct.id) end }
        command { key = 'show off', direct = { entry = true, known = true }, run = function(call) say(call.direct.name) end }";
    let mut game = game(script);
    assert_eq!(game.types("cast bane"), "spell.bane:local!book");
    assert_eq!(game.types("cast gr b"), "spell.bane-greater:local!book");
    assert_eq!(game.types("show off fisher"), "Fisher");
    for line in ["cast sea legs", "show off bane", "take bane"] {
        assert!(game.play(game.player(), line).calls.is_empty(), "{line}");
    }
}

#[test]
fn a_lock_or_a_condition_may_be_a_prerequisite_line() {
    let script = "set { name = 'sailor', condition = 'Angling 3 ranks or Sea Legs', commands = { { key = 'reef', run = function() say('Reefed.') end } } }
        command { key = 'boast', lock = 'level 5', run = function() say('Loudly.') end }
        command { key = 'gut', lock = 'fisher and lit', run = function() say('Gutted.') end }
        command { key = 'train', run = function(call)
            rulebook.grant(call.actor, 'Angling', rulebook.number(call.actor, 'Angling') + 1)
            rulebook.grant(call.actor, 'level', 5)
            rulebook.revoke(call.actor, 'fisher')
            say(select(2, rulebook.meets(call.actor, 'Brawn 1, Long Cast')))
        end }";
    let mut game = game(script);
    let works = |game: &mut Game| {
        ["reef", "boast", "gut"].map(|line| !game.play(game.player(), line).calls.is_empty())
    };
    assert_eq!(works(&mut game), [false, false, true]);
    assert_eq!(game.types("train"), "Brawn 1 and Long Cast");
    assert_eq!(works(&mut game), [true, true, false]);
}

#[test]
fn lines_slots_and_sheets_are_checked_when_the_world_loads() {
    let lock =
        |line: &str| format!("command {{ key = 'a', lock = '{line}', run = function() end }}");
    for (toml, script, book, part) in [
        ("", lock("Anglng 3 ranks or Sea Legs"), BOOK, "did you mean `Angling`?"),
        ("", lock("Knack == true"), BOOK, "write `Knack` or `not Knack`"),
        ("", lock("level => 2"), BOOK, "`>=`"),
        ("", lock("Knak"), BOOK, "did you mean `Knack`?"),
        ("", lock("Sea Legs, born at sea"), BOOK, "no entry is called `born at sea`"),
        (
            "",
            "command { key = 'a', direct = { entry = 'spel' }, run = function() end }".into(),
            BOOK,
            "did you mean `spell`?",
        ),
        (
            "rooms.hall.exits.up = { to = 'hall', if = 'Sea Lgs' }",
            String::new(),
            BOOK,
            "did you mean `Sea Legs`?",
        ),
        (
            "things.a = { name = 'Al', sheet.numbers.Brwan = 1 }",
            String::new(),
            BOOK,
            "did you mean `Brawn`?",
        ),
        ("", String::new(), "# A {.feat", "a.md:1"),
    ] {
        let sources = sources(toml, &script, book);
        let errors = Game::load(&sources).unwrap_err();
        let report: String = errors.iter().map(|error| sources.render(error, false)).collect();
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn a_sheet_is_saved_and_outlasts_an_entrys_absence() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.save");
    let mut first = game("");
    first.types("learn sea legs");
    first.save(&path).unwrap();
    let mut without = load_sources(&sources("", "", &BOOK.replace("# Sea Legs", "# Land Legs")));
    without.restore(&path).unwrap();
    without.types("learn knack");
    without.save(&path).unwrap();
    let mut last = game("");
    last.restore(&path).unwrap();
    assert!(last.types("sheet").ends_with("Feats: Sea Legs, Knack."));
}

#[test]
fn a_sheet_follows_a_guessed_entry_to_its_new_id() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "command { key = 'train', run = function(call) rulebook.grant(call.actor, 'Luck') end }";
    let book = |title| format!("# Book\n## Fisher\n## Angling\n## {title}\n### Luck\n### Morale");
    let mut before = load_sources(&sources("", script, &book("Fortune")));
    before.types("train");
    before.save(&folder.path().join("a.save")).unwrap();
    let mut after = load_sources(&sources("", script, &book("Bonuses")));
    after.restore(&folder.path().join("a.save")).unwrap();
    assert!(after.types("sheet").contains("Bonuses: Luck."));
}

#[test]
fn a_saved_number_counts_for_an_entry_that_the_book_gains() {
    let folder = tempfile::tempdir().unwrap();
    let book =
        "# Fisher {.class}\n# Knack {.feat}\n# Old Hand {.feat}\nPrerequisites: Angling 2 ranks\n";
    let mut before = load_sources(&sources("", "", book));
    before.types("learn knack");
    before.save(&folder.path().join("a.save")).unwrap();
    let mut after = load_sources(&sources("", "", &format!("{book}# Angling {{.skill}}")));
    after.restore(&folder.path().join("a.save")).unwrap();
    assert_eq!(after.types("learn old hand"), "You learn Old Hand.");
}

#[test]
fn a_sheet_holds_ranks_short_names_and_numbers_below_zero() {
    let script = "command { key = 'train', run = function(call)
        local function show(line) say(tostring((rulebook.meets(call.actor, line)))) end
        show('trained in Fisher, expert in Angling, no Keen Eye')
        show('Keen Eye')
        rulebook.grant(call.actor, 'Angling', 'master')
        rulebook.grant(call.actor, 'Str', 12.5)
        rulebook.grant(call.actor, 'level', -2)
        show('master in Angling, Strength 12.5, level -2')
        show('level -1')
    end }";
    let book = "# Angling {.skill}\n# Fisher {.class}\n## Keen Eye {.class-feature}";
    let mut game = load_sources(&sources("", script, book));
    assert_eq!(game.types("train"), "true\nfalse\ntrue\nfalse");
}

#[test]
fn an_edit_to_a_sheet_reaches_those_who_have_changed_other_items() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.save");
    let script = "command { key = 'retire', run = function(call) rulebook.revoke(call.actor, 'fisher') end }";
    let mut before = game(script);
    before.types("learn knack. retire");
    before.save(&path).unwrap();
    let mut after = load_sources(&sources("player.sheet.numbers.Brawn = 1", script, BOOK));
    after.restore(&path).unwrap();
    assert_eq!(
        after.types("sheet"),
        "Skills: Angling 2.\nNumbers: level 4.\nScores: Brawn 1.\nFeats: Knack."
    );
}

#[test]
fn a_condition_may_mix_entries_numbers_and_lines_with_other_terms() {
    let game =
        load_sources(&sources("things.al = { name = 'Al', sheet.has = ['Sea Legs'] }", "", BOOK));
    for (condition, expected) in [
        ("level >= 4 and level < 5 and Angling == 2 and Brawn == 0", true),
        ("level > 4", false),
        ("fisher or Sea Legs and Angling 3 ranks", true),
        ("not Knack or Sea Legs", true),
        ("(Sea Legs or fisher) and Angling 2 ranks and not held", true),
        ("Sea Legs, fisher or Angling 2 ranks", false),
        ("(Knack or fisher) and not meets('Sea Legs')", true),
        ("al.meets('Angling 3 ranks or Sea Legs') and al.level == 0", true),
    ] {
        assert_eq!(
            game.state().holds(condition, game.id("hall"), game.player()),
            expected,
            "{condition}"
        );
    }
}

#[test]
fn a_word_that_is_both_a_flag_and_an_entry_must_say_which() {
    let book = format!("{BOOK}\n# Light {{.spell}}");
    let exit = |condition| {
        format!("rooms.hall.exits.up = {{ to = 'hall', if = {condition:?}, refusal = 'No.' }}")
    };
    for condition in ["Light", "not actor.light", "Sea Legs and Light"] {
        let errors = Game::load(&sources(&exit(condition), "", &book)).unwrap_err();
        assert!(
            errors[0].message.ends_with("is both a flag and an entry of the rulebook"),
            "{errors:?}"
        );
    }
    let script = "on_start(function(call) rulebook.grant(call.actor, 'Light') end)";
    for (condition, is_barred) in [("meets('Light')", false), ("actor.flag('light')", true)] {
        let mut game = load_sources(&sources(&exit(condition), script, &book));
        game.opening(game.player());
        assert_eq!(game.types("up") == "No.", is_barred);
    }
}
