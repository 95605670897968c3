//! The runtime's public API, used as a game uses it.

mod arguments;
#[allow(dead_code, reason = "the net uses the rest")]
#[path = "../net/catalogs.rs"]
mod catalogs;
mod content;
mod damaged_saves;
mod every_form;
mod formats;
mod game;
mod golden;
mod guide;
mod idle_edits;
mod journalled;
mod limits;
mod mid_choice;
#[path = "../../every-form/orders.rs"]
mod orders;
mod patched_limits;
mod patched_lines;
mod patches;
mod places;
mod properties;
mod reads;
mod rollback;

use ui_tests::random::Grammar;

mod rules {
    ledger_macros::ledger!("every-form/content");
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
