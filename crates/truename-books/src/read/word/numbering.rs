//! The number that Word shows before a paragraph. The file does not hold it, so it is counted.
//!
//! A paragraph names a list and a level. A list follows a design, and may override its levels.
//! Lists of one design share their counters, which is how numbers go on after an interruption.
//!
//! ```text
//! levels of the patterns `%1.` and `%1.%2`, and paragraphs at levels 0, 1, 1, 0, 1
//!   ->  1.  1.1  1.2  2.  2.1
//! ```

use rustc_hash::FxHashMap;

use super::DEEPEST_LEVEL;
use super::format::RunFormat;
use crate::document::numerals::numeral;
use crate::read::office::xml::Element;

/// No more letters than this are read of the pattern of a number, since each item has a copy.
const LONGEST_PATTERN: usize = 100;

const CARDINALS: &str = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen \
    Fourteen Fifteen Sixteen Seventeen Eighteen Nineteen Twenty";
const ORDINALS: &str = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh \
    Twelfth Thirteenth Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth Twentieth";

/// What stands before a paragraph.
pub enum Marker {
    /// Nothing: it goes on with the item before it.
    Blank,
    Bullet,
    /// A number that any list can show.
    Number {
        value: u32,
        /// How that list writes 1.
        one: char,
        /// The number as Word shows it.
        shown: String,
    },
    /// A number such as `1.2` or `Step 3:`, which only text can show.
    Text(String),
}

/// How one level of a list is numbered.
struct Level<'a> {
    start: u32,
    /// How its number is written, such as `lowerRoman`.
    form: &'a str,
    /// What is shown, with `%1` for the number of the first level.
    pattern: String,
    /// It starts again after a paragraph in any of this many outer levels.
    restarted_by: Option<usize>,
    /// Whether it shows the numbers of all levels in digits.
    is_legal: bool,
    is_hidden: bool,
    /// The id of the paragraph style that is at this level.
    style: Option<&'a str>,
}

type Levels<'a> = [Option<Box<Level<'a>>>; DEEPEST_LEVEL];

/// For each level of a list, some number.
type Counts = [Option<u32>; DEEPEST_LEVEL];

/// The level that is in force at each place in one list.
type LevelsInForce<'l> = [Option<&'l Level<'l>>; DEEPEST_LEVEL];

struct List<'a> {
    /// The id of its design.
    design: &'a str,
    overrides: Levels<'a>,
    /// The number at which each level starts again, until the list first uses that level.
    restarts: Counts,
}

pub struct ListCounters<'a> {
    designs: FxHashMap<&'a str, Levels<'a>>,
    lists: FxHashMap<&'a str, List<'a>>,
    /// For each design, the last number at each level.
    counts: FxHashMap<&'a str, Counts>,
}

impl<'a> ListCounters<'a> {
    pub fn new(root: Element<'a>) -> Self {
        // A design may only name a list style, which another design defines.
        let (mut defining, mut naming) = (FxHashMap::default(), FxHashMap::default());
        let mut designs = FxHashMap::default();
        for design in root.all("abstractNum") {
            let id = design.attribute("abstractNumId").unwrap_or_default();
            if let Some(style) = design.value(&["styleLink"]) {
                defining.insert(style, id);
            }
            if let Some(style) = design.value(&["numStyleLink"]) {
                naming.insert(id, style);
            }
            designs.insert(id, levels_of(design));
        }
        let mut lists = FxHashMap::default();
        for list in root.all("num") {
            let named = list.value(&["abstractNumId"]).unwrap_or_default();
            let design = naming.get(named).and_then(|style| defining.get(style)).unwrap_or(&named);
            lists.insert(list.attribute("numId").unwrap_or_default(), List::read(list, design));
        }
        Self { designs, lists, counts: FxHashMap::default() }
    }

    /// The level of a list that is tied to a paragraph style.
    pub fn level_of_style(&self, list: &str, style: &str) -> Option<usize> {
        let levels = self.designs.get(self.lists.get(list)?.design)?;
        levels.iter().position(|level| level.as_ref().is_some_and(|own| own.style == Some(style)))
    }

    /// Counts one more paragraph at a level of a list, from 0.
    pub fn count(&mut self, list: &str, place: usize) -> Marker {
        let Some(list) = self.lists.get_mut(list) else { return Marker::Bullet };
        let design = self.designs.get(list.design);
        let levels: LevelsInForce =
            std::array::from_fn(|at| list.overrides[at].as_deref().or(design?[at].as_deref()));
        let Some(level) = levels[place] else { return Marker::Bullet };
        let counts = self.counts.entry(list.design).or_default();
        advance(counts, &mut list.restarts, &levels, place);
        level.marker(&counts[..=place], &levels)
    }
}

/// Counts a paragraph at one level. The deeper levels will start again.
fn advance(counts: &mut Counts, restarts: &mut Counts, levels: &LevelsInForce, place: usize) {
    for (at, count) in counts.iter_mut().enumerate() {
        let Some(level) = levels[at] else { continue };
        if at > place {
            if place < level.restarted_by.unwrap_or(at) {
                *count = None;
            }
        } else if at == place || count.is_none() {
            // An outer level that has had no paragraph is taken to have had its first.
            let next = count.map_or(level.start, |last| last.saturating_add(1));
            *count = Some(restarts[at].take().unwrap_or(next));
        }
    }
}

fn levels_of(design: Element) -> Levels {
    let mut levels = Levels::default();
    for level in design.all("lvl") {
        if let Some(place) = place_of(level) {
            levels[place] = Some(Box::new(Level::read(level)));
        }
    }
    levels
}

impl<'a> List<'a> {
    fn read(element: Element<'a>, design: &'a str) -> Self {
        let mut list = Self { design, overrides: Levels::default(), restarts: Counts::default() };
        for change in element.all("lvlOverride") {
            let Some(place) = place_of(change) else { continue };
            list.overrides[place] = change.child("lvl").map(|level| Box::new(Level::read(level)));
            list.restarts[place] = change.number(&["startOverride"]);
        }
        list
    }
}

impl<'a> Level<'a> {
    fn read(level: Element<'a>) -> Self {
        // A custom form is followed by a plain one, for older programs.
        let form = level.descendants("numFmt").last().and_then(|form| form.attribute("val"));
        let form = form.unwrap_or("decimal");
        let pattern = match level.child("lvlText").and_then(|text| text.attribute_text("val")) {
            Some(pattern) => pattern.chars().take(LONGEST_PATTERN).collect(),
            None => format!("%{}.", place_of(level).unwrap_or(0) + 1),
        };
        Self {
            start: level.number(&["start"]).unwrap_or(0),
            form,
            pattern: pattern.replace(char::is_control, " "),
            restarted_by: level.number(&["lvlRestart"]),
            is_legal: level.is_on(&["isLgl"]),
            is_hidden: RunFormat::of(level).is_hidden(),
            style: level.value(&["pStyle"]),
        }
    }

    /// What stands before a paragraph at this level, whose own count is the last of `counts`.
    fn marker(&self, counts: &[Option<u32>], levels: &LevelsInForce) -> Marker {
        if self.is_hidden || self.pattern.trim().is_empty() {
            return Marker::Blank;
        }
        if self.form == "bullet" {
            return Marker::Bullet;
        }
        let mut shown = self.pattern.clone();
        let mut value = 0;
        for (at, count) in counts.iter().enumerate() {
            let form = match levels[at] {
                Some(level) if !self.is_legal => level.form,
                _ => "decimal",
            };
            value = count.unwrap_or(0);
            shown = shown.replace(&format!("%{}", at + 1), &written(value, form));
        }
        let shown = shown.trim().to_owned();
        if shown.is_empty() {
            return Marker::Blank;
        }
        match one_of(self.form) {
            Some(one) if shown.strip_suffix(['.', ')']) == Some(&numeral(value, one)) => {
                Marker::Number { value, one, shown }
            }
            _ => Marker::Text(shown),
        }
    }
}

fn place_of(level: Element) -> Option<usize> {
    level.attribute("ilvl")?.parse().ok().filter(|&place| place < DEEPEST_LEVEL)
}

/// How 1 is written in a form that lists have everywhere.
fn one_of(form: &str) -> Option<char> {
    match form {
        "decimal" => Some('1'),
        "lowerLetter" => Some('a'),
        "upperLetter" => Some('A'),
        "lowerRoman" => Some('i'),
        "upperRoman" => Some('I'),
        _ => None,
    }
}

/// A number in one of Word's forms. A form that is not known gives digits.
fn written(number: u32, form: &str) -> String {
    let word = |words: &str| match words.split(' ').nth((number as usize).wrapping_sub(1)) {
        Some(word) => word.to_owned(),
        None => number.to_string(),
    };
    let one = one_of(form).unwrap_or('1');
    match form {
        "none" | "bullet" => String::new(),
        "decimalZero" => format!("{number:02}"),
        "cardinalText" => word(CARDINALS),
        "ordinalText" => word(ORDINALS),
        "ordinal" => match (number % 100, number % 10) {
            (11..=13, _) | (_, 0 | 4..) => format!("{number}th"),
            (_, 1) => format!("{number}st"),
            (_, 2) => format!("{number}nd"),
            (_, 3) => format!("{number}rd"),
        },
        // After z Word has aa, bb and so on, up to thirty letters.
        "lowerLetter" | "upperLetter" if (1..=780).contains(&number) => {
            numeral((number - 1) % 26 + 1, one).repeat(number.div_ceil(26) as usize)
        }
        _ => numeral(number, one),
    }
}
