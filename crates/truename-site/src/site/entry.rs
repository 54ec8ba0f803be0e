//! The page of an entry or a stub.

use maud::{Markup, PreEscaped, html};
use truename::names::numbers::spell;
use truename::names::{capitalise, join_list};
use truename::rules::{EntryId, Leaf, Tree, key};

use super::Maker;
use super::frame::up_to;
use truename_books::Page;

/// A longer list of links is folded away after so many.
const MOST_UNFOLDED: usize = 12;

impl Maker<'_> {
    pub(super) fn entry_page(&self, entry: EntryId) -> Page {
        let (rules, own, body) = (self.rules, self.rules.entry(entry), self.bodies.get(&entry));
        let members = rules.members(entry).iter().copied();
        let members: Vec<EntryId> = members.filter(|&one| self.book.is_public(one)).collect();
        // The whole heading is an alias of a shorter name, and the text shows it.
        let aliases = own.aliases.iter().filter(|&alias| own.id_name.as_ref() != Some(alias));
        let aliases: Vec<String> = aliases.cloned().collect();
        let children = self.children.get(&entry).map_or(&[][..], Vec::as_slice);
        let mut ancestors: Vec<EntryId> = rules.ancestry(entry).skip(1).collect();
        ancestors.reverse();
        // A stub stands for its members, here as in the text.
        let namesakes = self.namesakes[&key(&own.name)].iter().copied();
        let namesakes = namesakes.filter(|&other| other != entry && rules.stub(other).is_none());
        let mut mentions = self.mentioned_by.get(&entry).cloned().unwrap_or_default();
        mentions.sort_by_key(|&one| (&rules.entry(one).name, one));
        let content = html! {
            article .entry {
                header {
                    nav .trail aria-label="Where this entry is" {
                        a href=(up_to(&self.kind_page(own.kind))) { (capitalise(rules.kind_name(entry))) }
                        @for &ancestor in &ancestors { (self.link(ancestor)) }
                        @if members.is_empty() {
                            a href=(up_to(&self.source_page(entry))) { (self.book.source_title(&own.source)) }
                        }
                    }
                    h1 { (own.name) }
                    @if !aliases.is_empty() && members.is_empty() {
                        p .aside { "Also called " (join_list(&aliases, "or")) }
                    }
                    @if let Some(modified) = &own.modifies { p .aside { "Modifies " (modified) } }
                    @if let Some(alternate) = &own.alternate { p .aside { "For " (alternate) } }
                }
                .text {
                    @if let Some(body) = body { (PreEscaped(&body.html)) }
                    @if !members.is_empty() {
                        @if members.len() > 1 { p { (capitalise(&spell(members.len()))) " entries have this name." } }
                        (self.summaries(&members, true))
                    }
                    @if !children.is_empty() { (self.summaries(children, false)) }
                }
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
                    (self.related("Mentioned in", &mentions))
                    (self.related("Same name", &namesakes.collect::<Vec<_>>()))
                }
                (self.diagram(entry))
            }
        };
        self.page(
            self.addresses.page(entry),
            &own.name,
            body.map_or("", |body| &body.summary),
            content,
        )
    }

    fn summaries(&self, entries: &[EntryId], are_alike: bool) -> Markup {
        html! {
            dl .parts {
                @for &entry in entries {
                    dt {
                        (self.link(entry)) " "
                        small { @if are_alike { (self.book.describe(entry)) } @else { (self.rules.kind_name(entry)) } }
                    }
                    dd { @if let Some(body) = self.bodies.get(&entry) { (body.summary) } }
                }
            }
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
            html! { ul { @for &entry in entries { li { (self.distinct_link(entry, |site, entry| site.book.describe(entry))) } } } }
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
        let link = |other| self.addresses.link(other).filter(|_| other != entry);
        let diagram = self.neighbourhoods.around(entry, &link);
        html! {
            @if !diagram.is_empty() {
                figure .diagram {
                    h2 { "Diagram" }
                    .canvas { (diagram.markup()) }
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
