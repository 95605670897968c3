//! Diagnostics as text for a terminal, and as JSON.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Diagnostic, Place};

/// How many characters of a line are shown on each side of a place, and of the place itself.
const CONTEXT: usize = 100;
/// Messages quote content, which may be any length.
const LONGEST_MESSAGE: usize = 2000;

impl Diagnostic {
    /// As `ledger check` prints it, with no last newline.
    #[doc(hidden)]
    pub fn render(&self, coloured: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(shorten(self.message(), LONGEST_MESSAGE)).id(self.id());
        let mut group = Group::with_title(title);
        let excerpts: Vec<_> = self.places().iter().map(Excerpt::of).collect();
        for (index, (place, excerpt)) in self.places().iter().zip(&excerpts).enumerate() {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let (line, column) = (place.position.line as usize, place.position.column as usize);
            let label = (!place.label.is_empty()).then_some(place.label.as_str());
            let snippet = Snippet::source(excerpt.text.as_str())
                .line_start(line)
                .annotation(kind.span(excerpt.marked.clone()).label(label));
            group = match excerpt.is_cut {
                false => group.element(snippet.path(place.file.name())),
                // A snippet with a path would count columns from the cut.
                true => group.element(Origin::path(place.file.name()).line(line).char_column(column)).element(snippet),
            };
        }
        if let Some(form) = self.form() {
            group = group.element(Level::NOTE.with_name("form").message(form));
        }
        if let Some(help) = self.help() {
            group = group.element(Level::HELP.message(shorten(help, LONGEST_MESSAGE)));
        }
        let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
        renderer.term_width(4 * CONTEXT).render(&[group])
    }
}

/// The part of a line that is shown, and the bytes of it that are underlined.
struct Excerpt {
    text: String,
    marked: Range<usize>,
    /// The start of the line is left out.
    is_cut: bool,
}

impl Excerpt {
    fn of(place: &Place) -> Self {
        let line = place.file.line(place.position.line);
        let line_start = place.file.line_start(place.position.line) as usize;
        let within = |offset: u32| line.floor_char_boundary((offset as usize).saturating_sub(line_start));
        let (start, end) = (within(place.span.start), within(place.span.end.max(place.span.start)));
        let cut = line[..start].char_indices().rev().nth(CONTEXT);
        let mut text = match cut {
            Some((cut, _)) => format!("…{}", shorten(&line[cut..start], usize::MAX)),
            None => shorten(&line[..start], usize::MAX),
        };
        let marked_from = text.len();
        text += &shorten(&line[start..end], CONTEXT);
        let marked = marked_from..text.len();
        text += &shorten(&line[end..], CONTEXT);
        Self { text, marked, is_cut: cut.is_some() }
    }
}

/// The first characters of `text`, with nothing in them that a terminal would obey.
fn shorten(text: &str, most: usize) -> String {
    let harmless = |c: char| if c.is_control() && !matches!(c, '\t' | '\n') { char::REPLACEMENT_CHARACTER } else { c };
    let mut chars = text.chars();
    let mut short: String = chars.by_ref().take(most).map(harmless).collect();
    if chars.next().is_some() {
        short.push('…');
    }
    short
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Diagnostic", 8)?;
        fields.serialize_field("id", self.id())?;
        fields.serialize_field("severity", &self.severity().to_string())?;
        fields.serialize_field("message", self.message())?;
        fields.serialize_field("file", &self.file())?;
        fields.serialize_field("line", &self.line())?;
        fields.serialize_field("column", &self.column())?;
        fields.serialize_field("form", &self.form())?;
        fields.serialize_field("help", &self.help())?;
        fields.end()
    }
}
