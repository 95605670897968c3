//! Compiles the rules.

fn main() {
    ledger_files::Build::new("towers").add("content").compile();
}
