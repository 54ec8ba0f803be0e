//! Understanding a book that has no settings.

use truename::rules::Query;
use truename_books::{Files, LinkStyle};

use crate::support::{assert_says, json, links_in, load, outline, page, report, small};

fn book(text: &str) -> Files {
    Files::from_iter([("book.md", text)])
}

/// Headings in the order of the alphabet, each with `text`.
fn list(marks: &str, noun: &str, text: &str) -> String {
    ('A'..='Z').map(|letter| format!("{marks} {letter}ar {noun}\n{text}\n\n")).collect()
}

#[test]
fn kinds_come_from_titles_folders_and_tags() {
    let files = Files::from_iter([
        ("a/elves.md", "# Elves\n## Wood\n## Sun"),
        ("b/species.md", "# Species\n## Elf\n## Dwarf"),
        ("c/x.md", "# Chapter 4: Spell Descriptions (A–M)\n## Gust\n## Lull"),
        ("d/bestiary/wolf.md", "# Wolf\n## Actions"),
        ("e/Flare.md", "---\ntags: [draft/2, type/spell]\n---"),
        ("f/Grit.md", "Endure. #feat"),
        ("g/glossary.md", "# Terms\n## Winded [Condition]\n## Dash [Action]"),
    ]);
    assert_eq!(
        outline(&files),
        "elf.wood elf.sun species.elf species.dwarf spell.gust spell.lull monster.wolf spell.flare feat.grit \
         condition.winded-condition action.dash-action"
    );
}

#[test]
fn a_part_in_capitals_or_with_no_text_heads_its_equals() {
    let text =
        "# RACES\nx\n# Elf\nx\n# Orc\nx\n# CLASSES\nx\n# Monk\nx\n## Stunning Fist\nx\n# Bard\nx";
    assert_eq!(
        outline(&book(text)),
        "race.elf race.orc class.monk class-feature.monk.stunning-fist class.bard"
    );
    assert_eq!(outline(&book("## Rules\nx\n## New Spells\n## Gust\nx")), "entry.rules spell.gust");
}

#[test]
fn rules_beside_a_long_list_are_not_of_its_kind() {
    let text = format!(
        "# Spells\n## Range\nx\n## Casting Spells\n### Slots\n## Descriptions\n{}",
        list("###", "Bolt", "x")
    );
    let outline = outline(&book(&text));
    assert!(
        outline.starts_with("entry.range entry.casting-spells entry.casting-spells.slots "),
        "{outline}"
    );
    assert_eq!(outline.matches("spell.").count(), 26);
}

#[test]
fn an_entry_answers_to_its_plain_name() {
    for (heading, name) in [
        ("Heavy Swing [General]", "Heavy Swing"),
        ("Heavy Swing <small>[General]</small>", "Heavy Swing"),
        ("Level 1: Heavy Swing", "Heavy Swing"),
        ("2.3. Heavy Swing", "Heavy Swing"),
        ("Heavy Swing [>>](icons.md) *Feat 2*", "Heavy Swing"),
        ("Heavy Swing (General)", "Heavy Swing (General)"),
        ("Heavy Swing (General) {.feat}", "Heavy Swing (General)"),
    ] {
        let text = format!("# Feats\n## {heading}\n## Trial\n**Prerequisite:** Heavy Swing.");
        for files in [book(&text), small("files.'*'.headings.2 = 'feat'", &text)] {
            let book = load(&files);
            let [first, trial] = book.entries().collect::<Vec<_>>()[..] else {
                panic!("{heading}")
            };
            assert_eq!(book.rules().entry(first).name, name);
            assert_eq!(book.prerequisites(trial).unwrap().leaves()[0].target.found(), Some(first));
        }
    }
}

#[test]
fn a_note_with_a_slug_for_a_name_goes_by_its_title_and_keeps_its_id() {
    for note in ["# Low Sweep *Feat 2*\nTrip.", "---\naliases: [Low Sweep]\n---\nTrip."] {
        let files = Files::from_iter([("feats/low-sweep-apg.md", note), ("feats/b.md", "")]);
        assert_says(&json(&files), &[r#""id":"feat.low-sweep-apg:local!book","name":"Low Sweep""#]);
    }
}

#[test]
fn boilerplate_changelogs_and_templates_are_left_out() {
    let files = Files::from_iter([
        ("Changelog.md", "# Changelog\n## To Sea\nAdded the Grit feat."),
        ("Templates/Feat.md", "# {{title}}\nAs the Grit feat."),
        ("Monster Templates/Ghostly.md", "Pale."),
        ("Map.excalidraw.md", "# Drawing\nThe Grit feat"),
        (
            "Feats.md",
            "# Feats\n## Grit\n### Actions\n## Dash\n### Actions\n## Trial\n### Actions\nGo To Sea.",
        ),
    ]);
    assert_eq!(outline(&files), "template.ghostly feat.grit feat.dash feat.trial");
    assert_eq!(links_in(&files), "");
    for name in ["Changelog.md", "Templates/Feat.md", "Map.excalidraw.md"] {
        assert!(!page(&files, name, LinkStyle::Markdown, false).contains("]("), "{name}");
    }
}

#[test]
fn marking_one_heading_leaves_the_rest_to_be_guessed() {
    let text = "# Feats\n## Grit\n## Dash\n## Glow {.spell}\n## Trial";
    for files in [book(text), small("title = 'Mine'", text)] {
        assert_eq!(outline(&files), "feat.grit feat.dash spell.glow feat.trial");
    }
    assert_eq!(outline(&small("guess = false", text)), "spell.glow");
    // A guess is never part of a marked entry's id.
    assert_eq!(
        outline(&book("# Classes\n## Monk\n### Fist {.feat}\n## Bard")),
        "class.monk feat.fist class.bard"
    );
}

#[test]
fn a_spreadsheet_does_not_stop_the_guessing_of_a_chapter_that_is_named_for_a_kind() {
    for (name, entries) in [("feats.md", "feat.grit feat.dash item.rope"), ("a.md", "item.rope")] {
        let files = Files::from_iter([
            ("rulebook.toml", "[kinds]\nfeat = {}\nitem = {}"),
            (name, "# Feats\n## Grit\n## Dash"),
            ("items.csv", "name,text\nRope,Long."),
        ]);
        assert_eq!(outline(&files), entries);
    }
}

#[test]
fn settings_can_scope_a_kind_skip_a_heading_and_forbid_links() {
    let text = "# Magic\n## 1st Level\n### Gust\n## Lull\n## Tactics\n# Foes\n## Bog Hound";
    let settings = "guess = false\n[files.'trial.md']\nsections = { Magic = 'spell', foes = 'monster' }\nskip = ['tactics']";
    let files = small(settings, text);
    assert_eq!(
        (outline(&files), report(&files)),
        ("spell.gust spell.lull monster.bog-hound".into(), String::new())
    );

    let story = "She loosed an Ember Dart.";
    let files = |settings| {
        Files::from_iter([
            ("rulebook.toml", settings),
            ("Spells/Ember Dart.md", "x"),
            ("Story/One.md", story),
        ])
    };
    assert_ne!(page(&files(""), "Story/One.md", LinkStyle::Markdown, false), story);
    assert_eq!(
        page(&files("files.Story.link = false"), "Story/One.md", LinkStyle::Markdown, false),
        story
    );
}

#[test]
fn a_supplement_gives_way_to_the_plain_list() {
    let skills = list("##", "Lore", "x");
    let files = Files::from_iter([
        ("core/skills.md", format!("# Skills\n{skills}")),
        ("epic/skills.md", format!("# Epic Skills\n{skills}")),
        ("epic/feats.md", "# Feats\n## Trial\nMake a Bar Lore check.".to_owned()),
    ]);
    assert_says(&json(&files), &[r#""target":"skill.bar-lore:local!core-skills""#]);
}

#[test]
fn a_title_is_linked_only_where_it_is_used_as_one() {
    let links = |text: &str| {
        links_in(&book(&format!(
            "# Play\n## Weather\nThe weather turns, and weather is all.\n## Making Camp\n## The Hills\n## Trial\n{text}"
        )))
    };
    assert_eq!(
        links("Roll on the Weather table, or see making camp."),
        "Weather=entry.weather making camp=entry.making-camp"
    );
    assert_eq!(links("Weather permitting, try making camp in any weather, under the hills."), "");
    assert_eq!(links("- Ash\n- Elm\n- Oak\n- Control Weather"), "");
}

#[test]
fn a_label_does_not_make_a_topic_of_an_everyday_word() {
    let text =
        "# Play\n## Ranged Attacks\n### Range\nFar.\n## Trial\n**Ranged Attack:** +4, range 30 ft.";
    assert_eq!(links_in(&book(text)), "");
}

#[test]
fn italics_count_until_a_kind_shows_otherwise() {
    let rules = list("##", "Watch", "You may keep a bar watch, or a car watch, or a far watch.");
    let text = format!(
        "# Rules\n{rules}# Spells (E)\n## Emberfall\n## Ember Dart\n# Traps\n## Trial\nLike *emberfall* or an *ember dart* spell."
    );
    assert_eq!(links_in(&book(&text)), "emberfall=spell.emberfall ember dart=spell.ember-dart");
}

#[test]
fn what_follows_a_label_or_fills_a_row_or_column_is_learnt() {
    let notes = |trial: &str| {
        let traits =
            ["fire", "cold", "rare"].map(|name| (format!("traits/{name}.md"), "x".to_owned()));
        let spells = ["heal", "harm", "light", "fire"]
            .map(|name| (format!("spells/{name}.md"), "x".to_owned()));
        let gods = (0..14).map(|at| {
            (
                format!("gods/g{at}.md"),
                "cold rare\n\n**Font** heal or harm\n\nThe light is a light.".to_owned(),
            )
        });
        let trial = ("gods/Trial.md".to_owned(), trial.to_owned());
        links_in(&traits.into_iter().chain(spells).chain(gods).chain([trial]).collect())
    };
    assert_eq!(notes("fire rare"), "fire=trait.fire rare=trait.rare");
    assert_eq!(notes("**Font** fire"), "fire=spell.fire");
    assert_eq!(
        notes("| Boon |\n|-|\n|Heal|\n|Harm|\n|Fire|\n|Light|").matches("=spell.").count(),
        4
    );
    assert_eq!(notes("| Weight |\n|-|\n|Heavy|\n|Light|\n|Slight|\n|Huge|"), "");
}

#[test]
fn a_condition_is_linked_where_it_names_a_state() {
    let text = "# Conditions\n## Hidden\n## Prone\n# Feats\n## Trial\nIt falls prone by a hidden door, and is hidden.";
    assert_eq!(links_in(&book(text)), "prone=condition.prone hidden=condition.hidden");
}

#[test]
fn a_name_that_ends_in_capitals_is_itself() {
    let files = small("", "# DeckX {.item}\n# Deck {.item}\n# Trial {.feat}\n**Gear** DeckX item");
    assert_eq!(links_in(&files), "DeckX=item.deckx");
    let book = load(&files);
    assert_eq!(book.rules().search(&Query::new("deckx")).resolution.found(), book.entries().next());
}

#[test]
fn an_id_that_was_once_guessed_leads_to_its_entry() {
    let book = load(&Files::from_iter([
        ("bonuses.md", "# Bonuses\n## Luck\n## Morale"),
        ("classes.md", "# Classes\n## Monk\n### Evasion\n## Rogue\n### Evasion"),
        ("spells/gust-b2.md", "# Gust of Wind\n## Limits"),
    ]));
    for (old, new) in [
        ("bonuse.luck:local!bonuses", Some("bonus.luck:local!bonuses")),
        ("entry.rogue.evasion:local!classes", Some("class-feature.rogue.evasion:local!classes")),
        ("entry.gust-of-wind:local!spells-gust-b2", Some("spell.gust-b2:local!book")),
        ("entry.gone:local!classes", None),
    ] {
        assert_eq!(book.successor(old).map(|entry| book.rules().id(entry)), new);
    }
}

#[test]
fn labelled_facts_are_kept_as_data() {
    let fields = |name: &str, text: &str| {
        let book = load(&Files::from_iter([(name, text), ("spells/other.md", "x")]));
        let fields = book.fields(book.entries().next().unwrap());
        fields.iter().map(|field| format!("{}={}", field.label, field.value)).collect::<Vec<_>>()
    };
    for (name, text) in [
        ("spells/gust.md", "**Level** wizard 3; **Range:** 30 ft."),
        ("spells/gust.md", "---\nLevel: wizard 3\nRange: 30 ft.\n---"),
        ("spells/gust.md", "Level:: wizard 3\nRange:: 30 ft."),
        ("spells/gust.md", "<table><tr><th>Level:<td>wizard 3<tr><th>Range<td>30 ft.</table>"),
        ("spells.csv", "Name,Level,Range\nGust,wizard 3,30 ft."),
    ] {
        assert_eq!(fields(name, text), ["Level=wizard 3", "Range=30 ft."], "{text}");
    }
}

#[test]
fn prerequisites_are_found_wherever_books_put_them_and_once_each() {
    let needs = |text: &str| {
        let book = load(&Files::from_iter([("feats/Grit.md", "x"), ("feats/Trial.md", text)]));
        book.prerequisites(book.entries().last().unwrap()).map(|tree| tree.wording())
    };
    for text in [
        "*General Feat (Prerequisite: Con 13, Grit)*\n\nText.",
        "---\nPrerequisites: Con 13, Grit.\n---\n**Prerequisites**: Con 13, Grit.",
        "## Requirements\nYou must have all of these.\n\n**Con:** 13.\n\n**Feats:** Grit.",
        "<table><tr><th>Prerequisites:</th><td>Con 13, Grit</td></tr></table>",
        "Prerequisites:: Con 13, Grit",
        "Prerequisites: Con 13,\nGrit\nBenefit: None.",
    ] {
        assert_eq!(
            needs(text).map(|line| line.replace(':', "")).as_deref(),
            Some("Con 13 and Grit"),
            "{text}"
        );
    }
    assert_eq!(
        needs("## Prerequisites\nTo change, you need a tutor and Grit. A smith must wait."),
        None
    );
}

#[test]
fn a_readme_that_holds_most_of_the_text_is_the_book() {
    let readme = "# Game\n## Feats\n### Dodge\nStep aside.\n### Mobility\nMove.";
    let files = Files::from_iter([("README.md", readme), ("LICENSE.md", "MIT"), ("a.md", "# A")]);
    assert_says(&outline(&files), &["feat.dodge feat.mobility"]);
}

#[test]
fn a_marked_entry_is_content_whatever_its_file_is_called() {
    let files = Files::from_iter([
        ("Templates/vampire.md", "## Night Stalker {.template}\n{{ site.x }}"),
        ("changes.md", "## Trial {.feat}\nAs Night Stalker."),
    ]);
    assert!(load(&files).chapters().iter().all(|chapter| chapter.is_public()));
    assert_eq!(links_in(&files), "Night Stalker=template.night-stalker");
}

#[test]
fn a_sites_own_parts_are_no_entries() {
    let files = Files::from_iter([
        ("archetypes/default.md", "---\ntitle: '{{ replace .Name }}'\n---"),
        ("_includes/box.md", "Use Sea Legs."),
        ("feats/_index.md", "---\ntitle: Feats\n---\nAll of them."),
        ("feats/sea-legs.md", "---\ntitle: Sea Legs\n---\nStand."),
    ]);
    assert_eq!(outline(&files), "feat.sea-legs");
    assert_eq!(page(&files, "_includes/box.md", LinkStyle::Markdown, false), "Use Sea Legs.");
}

#[test]
fn an_emoji_is_no_part_of_a_name() {
    let files = book("# Feats\n## ⚔️ Power Attack\n## Trial\nUse Power Attack.");
    assert!(links_in(&files).starts_with("Power Attack=feat."));
}

#[test]
fn a_marked_entrys_id_is_made_of_all_its_headings_words() {
    let files = book("## ![i](a.png) Pic {.feat}\n## A<br>B {.feat}\n## Jump {{x}} {.feat}");
    assert_eq!(outline(&files), "feat.i-pic feat.ab feat.jump-x");
    let files = book("## Use <Str> {.feat}\n## Pay $x$ {.feat}\n## <script>a</script> {.feat}");
    assert_eq!(outline(&files), "feat.use-str feat.pay-x feat.script-a-script");
    assert_eq!(outline(&book("Two\nlines {.feat}\n---")), "feat.two-lines");
}

#[test]
fn a_slip_in_a_pattern_or_a_title_is_a_warning() {
    let settings = "guess = true\nfiles.NPC.ignore = true\nfiles.build.ignore = true\n\
        files.'*.md' = { skip = ['Dodg'], sections = { Featz = 'feat' } }";
    let files = [("rulebook.toml", settings), ("NPCs/a.md", "# Feats\n## Dodge")];
    let report = report(&Files::from_iter(files));
    assert_says(&report, &["no heading is called `Dodg`", "no heading is called `Featz`"]);
    assert_eq!(report.matches("no file fits").count(), 1);
}

#[test]
fn a_plural_over_a_table_is_no_entry_of_its_chapters_kind() {
    let files = book("# Game\n## Items\n### Rope\nLong.\n### Tools\n| a | b |\n|-|-|\n| 1 | Saw |");
    assert_eq!(outline(&files), "item.rope entry.tools");
}

#[test]
fn a_name_of_several_words_may_drop_its_italics() {
    let spells = list("##", "Bolt", "");
    let uses: String = ('B'..='Z')
        .map(|letter| {
            format!("You may now try *{letter}ar bolt* again, or *{letter}ar bolt* twice.\n\n")
        })
        .collect();
    let links = |text: &str| {
        links_in(&book(&format!("# Spells\n{spells}# Notes\n{uses}# Feats\n## Trial\n{text}")))
    };
    assert_eq!(links("**Making:** a forge, aar bolt"), "aar bolt=spell.aar-bolt");
    assert_eq!(links("This works much as bar bolt does."), "bar bolt=spell.bar-bolt");
    assert_eq!(links("This works much as aar bolt does."), "");
}

#[test]
fn a_name_in_a_table_of_other_words_is_a_chance() {
    let rows = "| Ash |\n| Elm |\n| Oak |\n| Shadow |\n| Yew |\n| Fir |";
    let page = format!("# Feats\n## Trial\n| Word |\n|-|\n{rows}");
    let files = Files::from_iter([("monsters/Shadow.md", "Dark."), ("feats.md", &page)]);
    assert_eq!(links_in(&files), "");
}
