//! Books as people write them before they have read the manual.

use truename_books::Files;

use crate::support::{assert_says, links, links_in, load, on_disk, outline, report, small};

#[test]
fn text_between_two_rules_is_text() {
    let text = "---\nsource: own\n---\n## Dodge {.feat}\nDuck.\n\n---\n## Trial {.feat}\nUse Dodge well.\n\n---\n## Run {.feat}";
    let files = small("mentions.capitals = ['feat']", text);
    assert_eq!(outline(&files), "feat.dodge feat.trial feat.run");
    assert_eq!(links_in(&files), "Dodge=feat.dodge");
}

#[test]
fn marking_one_heading_keeps_its_fellows() {
    let files =
        small("[files.'trial.md']\nkind = 'feat'", "# All\n## Dodge\n## Run {.feat aka=Sprint}");
    assert_eq!(outline(&files), "feat.dodge feat.run");
}

#[test]
fn a_title_that_sorts_entries_is_none_and_a_bracket_may_be_left_off() {
    let text = "# Book\n## Spells\n### 3rd Level\n#### Fireball\n## Skills\n### Climb (Str)\n## Feats\n### Trial\n\
        **Requires:** Climb 4 ranks\n\nMake a Climb check.";
    let files = Files::from_iter([("a.md", text)]);
    assert_eq!(outline(&files), "spell.fireball skill.climb-str feat.trial");
    assert_eq!(links_in(&files), "Climb=skill.climb-str");
    let book = load(&files);
    let tree = book.prerequisites(book.entries().last().unwrap()).unwrap();
    assert_eq!(tree.leaves()[0].target.found(), book.entries().nth(1));
    assert_says(&report(&files), &["give its heading a kind"]);
}

#[test]
fn a_bad_span_leaves_the_next_alone() {
    assert_eq!(links("[this]{.feat oops} and [bane]{.spell}"), "bane=spell.bane");
}

#[test]
fn a_star_between_numbers_is_shown() {
    let book = load(&Files::from_iter([("feats.csv", "name,text\nSmash,Deals 1d4*2 or 1d6*3")]));
    assert_eq!(book.text(book.entries().next().unwrap()), ["Deals 1d4*2 or 1d6*3"]);
}

#[test]
fn a_book_may_use_two_files_of_one_folder() {
    let folder = on_disk(&[
        ("own/rulebook.toml", b"uses = ['../lib/a.md', '../lib/b.md']"),
        ("own/trial.md", b"# Trial {.feat}\n[Dodge]{.feat} [Run]{.feat}"),
        ("lib/a.md", b"# Dodge {.feat}"),
        ("lib/b.md", b"# Run {.feat}"),
    ]);
    assert_eq!(links_in(&Files::read(&folder.path().join("own"))), "Dodge=feat.dodge Run=feat.run");
}

#[test]
fn outside_text_is_judged_as_the_books_own() {
    let book = load(&crate::support::library(""));
    let text = "Cast *wish* or [bane]{.spell}, but not `Cleave`.";
    let found = book.mentions(text, Default::default());
    assert_eq!(
        found.iter().map(|one| &text[one.span.clone()]).collect::<Vec<_>>(),
        ["wish", "bane"]
    );
}
