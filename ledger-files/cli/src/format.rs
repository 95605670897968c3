//! `ledger format`.

use std::path::{Path, PathBuf};

use ledger_files::Diagnostic;
use ledger_files::internal::{Diagnostics, Dialect, Reader, Sources, format};

use crate::findings::show;
use crate::outcome::{Outcome, Trouble};
use crate::output::{Output, counted};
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

enum Verdict {
    Tidy,
    Untidy { real: PathBuf, text: String },
    Refused(Vec<Diagnostic>),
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

    let (mut untidy, mut refused) = (0, 0);
    for file in &files {
        match judge(&mut reader, file)? {
            Verdict::Tidy => {}
            Verdict::Untidy { .. } if options.check => {
                untidy += 1;
                out.line(format_args!("would format {}", file.display()));
            }
            Verdict::Untidy { real, text } => {
                untidy += 1;
                replace(&real, text.as_bytes())?;
                out.line(format_args!("formatted {}", file.display()));
            }
            Verdict::Refused(errors) => {
                refused += 1;
                show(&errors, out);
            }
        }
    }
    let changed = if options.check { "would change" } else { "changed" };
    let left = if refused > 0 { format!(", {refused} left alone because of errors") } else { String::new() };
    out.line(format_args!("{}, {untidy} {changed}{left}", counted(files.len(), "file")));
    Ok(Outcome::refused_if(refused > 0 || (options.check && untidy > 0)))
}

fn judge(reader: &mut Reader, path: &Path) -> Result<Verdict, Trouble> {
    let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
    let file = reader.file(path, &mut sources, &mut diagnostics)?;
    if diagnostics.has_errors() {
        return Ok(Verdict::Refused(diagnostics.finish(&sources)));
    }
    let source = sources.file(file);
    Ok(match format(&sources, file, Dialect::of(path).unwrap_or(Dialect::Catalog)) {
        Ok(text) if text == source.text() => Verdict::Tidy,
        Ok(text) => Verdict::Untidy { real: source.path().unwrap_or(path).to_owned(), text },
        Err(errors) => Verdict::Refused(errors),
    })
}
