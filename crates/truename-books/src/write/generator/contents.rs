//! The list of pages: mdBook's `SUMMARY.md`, or a front page for MkDocs where the book has none.

use rustc_hash::FxHashSet;

use super::addresses::resolve;
use super::draft::Draft;
use super::{Generator, split_name};
use crate::Book;
use crate::chapter::Chapter;
use crate::read::files::INDEX_FILE;
use crate::write::compose::escape;
use crate::write::{Page, encoded};

const SUMMARY_FILE: &str = "SUMMARY.md";

pub fn own_summary(book: &Book) -> Option<&Chapter> {
    book.chapters.iter().find(|chapter| chapter.is_own && chapter.name() == SUMMARY_FILE)
}

/// The names of the pages that a summary lists. mdBook builds no others.
pub fn listed_in(summary: &Chapter) -> FxHashSet<String> {
    summary.document().links.iter().filter_map(|link| resolve(&link.address, "")).collect()
}

/// The page to add, if any is needed.
pub fn page(
    generator: Generator,
    title: &str,
    summary: Option<&Chapter>,
    drafts: &[Draft],
) -> Option<Page> {
    let has_front = drafts.iter().any(|one| matches!(one.name.as_str(), "index.md" | "README.md"));
    let (name, text) = match (generator, summary) {
        (Generator::MkDocs, _) if has_front => return None,
        (Generator::MkDocs, _) => {
            ("index.md", generator.own_escapes(&list(title, drafts, generator)))
        }
        (Generator::MdBook, None) => (SUMMARY_FILE, list(title, drafts, generator)),
        (Generator::MdBook, Some(own)) if listed_in(own).contains(INDEX_FILE) => {
            (SUMMARY_FILE, own.file.text.clone())
        }
        (Generator::MdBook, Some(own)) => {
            (SUMMARY_FILE, format!("{}\n\n[Index]({INDEX_FILE})\n", own.file.text.trim_end()))
        }
    };
    Some(Page { name: name.to_owned(), bytes: text.into_bytes() })
}

/// Every page, under its folders. The front page comes first and the index last.
fn list(title: &str, drafts: &[Draft], generator: Generator) -> String {
    let mut drafts: Vec<&Draft> = drafts.iter().collect();
    drafts.sort_by_key(|draft| {
        let (folder, name) = split_name(&draft.name);
        let is_front = ["index.md", "README.md"].iter().any(|own| name.eq_ignore_ascii_case(own));
        (draft.name == INDEX_FILE, folder.split_terminator('/').collect::<Vec<_>>(), !is_front)
    });
    let (mut text, mut open) = (format!("# {}\n\n", escape(title)), Vec::new());
    for draft in drafts {
        let folders: Vec<&str> = split_name(&draft.name).0.split_terminator('/').collect();
        let shared = folders.iter().zip(&open).take_while(|(one, other)| one == other).count();
        for (depth, folder) in folders.iter().enumerate().skip(shared) {
            text += &match generator {
                Generator::MkDocs => item(depth, &escape(folder)),
                // Every item must be a link, and one with no address has no page.
                Generator::MdBook => item(depth, &format!("[{}]()", escape(folder))),
            };
        }
        let address = match generator {
            Generator::MkDocs => encoded(&draft.name),
            // Here it decodes no escape but that of a space.
            Generator::MdBook => {
                format!("<{}>", draft.name.replace('<', "\\<").replace('>', "\\>"))
            }
        };
        text += &item(folders.len(), &format!("[{}]({address})", escape(title_of(draft))));
        open = folders;
    }
    text
}

fn item(depth: usize, text: &str) -> String {
    format!("{}- {text}\n", "    ".repeat(depth))
}

/// Its first heading, if all the others are under that, and otherwise its file's name.
fn title_of(draft: &Draft) -> &str {
    match draft.headings.split_first() {
        Some((first, rest)) if rest.iter().all(|later| later.level > first.level) => &first.name,
        _ => split_name(&draft.name).1.trim_end_matches(".md"),
    }
}
