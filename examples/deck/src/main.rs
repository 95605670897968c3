//! The Long Stair, a deck battler. All its rules are in `content/`: this program only shows them and passes on keys.

mod app;
mod log;
mod run;
mod save;
#[cfg(test)]
mod tests;
mod text;
mod ui;

mod rules {
    ledger_macros::ledger!("content");
}

use std::error::Error;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use clap::Parser;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, KeyCode, KeyModifiers};

use app::App;
use run::Run;

/// The Long Stair: climb five floors with a deck of cards, and light the great lamp.
#[derive(Parser)]
struct Options {
    /// Where the run is saved after every move, and resumed from.
    #[arg(long, default_value = "deck-save.json")]
    save: PathBuf,
    /// The seed of the run, if there is none to resume.
    #[arg(long)]
    seed: Option<u64>,
}

fn main() -> ExitCode {
    match start(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn start(options: &Options) -> Result<(), Box<dyn Error>> {
    if !io::stdout().is_terminal() {
        return Err("this game needs a terminal".into());
    }
    let seed = options.seed.unwrap_or_else(seed_from_clock);
    let run = match save::read(&options.save) {
        Ok(saved) => saved.unwrap_or_else(|| Run::new(seed)),
        Err(error) => return Err(format!("can't resume {}: {error}", options.save.display()).into()),
    };
    ratatui::run(|terminal| play(terminal, App::new(run, seed), &options.save))
}

fn play(terminal: &mut DefaultTerminal, mut app: App, save: &Path) -> Result<(), Box<dyn Error>> {
    loop {
        terminal.draw(|frame| ui::draw(frame, &app))?;
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        match key.code {
            KeyCode::Char('q') => return Ok(()),
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return Ok(()),
            code => app.press(code),
        }
        save::write(save, &app.run).map_err(|error| format!("can't save to {}: {error}", save.display()))?;
    }
}

fn seed_from_clock() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_micros() as u64)
}
