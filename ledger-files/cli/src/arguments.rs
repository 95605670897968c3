//! The commands and their help. A command's own flags are beside its code.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::{batch, check, format, new, pipeline, play, probe, replay, text};

const EXIT_CODES: &str = "\
Exit codes:
  0  all is well, warnings included
  1  something is refused, or a play fails
  2  bad usage, or a file that can't be read or written

`ledger COMMAND --help` gives a command's flags and an example.";

/// Check, test and balance game rules written in Ledger
#[derive(Parser)]
#[command(name = "ledger", bin_name = "ledger", version, after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report a catalog's or a play's errors and warnings
    #[command(after_help = "Examples:\n  ledger check content\n  ledger check --plays --deny-warnings content")]
    Check(check::Options),

    /// Run plays, and show any step that fails
    #[command(after_help = "Examples:\n  ledger play content\n  ledger play content/duel.play --journal 12 --watch")]
    Play(play::Options),

    /// Run a play at many seeds, and report what it measures
    #[command(after_help = "Examples:\n  ledger batch content/duel.play --runs 10000 --why --html duel.html\n  \
                            ledger batch content/duel.play --runs 2000 --solve Wins=50% --by Cleaving=5..30\n  \
                            ledger batch content/duel.play --runs 2000 --against ../released/content\n  \
                            ledger batch --merge shard-*.json")]
    Batch(Box<batch::Options>),

    /// Search onwards from each play's end for faults, endless gains, dead ends and a broken `always`
    #[command(
        after_help = "Examples:\n  ledger probe content/start.play\n  ledger probe content/start.play --seconds 60"
    )]
    Probe(probe::Options),

    /// Play a game's recording, and name the first order that goes otherwise
    #[command(
        after_help = "Examples:\n  ledger replay bug.json content\n  ledger replay bug.json content --to-play bug.play"
    )]
    Replay(replay::Options),

    /// List the rules that a change to a pool meets, in order
    #[command(after_help = "Example:\n  ledger pipeline content Health")]
    Pipeline(pipeline::Options),

    /// Lay out catalogs and plays in the one style
    #[command(after_help = "Examples:\n  ledger format content\n  ledger format --check content")]
    Format(format::Options),

    /// Show how each statement is spelled
    #[command(after_help = "Example:\n  ledger forms cooldown")]
    Forms {
        /// Show only the forms that have this word
        word: Option<String>,
    },

    /// Give the cause and cure of an error or a warning
    #[command(after_help = "Example:\n  ledger explain L0106")]
    Explain {
        /// The id in the message's brackets; with none, every id is listed
        id: Option<String>,
    },

    /// Print the Rust that the macro and the build step make from a catalog
    #[command(after_help = "Example:\n  ledger expand content > rules.rs")]
    Expand {
        /// Files and folders that make one catalog
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },

    /// Print a catalog's texts as a Fluent file, to be translated
    #[command(after_help = "Example:\n  ledger text content --key title --key text > en.ftl")]
    Text(text::Options),

    /// Make a small game, with a catalog, a play and a test
    #[command(after_help = "Examples:\n  ledger new arena --path ../ledger\n  ledger new arena --git URL")]
    New(new::Options),

    /// Run the language server on standard input and output
    #[command(after_help = "Example, as an editor runs it:\n  ledger lsp")]
    Lsp {
        /// Changes nothing; some editors add it
        #[arg(long, hide = true)]
        stdio: bool,
    },

    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  ledger completions bash > ~/.local/share/bash-completion/completions/ledger")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}
