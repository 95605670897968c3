//! The `ledger` command: arguments and the terminal, over the one compiler.

mod arguments;
mod batch;
mod check;
mod expand;
mod explain;
mod findings;
mod format;
mod forms;
mod inputs;
mod lsp;
mod new;
mod outcome;
mod output;
mod pipeline;
mod play;
mod probe;
mod replace;
mod replay;
mod text;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use arguments::{Arguments, Command};
use outcome::{Outcome, Trouble};
use output::{ERROR, Output};

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let mut out = Output::stdout();
    let ended = run(command, &mut out).and_then(|outcome| out.finish().map(|()| outcome));
    ended.map(Outcome::code).unwrap_or_else(|trouble| {
        Output::stderr().line(format_args!("{ERROR}error{ERROR:#}: {trouble}"));
        Trouble::CODE.into()
    })
}

fn run(command: Command, out: &mut Output) -> Result<Outcome, Trouble> {
    match command {
        Command::Check(options) => check::run(&options, out),
        Command::Play(options) => play::run(&options, out),
        Command::Batch(options) => batch::run(&options, out),
        Command::Probe(options) => probe::run(&options, out),
        Command::Replay(options) => replay::run(&options, out),
        Command::Pipeline(options) => pipeline::run(&options, out),
        Command::Format(options) => format::run(&options, out),
        Command::Forms { word } => forms::run(word.as_deref(), out),
        Command::Explain { id } => explain::run(id.as_deref(), out),
        Command::Expand { paths } => expand::run(&paths, out),
        Command::Text(options) => text::run(&options, out),
        Command::New(options) => new::run(&options, out),
        Command::Lsp { .. } => lsp::run(),
        Command::Completions { shell } => {
            // The generator panics if it can't write, so it never sees the pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "ledger", &mut script);
            out.text(String::from_utf8_lossy(&script));
            Ok(Outcome::Well)
        }
    }
}
