//! HeadingBookmarks, links and page references, as edits to one part's XML.
//!
//! A link that begins or ends within a run *cuts* it: the run is closed, the link's tag is written,
//! and the run is opened again with the same properties. A name that lies partly in a tracked
//! insertion gets a link on each side of its edge, so that rejecting the change leaves no half
//! link.

use std::ops::Range;

use quick_xml::escape::escape;
use rustc_hash::FxHashSet;

use super::PageWording;
use super::layout::{ChildContent, Layout, LinkMarkup, XmlRun};
use super::letters::{Letter, ends_of};
use super::original::LinkablePart;
use super::plan::PlannedLink;
use super::taken::Taken;
use crate::read::word::page_references;

const KEEP_SPACES: &str = " xml:space=\"preserve\"";

/// Stands for a page's number until the word processor works it out.
const UNKNOWN_PAGE: &str = "?";

/// Where a run is cut.
#[derive(Clone, Copy)]
enum Cut {
    /// At one of its own ends, which needs no cut at all.
    Outside(usize),
    BetweenChildren(usize),
    /// Within a text. If that does not keep its spaces, its tag ends at `bare_tag_end`.
    InText {
        at: usize,
        bare_tag_end: Option<usize>,
    },
}

/// Some of a link's words, whose runs have one parent.
struct Stretch<'a> {
    form: LinkMarkup,
    start: (&'a XmlRun, Cut),
    end: (&'a XmlRun, Cut),
}

/// The edits to one part, so far.
pub struct Editor<'a> {
    xml: &'a str,
    layout: &'a Layout,
    taken: &'a mut Taken,
    /// The id of the character style that has no formatting.
    plain_style: &'a str,
    /// Those that begin at one byte stay in the order that they were made.
    edits: Vec<(Range<usize>, String)>,
    /// The tags that have been told to keep their spaces.
    mended_tags: FxHashSet<usize>,
}

impl<'a> Editor<'a> {
    pub fn new(part: &'a LinkablePart, plain_style: &'a str, taken: &'a mut Taken) -> Self {
        let (edits, mended_tags) = (Vec::new(), FxHashSet::default());
        Self { xml: &part.xml, layout: &part.layout, taken, plain_style, edits, mended_tags }
    }

    /// Puts a bookmark round the content of the paragraph that begins at a byte.
    pub fn add_bookmark(&mut self, paragraph: usize, name: &str) {
        let Some(content) = self.layout.paragraphs.get(&paragraph) else { return };
        let id = self.taken.new_id();
        let (start, end) = self.bookmark_tags(id, name);
        self.insert(content.start, start);
        self.insert(content.end, end);
    }

    /// Adds a link, with a page reference if that has a wording. It says whether it could.
    pub fn add_link(&mut self, link: &PlannedLink, wording: Option<&PageWording>) -> bool {
        let Some(stretches) = self.stretches(link) else { return false };
        for (place, Stretch { form, start, end }) in stretches.iter().enumerate() {
            let (opening, mut closing) = self.link_tags(link, *form);
            if place + 1 == stretches.len()
                && let Some(wording) = wording
            {
                closing += &self.page_reference(&link.bookmark, end.0, wording);
            }
            self.cut(*start, &opening, true);
            self.cut(*end, &closing, false);
        }
        true
    }

    /// Adds a page reference after a link that is there already. It says whether it could.
    pub fn add_page_reference(&mut self, link: &PlannedLink, wording: &PageWording) -> bool {
        let Some(last) = link.pieces.last() else { return false };
        let Some(run) = self.layout.runs.get(&last.run) else { return false };
        let Some(end) = run.link_end else { return false };
        let reference = self.page_reference(&link.bookmark, run, wording);
        self.insert(end, reference);
        true
    }

    /// The part's new XML, unless nothing was added.
    pub fn finish(mut self) -> Option<String> {
        if self.edits.is_empty() {
            return None;
        }
        // A heading's bookmark and a link are never at one byte, since headings are not linked.
        self.edits.sort_by_key(|(bytes, _)| bytes.start);
        let added: usize = self.edits.iter().map(|(_, markup)| markup.len()).sum();
        let mut xml = String::with_capacity(self.xml.len() + added);
        let mut copied = 0;
        for (bytes, markup) in &self.edits {
            if bytes.start > copied {
                xml += &self.xml[copied..bytes.start];
            }
            xml += markup;
            copied = copied.max(bytes.end);
        }
        Some(xml + &self.xml[copied..])
    }

    /// Where a link's words are, unless some of them cannot be linked.
    fn stretches(&self, link: &PlannedLink) -> Option<Vec<Stretch<'a>>> {
        let mut stretches: Vec<Stretch> = Vec::new();
        for piece in &link.pieces {
            let run = self.layout.runs.get(&piece.run)?;
            let (form, (first, last)) = (run.form?, ends_of(piece, run, self.xml)?);
            let start = (run, self.cut_beside(run, &first, first.bytes.start)?);
            let end = (run, self.cut_beside(run, &last, last.bytes.end)?);
            match stretches.last_mut() {
                Some(stretch) if self.may_join(stretch.end.0, run) => stretch.end = end,
                _ => stretches.push(Stretch { form, start, end }),
            }
        }
        if stretches.is_empty() { None } else { Some(stretches) }
    }

    /// Whether one link may reach from one run to a later. Links cannot hold links.
    fn may_join(&self, earlier: &XmlRun, later: &XmlRun) -> bool {
        let between = self.xml.get(earlier.bytes.end..later.bytes.start);
        earlier.parent == later.parent && between.is_some_and(|xml| !xml.contains(":hyperlink"))
    }

    /// The cut at a byte, which is one end of a letter.
    fn cut_beside(&self, run: &XmlRun, letter: &Letter, at: usize) -> Option<Cut> {
        let child = &run.children[letter.child];
        if let ChildContent::Text { bytes, keeps_spaces } = &child.content
            && at != bytes.start
            && at != bytes.end
        {
            if *keeps_spaces {
                return Some(Cut::InText { at, bare_tag_end: None });
            }
            // Word hides the spaces at the ends of such a text, and keeping spaces would show them.
            let (text, tag) = (&self.xml[bytes.clone()], &self.xml[child.bytes.start..bytes.start]);
            if text.trim_ascii() != text || tag.contains("xml:space") {
                return None;
            }
            return Some(Cut::InText { at, bare_tag_end: Some(bytes.start - 1) });
        }
        let cut = if at == letter.bytes.start {
            let is_first = letter.child == 0;
            if is_first {
                Cut::Outside(run.bytes.start)
            } else {
                Cut::BetweenChildren(child.bytes.start)
            }
        } else {
            let is_last = letter.child + 1 == run.children.len();
            if is_last {
                Cut::Outside(run.bytes.end)
            } else {
                Cut::BetweenChildren(child.bytes.end)
            }
        };
        Some(cut)
    }

    fn insert(&mut self, at: usize, markup: String) {
        self.edits.push((at..at, markup));
    }

    /// Puts some markup at a cut. The run that begins a link is given a style, if it has none.
    fn cut(&mut self, (run, cut): (&XmlRun, Cut), markup: &str, begins_link: bool) {
        let w = &self.layout.prefix;
        let needs_style = begins_link && !run.has_style;
        match cut {
            Cut::Outside(at) => {
                self.insert(at, markup.to_owned());
                if needs_style {
                    let styled = self.styled(&self.xml[run.inner_properties.clone()]);
                    self.edits.push((run.properties.clone(), styled));
                }
            }
            Cut::BetweenChildren(at) => {
                let properties = self.copy_of_properties(run, needs_style);
                self.insert(at, format!("</{w}r>{markup}<{w}r>{properties}"));
            }
            Cut::InText { at, bare_tag_end } => {
                if let Some(end) = bare_tag_end
                    && self.mended_tags.insert(end)
                {
                    self.insert(end, KEEP_SPACES.to_owned());
                }
                let properties = self.copy_of_properties(run, needs_style);
                self.insert(
                    at,
                    format!("</{w}t></{w}r>{markup}<{w}r>{properties}<{w}t{KEEP_SPACES}>"),
                );
            }
        }
    }

    /// The `rPr` for the part of a run that follows a cut.
    fn copy_of_properties(&mut self, run: &XmlRun, needs_style: bool) -> String {
        let (xml, w, all) = (self.xml, &self.layout.prefix, &run.inner_properties);
        let inner = match &run.change_id {
            Some(id) => {
                format!(
                    "{}{}{}",
                    &xml[all.start..id.start],
                    self.taken.new_id(),
                    &xml[id.end..all.end]
                )
            }
            None => xml[all.clone()].to_owned(),
        };
        if needs_style {
            self.styled(&inner)
        } else if inner.is_empty() {
            inner
        } else {
            format!("<{w}rPr>{inner}</{w}rPr>")
        }
    }

    /// An `rPr` with these properties and the plain style.
    fn styled(&self, properties: &str) -> String {
        let (w, style) = (&self.layout.prefix, escape(self.plain_style));
        format!("<{w}rPr><{w}rStyle {w}val=\"{style}\"/>{properties}</{w}rPr>")
    }

    fn link_tags(&self, link: &PlannedLink, form: LinkMarkup) -> (String, String) {
        let (w, bookmark) = (&self.layout.prefix, &link.bookmark);
        match (&link.file, form) {
            (None, LinkMarkup::Element) => (
                format!("<{w}hyperlink {w}anchor=\"{}\">", escape(bookmark)),
                format!("</{w}hyperlink>"),
            ),
            (None, LinkMarkup::Field) => {
                self.field_tags(&format!("HYPERLINK \\l \"{bookmark}\""), "", "")
            }
            // As an element, this would need a relation in another part.
            (Some(file), _) => {
                self.field_tags(&format!("HYPERLINK \"{file}\" \\l \"{bookmark}\""), "", "")
            }
        }
    }

    /// What goes before and after a field's result. `flags` are attributes of its first mark.
    fn field_tags(&self, instruction: &str, properties: &str, flags: &str) -> (String, String) {
        let w = &self.layout.prefix;
        let run = |content: String| format!("<{w}r>{properties}{content}</{w}r>");
        let mark = |sort, flags| run(format!("<{w}fldChar {w}fldCharType=\"{sort}\"{flags}/>"));
        let instruction =
            run(format!("<{w}instrText{KEEP_SPACES}> {} </{w}instrText>", escape(instruction)));
        ([mark("begin", flags), instruction, mark("separate", "")].concat(), mark("end", ""))
    }

    /// The words and the field that give the page of a bookmark, in the type of the run `beside`.
    fn page_reference(&mut self, bookmark: &str, beside: &XmlRun, wording: &PageWording) -> String {
        let (start, end) = self.page_reference_bookmark(bookmark);
        let w = &self.layout.prefix;
        let properties: String =
            beside.type_properties.iter().map(|bytes| &self.xml[bytes.clone()]).collect();
        let properties = format!("<{w}rPr>{properties}</{w}rPr>");
        let text = |text: &str| match text {
            "" => String::new(),
            _ => format!("<{w}r>{properties}<{w}t{KEEP_SPACES}>{}</{w}t></{w}r>", escape(text)),
        };
        // Word offers to update a dirty field when it opens the file.
        let flags = format!(" {w}dirty=\"true\"");
        let instruction = format!("PAGEREF {bookmark} \\h");
        let (opening, closing) = self.field_tags(&instruction, &properties, &flags);
        let (before, after) = (text(&wording.before), text(&wording.after));
        [start, before, opening, text(UNKNOWN_PAGE), closing, after, end].concat()
    }

    /// The tags of a new bookmark for a page reference to the bookmark `cited`.
    fn page_reference_bookmark(&mut self, cited: &str) -> (String, String) {
        loop {
            let id = self.taken.new_id();
            let name = page_references::name(id, cited);
            if self.taken.claim_bookmark(&name) {
                return self.bookmark_tags(id, &name);
            }
        }
    }

    fn bookmark_tags(&self, id: u32, name: &str) -> (String, String) {
        let w = &self.layout.prefix;
        let start = format!("<{w}bookmarkStart {w}id=\"{id}\" {w}name=\"{}\"/>", escape(name));
        (start, format!("<{w}bookmarkEnd {w}id=\"{id}\"/>"))
    }
}
