//! The net: random catalogs under random orders must read as they did in the released version.
//!
//! `README.md` beside this file says how to find a difference, and how to record the digests.

mod catalogs;
mod census;
mod digest;
mod give;
mod orders;
mod play;
mod reads;
mod space;

mod compiled {
    include!(concat!(env!("OUT_DIR"), "/net.rs"));
}

/// A loaded catalog keeps the names of a compiled one. This has none.
mod nameless {
    ledger_macros::ledger! {
        rate 10
    }
}

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{env, fs};

use ledger_files::{Loaded, Loader};
use ledger_runtime::Catalog;
use play::{Manner, Step, play};
use ui_tests::random::Grammar;

const DIGESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/net/digests.txt");

fn load(text: &str) -> Loaded<nameless::Catalog> {
    Loader::new().add_text(catalogs::FILE, text).load().unwrap_or_else(|refusal| panic!("{refusal}"))
}

/// Whether this run plays a seed: `LEDGER_NET_SEED` narrows it to one.
fn is_wanted(seed: u64) -> bool {
    env::var("LEDGER_NET_SEED").map_or(true, |only| only.parse() == Ok(seed))
}

/// Plays a seed in both manners, and gives its transcript if they agree.
fn transcript<C: Catalog + Clone>(seed: u64, catalog: &C, name: &str) -> Result<Vec<Step>, String> {
    let play = |manner, suffix| {
        let steps = catch_unwind(AssertUnwindSafe(|| play(catalog, seed, manner))).map_err(|_| "it panics")?;
        write_down(seed, &format!("{name}{suffix}"), &steps);
        Ok::<_, String>(steps)
    };
    let steps = play(Manner::Journaled, "")?;
    for (number, (step, twin)) in steps.iter().zip(play(Manner::Saved(steps.len()), "-saved")?).enumerate() {
        let [with, without] = [step, &twin].map(|step| [&*step.order].into_iter().chain(step.reads.lines()));
        if (&step.order, &step.reads) != (&twin.order, &twin.reads) {
            let (with, without) = with.zip(without).find(|(with, without)| with != without).unwrap_or_default();
            let order = &step.order;
            return Err(format!(
                "after order {number}, {order}\n  with a journal: {with}\n  saved, without: {without}"
            ));
        }
    }
    Ok(steps)
}

/// Writes a seed's catalog and transcript into the folder that `LEDGER_NET_TRANSCRIPTS` names, if it names one.
fn write_down(seed: u64, name: &str, steps: &[Step]) {
    let Ok(folder) = env::var("LEDGER_NET_TRANSCRIPTS") else { return };
    let mut text = String::new();
    for (number, Step { order, reads, journal }) in steps.iter().enumerate() {
        write!(text, "order {number}: {order}\n{journal}{reads}").expect("a string grows");
    }
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(format!("{folder}/{seed}.ledger"), catalogs::text(seed)))
        .and_then(|()| fs::write(format!("{folder}/{seed}-{name}.txt"), text))
        .unwrap_or_else(|error| panic!("can't write in {folder}: {error}"));
}

fn compare_with_record(seed: u64, text: &str, steps: &[Step]) -> Result<(), String> {
    let digests = fs::read_to_string(DIGESTS).map_err(|error| format!("can't read {DIGESTS}: {error}"))?;
    let recorded = digests.lines().find(|line| line.starts_with(&format!("{seed} "))).ok_or("it has no record")?;
    digest::difference(recorded, &digest::line(seed, text, steps), steps).map_or(Ok(()), Err)
}

fn check_compiled(seed: u64, catalog: impl Catalog + Clone) {
    if is_wanted(seed) {
        let steps = transcript(seed, &catalog, "compiled");
        if let Err(trouble) = steps.and_then(|steps| compare_with_record(seed, &catalogs::text(seed), &steps)) {
            panic!("seed {seed}, compiled: {trouble}\nSee ui-tests/tests/net/README.md");
        }
    }
}

#[test]
fn loaded_catalogs_read_as_recorded() {
    let mut troubles = String::new();
    for seed in catalogs::seeds().filter(|&seed| is_wanted(seed)) {
        let text = catalogs::text(seed);
        let steps = transcript(seed, &load(&text), "loaded");
        if let Err(trouble) = steps.and_then(|steps| compare_with_record(seed, &text, &steps)) {
            writeln!(troubles, "seed {seed}: {trouble}").expect("a string grows");
        }
    }
    assert!(troubles.is_empty(), "{troubles}See ui-tests/tests/net/README.md");
}

#[test]
#[ignore = "it rewrites digests.txt"]
fn record() {
    let mut census = census::Census::default();
    let line = |seed| {
        let text = catalogs::text(seed);
        let steps = transcript(seed, &load(&text), "loaded").unwrap_or_else(|trouble| panic!("seed {seed}: {trouble}"));
        census.add(&text, &steps);
        digest::line(seed, &text, &steps) + "\n"
    };
    fs::write(DIGESTS, catalogs::seeds().map(line).collect::<String>()).expect("the source can be written");
    println!("{census}");
    assert!(census.rare().is_empty(), "these hardly happen: {:#?}", census.rare());
}
