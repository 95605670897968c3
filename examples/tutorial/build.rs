//! Compiles the rules in `content` into Rust.

fn main() {
    ledger_files::Build::new("rules").add("content").compile();
}
