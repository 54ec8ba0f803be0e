use crate::support::{links, links_in, small};

#[test]
fn each_sort_of_evidence_links() {
    for (text, expected) in [
        ("Take Cleave Through.", "Cleave Through=feat.cleave-through"),
        ("Two *wishes* and a *wishbone*.", "wishes=spell.wish"),
        ("A rage spell, or the Run feat.", "rage=spell.rage Run=feat.run"),
        ("He casts greater dispel magic.", "greater dispel magic=spell.dispel-magic-greater"),
        ("*dispel magic, greater speed*", "dispel magic=spell.dispel-magic"),
        ("Climb checks are easy.", "Climb=skill.climb"),
        ("**Feats** Run, DodgeB", "Run=feat.run Dodge=feat.dodge"),
        (
            "**Construction:** Run, light, creator must be light on foot",
            "Run=feat.run light=spell.light",
        ),
        ("Dodge, Mobility and more.", "Dodge=feat.dodge Mobility=feat.mobility"),
        ("A *+1 bane shield*.", "bane=weapon-quality.bane"),
        ("It knocks a rogue prone.", "rogue=class.rogue prone=condition.prone"),
        ("The sneak attack class feature.", "sneak attack=class-feature.sneak-attack"),
        (
            "See Ranger's Mark or Ranger’s Mark.",
            "Ranger's Mark=feat.rangers-mark Ranger’s Mark=feat.rangers-mark",
        ),
        ("Try *splinter storm*.", "splinter storm=spell.splinter-storm"),
        (
            "### <b>A</b> table\n\n| a |\n|-|\n| b |\n\nUse Point-Blank Shot.",
            "Point-Blank Shot=feat.point-blank-shot",
        ),
        (
            "A [bane]{.weapon-quality} or [it]{target=feat.run:prd!crb}.",
            "bane=weapon-quality.bane it=feat.run",
        ),
    ] {
        assert_eq!(links(text), expected, "{text}");
    }
}

#[test]
fn everyday_words_and_other_markup_are_left_alone() {
    for text in [
        "Run for the light. You may wish to dodge.",
        "They are prone to panic.",
        "**Languages** Elf, Goblin",
        "He speaks Goblin.",
        "A goblin dog barks.\n## Goblin Dog {.monster}",
        "It is near the Dodge City gate.",
        "### Ranger's Mark",
        "Use `Point-Blank Shot` or <code>Point-Blank Shot</code>.\n\n    Point-Blank Shot",
        "See https://example.org/Dodge or <https://example.org/Run>.",
        "**Point-Blank Shot:** no.",
        "Never [*fireball*]{.nolink}.",
        "The Trial feat is this one.",
    ] {
        assert_eq!(links(text), "", "{text}");
    }
}

const SPELLS: &str = "# Wish {.spell}\n# Light {.spell}\n# Bane {.spell}\n# Bane {.feat}\n";

#[test]
fn the_author_can_force_forbid_and_always_link() {
    let settings = "kinds = { spell = { plurals = true }, feat = {} }\n[mentions]\nalways = ['spell']\n\
        never = ['light']\nforce = { bane = 'feat.bane:local!book' }";
    let text = format!("{SPELLS}# Trial {{.feat}}\ntwo wishes and a wishbone, *light*, bane");
    assert_eq!(links_in(&small(settings, &text)), "wishes=spell.wish bane=feat.bane");
}

#[test]
fn a_child_entry_gives_way_outside_its_family() {
    let text = "# See Far {.spell}\n# Scout {.class}\n## See Far {.feat}\n# On [See Far]{.spell}\n# Trial {.feat}\nUse See Far.";
    let files = small("kinds = { spell = {}, feat = {}, class = {} }", text);
    assert_eq!(links_in(&files), "See Far=spell.see-far");
}

#[test]
fn with_no_preset_a_books_own_habits_are_learnt() {
    let habits =
        "Some prefer Frost Lance. A Light weapon is quick, and we *really* mean it. ".repeat(12);
    let text = format!(
        "{SPELLS}# Frost Lance {{.spell}}\n{habits}\n# Trial {{.feat}}\n\
         I *wish* for a frost lance in Bright Light. A Light axe beats the Light spell. Only Wish will do."
    );
    assert_eq!(
        links_in(&small("kinds = { spell = {}, feat = {} }", &text)),
        "Light=spell.light Wish=spell.wish"
    );
}

#[test]
fn a_name_is_followed_for_64_words() {
    for (words, is_linked) in [(64, true), (65, false)] {
        let name = vec!["Ho"; words].join(" ");
        let text = format!("# {name} {{.feat}}\n# Trial {{.feat}}\nTake {name} now.");
        assert_eq!(!links_in(&small("", &text)).is_empty(), is_linked, "{words}");
    }
}

#[test]
fn a_sign_in_a_name_must_be_in_the_text_and_a_cue_may_have_a_number() {
    let settings = "[mentions]\nphrases = ['item']\ncues.rule = ['_ # feet']";
    let links = |text: &str| {
        let entries = "# +1 Shield {.item}\n# Reach {.rule}\n# Trial {.item}";
        links_in(&small(settings, &format!("{entries}\n{text}")))
    };
    assert_eq!(links("Take a +1 Shield."), "+1 Shield=item.1-shield");
    assert_eq!(links("Take 1 Shield."), "");
    assert_eq!(links("It now has reach 10 feet."), "reach=rule.reach");
    assert_eq!(links("It can now reach its feet."), "");
}
