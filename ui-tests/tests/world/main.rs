//! The runtime's public API, used as a game uses it.

mod arguments;
mod content;
mod damaged_saves;
mod every_form;
mod golden;
mod guide;
mod journalled;
mod limits;
#[path = "../../every-form/orders.rs"]
mod orders;
mod patches;
mod places;
mod properties;
mod reads;
mod rollback;

mod rules {
    ledger_macros::ledger!("every-form/content");
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
