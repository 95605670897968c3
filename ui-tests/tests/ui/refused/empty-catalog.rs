ledger_macros::ledger!(r#"
# The rules will go here.
"#);

fn main() {}
