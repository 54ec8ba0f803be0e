//! Deciding which sections of a book's files are entries.
//!
//! What the author has [`stated`] comes first. If that leaves most of the book unexplained, the
//! rest is [guessed](guess). So with an empty `rulebook.toml`, marking one heading of a hundred
//! only corrects the guesses, where marking sixty says that the other forty are mere titles.

use truename::names::Diagnostic;
use truename::rules::Taxonomy;

use super::plan::{Basis, Outline};
use super::{guess, stated};
use crate::chapter::{Chapter, FileRole};
use crate::read::file::Format;
use crate::read::files::Folder;
use crate::read::titles::kind_in_title;
use crate::threads::*;

/// The outline of each of a folder's chapters. If anything was guessed, `advice` is told how to do
/// better.
pub fn outlines(
    chapters: &[Chapter],
    folder: &Folder,
    declared: &Taxonomy,
    advice: &mut Vec<Diagnostic>,
) -> Vec<Outline> {
    let outlines = chapters.par_iter().map(|chapter| stated::outline(&chapter.file, declared));
    let mut outlines: Vec<Outline> = outlines.collect();
    if should_guess(chapters, &outlines, folder, declared) {
        guess::guess(chapters, &mut outlines, folder.is_vault, declared);
    } else {
        for (chapter, outline) in chapters.iter().zip(&mut outlines) {
            stated::mark_sections(&chapter.file, outline);
            if chapter.role == FileRole::Content {
                stated::mark_implied(&chapter.file, outline, folder.is_vault, declared);
            }
        }
    }
    advice.extend(guess_warning(chapters, &outlines, folder));
    outlines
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
    if !folder.has_settings || (marked == 0 && !has_implied(chapters, folder, declared)) {
        return true;
    }
    if has_unmarked_chapters_beside_sheets(chapters, outlines, declared)
        && !has_implied(chapters, folder, declared)
    {
        return true;
    }
    // Marking a few headings corrects the guesses. Marking most says that the rest are only titles.
    let sections: usize = outlines.iter().map(|outline| outline.plans.len() - 1).sum();
    declared.is_empty() && marked * 2 < sections
}

/// Whether only spreadsheets have entries, though some other file with headings is named for a
/// kind. Adding `items.csv` to a book must not take away the feats in its `feats.md`.
fn has_unmarked_chapters_beside_sheets(
    chapters: &[Chapter],
    outlines: &[Outline],
    declared: &Taxonomy,
) -> bool {
    let mut is_any_named_for_a_kind = false;
    for (chapter, outline) in chapters.iter().zip(outlines) {
        let file = &chapter.file;
        if matches!(file.format, Format::Sheet | Format::Workbook) {
            continue;
        }
        if outline.entries().next().is_some() {
            return false;
        }
        is_any_named_for_a_kind |=
            file.document.headings.len() > 1 && kind_in_title(&file.stem(), declared).is_some();
    }
    is_any_named_for_a_kind
}

/// Whether any note's `type` or folder gives it a kind that the book's own settings declare.
fn has_implied(chapters: &[Chapter], folder: &Folder, declared: &Taxonomy) -> bool {
    let is_implied =
        |one: &Chapter| stated::implied_kind(&one.file, folder.is_vault, declared).is_some();
    !folder.settings.kinds.is_empty() && chapters.iter().any(is_implied)
}

fn guess_warning(
    chapters: &[Chapter],
    outlines: &[Outline],
    folder: &Folder,
) -> Option<Diagnostic> {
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
