//! `ledger batch`.

mod lab;
mod shards;

use std::num::{NonZeroU16, NonZeroU64};
use std::path::PathBuf;

use ledger_files::internal::Setting;
use ledger_files::internal::report::{Goal, Quantity, Range, Sweep};

use self::lab::{Lab, Stop};
use crate::inputs::Destinations;
use crate::outcome::{Outcome, Trouble};
use crate::output::Output;
use crate::replace::replace;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("extent").multiple(true))]
pub struct Options {
    /// The .play file to run
    #[arg(required_unless_present = "merge", requires = "extent")]
    play: Option<PathBuf>,
    /// How many seeds to run each play at
    #[arg(long, value_name = "N", group = "extent")]
    runs: Option<NonZeroU64>,
    /// Run until every interval reaches no further than this from its mean, or until --runs [default: 1000000]
    #[arg(long, value_name = "E", group = "extent", value_parser = error)]
    until_error: Option<f64>,
    /// The first seed
    #[arg(long, value_name = "S", default_value_t = 1)]
    from_seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Give a constant another value
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Setting>,
    /// Try each value of a constant: NAME=LO..HI:STEP, or NAME=A,B,C. Two sweeps make a grid
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Vec<Sweep>,
    /// Find the value of the constant after --by that gives a measure this mean
    #[arg(long, value_name = "MEASURE=VALUE", requires = "by", conflicts_with_all = ["sweep", "weights", "against"])]
    solve: Option<Goal>,
    /// The constant to solve for, and where to look; add :1 for whole numbers
    #[arg(long, value_name = "NAME=LO..HI", requires = "solve")]
    by: Option<Range>,
    /// Show what one more of each of these constants is worth
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',', conflicts_with_all = ["sweep", "against"])]
    weights: Vec<String>,
    /// Compare with the same plays under the catalog that is these files and folders
    #[arg(long, value_name = "PATH", num_args = 1..)]
    against: Vec<PathBuf>,
    /// Show where damage and healing came from, which effects were up, and how pools moved
    #[arg(long)]
    why: bool,
    /// Print the report as JSON, which is also a shard for --merge
    #[arg(long)]
    json: bool,
    /// Print a row for each variant and measure, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a row for each value of each run, or with --json add them to it
    #[arg(long)]
    each_run: bool,
    /// Also write the report as one web page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Run nothing; join what --json printed for other seeds (- reads standard input)
    #[arg(long, value_name = "JSON", num_args = 1.., conflicts_with_all = [
        "play", "runs", "until_error", "from_seed", "threads", "set", "sweep", "solve", "weights", "against",
    ])]
    merge: Vec<PathBuf>,
}

fn error(text: &str) -> Result<f64, String> {
    Some(text.parse::<Quantity>()?.value()).filter(|&error| error > 0.0).ok_or_else(|| "it must be above 0".to_owned())
}

pub fn run(options: &Options, out: &mut Output) -> Result<Outcome, Trouble> {
    let destinations = Destinations::page(options.html.as_ref())?;
    let studied = match &options.play {
        Some(play) => Lab::new(play, options, destinations).and_then(|mut lab| lab.study()),
        None => shards::merge(options, &destinations)?.map(|study| (study, None)).ok_or(Stop::Refused),
    };
    let (study, solution) = match studied {
        Ok(studied) => studied,
        Err(Stop::Refused) => return Ok(Outcome::Refused),
        Err(Stop::Trouble(trouble)) => return Err(trouble),
    };
    let summary = solution.iter().fold(study.summary(), |summary, solution| summary.solving(solution));
    if options.json {
        out.line(serde_json::to_string_pretty(&summary)?);
    } else if options.csv || options.each_run {
        out.text(summary.csv(options.each_run)?);
        solution.iter().for_each(|solution| Output::stderr().line(solution));
    } else {
        out.line(&summary);
    }
    if let Some(page) = &options.html {
        replace(page, summary.html().as_bytes())?;
    }
    Ok(Outcome::refused_if(study.has_failures()))
}
