//! `ledger probe`.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::Instant;

use ledger_files::internal::report::{Effort, Probe};
use ledger_files::internal::{Reader, Variation};

use crate::inputs::Destinations;
use crate::outcome::{Outcome, Trouble};
use crate::output::Output;
use crate::play::PlayLoader;

/// With neither bound given, it stops at whichever of these comes first.
const USUAL_ORDERS: u64 = 100_000;
const USUAL_SECONDS: u32 = 10;

#[derive(clap::Args)]
pub struct Options {
    /// The .play file whose plays to go on from
    play: PathBuf,
    /// Seeds the search
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many orders and ticks to try [default: 100000, or as many as fit in 10 seconds]
    #[arg(long, value_name = "N")]
    orders: Option<NonZeroU64>,
    /// How long to search for
    #[arg(long, value_name = "N")]
    seconds: Option<NonZeroU32>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Result<Outcome, Trouble> {
    let (play, mut loader) = (&options.play, PlayLoader::new(Destinations::new()));
    if play.is_dir() {
        return Err(Trouble::new(format!("{} is a folder; a probe starts from one .play file", play.display())));
    }
    let loaded = loader.load(&mut Reader::new(), play, Variation::default(), &mut Output::stderr())?;
    let Some(playable) = loaded else { return Ok(Outcome::Refused) };
    if playable.script.plays() == 0 {
        return Err(Trouble::new(format!("there is no play in {}", play.display())));
    }
    let (orders, seconds) = match (options.orders, options.seconds) {
        (None, None) => (USUAL_ORDERS, USUAL_SECONDS),
        (orders, seconds) => (orders.map_or(u64::MAX, u64::from), seconds.map_or(u32::MAX, u32::from)),
    };
    let began = Instant::now();
    let is_late = |share: f64| began.elapsed().as_secs_f64() > share * f64::from(seconds);
    let probe = Probe::new(&playable, Effort { seed: options.seed, orders, is_late: &is_late });
    if options.json {
        out.line(serde_json::to_string_pretty(&probe)?);
    } else {
        out.line(&probe);
    }
    Ok(Outcome::refused_if(!probe.is_clean()))
}
