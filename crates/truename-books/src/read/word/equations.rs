//! Equations, as a line of text that means the same: `(a+b)/2`, `10^2`, `√x`.
//!
//! Each structure is written from the text of its parts, with brackets round those that need them.
//!
//! ```text
//! <f><num>level+1</num><den>4</den></f> x  ->  ((level+1)/4)x
//! ```

use super::format::RunFormat;
use super::is_deleted;
use super::styles::Styles;
use crate::document::Style;
use crate::read::office::xml::Element;

/// Strikes out the letter before it.
const COMBINING_STROKE: char = '\u{336}';

pub struct Equation<'a> {
    pub styles: &'a Styles<'a>,
    /// The format of the paragraph that it is in.
    pub around: RunFormat,
}

impl Equation<'_> {
    /// The text of an equation, or of one of its parts.
    pub fn text(&self, parent: Element) -> String {
        let parts = parent.children().map(|child| (child.name(), self.part(child)));
        let mut parts = parts.filter(|(_, text)| !text.is_empty()).peekable();
        let mut line = String::new();
        while let Some((name, text)) = parts.next() {
            let next = parts.peek().map_or("", |(_, text)| text);
            let is_multiplied =
                next.starts_with(|sign: char| sign.is_alphanumeric() || "(√".contains(sign));
            let follows_operand = line.ends_with(char::is_alphanumeric);
            // Without the brackets, half of x would read as one over 2x.
            if name == "f" && (is_multiplied || line.ends_with(['/', '÷'])) {
                line += &format!("({text})");
                continue;
            }
            // Without the spaces, one and a half would read as eleven halves.
            if name != "r" && follows_operand && text.starts_with(char::is_alphanumeric) {
                line.push(' ');
            }
            line += &text;
            if name != "r" && is_multiplied && text.ends_with(char::is_alphanumeric) {
                line.push(' ');
            }
        }
        line
    }

    fn part(&self, element: Element) -> String {
        if element.name() == "r" {
            return self.run(element);
        }
        // Properties have no text, and neither has a structure whose every run is hidden.
        let is_blank = element.descendants("r").all(|run| self.run(run).is_empty());
        if is_blank || is_deleted(element) {
            return String::new();
        }
        let text = self.structure(element);
        // All that a deleted structure leaves is its own signs.
        let properties = element.children().next();
        let was_deleted = properties.is_some_and(|own| own.at(&["ctrlPr", "del"]).is_some());
        if was_deleted && !text.contains(char::is_alphanumeric) { String::new() } else { text }
    }

    /// A fraction, a power, a root, a matrix or the like.
    fn structure(&self, element: Element) -> String {
        let of = |name| element.child(name).map(|part| self.text(part)).unwrap_or_default();
        let sign = |path: &[&str], usual: &str| {
            let given = element.at(path).and_then(|sign| sign.attribute_text("val"));
            given.as_deref().unwrap_or(usual).chars().take(1).collect::<String>()
        };
        let scripts = || script('_', of("sub")) + &script('^', of("sup"));
        match element.name() {
            "f" if element.value(&["fPr", "type"]) == Some("noBar") => {
                format!("{}; {}", of("num"), of("den"))
            }
            "f" => format!("{}/{}", operand(of("num")), operand(of("den"))),
            "sSup" | "sSub" | "sSubSup" => operand(of("e")) + &scripts(),
            "sPre" => format!("{} {}", scripts(), operand(of("e"))),
            "rad" => match of("deg").as_str() {
                "" | "2" => format!("√{}", operand(of("e"))),
                "3" => format!("∛{}", operand(of("e"))),
                degree => format!("{}^(1/{})", operand(of("e")), operand(degree.to_owned())),
            },
            "d" => {
                let inside = self.joined(element, "e", &sign(&["dPr", "sepChr"], "|"));
                sign(&["dPr", "begChr"], "(") + &inside + &sign(&["dPr", "endChr"], ")")
            }
            "nary" => {
                format!("{}{} {}", sign(&["naryPr", "chr"], "∫"), scripts(), operand(of("e")))
            }
            "func" => format!("{} {}", of("fName"), operand(of("e"))),
            "limLow" => of("e") + &script('_', of("lim")),
            "limUpp" => of("e") + &script('^', of("lim")),
            "acc" => operand(of("e")) + &sign(&["accPr", "chr"], "\u{302}"),
            "bar" => operand(of("e")) + "\u{305}",
            "m" => format!("[{}]", self.joined(element, "mr", "; ")),
            "mr" => self.joined(element, "e", ", "),
            "eqArr" => self.joined(element, "e", "; "),
            // A phantom may take up room and show nothing.
            "phant" if element.at(&["phantPr", "show"]).is_some_and(|show| !show.is_on(&[])) => {
                String::new()
            }
            _ => self.text(element),
        }
    }

    fn joined(&self, parent: Element, name: &'static str, separator: &str) -> String {
        parent.all(name).map(|child| self.part(child)).collect::<Vec<_>>().join(separator)
    }

    fn run(&self, run: Element) -> String {
        // A tracked change stands inside a run here, round its properties and its text.
        let run = run.child("ins").unwrap_or(run);
        let format = self.styles.run_format(run, self.around);
        if format.is_hidden() {
            return String::new();
        }
        let mut text = String::new();
        for letter in run.all("t").flat_map(|part| part.text().chars()) {
            text.push(letter);
            if format.style().contains(Style::STRUCK) {
                text.push(COMBINING_STROKE);
            }
        }
        text
    }
}

/// A subscript or a superscript after its mark, if there is one.
fn script(mark: char, text: String) -> String {
    if text.is_empty() { text } else { format!("{mark}{}", operand(text)) }
}

/// The text in brackets, unless it is one number, one word or in brackets already.
fn operand(text: String) -> String {
    let is_number = text.chars().all(|sign| sign.is_ascii_digit() || sign == '.');
    let is_word = text.chars().all(char::is_alphabetic);
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let is_bracketed = inside.is_some_and(|inside| !inside.contains(['(', ')']));
    if is_number || is_word || is_bracketed { text } else { format!("({text})") }
}
