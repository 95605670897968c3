//! Compiles the rules.

fn main() {
    ledger_files::Build::new("skirmish").add("content").compile();
}
