//! The Undercroft, a squad game on a grid. Its rules are in `content/`: this program has the map, the screen and the keys.

mod app;
mod foe;
mod game;
mod log;
mod map;
#[cfg(test)]
mod tests;
mod ui;

mod rules {
    ledger_macros::ledger!("content");
}

use std::error::Error;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use ledger_files::{CatalogError, Loaded, Loader};
use ratatui::crossterm::event::{self, KeyCode, KeyModifiers};

use app::App;
use game::{Game, Rules};

/// How long each of the computer's orders, and each step of a replay, stays on the screen.
const PACE: Duration = Duration::from_millis(350);

/// The Undercroft: lead three soldiers down two floors.
#[derive(Parser)]
struct Options {
    /// The seed of the game.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A mod's file or folder, loaded over the game's own rules. It may be repeated.
    #[arg(long = "mod", value_name = "PATH")]
    mods: Vec<PathBuf>,
    /// Where to write the last floor's recording as the game ends, for `ledger replay`.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let played = match &options.mods[..] {
        _ if !io::stdout().is_terminal() => Err("this game needs a terminal".into()),
        [] => play(rules::Catalog, &options),
        mods => modded(mods).map_err(Box::from).and_then(|rules| play(rules, &options)),
    };
    played.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

// ANCHOR: mods
fn modded(mods: &[PathBuf]) -> Result<Loaded<rules::Catalog>, CatalogError> {
    mods.iter().fold(Loader::new().add_compiled::<rules::Catalog>(), Loader::add).load()
}
// ANCHOR_END: mods

fn play(rules: impl Rules, options: &Options) -> Result<(), Box<dyn Error>> {
    let mut app = App::new(Game::new(rules, options.seed)?);
    ratatui::run(|terminal| -> Result<(), Box<dyn Error>> {
        loop {
            terminal.draw(|frame| ui::draw(frame, &app))?;
            if !app.awaits_key() && !event::poll(PACE)? {
                app.go_on()?;
                continue;
            }
            let Some(key) = event::read()?.as_key_press_event() else { continue };
            match key.code {
                KeyCode::Char('q') => return Ok(()),
                KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return Ok(()),
                code => app.press(code)?,
            }
        }
    })?;
    let Some(file) = &options.record else { return Ok(()) };
    let written = std::fs::write(file, serde_json::to_string(app.game.recording())?);
    written.map_err(|error| format!("can't write {}: {error}", file.display()).into())
}
