//! Marking the entries of files whose headings do not mark them.

use rustc_hash::FxHashMap;
use truename::names::{Diagnostic, collapse_spaces};
use truename::rules::{Taxonomy, key, slug};

use super::guess::{guess, setting_for};
use crate::book::Chapter;
use crate::read::attributes::{Attributes, is_exemption};
use crate::read::document::{Document, Heading};
use crate::read::fields::Field;
use crate::read::file::Format;
use crate::read::files::Folder;
use crate::read::front::without_links;
use crate::read::patterns::heading_level;
use crate::read::titles::kind_in_title;

/// Gives each entry's heading its kind. If it had to guess, it returns how to do better.
pub fn mark_entries(
    chapters: &mut [Chapter],
    folder: &Folder,
    kinds: &Taxonomy,
) -> Option<Diagnostic> {
    let is_told = |chapter: &Chapter| {
        (chapter.file.format == Format::Markdown && has_entries(&chapter.document))
            || chapter.file.rule.kinds().next().is_some()
    };
    let says_nothing = kinds.is_empty() && !chapters.iter().any(is_told);
    chapters.iter_mut().for_each(|chapter| follow_rules(chapter, folder, kinds));
    let is_empty = !chapters.iter().any(|chapter| has_entries(&chapter.document));
    // An adventure has no entries of its own, and only cites the books that it uses.
    let may_guess = (says_nothing || is_empty) && folder.settings.uses.is_empty();
    let mut guessed = 0;
    for chapter in chapters.iter_mut() {
        if may_guess && !has_entries(&chapter.document) && chapter.file.format != Format::Sheet {
            guess(chapter, folder, kinds);
            guessed += usize::from(has_entries(&chapter.document));
        }
        for heading in &mut chapter.document.headings {
            heading.attributes.classes.retain(|class| !is_exemption(class));
        }
    }
    add_bare_names(chapters);
    let message = match (chapters.len(), folder.has_settings, guessed) {
        (0, ..) => "this rulebook has no Markdown, Word, CSV or TSV files",
        (_, false, 0) => "there is no rulebook.toml, so the kinds of entry were guessed",
        (_, false, _) => "there is no rulebook.toml, so headings were taken for entries",
        (_, true, 1..) => "nothing says what is an entry, so headings were taken for entries",
        (_, true, 0) => return None,
    };
    let how = match chapters.iter().map(setting_for).collect::<Option<Vec<_>>>() {
        Some(settings) if !settings.is_empty() => {
            format!("say here what each file holds, as in:\n{}", settings[0])
        }
        _ => "give every entry its kind, as in `## Dodge {.feat}`, or give each kind a file"
            .to_owned(),
    };
    let help = format!("for better links, {how}\n`truename new rulebook` makes a whole example");
    Some(folder.main.error("guessed", message).help(help))
}

fn has_entries(document: &Document) -> bool {
    document
        .headings
        .iter()
        .flat_map(|heading| &heading.attributes.classes)
        .any(|class| !is_exemption(class))
}

pub fn mark(heading: &mut Heading, kind: &str) {
    if heading.attributes.classes.is_empty() && !slug(&heading.name).is_empty() {
        heading.attributes.classes.push(kind.to_owned());
    }
}

fn follow_rules(Chapter { file, document, .. }: &mut Chapter, folder: &Folder, kinds: &Taxonomy) {
    for (level, kind) in document.front.headings.iter().chain(&file.rule.headings) {
        let headings = document.headings.iter_mut();
        headings
            .filter(|one| Some(one.level) == heading_level(level))
            .for_each(|one| mark(one, kind));
    }
    let is_open = kinds.is_empty();
    let front = |field| document.front.first(field).map(without_links);
    let of_type = || front(Field::Type).filter(|kind| is_open || kinds.find(kind).is_some());
    let of_folder = || {
        let mut folders = file.name.rsplit('/').skip(1).filter(|_| folder.is_vault);
        folders.find_map(|name| kind_in_title(name, kinds))
    };
    let stated = front(Field::Kind).or(file.rule.kind.clone());
    // Files that mark their own entries are notes only if they say so.
    let implied = || of_type().or_else(of_folder).filter(|_| !has_entries(document));
    let Some(kind) = stated.or_else(implied).filter(|_| file.format != Format::Sheet) else {
        return;
    };
    let is_same = |other: &str| {
        key(other) == key(&kind)
            || kinds.find(other).is_some_and(|own| kinds.find(&kind) == Some(own))
    };
    let marked = document
        .headings
        .iter()
        .find(|one| one.attributes.classes.iter().any(|class| is_same(class)));
    let marked_level = marked.map(|heading| heading.level);
    let is_foreign = !is_open && kinds.find(&kind).is_none() && has_entries(document);
    if is_foreign || (marked_level.is_some() && file.rule.kind.is_none()) {
        return;
    }
    let titles =
        [file.stem()].into_iter().chain(document.headings.first().map(|one| one.name.clone()));
    let is_list = file.format == Format::Word
        || titles.filter_map(|title| kind_in_title(&title, kinds)).any(|named| is_same(&named));
    match marked_level.or(list_level(&document.headings).filter(|_| is_list)) {
        Some(level) => document
            .headings
            .iter_mut()
            .filter(|one| one.level == level)
            .for_each(|one| mark(one, &kind)),
        None => make_note(document, &file.stem(), &kind),
    }
}

/// The shallowest level that repeats, or else the deepest.
pub fn list_level(headings: &[Heading]) -> Option<usize> {
    let repeats =
        |level: &usize| headings.iter().filter(|one| one.level == *level).nth(1).is_some();
    (1..=6).find(repeats).or(headings.iter().map(|one| one.level).max())
}

/// Makes a whole file one entry.
pub fn make_note(document: &mut Document, stem: &str, kind: &str) {
    let front = &document.front;
    // `power-attack.md` is better named by its title.
    let title = document
        .headings
        .first()
        .map(|one| one.name.as_str())
        .filter(|title| key(title) == key(stem));
    let name = collapse_spaces(front.first(Field::Name).or(title).unwrap_or(stem));
    let pairs = front.fields.iter().filter_map(|(field, value)| match field {
        Field::Key(key) if !matches!(*key, "publisher" | "source") => {
            Some((key.to_string(), without_links(value)))
        }
        _ => None,
    });
    let attributes =
        Attributes { classes: vec![kind.to_owned()], id: None, pairs: pairs.collect() };
    document
        .headings
        .insert(0, Heading { level: 0, span: 0..0, text: String::new(), name, attributes });
    for block in &mut document.blocks {
        block.heading = Some(block.heading.map_or(0, |heading| heading + 1));
    }
}

/// Lets `Climb (Str)` answer to `Climb`, where no other entry could. An author who writes braces
/// can say that for themselves.
fn add_bare_names(chapters: &mut [Chapter]) {
    let bare = |name: &str| {
        collapse_spaces(
            name.split_once(" (").filter(|_| name.ends_with(')')).map_or(name, |(bare, _)| bare),
        )
    };
    let is_entry = |heading: &Heading| !heading.attributes.classes.is_empty();
    let is_wanting =
        |one: &Heading| is_entry(one) && !one.text.ends_with('}') && one.name.ends_with(')');
    let all = || chapters.iter().flat_map(|chapter| &chapter.document.headings);
    if !all().any(is_wanting) {
        return;
    }
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    all()
        .filter(|one| is_entry(one))
        .for_each(|one| *counts.entry(key(&bare(&one.name))).or_default() += 1);
    for heading in chapters.iter_mut().flat_map(|chapter| &mut chapter.document.headings) {
        let name = bare(&heading.name);
        if is_wanting(heading) && name != heading.name && counts.get(&key(&name)) == Some(&1) {
            heading.attributes.pairs.push(("aka".to_owned(), name));
        }
    }
}
