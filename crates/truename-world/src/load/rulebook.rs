//! Reading the world's `rulebook`, and each `sheet` of what a character starts with.

use std::rc::Rc;

use truename::names::Diagnostic;
use truename::rules::{KindId, Origin};
use truename_books::internal::Holding;
use truename_books::{Book, Files};

use super::outline::Outline;
use super::reader::{Entry, Reader};
use crate::engine::Game;
use crate::rulebook::{self, Catalogue};
use crate::sources::Sources;
use crate::state::{Definition, SheetItem, State, Taxonomy, Value};

const KEYS: [&str; 2] = ["path", "learn"];

/// More of a rulebook's mistakes would bury the world's own. Checking the rulebook shows them all.
const MOST_SHOWN: usize = 10;

/// The world's rulebook, or its lack of one.
#[derive(Debug, Default)]
pub(super) struct WorldRulebook {
    pub catalogue: Option<Rc<Catalogue>>,
    /// They share their pages with the catalogue.
    files: Option<Files>,
}

impl WorldRulebook {
    /// `None` if an error has been reported.
    pub(super) fn open(reader: &Reader, outline: &Outline<'_>, sources: &Sources) -> Option<Self> {
        let Some(entry) = outline.world_key("rulebook") else { return Some(Self::default()) };
        let (book, files) = load_book(reader, path_entry(reader, entry)?, sources)?;
        let kind = |item| learnable_kind(reader, &book, item);
        let learnable = entry.get("learn").map(|kinds| kinds.items().filter_map(kind).collect());
        let catalogue = Catalogue::new(book, learnable, outline.items.len());
        Some(Self { catalogue: Some(Rc::new(catalogue)), files: Some(files) })
    }

    /// Empty if there is no rulebook.
    pub(super) fn pack(&self) -> Vec<u8> {
        self.files.as_ref().map(Files::pack).unwrap_or_default()
    }

    /// Adds a thing for each entry.
    pub(super) fn define(
        &self,
        definitions: &mut Vec<(Rc<str>, Definition)>,
        kinds: &mut Taxonomy,
    ) {
        if let Some(catalogue) = &self.catalogue {
            catalogue.define(definitions, kinds);
        }
    }

    pub(super) fn lend_to(&self, state: &mut State) {
        state.rulebook = self.catalogue.clone().map(|catalogue| catalogue as _);
    }

    pub(super) fn declare_commands(&self, game: &mut Game) {
        if let Some(catalogue) = &self.catalogue {
            game.declare_standing(rulebook::commands(catalogue), None);
        }
    }

    pub(super) fn sheet(&self, reader: &Reader, table: Entry<'_>) -> Option<Rc<[SheetItem]>> {
        let Some(catalogue) = &self.catalogue else {
            let error = table.at_key("no-rulebook", "a `sheet` needs a rulebook");
            reader.report(error.help("name its folder under `[world]`: `rulebook = \"rules\"`"));
            return None;
        };
        let mut sheet: Vec<SheetItem> = Vec::new();
        for (entry, name, number) in written_items(reader, catalogue, table) {
            match holding(&catalogue.book, name, number) {
                Ok(holding) => {
                    let item = catalogue.declare(&holding);
                    match sheet.iter_mut().find(|earlier| earlier.key == item.key) {
                        Some(earlier) => *earlier = item,
                        None => sheet.push(item),
                    }
                }
                Err(why) if number.is_some() => reader.report(entry.at_key("bad-sheet", why)),
                Err(why) => reader.report(entry.at_value("bad-sheet", why)),
            }
        }
        Some(sheet.into())
    }
}

/// Each name in a sheet's `has` and `numbers`, with where it is written and its number.
fn written_items<'d>(
    reader: &Reader,
    catalogue: &Catalogue,
    sheet: Entry<'d>,
) -> Vec<(Entry<'d>, &'d str, Option<f64>)> {
    let named = |item| Some((item, reader.text(item)?, None));
    let numbered = |item: Entry<'d>| Some((item, item.key, Some(amount(reader, catalogue, item)?)));
    let mut items = Vec::new();
    for part in reader.table(sheet) {
        match part.key {
            "has" => items.extend(part.items().filter_map(named)),
            "numbers" => items.extend(reader.table(part).filter_map(numbered)),
            _ => reader.unknown_key(part, "a sheet", &["has", "numbers"]),
        }
    }
    items
}

/// A number on a sheet, which may be written as a rank.
fn amount(reader: &Reader, catalogue: &Catalogue, item: Entry<'_>) -> Option<f64> {
    let number = match reader.value(item)? {
        Value::Text(rank) => catalogue.book.rank(&rank).ok(),
        other => other.number(),
    };
    reader.expect(item, number, "a number or a rank")
}

/// Reports the keys that a `rulebook` table may not have, and returns the one that holds its path.
fn path_entry<'d>(reader: &Reader, entry: Entry<'d>) -> Option<Entry<'d>> {
    if !entry.is_table() {
        return Some(entry);
    }
    for inner in reader.table(entry) {
        if !KEYS.contains(&inner.key) {
            reader.unknown_key(inner, "the rulebook", &KEYS);
        }
    }
    let path = entry.get("path");
    if path.is_none() {
        reader.report(entry.at_key("missing-key", "`rulebook` needs a `path`"));
    }
    path
}

/// Loads the rulebook at `path`. Its own mistakes are reported there, as one.
fn load_book(reader: &Reader, path: Entry<'_>, sources: &Sources) -> Option<(Book, Files)> {
    let folder = reader.text(path)?;
    let Some(files) = sources.rulebook(folder) else {
        let message = format!("there is no `rulebook.toml` in `{folder}`");
        let help = "give the rulebook's folder, as a path from the world's";
        reader.report(path.at_value("no-rulebook", message).help(help));
        return None;
    };
    let book = match Book::load(&files) {
        Ok(book) => book,
        Err(errors) => {
            let error = path.at_value("bad-rulebook", "this rulebook has mistakes");
            reader.report(error.help(render_some(&files, errors.iter())));
            return None;
        }
    };
    // That its entries were guessed is no mistake.
    let shown = render_some(&files, book.advice().iter().filter(|advice| advice.id != "guessed"));
    if !shown.is_empty() {
        let warning = path.at_value("untidy-rulebook", "some of this rulebook was passed over");
        reader.report(warning.help(shown).as_warning());
    }
    Some((book, files))
}

fn render_some<'a>(files: &Files, diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
    let shown = diagnostics.take(MOST_SHOWN).map(|diagnostic| files.render(diagnostic, false));
    shown.collect::<Vec<_>>().join("\n")
}

/// One of the kinds in `learn`.
fn learnable_kind(reader: &Reader, book: &Book, item: Entry<'_>) -> Option<KindId> {
    let (name, taxonomy) = (reader.text(item)?, book.rules().taxonomy());
    let kind = taxonomy.find(name);
    if kind.is_none() {
        let error = item.at_value("unknown-kind", format!("the rulebook has no kind `{name}`"));
        let known = taxonomy.kinds().map(|kind| taxonomy.get(kind).name.as_str());
        reader.report_unknown(error, name, known);
    }
    kind
}

/// What a name on a sheet stands for, or why it stands for nothing.
fn holding(book: &Book, name: &str, number: Option<f64>) -> Result<Holding, String> {
    let holding = book.holding(name, number, Origin::default())?;
    match &holding {
        // Any word may name a number, but one that is nearly an entry's is a misspelling. Without its
        // number it must be an entry's, and the book says so.
        Holding::Number { name, .. } if book.rules().nearest(name).is_some() => {
            book.holding(name, None, Origin::default())
        }
        _ => Ok(holding),
    }
}
