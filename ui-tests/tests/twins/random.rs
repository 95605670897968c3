//! The twins of random catalogs. `LEDGER_SEEDS=FIRST..END` plays other seeds than the usual few.

use std::collections::BTreeSet;
use std::ops::Range;

use ledger_files::internal::{Context, Dialect, Form, Sources, forms_used};
use ui_tests::random::{Content, played};

const USUAL_SEEDS: Range<u64> = 100..140;

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("LEDGER_SEEDS") else { return USUAL_SEEDS };
    let bounds = range.split_once("..").and_then(|(first, end)| first.parse().ok().zip(end.parse().ok()));
    bounds.map(|(first, end)| first..end).expect("LEDGER_SEEDS is like 0..1000")
}

#[test]
fn loaded_twins_agree() {
    let fails = |&seed: &u64| std::panic::catch_unwind(|| Content::from_seed(seed).play_out(None)).is_err();
    let failing: Vec<_> = seeds().filter(fails).collect();
    assert!(failing.is_empty(), "these seeds fail: {failing:?}");
}

#[test]
fn compiled_twins_agree_under_many_orders() {
    for (seed, rules) in crate::compiled::RANDOM {
        let catalog = Content::from_seed(seed).catalog;
        for orders in 0..3 {
            Content { catalog: catalog.clone(), ..Content::from_seed(orders) }.play_out(Some(rules));
        }
    }
}

#[test]
fn what_a_probe_finds_in_random_content_can_be_played_again() {
    let kinds: BTreeSet<_> = seeds().step_by(2).flat_map(|seed| Content::from_seed(seed).probe(100)).collect();
    assert!(kinds.contains("fault") && kinds.contains("stuck"), "{kinds:?}");
}

#[test]
fn few_bytes_are_enough() {
    [&[][..], &[255; 9], &[2; 300]].into_iter().for_each(played);
}

#[test]
fn the_usual_seeds_use_every_form_of_a_catalog() {
    let mut used = BTreeSet::new();
    for seed in USUAL_SEEDS {
        let mut sources = Sources::new();
        let file = sources.add("random.ledger", Content::from_seed(seed).catalog);
        used.extend(forms_used(&sources, file, Dialect::Catalog).iter().map(|(_, form)| (form.context, form.spelling)));
    }
    let forms = Form::all().into_iter().filter(|form| !matches!(form.context, Context::Play | Context::PlayFile));
    // A random catalog is one text, so it has no spreadsheet. The catalog of every form has one.
    let forms = forms.filter(|form| !form.spelling.contains("for each row of"));
    let unused: Vec<_> = forms.map(|form| (form.context, form.spelling)).filter(|form| !used.contains(form)).collect();
    assert!(unused.is_empty(), "add these to ui-tests/src/random/grammar.txt: {unused:#?}");
}
