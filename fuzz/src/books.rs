//! Taking a rulebook through every stage.

use std::io::{Cursor, Write};
use std::path::Path;

use truename_books::internal::{WordOptions, json};
use truename_books::{Book, Files, LinkStyle, MarkdownOptions};
use truename_site::{Site, SiteOptions};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Entries for the fuzzed file to mention.
pub const OTHERS: &str =
    "# Sea Legs {.feat}\n# Brawn {.score}\n# Pilot {.class}\n## Weather Eye {.class-feature}";

/// Loads, links and writes a book, and shows what is wrong with it.
pub fn link(files: &Files) {
    let diagnostics = match Book::load(files) {
        Ok(book) => {
            let linked = book.link();
            json::entries(&linked, false, std::io::sink()).expect("a sink takes everything");
            let folder = Path::new("/");
            linked.pages(&MarkdownOptions { style: LinkStyle::Wiki, first_only: false, folder });
            linked.word_copies(&WordOptions { first_only: false, page_references: None }).ok();
            let site = Site::build(&linked, SiteOptions::default());
            assert!(site.pages().iter().all(|page| !page.name.contains("..")));
            for entry in book.entries() {
                book.text(entry);
            }
            linked.warnings()
        }
        Err(errors) => errors.into(),
    };
    for diagnostic in &diagnostics {
        files.render(diagnostic, false);
    }
}

/// Links an Office file of these parts. Zipping it here lets the fuzzer work on the XML.
pub fn link_office_file<'a>(name: &str, parts: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (part, text) in parts {
        zip.start_file(part, options).expect("the parts have distinct names");
        zip.write_all(text.as_bytes()).expect("it is in memory");
    }
    let bytes = zip.finish().expect("it is in memory").into_inner();
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    std::fs::write(folder.path().join(name), bytes).expect("the folder is ours");
    link(&Files::read(folder.path()));
}
