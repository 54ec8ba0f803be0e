//! Guessing the entries of a book that says nothing of them.

use rustc_hash::FxHashMap;
use truename::names::numbers;
use truename::rules::{Taxonomy, key, slug};

use super::outline::{list_level, make_note, mark};
use crate::book::Chapter;
use crate::read::document::Heading;
use crate::read::fields::Field;
use crate::read::file::Format;
use crate::read::files::Folder;
use crate::read::titles::{PLAIN_KIND, kind_in_title};

/// Headings that divide an entry or a chapter, and name no rule.
const DIVISIONS: [&str; 16] = [
    "benefit",
    "benefits",
    "contents",
    "credits",
    "description",
    "effect",
    "example",
    "examples",
    "introduction",
    "normal",
    "notes",
    "overview",
    "prerequisite",
    "prerequisites",
    "special",
    "summary",
];

pub fn guess(Chapter { file, document, .. }: &mut Chapter, folder: &Folder, kinds: &Taxonomy) {
    let stem = file.stem();
    let is_division = |heading: &Heading| DIVISIONS.contains(&key(&heading.name).as_str());
    let is_own = |heading: &Heading| is_division(heading) || key(&heading.name) == key(&stem);
    let is_note =
        document.front.first(Field::Key("aka")).is_some() || document.headings.iter().all(is_own);
    let of_file = kind_in_title(&stem, kinds);
    if file.format == Format::Markdown && (is_note || (folder.is_vault && of_file.is_none())) {
        let of_folder = file.name.rsplit('/').skip(1).find_map(|name| kind_in_title(name, kinds));
        if !slug(&stem).is_empty() && (folder.is_vault || !file.text.trim().is_empty()) {
            make_note(document, &stem, of_folder.as_deref().unwrap_or(PLAIN_KIND));
        }
        return;
    }
    // Each file is its own source, so that two files may have one heading.
    if file.rule.source.is_none() && folder.settings.source.is_none() {
        let path = file.name.rsplit_once('.').map_or(&*file.name, |(path, _)| path);
        document.front.fields.push((Field::Key("source"), path.to_owned()));
    }
    let headings = &mut document.headings;
    let is_book_title = list_level(headings).is_some_and(|level| level > headings[0].level);
    // Each open heading's level, the kind of the entries under it, and the entry that it is in.
    let mut open: Vec<(usize, Option<String>, Option<usize>)> = vec![(0, of_file, None)];
    let mut found: FxHashMap<(Option<usize>, String, String), Vec<usize>> = FxHashMap::default();
    for (at, heading) in headings.iter().enumerate() {
        open.retain(|(level, ..)| *level < heading.level);
        let (_, kind, parent) = open[open.len() - 1].clone();
        let has_parts = headings
            .get(at + 1)
            .is_some_and(|next| next.level > heading.level && !is_division(next));
        let named = kind_in_title(&heading.name, kinds).filter(|_| has_parts);
        let is_group = has_parts && kind.is_some() && is_grouping(&heading.name);
        if named.is_some() || is_group || is_division(heading) || (at == 0 && is_book_title) {
            open.push((heading.level, named.or(kind), parent));
        } else {
            let kind = kind.unwrap_or(PLAIN_KIND.to_owned());
            found.entry((parent, kind, slug(&heading.name))).or_default().push(at);
            open.push((heading.level, None, Some(at)));
        }
    }
    let mut found: Vec<_> = found.into_iter().collect();
    found.sort();
    // A heading that comes twice in one place is no name, and nor is what lies under it.
    for ((parent, kind, _), places) in found {
        if let [only] = places[..]
            && parent.is_none_or(|parent| !headings[parent].attributes.classes.is_empty())
        {
            mark(&mut headings[only], &kind);
        }
    }
}

/// Whether a title only sorts the entries under it, as `3rd Level` and `A` do.
fn is_grouping(title: &str) -> bool {
    let is_step = |word: &str| ["level", "tier", "rank", "circle", "grade"].contains(&word);
    let is_number = |word: &str| {
        word.starts_with(|digit: char| digit.is_ascii_digit())
            || numbers::ordinal(word).or(numbers::cardinal(word)).is_some()
    };
    match key(title).split(' ').collect::<Vec<_>>()[..] {
        [letter] => letter.chars().count() == 1,
        [one, other] => (is_step(one) && is_number(other)) || (is_number(one) && is_step(other)),
        _ => false,
    }
}

/// The setting that would say what was guessed of a file, if one can.
pub fn setting_for(Chapter { file, document, .. }: &Chapter) -> Option<String> {
    let entries = document.headings.iter();
    let mut entries = entries.filter_map(|one| Some((one.level, one.attributes.classes.first()?)));
    let (level, kind) = entries.next().filter(|first| entries.all(|other| other == *first))?;
    let rule = match file.format == Format::Sheet || level == 0 {
        true => format!("kind = {kind:?}"),
        false => format!("headings = {{ {level} = {kind:?} }}"),
    };
    Some(format!("[files.{:?}]\n{rule}", file.name))
}
