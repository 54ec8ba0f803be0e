//! The site's style and script, and the data behind its search and previews.
//!
//! A page that is opened from disk may load a script but may not fetch a file, so the data are
//! scripts, each loaded when it is first wanted.

use serde_json::{Map, Value, json};

use super::Maker;
use crate::addresses::fingerprint;
use truename_books::Page;
use truename_books::encoded;

/// How many files the previews are spread over. `site.js` has the same number.
const PREVIEW_FILES: u32 = 64;

impl Maker<'_> {
    pub(super) fn scripts(&self) -> Vec<Page> {
        let mut names = Vec::new();
        let mut previews = vec![Map::new(); PREVIEW_FILES as usize];
        for &entry in &self.entries {
            let (own, about) = (self.rules.entry(entry), self.book.describe(entry));
            let page = encoded(self.addresses.page(entry).trim_start_matches("entries/"));
            // Among equals, whole entries come before their parts, and plain kinds before special.
            let rank = 10 * self.rules.ancestry(entry).count()
                + self.rules.taxonomy().lineage(own.kind).len();
            // A stub's aliases are its members', which may be drafts.
            let aliases = if self.rules.members(entry).is_empty() { &own.aliases[..] } else { &[] };
            names.push(json!([own.name, about, page, rank, aliases]));
            let needs = self.book.prerequisites(entry).map(|tree| tree.wording());
            let summary = self.bodies.get(&entry).map(|body| &body.summary);
            let file = fingerprint(page.as_bytes()) % PREVIEW_FILES;
            previews[file as usize].insert(page, json!([own.name, about, needs, summary]));
        }
        let data = |name: String, value: Value| Page {
            bytes: format!("truename.receive({}, {value});\n", json!(name)).into_bytes(),
            name: format!("assets/{name}.js"),
        };
        let fixed =
            |name: &str, text: &str| Page { name: format!("assets/{name}"), bytes: text.into() };
        let mut pages = vec![
            fixed("site.css", include_str!("../../data/site.css")),
            fixed("site.js", include_str!("../../data/site.js")),
            data("names".to_owned(), names.into()),
        ];
        let previews = previews.into_iter().enumerate().filter(|(_, part)| !part.is_empty());
        pages.extend(previews.map(|(at, part)| data(format!("previews-{at}"), part.into())));
        pages
    }
}
