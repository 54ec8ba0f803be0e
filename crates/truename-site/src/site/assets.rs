//! The site's style sheet and script, which are the same for every book.

use std::sync::LazyLock;

use truename_books::Page;

use crate::addresses::hex_fingerprint;

const STYLE: &str = concat!(
    include_str!("../../data/styles/base.css"),
    include_str!("../../data/styles/bar.css"),
    include_str!("../../data/styles/text.css"),
    include_str!("../../data/styles/diagram.css"),
    include_str!("../../data/styles/indexes.css"),
    include_str!("../../data/styles/print.css"),
);

/// A page on disk cannot load modules, so the parts are joined in one scope.
const SCRIPT: &str = concat!(
    "\"use strict\";\n(() => {\n",
    include_str!("../../data/scripts/elements.js"),
    include_str!("../../data/scripts/data.js"),
    include_str!("../../data/scripts/words.js"),
    include_str!("../../data/scripts/matching.js"),
    include_str!("../../data/scripts/search.js"),
    include_str!("../../data/scripts/previews.js"),
    include_str!("../../data/scripts/sorting.js"),
    include_str!("../../data/scripts/filters.js"),
    include_str!("../../data/scripts/table.js"),
    include_str!("../../data/scripts/folds.js"),
    include_str!("../../data/scripts/diagram.js"),
    include_str!("../../data/scripts/theme.js"),
    include_str!("../../data/scripts/start.js"),
    "})();\n",
);

/// What a page adds to their addresses, so that no browser keeps those of an older truename.
pub static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("?v={}", hex_fingerprint([STYLE, SCRIPT].concat().as_bytes())));

pub fn files() -> [Page; 2] {
    [("assets/site.css", STYLE), ("assets/site.js", SCRIPT)]
        .map(|(name, text)| Page { name: name.to_owned(), bytes: text.into() })
}
