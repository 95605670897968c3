//! Checks a catalog and runs its plays, as the `ledger` command does.

use ledger_files::internal::play::{Playable, counted};
use ledger_files::internal::{Compilation, CompiledPlay};

/// All that `ledger check` would say of it.
pub fn told(compiled: &Compilation) -> String {
    compiled.diagnostics.iter().map(|diagnostic| diagnostic.render(false) + "\n").collect()
}

/// The last line that `ledger play` prints, if all pass.
pub fn pass_line(compiled: CompiledPlay) -> Result<String, String> {
    if !compiled.catalog.diagnostics.is_empty() {
        return Err(told(&compiled.catalog));
    }
    let playable = Playable::load(compiled);
    let plays = playable.script.plays();
    if plays == 0 {
        return Err("it has no play".to_owned());
    }
    for play in 0..plays {
        let mut run = playable.run(play, None).map_err(|failure| failure.to_string())?;
        run.finish().map_err(|failure| failure.to_string())?;
    }
    let steps = (0..plays).map(|play| playable.script.steps(play) as u64).sum();
    Ok(format!("{}, {}, all passing", counted(plays as u64, "play"), counted(steps, "step")))
}
