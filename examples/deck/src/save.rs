//! Saving and resuming. The world is the whole run, so nothing else is written.

use std::error::Error;
use std::path::Path;
use std::{fs, io};

use crate::rules::actors::Lamplighter;
use crate::run::{Run, empty_world};

// ANCHOR: save
pub fn write(path: &Path, run: &Run) -> io::Result<()> {
    // Renaming is atomic, so a crash never leaves half a save.
    let draft = path.with_added_extension("new");
    fs::write(&draft, serde_json::to_vec(&run.world.save())?)?;
    fs::rename(draft, path)
}

/// The saved run, if there is one.
pub fn read(path: &Path) -> Result<Option<Run>, Box<dyn Error>> {
    let json = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read?,
    };
    let mut world = empty_world(0);
    let mut reader = serde_json::Deserializer::from_slice(&json);
    world.load(&mut reader, |dropped| eprintln!("the rules no longer have the {dropped}"))?;
    let hero = world.all::<Lamplighter>().next().ok_or("it has no Lamplighter")?;
    Ok(Some(Run { world, hero }))
}
// ANCHOR_END: save
