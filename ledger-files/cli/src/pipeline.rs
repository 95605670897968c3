//! `ledger pipeline`.

use std::path::PathBuf;

use ledger_files::internal::model::{Model, PoolId};
use ledger_files::internal::{self, Dialect, Pipeline, Reader, closest, compile_paths, compile_play};

use crate::findings::show;
use crate::inputs::Destinations;
use crate::outcome::{Outcome, Trouble};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Options {
    /// Files and folders that make one catalog, or one .play file that names it
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The pool that is changed
    pool: String,
}

pub fn run(options: &Options, out: &mut Output) -> Result<Outcome, Trouble> {
    let (reader, usual) = (&mut Reader::new(), &internal::Options::default());
    let catalog = match &options.paths[..] {
        [play] if Dialect::of(play) == Some(Dialect::Play) => compile_play(reader, play, usual)?.catalog,
        paths => compile_paths(reader, paths, usual)?,
    };
    Destinations::new().spare_sources(&catalog.sources)?;
    if catalog.is_refused() {
        show(&catalog.diagnostics, out);
        return Ok(Outcome::Refused);
    }
    show(&catalog.diagnostics, &mut Output::stderr());
    let pool = catalog.model.find(&options.pool).ok_or_else(|| no_such_pool(&catalog.model, &options.pool))?;
    out.text(Pipeline::new(&catalog.model, &catalog.sources, pool));
    Ok(Outcome::Well)
}

fn no_such_pool(model: &Model, name: &str) -> Trouble {
    let pools: Vec<_> = model.ranked::<PoolId>().into_iter().map(|(_, pool)| pool.head.name.as_str()).collect();
    let hint = match closest(name, pools.iter().copied()) {
        Some(meant) => format!("did you mean '{meant}'?"),
        None if pools.is_empty() => "the catalog has none".to_owned(),
        None => format!("the catalog's are {}", pools.join(", ")),
    };
    Trouble::new(format!("no pool is named {name}: {hint}"))
}
