//! What every page has: its head, the bar at its top, its foot, and links to entries.

use maud::{DOCTYPE, Markup, html};
use truename::rules::EntryId;

use super::{Pages, assets};

/// The second guard, after escaping: only the site's own files may load or run.
const POLICY: &str = "default-src 'none'; script-src 'self' file:; style-src 'self' file:; img-src 'self' file: data:; base-uri 'none'; form-action 'none'";

/// The foot of a page names so many licences. The front page's names them all.
const MOST_LICENCES: usize = 3;

impl Pages<'_> {
    /// A page that is one folder down.
    pub(super) fn page(&self, title: &str, description: &str, content: Markup) -> Markup {
        self.page_under("../", title, description, content)
    }

    /// `root` is the way from the page to the site's top folder.
    pub(super) fn page_under(
        &self,
        root: &str,
        title: &str,
        description: &str,
        content: Markup,
    ) -> Markup {
        let book = self.book.title();
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy"
                        content={ (POLICY) @if self.extra_script.is_some() { "; connect-src 'self'" } };
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    @if !description.is_empty() { meta name="description" content=(description); }
                    title { (title) @if title != book { " · " (book) } }
                    link rel="icon" href="data:,";
                    link rel="stylesheet" href={ (root) "assets/site.css" (*assets::VERSION) };
                    script src={ (root) "assets/site.js" (*assets::VERSION) } {}
                    @if let Some(script) = &self.extra_script { script src=(script) defer {} }
                }
                body {
                    a .skip href="#content" { "Skip to the text" }
                    header .bar {
                        a .book href={ (root) "index.html" } { (book) }
                    }
                    main #content { (content) }
                    (self.footer(root))
                }
            }
        }
    }

    fn footer(&self, root: &str) -> Markup {
        let licences = &self.catalogue.licences;
        let is_front_page = root.is_empty();
        let most = if is_front_page { licences.len() } else { MOST_LICENCES };
        html! {
            @if !licences.is_empty() {
                footer {
                    "Licence:"
                    @for licence in licences.iter().take(most) {
                        " " a href={ (root) (licence.address) } { (licence.title) }
                    }
                }
            }
        }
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
        let has_parent = self.rules.entry(entry).parent.is_some();
        html! {
            (self.link(entry))
            @if has_parent || self.catalogue.namesakes(entry).len() > 1 { " " small { (details(self, entry)) } }
        }
    }

    /// `class feature of Pilot, Deep Water`
    pub(super) fn about(&self, entry: EntryId) -> String {
        let mut about = self.rules.kind_name(entry).to_owned();
        let member_count = self.members(entry).len();
        if member_count > 1 {
            about += &format!(", {member_count} versions");
        }
        if let Some(parent) = self.parent_name(entry) {
            about += &format!(" of {parent}");
        }
        // Where a source is only a file's name, it is said only to tell namesakes apart.
        let is_needed =
            self.addresses.has_source(entry) || self.catalogue.namesakes(entry).len() > 1;
        let source = self.book.source_title(&self.rules.entry(entry).source);
        if is_needed && !source.is_empty() && source != self.book.title() {
            about += &format!(", {source}");
        }
        about
    }

    /// The name of an entry's parent, unless that is a draft.
    pub(super) fn parent_name(&self, entry: EntryId) -> Option<&str> {
        let parent = self.rules.entry(entry).parent?;
        self.book.is_public(parent).then(|| self.rules.entry(parent).name.as_str())
    }

    /// The entries that a stub stands for, without the drafts.
    pub(super) fn members(&self, stub: EntryId) -> Vec<EntryId> {
        self.rules.members(stub).iter().copied().filter(|&one| self.book.is_public(one)).collect()
    }
}

/// `1 entry` or `2 entries`.
pub fn count_of_entries(entries: usize) -> String {
    format!("{entries} {}", if entries == 1 { "entry" } else { "entries" })
}
