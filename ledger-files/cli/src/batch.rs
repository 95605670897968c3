//! `ledger batch`.

use std::io::Read;
use std::num::{NonZeroU16, NonZeroU64};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use ledger_files::internal::report::Batch;
use ledger_files::internal::{Dialect, Reader};
use rayon::prelude::*;

use crate::inputs::Destinations;
use crate::outcome::{Outcome, Trouble};
use crate::output::{ERROR, Output};
use crate::play::PlayLoader;
use crate::replace::replace;

/// More threads than any machine has cores would only use up its memory.
const MOST_THREADS: u64 = 1024;

#[derive(clap::Args)]
pub struct Options {
    /// The .play file to run
    #[arg(required_unless_present = "merge", requires = "runs")]
    play: Option<PathBuf>,
    /// How many seeds to run each play at
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU64>,
    /// The first seed
    #[arg(long, value_name = "S", default_value_t = 1)]
    from_seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Show where damage and healing came from, and what each rule did to them
    #[arg(long)]
    why: bool,
    /// Print the report as JSON, which is also a shard for --merge
    #[arg(long)]
    json: bool,
    /// Also write the report as one web page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Run nothing; join what --json printed for other seeds (- reads standard input)
    #[arg(long, value_name = "JSON", num_args = 1.., conflicts_with_all = ["play", "runs", "from_seed", "threads"])]
    merge: Vec<PathBuf>,
}

pub fn run(options: &Options, out: &mut Output) -> Result<Outcome, Trouble> {
    let is_content = |path: &Path| Dialect::of(path).is_some();
    let leads_to_content =
        |page: &&PathBuf| is_content(page) || page.canonicalize().is_ok_and(|real| is_content(&real));
    if let Some(page) = options.html.as_ref().filter(leads_to_content) {
        return Err(Trouble::new(format!("--html would write over {}; name a .html file", page.display())));
    }
    let destinations = Destinations::new().with("--html", options.html.as_ref());
    let batch = match options.play.as_ref().zip(options.runs) {
        Some((play, runs)) => run_seeds(play, runs.get(), options, destinations)?,
        None => merge(options, &destinations)?,
    };
    let Some(batch) = batch else { return Ok(Outcome::Refused) };
    let summary = batch.summary();
    if options.json {
        out.line(serde_json::to_string_pretty(&summary)?);
    } else {
        out.line(&summary);
    }
    if let Some(page) = &options.html {
        replace(page, summary.html().as_bytes())?;
    }
    Ok(Outcome::refused_if(batch.has_failures()))
}

/// Gives nothing if the play is refused.
fn run_seeds(play: &Path, runs: u64, options: &Options, destinations: Destinations) -> Result<Option<Batch>, Trouble> {
    let first = options.from_seed;
    let Some(last) = first.checked_add(runs - 1) else {
        return Err(Trouble::new(format!("{runs} runs from seed {first} would pass the last seed, {}", u64::MAX)));
    };
    if play.is_dir() {
        return Err(Trouble::new(format!("{} is a folder; a batch runs one .play file", play.display())));
    }
    let loaded = PlayLoader::new(destinations).load(&mut Reader::new(), play, &mut Output::stderr())?;
    let Some(playable) = loaded else { return Ok(None) };
    if playable.script.plays() == 0 {
        return Err(Trouble::new(format!("there is no play in {}", play.display())));
    }

    // To rayon, 0 is one for each core.
    let threads = options.threads.map_or(0, |threads| u64::from(threads.get()).min(runs).min(MOST_THREADS));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build()?;
    // It draws on standard error, and only if that is a terminal.
    let progress =
        ProgressBar::new(runs).with_style(ProgressStyle::with_template("{wide_bar} {pos} of {len} runs, {eta} left")?);
    let empty = Batch::new(&playable.script, options.why);
    let add_run = |mut batch: Batch, seed| {
        batch.run(&playable, seed);
        progress.inc(1);
        batch
    };
    let batch =
        pool.install(|| (first..=last).into_par_iter().fold(|| empty.clone(), add_run).reduce_with(Batch::merge));
    progress.finish_and_clear();
    Ok(batch)
}

/// Gives nothing if the shards don't fit together.
fn merge(options: &Options, destinations: &Destinations) -> Result<Option<Batch>, Trouble> {
    let mut shards: Vec<(&Path, Batch)> = Vec::new();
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
            if options.why && !shard.has_why() {
                return Err(Trouble::new(format!("{} was run without --why, so it can't say why", path.display())));
            }
            shards.push((path, shard));
        }
    }
    Ok(shards.into_iter().map(|(_, shard)| shard).reduce(Batch::merge))
}

/// A file may hold several reports one after another, as a job runner prints them.
fn read_shards(path: &Path) -> Result<Vec<Batch>, Trouble> {
    #[derive(serde::Deserialize)]
    struct Report {
        shard: Batch,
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
        Ok(Report { shard }) if shard.is_sound() => Ok(shard),
        Ok(_) => Err(not_a_shard("its counts don't add up")),
        Err(cause) => Err(not_a_shard(&cause.to_string())),
    };
    let shards = serde_json::Deserializer::from_str(&text).into_iter().map(shard).collect::<Result<Vec<_>, _>>()?;
    if shards.is_empty() { Err(not_a_shard("it is empty")) } else { Ok(shards) }
}
