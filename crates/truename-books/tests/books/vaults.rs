//! Obsidian's vaults, in which each note is an entry.

use truename_books::{Files, LinkStyle};

use crate::support::{assert_says, json, links_in, outline, page};

fn vault(trial: &str) -> Files {
    Files::from_iter([
        (".obsidian/app.json", "{}"),
        ("Feats/Bane.md", "---\naliases:\n  - Grudge Bearer\n---\nA feat."),
        ("Spells/Bane.md", "---\naliases: Ill Will\nsource: [core, 12]\n---\nA spell.\n## Limits"),
        ("Feats/sea-legs.md", "# Sea Legs\nSteady."),
        ("Feats/Trial.md", trial),
    ])
}

#[test]
fn each_note_is_an_entry_with_its_aliases() {
    let files = vault("With Grudge Bearer and *ill will*.");
    assert_eq!(outline(&files), "feat.bane spell.bane feat.sea-legs feat.trial");
    assert_eq!(links_in(&files), "Grudge Bearer=feat.bane ill will=spell.bane");
}

#[test]
fn an_authors_link_says_what_is_meant_and_is_left_as_it_is() {
    let text = "[[Bane]], [[Spells/Bane|Sea Legs]], [[../Spells/Bane#Limits|this]], [that](../Spells/Bane.md), [[Ill Will]], [[Nothing]].\n\n\
                | a |\n| - |\n| [[Spells/Bane\\|it]] |";
    let files = vault(text);
    let spell =
        ["Sea Legs", "this", "that", "Ill Will", "it"].map(|words| format!(" {words}=spell.bane"));
    assert_eq!(links_in(&files), format!("Bane=feat.bane{}", spell.concat()));
    assert_eq!(page(&files, "Feats/Trial.md", LinkStyle::Wiki, false), text);
}

#[test]
fn new_links_lead_to_whole_notes() {
    let files = vault("With Sea Legs, or *ill will*.");
    let wiki = "With [[./sea-legs|Sea Legs]], or *[[../Spells/Bane|ill will]]*.";
    assert_eq!(page(&files, "Feats/Trial.md", LinkStyle::Wiki, false), wiki);
    assert_eq!(page(&vault(wiki), "Feats/Trial.md", LinkStyle::Wiki, false), wiki);
}

#[test]
fn prerequisites_may_be_properties_or_links() {
    for text in [
        "---\nprerequisites:\n  - \"[[Feats/sea-legs]]\"\n  - Bane feat\n---",
        "Prerequisites: [[sea-legs|good balance]], Bane feat",
    ] {
        assert_says(
            &json(&vault(text)),
            &[r#""target":"feat.sea-legs:local!book"},{"text":"Bane feat","target":"feat.bane"#],
        );
    }
}

#[test]
fn comments_are_kept_in_the_notes_and_never_linked() {
    let text = "%% the secret\n\n# Secret {.feat}\n%% Open, %%secret Grudge Bearer%% with Sea Legs: 100%%.";
    let files = vault(text);
    assert_eq!(links_in(&files), "Sea Legs=feat.sea-legs");
    assert!(
        page(&files, "Feats/Trial.md", LinkStyle::Wiki, false).contains("%%secret Grudge Bearer%%")
    );
}
