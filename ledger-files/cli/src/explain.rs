//! `ledger explain`.

use ledger_files::internal::Mistake;

use crate::outcome::{Outcome, Trouble};
use crate::output::{ERROR, GOOD, Output, STRONG, wrapped};

const WIDTH: usize = 100;

pub fn run(id: Option<&str>, out: &mut Output) -> Result<Outcome, Trouble> {
    let Some(id) = id else {
        for mistake in Mistake::all() {
            out.line(format_args!("{STRONG}{}{STRONG:#}  {}", mistake.id, mistake.name));
        }
        return Ok(Outcome::Well);
    };
    let Some(mistake) = Mistake::find(id) else {
        return Err(Trouble::new(format!("no error or warning has the id '{id}'; `ledger explain` lists them all")));
    };
    out.line(format_args!("{STRONG}{} {} ({}){STRONG:#}\n", mistake.id, mistake.name, mistake.severity()));
    out.line(wrapped(mistake.explanation, WIDTH));
    for (style, heading, example) in [(ERROR, "Wrong", mistake.wrong), (GOOD, "Right", mistake.right)] {
        out.line(format_args!("\n{style}{heading}:{style:#}\n"));
        for line in example.trim_end().lines() {
            out.line(format!("    {line}").trim_end());
        }
    }
    Ok(Outcome::Well)
}
