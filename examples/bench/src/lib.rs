//! Ledger beside plain Rust. The book's Performance page gives the method; `peers/` adds other libraries to the run.

mod crowd;
mod games;
#[cfg(feature = "growth")]
mod growth;
pub mod inputs;
mod measure;
mod mechanisms;
mod plain;
mod report;
mod sides;
mod table;

use std::process::ExitCode;

use clap::Parser;

pub use measure::{Side, Totals, Trial, Workload};

/// Joins the workloads of each file. If `LEDGER_BENCH_FILE` names one file when this crate is built, the others and
/// their catalogs get no machine code, which makes the build quick.
macro_rules! from_files {
    ($($(#[$condition:meta])* $file:literal => $workloads:path,)*) => {{
        let mut all = Vec::new();
        $($(#[$condition])* if const { is_built($file) } {
            all.extend($workloads());
        })*
        all
    }};
}

const fn is_built(file: &str) -> bool {
    match option_env!("LEDGER_BENCH_FILE") {
        Some(only) => only.eq_ignore_ascii_case(file),
        None => true,
    }
}

/// Every workload, in the table's order.
pub fn workloads() -> Vec<Workload> {
    from_files! {
        "brawl" => games::brawl::workloads,
        "search" => games::search::workloads,
        "horde" => games::horde::workloads,
        "rollback" => games::rollback::workloads,
        "swing" => games::swing::workloads,
        "combat" => mechanisms::combat::workloads,
        "beats" => mechanisms::beats::workloads,
        #[cfg(feature = "wide")]
        "combat" => mechanisms::combat::wide_workloads,
        "battle" => mechanisms::battle::workloads,
    }
}

/// Time Ledger beside plain Rust
#[derive(Parser)]
struct Arguments {
    /// Run only these, by their names in the table
    workloads: Vec<String>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// How many times to run each side; battle gets a third as many
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Run only this side (plain, compiled or loaded), once, for a profiler: valgrind --tool=callgrind --toggle-collect='*::timed'
    #[arg(long, value_name = "SIDE", conflicts_with_all = ["json", "rounds"])]
    only: Option<String>,
    /// Time ten times the actors, effects and rules instead
    #[cfg(feature = "growth")]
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
    #[cfg(feature = "growth")]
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
    // Not every baseline is plain Rust, but `plain` picks each of them.
    let side = if side == "plain" { names[0] } else { side };
    workload.sides.retain(|other| other.name == side);
    let Workload { name, operations, .. } = workload;
    let figure = workload.measure(1)?.pop().ok_or_else(|| format!("{name} has only the sides {}", names.join(", ")))?;
    Ok(format!("{name}, {side}: {operations} operations, {} each\n", table::duration(figure.nanoseconds)))
}

#[test]
fn ledger_and_plain_rust_agree() {
    // A battle has nothing to agree with, and is too long for a debug build.
    for workload in workloads().into_iter().filter(|workload| workload.name != "battle") {
        assert_eq!(workload.measure(1).err(), None);
    }
}
