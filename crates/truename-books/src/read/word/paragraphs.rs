//! One paragraph, as a heading, a prerequisite line, an item or text.

use std::mem;

use truename::internal::collapse_spaces;
use truename::rules::Role;

use super::blocks::Carried;
use super::format::Format;
use super::line::Line;
use super::meanings::Meaning;
use super::numbering::Marker;
use super::runs::Gathering;
use super::styles::{NamedStyle, is_drop_cap};
use super::{DEEPEST_LEVEL, Reader, is_deleted};
use crate::document::attributes::split_heading;
use crate::document::{Attributes, Pen, Purpose, RunOrigin, Style};
use crate::read::office::xml::Element;

/// What a paragraph's properties and its style say of it.
pub struct Properties<'a> {
    style: &'a NamedStyle<'a>,
    pub meaning: &'a Meaning,
    /// Its level of heading, from 1.
    pub level: Option<usize>,
    /// The format that it gives its runs.
    pub format: Format,
    /// Whether the mark that ends it is hidden.
    pub is_mark_hidden: bool,
}

impl Properties<'_> {
    pub fn is_heading(&self) -> bool {
        match self.meaning {
            Meaning::Entry(_) => true,
            Meaning::Plain => self.level.is_some(),
            Meaning::Prerequisites | Meaning::Generated => false,
        }
    }
}

impl<'a> Reader<'a> {
    /// The properties of a paragraph to which its table gives the format `around`.
    pub fn properties(&self, paragraph: Element, around: Format) -> Properties<'a> {
        let id = paragraph.value(&["pPr", "pStyle"]);
        let style = self.styles.get("paragraph", id);
        let format = style.format.over_style(around).over(self.styles.defaults).without_emphasis();
        let mark = paragraph.child("pPr").map_or(format, |own| self.styles.of_run(own, format).0);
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
        let mark = paragraph.at(&["pPr", "rPr"]);
        let joins_next = mark.is_some_and(|mark| mark.children().any(is_deleted))
            || is_drop_cap(paragraph).or(properties.style.is_drop_cap) == Some(true);
        let list = paragraph.value(&["pPr", "numPr", "numId"]).or(properties.style.list);
        let list = list.filter(|&id| id != "0");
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
            self.flow.carried = Some(Carried { line, joins_heading: joins_next });
        } else {
            line.tidy();
            self.write(&mut line, &properties, item, self.origin(paragraph));
            self.spare_line = line;
        }
        self.text_boxes(&boxes);
    }

    /// The line that a paragraph's runs are added to, which an earlier one may have begun.
    fn begin_line(&mut self, properties: &Properties, is_item: bool) -> Line {
        let is_heading = properties.is_heading();
        if let Some(carried) = self.flow.carried.take_if(|one| one.joins_heading || !is_heading) {
            return carried.line;
        }
        // The notes that are waiting go before this paragraph, and must not include its own.
        if is_heading || !(is_item || properties.is_mark_hidden) {
            let own_bookmarks = mem::take(&mut self.flow.bookmarks);
            self.interrupt();
            self.flow.bookmarks = own_bookmarks;
        }
        mem::take(&mut self.spare_line)
    }

    fn text_boxes(&mut self, boxes: &[Element]) {
        if boxes.is_empty() {
            return;
        }
        let carried = self.flow.carried.take();
        for text_box in boxes {
            self.block(*text_box);
            self.interrupt();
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
        line: &mut Line,
        properties: &Properties,
        item: Option<(usize, Marker)>,
        origin: RunOrigin,
    ) {
        let is_heading = properties.is_heading() && line.has_words();
        match item {
            Some((level, marker)) if !properties.is_heading() => {
                // A list has no empty items, and yet a number alone in a cell is the roll of a die.
                let marker = match marker {
                    Marker::Number(.., text) if line.shows_nothing() => Marker::Text(text),
                    Marker::Bullet if line.shows_nothing() => Marker::Blank,
                    marker => marker,
                };
                self.flow.lists.enter(level, &marker, &mut self.builder);
                if let Marker::Text(text) = marker {
                    self.number(&text, line, origin);
                }
            }
            Some((_, Marker::Number(.., text) | Marker::Text(text))) => {
                self.flow.lists.close_from(0, &mut self.builder);
                self.number(&text, line, origin);
            }
            _ => self.flow.lists.close_from(0, &mut self.builder),
        }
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

    /// Writes a paragraph's number as text.
    fn number(&mut self, number: &str, line: &Line, origin: RunOrigin) {
        let pen = Pen { role: Role::Opaque, ..Pen::default() };
        self.builder.text(number, &pen, origin);
        if !line.shows_nothing() {
            self.builder.text(" ", &pen, origin);
        }
    }

    fn heading(&mut self, line: &mut Line, properties: &Properties, origin: RunOrigin) {
        let mut attributes = Attributes::default();
        if let Meaning::Entry(kind) = properties.meaning {
            attributes.classes.push(kind.clone());
        }
        // The name has no number, so that an entry keeps its id when another is put before it.
        let name = collapse_spaces(split_heading(&line.without_superscripts()).0);
        self.level = properties.level.unwrap_or(self.level);
        line.write(&mut self.builder, false);
        self.builder.end_heading(properties.level.unwrap_or(self.level + 1), attributes, origin);
        self.builder.rename_heading(name);
    }

    fn prerequisites(&mut self, line: &mut Line, origin: RunOrigin) {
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
