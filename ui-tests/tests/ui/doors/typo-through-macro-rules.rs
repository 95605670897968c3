macro_rules! blessing {
    ($stat:ident) => {
        ledger_macros::ledger! {
            stat Might
            effect Strong
              $stat + 5
        }
    };
}

blessing!(Mihgt);

fn main() {}
