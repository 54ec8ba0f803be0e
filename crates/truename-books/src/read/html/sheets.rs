//! What a file's own style sheets hide.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::meaning::hides;

/// The style sheets in a file's `<style>` elements and, as Homebrewery has them, `css` fences.
pub struct Sheets<'a> {
    /// The whole file.
    pub source: &'a str,
    /// The classes and ids that they hide, each with its `.` or `#`.
    hidden: OnceCell<FxHashSet<String>>,
}

impl<'a> Sheets<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, hidden: OnceCell::new() }
    }

    pub fn hides_class(&self, name: &str) -> bool {
        name == "hidden" || self.hidden().contains(&format!(".{name}"))
    }

    pub fn hides_id(&self, name: &str) -> bool {
        self.hidden().contains(&format!("#{name}"))
    }

    fn hidden(&self) -> &FxHashSet<String> {
        self.hidden.get_or_init(|| {
            let elements = self.source.split("<style").skip(1);
            let elements =
                elements.filter_map(|rest| rest.split_once('>')?.1.split("</style").next());
            let fences = self.source.split("```css").skip(1);
            let fences = fences.filter_map(|rest| rest.split("```").next());
            elements.chain(fences).flat_map(hidden_names).collect()
        })
    }
}

fn hidden_names(sheet: &str) -> Vec<String> {
    let parts = sheet.split("*/").filter_map(|part| part.split("/*").next());
    let sheet: String = parts.collect();
    let rules = sheet.split('}').filter_map(|rule| rule.rsplit_once('{'));
    let selectors = rules.filter(|(_, css)| hides(css)).flat_map(|(names, _)| names.split(','));
    let names = selectors.filter_map(|selector| {
        let last = selector.split_whitespace().next_back()?;
        Some(last[last.rfind(['.', '#'])?..].to_owned())
    });
    names.collect()
}
