//! `ledger expand`.

use crate::folder::{Folder, RULES};

#[test]
fn it_prints_the_typed_names_and_the_tables() {
    let folder = Folder::with(&[("rules.ledger", RULES)]);
    folder.run("expand rules.ledger").exits(0).says("pub struct Creep {").says("static POOLS: [PoolRow; 1]");
}

#[test]
fn a_refusal_prints_no_rust() {
    let folder = Folder::with(&[("rules.ledger", "pool Health max Mihgt\n")]);
    assert_eq!(folder.run("expand rules.ledger").exits(1).complains("rules.ledger:1:17").out, "");
}
