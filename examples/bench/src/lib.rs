//! Ledger beside plain Rust. The book's Performance page gives the method; `peers/` adds other libraries to the run.

mod crowd;
#[cfg(feature = "full")]
mod growth;
pub mod inputs;
mod measure;
mod plain;
mod report;
mod table;
mod workloads;

use std::process::ExitCode;

use clap::Parser;

pub use measure::{Side, Trial, Workload};
pub use workloads::all as workloads;

/// Time Ledger beside plain Rust
#[derive(Parser)]
struct Arguments {
    /// Run only these: hit, churn, tick, idle, copy, wide, battle
    workloads: Vec<String>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// How many times to run each side; battle gets a third as many
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Run only this side, once, for a profiler: valgrind --tool=callgrind --toggle-collect='*::timed'
    #[arg(long, value_name = "SIDE", conflicts_with_all = ["json", "rounds"])]
    only: Option<String>,
    /// Time ten times the actors, effects and rules instead
    #[cfg(feature = "full")]
    #[arg(long, conflicts_with_all = ["workloads", "json", "only"])]
    growth: bool,
    /// Print the catalog that wide uses, or one like it with this many rules
    #[arg(long, value_name = "RULES", exclusive = true)]
    catalog: Option<Option<usize>>,
}

/// Does what the command line asks, with these workloads.
pub fn main(workloads: Vec<Workload>) -> ExitCode {
    match run(&Arguments::parse(), workloads) {
        Ok(output) => {
            print!("{output}");
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("error: {reason}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments, mut workloads: Vec<Workload>) -> Result<String, String> {
    if let Some(rules) = arguments.catalog {
        return Ok(crowd::catalog(rules.unwrap_or(crowd::WIDE)));
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: these figures mean little without --release");
    }
    #[cfg(feature = "full")]
    if arguments.growth {
        return Ok(growth::report(arguments.rounds.into()));
    }
    let names: Vec<_> = workloads.iter().map(|workload| workload.name).collect();
    if let Some(unknown) = arguments.workloads.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("no workload is named {unknown}; this build has {}", names.join(", ")));
    }
    workloads.retain(|workload| {
        arguments.workloads.is_empty() || arguments.workloads.iter().any(|name| name == workload.name)
    });
    if let Some(side) = &arguments.only {
        return workloads.into_iter().map(|workload| run_one_side(workload, side)).collect();
    }
    let results = report::Results::measure(&workloads, arguments.rounds.into())?;
    Ok(if arguments.json { results.json() } else { results.text() })
}

fn run_one_side(mut workload: Workload, side: &str) -> Result<String, String> {
    let names: Vec<_> = workload.sides.iter().map(|side| side.name).collect();
    workload.sides.retain(|other| other.name == side);
    let Workload { name, operations, .. } = workload;
    let figure = workload.measure(1)?.pop().ok_or_else(|| format!("{name} has only the sides {}", names.join(", ")))?;
    Ok(format!("{name}, {side}: {operations} operations, {} each\n", table::duration(figure.nanoseconds)))
}

#[test]
fn ledger_and_plain_rust_agree() {
    // A battle has nothing to agree with, and is too long for a debug build.
    for workload in workloads().into_iter().filter(|workload| workload.agrees) {
        assert_eq!(workload.measure(1).err(), None);
    }
}
