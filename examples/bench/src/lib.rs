//! Ledger beside plain Rust. The book's Performance page gives the method; `peers/` adds other libraries to the run.

#[cfg_attr(not(feature = "full"), allow(dead_code, reason = "the slow workloads are its main users"))]
mod crowd;
mod games;
#[cfg(feature = "growth")]
mod growth;
pub mod inputs;
mod measure;
mod mechanisms;
mod plain;
#[cfg(feature = "batch")]
mod raids;
mod report;
mod sides;
mod table;

use std::process::ExitCode;

use clap::Parser;

pub use measure::{Side, Totals, Trial, Workload};

/// Joins the workloads of each file. If `LEDGER_BENCH_FILE` lists some, with commas, when this crate is built, the
/// others and their catalogs get no machine code, which makes the build quick.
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
    let Some(listed) = option_env!("LEDGER_BENCH_FILE") else { return true };
    let mut rest = listed.as_bytes();
    loop {
        let mut length = 0;
        while length < rest.len() && rest[length] != b',' {
            length += 1;
        }
        match rest.split_at(length) {
            (name, _) if name.eq_ignore_ascii_case(file.as_bytes()) => return true,
            (_, [_comma, after @ ..]) => rest = after,
            (_, []) => return false,
        }
    }
}

/// Every workload, in the table's order.
pub fn workloads() -> Vec<Workload> {
    from_files! {
        "brawl" => games::brawl::workloads,
        "search" => games::search::workloads,
        "horde" => games::horde::workloads,
        "rollback" => games::rollback::workloads,
        "armies" => games::armies::workloads,
        "auras" => games::auras::workloads,
        "menu" => games::menu::workloads,
        "swing" => games::swing::workloads,
        "combat" => mechanisms::combat::workloads,
        "beats" => mechanisms::beats::workloads,
        #[cfg(feature = "wide")]
        "combat" => mechanisms::combat::wide_workloads,
        #[cfg(feature = "loaded")]
        "cards" => mechanisms::cards::workloads,
        "odds" => mechanisms::odds::workloads,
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
    /// How many times to run each side, 15 if unsaid; battle gets a third as many
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: Option<u16>,
    /// Run only this side (plain, compiled or loaded), once, for a profiler: valgrind --tool=callgrind --toggle-collect='*::timed'
    #[arg(long, value_name = "SIDE", conflicts_with_all = ["json", "rounds"])]
    only: Option<String>,
    /// Time ten times the actors, effects and rules instead, in 5 rounds if unsaid; names pick rows of that table
    #[cfg(feature = "growth")]
    #[arg(long, conflicts_with_all = ["json", "only"])]
    growth: bool,
    /// Time `ledger batch` on the raid instead
    #[cfg(feature = "batch")]
    #[arg(long, conflicts_with_all = ["json", "only", "workloads"])]
    batch: bool,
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

fn run(arguments: &Arguments, workloads: Vec<Workload>) -> Result<String, String> {
    if let Some(rules) = arguments.catalog {
        return Ok(crowd::catalog(rules.unwrap_or(crowd::WIDE)));
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: these figures mean little without --release");
    }
    #[cfg(feature = "growth")]
    if arguments.growth {
        return growth::report(&arguments.workloads, arguments.rounds.unwrap_or(5).into());
    }
    #[cfg(feature = "batch")]
    if arguments.batch {
        let (fights, goal) = (raids::fights_a_second(arguments.rounds.unwrap_or(15).into())?, raids::GOAL);
        return Ok(format!(
            "`ledger batch` runs {fights:.0} fights of the raid in a CPU second. The goal is {goal}.\n"
        ));
    }
    let workloads = choose(workloads, &arguments.workloads, |workload| workload.name)?;
    if let Some(side) = &arguments.only {
        return workloads.into_iter().map(|workload| run_one_side(workload, side)).collect();
    }
    let results = report::Results::measure(&workloads, arguments.rounds.unwrap_or(15).into())?;
    Ok(if arguments.json { results.json() } else { results.text() })
}

/// Those that are named, or all if none is.
fn choose<T>(mut all: Vec<T>, names: &[String], name_of: fn(&T) -> &'static str) -> Result<Vec<T>, String> {
    let mut known: Vec<_> = all.iter().map(name_of).collect();
    known.dedup();
    if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("no workload is named {unknown}; this build has {}", known.join(", ")));
    }
    all.retain(|one| names.is_empty() || names.iter().any(|name| name == name_of(one)));
    Ok(all)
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
