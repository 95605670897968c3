//! Joining reports of different seeds.

use std::io::Read;
use std::path::Path;

use ledger_files::internal::report::Study;

use super::Options;
use crate::inputs::Destinations;
use crate::outcome::Trouble;
use crate::output::{ERROR, Output};

/// Gives nothing if the shards don't fit together.
pub fn merge(options: &Options, destinations: &Destinations) -> Result<Option<Study>, Trouble> {
    let mut shards: Vec<(&Path, Study)> = Vec::new();
    for path in &options.merge {
        if path.as_os_str() == "-" { destinations.spare_stdin() } else { destinations.spare([path]) }?;
        for shard in read_shards(path)? {
            let misfit = shards.iter().find_map(|(earlier, known)| Some((earlier, known.fits(&shard).err()?)));
            if let Some((earlier, mismatch)) = misfit {
                let (earlier, path) = (earlier.display(), path.display());
                Output::stderr()
                    .line(format_args!("{ERROR}error{ERROR:#}: can't merge {earlier} and {path}: {mismatch}"));
                return Ok(None);
            }
            if options.why && !shard.keeping().why {
                return Err(Trouble::new(format!("{} was run without --why, so it can't say why", path.display())));
            }
            if options.each_run && !shard.keeping().each_run {
                return Err(Trouble::new(format!("{} was run without --each-run, so it lacks them", path.display())));
            }
            shards.push((path, shard));
        }
    }
    Ok(shards.into_iter().map(|(_, shard)| shard).reduce(Study::merge))
}

/// A file may hold several reports one after another, as a job runner prints them.
fn read_shards(path: &Path) -> Result<Vec<Study>, Trouble> {
    #[derive(serde::Deserialize)]
    struct Report {
        shard: Option<Study>,
    }

    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => std::io::stdin().read_to_end(&mut bytes),
        _ => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
    };
    read.map_err(|cause| Trouble::new(format!("can't read {}: {cause}", path.display())))?;
    let not_a_shard =
        |cause: &str| Trouble::new(format!("{} is not what `ledger batch --json` prints: {cause}", path.display()));
    let text = ledger_files::internal::decode(&bytes).text;
    let shard = |report: serde_json::Result<Report>| match report {
        Ok(Report { shard: Some(shard) }) if shard.is_sound() => Ok(shard),
        Ok(Report { shard: None }) => Err(not_a_shard("it has no `shard`; a report of --solve has none to merge")),
        Ok(_) => Err(not_a_shard("its counts don't add up")),
        Err(cause) => Err(not_a_shard(&cause.to_string())),
    };
    let shards = serde_json::Deserializer::from_str(&text).into_iter().map(shard).collect::<Result<Vec<_>, _>>()?;
    if shards.is_empty() { Err(not_a_shard("it is empty")) } else { Ok(shards) }
}
