//! Deciding which sections of a book's files are entries.
//!
//! What the author says comes first: braces, styles and rows, then front matter and `[files]`
//! patterns. If that leaves most of the book unexplained, the rest is [guessed](super::guess).

use rustc_hash::FxHashSet;
use truename::internal::{key, slug};
use truename::names::Diagnostic;
use truename::rules::Taxonomy;

use super::guess;
use super::names::{file_plan, heading_plan, plain_name, without_links};
use super::plan::{Basis, Outline};
use crate::chapter::{Chapter, Standing};
use crate::document::attributes::is_exemption;
use crate::read::fields::Field;
use crate::read::file::{File, Format};
use crate::read::files::Folder;
use crate::read::patterns::heading_level;
use crate::read::settings::quoting;
use crate::read::titles::kind_in_title;
use crate::threads::*;

/// Classes that Pandoc and its kin give a heading, and that are no kinds.
const LAYOUT_CLASSES: [&str; 4] = ["unnumbered", "unlisted", "tabset", "no_toc"];

/// The outline of each of a folder's chapters and, if anything was guessed, how to do better.
pub fn outlines(
    chapters: &[Chapter],
    folder: &Folder,
    declared: &Taxonomy,
) -> (Vec<Outline>, Option<Diagnostic>) {
    let outlines = chapters.par_iter().map(|chapter| stated(&chapter.file, declared));
    let mut outlines: Vec<Outline> = outlines.collect();
    let is_guessed = should_guess(chapters, &outlines, folder, declared);
    if is_guessed {
        guess::guess(chapters, &mut outlines, folder.is_vault, declared);
    } else {
        for (chapter, outline) in chapters.iter().zip(&mut outlines) {
            mark_sections(&chapter.file, outline);
            if chapter.standing == Standing::Content {
                mark_implied(&chapter.file, outline, folder.is_vault, declared);
            }
        }
    }
    let advice = advice(chapters, &outlines, folder);
    (outlines, advice)
}

fn should_guess(
    chapters: &[Chapter],
    outlines: &[Outline],
    folder: &Folder,
    declared: &Taxonomy,
) -> bool {
    if let Some(choice) = folder.settings.guess {
        return choice;
    }
    // An adventure has no entries of its own, and only cites the books that it uses.
    if !folder.settings.uses.is_empty() || chapters.iter().any(|one| one.file.rule.gives_entries())
    {
        return false;
    }
    let marked = outlines.iter().flat_map(Outline::entries).count();
    if !folder.has_settings || marked == 0 && !has_implied(chapters, folder, declared) {
        return true;
    }
    // Marking a few headings corrects the guesses. Marking most says that the rest are only titles.
    let sections: usize = outlines.iter().map(|outline| outline.plans.len() - 1).sum();
    declared.is_empty() && marked * 2 < sections
}

/// Whether any note's `type` or folder gives it a kind that the book's own settings declare.
fn has_implied(chapters: &[Chapter], folder: &Folder, declared: &Taxonomy) -> bool {
    let is_implied = |one: &Chapter| implied_kind(&one.file, folder.is_vault, declared).is_some();
    !folder.settings.kinds.is_empty() && chapters.iter().any(is_implied)
}

/// The entries that a file's own marks, its front matter or a pattern give.
fn stated(file: &File, declared: &Taxonomy) -> Outline {
    let document = &file.document;
    let mut outline = Outline::new(document.headings.iter().map(|heading| heading.level));
    let skipped: Vec<String> = file.rule.skip.iter().map(|title| key(title)).collect();
    for (section, heading) in (1..).zip(&document.headings) {
        let classes = &heading.attributes.classes;
        let mut kinds = classes.iter().filter(|class| !LAYOUT_CLASSES.contains(&class.as_str()));
        let known = kinds.clone().find(|class| declared.find(class).is_some());
        outline.skipped[section] = heading.is_faulty
            || classes.iter().any(|class| is_exemption(class))
            || (!skipped.is_empty() && names_of(file, section).any(|name| skipped.contains(&name)));
        if let Some(kind) = known.or(kinds.find(|class| !is_exemption(class))) {
            outline.plans[section] = Some(heading_plan(document, heading, kind, Basis::Stated));
        }
    }
    let in_front = document.front_matter.iter().filter_map(|field| {
        let (label, level) = field.label.split_once('.')?;
        label.eq_ignore_ascii_case("headings").then_some((level, &field.value))
    });
    let in_rule = file.rule.headings.iter().map(|(level, kind)| (level.as_str(), kind));
    let sections = section_kinds(file, &outline);
    for (level, kind) in in_front.chain(in_rule) {
        for (section, heading) in (1..).zip(&document.headings) {
            // A section's own kind beats that of its level.
            if Some(heading.level) == heading_level(level) && sections[section].is_none() {
                mark(file, &mut outline, section, kind);
            }
        }
    }
    let in_front = file.values_of(Field::Kind).next().map(without_links);
    if let Some(kind) = in_front.or(file.rule.kind.clone()) {
        mark_file(file, &mut outline, &kind, declared);
    }
    outline
}

/// The keys by which the settings may call a section: its whole heading, and its plain name.
fn names_of(file: &File, section: usize) -> impl Iterator<Item = String> {
    let heading = &file.document.headings[section - 1];
    let plain = plain_name(&file.document, heading);
    [key(&heading.name)].into_iter().chain(plain.map(|name| key(&name)))
}

/// A warning for each title in `sections` or `skip` that no heading has.
pub fn idle_titles(folder: &Folder) -> Vec<Diagnostic> {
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
    let idle = titles.into_iter().filter(|title| !names.contains(&key(title)));
    let message = |title| format!("no heading is called `{title}`");
    idle.map(|title| quoting(&folder.main, &[], title, "no-heading", message(title))).collect()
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
            None if has_parts && guess::is_grouping(&headings[section - 1].name) => {
                within[section] = within[parents[section]];
            }
            None => kinds[section] = within[parents[section]],
        }
    }
    kinds
}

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

fn implied_kind(file: &File, is_vault: bool, declared: &Taxonomy) -> Option<String> {
    let of_type = file.values_of(Field::Type).next().map(without_links);
    let mut folders = file.name.rsplit('/').skip(1).filter(|_| is_vault);
    of_type
        .filter(|kind| declared.is_empty() || declared.find(kind).is_some())
        .or_else(|| folders.find_map(|name| kind_in_title(name, declared)))
}

/// A note is of its `type`, or in a vault of its folder's kind, unless it marks its own entries.
fn mark_implied(file: &File, outline: &mut Outline, is_vault: bool, declared: &Taxonomy) {
    if !outline.has_entries()
        && let Some(kind) = implied_kind(file, is_vault, declared)
    {
        mark_file(file, outline, &kind, declared);
    }
}

/// Makes entries of a file that holds one kind: of its headings if it is a list, or else of itself.
fn mark_file(file: &File, outline: &mut Outline, kind: &str, declared: &Taxonomy) {
    let headings = &file.document.headings;
    let is_same = |other: &str| {
        key(other) == key(kind)
            || declared.find(other).is_some_and(|own| declared.find(kind) == Some(own))
    };
    let is_marked =
        |section: &usize| outline.plans[*section].as_ref().is_some_and(|plan| is_same(&plan.kind));
    let marked_level =
        (1..outline.plans.len()).find(is_marked).map(|section| headings[section - 1].level);
    let is_foreign = !declared.is_empty() && declared.find(kind).is_none() && outline.has_entries();
    if file.format.has_rows() || is_foreign || (marked_level.is_some() && file.rule.kind.is_none())
    {
        return;
    }
    let titles = [file.stem()].into_iter().chain(headings.first().map(|one| one.name.clone()));
    let is_list = file.format == Format::Word
        || titles.filter_map(|title| kind_in_title(&title, declared)).any(|named| is_same(&named));
    // The shallowest level that repeats, or else the deepest.
    let repeats =
        |level: &usize| headings.iter().filter(|one| one.level == *level).nth(1).is_some();
    let list_level = (1..=9).find(repeats).or(headings.iter().map(|one| one.level).max());
    let Some(level) = marked_level.or(list_level.filter(|_| is_list)) else {
        outline.plans[0] = Some(file_plan(file, kind, Basis::Stated));
        return;
    };
    for section in (1..=headings.len()).filter(|section| headings[section - 1].level == level) {
        mark(file, outline, section, kind);
    }
}

fn advice(chapters: &[Chapter], outlines: &[Outline], folder: &Folder) -> Option<Diagnostic> {
    let is_guess =
        outlines.iter().flat_map(Outline::entries).any(|plan| plan.basis != Basis::Stated);
    // Settings that correct the guesses show that their author knows of them.
    let corrects =
        |one: &Chapter| !one.file.rule.sections.is_empty() || !one.file.rule.skip.is_empty();
    let is_known = folder.settings.guess.is_some() || chapters.iter().any(corrects);
    let message = match (chapters.len(), folder.has_settings) {
        (0, _) => {
            let message = "this rulebook has no Markdown files, Word files or spreadsheets";
            return Some(folder.main.error("no-files", message));
        }
        (_, false) => "there is no rulebook.toml, so the entries and their kinds were guessed",
        (_, true) if is_guess && !is_known => "nothing says what is an entry, so they were guessed",
        (_, true) => return None,
    };
    let help = "`truename check` says how well that went\n\
        to accept the guesses, put `guess = true` in rulebook.toml\n\
        to correct one, give its heading a kind, as in `## Dodge {.feat}`";
    Some(folder.main.error("guessed", message).help(help))
}
