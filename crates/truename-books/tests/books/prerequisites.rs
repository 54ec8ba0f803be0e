use proptest::prelude::*;
use truename::rules::{Origin, TooBig, Verdict};
use truename_books::Book;

use crate::support::{library, load, origin, parse, seeded, small};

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
            (line, target, choice, minimum.map(f64::from))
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
            truename::internal::key(text).split_whitespace().filter(|word| !["or", "and"].contains(word)).collect::<Vec<_>>().join(" ")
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
            (minimum.map(f64::from), minimum.is_some()),
            "{line}"
        );
    }
    for line in ["None.", "n/a", "—"] {
        assert_eq!(book.parse(line, Origin::default()), Ok(None), "{line}");
    }
}

const GUILD: &str =
    "## Rowing {.skill}\n## Diving {.skill}\n## Knots {.skill}\n## Haggling {.skill}
## Nerve {.rule}\n## Wind {.rule}\n## Chosen {.feat}\n## Sea Legs {.feat}\n## Long Cast {.feat}
## Calm Waters {.spell}\n## Tide {.deity}\n## Storm {.deity}
## Pilot {.class}\n### Dead Reckoning {.class-feature}\n### Keen Eye {.class-feature}
## Lookout {.class}\n### Keen Eye {.class-feature}\n## Cook {.class}\n";

/// Checks each line against a sheet. Only the first word of a verdict is compared.
#[track_caller]
fn assert_verdicts(book: &Book, sheet: &str, rows: &[(&str, &str)]) {
    let character = book.character("hero.toml", sheet, Origin::default()).unwrap();
    let mut wrong = Vec::new();
    for &(line, expected) in rows {
        let tree = parse(book, line);
        let verdict = match character.check(book.rules(), &tree) {
            Verdict::Met => "met",
            Verdict::Unmet(_) => "unmet",
            Verdict::Unknown(_) => "unknown",
        };
        if verdict != expected {
            wrong.push(format!("`{line}` is {verdict}, as {tree}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_number_is_read_whole_or_not_at_all() {
    let book = load(&small("", GUILD));
    for (line, minimum) in [
        ("Nerve -3", Some(-3.0)),
        ("Nerve −3", Some(-3.0)),
        ("Nerve –3", Some(-3.0)),
        ("Nerve - 3", Some(3.0)),
        ("Nerve +3", Some(3.0)),
        ("Nerve 3+", Some(3.0)),
        ("Nerve 12,500", Some(12_500.0)),
        ("Nerve 1 250 000", Some(1_250_000.0)),
        ("Nerve 1,200.75", Some(1200.75)),
        ("Nerve -0.5.", Some(-0.5)),
        ("Nerve .5", Some(0.5)),
        ("Nerve 1/4", Some(0.25)),
        ("Nerve 2½", Some(2.5)),
        ("Nerve ½", Some(0.5)),
        ("Nerve twenty-one", Some(21.0)),
        ("Third-level Pilot", Some(3.0)),
        ("Five ranks in Rowing", Some(5.0)),
        ("Nerve 3-5", None),
        ("Nerve 3–5", None),
        ("Nerve 3 to 5", None),
        ("Nerve 3,5", None),
        ("Nerve 1.500", None),
        ("Nerve 6/1", None),
        ("Nerve 8-", None),
        ("Nerve 2d6+1", None),
        ("Nerve at most 3", None),
        ("Nerve no more than 3", None),
        ("Nerve 3 or less", None),
        ("Nerve != 3", None),
    ] {
        let tree = parse(&book, line);
        let [leaf] = tree.leaves()[..] else { panic!("{line}") };
        assert_eq!(leaf.minimum, minimum, "{line}");
    }
    let written = |line| truename_books::internal::json::tree(book.rules(), &parse(&book, line));
    assert_eq!(written("Nerve -3")["minimum"].to_string(), "-3");
    assert_eq!(written("Nerve 1/2")["minimum"].to_string(), "0.5");
}

#[test]
fn a_number_word_in_a_name_is_no_minimum() {
    let book = load(&small("preset = 'dnd5e'", GUILD));
    for line in ["Three-Oar Stroke", "two-oar stroke", "Second Wind", "second wind", "Chosen One"] {
        let tree = parse(&book, line);
        let leaf = tree.leaves()[0];
        assert_eq!((leaf.minimum, leaf.target.found()), (None, None), "{line}");
    }
}

#[test]
fn numbers_are_compared_as_written() {
    let sheet = "[numbers]\nNerve = -1\npurse = 900\nStrength = 14\nRowing = 2.5";
    let rows = [
        ("Nerve -2", "met"),
        ("Nerve 0", "unmet"),
        ("Wind or Nerve -2", "met"),
        ("purse 1,000", "unmet"),
        ("purse 2k", "unknown"),
        ("Rowing 2.75", "unmet"),
        ("Strength 2d6", "unknown"),
        ("Strength 8 or lower", "unknown"),
        ("Strength 3-5", "unknown"),
        ("Strength or Dexterity > 14", "unknown"),
        ("Rowing or Diving 1 or less", "unknown"),
        ("Rowing or Diving < 2", "unknown"),
    ];
    let book = load(&small("", GUILD));
    assert_verdicts(&book, sheet, &rows);
    assert!(book.character("hero.toml", "numbers = { Nerve = nan }", Origin::default()).is_err());
}

#[test]
fn scores_count_with_or_without_entries() {
    let sheets = [
        "numbers = { Strength = 14, Dex = 9, Con = 2, level = 4 }",
        "numbers = { str = 14, Dexterity = 9, Constitution = 2, 'character level' = 4 }",
    ];
    let rows = [
        ("Str 13, Strength 13 or higher, Constitution +2, Level 4+", "met"),
        ("Dexterity or Strength 13+", "met"),
        ("Strength or Dexterity 15+", "unmet"),
        ("Dex 13", "unmet"),
        ("Level 5+", "unmet"),
        ("Wis 13", "unknown"),
    ];
    for headings in [
        "",
        "## Strength {.rule}\n## Level {.rule}",
        "## Strength {.rule}\n## Strength {.term}\n## Level {.rule}\n## Level {.term}",
        "## Strength {.domain}",
    ] {
        let book = load(&small("", &format!("{GUILD}{headings}")));
        sheets.iter().for_each(|sheet| assert_verdicts(&book, sheet, &rows));
    }
    let book = load(&small("", "## Strength {.rule}\n## Dexterity {.rule}"));
    assert_verdicts(&book, sheets[0], &[("Strength, Dexterity, and Con 2", "unknown")]);
    let settings = "[prerequisites.scores]\nSanity = ['San']\nStrength = ['ST']";
    let book = load(&small(settings, &format!("{GUILD}## Strength {{.domain}}")));
    let rows = [("San 40, ST 9, Str 9", "met"), ("Strength domain", "unmet")];
    assert_verdicts(&book, "numbers = { Sanity = 50, Strength = 9 }", &rows);
}

#[test]
fn ranks_are_ordered() {
    let sheet = "has = ['trained in Rowing', 'Knots']\nnumbers = { Diving = 'master', Nerve = 2, Poise = 2 }";
    let rows = [
        ("trained in Rowing, trained in Knots, expert in Diving", "met"),
        ("expert in Nerve saves, expert in Poise, master proficiency in Diving", "met"),
        ("master in Rowing", "unmet"),
        ("legendary in Diving", "unmet"),
        ("trained in Haggling", "unmet"),
        ("expert in Knots", "unknown"),
        ("expert in Diving at night", "unknown"),
        ("expert in Diving and Rowing", "unmet"),
        ("expert in Diving, Nerve, and Rowing", "unmet"),
        ("expert in Haggling, Rowing, or Diving", "met"),
        ("expert in Haggling, Rowing or Diving", "met"),
        ("legendary in Haggling, Rowing, or Diving", "unmet"),
    ];
    for settings in ["", "preset = 'pathfinder2e'", "prerequisites.patterns.'master in NAME' = []"]
    {
        assert_verdicts(&load(&small(settings, GUILD)), sheet, &rows);
    }
    let settings =
        "[prerequisites]\nranks = ['green', 'old hand']\npatterns.'NAME as an old hand' = []";
    let rows = [
        ("green in Rowing, trained in Rowing, old hand in Knots", "met"),
        ("Rowing as an old hand", "unmet"),
        ("expert in Knots", "unknown"),
    ];
    let sheet = "numbers = { Rowing = 'green', Knots = 'Old Hand' }";
    assert_verdicts(&load(&small(settings, GUILD)), sheet, &rows);
}

#[test]
fn a_rank_reaches_to_the_end_of_its_list() {
    let book = load(&small("", GUILD));
    for (line, tree) in [
        (
            "Sea Legs, expert in Rowing, Diving, or Knots; Chosen",
            "all of [Sea Legs; one of [expert in Rowing; expert in Diving; expert in Knots]; Chosen]",
        ),
        (
            "expert in Knots as well as either Rowing or Diving",
            "all of [expert in Knots; one of [expert in Rowing; expert in Diving]]",
        ),
        ("expert in Rowing, Sea Legs", "all of [expert in Rowing; Sea Legs]"),
        ("expert in Rowing and Sea Legs", "all of [expert in Rowing; Sea Legs]"),
        ("expert in Rowing, Tide or Storm", "all of [expert in Rowing; one of [Tide; Storm]]"),
        ("expert in Eel Lore or Knots", "one of [expert in Eel Lore; expert in Knots]"),
        ("expert in either Rowing or Knots", "one of [expert in Rowing; expert in Knots]"),
        (
            "trained in Knots and either Rowing or Diving",
            "all of [trained in Knots; one of [trained in Rowing; trained in Diving]]",
        ),
        (
            "trained in Rowing or Diving and expert in Knots",
            "all of [one of [trained in Rowing; trained in Diving]; expert in Knots]",
        ),
    ] {
        assert_eq!(parse(&book, line).to_string(), tree);
    }
}

#[test]
fn a_member_of_a_class_may_have_its_features() {
    let book = load(&small("", GUILD));
    let features = |verdict| [("Dead Reckoning", verdict), ("Keen Eye", verdict)];
    assert_verdicts(&book, "has = ['Pilot']", &features("unknown"));
    assert_verdicts(&book, "has = ['Pilot']", &[("no Keen Eye", "unknown")]);
    assert_verdicts(&book, "has = ['Pilot', 'Dead Reckoning', 'Keen Eye']", &features("met"));
    assert_verdicts(&book, "has = ['Cook']", &features("unmet"));
}

#[test]
fn an_or_within_a_phrase_parts_nothing() {
    let book = load(&small("", GUILD));
    for line in ["ability to stir or calm waters", "a boon from a river spirit or sea god"] {
        let tree = parse(&book, line);
        let [leaf] = tree.leaves()[..] else { panic!("{line}") };
        assert_eq!((&*leaf.text, leaf.target.found()), (line, None));
    }
    assert_eq!(
        parse(&book, "ability to cast 2nd-level wind or water spells").to_string(),
        "one of [ability to cast 2nd-level wind spells; ability to cast 2nd-level water spells]"
    );
}

#[test]
fn words_that_no_pattern_explains_are_not_dropped() {
    let sheet = "has = ['Storm', 'Rowing', 'Sea Legs (deck)', 'Long Cast', 'Calm Waters']";
    let rows = [
        ("once cursed by Tide or Storm", "unknown"),
        ("taught Diving or Rowing", "unknown"),
        ("Rowing or Diving as a trade", "unknown"),
        ("Rowing or Sculling 5 ranks", "unknown"),
        ("two feats from Chosen, Sea Legs, or Long Cast", "unknown"),
        ("Sea Legs (deck) (in a gale)", "unknown"),
        ("Sea Legs (deck, mast, and hold)", "unknown"),
        ("trained in Long Cast", "unknown"),
        ("Long Cast skill feat", "met"),
        ("no Chosen or Long Cast", "unmet"),
        ("born on a ship or Long Cast", "met"),
    ];
    assert_verdicts(&load(&small("", GUILD)), sheet, &rows);
}

#[test]
fn the_fifth_edition_preset_reads_its_own_wording() {
    let sheet = "has = ['Dead Reckoning', 'Calm Waters', 'Rowing']\nnumbers = { Pilot = 5, level = 5, Wis = 13 }";
    let rows = [
        ("Level 5+ Pilot, Dead Reckoning Feature", "met"),
        ("5th level, Calm Waters cantrip, proficiency in the Rowing skill", "met"),
        ("Intelligence or Wisdom of 13 or higher", "met"),
        ("Level 7+ Pilot", "unmet"),
        ("7th level", "unmet"),
        ("expertise in Rowing", "unknown"),
    ];
    assert_verdicts(&load(&small("preset = 'dnd5e'", GUILD)), sheet, &rows);
}

#[test]
fn no_mix_of_numbers_and_ranks_panics() {
    let book = load(&small("preset = 'dnd5e'\nprerequisites.ranks = ['expert', '']", GUILD));
    let pieces = "Rowing |Str |expert in |expert |either |one of |no |or |and |, |1|000|½|-|−|.|,|/|> |(|)| |level |two|to |; |as well as |and/or ";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let config = proptest::test_runner::Config { cases: 1000, ..seeded() };
    proptest!(config, |(line in prop::collection::vec(prop::sample::select(pieces), 1..12))| {
        let _ = book.parse(&line.concat(), origin(""));
    });
}
