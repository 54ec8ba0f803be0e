//! How every reader makes a document: a run at a time, and then a paragraph at a time.
//!
//! 1. Text is added with a [`Pen`]. It joins the last run if it is like it, and follows it in the
//!    file.
//! 2. When the paragraph ends, its trailing spaces are dropped and its [labels] are marked.
//! 3. Opening or closing a container ends the paragraph too, so none lies in two.
//!
//! ```text
//! text("Cost:", bold), text(" 5", plain), text(" gp", plain), end_paragraph(Text)
//!   ->  one paragraph of two runs: the label "Cost:" and the prose " 5 gp"
//! ```

use std::ops::Range;

use truename::internal::collapse_spaces;
use truename::rules::{Role, Run};

use super::attributes::split_heading;
use super::grid::Grid;
use super::{
    Attributes, Bookmark, Container, Content, Document, Field, Heading, Link, Look, Mistake, Node,
    Omission, Paragraph, Picture, Purpose, RunOrigin, Style, Syntax, labels,
};

/// Text in these styles is no prose: a name that is struck out is no longer meant.
const NOT_PROSE: Style =
    Style::CODE.union(Style::RAISED).union(Style::LOWERED).union(Style::STRUCK);

/// How the next run is to be written.
#[derive(Clone, Debug, Default)]
pub struct Pen {
    pub style: Style,
    /// From [`Builder::link`].
    pub link: Option<u32>,
    /// Labels need not be told: they are found by their style when the paragraph ends.
    pub role: Role,
    pub syntax: Syntax,
}

/// A document that is being written.
#[derive(Default)]
pub struct Builder {
    document: Document,
    /// The first run of the paragraph that is being written.
    first_run: usize,
    open: Vec<Container>,
    /// The open tables, outermost first.
    tables: Vec<Grid>,
    /// How many rows have begun, in all tables.
    rows: u32,
    list_depth: u8,
    /// The bytes of a Markdown file that the paragraph covers so far.
    markup: Option<Range<u32>>,
}

impl Builder {
    /// A builder with room for so many bytes of text.
    pub fn with_capacity(bytes: usize) -> Self {
        let mut builder = Self::default();
        let Document { text, runs, looks, paragraphs, headings, nodes, .. } = &mut builder.document;
        // Growing these a step at a time would copy them often. The ratios are generous, since the
        // system gives no memory to room that is never written.
        text.reserve(bytes);
        runs.reserve(bytes / 32);
        looks.reserve(bytes / 32);
        paragraphs.reserve(bytes / 96);
        headings.reserve(bytes / 256);
        nodes.reserve(bytes / 64);
        builder
    }

    /// Adds text to the paragraph. Spaces that would begin it are dropped.
    pub fn text(&mut self, text: &str, pen: &Pen, origin: RunOrigin) {
        let is_shown = if self.has_text() { !text.is_empty() } else { !is_blank(text) };
        if is_shown {
            self.push(text, Content::Text, pen, origin);
        }
    }

    /// Ends a line within the paragraph, unless that would begin it.
    pub fn line_break(&mut self, origin: RunOrigin) {
        if self.has_text() {
            self.push("\n", Content::LineBreak, &Pen::default(), origin);
        }
    }

    pub fn picture(&mut self, picture: Picture, pen: &Pen, origin: RunOrigin) {
        let content = Content::Picture(self.document.pictures.len() as u32);
        self.document.pictures.push(picture);
        self.push("", content, pen, origin);
    }

    /// Cites the [`Container::Note`] that has this label.
    pub fn note_mark(&mut self, label: &str, origin: RunOrigin) {
        let content = Content::NoteMark(self.document.note_marks.len() as u32);
        self.document.note_marks.push(label.to_owned());
        self.push("", content, &Pen::default(), origin);
    }

    /// Notes a link of the author's, for a [`Pen`] to write in.
    pub fn link(&mut self, link: Link) -> u32 {
        self.document.links.push(link);
        self.document.links.len() as u32 - 1
    }

    /// Names the paragraph that is being written, or else the next.
    pub fn bookmark(&mut self, name: &str) {
        let paragraph = self.document.paragraphs.len();
        self.document.bookmarks.push(Bookmark { name: name.to_owned(), paragraph });
    }

    /// Notes something that the file shows and a document cannot: `a chart`.
    pub fn omit(&mut self, what: &'static str, origin: RunOrigin) {
        self.document.omissions.push(Omission { what, origin });
    }

    pub fn mistake(&mut self, mistake: Mistake) {
        self.document.mistakes.push(mistake);
    }

    pub fn front_matter(&mut self, fields: Vec<Field>) {
        self.document.front_matter = fields;
    }

    /// Says that these bytes of a Markdown file are part of the paragraph.
    pub fn cover(&mut self, span: &Range<usize>) {
        let markup = self.markup.get_or_insert(span.start as u32..span.end as u32);
        markup.end = markup.end.max(span.end as u32);
    }

    /// Whether the paragraph has any run yet.
    pub fn has_text(&self) -> bool {
        self.document.runs.len() > self.first_run
    }

    /// The containers that are open, outermost first.
    pub fn containers(&self) -> &[Container] {
        &self.open
    }

    fn push(&mut self, text: &str, content: Content, pen: &Pen, origin: RunOrigin) {
        let is_prose = content == Content::Text && !pen.style.intersects(NOT_PROSE);
        let role = if is_prose { pen.role.clone() } else { Role::Opaque };
        let look = Look { style: pen.style, content, link: pen.link, syntax: pen.syntax, origin };
        let Document { text: all, runs, looks, .. } = &mut self.document;
        let span = all.len()..all.len() + text.len();
        all.push_str(text);

        let mut after_markup = false;
        if let Some(last_run) = runs[self.first_run..].last_mut()
            && let Some(last_look) = looks.last_mut()
        {
            after_markup = last_look.style != look.style || last_run.role != role;
            if !after_markup
                && let Some(origin) =
                    joint_origin(last_look, last_run.span.len(), &look, text.len())
            {
                last_run.span.end = span.end;
                last_look.origin = origin;
                return;
            }
        }
        let (italic, linked) = (pen.style.contains(Style::ITALIC), pen.link.is_some());
        runs.push(Run { span, role, italic, linked, after_markup, ..Run::default() });
        looks.push(look);
    }

    /// Ends the paragraph, if it has any text.
    pub fn end_paragraph(&mut self, purpose: Purpose) {
        let markup = self.markup.take().unwrap_or_default();
        // Readers call this at every edge of a block, so there is often nothing to end.
        if self.has_text() {
            self.drop_trailing_spaces();
            self.add_paragraph(purpose, markup);
        }
    }

    fn add_paragraph(&mut self, purpose: Purpose, markup: Range<u32>) {
        let runs = self.first_run..self.document.runs.len();
        if runs.is_empty() {
            return;
        }
        self.mark_labels(purpose);
        self.first_run = runs.end;
        let place = self.document.paragraphs.len();
        self.document.paragraphs.push(Paragraph {
            runs,
            purpose,
            heading: self.document.headings.len().checked_sub(1),
            list_depth: self.list_depth,
            cell: self.tables.last_mut().map(|table| table.add_paragraph(place as u32)),
            markup,
        });
        self.document.text.push('\n');
        self.document.nodes.push(Node::Paragraph(place));
    }

    fn mark_labels(&mut self, purpose: Purpose) {
        let is_table_head = self.tables.last().is_some_and(|table| table.is_in_head);
        let Document { text, runs, looks, .. } = &mut self.document;
        let (runs, looks) = (&mut runs[self.first_run..], &looks[self.first_run..]);
        match purpose {
            Purpose::Text if is_table_head => labels::mark_all(runs),
            Purpose::Text | Purpose::Prerequisites => labels::mark(text, runs, looks),
            Purpose::Heading | Purpose::Title | Purpose::Code => {}
        }
    }

    fn drop_trailing_spaces(&mut self) {
        while self.has_text() {
            let Document { text, runs, looks, .. } = &mut self.document;
            let last = runs.len() - 1;
            let is_text = matches!(looks[last].content, Content::Text | Content::LineBreak);
            if !is_text || !is_blank(&text[runs[last].span.clone()]) {
                break;
            }
            text.truncate(runs[last].span.start);
            runs.pop();
            looks.pop();
        }
    }

    /// Ends the paragraph as a heading, whose words may end in braces: `Dodge {.feat}`. What the
    /// braces say is added to `attributes`.
    pub fn end_heading(&mut self, level: usize, mut attributes: Attributes, origin: RunOrigin) {
        self.drop_trailing_spaces();
        let Some(start) = self.paragraph_start() else { return };
        let (words, braces) = split_heading(&self.document.text[start..]);
        let end = start + words.len();
        let mut is_faulty = false;
        match braces {
            Ok(own) => attributes.add(own),
            Err(message) => {
                self.mistake(Mistake { id: "heading", message, help: None, origin });
                is_faulty = true;
            }
        }
        let braces = self.document.text[end..].trim_end().to_owned();
        // A heading of nothing but braces goes on showing them.
        if end > start {
            self.truncate(end);
        }
        let name = collapse_spaces(&self.document.text[start..end]);
        let heading = self.heading(level, name, attributes, origin);
        self.add_heading(Heading { braces, is_faulty, ..heading });
    }

    /// Ends the paragraph as a heading whose words are all its name, braces or not.
    pub fn end_plain_heading(&mut self, level: usize, attributes: Attributes, origin: RunOrigin) {
        self.drop_trailing_spaces();
        let Some(start) = self.paragraph_start() else { return };
        let name = collapse_spaces(&self.document.text[start..]);
        self.add_heading(self.heading(level, name, attributes, origin));
    }

    /// The paragraph that is being written, as a heading with no braces.
    fn heading(
        &self,
        level: usize,
        name: String,
        attributes: Attributes,
        origin: RunOrigin,
    ) -> Heading {
        Heading {
            level,
            paragraph: self.document.paragraphs.len(),
            name,
            written: None,
            braces: String::new(),
            attributes,
            is_faulty: false,
            origin,
        }
    }

    /// Names the heading that has just ended, whose words may also hold a number or a superscript.
    pub fn rename_heading(&mut self, name: String) {
        if let Some(heading) = self.document.headings.last_mut()
            && heading.paragraph + 1 == self.document.paragraphs.len()
            && !name.is_empty()
        {
            heading.name = name;
        }
    }

    /// Gives the heading at `origin`, which has just ended, all the words that it was written with.
    /// Words with a comment among them are not kept, since they would show it in an id.
    pub fn set_written_words(&mut self, words: &str, origin: RunOrigin) {
        if let Some(heading) = self.document.headings.last_mut()
            && heading.origin == origin
            && words.strip_suffix(&heading.braces) != Some(&heading.name)
            && !words.contains("%%")
        {
            heading.written = Some(collapse_spaces(split_heading(words).0));
        }
    }

    /// The byte of the document's text at which the paragraph begins, if it has any text.
    fn paragraph_start(&self) -> Option<usize> {
        self.document.runs.get(self.first_run).map(|run| run.span.start)
    }

    fn add_heading(&mut self, heading: Heading) {
        self.drop_trailing_spaces();
        if self.has_text() {
            self.document.headings.push(heading);
        }
        self.end_paragraph(Purpose::Heading);
    }

    /// Cuts the paragraph's text short.
    fn truncate(&mut self, end: usize) {
        let Document { text, runs, looks, .. } = &mut self.document;
        if end == text.len() {
            return;
        }
        text.truncate(end);
        while runs.pop_if(|run| run.span.start >= end).is_some() {
            looks.pop();
        }
        if let Some(last) = runs.last_mut() {
            last.span.end = last.span.end.min(end);
        }
    }

    /// Ends the paragraph, and draws a line across the page.
    pub fn rule(&mut self) {
        self.end_paragraph(Purpose::Text);
        self.document.nodes.push(Node::Rule);
    }

    /// Ends the paragraph, and begins a container.
    pub fn open(&mut self, container: Container) {
        self.end_paragraph(Purpose::Text);
        match (&container, self.tables.last_mut()) {
            (Container::List(_), _) => self.list_depth = self.list_depth.saturating_add(1),
            (Container::Table, _) => self.tables.push(Grid::default()),
            (Container::Row, Some(table)) => {
                self.rows += 1;
                table.begin_row(self.rows);
            }
            (Container::Cell(cell), Some(table)) => table.begin_cell(cell),
            _ => {}
        }
        self.document.nodes.push(Node::Open(container.clone()));
        self.open.push(container);
    }

    /// Ends the paragraph, and the last container to begin.
    pub fn close(&mut self) {
        self.end_paragraph(Purpose::Text);
        match self.open.pop() {
            None => return,
            Some(Container::List(_)) => self.list_depth = self.list_depth.saturating_sub(1),
            Some(Container::Table) => drop(self.tables.pop()),
            Some(_) => {}
        }
        self.document.nodes.push(Node::Close);
    }

    /// Closes containers until so many are open.
    pub fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.close();
        }
    }

    pub fn finish(mut self) -> Document {
        self.end_paragraph(Purpose::Text);
        self.close_to(0);
        self.document
    }
}

fn is_blank(text: &str) -> bool {
    text.chars().all(char::is_whitespace)
}

/// The origin of two runs of one style as one run, if nothing else tells them apart and each of
/// their bytes could still be found from it.
fn joint_origin(first: &Look, length: usize, next: &Look, next_length: usize) -> Option<RunOrigin> {
    let are_text = first.content == Content::Text && next.content == Content::Text;
    if !are_text || first.link != next.link || first.syntax != next.syntax {
        return None;
    }
    match (first.origin, next.origin) {
        (RunOrigin::Bytes { start, end: middle }, RunOrigin::Bytes { start: resumed, end }) => {
            let are_verbatim =
                first.origin.is_verbatim(length) && next.origin.is_verbatim(next_length);
            if middle == resumed && are_verbatim {
                Some(RunOrigin::Bytes { start, end })
            } else {
                None
            }
        }
        (origin, other) if origin == other => Some(origin),
        _ => None,
    }
}
