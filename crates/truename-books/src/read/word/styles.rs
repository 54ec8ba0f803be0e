//! A document's styles, each with all that it takes from the styles that it is based on.
//!
//! ```text
//! "Feat (boxed)", based on "Feat Name", based on "heading 2"  ->  begins a feat, at level 2
//! ```

use std::rc::Rc;

use rustc_hash::FxHashMap;
use truename::internal::key;

use super::format::RunFormat;
use super::meanings::{Meaning, Meanings};
use crate::read::files::Context;
use crate::read::office::xml::Element;

/// No style is followed through more bases than this, since they may form a loop.
const MOST_BASES: usize = 64;

/// Word allows no longer name.
const LONGEST_NAME: usize = 253;

/// The regions of a table to which its style may give formats, from the weakest to the strongest.
pub const REGIONS: [&str; 13] = [
    "wholeTable",
    "band1Vert",
    "band2Vert",
    "band1Horz",
    "band2Horz",
    "firstCol",
    "lastCol",
    "firstRow",
    "lastRow",
    "nwCell",
    "neCell",
    "swCell",
    "seCell",
];

/// A paragraph, character or table style.
#[derive(Clone, Default)]
pub struct NamedStyle<'a> {
    pub id: &'a str,
    pub format: RunFormat,
    /// Its level of heading, from 1.
    pub level: Option<usize>,
    pub meaning: Option<Meaning>,
    /// The kind that it cites, which is empty for a reference to anything.
    pub reference: Option<Rc<str>>,
    /// The id of the list that its paragraphs are in, and their level there.
    pub list: Option<&'a str>,
    pub list_level: Option<usize>,
    pub is_drop_cap: Option<bool>,
    /// Its format for each of the [`REGIONS`].
    pub regions: [Option<RunFormat>; REGIONS.len()],
    /// The id of the nearest style that it is based on and has not yet taken from.
    base: Option<&'a str>,
}

/// All of a document's styles.
pub struct Styles<'a> {
    /// The format under all others.
    pub defaults: RunFormat,
    by_id: FxHashMap<&'a str, NamedStyle<'a>>,
    /// The id of the style that each type of thing has if it names none.
    default_ids: FxHashMap<&'a str, &'a str>,
    meanings: Meanings<'a>,
    empty: NamedStyle<'a>,
}

impl<'a> Styles<'a> {
    pub fn new(root: Element<'a>, context: &'a Context) -> Self {
        let meanings = Meanings::new(context, root.all("style").map(name_of));
        let (mut own, mut default_ids) = (FxHashMap::default(), FxHashMap::default());
        for definition in root.all("style") {
            let style = NamedStyle::read(definition, &meanings);
            if definition.has_flag("default") {
                default_ids.insert(definition.attribute("type").unwrap_or("paragraph"), style.id);
            }
            own.insert(style.id, style);
        }
        let mut by_id = FxHashMap::default();
        for (id, style) in &own {
            let mut style = style.clone();
            for _ in 0..MOST_BASES {
                let Some(base) = style.base.and_then(|id| own.get(id)) else { break };
                style.inherit(base);
            }
            by_id.insert(*id, style);
        }
        let defaults =
            root.at(&["docDefaults", "rPrDefault"]).map(RunFormat::of).unwrap_or_default();
        Self { defaults, by_id, default_ids, meanings, empty: NamedStyle::default() }
    }

    /// The style of a `paragraph`, a `character` or a `table` that has this id, or has none.
    pub fn get(&self, sort: &str, id: Option<&str>) -> &NamedStyle<'a> {
        if let Some(style) = id.and_then(|id| self.by_id.get(id)) {
            return style;
        }
        self.default_ids.get(sort).and_then(|id| self.by_id.get(id)).unwrap_or(&self.empty)
    }

    /// A paragraph's level of heading, from 1. Body text has none.
    pub fn level(&self, paragraph: Element, id: Option<&str>, style: &NamedStyle) -> Option<usize> {
        // Some programs use the usual styles without defining them.
        let by_id = || id?.strip_prefix("Heading")?.parse().ok();
        let level = outline_level(paragraph).or(style.level).or_else(by_id);
        level.filter(|level| (1..=super::DEEPEST_LEVEL).contains(level))
    }

    /// A run's format, in a paragraph whose own is `around`.
    pub fn run_format(&self, run: Element, around: RunFormat) -> RunFormat {
        self.get("character", character_style_id(run)).format_of(run, around)
    }

    /// The same, with the kind that the run cites.
    pub fn of_run(&self, run: Element, around: RunFormat) -> (RunFormat, Option<Rc<str>>) {
        let id = character_style_id(run);
        let style = self.get("character", id);
        let reference = match id {
            // The style is not defined, so its id is all the name that it has.
            Some(id) if id != style.id => self.meanings.of_reference(id).map(Rc::from),
            _ => style.reference.clone(),
        };
        (style.format_of(run, around), reference)
    }
}

impl<'a> NamedStyle<'a> {
    fn read(definition: Element<'a>, meanings: &Meanings) -> Self {
        let name = name_of(definition);
        let by_name = || key(&name).strip_prefix("heading ")?.parse().ok();
        let mut regions = [None; REGIONS.len()];
        for region in definition.all("tblStylePr") {
            let sort = region.attribute("type");
            if let Some(place) = REGIONS.iter().position(|name| Some(*name) == sort) {
                regions[place] = Some(RunFormat::of(region));
            }
        }
        Self {
            id: definition.attribute("styleId").unwrap_or_default(),
            format: RunFormat::of(definition),
            level: outline_level(definition).or_else(by_name),
            meaning: meanings.of_paragraph(&name),
            reference: meanings.of_reference(&name).map(Rc::from),
            list: definition.value(&["pPr", "numPr", "numId"]),
            list_level: definition.number(&["pPr", "numPr", "ilvl"]),
            is_drop_cap: is_drop_cap(definition),
            regions,
            base: definition.value(&["basedOn"]),
        }
    }

    /// The format of a run that has this character style.
    fn format_of(&self, run: Element, around: RunFormat) -> RunFormat {
        RunFormat::of(run).over(self.format.over_style(around))
    }

    /// Takes from its base whatever it does not say itself.
    fn inherit(&mut self, base: &Self) {
        // A heading at another level than its base only borrows its looks.
        let is_other_level =
            self.level.is_some() && base.level.is_some() && self.level != base.level;
        if self.meaning.is_none() {
            self.meaning = if is_other_level { Some(Meaning::Plain) } else { base.meaning.clone() };
        }
        self.format = self.format.over(base.format);
        self.level = self.level.or(base.level);
        self.reference = self.reference.take().or(base.reference.clone());
        self.list = self.list.or(base.list);
        self.list_level = self.list_level.or(base.list_level);
        self.is_drop_cap = self.is_drop_cap.or(base.is_drop_cap);
        for (own, under) in self.regions.iter_mut().zip(base.regions) {
            if let Some(under) = under {
                *own = Some(own.unwrap_or_default().over(under));
            }
        }
        self.base = base.base;
    }
}

fn character_style_id<'e>(run: Element<'e>) -> Option<&'e str> {
    run.all("rPr").find_map(|properties| properties.value(&["rStyle"]))
}

/// Text carries a style's id, but only its name says anything.
fn name_of(definition: Element) -> String {
    let name = definition.child("name").and_then(|name| name.attribute_text("val"));
    let name = name.or(definition.attribute_text("styleId")).unwrap_or_default();
    name.chars().take(LONGEST_NAME).collect()
}

/// From 1. Word counts from 0, and gives body text the level after the last.
fn outline_level(owner: Element) -> Option<usize> {
    Some(usize::from(owner.number::<u8>(&["pPr", "outlineLvl"])?) + 1)
}

/// Whether a paragraph is only the large first letter of the next.
pub fn is_drop_cap(owner: Element) -> Option<bool> {
    Some(owner.at(&["pPr", "framePr"])?.attribute("dropCap")? != "none")
}
