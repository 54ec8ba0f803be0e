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

/// A longer list of links is folded away after so many.
const MOST_UNFOLDED: usize = 12;

impl Pages<'_> {
    pub(super) fn entry_page(&self, entry: EntryId) -> Markup {
        let (rules, own, members) = (self.rules, self.rules.entry(entry), self.members(entry));
        // The whole heading is an alias of a shorter name, and the text shows it.
        let aliases = own.aliases.iter().filter(|&alias| own.id_name.as_ref() != Some(alias));
        let aliases: Vec<String> = aliases.cloned().collect();
        // A stub stands for its members, here as in the text.
        let namesakes = self.catalogue.namesakes(entry).iter().copied();
        let namesakes = namesakes.filter(|&other| other != entry && rules.stub(other).is_none());
        let mut mentions = self.catalogue.mentioned_by(entry).to_vec();
        mentions.sort_by_key(|&one| (&rules.entry(one).name, one));
        let content = html! {
            article .entry {
                header {
                    (self.trail(entry))
                    h1 { (own.name) }
                    @if !aliases.is_empty() && members.is_empty() {
                        p .aside { "Also called " (join_list(&aliases, "or")) }
                    }
                    @if let Some(name) = &own.modifies { p .aside { "Modifies " (self.qualifier(entry, name)) } }
                    @if let Some(name) = &own.alternate { p .aside { "For " (self.qualifier(entry, name)) } }
                    @if members.len() > 1 { p .aside { (capitalise(&spell(members.len()))) " entries have this name." } }
                }
                .text { (self.entry_text(entry)) }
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
                    (self.related("Leads to", &self.neighbourhoods.next(entry)))
                    (self.related("Modified by", self.catalogue.modified_by(entry)))
                    (self.related("Mentioned in", &mentions))
                    (self.related("Same name", &namesakes.collect::<Vec<_>>()))
                }
                (self.diagram(entry))
            }
        };
        self.page(&own.name, &shortened(self.summary(entry), LONGEST_DESCRIPTION), content)
    }

    /// Its kind, what it is part of, the title that it is listed under, and its source.
    fn trail(&self, entry: EntryId) -> Markup {
        let own = self.rules.entry(entry);
        let mut ancestors: Vec<EntryId> = self.rules.ancestry(entry).skip(1).collect();
        ancestors.retain(|&ancestor| self.book.is_public(ancestor));
        let chapter = self.book.place(entry).map(|place| place.chapter);
        let kind = capitalise(self.rules.kind_name(entry));
        html! {
            nav .trail aria-label="Where this entry is" {
                a href=[self.catalogue.kinds.contains_key(&own.kind).then(|| up_to(&self.addresses.kind_page(own.kind)))] { (kind) }
                @for &ancestor in ancestors.iter().rev() { (self.link(ancestor)) }
                @if let Some((chapter, (section, title))) = chapter.zip(self.group(entry)) {
                    a href=[self.addresses.section_link(chapter, section)] { (title) }
                }
                @if let Some(page) = self.addresses.source_page(entry) {
                    a href=(up_to(&page)) { (self.book.source_title(&own.source)) }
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
        match leaf.wording.split_once(&leaf.name).filter(|_| !leaf.name.is_empty()) {
            Some((before, after)) => html! { (before) (self.link_to(target, &leaf.name)) (after) },
            None => self.link_to(target, &leaf.wording),
        }
    }

    fn related(&self, title: &str, entries: &[EntryId]) -> Markup {
        let list = |entries: &[EntryId]| {
            html! { ul { @for &entry in entries { li { (self.distinct_link(entry, Self::about)) } } } }
        };
        // Folding away one or two would save nothing.
        let shown = if entries.len() > MOST_UNFOLDED + 3 { MOST_UNFOLDED } else { entries.len() };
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
        let link = |other| self.addresses.link(other).filter(|_| other != entry).map(str::to_owned);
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
