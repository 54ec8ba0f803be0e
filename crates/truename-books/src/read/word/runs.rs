//! Gathering what a paragraph's runs show: text, signs, equations, note marks and drawings.
//!
//! What only wraps runs, such as a tracked insertion or a content control, is looked into. A
//! field's instruction is not shown, and may make a link of the runs that follow it.
//!
//! ```text
//! <r><t>2</t><sym font="Symbol" char="F0B4"/><t>3</t></r><r><rPr><vanish/></rPr><t>0</t></r>
//!   ->  2×3
//! ```

use std::rc::Rc;

use super::equations::Equation;
use super::fields::{self, FieldOutput, Fields};
use super::format::RunFormat;
use super::line::{Appearance, Shown, TextLine};
use super::symbols::{Font, UNKNOWN};
use super::{WordReader, chosen_alternative, is_deleted, page_references};
use crate::document::{RunOrigin, Style, WordPart};
use crate::read::office::xml::Element;

/// A paragraph that is being read.
pub struct Gathering<'e> {
    pub line: TextLine,
    /// The text boxes that are anchored in it.
    pub boxes: Vec<Element<'e>>,
    /// The format that it gives its runs.
    format: RunFormat,
    fields: Fields,
    page_reference: page_references::OpenReference,
}

/// What all the parts of a run share.
pub struct RunContext {
    pub appearance: Appearance,
    pub origin: RunOrigin,
    format: RunFormat,
}

impl Gathering<'_> {
    pub fn new(line: TextLine, format: RunFormat) -> Self {
        let (boxes, fields, page_reference) = Default::default();
        Self { line, boxes, format, fields, page_reference }
    }
}

impl WordReader<'_> {
    /// Gathers the runs in a paragraph, or in whatever wraps some of them.
    pub fn gather<'e>(
        &mut self,
        parent: Element<'e>,
        link: Option<&Rc<str>>,
        into: &mut Gathering<'e>,
    ) {
        for child in parent.children() {
            match child.name() {
                "r" => self.run(child, link, into),
                "pPr" | "sdtPr" | "sdtEndPr" => {}
                _ if is_deleted(child) => {}
                "bookmarkStart" => {
                    into.line.bookmarks.extend(bookmark_name(child));
                    into.page_reference.start(child, &into.line);
                }
                "bookmarkEnd" => into.page_reference.end(child, &mut into.line),
                "hyperlink" => {
                    let url = child.attribute("id").and_then(|id| self.part.relations.target(id));
                    let address = fields::address(url, child.attribute_text("anchor").as_deref());
                    self.gather(child, address.as_ref(), into);
                }
                "fldSimple" => self.simple_field(child, link, into),
                "oMath" => self.equation(child, into),
                "oMathPara" => self.displayed_equations(child, into),
                "AlternateContent" => {
                    if let Some(chosen) = chosen_alternative(child) {
                        self.gather(chosen, link, into);
                    }
                }
                "subDoc" => self.builder.omit("an inserted document", self.origin(child)),
                _ => self.gather(child, link, into),
            }
        }
    }

    /// A field that is one element, and not a series of marks in runs.
    fn simple_field<'e>(
        &mut self,
        field: Element<'e>,
        link: Option<&Rc<str>>,
        into: &mut Gathering<'e>,
    ) {
        let instruction = field.attribute_text("instr").unwrap_or_default();
        self.gather(field, fields::link_of(&instruction).as_ref().or(link), into);
        let has_text = field.descendants("t").next().is_some();
        let format = match field.child("r") {
            Some(run) => self.styles.run_format(run, into.format),
            None => into.format,
        };
        if !has_text
            && !format.is_hidden()
            && let Some(output) = fields::output_of(&instruction)
        {
            let run = RunContext {
                appearance: Appearance::default(),
                origin: self.origin(field),
                format,
            };
            self.field_output(output, &run, into);
        }
    }

    /// Equations that each have a line of their own.
    fn displayed_equations(&mut self, display: Element, into: &mut Gathering) {
        let origin = self.origin(display);
        for equation in display.all("oMath") {
            into.line.add(Shown::Break, &Appearance::default(), origin);
            self.equation(equation, into);
        }
        into.line.add(Shown::Break, &Appearance::default(), origin);
    }

    fn equation(&mut self, equation: Element, into: &mut Gathering) {
        let mut text = Equation { styles: self.styles, around: into.format }.text(equation);
        // Without a space, a 1 before a half would read as eleven halves.
        let is_digit = |letter: char| letter.is_ascii_digit();
        if into.line.as_str().ends_with(is_digit) && text.starts_with(is_digit) {
            text.insert(0, ' ');
        }
        let appearance = Appearance { is_equation: true, ..Appearance::default() };
        let first_run = equation.descendants("r").next().unwrap_or(equation);
        into.line.text(&text, &appearance, self.origin(first_run));
    }

    fn run<'e>(&mut self, element: Element<'e>, link: Option<&Rc<str>>, into: &mut Gathering<'e>) {
        let (format, reference) = self.styles.of_run(element, into.format);
        let appearance = Appearance { style: format.style(), reference, ..Appearance::default() };
        let mut run = RunContext { appearance, origin: self.origin(element), format };
        self.run_parts(element, &mut run, link, into);
    }

    fn run_parts<'e>(
        &mut self,
        parent: Element<'e>,
        run: &mut RunContext,
        link: Option<&Rc<str>>,
        into: &mut Gathering<'e>,
    ) {
        for part in parent.children().filter(|part| part.name() != "rPr") {
            // A field's marks count even where they are hidden.
            let output = into.fields.follow(part);
            if run.format.is_hidden() || into.fields.are_in_instruction() {
                continue;
            }
            run.appearance.link = link.cloned().or_else(|| into.fields.link());
            if run.appearance.link.is_some() {
                // That is only how Word shows a link.
                run.appearance.style.remove(Style::UNDERLINED);
            }
            match output {
                Some(output) => self.field_output(output, run, into),
                None => self.run_part(part, run, link, into),
            }
        }
    }

    fn run_part<'e>(
        &mut self,
        part: Element<'e>,
        run: &mut RunContext,
        link: Option<&Rc<str>>,
        into: &mut Gathering<'e>,
    ) {
        match part.name() {
            "t" => self.text(part.text(), run.format.font(), run, into),
            "tab" | "ptab" => into.line.text(" ", &run.appearance, run.origin),
            "noBreakHyphen" => into.line.text("-", &run.appearance, run.origin),
            "br" | "cr" => into.line.add(Shown::Break, &run.appearance, run.origin),
            "sym" | "symEx" => self.sign(symbol_of(part), run, into),
            "footnoteReference" => self.note_mark(WordPart::Footnotes, part, run, into),
            "endnoteReference" => self.note_mark(WordPart::Endnotes, part, run, into),
            // The small letters above the word only say how it sounds.
            "ruby" => part.all("rubyBase").for_each(|base| self.gather(base, link, into)),
            "AlternateContent" => {
                if let Some(chosen) = chosen_alternative(part) {
                    self.run_parts(chosen, run, link, into);
                }
            }
            "drawing" | "pict" | "txbxContent" => self.drawing(part, run, into),
            "object" => self.builder.omit("an embedded object", run.origin),
            "contentPart" => self.builder.omit("handwriting", run.origin),
            _ => {}
        }
    }

    fn text(&mut self, text: &str, font: Font, run: &RunContext, into: &mut Gathering) {
        if font == Font::Text && text.is_ascii() {
            return into.line.text(text, &run.appearance, run.origin);
        }
        let shown: String = text.chars().map(|letter| font.shown(letter)).collect();
        if shown.contains(UNKNOWN) {
            self.builder.omit("a symbol", run.origin);
        }
        into.line.text(&shown, &run.appearance, run.origin);
    }

    fn sign(&mut self, sign: char, run: &RunContext, into: &mut Gathering) {
        self.text(&sign.to_string(), Font::Text, run, into);
    }

    fn field_output(&mut self, output: FieldOutput, run: &RunContext, into: &mut Gathering) {
        match output {
            FieldOutput::Sign(sign) => self.sign(sign, run, into),
            FieldOutput::Unknown(what) => self.builder.omit(what, run.origin),
        }
    }

    fn note_mark(&mut self, part: WordPart, mark: Element, run: &RunContext, into: &mut Gathering) {
        if let Some(label) = self.notes.cite(part, mark) {
            into.line.add(Shown::NoteMark(label), &Appearance::default(), run.origin);
        }
    }
}

/// The sign that a `sym` element shows.
fn symbol_of(symbol: Element) -> char {
    let code = u32::from_str_radix(symbol.attribute("char").unwrap_or_default(), 16).ok();
    let font = Font::called(symbol.attribute("font").unwrap_or_default());
    font.shown(code.and_then(char::from_u32).unwrap_or(UNKNOWN))
}

pub fn bookmark_name(start: Element) -> Option<String> {
    let name = start.attribute_text("name")?;
    // This one is only where the cursor last was.
    if name == "_GoBack" { None } else { Some(name.into_owned()) }
}
