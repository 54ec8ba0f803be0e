use proptest::prelude::*;
use truename::rules::{Origin, TooBig, Verdict};
use truename_books::Book;

use crate::support::{library, origin, parse, seeded};

#[test]
fn lines_split_as_a_reader_would_split_them() {
    let files = library("");
    let book = Book::load(&files).unwrap();
    for (line, tree) in [
        (
            "Spell Focus (conjuration) or Skill Focus (Spellcraft) and Alertness feat or Arcane Strike feat, Weapon Focus.",
            "all of [one of [Spell Focus (conjuration); all of [Skill Focus (Spellcraft); Alertness feat]; Arcane Strike feat]; Weapon Focus]",
        ),
        ("Dodge, Mobility", "all of [Dodge; Mobility]"),
        ("Dodge and either Run or Cleave", "all of [Dodge; one of [Run; Cleave]]"),
        ("Dodge, and either Run or Cleave", "all of [Dodge; one of [Run; Cleave]]"),
        ("Dodge and any two of Run, Cleave or elf", "all of [Dodge; two of [Run; Cleave; elf]]"),
        ("Dodge and/or Run", "one of [Dodge; Run]"),
        ("Dodge, Cleave, and/or Run", "one of [Dodge; Cleave; Run]"),
        ("Dodge (or Cleave), Run", "all of [one of [Dodge; Cleave]; Run]"),
        ("Dodge & Dex 15", "all of [Dodge; Dex 15]"),
        ("Dodge, Mobility, or Run", "one of [Dodge; Mobility; Run]"),
        ("Dodge, Mobility, and Run", "all of [Dodge; Mobility; Run]"),
        ("any two of Dodge, Mobility, or Run", "two of [Dodge; Mobility; Run]"),
        ("either Dodge, Mobility or Run, elf", "all of [one of [Dodge; Mobility; Run]; elf]"),
        ("Str 13; dwarf, Dodge, or elf", "all of [Str 13; one of [dwarf; Dodge; elf]]"),
        ("Str 13, dwarf, goblin, or elf", "all of [Str 13; one of [dwarf; goblin; elf]]"),
        ("Str 13, Dodge, or Run", "all of [Str 13; one of [Dodge; Run]]"),
        ("Dodge and Run, or Cleave", "one of [all of [Dodge; Run]; Cleave]"),
        ("Dodge, Run; or Cleave", "one of [all of [Dodge; Run]; Cleave]"),
        (
            "Small size or smaller, three or more hands",
            "all of [Small size or smaller; three or more hands]",
        ),
        ("Duck and Cover, must sing and dance", "all of [Duck and Cover; must sing and dance]"),
        ("Armor Proficiency, Light, Dodge", "all of [Armor Proficiency, Light; Dodge]"),
        (
            "Perform (act, or sing) 5 ranks, 1,000 gp",
            "all of [Perform (act, or sing) 5 ranks; 1,000 gp]",
        ),
        ("level 4, Str or Dex 13", "all of [level 4; one of [Str 13; Dex 13]]"),
        ("trained in Stealth or Thievery", "one of [trained in Stealth; trained in Thievery]"),
        ("ability to cast wish or light", "one of [ability to cast wish; ability to cast light]"),
        (
            "rage or sneak attack class feature",
            "one of [rage class feature; sneak attack class feature]",
        ),
        ("Dodge or sneak attack class feature", "one of [Dodge; sneak attack class feature]"),
        ("Dodge or Str 13", "one of [Dodge; Str 13]"),
        ("*wish* or *light*", "one of [*wish*; *light*]"),
        ("[Cut or Thrust]{.feat}, Run", "all of [[Cut or Thrust]{.feat}; Run]"),
    ] {
        assert_eq!(parse(&book, line).to_string(), tree);
    }
}

#[test]
fn a_leaf_says_what_it_requires() {
    let files = library("");
    let book = Book::load(&files).unwrap();
    for (line, target, choice, minimum) in [
        ("Str 13", "ability-score.strength", None, Some(13)),
        ("Str 13 or higher", "ability-score.strength", None, Some(13)),
        ("base attack bonus +6", "rule.base-attack-bonus", None, Some(6)),
        ("Perform (sing) 5 ranks", "skill.perform", Some("sing"), Some(5)),
        ("5 ranks in any Perform skill", "skill.perform", None, Some(5)),
        ("6th-level fighter", "class.fighter", None, Some(6)),
        ("sneak attack +5d6", "class-feature.sneak-attack", None, Some(5)),
        ("Alertness (mythic)", "mythic-feat.alertness", None, None),
        ("Weapon Focus with chosen weapon", "feat.weapon-focus", None, None),
        ("Light Armor Proficiency", "feat.armor-proficiency-light", None, None),
        ("Dodge\\*\\*", "feat.dodge", None, None),
        ("Dodge<sup>APG</sup>", "feat.dodge", None, None),
        ("[Dodge]{.class-feature}", "class-feature.barbarian.dodge", None, None),
        ("elf (see Special)", "race.elf", None, None),
        ("at least 100 years old", "", None, None),
        ("shield", "", None, None),
    ] {
        let tree = parse(&book, line);
        let [leaf] = tree.leaves()[..] else { panic!("{line}") };
        let id = leaf
            .target
            .found()
            .map_or("", |entry| book.rules().id(entry).split(':').next().unwrap());
        assert_eq!(
            (&*leaf.text, id, leaf.choice.as_deref(), leaf.minimum),
            (line, target, choice, minimum)
        );
    }
    let tree = parse(&book, "Skill Focus ([Spellcraft]{.skill})");
    assert_eq!(tree.leaves()[0].choice_target, book.rules().with_id("skill.spellcraft:prd!crb"));
}

#[test]
fn a_character_is_told_what_is_missing_and_unknown_is_never_met() {
    let files = library("");
    let book = Book::load(&files).unwrap();
    let sheet = "has = ['Dodge', 'Spell Focus (fire)', 'Weapon Focus', 'rogue sneak attack class feature']\n\
        [numbers]\nStrength = 13\nlevel = 4\n'Perform (sing)' = 3";
    let character = book.character("hero.toml", sheet, Origin::default()).unwrap();
    for (line, expected) in [
        ("Str 13, Dodge, level 4, sneak attack class feature, no Run", "met"),
        ("Perform (act or sing) 3 ranks, Spell Focus (fire) or Run", "met"),
        ("Str 15, Dodge, Run or Cleave", "unmet: all of [Str 15; one of [Run; Cleave]]"),
        ("any two of Dodge, Mobility, or Run", "unmet: one of [Mobility; Run]"),
        ("Spell Focus (frost), 100 years old", "unmet: Spell Focus (frost)"),
        ("no Dodge", "unmet: no Dodge"),
        ("Dodge, 100 years old", "unknown: 100 years old"),
        ("Run or of noble birth", "unknown: of noble birth"),
        ("Weapon Focus (axe)", "unknown: Weapon Focus (axe)"),
        ("Weapon Focus with a bow", "unknown: Weapon Focus with a bow"),
        ("Spell Focus (see below)", "unknown: Spell Focus (see below)"),
        ("fame 3", "unknown: fame 3"),
    ] {
        let verdict = match character.check(book.rules(), &parse(&book, line)) {
            Verdict::Met => "met".to_owned(),
            Verdict::Unmet(missing) => format!("unmet: {missing}"),
            Verdict::Unknown(open) => format!("unknown: {open}"),
        };
        assert_eq!(verdict, expected, "{line}");
    }
    let errors = book.character("hero.toml", "has = ['Mobilty']", Origin::default()).unwrap_err();
    assert!(errors[0].message.ends_with("did you mean `Mobility`?"));
}

#[test]
fn the_graph_gives_inherited_prerequisites() {
    let files = library("");
    let book = Book::load(&files).unwrap();
    let [dodge, mobility, spring] = ["dodge", "mobility", "spring-attack"]
        .map(|name| book.rules().with_id(&format!("feat.{name}:prd!crb")).unwrap());
    assert_eq!(book.graph().leads_to(dodge), [mobility, spring]);
    assert_eq!(book.graph().needs(spring), [mobility, dodge]);
    assert!(book.graph().cycles().is_empty());
}

#[test]
fn lines_past_a_limit_are_refused() {
    let files = library("");
    let book = Book::load(&files).unwrap();
    assert_eq!(book.parse(&"Dodge, ".repeat(1200), origin("")), Err(TooBig::Line));
    assert_eq!(book.parse(&"(".repeat(65), origin("")), Err(TooBig::Nesting));
}

#[test]
fn no_word_of_a_line_is_lost() {
    let files = library("");
    let book = Book::load(&files).unwrap();
    let words = "Dodge Run Str 13 elf rage class feature ranks smaller or or and , , ; ( ) ability to cast é * _ ."
        .split(' ')
        .collect::<Vec<_>>();
    proptest!(seeded(), |(line in prop::collection::vec(prop::sample::select(words), 1..14))| {
        let content = |text: &str| {
            truename::rules::key(text).split_whitespace().filter(|word| !["or", "and"].contains(word)).collect::<Vec<_>>().join(" ")
        };
        let line = line.join(" ");
        let tree = book.parse(&line, origin("")).unwrap();
        let kept = tree.iter().flat_map(|tree| tree.leaves()).map(|leaf| leaf.text.as_str()).collect::<Vec<_>>().join(" ");
        prop_assert_eq!(content(&kept), content(&line));
    });
}

#[test]
fn signs_are_not_read_as_their_opposites_and_none_is_nothing() {
    let book = Book::load(&library("")).unwrap();
    for (line, minimum) in
        [("Str < 8", None), ("Str <= 8", None), ("Str > 8", Some(9)), ("Str >= 8", Some(8))]
    {
        let tree = parse(&book, line);
        let leaf = tree.leaves()[0];
        assert_eq!(
            (leaf.minimum, leaf.target.found().is_some()),
            (minimum, minimum.is_some()),
            "{line}"
        );
    }
    for line in ["None.", "n/a", "—"] {
        assert_eq!(book.parse(line, Origin::default()), Ok(None), "{line}");
    }
}
