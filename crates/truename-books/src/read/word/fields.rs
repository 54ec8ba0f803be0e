//! Word's fields: an instruction such as `HYPERLINK "url"`, and then the text that it last showed.
//!
//! A field is not one element, but three marks in the runs of its paragraph. It may hold others.
//!
//! ```text
//! begin, `REF _Ref1 \h`, separate, "Sea Legs", end  ->  "Sea Legs", in a link to #_Ref1
//! ```

use std::rc::Rc;

use super::symbols::Font;
use crate::read::office::xml::Element;

/// No field is kept track of inside more than this many others, since each run asks them all.
const DEEPEST_FIELD: usize = 32;

/// Word allows no longer address.
const LONGEST_ADDRESS: usize = 2083;

#[derive(Default)]
struct OpenField {
    instruction: String,
    /// Whether its instruction has ended, and its text begun.
    is_showing: bool,
    link: Option<Rc<str>>,
}

/// The fields that have begun and not ended, outermost first.
#[derive(Default)]
pub struct Fields(Vec<OpenField>);

/// What is shown by a field that keeps no text of its own.
pub enum FieldOutput {
    Sign(char),
    /// Something that cannot be kept, with its article.
    Unknown(&'static str),
}

impl Fields {
    /// Follows one part of a run. If that ends a field with no text, it gives what the field shows.
    pub fn follow(&mut self, part: Element) -> Option<FieldOutput> {
        match part.name() {
            "instrText" => self.add_instruction(part.text()),
            "fldChar" => match part.attribute("fldCharType") {
                Some("begin") => self.begin(),
                Some("separate") => self.end_instruction(),
                _ => return self.end(),
            },
            _ => {}
        }
        None
    }

    fn begin(&mut self) {
        if self.0.len() == DEEPEST_FIELD {
            self.0.remove(0);
        }
        self.0.push(OpenField::default());
    }

    fn add_instruction(&mut self, text: &str) {
        if let Some(field) = self.0.last_mut() {
            field.instruction.push_str(text);
        }
    }

    fn end_instruction(&mut self) {
        if let Some(field) = self.0.last_mut()
            && !field.is_showing
        {
            field.is_showing = true;
            field.link = link_of(&field.instruction);
        }
    }

    fn end(&mut self) -> Option<FieldOutput> {
        let field = self.0.pop()?;
        if field.is_showing { None } else { output_of(&field.instruction) }
    }

    pub fn are_in_instruction(&self) -> bool {
        self.0.iter().any(|field| !field.is_showing)
    }

    pub fn link(&self) -> Option<Rc<str>> {
        self.0.iter().find_map(|field| field.link.clone())
    }
}

/// The address of a page, of a bookmark in one, or of a bookmark in this file.
pub fn address(url: Option<&str>, bookmark: Option<&str>) -> Option<Rc<str>> {
    let url = url.unwrap_or_default();
    if url.len() + bookmark.map_or(0, str::len) > LONGEST_ADDRESS {
        return None;
    }
    match bookmark {
        Some(bookmark) => Some(format!("{url}#{bookmark}").into()),
        None if url.is_empty() => None,
        None => Some(url.into()),
    }
}

/// Where `HYPERLINK "url"`, `HYPERLINK \l "bookmark"` or a cross-reference leads.
pub fn link_of(instruction: &str) -> Option<Rc<str>> {
    let (name, rest) = instruction.trim().split_once(' ')?;
    match name.to_ascii_uppercase().as_str() {
        "HYPERLINK" => address(argument(rest), switch(rest, "\\l ")),
        "REF" => address(None, argument(rest)),
        _ => None,
    }
}

/// What a field shows that has no text, if it shows anything.
pub fn output_of(instruction: &str) -> Option<FieldOutput> {
    let instruction = instruction.trim();
    let (name, rest) = instruction.split_once(' ').unwrap_or((instruction, ""));
    match name.to_ascii_uppercase().as_str() {
        "SYMBOL" => {
            let code = argument(rest)?;
            let code = match code.strip_prefix("0x") {
                Some(digits) => u32::from_str_radix(digits, 16),
                None => code.parse(),
            };
            let font = Font::called(switch(rest, "\\f ").unwrap_or_default());
            Some(FieldOutput::Sign(font.shown(char::from_u32(code.ok()?)?)))
        }
        "EQ" => Some(FieldOutput::Unknown("an equation in a field")),
        "LISTNUM" | "AUTONUM" | "AUTONUMLGL" | "AUTONUMOUT" => {
            Some(FieldOutput::Unknown("a number in a field"))
        }
        "FORMCHECKBOX" | "FORMDROPDOWN" | "MACROBUTTON" => {
            Some(FieldOutput::Unknown("a form control"))
        }
        _ => None,
    }
}

/// The first word of some text, or all that is in quotes there. A switch is no argument.
fn argument(text: &str) -> Option<&str> {
    match text.trim_start().strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => text.split_whitespace().next().filter(|word| !word.starts_with('\\')),
    }
}

/// The argument of a switch such as `\l`.
fn switch<'a>(instruction: &'a str, name: &str) -> Option<&'a str> {
    argument(instruction.split_once(name)?.1)
}
