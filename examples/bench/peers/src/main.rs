//! Four workloads, with each peer as one more side. A peer's totals must agree with the baseline's too.

mod games_in_lua;
mod in_game_stat;
mod in_lua;
mod in_rhai;

use ledger_bench::Side;

fn main() -> std::process::ExitCode {
    let mut workloads = ledger_bench::workloads();
    workloads.retain_mut(|workload| {
        let peers = match workload.name {
            "brawl" => vec![Side::new("all in LuaJIT", games_in_lua::brawl)],
            "search" => vec![Side::new("all in LuaJIT", games_in_lua::search)],
            "hit" => vec![
                Side::new("all in LuaJIT", in_lua::AllInLua::new),
                Side::new("LuaJIT rules over Rust state", in_lua::OverRust::new),
                Side::new("rhai", in_rhai::Hits::new),
            ],
            "churn" => vec![Side::new("game_stat", in_game_stat::Churn::new)],
            _ => return false,
        };
        workload.sides.extend(peers);
        true
    });
    ledger_bench::main(workloads)
}
