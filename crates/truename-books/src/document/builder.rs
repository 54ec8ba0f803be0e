//! How every reader makes a document: a run at a time, and then a paragraph at a time.

use std::ops::Range;

use truename::internal::collapse_spaces;
use truename::rules::{Role, Run};

use super::attributes::split_heading;
use super::{
    Attributes, Bookmark, Cell, CellPlace, Container, Content, Document, Field, Heading, Link,
    Look, Mistake, Node, Omission, Paragraph, Picture, Purpose, RunOrigin, Style, Syntax, labels,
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

/// How far a table has been read.
#[derive(Default)]
struct OpenTable {
    rows: usize,
    row: u32,
    /// The first column of the open cell, and the column after it.
    columns: Range<usize>,
    is_in_head: bool,
    row_head: Option<u32>,
    /// For each column, its paragraph in the first row.
    column_heads: Vec<Option<u32>>,
    /// For each column, the last row that a tall cell from above reaches.
    taken_until: Vec<usize>,
}

#[derive(Default)]
pub struct Builder {
    document: Document,
    /// The first run of the paragraph that is being written.
    first_run: usize,
    open: Vec<Container>,
    tables: Vec<OpenTable>,
    rows: u32,
    list_depth: u8,
    markup: Option<Range<u32>>,
}

impl Builder {
    /// A builder with room for so many bytes of text.
    pub fn with_capacity(bytes: usize) -> Self {
        let mut builder = Self::default();
        let Document { text, runs, looks, paragraphs, nodes, .. } = &mut builder.document;
        // Growing these a step at a time would copy them often. Room that is not used costs nothing.
        text.reserve(bytes);
        runs.reserve(bytes / 32);
        looks.reserve(bytes / 32);
        paragraphs.reserve(bytes / 96);
        nodes.reserve(bytes / 64);
        builder
    }

    /// Adds text to the paragraph. Spaces that would begin it are dropped.
    pub fn text(&mut self, text: &str, pen: &Pen, origin: RunOrigin) {
        let is_idle_space = !self.has_text() && text.trim().is_empty();
        if !text.is_empty() && !is_idle_space {
            self.push(text, Content::Text, pen, origin);
        }
    }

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
        let follows_run = self.has_text();
        let Document { text: all, runs, looks, .. } = &mut self.document;
        let span = all.len()..all.len() + text.len();
        all.push_str(text);
        let is_prose = content == Content::Text && !pen.style.intersects(NOT_PROSE);
        let role = if is_prose { pen.role.clone() } else { Role::Opaque };
        let look = Look { style: pen.style, content, link: pen.link, syntax: pen.syntax, origin };
        let mut after_markup = false;
        if follows_run && let (Some(run), Some(last)) = (runs.last_mut(), looks.last_mut()) {
            after_markup = last.style != look.style || run.role != role;
            let is_alike = !after_markup
                && (last.content, content) == (Content::Text, Content::Text)
                && (last.link, last.syntax) == (look.link, look.syntax);
            if is_alike && let Some(joined) = join(last.origin, run.span.len(), origin, text.len())
            {
                (run.span.end, last.origin) = (span.end, joined);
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
        self.drop_trailing_spaces();
        if !self.has_text() {
            return;
        }
        let runs = self.first_run..self.document.runs.len();
        let is_table_head = self.tables.last().is_some_and(|table| table.is_in_head);
        let Document { text, runs: all, looks, .. } = &mut self.document;
        match purpose {
            Purpose::Text if is_table_head => labels::mark_all(&mut all[runs.clone()]),
            Purpose::Text | Purpose::Prerequisites => {
                labels::find(text, &mut all[runs.clone()], &looks[runs.clone()]);
            }
            Purpose::Heading | Purpose::Title | Purpose::Code => {}
        }
        text.push('\n');
        let place = self.document.paragraphs.len();
        let cell = self.tables.last_mut().map(|table| table.place(place as u32));
        let heading = self.document.headings.len().checked_sub(1);
        self.first_run = runs.end;
        let list_depth = self.list_depth;
        self.document.paragraphs.push(Paragraph {
            runs,
            purpose,
            heading,
            list_depth,
            cell,
            markup,
        });
        self.document.nodes.push(Node::Paragraph(place));
    }

    fn drop_trailing_spaces(&mut self) {
        while self.has_text() {
            let Document { text, runs, looks, .. } = &mut self.document;
            let last = runs.len() - 1;
            let is_text = matches!(looks[last].content, Content::Text | Content::LineBreak);
            if !is_text || !text[runs[last].span.clone()].trim().is_empty() {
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
        if end > start {
            self.truncate(end);
        }
        let name = collapse_spaces(&self.document.text[start..end]);
        self.add_heading(Heading {
            level,
            paragraph: 0,
            name,
            written: None,
            braces,
            attributes,
            is_faulty,
            origin,
        });
    }

    /// Ends the paragraph as a heading whose words are all its name, braces or not.
    pub fn end_plain_heading(&mut self, level: usize, attributes: Attributes, origin: RunOrigin) {
        let Some(start) = self.paragraph_start() else { return };
        let name = collapse_spaces(&self.document.text[start..]);
        self.add_heading(Heading {
            level,
            paragraph: 0,
            name,
            written: None,
            braces: String::new(),
            attributes,
            is_faulty: false,
            origin,
        });
    }

    /// Names the heading that has just ended, whose words may also hold a number or a superscript.
    pub fn name_heading(&mut self, name: String) {
        if let Some(heading) = self.document.headings.last_mut()
            && heading.paragraph + 1 == self.document.paragraphs.len()
            && !name.is_empty()
        {
            heading.name = name;
        }
    }

    /// Gives the heading at `origin`, which has just ended, all the words that it was written with.
    pub fn spell_heading(&mut self, words: &str, origin: RunOrigin) {
        if let Some(heading) = self.document.headings.last_mut()
            && heading.origin == origin
            && words.strip_suffix(&heading.braces) != Some(&heading.name)
            && !words.contains("%%")
        {
            heading.written = Some(collapse_spaces(split_heading(words).0));
        }
    }

    fn paragraph_start(&mut self) -> Option<usize> {
        self.drop_trailing_spaces();
        self.document.runs.get(self.first_run).map(|run| run.span.start)
    }

    fn add_heading(&mut self, heading: Heading) {
        self.drop_trailing_spaces();
        if self.has_text() {
            let paragraph = self.document.paragraphs.len();
            self.document.headings.push(Heading { paragraph, ..heading });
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

    pub fn rule(&mut self) {
        self.end_paragraph(Purpose::Text);
        self.document.nodes.push(Node::Rule);
    }

    /// Ends the paragraph, and begins a container.
    pub fn open(&mut self, container: Container) {
        self.end_paragraph(Purpose::Text);
        match (&container, self.tables.last_mut()) {
            (Container::List(_), _) => self.list_depth = self.list_depth.saturating_add(1),
            (Container::Table, _) => self.tables.push(OpenTable::default()),
            (Container::Row, Some(table)) => {
                self.rows += 1;
                table.rows += 1;
                (table.row, table.columns, table.row_head) = (self.rows, 0..0, None);
            }
            (Container::Cell(cell), Some(table)) => {
                table.begin_cell(cell);
            }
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

impl OpenTable {
    /// Columns past this have no head, so that a false width costs nothing.
    const MOST_HEADS: usize = 256;

    fn begin_cell(&mut self, cell: &Cell) {
        let is_taken =
            |column: &usize| self.taken_until.get(*column).is_some_and(|&row| row >= self.rows);
        let start = self.columns.end + (self.columns.end..).take_while(is_taken).count();
        self.columns = start..start + usize::from(cell.columns);
        self.is_in_head = cell.is_head;
        if cell.rows > 1 && self.columns.end <= Self::MOST_HEADS {
            self.taken_until.resize(self.taken_until.len().max(self.columns.end), 0);
            self.taken_until[self.columns.clone()].fill(self.rows + usize::from(cell.rows) - 1);
        }
    }

    fn place(&mut self, paragraph: u32) -> CellPlace {
        let column = self.columns.start;
        let column_head = self.column_heads.get(column).copied().flatten();
        if self.rows == 1 && column_head.is_none() && self.columns.end <= Self::MOST_HEADS {
            self.column_heads.resize(self.columns.end, None);
            self.column_heads[self.columns.clone()].fill(Some(paragraph));
        }
        if column == 0 {
            self.row_head.get_or_insert(paragraph);
        }
        CellPlace {
            row: self.row,
            row_head: if column == 0 { None } else { self.row_head },
            column_head: if self.rows == 1 { None } else { column_head },
        }
    }
}

/// The origin of two runs as one, if each of their bytes could still be found from it.
fn join(first: RunOrigin, length: usize, next: RunOrigin, next_length: usize) -> Option<RunOrigin> {
    match (first, next) {
        (RunOrigin::Bytes { start, end: middle }, RunOrigin::Bytes { start: resumed, end }) => {
            let are_verbatim =
                (middle - start) as usize == length && (end - resumed) as usize == next_length;
            (middle == resumed && are_verbatim).then_some(RunOrigin::Bytes { start, end })
        }
        _ => (first == next).then_some(first),
    }
}
