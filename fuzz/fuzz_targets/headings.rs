//! A heading's attributes, and then the file round it: as Markdown, as a note and as a spreadsheet.
#![no_main]

use std::path::Path;

use libfuzzer_sys::fuzz_target;
use truename_books::{Book, Files, LinkStyle, MarkdownOptions};
use truename_books::internal::{json};
use truename_site::{Site, SiteOptions};

const OTHERS: &str =
    "# Sea Legs {.feat}\n# Brawn {.score}\n# Pilot {.class}\n## Weather Eye {.class-feature}";

fuzz_target!(|text: &str| {
    let mut letters = text.chars();
    let (name, text) = match letters.next().map_or(0, |first| u32::from(first) % 4) {
        0 => ("a.md", format!("# Trial {{{}", letters.as_str())),
        1 => ("a.md", letters.as_str().to_owned()),
        2 => ("Feats/a.md", letters.as_str().to_owned()),
        _ => ("feats.csv", format!("name,{}", letters.as_str())),
    };
    let files = Files::from_iter([(".obsidian/a", ""), ("others.md", OTHERS), (name, &text)]);
    let found = Book::load(&files).map(|book| {
        let linked = book.link();
        json::entries(&linked, false, std::io::sink()).expect("a sink takes everything");
        linked.pages(&MarkdownOptions {
            style: LinkStyle::Wiki,
            first_only: false,
            folder: Path::new("/"),
        });
        let site = Site::build(&linked, SiteOptions::default());
        assert!(site.pages().iter().all(|page| !page.name.contains("..")));
        book.entries().for_each(|entry| drop(book.text(entry)));
        linked.warnings()
    });
    found.unwrap_or_else(|errors| errors).iter().for_each(|one| drop(files.render(one, false)));
});
