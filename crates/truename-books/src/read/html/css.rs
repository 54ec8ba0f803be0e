//! What CSS does to text: chiefly, whether it hides it.
//!
//! Selectors are not matched against the page. A rule that hides is taken to hide everything with
//! the last class or id in its selector, since to hide too much does less harm than to leak.
//!
//! ```text
//! <style>.page > p.gm, #key { display: none }</style>  ->  the class gm and the id key are hidden
//! ```

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::document::Style;

/// What begins and ends a style sheet. The fences are Homebrewery's.
const SHEET_MARKS: [(&str, &str); 3] =
    [("<style", "</style"), ("```css", "```"), ("~~~css", "~~~")];

/// The style sheets of one file. They are not read until some element has a class or an id.
pub struct StyleSheets<'a> {
    /// The whole file.
    source: &'a str,
    hidden: OnceCell<HiddenNames>,
}

#[derive(Default)]
struct HiddenNames {
    classes: FxHashSet<String>,
    ids: FxHashSet<String>,
}

impl<'a> StyleSheets<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, hidden: OnceCell::new() }
    }

    pub fn hides_class(&self, name: &str) -> bool {
        name == "hidden" || self.hidden().classes.contains(name)
    }

    pub fn hides_id(&self, name: &str) -> bool {
        self.hidden().ids.contains(name)
    }

    fn hidden(&self) -> &HiddenNames {
        self.hidden.get_or_init(|| HiddenNames::in_file(self.source))
    }
}

impl HiddenNames {
    fn in_file(source: &str) -> Self {
        let mut names = Self::default();
        // Tags may be in any case, and classes may not. Each byte stays where it was.
        let lower = source.to_ascii_lowercase();
        for (opening, closing) in SHEET_MARKS {
            let mut end = 0;
            while let Some(offset) = lower[end..].find(opening) {
                let start = end + offset + opening.len();
                let next_opening = find_or_end(&lower, start, opening);
                end = find_or_end(&lower[..next_opening], start, closing);
                names.add_sheet(&source[start..end]);
            }
        }
        names
    }

    fn add_sheet(&mut self, sheet: &str) {
        let without_comments: String =
            sheet.split("*/").filter_map(|part| part.split("/*").next()).collect();
        for rule in without_comments.split('}') {
            if let Some((selectors, declarations)) = rule.rsplit_once('{')
                && hides(declarations)
            {
                selectors.split(',').for_each(|selector| self.add_selector(selector));
            }
        }
    }

    fn add_selector(&mut self, selector: &str) {
        let mut steps =
            selector.trim_end().rsplit(|sign: char| sign.is_whitespace() || sign == '>');
        let subject = steps.next().unwrap_or_default();
        let Some(mark) = subject.rfind(['.', '#']) else { return };
        let names =
            if subject[mark..].starts_with('.') { &mut self.classes } else { &mut self.ids };
        names.insert(subject[mark + 1..].to_owned());
    }
}

/// The place of the first `mark` from a byte on, or else the end of the text.
fn find_or_end(text: &str, from: usize, mark: &str) -> usize {
    text[from..].find(mark).map_or(text.len(), |offset| from + offset)
}

/// The value that some declarations give a property, in lower case. It is empty if they give none.
pub fn declared(css: &str, property: &str) -> String {
    for declaration in css.rsplit(';') {
        if let Some((name, value)) = declaration.split_once(':')
            && name.trim().eq_ignore_ascii_case(property)
        {
            let without_priority = value.split('!').next().unwrap_or_default();
            return without_priority.trim().to_ascii_lowercase();
        }
    }
    String::new()
}

/// Whether some declarations keep their text from being seen.
pub fn hides(css: &str) -> bool {
    declared(css, "display") == "none"
        || matches!(declared(css, "visibility").as_str(), "hidden" | "collapse")
        || is_zero(&declared(css, "opacity"))
        || is_zero(&declared(css, "font-size"))
        || declared(css, "color") == "transparent"
}

/// Whether a value is nothing, in any unit: `0`, `0.0%` or `0rem`.
fn is_zero(value: &str) -> bool {
    let number = value.trim_end_matches(|unit: char| unit.is_ascii_alphabetic() || unit == '%');
    number.parse() == Ok(0.0_f64)
}

/// The style that some declarations give their text.
pub fn style_of(css: &str) -> Style {
    let has = |property, part| declared(css, property).contains(part);
    let mut style = Style::empty();
    style.set(Style::ITALIC, has("font-style", "italic"));
    style.set(Style::BOLD, has("font-weight", "bold") || has("font-weight", "700"));
    style.set(Style::STRUCK, has("text-decoration", "line-through"));
    style.set(Style::RAISED, has("vertical-align", "super"));
    style.set(Style::LOWERED, has("vertical-align", "sub"));
    style
}
