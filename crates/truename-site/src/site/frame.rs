//! What every page has: its head, the bar at its top, and links to entries.

use maud::{DOCTYPE, Markup, html};
use truename::rules::{EntryId, KindId, key, slug};

use super::Maker;
use crate::addresses::page_name;
use truename_books::Page;
use truename_books::encoded;

/// The second guard, after escaping: only the site's own files may load or run.
const POLICY: &str = "default-src 'none'; script-src 'self' file:; style-src 'self' file:; img-src 'self' file: data:; base-uri 'none'; form-action 'none'";

impl Maker<'_> {
    pub(super) fn page(
        &self,
        name: String,
        title: &str,
        description: &str,
        content: Markup,
    ) -> Page {
        let root = if name.contains('/') { "../" } else { "" };
        let book = self.book.title();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    @if !description.is_empty() { meta name="description" content=(description); }
                    title { (title) @if title != book { " · " (book) } }
                    link rel="icon" href="data:,";
                    link rel="stylesheet" href={ (root) "assets/site.css" };
                    script src={ (root) "assets/site.js" } {}
                }
                body {
                    a .skip href="#content" { "Skip to the text" }
                    header .bar {
                        a .book href={ (root) "index.html" } { (book) }
                    }
                    main #content { (content) }
                }
            }
        };
        Page { name, bytes: page.into_string().into_bytes() }
    }

    /// A link with some words, or the words alone if the entry is in a book with no site.
    pub(super) fn link_to(&self, entry: EntryId, words: &str) -> Markup {
        match self.addresses.link(entry) {
            Some(address) => html! { a href=(address) { (words) } },
            None => html! { (words) },
        }
    }

    pub(super) fn link(&self, entry: EntryId) -> Markup {
        self.link_to(entry, &self.rules.entry(entry).name)
    }

    /// A link, with what tells it from others of its name.
    pub(super) fn distinct_link(
        &self,
        entry: EntryId,
        details: fn(&Self, EntryId) -> String,
    ) -> Markup {
        let own = self.rules.entry(entry);
        let has_namesakes = self.namesakes.get(&key(&own.name)).is_some_and(|all| all.len() > 1);
        html! {
            (self.link(entry))
            @if has_namesakes || own.parent.is_some() { " " small { (details(self, entry)) } }
        }
    }

    pub(super) fn kind_page(&self, kind: KindId) -> String {
        page_name("indexes", &["kind", &slug(&self.rules.taxonomy().get(kind).name)])
    }

    pub(super) fn source_page(&self, entry: EntryId) -> String {
        let own = self.rules.entry(entry);
        page_name("indexes", &["source", &own.publisher, &own.source])
    }
}

/// A link to a page, from one that is a folder down.
pub fn up_to(name: &str) -> String {
    format!("../{}", encoded(name))
}
