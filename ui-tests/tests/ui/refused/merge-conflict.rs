ledger_macros::ledger!(r#"
<<<<<<< ours
stat Might default 1
=======
stat Might default 2
>>>>>>> theirs
"#);

fn main() {}
