//! `ledger format`.

use std::path::{Path, PathBuf};

use ledger_files::internal::{Diagnostics, Dialect, Guess, Reader, SourceFile, Sources, format};

use crate::findings::show;
use crate::inputs::Destinations;
use crate::outcome::{Outcome, Trouble};
use crate::output::{ERROR, Output, counted};
use crate::replace::replace;

#[derive(clap::Args)]
pub struct Options {
    /// Files, and folders whose .ledger and .play files are all taken
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing; name the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

/// How many files came to each end.
#[derive(Default)]
struct Tally {
    /// Changed, or would be.
    untidy: usize,
    refused: usize,
    guessed: usize,
    /// Whether a file whose encoding is a guess would have changed.
    is_guess_untidy: bool,
    /// Unreadable, or unwritable.
    failed: usize,
}

pub fn run(options: &Options, out: &mut Output) -> Result<Outcome, Trouble> {
    let mut reader = Reader::new();
    let mut files = [reader.find(&options.paths, "ledger")?, reader.find(&options.paths, "play")?].concat();
    files.sort();
    files.dedup();
    if files.is_empty() {
        let paths: Vec<_> = options.paths.iter().map(|path| path.display().to_string()).collect();
        return Err(Trouble::new(format!("there is no .ledger or .play file in {}", paths.join(", "))));
    }

    Destinations::new().spare(&files)?;

    let mut tally = Tally::default();
    for file in &files {
        if let Err(trouble) = format_file(&mut reader, file, options, &mut tally, out) {
            tally.failed += 1;
            Output::stderr().line(format_args!("{ERROR}error{ERROR:#}: {trouble}"));
        }
    }
    let changed = if options.check { "would change" } else { "changed" };
    let reasons = [(tally.refused, "because of errors"), (tally.guessed, "because of a guessed encoding")];
    let left = reasons.iter().filter(|(count, _)| *count > 0).map(|(count, why)| format!(", {count} left alone {why}"));
    out.line(format_args!("{}, {} {changed}{}", counted(files.len(), "file"), tally.untidy, left.collect::<String>()));
    if tally.failed > 0 {
        return Err(Trouble::new(format!("{} could not be formatted", counted(tally.failed, "file"))));
    }
    Ok(Outcome::refused_if(tally.refused > 0 || tally.is_guess_untidy || (options.check && tally.untidy > 0)))
}

fn format_file(
    reader: &mut Reader,
    path: &Path,
    options: &Options,
    tally: &mut Tally,
    out: &mut Output,
) -> Result<(), Trouble> {
    let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
    let file = reader.file(path, &mut sources, &mut diagnostics)?;
    let source = sources.file(file);
    let formatted = match diagnostics.has_errors() {
        true => Err(diagnostics.finish(&sources)),
        false => format(&sources, file, Dialect::of(path).unwrap_or(Dialect::Catalog)),
    };
    if let Some(guess) = source.guess() {
        let why = why_guessed(source, guess);
        out.line(format_args!("left {} alone: its encoding is a guess, since {why}; save it as UTF-8", path.display()));
    }
    match formatted {
        Err(errors) => {
            tally.refused += 1;
            show(&errors, out);
        }
        Ok(text) if source.guess().is_some() => {
            tally.guessed += 1;
            tally.is_guess_untidy |= text != source.text();
        }
        Ok(text) if text == source.text() => {}
        Ok(_) if options.check => {
            tally.untidy += 1;
            out.line(format_args!("would format {}", path.display()));
        }
        Ok(text) => {
            replace(source.path().unwrap_or(path), text.as_bytes())?;
            tally.untidy += 1;
            out.line(format_args!("formatted {}", path.display()));
        }
    }
    Ok(())
}

fn why_guessed(source: &SourceFile, guess: &Guess) -> String {
    match guess {
        Guess::Windows1252(guessed) => {
            format!("line {} is not UTF-8", source.line_of(guessed.first().copied().unwrap_or(0)))
        }
        Guess::UnmarkedUtf16 => "it looks like UTF-16 but has no byte order mark".to_owned(),
        Guess::BrokenUtf16 => "it is marked as UTF-16 but some of it is not".to_owned(),
    }
}
