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
            && let Some(head) = paragraph.cell.and_then(|cell| cell.row_head)
            && let head = &self.paragraphs[head as usize]
            && self.runs[head.runs.start].role == Role::Label
        {
            spans.push(FieldSpan { label: self.span(head), value: self.span(paragraph) });
        }
        let fields = spans.into_iter().filter_map(|FieldSpan { label, value }| {
            let origin = self.origin_of(&value)?;
            let label = collapse_spaces(self.text[label].trim_end().trim_end_matches([':', '.']));
            let value = collapse_spaces(self.text[value].trim_end_matches([';', ' ', '\n']));
            (!value.is_empty()).then_some(Field { label, value, origin })
        });
        fields.collect()
    }

    /// Each label of a paragraph, with the text up to the next label or the end of the line.
    pub(crate) fn field_spans(&self, paragraph: &Paragraph) -> Vec<FieldSpan> {
        let mut fields = Vec::new();
        let is_label = |at: &usize| self.runs[*at].role == Role::Label;
        let mut at = paragraph.runs.start;
        while let Some(first) = (at..paragraph.runs.end).find(is_label) {
            let after = first + (first..paragraph.runs.end).take_while(is_label).count();
            let ends_value =
                |at: &usize| is_label(at) || self.looks[*at].content == Content::LineBreak;
            at = (after..paragraph.runs.end).find(ends_value).unwrap_or(paragraph.runs.end);
            let label = self.runs[first].span.start..self.runs[after - 1].span.end;
            let end = self.runs[at - 1].span.end;
            let value = self.text[label.end..end].trim_start_matches(':').trim_start();
            fields.push(FieldSpan { label, value: end - value.len()..end });
        }
        fields
    }
}
