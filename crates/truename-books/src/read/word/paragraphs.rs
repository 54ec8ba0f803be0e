//! One paragraph, as a heading, a prerequisite line, an item or text.
//!
//! 1. Its style says what it is, and its list counts it.
//! 2. Its runs are gathered in a line, which an earlier paragraph may have begun.
//! 3. If the mark that ends it is deleted or hidden, the line is carried on to the next.
//!    Otherwise it is written.
//! 4. Its text boxes follow it.
//!
//! ```text
//! a drop cap of "S", and then the paragraph "ails fill."  ->  the one paragraph "Sails fill."
//! ```

use std::mem;

use truename::internal::collapse_spaces;
use truename::rules::Role;

use super::blocks::CarriedLine;
use super::format::RunFormat;
use super::line::TextLine;
use super::meanings::Meaning;
use super::numbering::Marker;
use super::runs::Gathering;
use super::styles::{NamedStyle, is_drop_cap};
use super::{DEEPEST_LEVEL, WordReader, is_deleted};
use crate::document::attributes::split_heading;
use crate::document::{Attributes, Pen, Purpose, RunOrigin, Style};
use crate::read::office::xml::Element;

/// The id by which a paragraph is taken out of the list that its style is in.
const NO_LIST: &str = "0";

/// What a paragraph's properties and its style say of it.
pub struct Properties<'a> {
    style: &'a NamedStyle<'a>,
    pub meaning: &'a Meaning,
    /// Its level of heading, from 1.
    pub level: Option<usize>,
    /// The format that it gives its runs.
    pub format: RunFormat,
    /// Whether the mark that ends it is hidden.
    pub is_mark_hidden: bool,
}

impl Properties<'_> {
    /// Whether the paragraph is no more than the start of the next.
    fn joins_next(&self, paragraph: Element) -> bool {
        let mark = paragraph.at(&["pPr", "rPr"]);
        let is_mark_deleted = mark.is_some_and(|mark| mark.children().any(is_deleted));
        is_mark_deleted || is_drop_cap(paragraph).or(self.style.is_drop_cap) == Some(true)
    }

    pub fn is_heading(&self) -> bool {
        match self.meaning {
            Meaning::Entry(_) => true,
            Meaning::Plain => self.level.is_some(),
            Meaning::Prerequisites | Meaning::Generated => false,
        }
    }
}

impl<'a> WordReader<'a> {
    /// The properties of a paragraph to which its table gives the format `around`.
    pub fn properties(&self, paragraph: Element, around: RunFormat) -> Properties<'a> {
        let id = paragraph.value(&["pPr", "pStyle"]);
        let style = self.styles.get("paragraph", id);
        let format = style.format.over_style(around).over(self.styles.defaults).without_emphasis();
        // The paragraph's properties hold those of its mark, as a run holds its own.
        let mark = match paragraph.child("pPr") {
            Some(properties) => self.styles.run_format(properties, format),
            None => format,
        };
        Properties {
            style,
            meaning: style.meaning.as_ref().unwrap_or(&Meaning::Plain),
            level: self.styles.level(paragraph, id, style),
            format,
            is_mark_hidden: mark.is_hidden(),
        }
    }

    pub fn paragraph(&mut self, paragraph: Element) {
        let properties = self.properties(paragraph, self.flow.format);
        if *properties.meaning == Meaning::Generated {
            return;
        }
        let joins_next = properties.joins_next(paragraph);
        let list = paragraph.value(&["pPr", "numPr", "numId"]).or(properties.style.list);
        let list = list.filter(|&id| id != NO_LIST);
        // A hidden paragraph still takes its number, and a deleted one does not.
        let item = match list {
            Some(list) if !joins_next => Some(self.count(paragraph, list, properties.style)),
            _ => None,
        };
        let line = self.begin_line(&properties, list.is_some());
        let (known_bookmarks, known_text) = (line.bookmarks.len(), line.as_str().len());
        let mut gathering = Gathering::new(line, properties.format);
        self.gather(paragraph, None, &mut gathering);
        let Gathering { mut line, boxes, .. } = gathering;
        let adds_text = line.as_str().len() > known_text;
        if properties.is_mark_hidden && !adds_text {
            // A bookmark is often named after its heading, and would give that away.
            line.bookmarks.truncate(known_bookmarks);
            self.flow.bookmarks.clear();
        }
        line.bookmarks.append(&mut self.flow.bookmarks);
        // Word runs a heading into its text by hiding its mark, and it is a heading still.
        let runs_on = properties.is_mark_hidden && !(properties.is_heading() && adds_text);
        if joins_next || runs_on {
            self.flow.carried = Some(CarriedLine { line, joins_heading: joins_next });
        } else {
            line.tidy();
            self.write(&mut line, &properties, item, self.origin(paragraph));
            self.spare_line = line;
        }
        self.text_boxes(&boxes);
    }

    /// The line that a paragraph's runs are added to, which an earlier one may have begun.
    fn begin_line(&mut self, properties: &Properties, is_item: bool) -> TextLine {
        let is_heading = properties.is_heading();
        let may_join = |carried: &mut CarriedLine| carried.joins_heading || !is_heading;
        if let Some(carried) = self.flow.carried.take_if(may_join) {
            return carried.line;
        }
        // The notes that are waiting go before this paragraph, and must not include its own.
        if is_heading || !(is_item || properties.is_mark_hidden) {
            let own_bookmarks = mem::take(&mut self.flow.bookmarks);
            self.end_open_blocks();
            self.flow.bookmarks = own_bookmarks;
        }
        mem::take(&mut self.spare_line)
    }

    /// Reads the boxes of a paragraph. They take no part in a line that is being carried on.
    fn text_boxes(&mut self, boxes: &[Element]) {
        if boxes.is_empty() {
            return;
        }
        let carried = self.flow.carried.take();
        for text_box in boxes {
            self.block(*text_box);
            self.end_open_blocks();
        }
        self.flow.carried = carried;
    }

    /// A paragraph's level in its list, and what stands before it.
    fn count(&mut self, paragraph: Element, list: &str, style: &NamedStyle) -> (usize, Marker) {
        let level = paragraph.number(&["pPr", "numPr", "ilvl"]);
        let level = level.or_else(|| self.counters.level_of_style(list, style.id));
        let level = level.or(style.list_level).unwrap_or(0).min(DEEPEST_LEVEL - 1);
        (level, self.counters.count(list, level))
    }

    fn write(
        &mut self,
        line: &mut TextLine,
        properties: &Properties,
        item: Option<(usize, Marker)>,
        origin: RunOrigin,
    ) {
        match item {
            Some((level, marker)) if !properties.is_heading() => {
                self.begin_item(level, marker, line, origin)
            }
            // A heading is in no list, but shows its number.
            Some((_, Marker::Number { shown, .. } | Marker::Text(shown))) => {
                self.flow.lists.close_from(0, &mut self.builder);
                self.write_number(&shown, line, origin);
            }
            _ => self.flow.lists.close_from(0, &mut self.builder),
        }
        let is_heading = properties.is_heading() && line.has_words();
        if is_heading && !self.flow.is_contained {
            self.heading(line, properties, origin);
        } else if *properties.meaning == Meaning::Prerequisites && line.has_words() {
            self.prerequisites(line, origin);
        } else {
            line.write(&mut self.builder, true);
            self.builder.end_paragraph(if is_heading { Purpose::Title } else { Purpose::Text });
        }
        if mem::take(&mut line.has_rule) {
            self.builder.rule();
        }
    }

    fn begin_item(&mut self, level: usize, marker: Marker, line: &TextLine, origin: RunOrigin) {
        // A list has no empty items, and yet a number alone in a cell is the roll of a die.
        let marker = match marker {
            Marker::Number { shown, .. } if line.shows_nothing() => Marker::Text(shown),
            Marker::Bullet if line.shows_nothing() => Marker::Blank,
            marker => marker,
        };
        self.flow.lists.enter(level, &marker, &mut self.builder);
        if let Marker::Text(shown) = marker {
            self.write_number(&shown, line, origin);
        }
    }

    /// Writes a paragraph's number as text.
    fn write_number(&mut self, number: &str, line: &TextLine, origin: RunOrigin) {
        let pen = Pen { role: Role::Opaque, ..Pen::default() };
        self.builder.text(number, &pen, origin);
        if !line.shows_nothing() {
            self.builder.text(" ", &pen, origin);
        }
    }

    fn heading(&mut self, line: &mut TextLine, properties: &Properties, origin: RunOrigin) {
        let mut attributes = Attributes::default();
        if let Meaning::Entry(kind) = properties.meaning {
            attributes.classes.push(kind.clone());
        }
        // The name has no number, so that an entry keeps its id when another is put before it.
        let name = collapse_spaces(split_heading(&line.without_superscripts()).0);
        self.level = properties.level.unwrap_or(self.level);
        // An entry whose style has no level comes under the last heading that had one.
        let level = properties.level.unwrap_or(self.level + 1);
        line.write(&mut self.builder, false);
        self.builder.end_heading(level, attributes, origin);
        self.builder.rename_heading(name);
    }

    fn prerequisites(&mut self, line: &mut TextLine, origin: RunOrigin) {
        let labels = &self.context.settings.prerequisites.labels;
        if !line.mark_label(labels) {
            let bold = Pen { style: Style::BOLD, role: Role::Label, ..Pen::default() };
            self.builder.text("Prerequisites:", &bold, origin);
            self.builder.text(" ", &Pen::default(), origin);
        }
        line.write(&mut self.builder, false);
        self.builder.end_paragraph(Purpose::Prerequisites);
    }
}
