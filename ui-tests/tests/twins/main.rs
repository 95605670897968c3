//! The twin test: every play gives the same state, after every step, compiled, loaded, saved and without tag bits.
//!
//! It covers the repository's plays, and those in the folders that `LEDGER_CASES` lists.

mod cases;
mod loading;
mod lowering;
mod random;
mod text;

mod compiled {
    use ledger_runtime::internal::Rules;

    include!(concat!(env!("OUT_DIR"), "/twins.rs"));
}

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ledger_files::internal::{Options, Reader, compile_play};
use ledger_runtime::internal::Rules;
use ui_tests::twins::{AfterFailure, compare};

fn compiled_for(play: &Path) -> Option<&'static dyn Rules> {
    compiled::OF_PLAYS.iter().find(|(path, _)| *path == play.to_string_lossy()).map(|(_, rules)| *rules)
}

/// How many steps of a file were compared, or none if `ledger check` doesn't accept it.
fn compare_file(reader: &mut Reader, play: &Path, compiled: Option<&dyn Rules>) -> Result<Option<usize>, String> {
    let plays = compile_play(reader, play, &Options::default());
    let Some(plays) = plays.ok().filter(|plays| !plays.catalog.is_refused()) else { return Ok(None) };
    let skipped = || format!("{} is accepted, but was not compiled: touch ui-tests/build.rs", play.display());
    compare(&plays, Some(compiled.ok_or_else(skipped)?), AfterFailure::Stop).map(Some)
}

fn on_all_cores<T: Send>(plays: Vec<PathBuf>, work: impl Fn(&Path) -> T + Sync) -> Vec<T> {
    let plays = Mutex::new(plays.into_iter());
    let next = || plays.lock().unwrap().next();
    let share = || std::iter::from_fn(next).map(|play| work(&play)).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(share)).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn every_play_agrees_with_its_twins() {
    let (mut compared, mut steps, mut refused, mut troubles) = (0, 0, 0, Vec::new());
    for outcome in on_all_cores(cases::plays(), |play| compare_file(&mut Reader::new(), play, compiled_for(play))) {
        match outcome {
            Ok(Some(taken)) => (compared, steps) = (compared + 1, steps + taken),
            Ok(None) => refused += 1,
            Err(trouble) => troubles.push(trouble),
        }
    }
    // Not `println!`, which the harness hides when a test passes.
    let summary =
        format!("twins: compared {compared} cases ({steps} steps); skipped {refused} that are refused at load");
    writeln!(std::io::stdout(), "{summary}").unwrap();
    assert!(troubles.is_empty(), "{}\n\n{} cases differ", troubles.join("\n\n"), troubles.len());
    assert!(compared > 0);
}

fn control() -> PathBuf {
    cases::plays().into_iter().find(|play| play.ends_with("tests/twins/control.play")).unwrap()
}

#[test]
fn a_difference_of_one_millionth_is_noticed_at_its_step() {
    let play = control();
    assert_eq!(compare_file(&mut Reader::new(), &play, compiled_for(&play)), Ok(Some(3)));

    let retuned = include_str!("control.ledger").replace("scale 0.5", "scale 0.5\n    add 0.000001");
    let mut reader = Reader::new().with_overlay(play.with_extension("ledger"), retuned);
    let trouble = compare_file(&mut reader, &play, compiled_for(&play)).unwrap_err();
    assert!(trouble.contains("control.play:6: the compiled twin differs"), "{trouble}");
}

#[test]
fn skipping_an_accepted_case_is_a_failure() {
    let trouble = compare_file(&mut Reader::new(), &control(), None).unwrap_err();
    assert!(trouble.contains("is accepted, but was not compiled"), "{trouble}");
}
