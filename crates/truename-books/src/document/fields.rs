//! Labelled facts: `**Level** wizard 3`, a spreadsheet's column, or a key in front matter.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use truename::internal::collapse_spaces;
use truename::rules::Role;

use super::{Content, Document, Paragraph, RunOrigin};

/// One labelled fact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// What it is called, without its colon.
    pub label: String,
    /// What it says.
    pub value: String,
    /// Where it is in its file.
    pub origin: RunOrigin,
}

/// A label and what follows it, as bytes of the document's text.
pub(crate) struct FieldSpan {
    pub label: Range<usize>,
    pub value: Range<usize>,
}

impl Document {
    /// The fields in a paragraph. A cell whose row begins with a label is the value of that label.
    pub fn fields(&self, paragraph: &Paragraph) -> Vec<Field> {
        let mut spans = self.field_spans(paragraph);
        if spans.is_empty()
            && let Some(label) = self.row_label(paragraph)
        {
            spans.push(FieldSpan { label, value: self.span(paragraph) });
        }
        spans.into_iter().filter_map(|span| self.field(span)).collect()
    }

    /// The bytes of the cell that heads a paragraph's row, if that begins with a label.
    fn row_label(&self, paragraph: &Paragraph) -> Option<Range<usize>> {
        let head = &self.paragraphs[paragraph.cell?.row_head? as usize];
        if self.runs[head.runs.start].role == Role::Label { Some(self.span(head)) } else { None }
    }

    /// A label with no value is no field.
    fn field(&self, span: FieldSpan) -> Option<Field> {
        let origin = self.origin_of(&span.value)?;
        let value = collapse_spaces(self.text[span.value].trim_end_matches([';', ' ', '\n']));
        if value.is_empty() {
            return None;
        }
        let label = collapse_spaces(self.text[span.label].trim_end().trim_end_matches([':', '.']));
        Some(Field { label, value, origin })
    }

    /// Each label of a paragraph, with the text up to the next label or the end of the line.
    pub(crate) fn field_spans(&self, paragraph: &Paragraph) -> Vec<FieldSpan> {
        let is_label = |run: usize| self.runs[run].role == Role::Label;
        let ends_value =
            |run: usize| is_label(run) || self.looks[run].content == Content::LineBreak;
        let (mut run, end) = (paragraph.runs.start, paragraph.runs.end);
        let mut fields = Vec::new();
        while run < end {
            if !is_label(run) {
                run += 1;
                continue;
            }
            let label_start = self.runs[run].span.start;
            while run < end && is_label(run) {
                run += 1;
            }
            let label_end = self.runs[run - 1].span.end;
            while run < end && !ends_value(run) {
                run += 1;
            }
            let value_end = self.runs[run - 1].span.end;
            let value = self.text[label_end..value_end].trim_start_matches(':').trim_start();
            let value_start = value_end - value.len();
            fields.push(FieldSpan { label: label_start..label_end, value: value_start..value_end });
        }
        fields
    }
}
