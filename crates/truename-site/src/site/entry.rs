//! The page of an entry or a stub.

use maud::{Markup, html};
use truename::internal::{capitalise, join_list};
use truename::names::numbers::spell;
use truename::rules::{EntryId, Leaf, Tree};

use super::Pages;
use super::summary::shortened;
use crate::addresses::up_to;

/// A search engine shows about this many bytes of a page's description.
const LONGEST_DESCRIPTION: usize = 160;

/// A longer list of links is folded away after so many, so that the lists below it stay in sight.
const MOST_UNFOLDED: usize = 12;
/// Folding away fewer than this would save nothing.
const FEWEST_FOLDED: usize = 4;

impl Pages<'_> {
    pub(super) fn entry_page(&self, entry: EntryId) -> Markup {
        let content = html! {
            article .entry {
                (self.header(entry))
                .text { (self.entry_text(entry)) }
                (self.sidebar(entry))
                (self.diagram(entry))
            }
        };
        let description = shortened(self.summary(entry), LONGEST_DESCRIPTION);
        self.page(&self.rules.entry(entry).name, &description, content)
    }

    fn header(&self, id: EntryId) -> Markup {
        let (entry, member_count) = (self.rules.entry(id), self.members(id).len());
        let mut aliases = entry.aliases.clone();
        // The whole heading is an alias of a shorter name, and the text shows it.
        aliases.retain(|alias| entry.id_name.as_ref() != Some(alias));
        html! {
            header {
                (self.trail(id))
                h1 { (entry.name) }
                @if !aliases.is_empty() && member_count == 0 {
                    p .aside { "Also called " (join_list(&aliases, "or")) }
                }
                @if let Some(name) = &entry.modifies {
                    p .aside { "Modifies " (self.qualifier(id, name)) }
                }
                @if let Some(name) = &entry.alternate {
                    p .aside { "For " (self.qualifier(id, name)) }
                }
                @if member_count > 1 {
                    p .aside { (capitalise(&spell(member_count))) " entries have this name." }
                }
            }
        }
    }

    fn sidebar(&self, entry: EntryId) -> Markup {
        let mut mentions = self.catalogue.mentioned_by(entry).to_vec();
        mentions.sort_by_key(|&one| (&self.rules.entry(one).name, one));
        let mut namesakes = self.catalogue.namesakes(entry).to_vec();
        // A stub stands for its members, here as in the text.
        namesakes.retain(|&other| other != entry && self.rules.stub(other).is_none());
        html! {
            aside {
                @if let Some(tree) = self.book.prerequisites(entry) {
                    section .prerequisites {
                        h2 { "Prerequisites" }
                        @match tree {
                            Tree::All(parts) => (self.outline(parts)),
                            tree => (self.outline(std::slice::from_ref(tree))),
                        }
                    }
                }
                (self.related("Leads to", self.neighbourhoods.needing(entry)))
                (self.related("Modified by", self.catalogue.modified_by(entry)))
                (self.related("Mentioned in", &mentions))
                (self.related("Same name", &namesakes))
            }
        }
    }

    /// Its kind, what it is part of, the title that it is listed under, and its source.
    fn trail(&self, id: EntryId) -> Markup {
        let entry = self.rules.entry(id);
        let mut ancestors: Vec<EntryId> = self.rules.ancestry(id).skip(1).collect();
        ancestors.retain(|&ancestor| self.book.is_public(ancestor));
        let has_index = self.catalogue.kinds.contains_key(&entry.kind);
        let index = has_index.then(|| up_to(&self.addresses.kind_page(entry.kind)));
        html! {
            nav .trail aria-label="Where this entry is" {
                a href=[index] { (capitalise(self.rules.kind_name(id))) }
                @for &ancestor in ancestors.iter().rev() { (self.link(ancestor)) }
                @if let (Some(place), Some((section, title))) = (self.book.place(id), self.group(id)) {
                    a href=[self.addresses.section_link(place.chapter, section)] { (title) }
                }
                @if let Some(page) = self.addresses.source_page(id) {
                    a href=(up_to(&page)) { (self.book.source_title(&entry.source)) }
                }
            }
        }
    }

    /// The name of what an entry modifies or is for.
    fn qualifier(&self, entry: EntryId, name: &str) -> Markup {
        match self.catalogue.meant_by(self.book, entry, name) {
            Some(meant) => self.link_to(meant, name),
            None => html! { (name) },
        }
    }

    fn outline(&self, parts: &[Tree]) -> Markup {
        html! {
            ul {
                @for part in parts {
                    li {
                        @match part {
                            Tree::Leaf(leaf) => (self.requirement(leaf)),
                            Tree::All(parts) => { em { "all of" } (self.outline(parts)) },
                            Tree::Any(count, parts) => { em { (spell(*count)) " of" } (self.outline(parts)) },
                        }
                    }
                }
            }
        }
    }

    fn requirement(&self, leaf: &Leaf) -> Markup {
        let Some(target) = leaf.target.found() else { return html! { (leaf.wording) } };
        match leaf.wording.split_once(&leaf.name) {
            Some((before, after)) if !leaf.name.is_empty() => {
                html! { (before) (self.link_to(target, &leaf.name)) (after) }
            }
            _ => self.link_to(target, &leaf.wording),
        }
    }

    fn related(&self, title: &str, entries: &[EntryId]) -> Markup {
        let list = |entries: &[EntryId]| {
            html! { ul { @for &entry in entries { li { (self.distinct_link(entry, Self::about)) } } } }
        };
        let is_long = entries.len() >= MOST_UNFOLDED + FEWEST_FOLDED;
        let shown = if is_long { MOST_UNFOLDED } else { entries.len() };
        let (first, rest) = entries.split_at(shown);
        html! {
            @if !entries.is_empty() {
                section {
                    h2 { (title) }
                    (list(first))
                    @if !rest.is_empty() { details { summary { (rest.len()) " more" } (list(rest)) } }
                }
            }
        }
    }

    fn diagram(&self, entry: EntryId) -> Markup {
        let link = |other| {
            if other == entry { None } else { self.addresses.link(other).map(str::to_owned) }
        };
        let diagram = self.neighbourhoods.around(entry, &link);
        html! {
            @if !diagram.is_empty() {
                figure .diagram {
                    h2 { "Diagram" }
                    label .fit { input type="checkbox"; " Fit to the page" }
                    (diagram.figure())
                    figcaption {
                        "An arrow leads from a requirement to what needs it"
                        @if diagram.has_options() { ", and a dashed one is an option among several" }
                        ". Later entries may need more than is shown."
                    }
                }
            }
        }
    }
}
