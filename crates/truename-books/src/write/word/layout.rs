//! Where the runs and paragraphs of one part are in its XML, and what stands round each run.
//!
//! What holds a run decides how it can be linked:
//!
//! ```text
//! <p><r/> <ins><r/></ins> <hyperlink><r/></hyperlink></p>
//!   ->  by an element, by a field, not at all
//! ```

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::taken::Taken;
use crate::read::office::OfficeError;
use crate::read::office::xml::{self, Element};

/// A content control with any of these holds only plain text, or has its text made for it.
const FIXED_CONTROLS: [&str; 6] =
    ["text", "dataBinding", "comboBox", "dropDownList", "date", "showingPlcHdr"];

/// What a page reference takes from the words before it. Their emphasis is their own.
const TYPE_PROPERTIES: [&str; 5] = ["rFonts", "color", "sz", "szCs", "lang"];

/// The form that a link must take round a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LinkMarkup {
    /// A `hyperlink` element.
    Element,
    /// A `HYPERLINK` field, since a tracked insertion can hold only runs.
    Field,
}

/// An `r` element. Its ranges are bytes of its part.
pub struct XmlRun {
    pub bytes: Range<usize>,
    /// Its `rPr`, or else the empty place for one.
    pub properties: Range<usize>,
    /// What its `rPr` holds.
    pub inner_properties: Range<usize>,
    pub has_style: bool,
    /// Those of its properties that give its typeface, size and colour.
    pub type_properties: Vec<Range<usize>>,
    /// The value of the id of a tracked change of its format, which no other may share.
    pub change_id: Option<Range<usize>>,
    /// All else that it holds.
    pub children: Vec<Child>,
    /// The byte at which the element that holds it begins.
    pub parent: usize,
    /// None if it is in a link, a field's result or a fixed control.
    pub form: Option<LinkMarkup>,
    /// The byte after the link or field that it is in.
    pub link_end: Option<usize>,
}

/// One of the elements in a run.
pub struct Child {
    pub bytes: Range<usize>,
    pub content: ChildContent,
}

pub enum ChildContent {
    /// The bytes between its tags, and whether spaces at their ends are shown.
    Text {
        bytes: Range<usize>,
        keeps_spaces: bool,
    },
    /// One character, such as a hyphen that does not break.
    Sign,
    Other,
}

#[derive(Default)]
pub struct Layout {
    /// What the part puts before Word's names: `w:`.
    pub prefix: String,
    /// By the byte at which each begins.
    pub runs: FxHashMap<usize, XmlRun>,
    /// The bytes of each paragraph's content, by the byte at which it begins.
    pub paragraphs: FxHashMap<usize, Range<usize>>,
}

/// What the elements round a run say of it.
#[derive(Clone, Copy, Default)]
struct Around {
    is_fixed: bool,
    link_end: Option<usize>,
}

struct LayoutWalk<'a> {
    xml: &'a str,
    layout: Layout,
    taken: &'a mut Taken,
    /// How many fields have begun and not ended. One may reach over many paragraphs.
    open_fields: usize,
    /// The runs since the outermost began, which learn where it ends when it does.
    runs_in_field: Vec<usize>,
}

impl Layout {
    /// It also notes the ids and names that the part has taken.
    pub fn of(xml: &str, taken: &mut Taken) -> Result<Self, OfficeError> {
        let mut walk = LayoutWalk {
            xml,
            layout: Self::default(),
            taken,
            open_fields: 0,
            runs_in_field: Vec::new(),
        };
        // The blocks of the body are this deep, and so are those of each note.
        xml::visit(xml, 2, |block| {
            walk.element(block, block, Around::default());
            Ok(())
        })?;
        if walk.layout.prefix.is_empty() && !walk.layout.runs.is_empty() {
            // A link's attributes need a prefix, and the part may have declared none.
            return Err(OfficeError::Damaged("its XML has no prefixes".to_owned()));
        }
        Ok(walk.layout)
    }
}

impl LayoutWalk<'_> {
    fn element(&mut self, element: Element, parent: Element, mut around: Around) {
        self.taken.note(element);
        match element.name() {
            "p" => self.paragraph(element),
            "r" => self.run(element, parent, around),
            "hyperlink" | "fldSimple" => {
                let link_end = around.link_end.or(Some(element.bytes().end));
                around = Around { is_fixed: true, link_end };
            }
            "sdt" => {
                let is_set = |name: &&str| element.at(&["sdtPr", name]).is_some();
                around.is_fixed |= FIXED_CONTROLS.iter().any(is_set);
            }
            _ => {}
        }
        for child in element.children() {
            self.element(child, element, around);
        }
    }

    fn paragraph(&mut self, paragraph: Element) {
        let Some(mut content) = paragraph.content(self.xml) else { return };
        if let Some(properties) = paragraph.child("pPr") {
            content.start = properties.bytes().end;
        }
        if self.layout.paragraphs.is_empty() {
            self.layout.prefix = paragraph.prefix(self.xml).to_owned();
        }
        self.layout.paragraphs.insert(paragraph.bytes().start, content);
    }

    fn run(&mut self, run: Element, parent: Element, around: Around) {
        let is_in_field = self.open_fields > 0 || run.child("fldChar").is_some();
        let form = match parent.name() {
            _ if around.is_fixed || is_in_field => None,
            "p" | "sdtContent" | "smartTag" | "customXml" | "dir" | "bdo" => {
                Some(LinkMarkup::Element)
            }
            "ins" | "moveTo" => Some(LinkMarkup::Field),
            _ => None,
        };
        let properties = run.child("rPr");
        let start = run.content(self.xml).map_or(0, |content| content.start);
        let type_properties = properties.into_iter().flat_map(Element::children);
        let type_properties = type_properties.filter(|one| TYPE_PROPERTIES.contains(&one.name()));
        let children = run.children().filter(|child| child.name() != "rPr");
        let own = XmlRun {
            bytes: run.bytes(),
            properties: properties.map_or(start..start, Element::bytes),
            inner_properties: properties.and_then(|own| own.content(self.xml)).unwrap_or(0..0),
            has_style: run.at(&["rPr", "rStyle"]).is_some(),
            type_properties: type_properties.map(Element::bytes).collect(),
            change_id: run.at(&["rPr", "rPrChange"]).and_then(|change| self.id_of(change)),
            children: children.map(|child| self.child(child)).collect(),
            parent: parent.bytes().start,
            form,
            link_end: around.link_end,
        };
        self.layout.runs.insert(run.bytes().start, own);
        if is_in_field {
            self.follow_fields(run);
        }
    }

    fn follow_fields(&mut self, run: Element) {
        self.runs_in_field.push(run.bytes().start);
        for mark in run.all("fldChar") {
            match mark.attribute("fldCharType") {
                Some("begin") => self.open_fields += 1,
                Some("end") => self.open_fields = self.open_fields.saturating_sub(1),
                _ => {}
            }
        }
        if self.open_fields == 0 {
            for start in self.runs_in_field.drain(..) {
                let Some(own) = self.layout.runs.get_mut(&start) else { continue };
                own.link_end = own.link_end.max(Some(run.bytes().end));
            }
        }
    }

    fn child(&self, child: Element) -> Child {
        let content = match (child.name(), child.content(self.xml)) {
            ("t", Some(bytes)) => ChildContent::Text {
                bytes,
                keeps_spaces: child.attribute("space") == Some("preserve"),
            },
            ("noBreakHyphen" | "sym" | "symEx", _) => ChildContent::Sign,
            _ => ChildContent::Other,
        };
        Child { bytes: child.bytes(), content }
    }

    /// The bytes of the value of a change's id.
    fn id_of(&self, change: Element) -> Option<Range<usize>> {
        let (id, bytes) = (change.attribute("id")?, change.bytes());
        let quoted = ['"', '\''].map(|quote| format!(":id={quote}{id}"));
        let found = quoted.iter().find_map(|quoted| self.xml[bytes.clone()].find(quoted))?;
        let start = bytes.start + found + ":id='".len();
        Some(start..start + id.len())
    }
}
