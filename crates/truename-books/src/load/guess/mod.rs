//! Guessing the entries of a book that says little or nothing of them.
//!
//! 1. Each file is a note, a list or a chapter, by its title, its folder and its tags ([`files`]).
//! 2. Headings that only divide an entry, such as `Actions`, are set aside ([`shape`]).
//! 3. A title such as `Combat Feats` gives its kind to the headings under it. Any other heading is
//!    a topic ([`walk`]).
//! 4. Where a kind has a long list in the order of the alphabet, headings that look nothing like
//!    its members are topics after all. So in `spells.md`, `Range` is no spell.
//! 5. A file that mostly repeats the names in a plainer one only adds to them.
//!
//! ```text
//! # Feats          the file's title, which names a kind
//! ## Grit          a feat
//! ### Benefit      nothing: it only divides Grit
//! ```
//!
//! The numbers in these modules are judgements. Each is meant to be more than chance would give.

mod files;
mod shape;
mod walk;

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::key;
use truename::rules::Taxonomy;

use self::files::Folders;
use self::shape::Shape;

use self::walk::HeadingWalk;
use super::names::without_brackets;
use super::plan::{Basis, EntryPlan, Outline};
use super::stated::mark_sections;
use crate::chapter::{Chapter, FileRole};
use crate::read::titles::PLAIN_KIND;
use crate::threads::*;

/// A list of so many, in order, shows what a kind's entries look like. The parts of a chapter are
/// seldom so many, and are not in the order of the alphabet.
const LONG_LIST: usize = 20;

/// So many notes of an unknown kind show it to be a real one. Fewer may be a folder of essays.
const FEWEST_OF_NEW_KIND: usize = 8;

/// A file that repeats fewer names than this is no supplement, since any two lists may share a few.
const FEWEST_REPEATED: usize = 5;

pub fn guess(chapters: &[Chapter], outlines: &mut [Outline], is_vault: bool, declared: &Taxonomy) {
    let folders = Folders::new(chapters, declared);
    let is_alone = chapters.len() == 1;
    let walks = chapters.par_iter().zip(outlines.par_iter_mut()).map(|(chapter, outline)| {
        let file = &*chapter.file;
        if chapter.role != FileRole::Content || file.format.has_rows() {
            return None;
        }
        outline.is_guessed = true;
        let shape = Shape::of(file, outline, declared);
        mark_sections(file, outline);
        let kind = files::guess(file, outline, &shape, &folders, is_vault, is_alone);
        Some(HeadingWalk::new(file, outline, shape, kind, declared))
    });
    let walks: Vec<Option<HeadingWalk>> = walks.collect();
    let notes = count_notes(outlines);
    let mut listed: FxHashSet<String> =
        walks.iter().flatten().flat_map(HeadingWalk::kinds_with_long_lists).collect();
    for (kind, &count) in &notes {
        if count >= LONG_LIST {
            listed.insert(kind.clone());
        }
    }
    walks.into_par_iter().zip(outlines.par_iter_mut()).for_each(|(walk, outline)| {
        if let Some(walk) = walk {
            walk.finish(outline, &listed);
        }
    });
    promote_common_kinds(outlines, &notes);
    set_supplements_apart(outlines);
}

/// How many notes there are of each kind.
fn count_notes(outlines: &[Outline]) -> FxHashMap<String, usize> {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for note in outlines.iter().filter_map(|outline| outline.plans[0].as_ref()) {
        if note.basis != Basis::Title && note.kind != PLAIN_KIND {
            *counts.entry(note.kind.clone()).or_default() += 1;
        }
    }
    counts
}

/// A folder of forty `Adventures` holds things of one kind, though it is not a known one. Each
/// stands alone, so the monsters that one lists mean nothing in another.
fn promote_common_kinds(outlines: &mut [Outline], notes: &FxHashMap<String, usize>) {
    for outline in outlines {
        let [Some(note), parts @ ..] = &mut outline.plans[..] else { continue };
        if note.basis != Basis::Topic
            || notes.get(&note.kind).is_none_or(|&count| count < FEWEST_OF_NEW_KIND)
        {
            continue;
        }
        note.basis = Basis::Rule;
        for part in parts.iter_mut().flatten().filter(|part| part.basis == Basis::Rule) {
            (part.kind, part.basis) = (PLAIN_KIND.to_owned(), Basis::Topic);
        }
    }
}

/// `Epic Skills` has a heading for most skills, which says more of each. Those become a special
/// sort of skill, so that a bare name means the plain one.
fn set_supplements_apart(outlines: &mut [Outline]) {
    let is_listed = |plan: &&EntryPlan| plan.basis == Basis::Rule && plan.attributes.is_none();
    let name = |plan: &EntryPlan| (plan.kind.clone(), key(without_brackets(&plan.name)));
    let plain = outlines.iter().filter(|outline| outline.qualifier.is_empty());
    let plain: FxHashSet<_> =
        plain.flat_map(Outline::entries).filter(is_listed).map(name).collect();
    for outline in outlines.iter_mut().filter(|outline| !outline.qualifier.is_empty()) {
        let own = outline.entries().filter(is_listed).count();
        let repeated =
            outline.entries().filter(is_listed).filter(|plan| plain.contains(&name(plan))).count();
        let is_supplement = repeated >= FEWEST_REPEATED && repeated * 2 >= own;
        for plan in outline.plans.iter_mut().flatten() {
            if plan.basis != Basis::Rule || !plain.contains(&name(plan)) {
                continue;
            }
            plan.rank = 1;
            if is_supplement {
                let special = format!("{} {}", outline.qualifier, plan.kind);
                plan.sort_of = Some(std::mem::replace(&mut plan.kind, special));
            }
        }
    }
}
