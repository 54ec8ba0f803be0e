//! Gathering what a paragraph's runs show: text, signs, equations, note marks and drawings.

use std::rc::Rc;

use super::equations::Equation;
use super::fields::{self, Drawn, Fields};
use super::format::Format;
use super::line::{Line, Setting, Shown};
use super::symbols::{Font, UNKNOWN};
use super::{Reader, chosen_alternative, is_deleted, page_references};
use crate::document::{RunOrigin, Style, WordPart};
use crate::read::office::xml::Element;

/// A paragraph that is being read.
pub struct Gathering<'e> {
    pub line: Line,
    /// The text boxes that are anchored in it.
    pub boxes: Vec<Element<'e>>,
    /// The format that it gives its runs.
    format: Format,
    fields: Fields,
    page_reference: page_references::Open,
}

/// What all the parts of a run share.
pub struct Run {
    pub setting: Setting,
    pub origin: RunOrigin,
    format: Format,
}

impl Gathering<'_> {
    pub fn new(line: Line, format: Format) -> Self {
        let (boxes, fields, page_reference) = Default::default();
        Self { line, boxes, format, fields, page_reference }
    }
}

impl Reader<'_> {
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
                "oMathPara" => {
                    for equation in child.all("oMath") {
                        into.line.add(Shown::Break, &Setting::default(), self.origin(child));
                        self.equation(equation, into);
                    }
                    into.line.add(Shown::Break, &Setting::default(), self.origin(child));
                }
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
            Some(run) => self.styles.of_run(run, into.format).0,
            None => into.format,
        };
        if !has_text && !format.is_hidden() {
            let run = Run { setting: Setting::default(), origin: self.origin(field), format };
            self.drawn(fields::drawn_by(&instruction), &run, into);
        }
    }

    fn equation(&mut self, equation: Element, into: &mut Gathering) {
        let mut text = Equation { styles: self.styles, around: into.format }.text(equation);
        let is_digit = |letter: char| letter.is_ascii_digit();
        if into.line.as_str().ends_with(is_digit) && text.starts_with(is_digit) {
            text.insert(0, ' ');
        }
        let setting = Setting { is_equation: true, ..Setting::default() };
        let first_run = equation.descendants("r").next().unwrap_or(equation);
        into.line.text(&text, &setting, self.origin(first_run));
    }

    fn run<'e>(&mut self, element: Element<'e>, link: Option<&Rc<str>>, into: &mut Gathering<'e>) {
        let (format, reference) = self.styles.of_run(element, into.format);
        let setting = Setting { style: format.style(), reference, ..Setting::default() };
        let mut run = Run { setting, origin: self.origin(element), format };
        self.run_parts(element, &mut run, link, into);
    }

    fn run_parts<'e>(
        &mut self,
        parent: Element<'e>,
        run: &mut Run,
        link: Option<&Rc<str>>,
        into: &mut Gathering<'e>,
    ) {
        for part in parent.children() {
            // A field's marks count even where they are hidden.
            let mut drawn = None;
            match part.name() {
                "rPr" => continue,
                "instrText" => into.fields.instruct(part.text()),
                "fldChar" => match part.attribute("fldCharType") {
                    Some("begin") => into.fields.begin(),
                    Some("separate") => into.fields.show(),
                    _ => drawn = into.fields.end(),
                },
                _ => {}
            }
            if run.format.is_hidden() || into.fields.are_in_instruction() {
                continue;
            }
            run.setting.link = link.cloned().or_else(|| into.fields.link());
            if run.setting.link.is_some() {
                // That is only how Word shows a link.
                run.setting.style.remove(Style::UNDERLINED);
            }
            match part.name() {
                "t" => self.text(part.text(), run.format.font(), run, into),
                "tab" | "ptab" => into.line.text(" ", &run.setting, run.origin),
                "noBreakHyphen" => into.line.text("-", &run.setting, run.origin),
                "br" | "cr" => into.line.add(Shown::Break, &run.setting, run.origin),
                "sym" | "symEx" => {
                    let code =
                        part.attribute("char").and_then(|code| u32::from_str_radix(code, 16).ok());
                    let font = Font::called(part.attribute("font").unwrap_or_default());
                    let sign = font.shown(code.and_then(char::from_u32).unwrap_or(UNKNOWN));
                    self.drawn(Some(Drawn::Sign(sign)), run, into);
                }
                "fldChar" => self.drawn(drawn, run, into),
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
    }

    fn text(&mut self, text: &str, font: Font, run: &Run, into: &mut Gathering) {
        if font == Font::Text && text.is_ascii() {
            return into.line.text(text, &run.setting, run.origin);
        }
        let shown: String = text.chars().map(|letter| font.shown(letter)).collect();
        if shown.contains(UNKNOWN) {
            self.builder.omit("a symbol", run.origin);
        }
        into.line.text(&shown, &run.setting, run.origin);
    }

    fn drawn(&mut self, drawn: Option<Drawn>, run: &Run, into: &mut Gathering) {
        match drawn {
            Some(Drawn::Sign(sign)) => self.text(&sign.to_string(), Font::Text, run, into),
            Some(Drawn::Unknown(what)) => self.builder.omit(what, run.origin),
            None => {}
        }
    }

    fn note_mark(&mut self, part: WordPart, mark: Element, run: &Run, into: &mut Gathering) {
        if let Some(label) = self.notes.cite(part, mark) {
            into.line.add(Shown::NoteMark(label), &Setting::default(), run.origin);
        }
    }
}

pub fn bookmark_name(start: Element) -> Option<String> {
    let name = start.attribute_text("name")?;
    // This one is only where the cursor last was.
    if name == "_GoBack" { None } else { Some(name.into_owned()) }
}
