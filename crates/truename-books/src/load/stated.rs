//! The entries that an author has stated. The first of these to mark a section has its way:
//!
//! 1. A heading's own braces, style or row.
//! 2. `headings`, in the front matter and then in the settings, for each level. It leaves alone
//!    what step 4 would mark.
//! 3. `kind`, likewise, for a whole file or for its list of headings.
//! 4. `sections` in the settings, for the headings under some title.
//!
//! With `headings = { 2 = "feat" }`, the heading `## Dodge` is a feat, and `## Glow {.spell}` a
//! spell.

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::{key, slug};
use truename::names::Diagnostic;
use truename::rules::Taxonomy;

use super::names::{file_plan, heading_plan, is_grouping, plain_name, without_links};
use super::plan::{Basis, EntryPlan, Outline};
use crate::document::Heading;
use crate::document::attributes::is_exemption;
use crate::read::fields::Fact;
use crate::read::file::{File, Format};
use crate::read::files::Folder;
use crate::read::patterns::heading_level;
use crate::read::settings::quoting;
use crate::read::titles::kind_in_title;

/// Classes that Pandoc and its kin give a heading, and that are no kinds.
const LAYOUT_CLASSES: [&str; 4] = ["unnumbered", "unlisted", "tabset", "no_toc"];

/// Word has nine levels of heading, and Markdown six.
const DEEPEST_LEVEL: usize = 9;

/// The entries that a file's own marks, its front matter or a pattern give.
pub fn outline(file: &File, declared: &Taxonomy) -> Outline {
    let mut outline = Outline::new(file.document.headings.iter().map(|heading| heading.level));
    mark_by_classes(file, &mut outline, declared);
    mark_by_levels(file, &mut outline);
    let in_front = file.values_of(Fact::Kind).next().map(without_links);
    if let Some(kind) = in_front.or(file.rule.kind.clone()) {
        mark_file(file, &mut outline, &kind, declared);
    }
    outline
}

/// Plans each heading that has a kind of its own, and notes those that must not be entries.
fn mark_by_classes(file: &File, outline: &mut Outline, declared: &Taxonomy) {
    let skipped: Vec<String> = file.rule.skip.iter().map(|title| key(title)).collect();
    // Most of a file's headings have the same classes.
    let mut meanings = FxHashMap::default();
    for (section, heading) in (1..).zip(&file.document.headings) {
        let classes = &heading.attributes.classes[..];
        let (kind, is_exempt) = *meanings.entry(classes).or_insert_with(|| {
            (kind_among(classes, declared), classes.iter().any(|class| is_exemption(class)))
        });
        outline.skipped[section] = heading.is_faulty
            || is_exempt
            || (!skipped.is_empty() && names_of(file, section).any(|name| skipped.contains(&name)));
        if let Some(kind) = kind {
            outline.plans[section] =
                Some(heading_plan(&file.document, heading, kind, Basis::Stated));
        }
    }
}

/// The first of a heading's classes that is a declared kind, or else the first that could be a
/// kind.
fn kind_among<'a>(classes: &'a [String], declared: &Taxonomy) -> Option<&'a String> {
    let mut kinds = classes.iter().filter(|class| !LAYOUT_CLASSES.contains(&class.as_str()));
    let known = kinds.clone().find(|class| declared.find(class).is_some());
    known.or(kinds.find(|class| !is_exemption(class)))
}

fn mark_by_levels(file: &File, outline: &mut Outline) {
    let mut kinds = Vec::new();
    for field in &file.document.front_matter {
        if let Some((label, level)) = field.label.split_once('.')
            && label.eq_ignore_ascii_case("headings")
        {
            kinds.push((heading_level(level), &field.value));
        }
    }
    kinds.extend(file.rule.headings.iter().map(|(level, kind)| (heading_level(level), kind)));
    let by_title = section_kinds(file, outline);
    for (level, kind) in kinds {
        for (section, heading) in (1..).zip(&file.document.headings) {
            // A section's own kind beats that of its level.
            if level == Some(heading.level) && by_title[section].is_none() {
                mark(file, outline, section, kind);
            }
        }
    }
}

/// The keys by which the settings may call a section: its whole heading, and its plain name.
fn names_of(file: &File, section: usize) -> impl Iterator<Item = String> {
    let heading = &file.document.headings[section - 1];
    let plain = plain_name(&file.document, heading);
    [key(&heading.name)].into_iter().chain(plain.map(|name| key(&name)))
}

/// A warning for each title in `sections` or `skip` that no heading has.
pub fn unused_titles(folder: &Folder) -> Vec<Diagnostic> {
    let rules = folder.settings.files.values();
    let titles: Vec<&String> =
        rules.flat_map(|rule| rule.sections.keys().chain(&rule.skip)).collect();
    if titles.is_empty() {
        return Vec::new();
    }
    let names = folder.pages.iter().flat_map(|file| {
        (1..=file.document.headings.len()).flat_map(move |section| names_of(file, section))
    });
    let names: FxHashSet<String> = names.collect();
    let unused = titles.into_iter().filter(|title| !names.contains(&key(title)));
    let message = |title| format!("no heading is called `{title}`");
    unused.map(|title| quoting(&folder.main, &[], title, "no-heading", message(title))).collect()
}

/// The kind that `sections` in the settings gives the entries under a heading.
pub fn kind_given_under(file: &File, section: usize) -> Option<&String> {
    let mut given = file.rule.sections.iter();
    let found = given.rfind(|(title, _)| names_of(file, section).any(|name| name == key(title)));
    found.map(|(_, kind)| kind)
}

/// For each section that the settings make an entry by the title above it, its kind.
fn section_kinds<'a>(file: &'a File, outline: &Outline) -> Vec<Option<&'a String>> {
    let mut kinds = vec![None; outline.plans.len()];
    if file.rule.sections.is_empty() {
        return kinds;
    }
    let (headings, parents) = (&file.document.headings, outline.parents());
    let mut within: Vec<Option<&String>> = vec![None; kinds.len()];
    for section in 1..kinds.len() {
        let has_parts = parents.get(section + 1) == Some(&section);
        match kind_given_under(file, section) {
            Some(kind) => within[section] = Some(kind),
            None if has_parts && is_grouping(&headings[section - 1].name) => {
                within[section] = within[parents[section]];
            }
            None => kinds[section] = within[parents[section]],
        }
    }
    kinds
}

/// Plans the headings that `sections` in the settings gives a kind.
pub fn mark_sections(file: &File, outline: &mut Outline) {
    for (section, kind) in section_kinds(file, outline).into_iter().enumerate() {
        if let Some(kind) = kind {
            mark(file, outline, section, kind);
        }
    }
}

fn mark(file: &File, outline: &mut Outline, section: usize, kind: &str) {
    let heading = &file.document.headings[section - 1];
    if outline.is_free(section) && !slug(&heading.name).is_empty() {
        outline.plans[section] = Some(heading_plan(&file.document, heading, kind, Basis::Stated));
    }
}

/// The kind that a note's `type` gives it, or in a vault its folder.
pub fn implied_kind(file: &File, is_vault: bool, declared: &Taxonomy) -> Option<String> {
    if let Some(kind) = file.values_of(Fact::Type).next().map(without_links)
        && (declared.is_empty() || declared.find(&kind).is_some())
    {
        return Some(kind);
    }
    if !is_vault {
        return None;
    }
    file.name.rsplit('/').skip(1).find_map(|folder| kind_in_title(folder, declared))
}

/// A note is of its `type`, or in a vault of its folder's kind, unless it marks its own entries.
pub fn mark_implied(file: &File, outline: &mut Outline, is_vault: bool, declared: &Taxonomy) {
    if !outline.has_entries()
        && let Some(kind) = implied_kind(file, is_vault, declared)
    {
        mark_file(file, outline, &kind, declared);
    }
}

/// Makes entries of a file that holds one kind: of its headings if it is a list, or else of itself.
fn mark_file(file: &File, outline: &mut Outline, kind: &str, declared: &Taxonomy) {
    let headings = &file.document.headings;
    let is_marked = |plan: &Option<EntryPlan>| {
        plan.as_ref().is_some_and(|plan| is_same_kind(&plan.kind, kind, declared))
    };
    let first_marked = outline.plans[1..].iter().position(is_marked);
    // A `kind` that the book does not have is some other program's, if the file has entries without
    // it.
    let is_foreign = !declared.is_empty() && declared.find(kind).is_none() && outline.has_entries();
    // A note that marks entries of its own kind only says what they are.
    let is_only_label = first_marked.is_some() && file.rule.kind.is_none();
    if file.format.has_rows() || is_foreign || is_only_label {
        return;
    }
    let level = match first_marked {
        Some(heading) => Some(headings[heading].level),
        None if is_list_of(file, kind, declared) => level_of_list(headings),
        None => None,
    };
    let Some(level) = level else {
        outline.plans[0] = Some(file_plan(file, kind, Basis::Stated));
        return;
    };
    for section in (1..=headings.len()).filter(|section| headings[section - 1].level == level) {
        mark(file, outline, section, kind);
    }
}

fn is_same_kind(one: &str, other: &str, declared: &Taxonomy) -> bool {
    key(one) == key(other)
        || declared.find(one).is_some_and(|one| declared.find(other) == Some(one))
}

/// Whether a file is named or titled for a kind, as `spells.md` is. A Word file is never one note.
fn is_list_of(file: &File, kind: &str, declared: &Taxonomy) -> bool {
    let names_kind = |title: &str| {
        kind_in_title(title, declared).is_some_and(|named| is_same_kind(&named, kind, declared))
    };
    file.format == Format::Word
        || names_kind(&file.stem())
        || file.document.headings.first().is_some_and(|first| names_kind(&first.name))
}

/// The shallowest level that repeats, or else the deepest.
fn level_of_list(headings: &[Heading]) -> Option<usize> {
    let levels = || headings.iter().map(|heading| heading.level);
    let repeats = |&level: &usize| levels().filter(|&own| own == level).count() > 1;
    (1..=DEEPEST_LEVEL).find(repeats).or(levels().max())
}
