//! A table that a terminal and a page both show.

use std::fmt;

use super::html::Text;
use crate::play::runner::harmless;

/// How many characters a full bar takes.
const FULL_BAR: f64 = 20.0;

const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

pub(super) struct Table {
    pub heading: String,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub note: &'static str,
}

pub(super) struct Row {
    label: String,
    cells: Vec<String>,
    /// From 0 to 1.
    bar: Option<f64>,
    /// For a heat map, how hot each cell is, from 0 to 1.
    heat: Vec<Option<f64>>,
}

impl Row {
    pub fn new(label: impl Into<String>, cells: Vec<String>) -> Self {
        Self { label: label.into(), cells, bar: None, heat: Vec::new() }
    }

    pub fn with_bar(self, length: f64) -> Self {
        Self { bar: Some(length.clamp(0.0, 1.0)), ..self }
    }

    pub fn with_heat(self, heat: Vec<Option<f64>>) -> Self {
        Self { heat, ..self }
    }

    fn heat(&self, column: usize) -> Option<f64> {
        self.heat.get(column).copied().flatten()
    }
}

impl Table {
    pub fn new(heading: impl Into<String>, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self { heading: heading.into(), columns, rows: Vec::new(), note: "" }
    }

    pub fn write_text(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |text: &String| harmless(text).into_owned();
        let mut lines = vec![(shown(&self.heading), self.columns.iter().map(shown).collect::<Vec<_>>(), None)];
        for row in &self.rows {
            let cell = |(column, cell): (usize, &String)| match row.heat(column) {
                Some(heat) => format!("{cell} {}", SHADES[(heat * 4.0).round() as usize].to_string().repeat(2)),
                None => shown(cell),
            };
            lines.push((format!("  {}", shown(&row.label)), row.cells.iter().enumerate().map(cell).collect(), row.bar));
        }
        let widest = |texts: &mut dyn Iterator<Item = &String>| texts.map(|it| it.chars().count()).max().unwrap_or(0);
        let label_width = widest(&mut lines.iter().map(|line| &line.0));
        let width = |column: usize| widest(&mut lines.iter().filter_map(|line| line.1.get(column)));
        let widths: Vec<_> = (0..self.columns.len()).map(width).collect();
        f.write_str("\n")?;
        for (label, cells, bar) in &lines {
            let cells: String = cells.iter().zip(&widths).map(|(cell, width)| format!("  {cell:>width$}")).collect();
            let bar = "█".repeat((bar.unwrap_or(0.0) * FULL_BAR).round() as usize);
            write!(f, "\n  {}", format!("{label:label_width$}{cells}  {bar}").trim_end())?;
        }
        if self.note.is_empty() { Ok(()) } else { write!(f, "\n  {}", self.note) }
    }

    /// `chart` goes between its heading and its rows, and then they have no bars.
    pub fn write_html(&self, f: &mut fmt::Formatter<'_>, chart: &str) -> fmt::Result {
        write!(f, "<article><h3>{}</h3>\n{chart}<table class=\"figures\"><thead><tr><td></td>", Text(&self.heading))?;
        self.columns.iter().try_for_each(|column| write!(f, "<th>{}</th>", Text(column)))?;
        writeln!(f, "</tr></thead><tbody>")?;
        for row in &self.rows {
            write!(f, "<tr><th>{}</th>", Text(&row.label))?;
            for (column, cell) in row.cells.iter().enumerate() {
                let heat = row.heat(column).map(|heat| format!(r#" class="heat" style="--heat:{:.0}%""#, heat * 75.0));
                write!(f, "<td{}>{}</td>", heat.unwrap_or_default(), Text(cell))?;
            }
            if let Some(bar) = row.bar.filter(|_| chart.is_empty()) {
                write!(f, r#"<td><div class="stack"><span class="landed" style="width:{:.1}%">"#, bar * 100.0)?;
                write!(f, "</span></div></td>")?;
            }
            writeln!(f, "</tr>")?;
        }
        let note = if self.note.is_empty() { String::new() } else { format!("<p>{}</p>", self.note) };
        writeln!(f, "</tbody></table>{note}</article>")
    }
}
