//! Figures as text that reads well both in a terminal and as Markdown.

/// The first column is set to the left, and the others to the right.
pub fn table(headings: &[&str], rows: &[Vec<String>]) -> String {
    let headings: Vec<_> = headings.iter().map(ToString::to_string).collect();
    let width =
        |column: usize| rows.iter().chain([&headings]).map(|row| row[column].chars().count()).fold(3, usize::max);
    let widths: Vec<_> = (0..headings.len()).map(width).collect();
    let rule =
        widths.iter().enumerate().map(|(column, width)| "-".repeat(width - 1) + if column == 0 { "-" } else { ":" });
    let rule: Vec<_> = rule.collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
            0 => format!("| {cell:<width$} "),
            _ => format!("| {cell:>width$} "),
        });
        cells.collect::<String>() + "|\n"
    };
    [&headings, &rule].into_iter().chain(rows).map(line).collect()
}

/// About three significant digits.
pub fn figure(value: f64) -> String {
    let places = [100.0, 10.0, 0.1, 0.01].iter().take_while(|&&bound| value < bound).count();
    format!("{value:.places$}")
}

pub fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| nanoseconds >= size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(nanoseconds / size))
}
