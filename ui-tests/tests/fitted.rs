//! The twins, on kernels that are each compiled for one catalog, as in a game's release build.
//!
//! A build with debug assertions has no such kernel, so `.ci/run` runs this and the net once more without them. Each
//! catalog here costs a whole kernel's build time, so they are few and large.

#[path = "../every-form/orders.rs"]
mod orders;

use std::any::type_name;

use ledger_files::Loader;
use ledger_files::internal::play::{Run, Script};
use ledger_files::internal::{Interpreter, LowerOptions, Options, Reader, compile_play, lower};
use ledger_runtime::Catalog;
use ledger_runtime::internal::{Fit, FitOf, Generated, Rules};

mod rules {
    ledger_macros::ledger!("every-form/content");
}

mod corners {
    ledger_macros::ledger!("tests/corners/content");
}

mod deck {
    ledger_macros::ledger!("../examples/deck/content");
}

mod raid {
    ledger_macros::ledger!("../examples/raid/content");
}

mod towers {
    ledger_macros::ledger!("../examples/towers/content");
}

fn assert_fitted<C: Generated>() {
    assert!(type_name::<FitOf<C>>().contains("Fitted"), "ledger-runtime was built with debug assertions");
}

/// A play gives its orders to a kernel for any catalog, so the fitted one runs the bodies and all that they cause.
/// It tells the play of no event, so states are compared and not what the play expects.
fn compare_plays<C: Catalog + Generated>(catalog: C, folder: &str) {
    assert_fitted::<C>();
    let (mut reader, mut steps) = (Reader::new(), 0);
    for play in reader.find(&[folder], "play").unwrap() {
        let plays = compile_play(&mut reader, &play, &Options::default()).unwrap();
        let loaded = Interpreter::new(&lower(&plays.catalog.model, &plays.catalog.sources, LowerOptions::default()));
        let twins: [&dyn Rules; 2] = [<FitOf<C> as Fit>::rules(&catalog), &loaded];
        let scripts = twins.map(|rules| Script::new(plays.clone(), rules.tables()));
        for index in 0..scripts[0].plays() {
            let [mut fitted, mut loaded] =
                [0, 1].map(|twin| Run::new(&scripts[twin], index, twins[twin], None).unwrap());
            for step in &plays.plays.plays[index].steps {
                let place = format!("{}:{}", play.display(), plays.catalog.sources.line(step.span));
                _ = (fitted.step_anyway(), loaded.step_anyway());
                fitted.audit().unwrap_or_else(|broken| panic!("{place}: {broken}"));
                assert_eq!(fitted.checksum(), loaded.checksum(), "{place}");
                steps += 1;
            }
        }
    }
    assert!(steps > 0, "there is no play in {folder}");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "no kernel is fitted")]
fn plays_agree_with_their_twins() {
    compare_plays(corners::Catalog, "tests/corners/plays");
    compare_plays(deck::Catalog, "../examples/deck/plays");
    compare_plays(raid::Catalog, "../examples/raid/plays");
    compare_plays(towers::Catalog, "../examples/towers/plays");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "no kernel is fitted")]
fn every_form_agrees_with_its_loaded_twin_under_random_orders() {
    assert_fitted::<rules::Catalog>();
    for seed in 0..3 {
        let catalog = Loader::new().add("every-form/content").load::<rules::Catalog>().unwrap();
        let mut loaded = ledger_runtime::World::with_catalog(catalog, seed, None).unwrap();
        let mut fitted = rules::World::new(seed);
        assert_eq!(orders::muster(&mut fitted), orders::muster(&mut loaded));
        for order in (0..500).map(|order| seed << 32 | order) {
            let from_fitted = (orders::give(&mut fitted, order), fitted.checksum());
            assert_eq!(from_fitted, (orders::give(&mut loaded, order), loaded.checksum()), "order {order}");
        }
    }
}
