//! The text of one paragraph: from Word's runs to Markdown.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use truename::rules::slug;

use super::package::Relations;
use super::styles::Styles;
use super::xml::Element;
use crate::read::compose::{as_paragraph, escape};

const UNSAFE_IN_LINK: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'\\').add(b'|').add(b'"');

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Look {
    bold: bool,
    italic: bool,
    raised: bool,
    reference: Option<String>,
    link: Option<String>,
}

#[derive(Debug)]
enum Span {
    Text(String, Look),
    Break,
    Note(String),
}

/// A field that has begun. Its instruction comes first, and then the text that it shows.
#[derive(Default)]
struct Field {
    instruction: String,
    is_showing: bool,
}

/// A paragraph's text, with runs that look alike joined.
#[derive(Default)]
pub struct Spans<'a> {
    spans: Vec<Span>,
    fields: Vec<Field>,
    /// The text boxes that are anchored in it.
    pub boxes: Vec<&'a Element>,
    /// Its footnotes and endnotes: `f2`, `e1`.
    pub notes: Vec<String>,
    pub bookmarks: Vec<String>,
}

/// What a paragraph's runs refer to.
#[derive(Clone, Copy)]
pub struct Surroundings<'s> {
    pub styles: &'s Styles<'s>,
    pub relations: &'s Relations,
}

impl<'a> Spans<'a> {
    pub fn read(&mut self, parent: &'a Element, link: Option<&str>, around: Surroundings) {
        for child in &parent.children {
            match child.name.as_str() {
                "r" => self.run(child, link, around),
                "del" | "moveFrom" | "pPr" | "sdtPr" | "Fallback" => {}
                "bookmarkStart" => self.bookmarks.extend(child.attribute("name").map(slug)),
                "hyperlink" => {
                    let target = child.attribute("id").and_then(|id| around.relations.get(id));
                    let address =
                        address(target.map(|(_, url)| url.as_str()), child.attribute("anchor"));
                    self.read(child, address.as_deref(), around);
                }
                "fldSimple" => {
                    let address = child.attribute("instr").and_then(field_address);
                    self.read(child, address.as_deref().or(link), around);
                }
                _ => self.read(child, link, around),
            }
        }
    }

    fn run(
        &mut self,
        run: &'a Element,
        link: Option<&str>,
        Surroundings { styles, .. }: Surroundings,
    ) {
        let style = run.value(&["rPr", "rStyle"]);
        let is_on = |name| {
            let inherited = || styles.inherited(style, |style| style.switch(&["rPr", name]));
            run.switch(&["rPr", name]).or_else(inherited).unwrap_or(false)
        };
        let mut look = Look {
            bold: is_on("b"),
            italic: is_on("i"),
            raised: run.value(&["rPr", "vertAlign"]) == Some("superscript"),
            reference: styles.reference(style),
            link: None,
        };
        let is_hidden = is_on("vanish");
        for part in &run.children {
            let text = match part.name.as_str() {
                "fldChar" | "instrText" => {
                    self.follow_field(part);
                    continue;
                }
                _ if is_hidden || self.fields.iter().any(|field| !field.is_showing) => continue,
                "t" => &part.text,
                "tab" | "ptab" => " ",
                "noBreakHyphen" => "-",
                "br" | "cr" => {
                    self.spans.push(Span::Break);
                    continue;
                }
                "footnoteReference" | "endnoteReference" => {
                    let note = format!(
                        "{}{}",
                        &part.name[..1],
                        slug(part.attribute("id").unwrap_or_default())
                    );
                    self.spans.push(Span::Note(note.clone()));
                    self.notes.push(note);
                    continue;
                }
                _ => {
                    self.find_boxes(part);
                    continue;
                }
            };
            let in_field =
                || self.fields.iter().find_map(|field| field_address(&field.instruction));
            look.link = link.map(str::to_owned).or_else(in_field);
            self.push(text, &look);
        }
    }

    fn follow_field(&mut self, part: &Element) {
        match (part.attribute("fldCharType"), self.fields.last_mut()) {
            (Some("begin"), _) => self.fields.push(Field::default()),
            (Some("separate"), Some(field)) => field.is_showing = true,
            (Some("end"), _) => drop(self.fields.pop()),
            (None, Some(field)) => field.instruction.push_str(&part.text),
            _ => {}
        }
    }

    /// Word writes a text box twice, the second time as a fallback for older programs.
    fn find_boxes(&mut self, element: &'a Element) {
        match element.name.as_str() {
            "txbxContent" => self.boxes.push(element),
            "Fallback" => {}
            _ => element.children.iter().for_each(|child| self.find_boxes(child)),
        }
    }

    fn push(&mut self, text: &str, look: &Look) {
        let text = text.replace(char::is_control, " ").replace(['\u{ad}', '\u{200b}'], "");
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(Span::Text(before, own)) if own == look => before.push_str(&text),
            // Two words of one name are often styled apart, with a plain space between them.
            Some(Span::Text(space, _)) if space.trim().is_empty() => {
                let space = space.clone();
                match &mut self.spans[..] {
                    [.., Span::Text(before, own), _] if own == look => {
                        before.extend([space, text]);
                        self.spans.pop();
                    }
                    _ => self.spans.push(Span::Text(text, look.clone())),
                }
            }
            _ => self.spans.push(Span::Text(text, look.clone())),
        }
    }

    /// Its words alone, without note marks and superscripts.
    pub fn plain(&self) -> String {
        let parts = self.spans.iter().map(|span| match span {
            Span::Text(text, look) if !look.raised => text.as_str(),
            Span::Break => " ",
            _ => "",
        });
        parts.collect()
    }

    /// Its lines, as Markdown.
    pub fn lines(&self) -> Vec<String> {
        let lines = self.spans.split(|span| matches!(span, Span::Break)).map(markdown);
        lines.map(|line| as_paragraph(line.trim_end())).filter(|line| !line.is_empty()).collect()
    }
}

fn markdown(spans: &[Span]) -> String {
    let look =
        |span: &Span| if let Span::Text(_, look) = span { look.clone() } else { Look::default() };
    let linked = |spans: &[Span], inner: &dyn Fn(&[Span]) -> String| {
        let groups = spans.chunk_by(|one, next| look(one).link == look(next).link);
        groups.fold(String::new(), |line, group| match look(&group[0]).link {
            Some(address) => surround(line, &inner(group), "[", &format!("]({address})")),
            None => line + &inner(group),
        })
    };
    let marked = |spans: &[Span]| {
        let groups = spans.chunk_by(|one, next| look(one).reference == look(next).reference);
        groups.fold(String::new(), |line, group| match look(&group[0]).reference {
            Some(kind) => {
                let class = if kind.is_empty() { kind } else { format!(".{kind}") };
                surround(line, &emphasised(group), "[", &format!("]{{{class}}}"))
            }
            None => line + &emphasised(group),
        })
    };
    linked(spans, &marked)
}

/// Adds `inner` to a line, with its outer spaces outside the brackets.
fn surround(mut line: String, inner: &str, opening: &str, closing: &str) -> String {
    let core = inner.trim();
    let Some((before, after)) = inner.split_once(core).filter(|_| !core.is_empty()) else {
        return line + inner;
    };
    line.push_str(before);
    if line.ends_with('!') {
        line.insert(line.len() - 1, '\\');
    }
    line.extend([opening, core, closing, after]);
    line
}

fn emphasised(spans: &[Span]) -> String {
    let mut line = String::new();
    for (at, span) in spans.iter().enumerate() {
        let (text, look) = match span {
            Span::Text(text, look) => (text, look),
            Span::Note(note) => {
                line += &format!("[^{note}]");
                continue;
            }
            Span::Break => continue,
        };
        if look.raised {
            line += &format!("<sup>{}</sup>", escape(text));
            continue;
        }
        // Markdown has no emphasis that begins or ends with a space, or with a mark against a word.
        let is_joined_before = line.ends_with(|letter: char| !letter.is_whitespace());
        let is_joined_after = matches!(spans.get(at + 1), Some(Span::Text(next, _)) if next.starts_with(char::is_alphanumeric));
        let is_outside = |is_joined: bool| {
            move |letter: char| letter.is_whitespace() || (is_joined && !letter.is_alphanumeric())
        };
        let (before, rest) =
            text.split_at(text.len() - text.trim_start_matches(is_outside(is_joined_before)).len());
        let (core, after) = rest.split_at(rest.trim_end_matches(is_outside(is_joined_after)).len());
        let count =
            if core.is_empty() { 0 } else { 2 * usize::from(look.bold) + usize::from(look.italic) };
        line.extend([
            escape(before),
            "*".repeat(count),
            escape(core),
            "*".repeat(count),
            escape(after),
        ]);
    }
    line
}

fn address(url: Option<&str>, bookmark: Option<&str>) -> Option<String> {
    let whole = match (url, bookmark) {
        (Some(url), Some(bookmark)) => format!("{url}#{bookmark}"),
        (Some(url), None) => url.to_owned(),
        (None, bookmark) => format!("#{}", slug(bookmark?)),
    };
    Some(utf8_percent_encode(&whole, UNSAFE_IN_LINK).to_string())
}

/// Where `HYPERLINK "url"`, `HYPERLINK \l "bookmark"` or a cross-reference leads.
fn field_address(instruction: &str) -> Option<String> {
    let (name, rest) = instruction.trim().split_once(' ')?;
    let quoted =
        |text: &'_ str| text.trim_start().strip_prefix('"')?.split('"').next().map(str::to_owned);
    match name {
        "HYPERLINK" => {
            let bookmark = rest.split_once("\\l ").and_then(|(_, after)| quoted(after));
            address(quoted(rest).as_deref(), bookmark.as_deref())
        }
        "REF" => address(None, rest.split_whitespace().next()),
        _ => None,
    }
}
