//! Whether a file is one entry, a list of them, or a chapter of rules.
//!
//! 1. If its title or its name is that of a kind, it is a *list* of that kind.
//! 2. Otherwise it is a *note*, which is one entry, if its folder or its tags give it a kind. So is
//!    a file in a vault, or one with aliases or no headings.
//! 3. Any other file is a chapter. Like a list, it is only a title to link to.
//!
//! So `spells-a-c.md` is a list of spells, `Spells/Gust.md` is a spell, and `combat.md` is a
//! chapter.

use rustc_hash::FxHashMap;
use truename::internal::{key, slug};
use truename::rules::{Role, Taxonomy};

use super::shape::Shape;
use crate::chapter::Chapter;
use crate::document::Document;
use crate::load::names::{file_plan, title_heading, without_links};
use crate::load::plan::{Basis, Outline, TITLE_KIND};
use crate::read::fields::Fact;
use crate::read::file::{File, Format};
use crate::read::titles::{Named, PLAIN_KIND, kind_of_parts, known_kind, read_title};

/// A file in one kind's folder lists another kind only if it has so many headings. A note has a few
/// too.
const FEWEST_OF_OTHER_KIND: usize = 5;

/// A file with so many headings is a chapter, unless it is a class or the like.
const FEWEST_OF_CHAPTER: usize = 20;

/// Keys of front matter, and first parts of tags, whose value may be a kind.
const KIND_LABELS: [&str; 6] = ["tags", "tag", "type", "kind", "category", "categories"];

/// The kind that each folder's name gives its files.
pub struct Folders<'a> {
    declared: &'a Taxonomy,
    kinds: FxHashMap<&'a str, Option<Named>>,
}

impl<'a> Folders<'a> {
    pub fn new(chapters: &'a [Chapter], declared: &'a Taxonomy) -> Self {
        let mut kinds = FxHashMap::default();
        for folder in chapters.iter().map(|chapter| folder_of(&chapter.file)) {
            // `Spells/Evocations` holds spells.
            kinds.entry(folder).or_insert_with(|| {
                best_kind(folder.rsplit('/').filter_map(|name| read_title(name, declared)))
            });
        }
        Self { declared, kinds }
    }
}

/// The first known kind, or else the first of any.
fn best_kind(mut kinds: impl Iterator<Item = Named> + Clone) -> Option<Named> {
    kinds.clone().find(|named| named.is_known).or(kinds.next())
}

fn folder_of(file: &File) -> &str {
    file.name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Plans the file itself, and returns the kind of the entries that it lists, if it is a list.
pub fn guess(
    file: &File,
    outline: &mut Outline,
    shape: &Shape,
    folders: &Folders,
    is_vault: bool,
    is_alone: bool,
) -> Option<Named> {
    let (document, declared) = (&file.document, folders.declared);
    let stem = file.stem();
    let mut of_heading = None;
    if has_title(document, &stem) {
        outline.skipped[1] = true;
        of_heading = shape.named[1].clone();
    }
    if outline.plans[0].is_some() {
        return None;
    }
    let of_folder = folders.kinds[folder_of(file)].as_ref();
    let headings = outline.skipped[1..].iter().filter(|&&is_skipped| !is_skipped).count();
    let of_title = best_kind(of_heading.into_iter().chain(read_title(&stem, declared)));
    let listed = of_title.filter(|named| {
        is_list(named, of_folder, headings) && (named.is_known || !has_aliases(file))
    });
    if slug(&stem).is_empty() || (file.text.trim().is_empty() && !is_vault) {
        return listed;
    }

    // Hugo's `_index.md` is its folder's own page.
    let may_be_note = file.format == Format::Markdown
        && stem != "_index"
        && listed.is_none()
        && !outline.has_entries();
    let (kind, basis) = match kind_of_note(file, of_folder, headings, declared) {
        Some(Named { kind, is_known: true, .. }) if may_be_note => (kind, Basis::Rule),
        Some(Named { kind, .. }) if may_be_note => (kind, Basis::Topic),
        None if may_be_note && (is_vault || has_aliases(file) || headings == 0) => {
            (PLAIN_KIND.to_owned(), Basis::Topic)
        }
        // The title of a book's only file is the book's.
        _ if is_alone => return listed,
        _ => (TITLE_KIND.to_owned(), Basis::Title),
    };
    outline.plans[0] = Some(file_plan(file, &kind, basis));
    if let Some(listed) = &listed {
        outline.qualifier.clone_from(&listed.qualifier);
    }
    listed
}

/// Whether a file's first heading is its title, and so no entry of its own. A lone heading may be
/// either.
fn has_title(document: &Document, stem: &str) -> bool {
    let Some(title) = title_heading(document) else { return false };
    document.headings.len() > 1 || title.level == 1 || key(&title.name) == key(stem)
}

fn has_aliases(file: &File) -> bool {
    file.values_of(Fact::Key("aka")).next().is_some()
}

/// The kind that a file is, if it is a note. Its tags count for less than a folder of a known kind,
/// and for more than any other folder.
fn kind_of_note(
    file: &File,
    of_folder: Option<&Named>,
    headings: usize,
    declared: &Taxonomy,
) -> Option<Named> {
    let named = match of_folder {
        Some(named) if named.is_known => named.clone(),
        _ => tagged_kind(file, declared).or(of_folder.cloned())?,
    };
    // `Magic Overview`, among the spells, has too many headings to be one.
    let is_chapter = named.is_known
        && headings >= FEWEST_OF_CHAPTER
        && kind_of_parts(&named.kind).is_none()
        && !has_aliases(file);
    if is_chapter { None } else { Some(named) }
}

/// Whether a file whose title names a kind is a list of that kind. `Extra Spells` may be a feat.
fn is_list(title: &Named, folder: Option<&Named>, headings: usize) -> bool {
    match folder {
        Some(folder) if folder.kind == title.kind => headings > 1 || title.qualifier.is_empty(),
        Some(_) => title.is_known && headings >= FEWEST_OF_OTHER_KIND,
        None => headings > 0,
    }
}

/// The kind that a note's `type` or its tags give: `spell`, `type/spell` or `spell/level/3`.
fn tagged_kind(file: &File, declared: &Taxonomy) -> Option<Named> {
    let document = &file.document;
    let is_kind_label = |label: &str| KIND_LABELS.iter().any(|own| label.eq_ignore_ascii_case(own));
    let in_front = document.front_matter.iter().filter(|field| is_kind_label(&field.label));
    let in_front = in_front.flat_map(|field| field.value.split(','));
    let opaque = document.runs.iter().filter(|run| run.role == Role::Opaque);
    let in_text = opaque.filter_map(|run| document.text[run.span.clone()].strip_prefix('#'));
    let tags: Vec<Vec<&str>> =
        in_front.chain(in_text).map(|tag| tag.split('/').collect()).collect();
    let whole = tags.iter().filter_map(|parts| match parts[..] {
        [kind] => Some(kind),
        [.., label, kind] if is_kind_label(label) => Some(kind),
        _ => None,
    });
    let mut names = whole.chain(tags.iter().map(|parts| parts[0]));
    let named = |kind, is_known| Named { kind, is_known, qualifier: String::new() };
    if let Some(kind) = names.find_map(|name| known_kind(&key(name), declared)) {
        return Some(named(kind, true));
    }
    let of_type = file.values_of(Fact::Type).next().map(|kind| key(&without_links(kind)));
    of_type.filter(|kind| !kind.is_empty()).map(|kind| named(kind, false))
}
