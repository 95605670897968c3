//! Catalogs big enough that recursing over them, or trying every pair, would not finish.

use super::ids;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn a_long_chain_of_stats_needs_no_stack() {
    let chain = |start: &str| {
        let stats = lines(20_000, |at| format!("stat S{at};"));
        format!(
            "room actors 8;{stats}effect A;  S0 + {start};{}",
            lines(19_999, |at| format!("  S{} + holder.S{at};", at + 1))
        )
    };
    let cases = move || {
        assert_eq!(ids(&chain("1")), [""; 0]);
        assert_eq!(ids(&chain("holder.S19999")), ["L0331"]);
        assert_eq!(ids(&chain("holder.Heat")), ["L0337"]);
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(cases).unwrap().join().unwrap();
}

#[test]
fn many_rules_at_one_stage_give_one_error_for_one_mistake() {
    let scales = lines(10_000, |at| format!("effect E{at};  before Damage having Fire unless E{at};    scale 2;"));
    let catalog = format!("{scales}effect Odd;  before Damage;    add 1 Fire");
    assert_eq!(ids(&catalog), ["L0330"]);
}
