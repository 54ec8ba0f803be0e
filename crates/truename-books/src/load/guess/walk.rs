//! The walk down a file's headings, which hands each title's kind to the headings under it.
//!
//! Each heading is given a [`Scope`] by the one above it, and is taken for the first of these that
//! fits:
//!
//! 1. What the author has marked it as, or has tagged it as: `Blinded [Condition]`.
//! 2. The title of a list, if it names a kind and has headings under it.
//! 3. Nothing, if it is skipped or only sorts the headings under it.
//! 4. An entry of its scope's kind, if it looks like one.
//! 5. A topic, or within an entry a mere title.
//!
//! Under `# Spells`, the heading `## 1st Level` is nothing and hands its scope on. So `### Gust` is
//! a spell.

use rustc_hash::FxHashSet;
use truename::internal::key;
use truename::rules::Taxonomy;

use super::LONG_LIST;
use super::shape::{Shape, begins_with_table, has_stat_block};
use crate::load::names::{heading_plan, is_grouping, is_step};
use crate::load::plan::{Basis, Outline, TITLE_KIND};
use crate::read::file::File;
use crate::read::titles::{Named, PLAIN_KIND, kind_of_parts, known_kind};

/// What a section hands to the headings under it.
#[derive(Clone, Default)]
struct Scope {
    /// The kind that they are, if they are entries.
    kind: Option<Named>,
    /// Whether that kind is named by the section's own title, and not by one further up.
    is_direct: bool,
    /// The kind of the rule or note that they are within.
    within: Option<String>,
}

/// What a heading is taken for.
enum Guess {
    Nothing,
    Title,
    Topic,
    Entry(Named),
}

pub struct HeadingWalk<'a> {
    file: &'a File,
    declared: &'a Taxonomy,
    shape: Shape,
    top: Scope,
    /// For each section, whether it is skipped, and the kind that the author has given it.
    given: Vec<(bool, Option<String>)>,
}

fn known(kind: &str) -> Named {
    Named { kind: kind.to_owned(), is_known: true, qualifier: String::new() }
}

impl<'a> HeadingWalk<'a> {
    pub fn new(
        file: &'a File,
        outline: &Outline,
        shape: Shape,
        listed: Option<Named>,
        declared: &'a Taxonomy,
    ) -> Self {
        let top = match outline.plans[0].as_ref().filter(|plan| plan.basis != Basis::Title) {
            Some(note) => Self::inside(&note.kind),
            None => Scope { kind: listed, is_direct: true, within: None },
        };
        let kinds = outline.plans.iter().map(|plan| plan.as_ref().map(|plan| plan.kind.clone()));
        let given = outline.skipped.iter().copied().zip(kinds).collect();
        Self { file, declared, shape, top, given }
    }

    /// The scope within an entry of some kind.
    fn inside(kind: &str) -> Scope {
        Scope {
            kind: kind_of_parts(kind).map(known),
            is_direct: true,
            within: Some(kind.to_owned()),
        }
    }

    /// The kinds that have a long list here, if every heading that might be an entry is taken for
    /// one.
    pub fn kinds_with_long_lists(&self) -> FxHashSet<String> {
        let mut kinds = FxHashSet::default();
        if self.given.len() <= LONG_LIST {
            return kinds;
        }
        for (section, guess) in (1..).zip(self.guesses(&FxHashSet::default())) {
            if let Guess::Entry(named) = guess
                && self.is_in_long_list(section)
            {
                kinds.insert(named.kind);
            }
        }
        kinds
    }

    fn is_in_long_list(&self, section: usize) -> bool {
        let siblings = self.shape.siblings(section);
        siblings.count >= LONG_LIST && siblings.is_sorted()
    }

    /// Plans each heading. `listed` are the kinds that have a long list somewhere in the book.
    pub fn finish(self, outline: &mut Outline, listed: &FxHashSet<String>) {
        let document = &self.file.document;
        for (section, guess) in (1..).zip(self.guesses(listed)) {
            let named = self.shape.named[section].as_ref().filter(|named| named.is_known);
            outline.listed_kinds[section] = match (&guess, named) {
                (Guess::Entry(_), _) => None,
                (_, Some(named)) => Some(named.kind.clone()),
                (_, None) => outline.listed_kinds[self.shape.parents[section]].clone(),
            };
            let (kind, basis) = match &guess {
                Guess::Nothing => continue,
                Guess::Title => (TITLE_KIND, Basis::Title),
                Guess::Topic => (PLAIN_KIND, Basis::Topic),
                Guess::Entry(named) if named.is_known || self.is_in_long_list(section) => {
                    (named.kind.as_str(), Basis::Rule)
                }
                Guess::Entry(named) => (named.kind.as_str(), Basis::Topic),
            };
            let heading = &document.headings[section - 1];
            outline.plans[section] = Some(heading_plan(document, heading, kind, basis));
        }
    }

    /// A guess for each heading.
    fn guesses(&self, listed: &FxHashSet<String>) -> Vec<Guess> {
        let mut scopes = vec![self.top.clone()];
        let mut guesses = Vec::new();
        for section in 1..self.given.len() {
            let (guess, scope) = self.guess(section, &scopes[self.shape.parents[section]], listed);
            guesses.push(guess);
            scopes.push(scope);
        }
        guesses
    }

    fn guess(&self, section: usize, around: &Scope, listed: &FxHashSet<String>) -> (Guess, Scope) {
        let name = &self.file.document.headings[section - 1].name;
        let (is_skipped, given) = &self.given[section];
        if let Some(kind) = given {
            return (Guess::Nothing, Self::inside(kind));
        }

        if !is_skipped && let Some(kind) = self.kind_in_tag(name) {
            return (Guess::Entry(known(&kind)), Self::inside(&kind));
        }
        if let Some(named) = self.kind_listed(section, around) {
            let title = if *is_skipped { Guess::Nothing } else { Guess::Title };
            return (
                title,
                Scope { kind: Some(named), is_direct: true, within: around.within.clone() },
            );
        }
        if *is_skipped || is_step(name) || (self.shape.has_parts[section] && is_grouping(name)) {
            return (Guess::Nothing, around.clone());
        }
        // Whatever a long list is called, it is of its chapter's kind. A class's parts are not.
        let has_long_list = self.shape.has_parts[section] && self.is_in_long_list(section + 1);
        let is_plain = |named: &Named| named.is_known && kind_of_parts(&named.kind).is_none();
        if has_long_list && around.kind.as_ref().is_some_and(is_plain) {
            return (Guess::Title, Scope { is_direct: true, ..around.clone() });
        }
        if let Some(named) = self.kind_of_entry(section, around, listed) {
            let scope = if named.is_known { Self::inside(&named.kind) } else { Scope::default() };
            return (Guess::Entry(named), scope);
        }
        // A list may lie deeper in a known kind's chapter.
        let kind = around.kind.clone().filter(|named| named.is_known);
        let scope = Scope { kind, is_direct: false, within: around.within.clone() };
        (if around.within.is_some() { Guess::Title } else { Guess::Topic }, scope)
    }

    /// `Blinded [Condition]`
    fn kind_in_tag(&self, name: &str) -> Option<String> {
        let (_, tag) = name.strip_suffix(']')?.rsplit_once(" [")?;
        known_kind(&key(tag), self.declared)
    }

    /// The kind of the headings under this one, if it is the title of a list.
    fn kind_listed(&self, section: usize, around: &Scope) -> Option<Named> {
        if !self.shape.has_parts[section] {
            return None;
        }
        let named = self.shape.named[section].as_ref()?;
        let outer = around.kind.as_ref().filter(|outer| outer.is_known);
        if !named.is_known {
            // Under `Monsters`, `Angels` are monsters.
            let is_new = outer.is_none() && around.within.is_none();
            return if is_new { Some(named.clone()) } else { None };
        }
        // In a list of feats, `Extra Spells` is a feat.
        let is_other = outer.is_some_and(|outer| outer.kind != named.kind);
        let is_member =
            is_other && !named.qualifier.is_empty() && self.shape.siblings(section).is_list();
        let parts = around.within.as_deref().and_then(kind_of_parts);
        match parts {
            Some(parts) if named.kind == "feature" => Some(known(parts)),
            _ if is_member && around.within.is_none() && !self.is_among_titles(section) => None,
            _ => Some(named.clone()),
        }
    }

    /// Whether the next heading of its level names a known kind too.
    fn is_among_titles(&self, section: usize) -> bool {
        let parents = &self.shape.parents;
        let next = (section + 1..parents.len()).find(|&later| parents[later] < section);
        next.and_then(|next| self.shape.named[next].as_ref()).is_some_and(|named| named.is_known)
    }

    /// The kind of a heading, if it is taken for an entry.
    fn kind_of_entry(
        &self,
        section: usize,
        around: &Scope,
        listed: &FxHashSet<String>,
    ) -> Option<Named> {
        let (document, siblings) = (&self.file.document, self.shape.siblings(section));
        let Some(named) = &around.kind else {
            // A monster with a stat block of its own, under the heading of its family.
            let family = around.within.as_deref().filter(|kind| listed.contains(*kind))?;
            return if has_stat_block(document, section) { Some(known(family)) } else { None };
        };
        // `Bard Spells` is no spell, though no heading lies under it.
        let own = self.shape.named[section].as_ref();
        if own.is_some_and(|own| own.is_known && own.kind == named.kind) {
            return None;
        }
        // `Tools`, over a table of them, is no item.
        if own.is_some() && !siblings.is_list() && begins_with_table(document, section) {
            return None;
        }
        if around.within.is_none()
            && let Some(kind) = &siblings.ending
        {
            return Some(known(kind));
        }
        // One or two headings are too few to show any order.
        let is_leaf = !self.shape.has_parts[section];
        let looks_like_entry = siblings.is_list()
            || (siblings.is_sorted() && around.is_direct)
            || has_stat_block(document, section)
            || (around.is_direct && is_leaf && siblings.count <= 2);
        // A book that keeps its entries in long lists has topics elsewhere, except within a class.
        let is_doubted = around.within.as_deref().and_then(kind_of_parts).is_none()
            && (listed.contains(&named.kind) || (siblings.is_chapter() && !listed.is_empty()));
        if looks_like_entry || (around.is_direct && !is_doubted) {
            Some(named.clone())
        } else {
            None
        }
    }
}
