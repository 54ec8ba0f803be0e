//! Reviews, and the lines of settings that they give.

use std::fs;

use truename_books::Files;
use truename_books::review::{Certainty, Reason, Review};

use crate::support::{assert_says, json, load, report};

const SETTINGS: &str = r#"
[kinds]
feat = {}
spell = { plurals = true }
charm = {}
skill = {}
condition = {}
folk = {}
[mentions]
phrases = ["feat", "spell"]
always = ["folk"]
never = ["prone to"]
force = { "know-how" = "feat.knack:local!book" }
"#;

const ENTRIES: &str = "## Sea Legs {.feat}\n## Knack {.feat aka=Know-How}\n## Light {.spell}
## Calm Water, Greater {.spell}\n## Bane {.spell}\n## Bane {.charm}\n## Rowing {.skill}
## Angling {.skill}\n## Prone {.condition}\n## Selkie {.folk}\n## Ranger’s Mark {.feat}\n## Idle {.feat}
";

const TEXT: &str = "## Trial {.feat}
**Prerequisites:** Sea Legs, Bane.

Once you have your sea legs, a selkie who falls prone may use Sea Legs or Ranger’s Mark.
In dim light, cast *light*. Fear *bane*. The light fades, and the light dies.
A Rowing check needs know-how, and so does [that art]{target=skill.angling:local!book}.
Use Rowing or Angling, then *greater calm water* and your ranger’s mark.

**Skills** Angling

| Wind | Needs |
| --- | --- |
| Gale | Sea Legs |
";

fn review_with(settings: &str) -> Review {
    let files = [("rulebook.toml", settings), ("entries.md", ENTRIES), ("trial.md", TEXT)];
    load(&Files::from_iter(files)).link().review()
}

/// Each link's file, line, the text before it, and its target.
fn all_links(review: &Review) -> Vec<(&str, Option<usize>, &str, &str)> {
    let groups = review.links.iter().map(|group| {
        group.places.iter().map(|one| (&*one.file, one.line, &*one.before, &*group.target))
    });
    groups.flatten().collect()
}

/// Pastes each line in turn, and checks that it does what the review says. Returns how many it tried.
fn try_every_line(settings: &str, review_with: impl Fn(&str) -> Review) -> usize {
    let review = review_with(settings);
    let pasted =
        |line: &str| review_with(&format!("{settings}\n{}\n{line}\n", review.settings_header));
    let (before, mut tried) = (all_links(&review), 0);
    for group in &review.links {
        let Some(line) = &group.setting else { continue };
        let after = pasted(line);
        let after = all_links(&after);
        for one in &group.places {
            let link = (&*one.file, one.line, &*one.before, &*group.target);
            assert!(!after.contains(&link), "{line} leaves {link:?}");
        }
        assert!(before.len() - after.len() >= group.places.len() + group.also_removes, "{line}");
        tried += 1;
    }
    for group in review.ambiguous.iter().chain(&review.unlinked) {
        for candidate in &group.candidates {
            let after = pasted(&candidate.setting);
            let after = all_links(&after);
            for one in &group.places {
                let link = (&*one.file, one.line, &*one.before, &*candidate.target);
                assert!(after.contains(&link), "{} misses {link:?}", candidate.setting);
            }
            tried += 1;
        }
    }
    tried
}

#[test]
fn every_line_overrules_its_group() {
    assert!(try_every_line(SETTINGS, review_with) >= 15);
}

#[test]
fn every_line_overrules_its_group_in_the_sample() {
    let read = |name: &str| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/saltwick-rules");
        fs::read_to_string(format!("{folder}/{name}")).unwrap()
    };
    let pages = ["harbour-book.md", "deep-water.md", "wreckers.md"].map(|name| (name, read(name)));
    let review = |settings: &str| {
        let files = pages.clone().into_iter().chain([("rulebook.toml", settings.to_owned())]);
        load(&files.collect()).link().review()
    };
    assert!(try_every_line(&read("rulebook.toml"), review) >= 40);
}

#[test]
fn a_first_settings_file_keeps_the_guessed_entries() {
    let text =
        "## Dodge {.feat}\n## Cleave {.feat}\nSee Movement, and use Dodge.\n## Movement\nWalk.";
    let review = |settings: &str| {
        let settings = Some(("rulebook.toml", settings)).filter(|_| !settings.is_empty());
        load(&[("book.md", text)].into_iter().chain(settings).collect()).link().review()
    };
    let first = review("");
    let second = review(&format!("{}\n\"dodge\" = \"never\"", first.settings_header));
    assert_eq!((first.links.len(), second.links.len()), (2, 1));
    assert_eq!(second.settings_header, "[overrule]");
}

#[test]
fn links_have_their_reasons_and_the_least_certain_come_first() {
    let review = review_with(SETTINGS);
    let groups = |words: &str| -> Vec<_> {
        let own = review.links.iter().filter(|group| group.words.eq_ignore_ascii_case(words));
        own.map(|group| (group.reason, group.setting.as_deref(), group.also_removes)).collect()
    };
    let never = Some(r#""sea legs" = "never""#);
    assert_eq!(
        groups("sea legs"),
        [
            (Reason::Phrase, Some(r#""sea legs" = "everyday""#), 0),
            (Reason::Capitals, never, 2),
            (Reason::Prerequisite, never, 3),
        ]
    );
    assert_eq!(groups("that art"), [(Reason::Marked, None, 0)]);
    assert_eq!(groups("know-how"), [(Reason::Forced, Some(r#""know how" = "never""#), 0)]);
    assert!(review.links.is_sorted_by_key(|group| group.certainty));
    assert_eq!(review.links.last().unwrap().certainty, Certainty::Sure);
}

#[test]
fn a_place_has_its_file_line_and_context() {
    let review = review_with(SETTINGS);
    let place = |words: &str, reason| {
        let one = review
            .links
            .iter()
            .find(|group| (&*group.words, group.reason) == (words, reason))
            .unwrap()
            .places
            .last()
            .unwrap();
        format!("{}:{} {}[{}]{}", one.file, one.line.unwrap(), one.before, one.words, one.after)
    };
    assert_eq!(place("Sea Legs", Reason::Capitals), "trial.md:13 Gale | [Sea Legs]");
    assert_eq!(
        place("prone", Reason::State),
        "trial.md:4 Once you have your sea legs, a selkie who falls [prone] may use Sea Legs or Ranger’s Mark. In dim light, cast…"
    );
}

#[test]
fn what_is_not_linked_is_listed() {
    let review = review_with(SETTINGS);
    let [ambiguous, unlinked] = [&review.ambiguous, &review.unlinked].map(|groups| {
        let each = groups.iter().map(|one| (&*one.words, one.places.len(), one.candidates.len()));
        each.collect::<Vec<_>>()
    });
    assert_eq!((ambiguous, unlinked), (vec![("Bane", 2, 2)], vec![("light", 3, 1)]));
    let unmentioned = review.unmentioned.iter().map(|one| (&*one.name, one.line.unwrap()));
    assert_eq!(Vec::from_iter(unmentioned), [("Bane", 5), ("Bane", 6), ("Idle", 12), ("Trial", 1)]);
}

#[test]
fn a_preference_settles_a_prerequisite_and_a_wrong_line_is_explained() {
    let files = |line: &str| {
        let settings = format!("{SETTINGS}[overrule]\n{line}");
        Files::from_iter([("rulebook.toml", &*settings), ("a.md", ENTRIES), ("b.md", TEXT)])
    };
    let settled = json(&files("BANE = { prefer = 'charm.bane:local!book' }"));
    assert_says(&settled, &[r#""text":"Bane","target":"charm.bane:local!book""#]);
    assert_says(&report(&files("bane = { prefer = 'x' }")), &["no entry has the id `x`", ":15:"]);
    assert_says(&report(&files("bane = 'nevr'")), &["`never`", "`everyday`", ":15:"]);
}
