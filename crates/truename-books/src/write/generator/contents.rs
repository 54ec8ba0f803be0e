//! Lists of the pages: mdBook's `SUMMARY.md`, and a front page for a book that has none.

use rustc_hash::FxHashSet;

use super::addresses::resolve;
use super::draft::Draft;
use super::split_name;
use crate::Book;
use crate::chapter::Chapter;
use crate::read::files::INDEX_FILE;
use crate::read::markdown::{front_matter_end, without_concealed};
use crate::write::compose::escape;
use crate::write::{Page, encoded};

const SUMMARY_FILE: &str = "SUMMARY.md";
pub const FRONT_FILE: &str = "index.md";

/// Who reads a list of pages.
#[derive(Clone, Copy)]
enum Form {
    Page,
    Summary,
}

pub fn own_summary(book: &Book) -> Option<&Chapter> {
    book.chapters
        .iter()
        .find(|chapter| chapter.is_own && chapter.is_public() && chapter.name() == SUMMARY_FILE)
}

/// The names of the pages that a summary lists. mdBook builds no others.
pub fn listed_in(summary: &Chapter) -> FxHashSet<String> {
    summary.document().links.iter().filter_map(|link| resolve(&link.address, "")).collect()
}

/// A list of the pages, to be `index.md` if they have no front page.
pub fn front_page(title: &str, drafts: &[Draft]) -> Option<String> {
    let has_front = drafts.iter().any(|one| matches!(one.name.as_str(), FRONT_FILE | "README.md"));
    (!has_front).then(|| list(title, drafts, Form::Page))
}

/// The author's summary with the index at its end and no `withheld` page, or else one that lists
/// every page.
pub fn summary(
    title: &str,
    own: Option<&Chapter>,
    drafts: &[Draft],
    withheld: &FxHashSet<String>,
) -> Page {
    let text = match own {
        None => list(title, drafts, Form::Summary),
        Some(own) => {
            let links = own.document().links.iter().map(|link| link.address.as_str());
            let is_withheld =
                |address: &&str| resolve(address, "").is_some_and(|name| withheld.contains(&name));
            let private: Vec<&str> = links.filter(is_withheld).collect();
            let is_private =
                |line: &str| line.split(['(', ')', '<', '>']).any(|part| private.contains(&part));
            let whole =
                without_concealed(&own.file.text[front_matter_end(&own.file.text)..], false);
            let text: String =
                whole.split_inclusive('\n').filter(|line| !is_private(line)).collect();
            if listed_in(own).contains(INDEX_FILE) {
                text
            } else {
                format!("{}\n\n[Index]({INDEX_FILE})\n", text.trim_end())
            }
        }
    };
    Page { name: SUMMARY_FILE.to_owned(), bytes: text.into_bytes() }
}

/// Every page, under its folders. The front page comes first and the index last.
fn list(title: &str, drafts: &[Draft], form: Form) -> String {
    let mut drafts: Vec<&Draft> = drafts.iter().collect();
    drafts.sort_by_key(|draft| {
        let (folder, name) = split_name(&draft.name);
        let is_front = [FRONT_FILE, "README.md"].iter().any(|own| name.eq_ignore_ascii_case(own));
        (draft.name == INDEX_FILE, folder.split_terminator('/').collect::<Vec<_>>(), !is_front)
    });
    let (mut text, mut open) = (format!("# {}\n\n", escape(title)), Vec::new());
    for draft in drafts {
        let folders: Vec<&str> = split_name(&draft.name).0.split_terminator('/').collect();
        let shared = folders.iter().zip(&open).take_while(|(one, other)| one == other).count();
        for (depth, folder) in folders.iter().enumerate().skip(shared) {
            text += &match form {
                Form::Page => item(depth, &escape(folder)),
                // Every item must be a link, and one with no address has no page.
                Form::Summary => item(depth, &format!("[{}]()", escape(folder))),
            };
        }
        let address = match form {
            Form::Page => encoded(&draft.name),
            // Here it decodes no escape but that of a space.
            Form::Summary => {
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
