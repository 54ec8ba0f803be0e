//! Reading the world's `rulebook`, and each `sheet` of what a character starts with.

use std::rc::Rc;

use truename::rules::Origin;
use truename_books::Files;
use truename_books::internal::Holding;

use super::outline::Outline;
use super::reader::{Entry, Reader};
use crate::engine::Game;
use crate::rulebook::{self, Catalogue};
use crate::sources::Sources;
use crate::state::{Definition, SheetItem, State, Taxonomy, Value};

/// No more of a rulebook's errors than this are shown with the world's.
const MOST_SHOWN: usize = 10;

/// The world's rulebook, or its lack of one.
#[derive(Debug, Default)]
pub(super) struct Book {
    pub catalogue: Option<Rc<Catalogue>>,
    /// They share their pages with the catalogue.
    files: Option<Files>,
}

impl Book {
    /// `None` if an error has been reported.
    pub(super) fn open(reader: &Reader, outline: &Outline<'_>, sources: &Sources) -> Option<Self> {
        open(reader, outline, sources).ok()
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
        self.catalogue.iter().for_each(|catalogue| catalogue.define(definitions, kinds));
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
            let fault = table.at_key("no-rulebook", "a `sheet` needs a rulebook");
            reader.report(fault.help("name its folder under `[world]`: `rulebook = \"rules\"`"));
            return None;
        };
        let mut items = Vec::new();
        for part in reader.table(table) {
            match part.key {
                "has" => items
                    .extend(part.items().filter_map(|item| Some((item, reader.text(item)?, None)))),
                "numbers" => items.extend(reader.table(part).filter_map(|item| {
                    Some((item, item.key, Some(amount(reader, catalogue, item)?)))
                })),
                _ => reader.unknown_key(part, "a sheet", &["has", "numbers"]),
            }
        }
        let mut sheet: Vec<SheetItem> = Vec::new();
        for (item, name, number) in items {
            let holding =
                catalogue.book.holding(name, number, Origin::default()).and_then(|holding| {
                    // Any word may name a number, but one that is nearly an entry's is a slip.
                    let Holding::Number { name, .. } = &holding else { return Ok(holding) };
                    match catalogue.book.rules().nearest(name) {
                        Some(_) => catalogue.book.holding(name, None, Origin::default()),
                        None => Ok(holding),
                    }
                });
            match holding {
                Ok(holding) => {
                    let item = catalogue.declare(&holding);
                    match sheet.iter_mut().find(|own| own.key == item.key) {
                        Some(own) => *own = item,
                        None => sheet.push(item),
                    }
                }
                Err(cause) if number.is_some() => reader.report(item.at_key("bad-sheet", cause)),
                Err(cause) => reader.report(item.at_value("bad-sheet", cause)),
            }
        }
        Some(sheet.into())
    }
}

/// A number on a sheet, which may be written as a rank.
fn amount(reader: &Reader, catalogue: &Catalogue, item: Entry<'_>) -> Option<f64> {
    let number = match reader.value(item)? {
        Value::Text(rank) => catalogue.book.rank(&rank).ok(),
        other => other.number(),
    };
    reader.expect(item, number, "a number or a rank")
}

/// The world's rulebook, if it names one. An error has been reported.
fn open(reader: &Reader, outline: &Outline<'_>, sources: &Sources) -> Result<Book, ()> {
    let Some(entry) = outline.declared[0].entry.and_then(|world| world.get("rulebook")) else {
        return Ok(Book::default());
    };
    let keys = ["path", "learn"];
    for unknown in entry.is_table().then(|| reader.table(entry)).into_iter().flatten() {
        if !keys.contains(&unknown.key) {
            reader.unknown_key(unknown, "the rulebook", &keys);
        }
    }
    let named = entry.get("path").unwrap_or(entry);
    let path = reader.text(named).ok_or(())?;
    let files = sources.rulebook(path).ok_or_else(|| {
        let fault =
            named.at_value("no-rulebook", format!("there is no `rulebook.toml` in `{path}`"));
        reader.report(fault.help("give the rulebook's folder, as a path from the world's"))
    })?;
    let book = truename_books::Book::load(&files).map_err(|errors| {
        let shown: Vec<String> =
            errors.iter().take(MOST_SHOWN).map(|error| files.render(error, false)).collect();
        reader.report(
            named.at_value("bad-rulebook", "this rulebook has mistakes").help(shown.join("\n")),
        )
    })?;
    // That its entries were guessed is no mistake.
    let mistakes = book.advice().iter().filter(|advice| advice.id != "guessed").take(MOST_SHOWN);
    let shown: Vec<String> = mistakes.map(|mistake| files.render(mistake, false)).collect();
    if !shown.is_empty() {
        let warning = named.at_value("untidy-rulebook", "some of this rulebook was passed over");
        reader.report(warning.help(shown.join("\n")).as_warning());
    }
    let taxonomy = book.rules().taxonomy();
    let kind = |item: Entry<'_>| {
        let name = reader.text(item)?;
        taxonomy.find(name).or_else(|| {
            let fault = item.at_value("unknown-kind", format!("the rulebook has no kind `{name}`"));
            let known = taxonomy.kinds().map(|kind| taxonomy.get(kind).name.as_str());
            reader.report_unknown(fault, name, known);
            None
        })
    };
    let learnable = entry.get("learn").map(|kinds| kinds.items().filter_map(kind).collect());
    let catalogue = Catalogue::new(book, learnable, outline.declared.len());
    Ok(Book { catalogue: Some(Rc::new(catalogue)), files: Some(files) })
}
